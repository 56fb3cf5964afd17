// Saving a World and loading it. tests/addons has what does not depend on the backend.
#include <triptych/serialize.hpp>
#include <triptych/watch.hpp>

#include "memory_archive.hpp"
#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("saving");

struct Escorts {
    Entity leader;
    EntityId rival = triptych::nullEntity;
};
struct Admires {};
struct Fears {};

// Acts on another entity when it goes.
struct Tether {
    static inline bool refusesToLoad = false;

    Tether() = default;
    explicit Tether(Entity held) : other(held) {}
    Tether(Tether&& from) noexcept : other(std::exchange(from.other, Entity::INVALID)) {}
    Tether& operator=(Tether&& from) noexcept {
        std::swap(other, from.other);
        return *this;
    }
    ~Tether() {
        if (other.world() == nullptr) return;
        other.patch<Health>([](Health& health) { health.points = -1; });
        other.world()->spawn(Red{});
        other.destroy();
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(other);
        if (Archive::is_loading::value && refusesToLoad) throw UserError();
    }

    Entity other;
};

std::string deaths;

// Notes its death.
template <char Letter>
struct Mortal {
    Mortal() = default;
    Mortal(Mortal&& from) noexcept : speaks(std::exchange(from.speaks, false)) {}
    ~Mortal() {
        if (speaks) deaths += Letter;
    }
    template <class Archive>
    void serialize(Archive& /*archive*/) {}

    bool speaks = true;
};

// Every test uses this one list, which keeps the file quick to compile.
template <class... Ts>
struct SavedAs {
    static std::string bytesOf(const World& world) {
        MemoryOutput output;
        triptych::save<Ts...>(world, output);
        return output.bytes;
    }
    static void load(World& world, std::string_view bytes, triptych::RestoreOptions options = {}) {
        MemoryInput input(bytes);
        triptych::load<Ts...>(world, input, options);
    }
};
using Saved = SavedAs<Health, Label, Red, Escorts, Tether, Mortal<'a'>, Mortal<'b'>,
                      triptych::Resource<Score>, triptych::Resource<Tether>,
                      triptych::Relation<Admires>, triptych::Skipped<Position>>;

void copyBySaving(const World& from, World& to) {
    Saved::load(to, Saved::bytesOf(from));
    checkSound(to);
}

std::string indicesOf(const std::vector<Entity>& entities) {
    std::string indices;
    for (const Entity entity : entities) indices += std::to_string(entity.id());
    return indices;
}

TEST_CASE("loading replaces the entities with the saved ones, and their listed components") {
    World original;
    const auto row = spawnRow(original, 2);
    row[0].add<Label>(std::string(40, 'x'));
    row[0].add<Position>();
    row[1].add<Red>();
    row[1].add<Disabled>();

    World loaded;
    for (const Entity old : spawnRow(loaded, 5)) old.add<Blue>();
    copyBySaving(original, loaded);
    CHECK(loaded.entityCount() == 2);
    CHECK(loaded.get<Label>(row[0].entityId())->text == std::string(40, 'x'));
    CHECK(loaded.componentsOf(row[0].entityId()).size() == 2);
    CHECK(pointsOf(loaded.entity(row[1])) == 1);
    CHECK(indicesOf(visits(loaded)) == "0");
    CHECK(indicesOf(visits(loaded, ComponentQuery().with<Red, Disabled>())) == "1");
    CHECK(loaded.count(ComponentQuery().with<Blue>()) == 0);
}

TEST_CASE("a loaded World destroys the doomed, and goes on to make the same ids") {
    World original;
    const auto row = spawnRow(original, 7);
    for (const std::size_t index : {4U, 0U, 2U}) destroyNow(original, row[index]);
    original.presetVersion(2, triptych::lastVersion);
    destroyNow(original, original.create());  // which retires its slot
    row[5].destroy();
    row[1].destroy();
    row[3].add<Destroy>();

    World loaded;
    copyBySaving(original, loaded);
    CHECK(loaded.entityCount() == 4);
    original.flushCommands();
    loaded.flushCommands();
    CHECK(indicesOf(loaded.entities()) == "6");
    for (int n = 0; n < 7; ++n) CHECK(loaded.create().entityId() == original.create().entityId());
}

