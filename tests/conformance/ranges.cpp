// Queries as range-for loops.
#include <iterator>
#include <ranges>

#include "suite.hpp"

namespace conformance {
namespace {

using HealthRange = decltype(std::declval<World&>().each<Health>());
static_assert(std::input_iterator<HealthRange::Iterator>);

TEST_SUITE_BEGIN("ranges");

TEST_CASE("a range visits what the callback does, and its references write") {
    World world;
    scramble(world, 200);
    visits(world).front().add<Disabled>();
    const ComponentQuery query = ComponentQuery().without<Green>().ordered();
    std::vector<Entity> expected;
    world.query(query, [&](Entity entity, Health&, Score&, Red) { expected.push_back(entity); });
    REQUIRE(expected.size() > 5);

    std::vector<Entity> visited;
    for (auto [entity, health, score, red] : world.each<Health, const Score, Red>(query)) {
        static_assert(std::is_same_v<decltype(health), Health&> &&
                      std::is_same_v<decltype(score), const Score&>);
        CHECK((health.points == pointsOf(entity) && score.value == scoreOf(entity)));
        health.armour = 1;
        visited.push_back(entity);
    }
    CHECK(visited == expected);

    std::size_t armoured = 0;
    std::size_t all = 0;
    for (const auto& [entity, health] : std::as_const(world).each<const Health>()) {
        armoured += health.armour == 1 && entity.has<Red>() ? 1 : 0;
    }
    for (auto [entity] : world.each()) all += entity ? 1 : 0;
    CHECK((armoured == expected.size() && all == 199));
}

TEST_CASE("a range with no match runs no turn") {
    World world;
    spawn<Red>(world, "a");
    auto range = world.each<Position>();
    CHECK((range.begin() == range.end()));
}

TEST_CASE("every way out of a range keeps its writes and applies its changes") {
    World world;
    spawnRow(world, 10);
    const auto loop = [&](int exit) {
        for (auto [entity, health] : world.each<Health>(ComponentQuery().without<Red>())) {
            health.armour = 1;
            entity.add<Red>();
            CHECK(!entity.has<Red>());
            if (exit == 0) break;
            if (exit == 1) return;
            if (exit == 2) throw UserError();
        }
    };
    const auto marked = [&] {
        int count = 0;
        world.query([&](const Health& health, Red) { count += health.armour; });
        return count;
    };
    loop(0);
    loop(1);
    CHECK(marked() == 2);
    CHECK_THROWS_AS(loop(2), UserError);
    CHECK(marked() == 3);

    world.onAdd<Red>([](Entity) { throw UserError(); });
    CHECK_THROWS_AS(loop(3), UserError);
    CHECK(marked() == 10);
}

TEST_CASE("nested ranges, callbacks and get all reach the one value") {
    World world;
    const std::vector<Entity> entities = spawnRow(world, 6);
    for (auto [a, outer] : world.each<Health>()) {
        for (auto [b, inner] : world.each<Health>()) {
            ++inner.armour;
            if (a == b) CHECK(outer.armour == inner.armour);
        }
        world.query([](Health& health) { ++health.armour; });
        a.get<Health>()->armour += 100;
        outer.armour += 1000;
    }
    world.query([&](Health& outer) {
        for (auto [entity, inner] : world.each<Health>()) inner.armour += entity ? 1 : 0;
        ++outer.armour;
    });
    for (const Entity entity : entities) CHECK(entity.get<Health>()->armour == 1119);
}

TEST_CASE(
    "a range can be piped into standard views, and its changes wait for the end of the loop") {
    World world({.ordered = true});
    spawnRow(world, 10);
    const auto isOdd = [](const auto& row) { return row.template get<1>().points % 2 == 1; };
    const auto pointsIn = [](const auto& row) { return row.template get<1>().points; };
    for (auto [entity, health] :
         world.each<Health>() | std::views::filter(isOdd) | std::views::take(3)) {
        health.points += 10;
        entity.add<Red>();
        CHECK(!entity.has<Red>());
    }

    std::vector<int> seen;
    const auto twoValues = std::views::transform(pointsIn) | std::views::take(2);
    for (const int points :
         std::as_const(world).each<const Health>(ComponentQuery().with<Red>()) | twoValues) {
        seen.push_back(points);
    }
    {
        auto kept = world.each<Health>();
        for (const int points : kept | twoValues) seen.push_back(points);
    }
    CHECK(seen == std::vector{11, 13, 0, 11});

    world.onAdd<Blue>([](Entity) { throw UserError(); });
    const auto loop = [&] {
        for (auto [entity] : world.each() | std::views::drop(9)) entity.add<Blue>();
    };
    CHECK_THROWS_AS(loop(), UserError);
}

TEST_CASE("first stays right as entities die, and as lower ones come to match") {
    World world;
    const std::vector<Entity> row = spawnRow(world, 100);
    const ComponentQuery healthy = ComponentQuery().with<Health>();
    row[0].remove<Health>();
    for (std::size_t index = 1; index < 50; ++index) {
        REQUIRE(world.first(healthy) == row[index]);
        destroyNow(world, row[index]);
    }
    row[0].add<Health>();
    destroyNow(world, row[99]);
    CHECK(world.first(healthy) == row[0]);
}

TEST_CASE("first is the match with the lowest index, or INVALID") {
    World world;
    const Entity a = spawn(world, "a");
    const Entity b = spawn<Red, Score>(world, "b");
    spawn<Red>(world, "c");
    const ComponentQuery red = ComponentQuery().with<Red>();
    CHECK(world.first(red) == b);
    a.add<Red>();
    CHECK(world.first(red) == a);
    CHECK(world.first(ComponentQuery().with<Blue>()) == Entity::INVALID);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
