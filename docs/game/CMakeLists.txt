# The game as a project of its own. It takes an installed Triptych, or else this checkout's.
cmake_minimum_required(VERSION 3.16...3.31)
project(hold_the_keep LANGUAGES CXX)

find_package(triptych QUIET)
if(NOT triptych_FOUND)
  add_subdirectory(../.. triptych)
endif()
find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ncurses REQUIRED IMPORTED_TARGET ncurses)

add_executable(battle main.cpp files.cpp options.cpp terminal.cpp)
target_link_libraries(battle PRIVATE triptych::triptych cereal::cereal CLI11::CLI11 PkgConfig::ncurses)
