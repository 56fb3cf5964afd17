// The parallel loops, and the round that `memory` runs.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/iteration.hpp>

namespace triptych::bench::builtin {

[[maybe_unused]] static const bool addedOthers =
    addWorkloads<Parallel, ParallelMemory, IterateParallel, Turnover>();

}  // namespace triptych::bench::builtin
