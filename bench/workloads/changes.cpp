// Structural changes and whole frames: the other rows of a default run.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/frame.hpp>
#include <triptych/bench/builtin/in_system.hpp>

namespace triptych::bench::builtin {

inline constexpr WorldOptions immediate{.timing = Timing::Immediate};

[[maybe_unused]] static const bool addedChanges =
    addWorkloads<Create, Destroy, AddRemove, Frame, SystemCreate, SystemSpawn, SystemStatus,
                 StatusVisited, SystemDestroy, SystemGet, SmallGame>() &&
    addWithFactors<StatusVisited>(
        "status_sweep", "status_visited, at any rate of toggles and visits", "toggles visits") &&
    addWithOptions<SystemCreate, immediate>("system_create_immediate",
                                            "system_create, under Timing::Immediate") &&
    addWithOptions<SystemSpawn, immediate>("system_spawn_immediate",
                                           "system_spawn, under Timing::Immediate") &&
    addWithOptions<SystemStatus, immediate>("system_status_immediate",
                                            "system_status, under Timing::Immediate") &&
    addWithOptions<SystemDestroy, immediate>("system_destroy_immediate",
                                             "system_destroy, under Timing::Immediate");

}  // namespace triptych::bench::builtin
