// The layout `flag`: where it keeps values, what that costs, and tables of many words of bits,
// which the conformance suite's small Worlds seldom have.
#include <algorithm>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include <triptych/hybrid/world.hpp>
#include <triptych/snapshot.hpp>

#include "../support/checks.hpp"
#include "../support/listing.hpp"

namespace testing::hybrid_flags {
namespace {

using triptych::ComponentQuery;
using triptych::EntityId;
using triptych::hybrid::World;
using Entity = World::Entity;

struct Place {
    int x;
};
struct Wet {
    int left;
};
TRIPTYCH_LAYOUT(Wet, flag)
struct Stunned {};
TRIPTYCH_LAYOUT(Stunned, flag)
struct Loot {
    std::unique_ptr<int> coins;
};
TRIPTYCH_LAYOUT(Loot, flag)
struct Cargo {  // large enough to be copied in another way than Wet
    int crates[12];
    int left;
};
TRIPTYCH_LAYOUT(Cargo, flag)
struct Rare {};
TRIPTYCH_LAYOUT(Rare, sparse)
template <int N>
struct Team {};

static_assert(std::is_same_v<World::Pointer<Wet>, Wet*>);

std::size_t heldForFlags(const World& world) { return world.storage().flags().memoryUsage().held; }

// Moves the entity to the table that these bits name.
void joinTeams(Entity entity, unsigned teams) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (((teams >> N) % 2 != 0 ? void(entity.add<Team<N>>()) : entity.remove<Team<N>>()), ...);
    }(std::make_integer_sequence<int, 10>());
}

TEST_SUITE_BEGIN("hybrid");

TEST_CASE("a flag comes and goes without moving its entity's row, or making a table") {
    World world;
    const auto entities = world.createMany(3, Place{});
    const Place* const before = entities[0].get<Place>();
    const std::size_t tables = world.storage().tables().oldestFirst().size();
    entities[0].add<Wet>(1);
    entities[0].add<Stunned>();
    entities[2].add<Wet>(2);
    CHECK(entities[2].get<Wet>() == entities[0].get<Wet>() + 2);
    entities[0].remove<Wet>();
    CHECK(entities[0].get<Place>() == before);
    CHECK(world.storage().tables().oldestFirst().size() == tables);
}

TEST_CASE("a callback that requires a flag gets whole tables, and other queries get its runs") {
    World world;
    const auto entities = world.createMany(200, Place{});
    for (const std::size_t n : {10U, 63U, 64U, 150U}) entities[n].add<Wet>(0);
    triptych::Filter filter = filterFor<Place, Wet>(false);
    for (const unsigned byCallback : {1U, 2U}) {
        filter.requiredByCallback = byCallback;
        triptych::hybrid::Plan plan;
        CHECK(world.storage().prepare(filter, plan) == (byCallback == 2 ? 200U : 4U));
        CHECK(plan.list().matches.rowRanges.size() == (byCallback == 2 ? 1U : 3U));
    }
}

