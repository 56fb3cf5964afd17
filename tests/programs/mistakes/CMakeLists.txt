# Programs for test_check.py. A comment `// planted: NAME` marks each line that it must be told of.
cmake_minimum_required(VERSION 3.16)
project(mistakes CXX)
find_package(triptych REQUIRED)
link_libraries(triptych::triptych)

add_executable(scenes src/main.cpp src/order.cpp src/references.cpp src/blinds.cpp)
target_compile_options(scenes PRIVATE -fno-sanitize=all -fno-sanitize-address-use-after-scope)
add_executable(pointers src/pointers.cpp src/more_pointers.cpp)
add_executable(dod_only src/dod_only.cpp)
