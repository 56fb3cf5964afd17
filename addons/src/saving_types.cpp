// The parts of saving that name and match types, which run once for each type and need no speed.
#include "saving/format_1.cpp"
#include "saving/listed_types.cpp"
#include "saving/load_error.cpp"
#include "saving/matching.cpp"
#include "saving/names.cpp"
#include "saving/shapes.cpp"
