cmake_minimum_required(VERSION 3.16)
project(engine CXX)

set(TRIPTYCH_INSTALL ON)
add_subdirectory(triptych)

add_library(engine engine.cpp)
target_link_libraries(engine PUBLIC triptych::triptych)
install(TARGETS engine EXPORT engineTargets)
install(EXPORT engineTargets NAMESPACE engine:: DESTINATION lib/cmake/engine)
install(FILES engineConfig.cmake DESTINATION lib/cmake/engine)
