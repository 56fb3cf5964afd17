// The loops and the lookups of a default run.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/iteration.hpp>

namespace triptych::bench::builtin {

inline constexpr WorldOptions ordered{.ordered = true};

[[maybe_unused]] static const bool addedAccess =
    addWorkloads<Iterate, Fragmented, TagQuery, Aged, OneField, OneFieldOpaque, RandomGet,
                 WideGet>() &&
    addWithOptions<Aged, ordered>("aged_ordered", "aged, by ascending index");

}  // namespace triptych::bench::builtin
