// The cost of a call between single changes does not follow the size of the World.
//
// Cost is a count of basic blocks: -fsanitize-coverage=trace-pc calls a function in each. That sees
// only code compiled here, so each World has a Storage type of its own.
#include <triptych/archetype/storage.hpp>
#include <triptych/doo/storage.hpp>
#include <triptych/relations.hpp>
#include <triptych/systems/transform.hpp>
#include <triptych/watch.hpp>

#include "../support/checks.hpp"
#include "block_counter.hpp"

namespace testing::growth {
namespace {

using triptych::ComponentQuery;
using triptych::Timing;
using triptych::WorldOptions;
using triptych::components::Parent;

struct Tables : triptych::archetype::Storage {
    using Storage::Storage;
};
struct Objects : triptych::doo::Storage {
    using Storage::Storage;
};
using World = triptych::BasicWorld<Tables>;
using Entity = World::Entity;
using Chain = std::vector<Entity>;  // each is the parent of the next

struct Link {
    int value;
};
struct Rare {
    int value;
};

template <class F>
std::size_t costOf(F work) {
    const std::size_t before = blocksRun;
    work();
    return blocksRun - before;
}

using Scenario = void (*)(World& world, const Chain& chain);

std::size_t costOn(std::size_t size, WorldOptions options, Scenario scenario) {
    World world(options);
    const Chain chain = world.createMany(size, Link{});
    for (std::size_t i = 1; i < size; ++i) world.setParent(chain[i], chain[i - 1]);
    world.spawn(Rare{});
    return costOf([&] { scenario(world, chain); });
}

// At ten times the size, under both timings and both orders.
void checkGrowsLessThan(std::size_t factor, Scenario scenario) {
    for (const Timing timing : {Timing::Deferred, Timing::Immediate}) {
        for (const bool ordered : {false, true}) {
            CAPTURE(timing);
            CAPTURE(ordered);
            const WorldOptions options{.timing = timing, .ordered = ordered};
            CHECK(costOn(1000, options, scenario) < factor * costOn(100, options, scenario));
        }
    }
}

TEST_CASE("a question costs the same at any depth, whatever is waiting") {
    checkGrowsLessThan(15, [](World& world, const Chain& /*chain*/) {
        world.query([&](Entity self, const Link& /*link*/) {
            const Entity family = world.create();
            world.setParent(world.create(), family);
            family.destroy();
            self.get<Link>()->value += self.isValid() && !self.has<Rare>() ? 1 : 0;
            if (const auto link = self.get<Parent>()) world.setParent(self, link->parent);
        });
    });
}

TEST_CASE("destroying a chain is linear, from any end and with observers that ask for changes") {
    checkGrowsLessThan(15, [](World& world, const Chain& chain) {
        world.onRemove<Link>([&](Entity dying) { world.spawn(Rare{dying.get<Link>()->value}); });
        chain.front().destroy();
        world.flushCommands();
    });
    checkGrowsLessThan(15, [](World& world, const Chain& chain) {
        world.patch<Link>(chain.front(), [&](Link& /*link*/) {
            for (std::size_t i = chain.size(); i-- > 0;) chain[i].destroy();
            for (const Entity entity : chain) entity.destroy();
        });
        world.flushCommands();
    });
}

TEST_CASE("componentsOf, getOrAdd and clone do not read the whole queue") {
    checkGrowsLessThan(15, [](World& world, const Chain& /*chain*/) {
        world.query([&](Entity self, const Link& /*link*/) {
            self.getOrAdd<Rare>().value = static_cast<int>(world.componentsOf(self).size());
            world.clone(self);
        });
    });
}

TEST_CASE("calls about one entity or a rare type cost the same in a larger World") {
    checkGrowsLessThan(2, [](World& world, const Chain& chain) {
        const ComponentQuery rare = ComponentQuery().with<Rare>();
        const auto likes = triptych::relation<Rare>(world);
        for (int round = 0; round < 20; ++round) {
            const Entity made = world.clone(chain.back());
            made.add<Rare>();
            likes.link(made, chain.back());
            CHECK(world.first(ComponentQuery().with<Link>()) == chain.front());
            CHECK(world.count(rare) + likes.sourcesOf(chain.back()).size() > 1);
            CHECK(world.children(chain[chain.size() - 2]).size() == 2);
            world.removeAll<Rare>();
            made.destroy();
            world.flushCommands();
        }
    });
}

TEST_CASE("destroying the first match until none is left is linear") {
    checkGrowsLessThan(15, [](World& world, const Chain& /*chain*/) {
        world.removeAll<Parent>();
        while (const Entity next = world.first(ComponentQuery().with<Link>())) {
            next.destroy();
            world.flushCommands();
        }
    });
}

TEST_CASE("count costs no more in an ordered World, or for an ordered query") {
    const auto cost = [](bool orderedWorld, const ComponentQuery& query) {
        triptych::BasicWorld<Tables> world({.ordered = orderedWorld});
        world.createMany(100, Link{});
        CHECK(world.count(query) == 100);
        world.spawn(Link{});
        return costOf([&] { CHECK(world.count(query) == 101); });
    };
    CHECK(cost(true, {}) == cost(false, {}));
    CHECK(cost(false, ComponentQuery().with<Link>().ordered()) ==
          cost(false, ComponentQuery().with<Link>()));
}

TEST_CASE("a watch and TransformSystem follow their own types, and not the highest index") {
    const auto cost = [](std::size_t size) {
        World world;
        world.createMany(size, Link{});
        world.spawn(Rare{}, triptych::components::WorldTransform{});
        world.registerSystem<triptych::systems::TransformSystem<World>>();
        auto watch = triptych::watch<Rare>(world);
        world.update(1.0);
        return std::pair(costOf([&] { watch.poll(); }), costOf([&] { world.update(1.0); }));
    };
    CHECK(cost(10'000).first < 2 * cost(100).first);
    CHECK(cost(10'000).second < 2 * cost(100).second);
}

TEST_CASE("a loop that breaks at once does not list every match, on a backend without runs") {
    const auto cost = [](std::size_t size) {
        triptych::BasicWorld<Objects> world;
        world.createMany(size, Link{});
        return costOf([&] { CHECK((*world.each<Link>().begin()).get<0>().id() == 0); });
    };
    CHECK(cost(1000) < 2 * cost(100));
}

}  // namespace
}  // namespace testing::growth
