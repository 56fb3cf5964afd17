// Long random games, in which the bytes that a World holds must follow what is alive.
//
// Everything that a World might remember keeps changing: ids, sets of components, links, queries,
// observers, resources and systems. The population alone is steady, so whatever is kept for ever
// shows as growth. The tests after the games each look for one thing that memory might follow in
// place of what is alive: a crowd that has gone, the way that it came, or a high index.
#include <algorithm>
#include <array>
#include <memory>
#include <random>

#include <triptych/relations.hpp>
#include <triptych/serialize.hpp>
#include <triptych/snapshot.hpp>
#include <triptych/watch.hpp>

#include "memory_archive.hpp"
#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("soak");

using triptych::Timing;

template <std::size_t N>
struct Ailment {};

// One Ailment type, usable through a run-time index.
struct AilmentOps {
    void (*give)(Entity);
    void (*cure)(Entity);
    void (*exclude)(ComponentQuery&);
};

template <std::size_t... N>
constexpr std::array<AilmentOps, sizeof...(N)> ailmentOps(std::index_sequence<N...> /*numbers*/) {
    return {AilmentOps{[](Entity entity) { entity.add<Ailment<N>>(); },
                       [](Entity entity) { entity.remove<Ailment<N>>(); },
                       [](ComponentQuery& query) { query.without<Ailment<N>>(); }}...};
}

constexpr auto ailments = ailmentOps(std::make_index_sequence<32>());

struct Hunts {};

// A watch's memory is not its World's, but the copies that it keeps of these can be counted.
struct Banner {
    std::shared_ptr<int> cloth;
};

class RandomGame {
public:
    // An elaborate game also has a relation and a watch, and orders every other query.
    explicit RandomGame(unsigned seed, Timing timing = Timing::Deferred, bool isElaborate = false)
        : random_(seed), isElaborate_(isElaborate), world_({.timing = timing}) {}

    World& world() { return world_; }

    // Returns the most bytes seen held: a World that tidies lazily goes up and down.
    std::size_t play(int frames, std::size_t population) {
        std::size_t most = 0;
        for (int frame = 0; frame < frames; ++frame) {
            setPopulation(population);
            changeFixtures();
            for (int i = 0; i < 4; ++i) askSomethingNew();
            for (int i = 0; i < 20; ++i) changeSomeone();
            insideUpdate(world_, [&] {
                for (int i = 0; i < 20; ++i) changeSomeone();
            });
            if (isElaborate_) elaborate();
            if (frame % 4 == 0) most = std::max(most, world_.memoryUsage().held);
        }
        CHECK(world_.entityCount() > population / 2);
        checkSound(world_);
        if (isElaborate_) checkBanners();
        return most;
    }

    // Asks so many queries that a cache of them is full, whatever its budget. Returns as `play`
    // does.
    std::size_t fillCaches() {
        std::size_t most = 0;
        for (int i = 0; i < 16'000; ++i) {
            askSomethingNew();
            if (i % 100 == 0) most = std::max(most, world_.memoryUsage().held);
        }
        return most;
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }

    void setPopulation(std::size_t population) {
        std::erase_if(alive_, [](Entity entity) { return !entity.isValid(); });
        for (; alive_.size() > population; alive_.pop_back()) alive_.back().destroy();
        for (const Entity entity : world_.createMany(population - alive_.size(), Position{})) {
            if (below(3) != 0) entity.add<Health>();
            alive_.push_back(entity);
        }
    }

    void changeSomeone() {
        const std::size_t index = below(alive_.size());
        const Entity entity = alive_[index];
        if (!entity.isValid()) return;
        const AilmentOps& ailment = ailments.at(below(ailments.size()));
        const std::size_t roll = below(40);
        if (roll == 0) {
            entity.destroy();
        } else if (roll == 1) {
            // To one of the few oldest, so there is no cycle and no death takes many along.
            const Entity parent = alive_[below(8)];
            if (index >= 8 && parent.isValid()) world_.setParent(entity, parent);
        } else if (roll < 4) {
            world_.setParent(entity, Entity::INVALID);
        } else if (roll < 6) {
            entity.add<Label>(std::string(below(100), 'x'));
        } else if (roll < 8) {
            world_.defer([entity](World&) { entity.remove<Label>(); });
        } else {
            (roll < 28 ? ailment.give : ailment.cure)(entity);
        }
    }

    void askSomethingNew() {
        ComponentQuery query;
        for (int i = 0; i < 5; ++i) ailments.at(below(ailments.size())).exclude(query);
        if (isElaborate_ && below(2) == 0) query.ordered();
        world_.query(query, [](Position& position, const Health&) { ++position.x; });
    }

