// The part of one column's World that depends on no component type. In a user's build it is in the
// library. Here it is apart, so that a command compiles only the Worlds that it runs.
#include "workloads/column.hpp"

TRIPTYCH_INSTANTIATE_WORLD(triptych::bench::TimedStorage<TRIPTYCH_BENCH_WORLD>);
