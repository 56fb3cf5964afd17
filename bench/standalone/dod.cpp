#include "workloads.hpp"

#include <triptych/dod/world.hpp>

[[maybe_unused]] static const bool registered =
    triptych::bench::builtin::addWorkloads<triptych::dod::World>("dod");