TEST_CASE("children keep their order, and a Parent that is only data stays so") {
    World original;
    const auto row = spawnRow(original, 5);
    for (const std::size_t child : {3U, 0U, 2U}) original.setParent(row[child], row[1]);
    row[0].get<Parent>()->dirty = false;
    row[4].add<Parent>(row[1].entityId());

    World loaded;
    copyBySaving(original, loaded);
    CHECK(indicesOf(loaded.children(loaded.entityAt(1))) == "302");
    CHECK_FALSE(loaded.entityAt(0).get<Parent>()->dirty);
    CHECK(loaded.entityAt(4).get<Parent>()->parent == row[1].entityId());
    destroyNow(loaded, loaded.entityAt(1));
    CHECK(indicesOf(loaded.entities()) == "4");
}

TEST_CASE("both ends of a relation keep their order") {
    World original;
    const auto row = spawnRow(original, 4);
    const auto admires = triptych::relation<Admires>(original);
    admires.link(row[2], row[3]);
    admires.link(row[0], row[3]);
    admires.link(row[0], row[1]);
    admires.link(row[3], row[3]);

    World loaded;
    copyBySaving(original, loaded);
    CHECK(indicesOf(triptych::relation<Admires>(loaded).sourcesOf(loaded.entityAt(3))) == "203");
    CHECK(indicesOf(triptych::relation<Admires>(loaded).targetsOf(loaded.entityAt(0))) == "31");
}

TEST_CASE("an Entity in a saved value belongs to the World that loads it") {
    World original;
    const auto row = spawnRow(original, 3);
    row[0].add<Escorts>(row[1], row[2].entityId());
    row[1].add<Escorts>();
    destroyNow(original, row[2]);

    World loaded;
    copyBySaving(original, loaded);
    CHECK(loaded.entityAt(0).get<Escorts>()->leader == loaded.entityAt(1));
    CHECK(loaded.entityAt(0).get<Escorts>()->rival == row[2].entityId());
    CHECK(loaded.entityAt(1).get<Escorts>()->leader == Entity::INVALID);

    row[1].add<Escorts>(loaded.entityAt(0));
    checkMisuse({"save", "another World"}, [&] { Saved::bytesOf(original); });
}

TEST_CASE("a listed resource is loaded in place, or removed, and the others stay") {
    World original;
    const std::string without = Saved::bytesOf(original);
    original.setResource<Score>(7);

    World loaded;
    const Score& score = loaded.setResource<Score>(1);
    loaded.setResource<Position>();
    copyBySaving(original, loaded);
    CHECK(score.value == 7);
    Saved::load(loaded, without);
    CHECK(loaded.resource<Score>() == nullptr);
    CHECK(loaded.resource<Position>() != nullptr);
}

TEST_CASE("equal Worlds save equal bytes, however their rows came to lie") {
    World straight;
    spawnRow(straight, 4);
    World shuffled;
    const auto row = spawnRow(shuffled, 4);
    row[0].remove<Health>();
    row[1].add<Red>();
    row[1].remove<Red>();
    row[0].add<Health>(0, 0);
    CHECK(Saved::bytesOf(shuffled) == Saved::bytesOf(straight));
}

TEST_CASE("loading keeps systems and observers, runs none, and is seen by a watch") {
    World world;
    const auto row = spawnRow(world, 3);
    const std::string bytes = Saved::bytesOf(world);
    row[0].get<Health>()->armour = 1;
    row[1].remove<Health>();
    const EntityId newcomer = spawnWithPoints(world, 3);

    int calls = 0;
    const auto added = world.onAdd<Health>([&](Entity) { ++calls; });
    const auto removed = world.onRemove<Health>([&](Entity) { ++calls; });
    world.registerSystem<Script>([&] { spawnWithPoints(world, 4).remove<Health>(); });
    auto health = triptych::watch<Health>(world);
    Saved::load(world, bytes);
    CHECK(calls == 0);
    const triptych::Changes& changes = health.poll();
    CHECK(changes.changed == std::vector{row[0].entityId()});
    CHECK(changes.added == std::vector{row[1].entityId()});
    CHECK(changes.removed == std::vector{newcomer});
    world.update(1.0);
    CHECK(calls == 2);
}

TEST_CASE("a stream that lacks its last byte leaves the World as it was") {
    World world;
    spawnRow(world, 2);
    world.setResource<Score>(1);
    std::string cut = Saved::bytesOf(world);
    cut.pop_back();

    spawnWithPoints(world, 9).add<Red>();
    world.setResource<Score>(2);
    const std::string before = Saved::bytesOf(world);
    CHECK_THROWS_AS(Saved::load(world, cut), triptych::LoadError);
    CHECK(Saved::bytesOf(world) == before);
}

