// The vocabulary of the conformance suite: a few components, one of each kind that some layout
// treats specially, and helpers that turn a World's state into text that reads well in a failure.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <triptych/components.hpp>

#include "../support/checks.hpp"
#include "world_under_test.hpp"

namespace conformance {

using testing::Action;
using testing::Callback;
using testing::checkMisuse;
using testing::Counted;
using testing::isAligned;
using testing::sorted;
using testing::UserError;
using triptych::ComponentQuery;
using triptych::EntityId;
using triptych::components::Destroy;
using triptych::components::Disabled;
using triptych::components::Name;
using triptych::components::Parent;

// dod splits these two by field.
struct Health {
    int points = 0;
    int armour = 0;
};
struct Position {
    float x = 0;
    float y = 0;
};

// Every backend keeps these two whole.
struct Score {
    int value = 0;
};
struct Label {
    std::string text;
};

// Tags.
struct Red {};
struct Green {};
struct Blue {};

constexpr int absent = -1;

inline int pointsOf(Entity entity) {
    const auto health = entity.get<Health>();
    return health ? health->points : absent;
}

inline int scoreOf(Entity entity) {
    const Score* score = entity.get<Score>();
    return score != nullptr ? score->value : absent;
}

inline std::string nameOf(Entity entity) {
    const Name* name = entity.get<Name>();
    return name != nullptr ? std::string(name->value.view()) : "?";
}

// A named entity with default values of Ts.
template <class... Ts>
Entity spawn(World& world, const char* name) {
    const Entity entity = world.create(name);
    (entity.add<Ts>(), ...);
    return entity;
}

inline Entity spawnWithPoints(World& world, int points) {
    const Entity entity = world.create();
    entity.add<Health>(points, 0);
    return entity;
}

// Entities whose Health points are 0, 1, 2...
inline std::vector<Entity> spawnRow(World& world, int count) {
    std::vector<Entity> entities(static_cast<std::size_t>(count));
    int points = 0;
    for (Entity& entity : entities) entity = spawnWithPoints(world, points++);
    return entities;
}

// Entities with Health, and every mix of Score, Red and Green, whose rows are in no simple order.
inline void scramble(World& world, int count) {
    std::vector<Entity> entities = spawnRow(world, count);
    for (std::size_t step = 0; step < 3 * entities.size(); ++step) {
        Entity& entity = entities[step * step * 31 % 1009 % entities.size()];
        if (step % 2 == 0) entity.add<Score>(static_cast<int>(step % 7));
        if (step % 3 == 0) entity.has<Red>() ? entity.remove<Red>() : void(entity.add<Red>());
        if (step % 5 == 0) entity.add<Green>();
        if (step % 11 != 0) continue;
        entity.destroy();
        world.flushCommands();
        entity = spawnWithPoints(world, static_cast<int>(step));
    }
}

inline void destroyNow(World& world, Entity entity) {
    world.destroy(entity);
    world.flushCommands();
}

// The entities that a query visits, in its order.
inline std::vector<Entity> visits(World& world, const ComponentQuery& query = {}) {
    std::vector<Entity> visited;
    world.query(query, [&](Entity entity) { visited.push_back(entity); });
    return visited;
}

// Their names, as they come: "c a b".
inline std::string namesOf(const std::vector<Entity>& entities) {
    std::string names;
    for (const Entity entity : entities)
        names.append(names.empty() ? "" : " ").append(nameOf(entity));
    return names;
}

// Their names, sorted: "a b c".
inline std::string matches(World& world, const ComponentQuery& query = {}) {
    std::vector<std::string> names;
    for (const Entity entity : visits(world, query)) names.push_back(nameOf(entity));
    return sorted(std::move(names));
}

// Runs `body` once, inside a query. The World must hold an entity for that query to visit.
inline void insideQuery(World& world, Action body) {
    bool ran = false;
    world.query([&](Entity) {
        if (!std::exchange(ran, true)) body();
    });
    CHECK(ran);
}

// A system made from a function.
class Script : public World::System {
public:
    explicit Script(Callback<> body, int priority = 0, const char* name = "script")
        : body_(std::move(body)), priority_(priority), name_(name) {}

    void update(World& /*world*/, double /*dt*/) override { body_(); }
    [[nodiscard]] int priority() const override { return priority_; }
    [[nodiscard]] const char* name() const override { return name_; }

private:
    Callback<> body_;
    int priority_;
    const char* name_;
};

// Runs `body` as a system, in one update.
inline void insideUpdate(World& world, Action body) {
    world.registerSystem<Script>(body);
    world.update(1.0);
    world.unregisterSystem<Script>();
}

inline void checkSound(const World& world) { CHECK(world.validate() == ""); }

}  // namespace conformance
