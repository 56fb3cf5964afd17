# The library alone, for a project that takes it in by FetchContent or add_subdirectory:
#
#   target_link_libraries(game PRIVATE triptych::triptych)
#
# Meson is this project's build. The version, the sources and the flags are read from its files.
cmake_minimum_required(VERSION 3.16...3.31)

include(tools/cmake/read_meson.cmake)
triptych_read_meson(version meson.build "[ ,]version: ('[^']*')")
triptych_read_meson(modules meson.build "triptych_modules = \\[([^]]*)")
triptych_read_meson(public_flags meson.build "triptych_public_flags = \\[([^]]*)")
triptych_read_meson(float_flags meson.build "triptych_float_flags = \\[([^]]*)")
project(triptych VERSION ${version} LANGUAGES CXX)

# A game's own installation should not gain Triptych's headers unless it asks for them.
get_directory_property(parent PARENT_DIRECTORY)
string(COMPARE EQUAL "${parent}" "" is_top_level)
option(TRIPTYCH_INSTALL "Install and export Triptych, as a parent's install(EXPORT) needs" ${is_top_level})
option(TRIPTYCH_FP_CONTRACT
  "Leave -ffp-contract=off out of the public flags. Backends may then round differently" OFF)

if(NOT DEFINED TRIPTYCH_BACKEND) # before CMake 3.21, this would erase the parent's own variable
  set(TRIPTYCH_BACKEND "" CACHE STRING
    "What triptych::World means: a name in include/triptych/backends.txt. Empty for the first")
endif()
if(NOT DEFINED TRIPTYCH_LAYOUT_FILE)
  set(TRIPTYCH_LAYOUT_FILE "" CACHE STRING
    "A layout file for the hybrid backend, from the top of the outermost project")
endif()
include(tools/cmake/options.cmake)
triptych_check_options("${parent}")
include(tools/cmake/write_config.cmake)
triptych_write_config("${PROJECT_BINARY_DIR}/include/triptych/config.hpp" other_backends)

if(NOT TARGET fmt::fmt)
  find_package(fmt QUIET)
endif()
if(NOT TARGET fmt::fmt)
  include(FetchContent)
  FetchContent_Declare(fmt
    GIT_REPOSITORY https://github.com/fmtlib/fmt.git GIT_TAG 11.2.0 GIT_SHALLOW TRUE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON) # a shared Triptych takes it in
  FetchContent_MakeAvailable(fmt)
endif()

# No class is marked for export from a DLL.
if(WIN32)
  add_library(triptych STATIC)
else()
  add_library(triptych)
endif()
add_library(triptych::triptych ALIAS triptych)
set_target_properties(triptych PROPERTIES
  VERSION ${version}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET default
  VISIBILITY_INLINES_HIDDEN OFF)

target_include_directories(triptych PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
foreach(module IN LISTS modules)
  target_include_directories(triptych PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${module}/include>")
endforeach()

# -O2 is what the benchmarks measure. A query's loop is compiled with the program's own flags.
# Two modules stay apart, so that a program which uses neither does not link them.
include(tools/cmake/sources.cmake)
set(usual_modules ${modules})
list(REMOVE_ITEM usual_modules addons strict systems) # the last has only headers
triptych_add_modules(worlds -O2 ${usual_modules})
triptych_add_modules(extras -O1 addons strict)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes the joined files for headers. It makes the same code with fewer garbage collections.
  target_compile_options(triptych PRIVATE -Wno-subobject-linkage --param=ggc-min-heapsize=524288)
endif()
# A copy that is built to be installed serves projects that have yet to choose a backend.
if(NOT is_top_level)
  triptych_omit_worlds("${other_backends}")
endif()

target_compile_features(triptych PUBLIC cxx_std_20)
target_link_libraries(triptych PUBLIC fmt::fmt PRIVATE ${CMAKE_DL_LIBS})
if(MSVC)
  target_compile_options(triptych PUBLIC /Zc:__cplusplus)
else()
  target_compile_options(triptych PUBLIC ${public_flags})
  target_link_options(triptych PUBLIC ${public_flags})
  if(NOT TRIPTYCH_FP_CONTRACT)
    target_compile_options(triptych PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${float_flags}>")
  endif()
endif()

if(TRIPTYCH_INSTALL)
  include(tools/cmake/install.cmake)
endif()
