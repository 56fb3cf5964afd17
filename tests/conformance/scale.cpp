// Large numbers of entities, component sets, rounds and types. meson.build runs this file in a
// process of its own, where few type ids have been handed out yet.
#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <random>

#include <triptych/systems/transform.hpp>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("scale");

TEST_CASE("two million entities are all distinct, and all right") {
    constexpr int count = 2'000'000;
    World world;
    std::vector<Entity> entities(count);
    int ordinal = 0;
    for (Entity& entity : entities) {
        entity = world.create();
        entity.add<Score>(ordinal++);
    }
    int right = 0;
    world.query([&](const Score& score, EntityId id) {
        right += entities.at(static_cast<std::size_t>(score.value)).entityId() == id ? 1 : 0;
    });
    CHECK(right == count);
    CHECK(world.entityCount() == count);
}

TEST_CASE("a parallel query visits each of 100,003 entities once") {
    for (const unsigned threads : {1U, 2U, 8U}) {
        World world({.threads = threads});
        world.createMany(100'003, Health{});
        ComponentQuery().forEachParallel(world, [](Health& health) { ++health.points; }, nullptr);
        int once = 0;
        world.query([&](const Health& health) { once += health.points == 1 ? 1 : 0; });
        CHECK(once == 100'003);
    }
}

TEST_CASE("a chain of parents 100,000 deep is built, checked, transformed and destroyed") {
    using triptych::components::WorldTransform;
    World world;
    const auto chain = world.createMany(100'000, triptych::components::Position2D{1, 0});
    for (std::size_t i = 1; i < chain.size(); ++i) world.setParent(chain[i], chain[i - 1]);
    checkMisuse({"cycle"}, [&] { world.setParent(chain.front(), chain.back()); });

    chain.back().add<WorldTransform>();
    world.registerSystem<triptych::systems::TransformSystem<World>>();
    world.update(1.0);
    CHECK(chain.back().get<WorldTransform>()->matrix(0, 3) == 100'000.0F);
    destroyNow(world, chain.front());
    CHECK(world.entityCount() == 0);
}

TEST_CASE("bytes held level off over 200 rounds, and shrinkToFit returns them") {
#ifdef __OPTIMIZE__
    constexpr std::size_t batch = 100'000;
#else
    constexpr std::size_t batch = 1000;  // the full size would take minutes
#endif
    World world;
    Entity first;
    std::size_t level = 0;
    for (int round = 0; round < 200; ++round) {
        for (std::size_t i = 0; i < batch; ++i) {
            const Entity entity = spawnWithPoints(world, 1);
            if (round == 0) first = entity;
        }
        world.destroyMatching(ComponentQuery().with<Health>());
        world.flushCommands();
        if (round == 2) level = world.memoryUsage().held;
    }
    CHECK(world.memoryUsage().held <= level);
    world.shrinkToFit();
    CHECK(world.memoryUsage().held <= level - batch * sizeof(Health));
    spawnRow(world, batch);
    CHECK_FALSE(first.isValid());
}

template <std::size_t N>
struct Flag {};

// One Flag type, usable through a run-time index.
struct FlagOps {
    void (*add)(Entity);
    void (*require)(ComponentQuery&);
    void (*exclude)(ComponentQuery&);
};

template <std::size_t... N>
constexpr std::array<FlagOps, sizeof...(N)> flagOps(std::index_sequence<N...> /*numbers*/) {
    return {FlagOps{[](Entity entity) { entity.add<Flag<N>>(); },
                    [](ComponentQuery& query) { query.with<Flag<N>>(); },
                    [](ComponentQuery& query) { query.without<Flag<N>>(); }}...};
}

struct Filler {};  // in an unnamed namespace, so that no two uses are taken for one type

// Takes the next type id, as the first use of a type would. Real types are slow to compile.
triptych::ComponentID burnId() {
    using namespace triptych::detail;
    std::atomic<triptych::ComponentID> id{noComponent};
    return assignId(id, Series::Components, identityOf<Filler>, nullptr);
}

void burnIdsBelow(triptych::ComponentID goal) {
    while (burnId() + 1 < goal) {
    }
}

// One entity for each set of twelve flags, with its set as the bits of its Score. Flags 0 to 3 have
// the ids on either side of two word boundaries of a bit mask (63, 64, 255 and 256, in a fresh
// process), and the rest lie beyond 300.
TEST_CASE("with 300 types and all 4,096 sets of 12 tags, queries match a naive model") {
    const auto flags = flagOps(std::make_index_sequence<12>());
    World world;
    spawn<Score>(world, "gives Score and Name their ids").destroy();
    world.flushCommands();

    const triptych::ComponentID boundary = (burnId() + 2) / 64 * 64 + 64;
    burnIdsBelow(boundary - 1);
    REQUIRE(triptych::componentId<Flag<0>>() == boundary - 1);
    REQUIRE(triptych::componentId<Flag<1>>() == boundary);
    ComponentQuery early = ComponentQuery().with<Flag<0>>().without<Flag<1>>();
    CHECK(world.count(early) == 0);
    burnIdsBelow(boundary + 191);
    REQUIRE(triptych::componentId<Flag<2>>() == boundary + 191);
    REQUIRE(triptych::componentId<Flag<3>>() == boundary + 192);
    burnIdsBelow(boundary + 250);

    for (int set = 0; set < 4096; ++set) {
        const Entity entity = world.create();
        entity.add<Score>(set);
        for (std::size_t bit = 0; bit < flags.size(); ++bit) {
            if ((set >> bit & 1) != 0) flags.at(bit).add(entity);
        }
    }
    const auto checkMatches = [&](const ComponentQuery& query, int with, int without) {
        const std::vector<Entity> visited = visits(world, query);
        CHECK(visited.size() == 1024);
        CHECK(std::ranges::all_of(
            visited, [&](Entity entity) { return (scoreOf(entity) & (with | without)) == with; }));
    };
    checkMatches(early, 1, 2);
    for (const std::size_t with : {0U, 1U, 2U, 3U, 11U}) {
        for (const std::size_t without : {0U, 1U, 2U, 3U, 11U}) {
            if (with == without) continue;
            ComponentQuery query;
            flags.at(with).require(query);
            flags.at(without).exclude(query);
            checkMatches(query, 1 << with, 1 << without);
        }
    }

    // Empty every set but one, then fill another again.
    for (const Entity entity : visits(world)) {
        if (scoreOf(entity) != 1) entity.destroy();
    }
    world.flushCommands();
    CHECK(world.archetypeCount() == 1);
    REQUIRE(world.count(early) == 1);
    flags.at(5).add(world.clone(visits(world).front()));
    CHECK(world.count(early) == 2);
    checkSound(world);
}

// Were each patchOrAdd to search the queue afresh, this would take hours.
TEST_CASE("observers that use patchOrAdd run beside deferred work, 100,000 times") {
    World world;
    world.createMany(100'000, Red{});
    world.onAdd<Green>([](Entity self) { self.patchOrAdd<Score>([](Score& s) { ++s.value; }); });
    world.query([&](Entity self, Red) {
        self.add<Green>();
        world.defer([self](World& later) { later.setParent(later.create(), self); });
    });
    CHECK(world.count(ComponentQuery().with<Score>()) == 100'000);
}

TEST_CASE("dooming the same entities again and again, with no flush, takes no more room") {
    World world;
    const Entity entity = world.create();
    for (int i = 0; i < 20'000; ++i) {
        entity.destroy();
        entity.add<Destroy>();
    }
    CHECK(world.memoryUsage().held < 20'000);
}

// A backend may put off listing the matches of a range that tends to stop early.
class EarlyStops {
public:
    EarlyStops(ComponentQuery query, bool (*wanted)(Entity), bool ordered)
        : query_(ordered ? query.ordered() : query), wanted_(wanted), ordered_(ordered) {
        for (const Entity entity : spawnRow(world_, 1200)) {
            if (random_() % 8 != 0) entity.add<Score>();
            if (random_() % 3 == 0) entity.add<Red>();
            if (random_() % 8 == 0) entity.add<Green>();
        }
    }

    void play(int turns) {
        for (int turn = 0; turn < turns; ++turn) {
            const std::vector<Entity> first = take(turn % 50 == 20 ? 9 : 1);
            REQUIRE(!first.empty());
            REQUIRE(wanted_(first.front()));
            if (random_() % 16 == 0) checkAgainstWhole(first);
            change(first.front());
        }
    }

private:
    std::vector<Entity> take(std::size_t most) {
        std::vector<Entity> taken;
        for (auto [entity, health] : world_.each<Health>(query_)) {
            REQUIRE(health.points == pointsOf(entity));
            taken.push_back(entity);
            if (taken.size() == most) break;
        }
        return taken;
    }

    void checkAgainstWhole(const std::vector<Entity>& first) {
        std::vector<Entity> expected = world_.entities();
        std::erase_if(expected, [&](Entity each) { return !each.has<Health>() || !wanted_(each); });
        if (random_() % 2 == 0) {
            const auto visit = [](Health& health) { ++health.armour; };
            const auto armour = [&](int sum, Entity each) {
                return sum + each.get<Health>()->armour;
            };
            const int before = std::accumulate(expected.begin(), expected.end(), 0, armour);
            query_.forEachParallel(world_, visit, nullptr);
            CHECK(std::accumulate(expected.begin(), expected.end(), -before, armour) ==
                  std::ssize(expected));
        }
        std::vector<Entity> whole = take(expected.size() + 1);
        REQUIRE(whole.size() == expected.size());
        CHECK(std::equal(first.begin(), first.end(), whole.begin()));
        if (!ordered_)
            std::ranges::sort(whole, {}, [](Entity each) { return indexOf(each.entityId()); });
        CHECK(whole == expected);
    }

    // Mostly the first match is dealt with. Now and then an earlier one comes back.
    void change(Entity first) {
        const std::size_t roll = random_() % 24;
        if (roll == 0 && !done_.empty()) {
            const Entity back = done_[random_() % done_.size()];
            back.remove<Blue>();
            back.getOrAdd<Health>();
        } else if (roll == 1) {
            destroyNow(world_, first);
            std::erase(done_, first);
        } else if (roll == 2) {
            world_.spawn(Health{}, Score{}, Red{});
        } else {
            roll == 3 ? first.remove<Health>() : void(first.add<Blue>());
            done_.push_back(first);
        }
    }

    World world_{{.threads = 2}};
    ComponentQuery query_;
    bool (*wanted_)(Entity);
    bool ordered_;
    std::minstd_rand random_;
    std::vector<Entity> done_;
};

TEST_CASE("ranges that stop early, between single changes, begin as whole ones do") {
    for (const bool ordered : {false, true}) {
        CAPTURE(ordered);
        const auto play = [&](ComponentQuery query, bool (*wanted)(Entity)) {
            EarlyStops(query.without<Blue>(), wanted, ordered).play(200);
        };
        play({}, [](Entity each) { return !each.has<Blue>(); });
        play(ComponentQuery().with<Score>(),
             [](Entity each) { return !each.has<Blue>() && each.has<Score>(); });
        play(ComponentQuery().any<Red, Score>(), [](Entity each) {
            return !each.has<Blue>() && (each.has<Red>() || each.has<Score>());
        });
    }
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
