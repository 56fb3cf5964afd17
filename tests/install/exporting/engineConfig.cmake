include(CMakeFindDependencyMacro)
find_dependency(triptych)
include("${CMAKE_CURRENT_LIST_DIR}/engineTargets.cmake")
