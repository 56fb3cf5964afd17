// Ids, handles, and what a handle does once it names nothing.
#include <type_traits>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("entities");

static_assert(std::is_same_v<std::underlying_type_t<EntityId>, std::uint64_t>);
static_assert(!std::is_convertible_v<EntityId, std::uint64_t>, "EntityId is an enum class");
static_assert(std::is_convertible_v<Entity, EntityId>);
static_assert(std::is_same_v<decltype(Entity().id()), std::uint32_t>);
static_assert(std::is_same_v<decltype(Parent::parent), EntityId>);
static_assert(!std::is_copy_constructible_v<World> && !std::is_move_constructible_v<World>);
static_assert(!std::is_copy_assignable_v<World> && !std::is_move_assignable_v<World>);

// The World holds one entity with Health, which `handle` must not reach.
void checkNamesNothing(World& world, Entity handle, std::string_view cause) {
    CHECK_FALSE(world.isValid(handle));
    CHECK_FALSE(world.has<Health>(handle));
    CHECK_FALSE(static_cast<bool>(world.get<Health>(handle)));
    CHECK_FALSE(world.patch<Health>(handle, [](Health& health) { health.points = 0; }));
    world.remove<Health>(handle);
    destroyNow(world, handle);
    checkMisuse({"add<", "Health>", cause}, [&] { world.add<Health>(handle); });
    insideQuery(world, [&] { checkMisuse({"add<", cause}, [&] { world.add<Red>(handle); }); });

    REQUIRE(world.entityCount() == 1);
    CHECK(pointsOf(visits(world).front()) == 7);
    checkSound(world);
}

TEST_CASE("a new entity is valid, counted and has no components") {
    World world;
    CHECK(world.entityCount() == 0);
    const Entity entity = world.create();
    CHECK(entity.isValid());
    CHECK(static_cast<bool>(entity));
    CHECK_FALSE(entity.has<Name>());
    CHECK(world.entityCount() == 1);
}

