// Parallel queries. Nothing here depends on timing: where a test needs a certain interleaving, it
// forces it, with an executor that never helps or with callbacks that wait for each other.
#include <filesystem>
#include <latch>
#include <memory>
#include <thread>
#include <tuple>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("parallel");

using triptych::JobBarrier;

// Accepts offers and acts on none, so work stays undone until someone waits for it.
struct IdleExecutor : triptych::Executor {
    [[nodiscard]] unsigned threadCount() const override { return 4; }
    void submit(triptych::Task task) override { offers.push_back(std::move(task)); }
    std::vector<triptych::Task> offers;
};

// Runs `body` for every entity with Health: one instantiation of the parallel path for most tests.
void inParallel(World& world, Callback<Health&, Entity> body, JobBarrier* barrier = nullptr) {
    ComponentQuery().forEachParallel(
        world, [body = std::move(body)](Health& health, Entity self) { body(health, self); },
        barrier);
}

void addArmour(Health& health, Entity /*self*/) { ++health.armour; }

int countWithArmour(World& world, int armour) {
    int count = 0;
    world.query([&](const Health& health) { count += health.armour == armour ? 1 : 0; });
    return count;
}

// Runs `body` once on each of two threads, at the same time. The World has two or more threads and
// holds spawnRow's entities, at least two.
void onTwoThreads(World& world, const Callback<Health&, Entity>& body) {
    const int last = static_cast<int>(world.entityCount()) - 1;
    std::latch together(2);
    inParallel(world, [&](Health& health, Entity self) {
        if (health.points != 0 && health.points != last) return;
        together.arrive_and_wait();
        body(health, self);
    });
}

std::ptrdiff_t threadsInProcess() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST_CASE("a World that never goes parallel starts no thread") {
    const std::ptrdiff_t before = threadsInProcess();
    World world({.threads = 8});
    spawnRow(world, 100);
    insideUpdate(world, [&] { countWithArmour(world, 0); });
    CHECK(threadsInProcess() <= before);  // an earlier test's threads may still be leaving
}

TEST_CASE("each match is visited once, at any size and thread count") {
    for (const unsigned threads : {1U, 2U, 8U}) {
        for (const int size : {0, 1, 1003}) {
            CAPTURE(threads);
            CAPTURE(size);
            World world({.threads = threads});
            for (const Entity entity : spawnRow(world, size)) {
                if (pointsOf(entity) % 3 == 1) entity.add<Red>();
                if (pointsOf(entity) % 50 == 7) spawn<Health, Disabled>(world, "skipped");
            }
            for (int round = 1; round <= 2; ++round) {
                inParallel(world, addArmour);
                CHECK(countWithArmour(world, round) == size);
            }
        }
    }
}

TEST_CASE("a parallel query obeys its conditions and binds parameters like any other") {
    World world({.threads = 2});
    for (const Entity entity : spawnRow(world, 300)) {
        if (pointsOf(entity) % 2 == 0) entity.add<Score>(1);
        if (pointsOf(entity) % 3 == 0) entity.add<Red>();
    }
    world.update(2.0);
    ComponentQuery().without<Red>().forEachParallel(
        world, triptych::unaliased([](double dt, const Score* score, Health& health) {
            health.armour = static_cast<int>(dt) + (score != nullptr ? score->value : 0);
        }),
        nullptr);
    for (const int armour : {0, 2, 3}) CHECK(countWithArmour(world, armour) == 100);
}

TEST_CASE("the default pool runs visits at the same time, on different threads") {
    World world({.threads = 2});
    spawnRow(world, 2);
    std::vector<std::thread::id> threads(2);
    onTwoThreads(world, [&](Health& health, Entity) {
        threads[static_cast<std::size_t>(health.points)] = std::this_thread::get_id();
    });
    CHECK(threads[0] != threads[1]);
}

TEST_CASE("a World with one thread does all the work on its caller's") {
    World world({.threads = 1});
    spawnRow(world, 1000);
    const std::ptrdiff_t before = threadsInProcess();
    const auto caller = std::this_thread::get_id();
    inParallel(world, [&](Health& health, Entity) {
        health.armour = std::this_thread::get_id() == caller ? 1 : 0;
    });
    CHECK(countWithArmour(world, 1) == 1000);
    CHECK(threadsInProcess() <= before);
}

