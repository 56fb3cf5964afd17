// Compiled without that flag, or it would count itself for ever.
#include "block_counter.hpp"

std::size_t testing::blocksRun = 0;

extern "C" void __sanitizer_cov_trace_pc() { ++testing::blocksRun; }
