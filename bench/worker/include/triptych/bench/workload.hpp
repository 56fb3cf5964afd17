// The one header that a workload file needs. A workload is a class template over the World:
//
//     template <class World>
//     struct Particles {
//         static constexpr triptych::bench::WorkloadInfo info{.name = "particles"};
//
//         Particles(World& world, const triptych::bench::Params& params);  // set-up, not timed
//         void step();                                                     // timed
//         std::uint64_t checksum();  // a sum of hashOf(...) over the final state
//     };
//     TRIPTYCH_WORKLOAD(Particles);
//
// Every backend runs the same number of steps and must reach the same checksum, so neither may
// depend on the order of a query or on entity ids. Params, WorkloadInfo, hashOf and Random are in
// basics.hpp.
#pragma once

#include <triptych/archetype/world.hpp>
#include <triptych/bench/basics.hpp>
#include <triptych/bench/registry.hpp>
#include <triptych/config.hpp>
#include <triptych/dod/world.hpp>
#include <triptych/doo/world.hpp>
#include <triptych/hybrid/world.hpp>

#ifdef TRIPTYCH_LAYOUT_ONLY  // compiled apart, as the Worlds that these stand for are
#define TRIPTYCH_DECLARE(name, World) TRIPTYCH_EXTERN_WORLD(triptych::bench::TimedStorage<World>);
TRIPTYCH_FOR_EACH_BACKEND(TRIPTYCH_DECLARE)
#undef TRIPTYCH_DECLARE
#endif

namespace triptych::bench {

template <template <class> class Workload>
bool registerOnEveryBackend() {
#define TRIPTYCH_REGISTER(name, World) registerWorkload<Workload, TimedWorld<World>>(name);
    TRIPTYCH_FOR_EACH_BACKEND(TRIPTYCH_REGISTER)
#undef TRIPTYCH_REGISTER
#ifdef TRIPTYCH_BENCH_CUSTOM_BACKEND  // set by --backend-file, which includes that file first
    registerWorkload<Workload, TimedWorld<custom::World>>(custom::backendName);
#endif
    return true;
}

}  // namespace triptych::bench

#define TRIPTYCH_WORKLOAD(Workload)                           \
    [[maybe_unused]] static const bool registered##Workload = \
        ::triptych::bench::registerOnEveryBackend<Workload>()
