// Orders of visits that are the same on every backend.
#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

#include "suite.hpp"

namespace conformance {
namespace {

std::vector<Entity> byIndex(std::vector<Entity> entities) {
    std::ranges::sort(entities, {}, &Entity::id);
    return entities;
}

TEST_SUITE_BEGIN("order");

TEST_CASE("an ordered query visits by index, and leaves the order of other queries alone") {
    World world;
    scramble(world, 300);
    for (const ComponentQuery& query :
         {ComponentQuery(), ComponentQuery().with<Score>().without<Green>(),
          ComponentQuery().any<Red, Green>()}) {
        const std::vector<Entity> before = visits(world, query);
        CHECK(visits(world, ComponentQuery(query).ordered()) == byIndex(before));
        CHECK(visits(world, query) == before);
    }
}

TEST_CASE("an ordered World orders every query, as it changes") {
    World world({.ordered = true});
    for (const int count : {100, 50}) {
        scramble(world, count);
        std::vector<Entity> visited;
        world.query([&](Entity entity, Health& health, const Score* score) {
            CHECK(health.points == pointsOf(entity));
            CHECK((score != nullptr ? score->value : absent) == scoreOf(entity));
            visited.push_back(entity);
        });
        CHECK(visited == world.entities());
    }
}

TEST_CASE("an ordered World's removeAll goes by index, Disabled owners too") {
    World world({.ordered = true});
    scramble(world, 30);
    world.entityAt(7).add<Disabled>();
    std::vector<Entity> removed;
    world.onRemove<Health>([&](Entity entity) { removed.push_back(entity); });
    world.removeAll<Health>();
    CHECK(removed == world.entities());
}

TEST_CASE("an ordered parallel query's changes are applied by index") {
    World world({.threads = 3, .ordered = true});
    scramble(world, 400);
    std::vector<Entity> applied;
    world.onAdd<Blue>([&](Entity entity) { applied.push_back(entity); });
    ComponentQuery().forEachParallel(world, [](Entity entity, Health&) { entity.add<Blue>(); });
    CHECK(applied == world.entities());
}

TEST_CASE("querySorted visits by key, then by index, whatever the callback does to the keys") {
    World world;
    scramble(world, 200);
    auto expected = visits(world, ComponentQuery().with<Score, Red>().without<Green>());
    std::ranges::sort(expected, {},
                      [](Entity each) { return std::pair(scoreOf(each), each.id()); });
    REQUIRE(expected.size() > 5);

    std::vector<Entity> visited;
    world.querySorted(
        ComponentQuery().without<Green>(), [](const Score& score) { return score.value; },
        [&](Entity entity, Score& score, Red, Health* health, const Position* position) {
            CHECK((health->points == pointsOf(entity) && position == nullptr));
            health->armour = 1;
            score.value = -score.value;
            entity.add<Green>();
            visited.push_back(entity);
        });
    CHECK(visited == expected);
    for (const Entity entity : expected) CHECK(entity.get<Health>()->armour == 1);
}

TEST_CASE("a key may be any value with an order, but not NaN") {
    World world;
    for (const char* name : {"b", "c", "a"}) spawn<Position>(world, name).add<Label>(name);
    std::vector<Entity> visited;
    const auto key = [](const Label& label, const Position& position) {
        return std::tie(position.y, label.text);
    };
    const auto sortAll = [&] {
        std::as_const(world).querySorted({}, key,
                                         [&](Entity entity) { visited.push_back(entity); });
    };
    sortAll();
    CHECK(namesOf(visited) == "a b c");
    visited[1].get<Position>()->y = std::numeric_limits<float>::quiet_NaN();
    checkMisuse({"querySorted", "entity 0", "NaN"}, sortAll);
}

struct OnlyLess {
    float value;
    bool operator<(const OnlyLess& other) const { return value < other.value; }
};
struct OnlyThreeWay {
    float value;
    auto operator<=>(const OnlyThreeWay& other) const { return value <=> other.value; }
};

// Sorts 60 entities by a key made of x, which has many ties. Then more and more of them are NaN.
template <class MakeKey>
void checkSortsOrRefuses(MakeKey makeKey) {
    World world;
    std::vector<Entity> expected;
    expected.reserve(60);
    for (int i = 0; i < 60; ++i)
        expected.push_back(world.spawn(Position{static_cast<float>(i * 37 % 11), 0}));
    std::ranges::sort(expected, {}, [](Entity each) {
        return std::pair(float{each.get<Position>()->x}, each.id());
    });
    std::vector<Entity> visited;
    const auto sortAll = [&] {
        world.querySorted(
            {}, [&](const Position& position) { return makeKey(position.x); },
            [&](Entity entity) { visited.push_back(entity); });
    };
    sortAll();
    CHECK(visited == expected);
    for (std::uint32_t index = 1; index < 60; index += 2) {
        world.entityAt(index).get<Position>()->x = std::numeric_limits<float>::quiet_NaN();
        std::erase(expected, world.entityAt(index));
        visited.clear();
        try {
            sortAll();
            std::erase_if(visited,
                          [&](Entity each) { return each.id() <= index && each.id() % 2 == 1; });
            CHECK(visited == expected);
        } catch (const testing::MisuseError& error) {
            CHECK(error.misuse.cause.ends_with("NaN"));
        }
    }
}

TEST_CASE("a NaN in any kind of key is misuse, or leaves the others in order") {
    checkSortsOrRefuses([](float x) { return OnlyLess{x}; });
    checkSortsOrRefuses([](float x) { return OnlyThreeWay{x}; });
    checkSortsOrRefuses([](float x) { return std::pair(1, OnlyLess{x}); });
    checkSortsOrRefuses([](float x) { return std::tuple(OnlyLess{0}, std::optional(x)); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
