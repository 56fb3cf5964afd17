# Installs the headers, the library, its CMake package and the gdb printers.
include(GNUInstallDirs)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/triptych")

list(TRANSFORM modules APPEND /include/ OUTPUT_VARIABLE header_dirs)
install(DIRECTORY include/ "${PROJECT_BINARY_DIR}/include/" ${header_dirs}
  TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp")
install(TARGETS triptych EXPORT triptychTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT triptychTargets NAMESPACE triptych:: DESTINATION "${package_dir}")
# For a parent project's export(), which exports from the build tree.
export(EXPORT triptychTargets NAMESPACE triptych::)

configure_file(tools/cmake/triptychConfigVersion.cmake.in package/triptychConfigVersion.cmake @ONLY)
install(FILES tools/cmake/triptychConfig.cmake tools/cmake/options.cmake
  "${PROJECT_BINARY_DIR}/package/triptychConfigVersion.cmake" DESTINATION "${package_dir}")

install(DIRECTORY tools/gdb DESTINATION "${CMAKE_INSTALL_DATADIR}/triptych"
  FILES_MATCHING PATTERN "*.py" PATTERN __pycache__ EXCLUDE)
