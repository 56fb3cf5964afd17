// The battle in the object-oriented style: components derive from base_component and carry their
// own behaviour, and code holds real pointers to them. That makes it specific to doo, where a
// component never moves. The rules are in battle_rules.hpp.
#pragma once

#include <cstdint>

#include <triptych/doo/world.hpp>
#include <triptych/systems/battle_rules.hpp>

namespace triptych::systems::objects {

struct Body : doo::base_component {
    float x = 0;
    float y = 0;
    float velocityX = 0;
    float velocityY = 0;

    void move(float dt) {
        x += velocityX * dt;
        y += velocityY * dt;
    }
};

struct Health : doo::base_component {
    float current = 100;
    float maximum = 100;
    float regeneration = 0;
    std::int32_t damageTaken = 0;

    void takeDamage(std::int32_t damage) { damageTaken += damage; }
    void update(float dt) {
        current = rules::nextHealth(current, maximum, regeneration * dt, damageTaken);
        damageTaken = 0;
    }
    [[nodiscard]] bool isDead() const { return current <= 0; }
};

struct Attack : doo::base_component {
    float range = 1;
    std::int32_t damage = 1;
    float reload = 1;
    float cooldown = 0;
    doo::World::Entity target{};

    void update(const Body& from, float dt) {
        cooldown = rules::cooledDown(cooldown, dt);
        if (cooldown > 0) return;
        const Body* const to = target.get<Body>();
        auto* const health = target.get<Health>();
        if (to == nullptr || health == nullptr) return;
        if (!rules::inRange(to->x - from.x, to->y - from.y, range)) return;
        health->takeDamage(damage);
        cooldown = reload;
    }
};

// One frame: Movement, Attack, Health, then the dead are destroyed.
inline void step(doo::World& world, float dt) {
    world.query([dt](Body& body) { body.move(dt); });
    world.query([dt](Attack& attack, const Body& body) { attack.update(body, dt); });
    world.query([dt](Health& health, doo::World::Entity self) {
        health.update(dt);
        if (health.isDead()) self.destroy();
    });
    world.flushCommands();
}

}  // namespace triptych::systems::objects
