// The workload that `sweep` turns the knobs of. With every factor at its default it is `iterate`,
// and each factor adds one thing, so any two can be combined.
#pragma once

#include <triptych/bench/builtin/iteration.hpp>
#include <triptych/bench/builtin/synthetic_rules.hpp>

namespace triptych::bench::builtin {

template <class World>
struct Synthetic : IterateParallel<World> {
    static constexpr WorkloadInfo info{
        .name = "synthetic",
        .description = "iterate, plus whatever the factors of a sweep add",
        .steps = 10,
        .factors = "payload fields match archetypes churn threads",
        .group = "other"};

    Synthetic(World& world, const Params& params)
        : IterateParallel<World>(world), params_(params), churn_(params) {
        for (std::size_t i = 0; i < params.entities; ++i) {
            this->addBystanders(bystandersBefore(i, params));
            const EntityId entity = this->handles().emplace_back(this->spawn(i).entityId());
            withConstant<payloadSizes>(
                params.payload, [&](auto bytes) { world.template add<Crate<bytes>>(entity); });
            if (params.fields > 0) world.template add<Wide>(entity);
        }
        this->spreadOver(params.archetypes);
    }

    void step() {
        World& world = this->world();
        churn_.step([&](std::size_t number, bool gains) {
            if (gains) {
                world.template add<Boost>(this->handles()[number], someBoost);
            } else {
                world.template remove<Boost>(this->handles()[number]);
            }
        });
        withConstant<payloadSizes>(params_.payload, [&](auto bytes) {
            world.query([](Crate<decltype(bytes)::value>& crate) { crate.age += dt; });
        });
        withConstant<fieldCounts>(params_.fields, [&](auto count) {
            world.query([](Wide& wide) { bumpFields<decltype(count)::value>(wide); });
        });
        if (params_.threads > 1) {
            IterateParallel<World>::step();
        } else {
            Movers<World>::step();
        }
    }

    std::uint64_t checksum() {
        World& world = this->world();
        std::uint64_t sum = Movers<World>::checksum();
        for (const EntityId entity : this->handles()) {
            if (const auto boost = world.template get<Boost>(entity)) sum += hashFloats(*boost);
            if (params_.fields > 0) sum += hashFloats(*world.template get<Wide>(entity));
            withConstant<payloadSizes>(params_.payload, [&](auto bytes) {
                sum += hashOf(world.template get<Crate<bytes>>(entity)->age);
            });
        }
        return sum;
    }

private:
    Params params_;
    Churn churn_;
};

}  // namespace triptych::bench::builtin
