// The workloads that others have published results for.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/iteration.hpp>
#include <triptych/bench/builtin/simulations.hpp>

namespace triptych::bench::builtin {

[[maybe_unused]] static const bool addedPublished =
    addWorkloads<Life, LifeTags, SparseMatch, AddRemoveWide, TinyTables, NBody>();

}  // namespace triptych::bench::builtin
