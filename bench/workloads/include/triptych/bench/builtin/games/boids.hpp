// A flock. Most of a frame goes on looking at neighbours in a grid, outside the World, so it shows
// how little a layout matters to a program that mostly computes.
#pragma once

#include <triptych/bench/builtin/games/boids_rules.hpp>
#include <triptych/bench/builtin/games/game.hpp>

namespace triptych::bench::builtin::boids {

template <class World>
class Boids {
public:
    static constexpr WorkloadInfo info =
        game("boids", "a flock that steers by its neighbours in a grid, and flees hawks", 8);

    Boids(World& world, const Params& params) : world_(world), sky_(params) {
        sky_.populate(
            params,
            [&](const Hatchling& boid) {
                world.spawn(boid.position, boid.velocity, Steering{}, boid.temperament,
                            boid.plumage);
            },
            [&](const Hawk& hawk) { world.spawn(hawk); });
        world.registerSystem("grid", 0, [this](World&) { grid(); });
        world.registerSystem("hawks", 1, [this](World&) { hawks(); });
        world.registerSystem("flocking", 2, [this](World&) { flocking(); });
        world.registerSystem("panic", 3, [this](World&) { panic(); });
        world.registerSystem("flight", 4, [this](World&) { flight(); });
        world.registerSystem("animation", 5, [this](World&) { animation(); });
        world.registerSystem("alarm", 6, [this](World&) { alarm(); });
        for (int frame = 0; frame < settlingFrames; ++frame) step();
    }

    void step() { world_.update(dt); }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Position& position, const Velocity& velocity,
                         const Plumage& plumage) { sum += hashBoid(position, velocity, plumage); });
        return sum;
    }

private:
    using Id = IdOf<World>;

    void grid() {
        world_.query([&](const Position& position, const Velocity& velocity) {
            sky_.post(position, velocity);
        });
        sky_.sort();
    }

    void hawks() {
        world_.query([&](Hawk& hawk) { sky_.hunt(hawk); });
    }

    void flocking() {
        world_.query(
            [&](const Position& position, const Velocity& velocity, const Temperament& temperament,
                Steering& steering) { steering = sky_.steer(position, velocity, temperament); });
    }

    void panic() {
        world_.query(
            [&](Id self, Steering& steering, const Velocity& velocity, Startled& startled) {
                if (!flee(steering, velocity, startled)) world_.template remove<Startled>(self);
            });
    }

    void flight() {
        world_.query([&](Position& position, Velocity& velocity, const Steering& steering,
                         const Temperament& temperament) {
            sky_.fly(position, velocity, steering, temperament);
        });
    }

    void animation() {
        world_.query([](Plumage& plumage) { flap(plumage); });
    }

    void alarm() {
        world_.query([&](Id self, const Position& position) {
            if (sky_.isNearHawk(position)) addOrReplace(world_, self, justStartled);
        });
    }

    World& world_;
    Sky sky_;
};

}  // namespace triptych::bench::builtin::boids
