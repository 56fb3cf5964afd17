// Going back to an earlier state, and playing the same game again.
#include <map>
#include <optional>
#include <variant>

#include <triptych/relations.hpp>
#include <triptych/snapshot.hpp>

#include "suite.hpp"

namespace conformance {
namespace {

// A few frames whose every step depends on the order of visits and on the ids handed out.
std::string playOn(World& world, std::uint64_t dice) {
    std::string log;
    for (int frame = 0; frame < 4; ++frame) {
        world.query([&](Entity entity, Health& health) {
            dice = dice * 6364136223846793005U + static_cast<std::uint64_t>(entity.entityId()) + 1;
            const auto roll = static_cast<int>(dice >> 60);
            health.points += roll;
            if (roll == 0) entity.destroy();
            if (roll == 1) world.spawn(Health{frame, 0}, Label{"born"});
            if (roll == 2) entity.add<Blue>();
            if (roll == 3) entity.remove<Score>();
            log += std::to_string(health.points);
        });
        world.removeAll<Disabled>();
        world.flushCommands();
        if (frame == 1) world.optimize();
    }
    return log;
}

struct Touchy {
    static inline int copiesLeft = 0;

    Touchy() = default;
    Touchy(Touchy&&) = default;
    Touchy(const Touchy& /*other*/) {
        if (copiesLeft-- == 0) throw UserError();
    }
    Counted audit{0};
};

// Takes another entity with it.
struct Leash {
    explicit Leash(Entity held) : pet(held) {}
    Leash(const Leash&) = default;
    Leash(Leash&& other) noexcept : pet(std::exchange(other.pet, Entity::INVALID)) {}
    ~Leash() { pet.destroy(); }
    Entity pet;
};

struct Pack {
    Entity leader;
    std::map<int, std::vector<Entity>> byRank;
    std::optional<Entity> prey;
    std::variant<int, std::pair<Entity, Entity>> mates;
};

// Notes its death.
template <char Letter>
struct Noisy {
    explicit Noisy(std::string& to) : log(&to) {}
    Noisy(const Noisy&) = default;
    Noisy(Noisy&& other) noexcept : log(std::exchange(other.log, nullptr)) {}
    ~Noisy() {
        if (log != nullptr) *log += Letter;
    }
    std::string* log;
};

TEST_SUITE_BEGIN("snapshots");

TEST_CASE("a replay repeats, whatever happened in between") {
    World world;
    scramble(world, 150);
    for (const Entity entity : world.entities()) {
        if (entity.id() % 9 == 0) entity.add<Disabled>();
        if (entity.id() % 20 == 0) entity.destroy();
        if (entity.id() % 25 == 1) entity.add<Destroy>();
    }
    world.onRemove<Health>([](Entity) {}).disconnect();
    const auto saved = triptych::snapshot(world);
    const std::string first = playOn(world, 1);
    restore(world, saved);
    CHECK(playOn(world, 2) != first);
    world.destroyAll();
    world.shrinkToFit();
    restore(world, saved);
    checkSound(world);
    CHECK(playOn(world, 1) == first);

    World other;
    restore(other, saved);
    CHECK(playOn(other, 1) == first);
}

TEST_CASE("restore brings back values, links and the named resources, and runs no observer") {
    World world;
    const Entity parent = spawn<Health>(world, "parent");
    const Entity a = spawn(world, "a");
    const Entity b = spawn(world, "b");
    a.add<Label>("a text that is too long to be kept inside its string");
    world.setParent(b, parent);
    world.setParent(a, parent);
    triptych::relation<Red>(world).link(a, b);
    Score& score = world.setResource<Score>(1);
    world.setResource<Health>(1, 0);
    const auto saved = triptych::snapshot<Score, Label>(world);

    destroyNow(world, parent);
    const Entity newcomer = spawn<Label>(world, "newcomer");
    score.value = world.resource<Health>()->points = 2;
    world.setResource<Label>();
    int calls = 0;
    world.onAdd<Label>([&](Entity) { ++calls; });
    world.onRemove<Label>([&](Entity) { ++calls; });
    world.registerSystem<Script>([&] { calls += 10; });
    world.defer([&](World&) { calls += 100; });
    restore(world, saved);

    CHECK((!newcomer && namesOf(world.children(parent)) == "b a"));
    CHECK(a.get<Label>()->text.ends_with("its string"));
    CHECK(namesOf(triptych::relation<Red>(world).sourcesOf(b)) == "a");
    CHECK((score.value == 1 && world.resource<Health>()->points == 2));
    CHECK(world.resource<Label>() == nullptr);
    a.remove<Label>();
    world.update(1.0);
    CHECK(calls == 11);
}

TEST_CASE("a copy that throws leaves the World as it was, and leaks nothing") {
    const std::size_t before = Counted::alive();
    {
        World world;
        for (const char* name : {"a", "b", "c"}) spawn<Label, Touchy>(world, name);
        Touchy::copiesLeft = 4;
        const auto saved = triptych::snapshot(world);
        spawn(world, "d");
        CHECK_THROWS_AS(restore(world, saved), UserError);
        CHECK(matches(world) == "a b c d");
        CHECK(Counted::alive() == before + 6);
    }
    CHECK(Counted::alive() == before);
}

TEST_CASE("what the old values' destructors ask for does not touch the restored entities") {
    World world;
    const Entity pet = spawn(world, "pet");
    const auto saved = triptych::snapshot(world);
    world.create().add<Leash>(pet);
    restore(world, saved);
    world.flushCommands();
    CHECK(matches(world) == "pet");
}

TEST_CASE("copies that die in a failed restore do not touch the World") {
    World world;
    const Entity pet = spawn(world, "pet");
    world.spawn(Leash(pet), Touchy());
    Touchy::copiesLeft = 1;
    const auto saved = triptych::snapshot(world);
    CHECK_THROWS_AS(restore(world, saved), UserError);
    world.flushCommands();
    CHECK(pet.isValid());
}

TEST_CASE("restore forgets the types that came to the World after the snapshot") {
    std::string log;
    World world;
    const Entity entity = world.create();
    const auto saved = triptych::snapshot(world);
    entity.add<Noisy<'b'>>(log);
    restore(world, saved);
    entity.add<Noisy<'a'>>(log);
    entity.add<Noisy<'b'>>(log);
    log.clear();
    destroyNow(world, entity);
    CHECK(log == "ab");
}

TEST_CASE("entities inside values belong to the World that is restored into") {
    World elsewhere;
    World world;
    const Entity wolf = world.create();
    const Entity stranger = elsewhere.create();
    const Pack pack{wolf, {{1, {wolf, stranger}}}, wolf, std::pair(wolf, Entity::INVALID)};
    wolf.add<Pack>(pack);
    world.setResource<Pack>(pack);

    World other;
    restore(other, triptych::snapshot<Pack>(world));
    const Entity copy = other.entity(wolf);
    for (const Pack& found : {Pack(*copy.get<Pack>()), *other.resource<Pack>()}) {
        CHECK((found.leader == copy && found.prey == copy));
        CHECK(found.byRank.at(1) == std::vector{copy, stranger});
        CHECK(std::get<1>(found.mates) == std::pair(copy, Entity::INVALID));
    }

    wolf.add<Leash>(wolf);
    checkMisuse({"restore<", "Leash>", "EntityId"},
                [&] { restore(other, triptych::snapshot(world)); });
    CHECK_FALSE(copy.has<Leash>());
}

TEST_CASE("restore runs observers if asked, and what those of the old values ask for is dropped") {
    World world;
    spawnWithPoints(world, 1);
    const auto saved = triptych::snapshot(world);
    spawnWithPoints(world, 2);
    std::string log;
    world.onAdd<Health>([&](Entity entity) { (log += '+') += std::to_string(pointsOf(entity)); });
    world.onRemove<Health>([&](Entity entity) {
        (log += '-') += std::to_string(pointsOf(entity));
        world.spawn(Red{});
    });
    restore(world, saved, {.runObservers = true});
    CHECK(log == "-2-1+1");
    CHECK(world.entityCount() == 1);
    checkSound(world);
}

TEST_CASE("a system that restores leaves the time step to the systems after it") {
    World world({.timing = triptych::Timing::Immediate});
    const auto saved = triptych::snapshot(world);
    double seen = 0;
    world.registerSystem("rewind", 0, [&](World&) { restore(world, saved); });
    world.registerSystem("after", 1, [&](World&, double dt) { seen = dt; });
    world.update(0.5);
    CHECK(seen == 0.5);
}

TEST_CASE("what a snapshot could not bring back is misuse") {
    World world;
    const Entity entity = spawn(world, "a");
    const auto take = [&] { static_cast<void>(triptych::snapshot(world)); };
    entity.add<Counted>(1);
    checkMisuse({"snapshot<", "Counted>", "cannot be copied"}, take);
    entity.remove<Counted>();
    const auto saved = triptych::snapshot(world);
    insideQuery(world, [&] {
        checkMisuse({"snapshot", "inside a query"}, take);
        checkMisuse({"restore", "inside a query"}, [&] { restore(world, saved); });
    });
    world.defer([](World&) {});
    checkMisuse({"snapshot", "deferred work is waiting"}, take);
    checkMisuse({"restore", "empty"}, [&] { restore(world, triptych::Snapshot<World>()); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
