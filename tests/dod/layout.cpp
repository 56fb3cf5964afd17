// dod really is one array per field, behind `owner` and `owned`.
#include <array>

#include <triptych/dod/world.hpp>

#include "../support/layout.hpp"
#include "../support/listing.hpp"

namespace testing::dod_layout {

struct WithUnion {
    int kind;
    union {
        int whole;
        float real;
    };
};

namespace {

namespace dod = triptych::dod;

TEST_SUITE_BEGIN("dod layout");

template <class World>
using OwnedOf = decltype(std::declval<World&>().storage().template manager<Point>()->owned);
static_assert(std::is_same_v<OwnedOf<dod::World>, std::unordered_map<std::uint64_t, std::size_t>>);
static_assert(std::is_same_v<OwnedOf<dod::SparseWorld>, soa::paged_map>);

using dod::keyOf;

TEST_CASE_TEMPLATE("each field is one array, and removal moves the last row into the hole", World,
                   dod::World, dod::SparseWorld) {
    World world;
    const auto entities = spawnPoints(world, 4);
    const auto& manager = *world.storage().template manager<Point>();
    const auto& arrays = manager.columns.arrays;
    CHECK(elementsOf(arrays.template data<0>(), 4) == std::vector<float>{0, 1, 2, 3});
    CHECK(elementsOf(arrays.template data<1>(), 4) == std::vector<float>{0, -1, -2, -3});

    entities[1].template remove<Point>();
    CHECK(elementsOf(arrays.template data<0>(), 3) == std::vector<float>{0, 3, 2});
    CHECK(elementsOf(arrays.template data<1>(), 3) == std::vector<float>{0, -3, -2});
    checkOwners(manager, {keyOf(entities[0]), keyOf(entities[3]), keyOf(entities[2])});
    CHECK(world.storage().template manager<Mass>()->values[1].grams == 1);
}

TEST_CASE("a type that is not split is one whole column, and a tag has none") {
    dod::World world;
    const auto entities = spawnPoints(world, 3);
    for (const auto entity : entities) entity.add<WithUnion>();
    entities[0].add<Marked>();
    CHECK(entities[2].get<Mass>() == world.storage().manager<Mass>()->values + 2);
    CHECK(entities[2].get<WithUnion>() == entities[0].get<WithUnion>() + 2);
    CHECK(world.storage().manager<Marked>()->helper.row_bytes() == sizeof(std::uint64_t));
}

TEST_CASE("a join has one run while the owner arrays agree, and optimize makes them agree") {
    dod::World world;
    const auto entities = spawnPoints(world, 100);
    const std::vector types{triptych::componentId<Point>(), triptych::componentId<Mass>()};
    const triptych::Filter filter{types, {}, {}, types};
    const auto runCount = [&] {
        dod::Storage<soa::hash_map>::Plan plan;
        CHECK(world.storage().prepare(filter, plan) == 100);
        return plan.list().runCount();
    };

    CHECK(runCount() == 1);
    for (std::size_t i = 0; i < 100; i += 3) {
        entities[i].remove<Mass>();
        entities[i].add<Mass>();
    }
    CHECK(runCount() != 1);
    world.optimize();
    CHECK(runCount() == 1);
    CHECK(elementsOf(world.storage().manager<Point>()->owner, 100) ==
          elementsOf(world.storage().manager<Mass>()->owner, 100));
}

TEST_CASE("add returns a handle for a split type, and using a null one is misuse") {
    dod::World world;
    const auto entity = world.create();
    checkMisuse({"Point>", "null"}, [&] { entity.get<Point>()->x = 1; });
    entity.add<Point>(1.0F, 2.0F)->x += 2;
    entity.getOrAdd<Point>()->x += 4;
    CHECK(entity.get<Point>()->x == 7.0F);
}

TEST_CASE("a write through a handle lands on its own row though the same expression moves rows") {
    dod::World world;
    const auto entities = spawnPoints(world, 3);
    entities[2].get<Point>()->x = 9, entities[0].remove<Point>(), world.create().add<Point>();
    CHECK(entities[2].get<Point>()->x == 9.0F);
    CHECK(world.storage().manager<Point>()->columns.arrays.data<0>()[2] == 0.0F);
}

TEST_CASE("the storage destroys the values left in it") {
    checkStorageDestroysItsValues<dod::Storage<soa::hash_map>>();
}

TEST_CASE("a record that stays whole is still reached by `->` from add, and by a SplitPointer") {
    struct Pack {
        std::array<int, 2> items;
        int gold;
    };
    dod::World world;
    const auto entity = world.create();
    entity.add<Pack>()->gold = 1;
    entity.getOrAdd<Pack>()->gold += 1;
    const dod::SplitPointer<Pack> handle = entity.get<Pack>();
    CHECK(handle->gold == 2);
}

TEST_CASE("a method that is called through a handle shares its object with the queries it runs") {
    struct Tank {
        int fuel, refills;
        void refill(dod::World& world) {
            world.query([this](Tank& same) { same.fuel += ++fuel; });
            refills = fuel;
        }
    };
    dod::World world;
    const auto entity = world.spawn(Tank{1, 0});
    entity.get<Tank>()->refill(world);
    CHECK(entity.get<Tank>()->refills == 4);
}

TEST_CASE("a join for any<> tries the owners of its types, and not every entity") {
    dod::World world;
    spawnPoints(world, 1000)[500].add<Marked>();
    const triptych::Filter filter{{}, {}, {{triptych::componentId<Marked>()}}, {}};
    dod::Storage<soa::hash_map>::Plan plan;
    CHECK(world.storage().prepare(filter, plan) == 1);
    CHECK(plan.memoryUsage().held < 1000);
}

TEST_CASE("draining a work list through a range does not join it again at every turn") {
    for (const bool ordered : {false, true}) {
        CAPTURE(ordered);
        dod::SparseWorld world;
        spawnPoints(world, 8000);
        checkDrainIsLinear(world, filterFor<Point, Mass>(ordered), 8000, ordered ? 1 : 6,
                           [](auto job) { job.template remove<Mass>(); });
    }
}

TEST_CASE("a range goes on behind the entities that it has marked as done") {
    dod::SparseWorld world;
    spawnPoints(world, 4000);
    triptych::Filter filter = filterFor<Mass>(false);
    filter.excluded = {triptych::componentId<Marked>()};
    WatchedRange range(world, filter);
    for (int done = 0; done < 3000; ++done) {
        const auto job = range.take();
        REQUIRE(job.get<Mass>()->grams == done);
        job.add<Marked>();
    }
    CHECK(range.listed() == 4000);
}

TEST_CASE("a plan gives back the room of a crowd that is long gone") {
    dod::SparseWorld world;
    spawnPoints(world, 20'000);
    WatchedRange range(world, filterFor<Mass>(true));
    range.take(20'001);
    const std::size_t withCrowd = range.held();
    world.destroyAll();
    for (int frame = 0; frame < 100; ++frame) {
        world.spawn(Mass{});
        range.take(20'001);
    }
    CHECK(range.held() < withCrowd / 10);
}

TEST_SUITE_END();

}  // namespace
}  // namespace testing::dod_layout
