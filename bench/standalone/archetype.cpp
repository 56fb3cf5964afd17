#include "workloads.hpp"

#include <triptych/archetype/world.hpp>

[[maybe_unused]] static const bool registered =
    triptych::bench::builtin::addWorkloads<triptych::archetype::World>("archetype");
