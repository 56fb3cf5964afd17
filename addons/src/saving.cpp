// The parts of saving that copy data. One translation unit, so that the headers are compiled once.
// Each part compiles alone.
#include "saving/blocks.cpp"
#include "saving/save_file.cpp"
#include "saving/saved_entities.cpp"
#include "saving/source.cpp"
#include "saving/text.cpp"
