# How the library is compiled. A project pays for this in each of its build folders.

# Adds those modules as one file, since most of a short file's time goes on its headers. A release
# compiles it at that level.
function(triptych_add_modules name level)
  set(text "")
  foreach(module IN LISTS ARGN)
    triptych_read_meson(sources ${module}/meson.build "triptych_sources \\+= files\\(([^)]*)")
    foreach(source IN LISTS sources)
      string(APPEND text "#include \"${PROJECT_SOURCE_DIR}/${module}/${source}\"\n")
    endforeach()
  endforeach()
  set(file "${PROJECT_BINARY_DIR}/joined/${name}.cpp")
  file(GENERATE OUTPUT "${file}" CONTENT "${text}")
  target_sources(triptych PRIVATE "${file}")
  if(NOT MSVC AND CMAKE_BUILD_TYPE MATCHES "^Rel")
    set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS ${level})
  endif()
endfunction()

# A file that names one of the other Worlds then compiles what it uses of it.
function(triptych_omit_worlds backend_macros)
  list(TRANSFORM backend_macros REPLACE "^TRIPTYCH_BACKEND_" "TRIPTYCH_LIBRARY_OMITS_")
  target_compile_definitions(triptych PUBLIC ${backend_macros})
endfunction()