    // Each hunter keeps its three newest targets. The rest of the links end only with a death.
    void elaborate() {
        const auto hunts = triptych::relation<Hunts>(world_);
        for (int i = 0; i < 40; ++i) {
            const Entity hunter = alive_[below(alive_.size())];
            const Entity prey = alive_[below(alive_.size())];
            if (!hunter.isValid() || !prey.isValid()) continue;
            hunts.link(hunter, prey);
            const std::vector<Entity> targets = hunts.targetsOf(hunter);
            if (targets.size() > 3) hunts.unlink(hunter, targets.front());
            hunter.add<Banner>(cloth_);
            prey.remove<Banner>();
        }
        banners_.poll();
    }

    void checkBanners() {
        const std::size_t carried = world_.count(ComponentQuery().with<Banner>());
        CHECK(carried > 0);
        CHECK(cloth_.use_count() == 1 + 2 * carried);  // ours, and the World's and the watch's
    }

    // Nothing ever gets a Score, so its observers are connected and disconnected unheard.
    void changeFixtures() {
        triptych::Connection& connection = connections_.at(below(connections_.size()));
        connection.disconnect();
        const auto cure = [](Entity entity) { ailments.front().cure(entity); };
        connection = below(2) == 0 ? world_.onRemove<Label>(cure) : world_.onAdd<Score>(cure);
        if (below(2) == 0) {
            world_.setResource<Label>(std::string(below(100), 'x'));
        } else {
            world_.removeResource<Label>();
        }
    }

    std::minstd_rand random_;
    bool isElaborate_;
    std::shared_ptr<int> cloth_ = std::make_shared<int>();
    World world_;
    triptych::Watch<Banner, World> banners_ = triptych::watch<Banner>(world_);
    std::vector<Entity> alive_;  // oldest first
    std::array<triptych::Connection, 4> connections_;
};

constexpr std::size_t village = 200;
constexpr std::size_t city = 10'000;
constexpr int settlingFrames = 200;

// What may stay once everything is gone: a slot for each entity that was ever alive at one time,
// a little for each type that the World has met, and a few lists that are indexed by type number.
std::size_t leftAfter(std::size_t peakPopulation) {
    struct Newest {};
    const std::size_t lists = std::size_t{triptych::componentId<Newest>()} * 4 * sizeof(void*);
    World bare;
    bare.createMany(peakPopulation);
    bare.destroyAll();
    bare.shrinkToFit();
    return bare.memoryUsage().held + (ailments.size() + 4) * 512 + lists;
}

void checkSteady(RandomGame& game, int stretches) {
    const std::size_t cached = game.fillCaches();
    const std::size_t early = game.play(settlingFrames, village);
    const std::size_t ceiling = std::max(early, cached) + early / 8 + village * 1024;
    for (int stretch = 0; stretch < stretches; ++stretch) {
        CAPTURE(stretch);
        REQUIRE(game.play(50, village) <= ceiling);
    }

    game.world().destroyAll();
    game.world().shrinkToFit();
    CHECK(game.world().memoryUsage().held <= leftAfter(village));
}

TEST_CASE("a steady game holds no more bytes the longer it lasts") {
    RandomGame game(1);
    checkSteady(game, 30);
}

TEST_CASE("relations, watches and ordered queries keep nothing of the dead, under either timing") {
    for (const Timing timing : {Timing::Deferred, Timing::Immediate}) {
        CAPTURE(timing);
        RandomGame game(3, timing, true);
        checkSteady(game, 10);
    }
}

TEST_CASE("later booms stay within the budget of the first, and shrinkToFit undoes them") {
    RandomGame game(2);
    game.play(50, village);
    game.world().shrinkToFit();
    const std::size_t tidy = game.world().memoryUsage().held;
    const std::size_t cached = game.fillCaches();
    const std::size_t firstBoom = game.play(4, city);
    for (int cycle = 0; cycle < 4; ++cycle) {
        CAPTURE(cycle);
        game.play(50, village);
        REQUIRE(game.play(4, city) <= cached + 3 * firstBoom);  // plans may take twice the storage
    }
    game.play(50, village);
    game.world().shrinkToFit();
    CHECK(game.world().memoryUsage().held <= 2 * tidy + leftAfter(city));

    game.world().destroyAll();
    game.world().shrinkToFit();
    CHECK(game.world().memoryUsage().held <= leftAfter(city));
}

constexpr std::size_t kilobyte = 1024;

std::size_t heldBy(const World& world) { return world.memoryUsage().held; }

// What is left of a crowd with five ailments each: any five, or one of only 32 sets.
std::size_t heldAfterEpidemic(bool inAnyCombination) {
    World world;
    std::minstd_rand random;
    for (const Entity entity : world.createMany(3000, Score{})) {
        const std::size_t first = random();
        for (std::size_t n = 0; n < 5; ++n)
            ailments.at((inAnyCombination ? random() : first + n) % ailments.size()).give(entity);
    }
    world.destroyAll();
    checkSound(world);
    return heldBy(world);
}

