// One translation unit, so that cereal and the scene are compiled once. Each part compiles alone.
#include "across_backends.cpp"
#include "bad_streams.cpp"
#include "kinds_of_value.cpp"
#include "manual.cpp"
#include "own_functions.cpp"
#include "patches.cpp"
