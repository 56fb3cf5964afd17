// The three EnTT columns: for each workload, the types of its group, and the other pools that the
// best form keeps.
#include "baselines/entt_common.hpp"
#include "baselines/entt_own_ways.hpp"

#include <triptych/bench/builtin/simulations.hpp>

namespace triptych::bench::stores {
namespace {

template <Form How>
bool addForm(std::string_view name) {
    const auto movers = peer<Entt<How>>(name);
    movers.template add<CreateBulk, Destroy, Fragmented, Aged, AddRemove, AddRemoveWide,
                        SparseMatch>();
    if constexpr (How == Form::best) {
        movers.template add<AgedAndSorted>("aged_optimized");
        movers.template add<Sort>("optimize");
    }
    using Soldiers = std::conditional_t<How == Form::view, Entt<How>, Army<How>>;
    peer<Soldiers>(name).template add<Frame>();
    peer<Entt<How, Together<Wide>>>(name).template add<OneFieldAndRegistry>("one_field_opaque");
    peer<Entt<How, Together<Position3d, Velocity3d>>>(name).template add<Iterate3d>();
    peer<Entt<How, Together<Cell, Vitality>>>(name).template add<Life>();
    movers.template add<LifeInPools>("life_tags");
    peer<Entt<How, Together<Datum>>>(name).template add<TinyTables>();
    peer<Entt<How, Together<Body>>>(name).template add<NBody>();
    return addCommon<How>(name);
}

[[maybe_unused]] const bool registered = addForm<Form::view>("entt-view") &&
                                         addForm<Form::group>("entt-group") &&
                                         addForm<Form::best>("entt-best");

}  // namespace
}  // namespace triptych::bench::stores