TEST_CASE("forEachParallel returns at once, owning its callback, and wait does the work") {
    IdleExecutor executor;
    World world({.executor = &executor});
    const std::vector<Entity> entities = spawnRow(world, 100);
    int calls = 0;
    JobBarrier barrier;
    inParallel(
        world,
        [&calls, owned = std::make_shared<Counted>(1)](Health&, Entity self) {
            calls += owned->value();
            self.add<Red>();
        },
        &barrier);
    CHECK(calls == 0);
    CHECK(Counted::alive() == 1);
    barrier.wait();
    barrier.wait();
    CHECK(calls == 100);
    CHECK(entities.back().has<Red>());
    CHECK(Counted::alive() == 0);
}

TEST_CASE("whatever could disturb the query in flight waits for it first") {
    IdleExecutor executor;
    auto owner = std::make_unique<World>(triptych::WorldOptions{.executor = &executor});
    World& world = *owner;
    const Entity entity = spawnRow(world, 100).front();
    int calls = 0;
    auto barrier = std::make_unique<JobBarrier>();
    const auto start = [&] {
        inParallel(world, [&](Health&, Entity) { ++calls; }, barrier.get());
        CHECK(calls == 0);
    };

    SUBCASE("the end of the system") {
        world.registerSystem<Script>(start);
        world.registerSystem<Script>([&] { CHECK(calls == 100); });
        world.update(1.0);
    }
    SUBCASE("the starting thread") {
        start();
        SUBCASE("another query") {
            insideQuery(world, [&] { CHECK(calls == 100); });
        }
        SUBCASE("another parallel query") { inParallel(world, addArmour, barrier.get()); }
        SUBCASE("create") { world.create(); }
        SUBCASE("add") {
            entity.add<Red>();
            CHECK(entity.has<Red>());
        }
        SUBCASE("remove") { entity.remove<Health>(); }
        SUBCASE("destroy") { entity.destroy(); }
        SUBCASE("flushCommands") { world.flushCommands(); }
        SUBCASE("destroyAll") { world.destroyAll(); }
        SUBCASE("the barrier's destructor") { barrier.reset(); }
        SUBCASE("the World's destructor") { owner.reset(); }
    }
    CHECK(calls == 100);
}

TEST_CASE("an engine's executor is offered the work, and may run an offer late") {
    IdleExecutor executor;
    int calls = 0;
    {
        World world({.executor = &executor});
        spawnRow(world, 100);
        JobBarrier barrier;
        inParallel(world, [&](Health&, Entity) { ++calls; }, &barrier);
        REQUIRE_FALSE(executor.offers.empty());
        std::thread(executor.offers.front()).join();
        CHECK(calls > 0);
    }
    for (const triptych::Task& offer : executor.offers) offer();
    CHECK(calls == 100);
}

// Every kind of change that a worker may queue, most of them sensitive to order.
void meddle(World& world, Entity shared, const Health& health, Entity self) {
    const int points = health.points;
    shared.add<Score>(points);
    if (points % 2 == 0) self.add<Position>(static_cast<float>(points), 0.0F);
    if (points % 3 == 0) self.getOrAdd<Score>().value += points;
    if (points % 5 == 0) self.remove<Health>();
    if (points % 7 == 0) self.destroy();
    if (points % 11 == 0) world.defer([points](World& later) { spawnWithPoints(later, -points); });
}

// Ids, values and visiting order, after `meddle` on `threads` threads, or serially if none.
std::vector<std::tuple<EntityId, int, int>> resultOfMeddling(unsigned threads) {
    World world({.threads = threads});
    const Entity shared = world.create();
    spawnRow(world, 500);
    if (threads == 0) {
        world.query([&](Health& health, Entity self) { meddle(world, shared, health, self); });
    } else {
        std::latch lastRowDone(threads > 1 ? 1 : 0);
        inParallel(world, [&](Health& health, Entity self) {
            if (health.points == 0) lastRowDone.wait();  // so the first row finishes last
            meddle(world, shared, health, self);
            if (health.points == 499 && threads > 1) lastRowDone.count_down();
        });
    }
    world.flushCommands();
    spawnRow(world, 100);  // reveals the order of the free slots

    std::vector<std::tuple<EntityId, int, int>> result;
    for (const auto& query : {ComponentQuery(), ComponentQuery().with<Position>()}) {
        for (const Entity entity : visits(world, query)) {
            result.emplace_back(entity, pointsOf(entity), scoreOf(entity));
        }
    }
    return result;
}