TEST_CASE("a table holds nothing for a flag that none of its rows has had") {
    World world;
    world.spawn(Team<0>{}, Wet{});
    const std::size_t before = heldForFlags(world);
    const auto crowd = world.createMany(10'000, Place{});
    CHECK(heldForFlags(world) == before);

    crowd[0].add<Stunned>();
    CHECK(heldForFlags(world) < before + crowd.size() / 4);  // a tag has bits alone
    crowd[0].add<Wet>(1);
    CHECK(heldForFlags(world) > crowd.size() * sizeof(Wet));
    crowd[0].remove<Wet>();
    crowd[0].remove<Stunned>();
    for (int frame = 0; frame < 100; ++frame) {
        world.create().destroy();
        world.update(1);
    }
    CHECK(heldForFlags(world) < 2 * before);
}

TEST_CASE("a crowd that moves from table to table leaves no trail of flag columns") {
    World world;
    const auto crowd = world.createMany(20'000, Place{}, Wet{});
    const std::size_t before = heldForFlags(world);
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (std::ranges::for_each(crowd, [](Entity each) { each.add<Team<N>>(); }), ...);
    }(std::make_integer_sequence<int, 10>());
    CHECK(heldForFlags(world) < 6 * before);
}

TEST_CASE("flags stay with their entities while tables are freed and renumbered") {
    World world;
    const auto entities = world.createMany(1024, Place{});
    for (unsigned n = 0; n < 1024; ++n) {
        entities[n].add<Loot>(std::make_unique<int>(n));
        joinTeams(entities[n], n);
    }
    const std::size_t tables = world.storage().tables().indexCount();
    for (unsigned n = 0; n < 1020; ++n)
        n % 2 == 0 ? joinTeams(entities[n], 0) : entities[n].destroy();
    world.flushCommands();
    REQUIRE(world.storage().tables().indexCount() < tables);
    for (int round = 0; round < 2; ++round, world.shrinkToFit()) {
        REQUIRE(world.validate() == "");
        int right = 0;
        world.query([&](Entity entity, const Loot& loot) {
            right += entity == entities[static_cast<std::size_t>(*loot.coins)] ? 1 : 0;
        });
        CHECK(right == 514);
    }
}

// What each way of asking finds, against what `has` says.
void checkQueries(World& world, const std::map<EntityId, int>& wet) {
    using Ids = std::vector<EntityId>;
    const auto check = [&](Ids found, auto wanted) {
        Ids expected;
        for (const Entity entity : world.entities()) {
            if (wanted(entity)) expected.push_back(entity);
        }
        std::ranges::sort(found, {}, [](EntityId id) { return triptych::indexOf(id); });
        CHECK(found == expected);
    };
    const auto withWet = [&](const ComponentQuery& query) {
        Ids found;
        world.query(query, [&](EntityId id, const Place&, const Wet& value) {
            if (value.left == wet.at(id)) found.push_back(id);
        });
        Ids ranged;
        for (const auto& [entity, value] : world.each<const Wet>(query)) {
            if (value.left == wet.at(entity)) ranged.push_back(entity);
        }
        CHECK(std::ranges::is_permutation(found, ranged));
        return found;
    };
    const auto withAny = [&](const ComponentQuery& query) {
        Ids found;
        world.query(query, [&](EntityId id, const Wet* value) {
            if ((value != nullptr) == wet.contains(id)) found.push_back(id);
        });
        CHECK(world.count(query) == found.size());
        return found;
    };
    const auto isWet = [&](Entity entity) { return wet.contains(entity); };
    check(withWet({}), isWet);
    check(withWet(ComponentQuery().without<Stunned>().ordered()),
          [&](Entity entity) { return isWet(entity) && !entity.has<Stunned>(); });
    check(withWet(ComponentQuery().without<Rare>().any<Stunned, Team<0>>()), [&](Entity entity) {
        return isWet(entity) && !entity.has<Rare>() &&
               (entity.has<Stunned>() || entity.has<Team<0>>());
    });
    check(withAny(ComponentQuery().without<Stunned>()),
          [](Entity entity) { return !entity.has<Stunned>(); });
    check(withAny(ComponentQuery().any<Wet, Stunned>()),
          [&](Entity entity) { return isWet(entity) || entity.has<Stunned>(); });
    check(withAny(ComponentQuery().with<Rare>().without<Wet>()),
          [&](Entity entity) { return entity.has<Rare>() && !isWet(entity); });
    CHECK(world.validate() == "");
}

void change(World& world, Entity& entity, std::size_t roll, int n, std::map<EntityId, int>& wet) {
    if (roll < 5) wet[entity] = entity.add<Wet>(n).left;
    if (roll / 3 == 2) entity.remove<Wet>(), wet.erase(entity);
    if (roll == 9) entity.add<Stunned>();
    if (roll == 10) entity.remove<Stunned>();
    if (roll == 11) n % 3 == 0 ? void(entity.add<Rare>()) : entity.remove<Rare>();
    if (roll == 12) entity.add<Team<0>>();
    if (roll == 13) entity.remove<Team<0>>();
    if (roll != 14) return;
    entity.destroy();
    entity = world.spawn(Place{}, Wet{n});
    wet[entity] = n;
}

TEST_CASE(
    "queries agree with has, as flags are toggled and rows move, inside and outside systems") {
    World world;
    std::vector<Entity> entities = world.createMany(700, Place{});
    std::map<EntityId, int> wet;
    std::minstd_rand random;
    const auto changeSome = [&](World& /*inside*/) {
        for (int n = 0; n < 600; ++n) {
            Entity& entity = entities[random() % entities.size()];
            for (auto changes = 1 + random() % 3; changes > 0; --changes) {
                change(world, entity, random() % 16, n, wet);
            }
        }
    };
    world.registerSystem("change", 0, changeSome);
    for (int frame = 0; frame < 6; ++frame) {
        if (frame % 2 == 0) changeSome(world);
        world.update(1);
        if (frame == 3) restore(world, triptych::snapshot(world));
        checkQueries(world, wet);
    }
}

TEST_CASE_TEMPLATE("a long run of adds and removes, in any mix, acts as if one by one", Flag, Wet,
                   Cargo) {
    World world;
    const std::vector<Entity> entities = world.createMany(700, Place{});
    std::map<EntityId, int> expected;
    std::minstd_rand random;
    world.registerSystem("toggle", 0, [&](World& /*inside*/) {
        for (int n = 0; n < 2000; ++n) {
            const Entity entity = entities[random() % entities.size()];
            if (random() % 2 == 0) {
                entity.remove<Flag>();
                expected.erase(entity);
            } else {
                Flag value{};
                expected[entity] = value.left = n;
                entity.add<Flag>(value);
            }
        }
    });
    for (int frame = 0; frame < 3; ++frame) {
        world.update(1);
        std::map<EntityId, int> found;
        world.query([&](EntityId id, const Flag& flag) { found[id] = flag.left; });
        CHECK(found == expected);
        CHECK(world.validate() == "");
    }
}

// Takes Wet from a range's first match, again and again. Returns the cost of the lists that took.
std::size_t costOfDraining(World& world, const triptych::Filter& filter) {
    auto& storage = const_cast<std::remove_cvref_t<decltype(world.storage())>&>(world.storage());
    triptych::hybrid::Plan plan;
    std::size_t cost = 0;
    for (EntityId first{}; first != triptych::nullEntity; world.remove<Wet>(first)) {
        first = triptych::nullEntity;
        std::size_t place = 0;
        storage.prepare(filter, plan);
        storage.nextRun<Wet>(plan, place, [&](const EntityId* ids, auto...) { first = *ids; });
        if (plan.isListed()) cost += plan.list().cost();
    }
    return cost;
}

TEST_CASE("draining a flag through a range does not scan its bits again at every turn") {
    for (const bool ordered : {false, true}) {
        for (const unsigned byCallback : {0U, 2U}) {
            CAPTURE(ordered);
            CAPTURE(byCallback);
            World world;
            const auto crowd = world.createMany(60'000, Place{});
            for (std::size_t n = 0; n < 4000; ++n) crowd[10 * n].add<Wet>(0);
            triptych::Filter filter = filterFor<Place, Wet>(ordered);
            filter.requiredByCallback = byCallback;
            CHECK(costOfDraining(world, filter) < crowd.size() + 20 * 4000);
            CHECK(world.count(ComponentQuery().with<Wet>()) == 0U);
        }
    }
}

TEST_SUITE_END();

}  // namespace
}  // namespace testing::hybrid_flags
