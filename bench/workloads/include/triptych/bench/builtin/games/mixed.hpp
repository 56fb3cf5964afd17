// A frame with something for every layout: a loop over small structs, a loop over one field of a
// wide one, statuses that come and go, and a few births and deaths.
#pragma once

#include <triptych/bench/builtin/games/game.hpp>
#include <triptych/bench/builtin/games/mixed_rules.hpp>

namespace triptych::bench::builtin::mixed {

template <class World>
class Mixed {
public:
    static constexpr WorkloadInfo info =
        game("mixed", "movement, one field of 16, two statuses, births and deaths", 40);

    Mixed(World& world, const Params& params)
        : world_(world), fate_(params), seats_(params.entities) {
        for (std::uint32_t seat = 0; seat < seats_.size(); ++seat) enlist(fate_.recruit(seat));
        world.registerSystem("movement", 0, [this](World&) { movement(); });
        world.registerSystem("recovery", 1, [this](World&) { recovery(); });
        world.registerSystem("haste", 2, [this](World&) { haste(); });
        world.registerSystem("fire", 3, [this](World&) { fire(); });
        world.registerSystem("births", 4, [this](World&) { births(); });
        world.registerSystem("spells", 5, [this](World&) { spells(); });
        for (int frame = 0; frame < settlingFrames; ++frame) step();
    }

    void step() { world_.update(dt); }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Position& position, const Attributes& attributes,
                         const Health& health) { sum += hashUnit(position, attributes, health); });
        world_.query([&](const Health& health, const Burning& burning) {
            sum += hashFire(health, burning);
        });
        return sum;
    }

private:
    using Id = IdOf<World>;

    void movement() {
        world_.query(
            [](Position& position, const Velocity& velocity) { advance(position, velocity); });
    }

    void recovery() {
        world_.query([](Attributes& attributes) { recover(attributes); });
    }

    void haste() {
        world_.query([&](Id self, Position& position, const Velocity& velocity, Hasted& hasted) {
            if (!hurry(position, velocity, hasted)) world_.template remove<Hasted>(self);
        });
    }

    void fire() {
        world_.query([&](Id self, Health& health, Burning& burning) {
            const bool burnsOn = burn(health, burning);
            if (fate_.falls(health)) {
                world_.destroy(self);
            } else if (!burnsOn) {
                world_.template remove<Burning>(self);
            }
        });
    }

    void births() {
        fate_.reinforce([&](const Recruit& recruit) { enlist(recruit); });
    }

    void spells() {
        fate_.strike(
            [&](std::size_t seat, auto status) { addOrReplace(world_, seats_[seat], status); });
    }

    void enlist(const Recruit& recruit) {
        const auto& [position, velocity, attributes, health] = recruit;
        seats_[health.seat] = moves(health.seat)
                                  ? world_.spawn(position, velocity, attributes, health)
                                  : world_.spawn(position, attributes, health);
    }

    World& world_;
    Fate fate_;
    std::vector<Id> seats_;
};

}  // namespace triptych::bench::builtin::mixed
