// The Game of Life, with one entity per cell, and the n-body problem.
#pragma once

#include <triptych/bench/builtin/simulation_rules.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych::bench::builtin {

template <class World>
class Life {
public:
    static constexpr WorkloadInfo info{
        .name = "life",
        .description = "a generation of the Game of Life; being alive is a value",
        .pace = Pace::frames,
        .steps = 12,
        .group = "published",
        .size = Board::cellsFor};

    Life(World& world, const Params& params) : world_(world), board_(params) {
        board_.populate([&](Cell cell, bool alive) {
            const auto entity = world.create();
            world.template add<Cell>(entity, cell);
            world.template add<Vitality>(entity, Vitality{alive});
        });
    }

    void step() {
        world_.query([&](const Cell& cell, const Vitality& now) { board_.post(cell, now.alive); });
        world_.query(
            [&](const Cell& cell, Vitality& next) { next.alive = board_.livesNext(cell); });
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Cell& cell, const Vitality& now) {
            if (now.alive) sum += hashOf(cell.x, cell.y);
        });
        return sum;
    }

private:
    World& world_;
    Board board_;
};

template <class World>
class LifeTags {
public:
    static constexpr WorkloadInfo info{
        .name = "life_tags",
        .description = "life, where each birth adds a tag and each death removes it",
        .pace = Pace::frames,
        .steps = 12,
        .group = "published",
        .size = Board::cellsFor};

    LifeTags(World& world, const Params& params) : world_(world), board_(params) {
        living_.with<Alive>();
        dead_.without<Alive>();
        board_.populate([&](Cell cell, bool alive) {
            const auto entity = world.create();
            world.template add<Cell>(entity, cell);
            if (alive) world.template add<Alive>(entity);
        });
    }

    void step() {
        board_.clear();
        world_.query(living_, [&](const Cell& cell) { board_.post(cell, true); });
        world_.query(living_, [&](EntityId self, const Cell& cell) {
            if (!board_.livesNext(cell)) world_.template remove<Alive>(self);
        });
        world_.query(dead_, [&](EntityId self, const Cell& cell) {
            if (board_.livesNext(cell)) world_.template add<Alive>(self);
        });
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query(living_, [&](const Cell& cell) { sum += hashOf(cell.x, cell.y); });
        return sum;
    }

private:
    World& world_;
    Board board_;
    ComponentQuery living_;
    ComponentQuery dead_;
};

template <class World>
class NBody {
public:
    static constexpr WorkloadInfo info{
        .name = "nbody",
        .description = "gravity between all pairs of bodies, by a nested query",
        .pace = Pace::frames,
        .steps = 4,
        .group = "published",
        .size = bodiesFor};

    NBody(World& world, const Params& params) : world_(world) {
        Random random(params.seed);
        for (std::size_t i = 0; i < params.entities; ++i) {
            world.template add<Body>(world.create(), randomBody(random));
        }
    }

    void step() {
        world_.query([&](Body& body) {
            Pull pull(body);
            world_.query([&](const Body& other) { pull.add(other); });
            pull.accelerate(body);
        });
        world_.query([](Body& body) { Pull::drift(body); });
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Body& body) { sum += hashFloats(body); });
        return sum;
    }

private:
    World& world_;
};

}  // namespace triptych::bench::builtin
