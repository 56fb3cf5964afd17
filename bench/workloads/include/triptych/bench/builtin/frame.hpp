// A whole frame through World::update: five systems, with deaths and spawns.
#pragma once

#include <triptych/bench/builtin/adapter.hpp>
#include <triptych/bench/builtin/battle_rules.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych::bench::builtin {

template <class World>
class Frame {
public:
    static constexpr WorkloadInfo info{
        .name = "frame",
        .description = "a battle through World::update: five systems, deaths and spawns",
        .pace = Pace::frames,
        .steps = 12};

    Frame(World& world, const Params& params) : world_(world), battle_(params) {
        for (std::uint32_t i = 0; i < params.entities; ++i) enlist(battle_.recruit(i));
        world.registerSystem("movement", 0, [this](World&) { movement(); });
        world.registerSystem("attack", 1, [this](World&) { attack(); });
        world.registerSystem("health", 2, [this](World&) { health(); });
        world.registerSystem("death", 3, [this](World&) { death(); });
        world.registerSystem("spawn", 4, [this](World&) { spawn(); });
    }

    void step() { world_.update(dt); }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Position& position, const Soldier& soldier, const Health& health) {
            sum += Battle::hash(position, soldier, health);
        });
        return sum;
    }

private:
    void movement() {
        world_.query(
            [&](Position& position, Velocity& velocity) { battle_.march(position, velocity); });
    }

    void attack() {
        battle_.clearDamage();
        world_.query([&](const Position& position, const Soldier& soldier, Weapon& weapon) {
            battle_.attack(position, soldier, weapon);
        });
    }

    void health() {
        world_.query([&](const Position& position, const Soldier& soldier, Health& health) {
            battle_.heal(position, soldier, health);
        });
    }

    void death() {
        world_.query([&](IdOf<World> self, const Soldier& soldier, const Health& health) {
            if (battle_.falls(soldier, health)) world_.destroy(self);
        });
    }

    void spawn() {
        battle_.reinforce([&](const Recruit& recruit) { enlist(recruit); });
    }

    void enlist(const Recruit& recruit) {
        const auto entity = world_.create();
        world_.template add<Position>(entity, recruit.position);
        world_.template add<Velocity>(entity, recruit.velocity);
        world_.template add<Soldier>(entity, recruit.soldier);
        world_.template add<Health>(entity, recruit.health);
        if (recruit.armed) world_.template add<Weapon>(entity, recruit.weapon);
    }

    World& world_;
    Battle battle_;
};

}  // namespace triptych::bench::builtin
