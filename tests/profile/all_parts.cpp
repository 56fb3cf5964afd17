// One translation unit, so that the headers are read once. Each part compiles alone.
#include "mistakes.cpp"
#include "recording.cpp"
