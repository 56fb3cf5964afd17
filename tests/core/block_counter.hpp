// Counts the basic blocks run by files that are compiled with -fsanitize-coverage=trace-pc.
#pragma once

#include <cstddef>

namespace testing {

extern std::size_t blocksRun;

}  // namespace testing
