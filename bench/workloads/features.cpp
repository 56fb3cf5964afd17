// Those of the group `features` that have code of their own.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/features.hpp>

namespace triptych::bench::builtin {

[[maybe_unused]] static const bool addedFeatures =
    addWorkloads<IterateRange, Sorted, SortedByHand, Rollback, Poll>();

}  // namespace triptych::bench::builtin
