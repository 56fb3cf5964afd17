// Loops and lookups: the rows of a default run that its x-ray explains.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/iteration.hpp>

namespace triptych::bench::builtin {

inline constexpr WorldOptions ordered{.ordered = true};

[[maybe_unused]] static const bool addedAccess =
    addWorkloads<Iterate, Fragmented, Aged, OneField, RandomGet>() &&
    addWithOptions<Aged, ordered>("aged_ordered", "aged, by ascending index");

}  // namespace triptych::bench::builtin
