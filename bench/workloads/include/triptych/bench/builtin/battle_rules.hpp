// The rules of the `frame` workload, with no ECS in sight.
//
// Two armies roam a square arena. A shot adds damage to the shooter's cell, and every enemy in that
// cell takes it. Order does not matter, because damage is a sum of integers and a recruit depends
// only on the serial number of the soldier it replaces. About one soldier in 100 dies each frame.
#pragma once

#include <triptych/bench/basics.hpp>
#include <triptych/bench/builtin/scenario.hpp>

#include <algorithm>
#include <cmath>

namespace triptych::bench::builtin {

struct Soldier {
    std::uint32_t serial;
    std::uint32_t team;
};
struct Health {
    std::int32_t points, regeneration;
};
struct Weapon {
    std::int32_t damage, reload, cooldown;
};

struct Recruit {
    Position position;
    Velocity velocity;
    Soldier soldier;
    Health health;
    Weapon weapon;
    bool armed;
};

class Battle {
public:
    explicit Battle(const Params& params)
        : seed_(params.seed),
          soldiers_(static_cast<std::uint32_t>(params.entities)),
          side_(1 + static_cast<int>(std::sqrt(soldiers_ / soldiersPerCell))),
          damage_(std::size_t{2} * side_ * side_) {
        fallen_.reserve(soldiers_);
    }

    [[nodiscard]] Recruit recruit(std::uint32_t serial) const {
        Random random(hashOf(seed_, serial));
        const auto below = [&](int limit) { return static_cast<int>(random.below(limit)); };
        const auto side = static_cast<float>(side_);
        // The first soldiers start wounded, so that deaths come at their final rate from frame one.
        const int points = serial < soldiers_ ? 1 + below(fullHealth) : fullHealth;
        return {{random.between(0, side), random.between(0, side)},
                {random.between(-4, 4), random.between(-4, 4)},
                {serial, static_cast<std::uint32_t>(below(2))},
                {points, 1},
                {5 + below(5), reloadFrames, below(reloadFrames)},
                below(4) != 0};
    }

    void march(Position& position, Velocity& velocity) const {
        advance(position, velocity);
        velocity.x = turnedInward(position.x, velocity.x);
        velocity.y = turnedInward(position.y, velocity.y);
    }

    void clearDamage() { std::fill(damage_.begin(), damage_.end(), 0); }

    void attack(const Position& position, const Soldier& soldier, Weapon& weapon) {
        if (--weapon.cooldown > 0) return;
        weapon.cooldown = weapon.reload;
        damage_[slot(position, 1 - soldier.team)] += weapon.damage;
    }

    void heal(const Position& position, const Soldier& soldier, Health& health) const {
        health.points = std::min(health.points + health.regeneration, fullHealth) -
                        damage_[slot(position, soldier.team)];
    }

    /// True if the soldier is dead, and then a replacement is on its way.
    bool falls(const Soldier& soldier, const Health& health) {
        if (health.points > 0) return false;
        fallen_.push_back(soldier.serial);
        return true;
    }

    template <class Enlist>
    void reinforce(Enlist&& enlist) {
        for (const std::uint32_t serial : fallen_) enlist(recruit(serial + soldiers_));
        fallen_.clear();
    }

    TRIPTYCH_NOINLINE static std::uint64_t hash(const Position& position, const Soldier& soldier,
                                                const Health& health) {
        return hashOf(position.x, position.y, soldier.serial, health.points);
    }

private:
    static constexpr int fullHealth = 100;
    static constexpr int reloadFrames = 20;
    static constexpr double soldiersPerCell = 16;

    [[nodiscard]] float turnedInward(float place, float speed) const {
        const float pastLowEdge = place < 0 ? std::abs(speed) : speed;
        return place > static_cast<float>(side_) ? -std::abs(speed) : pastLowEdge;
    }

    [[nodiscard]] std::size_t slot(const Position& position, std::uint32_t victims) const {
        const int column = std::clamp(static_cast<int>(position.x), 0, side_ - 1);
        const int row = std::clamp(static_cast<int>(position.y), 0, side_ - 1);
        return (2 * ((row * side_) + column)) + victims;
    }

    std::uint64_t seed_;
    std::uint32_t soldiers_;
    int side_;
    std::vector<std::int32_t> damage_;  ///< per cell, for each team
    std::vector<std::uint32_t> fallen_;
};

}  // namespace triptych::bench::builtin
