// What most sweeps run.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/synthetic.hpp>

namespace triptych::bench::builtin {

[[maybe_unused]] static const bool addedSynthetic = addWorkloads<Synthetic>();

}  // namespace triptych::bench::builtin