TEST_CASE("thousands of combinations of types leave little behind once their entities are dead") {
    CHECK(heldAfterEpidemic(true) <= heldAfterEpidemic(false) + 1024 * kilobyte);
}

// Of three cities, a village is left.
template <class... Ts>
void outliveCrowd(World& world, const Ts&... values) {
    const std::vector<Entity> crowd = world.createMany(3 * city, values...);
    for (std::size_t n = village; n < crowd.size(); ++n) crowd[n].destroy();
    world.flushCommands();
}

TEST_CASE("a snapshot has no room for the dead, and neither has the World that it restores") {
    World bare;
    outliveCrowd(bare);
    bare.shrinkToFit();
    const std::size_t ceiling = heldBy(bare) + 3 * city * sizeof(EntityId) + village * kilobyte;

    World world;
    outliveCrowd(world, Position{}, Health{}, Score{}, Red{});
    const auto saved = triptych::snapshot(world);
    CHECK(saved.memoryUsage().held <= ceiling);
    if constexpr (triptych::hooks::CopiesItself<std::remove_cvref_t<decltype(world.storage())>>) {
        restore(world, saved);  // any other backend is refilled in place
        CHECK(heldBy(world) <= ceiling);
    }
}

TEST_CASE(
    "the room of a dead crowd goes back within a hundred frames, but reserved room stays" *
    doctest::skip(
        !triptych::hooks::Trims<std::remove_cvref_t<decltype(std::declval<World>().storage())>>)) {
    const auto heldLater = [](World& world) {
        for (int frame = 0; frame < 100; ++frame) {
            world.create().destroy();
            world.update(1);
        }
        checkSound(world);
        return heldBy(world);
    };
    World bare;
    outliveCrowd(bare);
    World world;
    outliveCrowd(world, Position{}, Health{7, 0}, Score{}, Red{});
    const auto survivor = world.entityAt(0).get<Health>();  // good while nothing changes
    const std::size_t before = heldBy(world);
    for (int frame = 0; frame < 100; ++frame) world.update(1);
    CHECK((heldBy(world) == before && survivor->points == 7));

    CHECK(heldLater(world) <= heldLater(bare) + 3 * city * sizeof(EntityId) + village * kilobyte);
    CHECK(pointsOf(world.entityAt(village - 1)) == 7);

    world.reserve<Position, Score>(city);
    const std::size_t reserved = heldBy(world);
    CHECK(heldLater(world) >= reserved);
}

TEST_CASE("a rare type that wanders through a large World leaves no trail") {
    World world;
    const std::vector<Entity> crowd = world.createMany(200'000);
    crowd.back().add<Red>();
    const std::size_t before = heldBy(world);
    for (std::size_t n = 0; n < crowd.size(); n += 1000) {
        crowd[n].add<Red>();
        crowd[n].remove<Red>();
    }
    CHECK(heldBy(world) <= before + 400 * kilobyte);
}

template <int N>
struct Cargo {
    std::array<int, 8> crates;
};
constexpr std::size_t convoy = 8192;

TEST_CASE("a crowd that gains one type after another holds little more than one born whole") {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        World whole;
        whole.createMany(convoy, Cargo<N>{}...);
        World gradual;
        const std::vector<Entity> crowd = gradual.createMany(convoy);
        (std::ranges::for_each(crowd, [](Entity each) { each.add<Cargo<N>>(); }), ...);
        CHECK(heldBy(gradual) <= heldBy(whole) * 5 / 2);
    }(std::make_integer_sequence<int, 6>());
}

TEST_CASE("a loaded World holds at most 1.3 times what the saved one did") {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        World saved;
        saved.createMany(convoy / 2 + 1, Cargo<N>{}...);  // where doubling would waste the most
        MemoryOutput output;
        triptych::save<Cargo<N>...>(saved, output);
        World loaded;
        MemoryInput input(output.bytes);
        triptych::load<Cargo<N>...>(loaded, input);
        REQUIRE(loaded.entityCount() == saved.entityCount());
        CHECK(heldBy(loaded) <= heldBy(saved) * 13 / 10);
    }(std::make_integer_sequence<int, 6>());
}

TEST_CASE("once a crowd of hunters is dead, a snapshot holds only the links of the last two") {
    const auto heldAfterHunt = [](std::size_t firstHunter) {
        World world;
        const std::vector<Entity> crowd = world.createMany(city);
        for (std::size_t n = firstHunter; n < city; ++n)
            triptych::relation<Hunts>(world).link(crowd[n], crowd[n - 1]);
        for (std::size_t n = 0; n < city - 2; ++n) crowd[n].destroy();
        world.flushCommands();
        return triptych::snapshot(world).memoryUsage().held;
    };
    CHECK(heldAfterHunt(1) <= heldAfterHunt(city) + 16 * kilobyte);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
