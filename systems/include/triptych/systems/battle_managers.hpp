// The battle in the data-oriented style, with no World: an entity is a number, each component type
// has a hand-written manager, and systems are plain functions. The rules are in battle_rules.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

#include <triptych/soa_utils.hpp>
#include <triptych/systems/battle_rules.hpp>

namespace triptych::systems::managers {

struct body {
    SOA_COMPONENT_BASE(body)
    float* x = nullptr;
    float* y = nullptr;
    float* velocity_x = nullptr;
    float* velocity_y = nullptr;

    explicit body(std::size_t capacity = 8) {
        helper.init(this, capacity, &x, &y, &velocity_x, &velocity_y);
    }
};

struct health {
    SOA_COMPONENT_BASE(health)
    float* current = nullptr;
    float* maximum = nullptr;
    float* regeneration = nullptr;
    std::int32_t* damage_taken = nullptr;

    explicit health(std::size_t capacity = 8) {
        helper.init(this, capacity, &current, &maximum, &regeneration, &damage_taken);
    }
};

struct attack {
    SOA_COMPONENT_BASE(attack)
    float* range = nullptr;
    std::int32_t* damage = nullptr;
    float* reload = nullptr;
    float* cooldown = nullptr;
    std::uint64_t* target = nullptr;

    explicit attack(std::size_t capacity = 8) {
        helper.init(this, capacity, &range, &damage, &reload, &cooldown, &target);
    }
};

inline void movement_system(body& bodies, float dt) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies.x[i] += bodies.velocity_x[i] * dt;
        bodies.y[i] += bodies.velocity_y[i] * dt;
    }
}

inline void attack_system(attack& attacks, const body& bodies, health& healths, float dt) {
    for (std::size_t i = 0; i < attacks.size(); ++i) {
        const auto from = bodies.owned.find(attacks.owner[i]);
        if (from == bodies.owned.end()) continue;
        attacks.cooldown[i] = rules::cooledDown(attacks.cooldown[i], dt);
        if (attacks.cooldown[i] > 0) continue;

        const auto to = bodies.owned.find(attacks.target[i]);
        const auto victim = healths.owned.find(attacks.target[i]);
        if (to == bodies.owned.end() || victim == healths.owned.end()) continue;
        const float dx = bodies.x[to->second] - bodies.x[from->second];
        const float dy = bodies.y[to->second] - bodies.y[from->second];
        if (!rules::inRange(dx, dy, attacks.range[i])) continue;
        healths.damage_taken[victim->second] += attacks.damage[i];
        attacks.cooldown[i] = attacks.reload[i];
    }
}

inline void health_system(health& healths, float dt) {
    for (std::size_t i = 0; i < healths.size(); ++i) {
        healths.current[i] =
            rules::nextHealth(healths.current[i], healths.maximum[i], healths.regeneration[i] * dt,
                              healths.damage_taken[i]);
        healths.damage_taken[i] = 0;
    }
}

inline void remove_dead(body& bodies, health& healths, attack& attacks) {
    // Backwards, so that the row which drops into a hole has been looked at already.
    for (std::size_t i = healths.size(); i-- > 0;) {
        if (healths.current[i] > 0) continue;
        bodies.remove(healths.owner[i]);
        attacks.remove(healths.owner[i]);
        healths.destroy(i);
    }
}

// One frame: all four, in that order.
inline void step(body& bodies, health& healths, attack& attacks, float dt) {
    movement_system(bodies, dt);
    attack_system(attacks, bodies, healths, dt);
    health_system(healths, dt);
    remove_dead(bodies, healths, attacks);
}

}  // namespace triptych::systems::managers