TEST_CASE("queued changes give the serial result, ids included, at any thread count") {
    const auto serial = resultOfMeddling(0);
    for (const unsigned threads : {1U, 2U, 8U}) {
        CAPTURE(threads);
        CHECK(resultOfMeddling(threads) == serial);
    }
}

TEST_CASE("workers may all read what no one writes") {
    World world({.threads = 2});
    spawnRow(world, 2);
    const Entity beacon = world.create();
    beacon.add<Position>(3.0F, 4.0F);
    world.setResource<Score>(10);
    std::latch together(2);
    inParallel(world, [&](Health& health, Entity) {
        together.arrive_and_wait();
        health.armour =
            static_cast<int>(beacon.get<Position>()->x) + world.resource<Score>()->value;
        world.query(
            [&](const Position& position) { health.armour += static_cast<int>(position.y); });
    });
    CHECK(countWithArmour(world, 17) == 2);
}

TEST_CASE("a worker's write through get is seen by its parameter") {
    World world({.threads = 2});
    spawnRow(world, 2);
    onTwoThreads(world, [](Health& health, Entity self) {
        health.armour = 1;
        self.get<Health>()->armour += 1;
        health.armour *= 10;
    });
    CHECK(countWithArmour(world, 20) == 2);
}

TEST_CASE("workers may be the first to use a type") {
    struct NeverUsed {};
    World world({.threads = 2});
    spawnRow(world, 2);
    onTwoThreads(
        world, [](Health& health, Entity self) { health.armour = self.has<NeverUsed>() ? 1 : 2; });
    CHECK(countWithArmour(world, 2) == 2);
}

TEST_CASE("separate Worlds run on separate threads, first use of a type included") {
    struct First {};
    struct Second {};
    std::latch together(2);
    const auto run = [&](bool reversed) {
        World world;
        together.arrive_and_wait();
        const Entity entity =
            reversed ? spawn<Second, First>(world, "a") : spawn<First, Second>(world, "a");
        entity.remove<First>();
        spawnRow(world, 100);
        CHECK(matches(world, ComponentQuery().with<Second>().without<First>()) == "a");
        CHECK(countWithArmour(world, 0) == 100);
    };
    const std::jthread other(run, true);
    run(false);
}

TEST_CASE("a parallel query nests inside a query of either kind") {
    World world({.threads = 2});
    for (const Entity entity : spawnRow(world, 20)) entity.add<Score>(1);
    SUBCASE("a serial one, whose loan it sees") {
        world.query([&](Health& health) {
            if (health.points == 0) inParallel(world, addArmour);
            health.armour += health.points == 0 ? 19 * health.armour : 19;
        });
    }
    SUBCASE("a parallel one") {
        inParallel(world, [&](Health& health, Entity) {
            JobBarrier barrier;
            ComponentQuery().forEachParallel(
                world, [&](const Score& score) { health.armour += score.value; }, &barrier);
            barrier.wait();
        });
    }
    CHECK(countWithArmour(world, 20) == 20);
}

TEST_CASE("creating in a worker is misuse, at any thread count") {
    for (const unsigned threads : {1U, 2U}) {
        World world({.threads = threads});
        spawnRow(world, 10);
        checkMisuse({"create", "worker", "defer"},
                    [&] { inParallel(world, [&](Health&, Entity) { world.create(); }); });
        checkMisuse({"clone", "worker", "defer"},
                    [&] { inParallel(world, [&](Health&, Entity self) { world.clone(self); }); });
        CHECK(world.entityCount() == 10);
    }
}

TEST_CASE("two workers that getOrAdd the same missing value are reported") {
    World world({.threads = 2});
    const Entity shared = spawnRow(world, 2).front();
    checkMisuse({"getOrAdd", "two workers"}, [&] {
        onTwoThreads(world, [&](Health&, Entity) { ++shared.getOrAdd<Score>().value; });
    });
}

TEST_CASE("a worker's exception comes out of the wait, and its changes are kept") {
    World world({.threads = 2});
    spawnRow(world, 2);
    const auto writeThenThrow = [](Health& health, Entity self) {
        health.armour = 1;
        self.add<Red>();
        throw UserError();
    };
    CHECK_THROWS_AS(onTwoThreads(world, writeThenThrow), UserError);
    CHECK(countWithArmour(world, 1) == 2);
    CHECK(world.count(ComponentQuery().with<Red>()) == 2);
    inParallel(world, addArmour);
    CHECK(countWithArmour(world, 2) == 2);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
