#include "workloads.hpp"

#include <triptych/bench/builtin/layouts.hpp>
#include <triptych/hybrid/world.hpp>

[[maybe_unused]] static const bool registered =
    triptych::bench::builtin::addWorkloads<triptych::hybrid::World>("hybrid");
