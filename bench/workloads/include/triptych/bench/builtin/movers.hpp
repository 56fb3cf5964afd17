// What most built-in workloads share: entities with a Position and a Velocity.
#pragma once

#include <triptych/bench/basics.hpp>
#include <triptych/bench/builtin/adapter.hpp>
#include <triptych/bench/builtin/scenario.hpp>
#include <triptych/core/world/basic_world.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace triptych::bench::builtin {

template <class World>
class Movers {
public:
    using Entity = typename World::Entity;

    explicit Movers(World& world) : world_(world) {}
    Movers(World& world, const Params& params) : world_(world) {
        handles_.reserve(params.entities);
        for (std::size_t i = 0; i < params.entities; ++i) handles_.push_back(spawn(i));
    }

    void step() {
        world_.query(
            [](Position& position, const Velocity& velocity) { advance(position, velocity); });
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Position& position, const Velocity& velocity) {
            sum += hashMover(position, velocity);
        });
        return sum;
    }

    // The five things that age() does.
    void kill(std::size_t number) { world_.destroy(handles_[number]); }
    void bury() { world_.flushCommands(); }
    void revive(std::size_t number) { handles_[number] = spawn(number); }
    void stop(std::size_t number) { world_.template remove<Velocity>(handles_[number]); }
    void restart(std::size_t number) {
        world_.template add<Velocity>(handles_[number], velocityOf(number));
    }

protected:
    World& world() { return world_; }
    std::vector<IdOf<World>>& handles() { return handles_; }

    Entity spawn(std::size_t number) {
        const Entity entity = world_.create();
        world_.template add<Position>(entity, positionOf(number));
        world_.template add<Velocity>(entity, velocityOf(number));
        return entity;
    }

    /// Deals the entities out in turn to `sets` combinations of tags.
    void spreadOver(std::size_t sets) {
        for (std::size_t i = 0; i < handles_.size(); ++i) {
            forEachTagIn(i % sets, [&]<class T>(T) { world_.template add<T>(handles_[i]); });
        }
    }

    /// Entities that no movement query matches.
    void addBystanders(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            world_.template add<Position>(world_.create(), positionOf(i));
        }
    }

private:
    World& world_;
    std::vector<IdOf<World>> handles_;
};

}  // namespace triptych::bench::builtin