TEST_CASE("values that were half loaded do not act on the World when they die") {
    for (const auto timing : {triptych::Timing::Deferred, triptych::Timing::Immediate}) {
        World world({.timing = timing});
        const Entity flame = spawnWithPoints(world, 5);
        destroyNow(world, world.create());
        flame.add<Tether>(flame);
        const std::string bytes = Saved::bytesOf(world);
        bool hasWorked = false;
        world.defer([&](World&) { hasWorked = true; });

        Tether::refusesToLoad = true;
        CHECK_THROWS_AS(Saved::load(world, bytes), UserError);
        Tether::refusesToLoad = false;
        world.flushCommands();
        CHECK(hasWorked);
        CHECK(Saved::bytesOf(world) == bytes);
    }
}

TEST_CASE("a resource that is replaced does not act on the loaded entities") {
    World world;
    const Entity flame = spawnWithPoints(world, 5);
    world.setResource<Tether>(flame);
    const std::string bytes = Saved::bytesOf(world);
    Saved::load(world, bytes);
    world.flushCommands();
    CHECK(Saved::bytesOf(world) == bytes);
}

TEST_CASE("save refuses to leave out a component or a relation, before it writes") {
    World world;
    const Entity entity = world.create("always saved");
    entity.add<Disabled>();
    entity.add<Blue>();
    MemoryOutput output;
    checkMisuse({"save", "Skipped<Blue>"}, [&] { triptych::save<>(world, output); });
    entity.remove<Blue>();
    triptych::relation<Fears>(world).link(entity, entity);
    checkMisuse({"save", "Relation<Fears>"}, [&] { triptych::save<>(world, output); });
    CHECK(output.bytes.empty());

    triptych::relation<Fears>(world).unlink(entity, entity);
    World loaded;
    copyBySaving(world, loaded);
    CHECK(namesOf(loaded.entities()) == "always saved");
}

TEST_CASE("a loaded World destroys entities and values in the order that the saved one would") {
    World original;
    const auto row = spawnRow(original, 3);
    row[0].add<Mortal<'b'>>();
    row[0].add<Mortal<'a'>>();
    for (const std::size_t index : {2U, 0U, 1U}) row[index].add<Destroy>();

    World loaded;
    loaded.spawn(Mortal<'a'>(), Mortal<'b'>());
    copyBySaving(original, loaded);
    deaths.clear();
    original.flushCommands();
    loaded.flushCommands();
    CHECK(deaths == "baba");
    for (int n = 0; n < 3; ++n) CHECK(loaded.create().entityId() == original.create().entityId());
}

TEST_CASE("load brings back the time step, except for the rest of an update") {
    World original;
    original.create();
    original.update(0.25);
    const std::string bytes = Saved::bytesOf(original);

    World world({.timing = triptych::Timing::Immediate});
    double seen = 0;
    Saved::load(world, bytes);
    world.query([&](Entity, double dt) { seen = dt; });
    CHECK(seen == 0.25);
    world.registerSystem("load", 0, [&](World&) { Saved::load(world, bytes); });
    world.registerSystem("after", 1, [&](World&, double dt) { seen = dt; });
    world.update(0.5);
    CHECK(seen == 0.5);
}

TEST_CASE("load runs observers if asked, so that an index kept outside stays right") {
    World world;
    int sum = 0;
    world.onAdd<Health>([&](Entity entity) { sum += pointsOf(entity); });
    world.onRemove<Health>([&](Entity entity) { sum -= pointsOf(entity); });
    spawnWithPoints(world, 1).add<Disabled>();
    const std::string bytes = Saved::bytesOf(world);
    spawnWithPoints(world, 10);
    world.entityAt(0).add<Health>(100, 0);
    Saved::load(world, bytes, {.runObservers = true});
    CHECK(sum == 1);
}

TEST_CASE("saving or loading inside a query is misuse, and so is saving while work waits") {
    World world;
    world.create();
    const std::string bytes = Saved::bytesOf(world);
    insideQuery(world, [&] {
        checkMisuse({"save", "inside a query"}, [&] { Saved::bytesOf(world); });
        checkMisuse({"load", "inside a query"}, [&] { Saved::load(world, bytes); });
    });
    world.defer([](World&) {});
    checkMisuse({"save", "deferred work"}, [&] { Saved::bytesOf(world); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
