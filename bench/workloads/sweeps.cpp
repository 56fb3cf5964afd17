// What `sweep` and `memory` run, besides rows of the default run.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/iteration.hpp>
#include <triptych/bench/builtin/synthetic.hpp>

namespace triptych::bench::builtin {

[[maybe_unused]] static const bool addedSweeps =
    addWorkloads<Parallel, IterateParallel, Synthetic, Turnover>();

}  // namespace triptych::bench::builtin
