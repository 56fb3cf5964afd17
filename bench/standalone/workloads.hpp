// The workloads of the standalone program on one backend. They are the lab's own classes, which use
// nothing but the public API.
#pragma once

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/games/mixed.hpp>
#include <triptych/bench/builtin/in_system.hpp>
#include <triptych/bench/builtin/iteration.hpp>
#include <triptych/bench/registry.hpp>

namespace triptych::bench::builtin {

template <class World>
bool addWorkloads(std::string_view side) {
    registerWorkloads<World, SystemCreate, SystemSpawn, SystemStatus, SystemDestroy, SystemGet,
                      SmallGame, Create, RandomGet, Iterate, OneField, mixed::Mixed>(side);
    return true;
}

}  // namespace triptych::bench::builtin
