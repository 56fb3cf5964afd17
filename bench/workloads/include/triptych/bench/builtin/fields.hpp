// Workloads about the fields inside a component: where one array per field wins, where it loses,
// and the two cliffs that come from lending a copy, each with and without `unaliased`.
#pragma once

#include <triptych/bench/basics.hpp>
#include <triptych/bench/builtin/adapter.hpp>
#include <triptych/bench/builtin/scenario.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych::bench::builtin {

/// Entities that each hold one random value of every one of these structs of floats.
template <class World, class First, class... Others>
class RandomRows {
public:
    RandomRows(World& world, const Params& params) : world_(world) {
        Random random(params.seed);
        for (std::size_t i = 0; i < params.entities; ++i) {
            const auto entity = world.create();
            world.template add<First>(entity, randomFloats<First>(random));
            (world.template add<Others>(entity, randomFloats<Others>(random)), ...);
        }
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const First& first) { sum += hashFloats(first); });
        return sum;
    }

protected:
    World& world() { return world_; }

private:
    World& world_;
};

template <class World>
struct OneField : RandomRows<World, Wide> {
    static constexpr WorkloadInfo info{.name = "one_field",
                                       .description = "add 1 to one of a component's 16 floats"};
    using RandomRows<World, Wide>::RandomRows;

    void step() {
        this->world().query([](Wide& wide) { bumpOneField(wide); });
    }
};

template <class World>
class ParallelMemory : public RandomRows<World, Wide> {
public:
    // By default that is 64 MB of whole structs, which is more than most caches hold.
    static constexpr WorkloadInfo info{
        .name = "parallel_memory",
        .description = "memory-bound: one_field at ten times the size, through forEachParallel",
        .steps = 40,
        .factors = "threads",
        .size = [](std::size_t asked) { return 10 * asked; }};
    using RandomRows<World, Wide>::RandomRows;

    void step() {
        everything_.forEachParallel(this->world(), [](Wide& wide) { bumpOneField(wide); }, nullptr);
    }

private:
    ComponentQuery everything_;
};

template <class World>
class WideGet {
public:
    static constexpr WorkloadInfo info{
        .name = "wide_get",
        .description = "read all 16 floats of a component by handle, in shuffled order",
        .steps = 4};

    WideGet(World& world, const Params& params) : world_(world), handles_(params.entities) {
        Random random(params.seed);
        for (auto& handle : handles_) {
            handle = world.create();
            world.template add<Wide>(handle, randomFloats<Wide>(random));
        }
        shuffle(handles_, random);
    }

    void step() {
        World& world = world_;
        std::uint64_t sum = 0;
        for (const auto entity : handles_) sum += bitsOf(*world.template get<const Wide>(entity));
        total_ += sum;
    }

    [[nodiscard]] std::uint64_t checksum() const { return total_; }

private:
    World& world_;
    std::vector<IdOf<World>> handles_;
    std::uint64_t total_ = 0;
};

template <class World>
struct OneFieldOpaque : RandomRows<World, Wide> {
    static constexpr WorkloadInfo info{
        .name = "one_field_opaque",
        .description = "one_field, with a destroy in the callback that is never taken"};
    using RandomRows<World, Wide>::RandomRows;

    void step() { this->world().query(callback()); }

protected:
    static auto callback() {
        return [](typename World::Entity self, Wide& wide) {
            bumpOneField(wide);
            if (isSpent(wide.f7)) self.destroy();
        };
    }
};

template <class World>
struct OneFieldOpaqueUnaliased : OneFieldOpaque<World> {
    static constexpr WorkloadInfo info{.name = "one_field_opaque_unaliased",
                                       .description = "one_field_opaque, through unaliased()",
                                       .variantOf = "one_field_opaque",
                                       .sameResult = true};
    using OneFieldOpaque<World>::OneFieldOpaque;

    void step() { this->world().query(unaliased(this->callback())); }
};

template <class World>
struct Iterate3d : RandomRows<World, Position3d, Velocity3d> {
    static constexpr WorkloadInfo info{.name = "iterate3d",
                                       .description = "iterate, with three floats in each vector"};
    using RandomRows<World, Position3d, Velocity3d>::RandomRows;

    void step() { this->world().query(callback()); }

protected:
    static auto callback() {
        return
            [](Position3d& position, const Velocity3d& velocity) { advance(position, velocity); };
    }
};

template <class World>
struct Iterate3dUnaliased : Iterate3d<World> {
    static constexpr WorkloadInfo info{.name = "iterate3d_unaliased",
                                       .description = "iterate3d, through unaliased()",
                                       .variantOf = "iterate3d",
                                       .sameResult = true};
    using Iterate3d<World>::Iterate3d;

    void step() { this->world().query(unaliased(this->callback())); }
};

}  // namespace triptych::bench::builtin