TEST_CASE("an id holds the index in its low half and the version in its high half") {
    World world;
    world.create();
    const Entity first = world.create();
    destroyNow(world, first);
    const Entity second = world.create();

    const auto bits = static_cast<std::uint64_t>(EntityId{second});
    CHECK(second.id() == first.id());
    CHECK(second.version() == first.version() + 1);
    CHECK((bits & 0xFFFF'FFFFU) == second.id());
    CHECK((bits >> 32U) == second.version());
    CHECK(triptych::indexOf(second) == second.id());
    CHECK(triptych::versionOf(second) == second.version());
}

TEST_CASE("handles are equal only if index, version and World all are") {
    World world;
    World other;
    const Entity entity = world.create();
    const Entity twin = other.create();
    REQUIRE(entity.entityId() == twin.entityId());
    CHECK(entity != twin);
    CHECK(entity != world.create());
    CHECK(entity == world.entity(entity.entityId()));
    destroyNow(world, entity);
    CHECK(entity != world.create());
}

TEST_CASE("World calls take an EntityId as well as an Entity") {
    World world;
    const EntityId id = world.create();
    world.add<Score>(id, 4);
    CHECK(world.has<Score>(id));
    CHECK(world.get<Score>(id)->value == 4);
    world.remove<Score>(id);
    CHECK_FALSE(world.has<Score>(id));
    world.destroy(id);
    world.flushCommands();
    CHECK_FALSE(world.entity(id).isValid());
}

TEST_CASE("a handle made from an index names the slot's current occupant") {
    World world;
    const Entity first = world.create();
    CHECK(Entity(first.id(), &world) == first);
    destroyNow(world, first);
    const Entity vacant(first.id(), &world);
    CHECK_FALSE(vacant.isValid());
    const Entity second = world.create();
    CHECK(Entity(first.id(), &world) == second);
    CHECK_FALSE(Entity(1'000'000, &world).isValid());
}

TEST_CASE("a dead handle names nothing, even after its slot is reused") {
    World world;
    const Entity dead = spawnWithPoints(world, 1);
    destroyNow(world, dead);
    REQUIRE(spawnWithPoints(world, 7).id() == dead.id());
    checkNamesNothing(world, dead, "destroyed");
}

TEST_CASE("a foreign handle names nothing, even where its id is alive") {
    World world;
    World other;
    spawnWithPoints(world, 7);
    const Entity foreign = spawnWithPoints(other, 1);
    checkNamesNothing(world, foreign, "another World");
    CHECK(pointsOf(foreign) == 1);
}

TEST_CASE("the INVALID handle names nothing") {
    World world;
    spawnWithPoints(world, 7);
    checkNamesNothing(world, Entity::INVALID, "INVALID");
}

TEST_CASE("an id that nobody set names nothing, however the first entity was made") {
    for (int way = 0; way < 3; ++way) {
        World world;
        if (way == 0) spawnWithPoints(world, 7);
        if (way == 1) world.spawn(Health{7, 0});
        if (way == 2) world.createMany(1, Health{7, 0});
        checkNamesNothing(world, Entity(EntityId{}, &world), "never set");
        CHECK(world.entity(EntityId{}) == Entity::INVALID);

        const Entity child = world.create();
        world.setParent(child, world.entityAt(0));
        world.setParent(child, EntityId{});
        CHECK_FALSE(child.has<Parent>());
    }
}

TEST_CASE("a default handle is INVALID, and its own calls need no World") {
    Entity entity;
    CHECK(entity == Entity::INVALID);
    CHECK(entity.entityId() == triptych::nullEntity);
    CHECK_FALSE(entity.isValid());
    CHECK_FALSE(entity.has<Health>());
    CHECK(pointsOf(entity) == absent);
    entity.remove<Health>();
    entity.destroy();
    checkMisuse({"add<", "INVALID"}, [&] { entity.add<Health>(); });
    checkMisuse({"Health>", "INVALID"}, [&] { entity.getOrAdd<Health>(); });
}

TEST_CASE("destroying twice frees the slot once") {
    World world;
    world.create();
    const Entity twice = spawnWithPoints(world, 1);
    twice.destroy();
    twice.destroy();
    world.flushCommands();
    CHECK(world.entityCount() == 1);

    const Entity first = spawnWithPoints(world, 2);
    const Entity second = spawnWithPoints(world, 3);
    twice.remove<Health>();
    destroyNow(world, twice);
    CHECK_FALSE(twice.isValid());
    CHECK(first.id() != second.id());
    CHECK(pointsOf(first) == 2);
    CHECK(pointsOf(second) == 3);
    CHECK(world.entityCount() == 3);
}

TEST_CASE("a reused slot starts without its last occupant's components") {
    World world;
    destroyNow(world, spawn<Health, Score, Red, Disabled>(world, "old"));
    const Entity entity = world.create();
    CHECK_FALSE((entity.has<Health>() || entity.has<Score>() || entity.has<Red>()));
    CHECK(matches(world) == "?");
}

TEST_CASE("a slot that has used its last version is retired") {
    World world;
    const Entity first = world.create();
    destroyNow(world, first);
    world.presetVersion(first.id(), triptych::lastVersion);
    const Entity last = spawnWithPoints(world, 1);
    REQUIRE(last.id() == first.id());
    REQUIRE(last.version() == triptych::lastVersion);

    SUBCASE("by destroy") { destroyNow(world, last); }
    SUBCASE("by destroyAll") { world.destroyAll(); }
    world.shrinkToFit();
    for (const Entity entity : spawnRow(world, 3)) CHECK(entity.id() != first.id());
    CHECK_FALSE(first.isValid());
    CHECK_FALSE(last.isValid());
    checkSound(world);
}

TEST_CASE("archetypeCount is the number of distinct component sets among live entities") {
    World world;
    CHECK(world.archetypeCount() == 0);
    spawn<Red, Health>(world, "a");
    spawn<Health, Red>(world, "same set");
    CHECK(world.archetypeCount() == 1);
    const Entity disabled = spawn<Health, Red, Disabled>(world, "b");
    world.create();
    CHECK(world.archetypeCount() == 3);
    destroyNow(world, disabled);
    CHECK(world.archetypeCount() == 2);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
