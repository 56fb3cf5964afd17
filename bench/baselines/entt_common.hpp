// The EnTT columns of the workloads that bench/standalone has too.
#pragma once

#include "baselines/entt_world.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/games/mixed.hpp>
#include <triptych/bench/builtin/in_system.hpp>
#include <triptych/bench/builtin/iteration.hpp>

namespace triptych::bench::stores {

template <class Store>
Baseline<Store> peer(std::string_view name) {
    return {name, ColumnKind::peer};
}

template <Form How>
bool addCommon(std::string_view name) {
    peer<Entt<How>>(name).template add<Create, Iterate, RandomGet>();
    peer<Entt<How, Together<Wide>>>(name).template add<OneField>();

    using Moving = Together<Position3d, Velocity3d>;
    const auto units = peer<Entt<How, Moving>>(name);
    units.template add<SystemCreate, SystemStatus, SystemDestroy, SystemGet>();
    units.template add<SystemCreate>("system_spawn");
    peer<Entt<How, Moving, Stats, Serial, Sprite, Spin, Shield, Poisoned>>(name)
        .template add<SmallGame>();

    using Arena = Entt<How, Together<Position, Velocity>, mixed::Attributes, mixed::Health,
                       mixed::Burning, mixed::Hasted>;
    peer<Arena>(name).template add<mixed::Mixed>();
    return true;
}

}  // namespace triptych::bench::stores
