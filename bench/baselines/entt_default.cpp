// The three EnTT columns, on the workloads of the default run: for each, the types of its group,
// and the other pools that the best form keeps.
#include "baselines/entt_own_ways.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/in_system.hpp>

namespace triptych::bench::stores {
namespace {

template <Form How>
bool addDefault(std::string_view name) {
    peer<Entt<How>>(name)
        .template add<Create, Destroy, Iterate, Fragmented, Aged, RandomGet, AddRemove>();
    peer<Entt<Form::view>>(name).template add<TagQueryIn<How>::template On>();
    const auto wides = peer<Entt<How, Together<Wide>>>(name);
    wides.template add<OneField, WideGet>();
    wides.template add<OneFieldAndRegistry>("one_field_opaque");

    using Moving = Together<Position3d, Velocity3d>;
    const auto units = peer<Entt<How, Moving>>(name);
    units.template add<SystemCreate, SystemStatus, SystemDestroy, SystemGet>();
    units.template add<SystemCreate>("system_spawn");
    const auto burning = peer<Entt<How, Together<Stats, Burning>>>(name);
    burning.template add<StatusVisited>();
    burning.template add<StatusVisited>("status_sweep");

    using Soldiers = std::conditional_t<How == Form::view, Entt<How>, Army<How>>;
    peer<Soldiers>(name).template add<Frame>();
    peer<Entt<How, Moving, Stats, Serial, Sprite, Spin, Shield, Poisoned>>(name)
        .template add<SmallGame>();
    return true;
}

[[maybe_unused]] const bool registered = addDefault<Form::view>("entt-view") &&
                                         addDefault<Form::group>("entt-group") &&
                                         addDefault<Form::best>("entt-best");

}  // namespace
}  // namespace triptych::bench::stores
