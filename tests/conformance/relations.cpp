// Links between entities, beside the storage.
#include <triptych/relations.hpp>

#include "suite.hpp"

namespace conformance {
namespace {

using triptych::relation;

TEST_SUITE_BEGIN("relations");

TEST_CASE("links are many to many, in the order made, and make no archetypes") {
    World world;
    const Entity a = spawn(world, "a");
    const Entity b = spawn(world, "b");
    const Entity c = spawn(world, "c");
    const auto likes = relation<Red>(world);
    for (const Entity target : {c, a, b, c}) likes.link(a, target);
    likes.link(b, c);
    relation<Green>(world).link(c, a);
    CHECK(namesOf(likes.targetsOf(a)) == "c a b");
    CHECK(namesOf(relation<Red>(std::as_const(world)).sourcesOf(c)) == "a b");
    CHECK(likes.targetsOf(c).empty());
    CHECK(world.archetypeCount() == 1);

    likes.unlink(a, c);
    likes.unlink(c, b);
    likes.link(a, c);
    CHECK(namesOf(likes.targetsOf(a)) == "a b c");
    CHECK(namesOf(likes.sourcesOf(c)) == "b a");
}

TEST_CASE("an entity's links last through its observers, and do not pass to its successor") {
    World world;
    const Entity a = spawn(world, "a");
    const Entity b = spawn<Score>(world, "b");
    const auto likes = relation<Red>(world);
    likes.link(a, b);
    likes.link(b, a);
    std::string mourners;
    world.onRemove<Score>([&](Entity dying) { mourners = namesOf(likes.sourcesOf(dying)); });
    destroyNow(world, b);
    const Entity successor = spawn(world, "successor");
    REQUIRE(successor.id() == b.id());
    CHECK(mourners == "a");
    CHECK((likes.targetsOf(a).empty() && likes.sourcesOf(a).empty()));
    CHECK((likes.targetsOf(successor).empty() && likes.sourcesOf(successor).empty()));

    likes.link(successor, a);
    likes.unlink(b, a);
    CHECK(likes.targetsOf(b).empty());
    CHECK(namesOf(likes.sourcesOf(a)) == "successor");
    checkMisuse({"link<", "Red>", "was destroyed"}, [&] { likes.link(a, b); });
}

TEST_CASE("a link is timed like an add") {
    for (const auto timing : {triptych::Timing::Deferred, triptych::Timing::Immediate}) {
        World world({.timing = timing});
        const Entity a = spawn(world, "a");
        const auto likes = relation<Red>(world);
        insideQuery(world, [&] {
            const Entity made = world.create();
            likes.link(a, made);
            made.add<Name>("b");
            CHECK(likes.targetsOf(a).size() == (made.has<Name>() ? 1 : 0));
        });
        CHECK(namesOf(likes.targetsOf(a)) == "b");
    }
}

TEST_CASE("a clone has the outgoing links of that moment, before its observers run") {
    for (const auto timing : {triptych::Timing::Deferred, triptych::Timing::Immediate}) {
        World world({.timing = timing});
        const Entity a = spawn<Score>(world, "a");
        const Entity b = spawn(world, "b");
        const Entity c = spawn(world, "c");
        const auto likes = relation<Red>(world);
        std::string seen;
        world.onAdd<Score>([&](Entity copy) { seen = namesOf(likes.targetsOf(copy)); });
        Entity copy;
        insideQuery(world, [&] {
            for (const Entity target : {c, a, b}) likes.link(a, target);
            likes.link(b, a);
            relation<Green>(world).link(a, b);
            likes.unlink(a, b);
            copy = world.clone(a);
            likes.link(a, b);
        });
        CHECK(seen == "c a");
        CHECK(likes.targetsOf(copy) == std::vector{c, copy});
        CHECK(likes.sourcesOf(copy) == std::vector{copy});
        CHECK(relation<Green>(world).sourcesOf(b) == std::vector{a, copy});
        CHECK(namesOf(likes.targetsOf(world.clone(a))) == "c a b");

        world.onRemove<Score>([&](Entity dying) { copy = world.clone(dying); });
        destroyNow(world, a);
        CHECK(likes.targetsOf(copy) == std::vector{c, copy, b});
    }
}

TEST_CASE("workers' links arrive in the order of the query, and their memory goes with them") {
    World world({.threads = 3, .ordered = true});
    const std::vector<Entity> crowd = spawnRow(world, 2000);
    const Entity hub = spawn(world, "hub");
    const auto likes = relation<Red>(world);
    ComponentQuery().forEachParallel(world,
                                     [&](Entity entity, Health&) { likes.link(entity, hub); });
    CHECK(likes.sourcesOf(hub) == crowd);

    world.shrinkToFit();
    const std::size_t linked = world.memoryUsage().held;
    destroyNow(world, hub);
    world.shrinkToFit();
    CHECK(world.memoryUsage().held + crowd.size() * 2 * sizeof(EntityId) < linked);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
