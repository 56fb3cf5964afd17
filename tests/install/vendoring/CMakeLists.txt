cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

if(NOT TRIPTYCH_BACKEND)
  set(TRIPTYCH_BACKEND doo)
endif()
add_subdirectory(triptych)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE triptych::triptych)
