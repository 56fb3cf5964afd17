// The three EnTT columns, on the variants and the published workloads.
#include "baselines/entt_own_ways.hpp"

#include <triptych/bench/builtin/changes.hpp>
#include <triptych/bench/builtin/simulations.hpp>

namespace triptych::bench::stores {
namespace {

template <Form How>
bool addForm(std::string_view name) {
    const auto movers = peer<Entt<How>>(name);
    movers.template add<CreateBulk, AddRemoveWide, SparseMatch>();
    if constexpr (How == Form::best) {
        movers.template add<AgedAndSorted>("aged_optimized");
        movers.template add<Sort>("optimize");
    }
    peer<Entt<How, Together<Position3d, Velocity3d>>>(name).template add<Iterate3d>();
    peer<Entt<How, Together<Cell, Vitality>>>(name).template add<Life>();
    movers.template add<LifeInPools>("life_tags");
    peer<Entt<How, Together<Datum>>>(name).template add<TinyTables>();
    peer<Entt<How, Together<Body>>>(name).template add<NBody>();
    return true;
}

[[maybe_unused]] const bool registered = addForm<Form::view>("entt-view") &&
                                         addForm<Form::group>("entt-group") &&
                                         addForm<Form::best>("entt-best");

}  // namespace
}  // namespace triptych::bench::stores
