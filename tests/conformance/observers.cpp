// onAdd and onRemove fire on every route by which a component comes or goes.
#include <fmt/format.h>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("observers");

using Observer = Callback<Entity>;

// Logs each arrival and departure of Health with the value that the observer can read: "+1 -1 ".
void watchHealth(World& world, std::string& log) {
    world.onAdd<Health>(Observer([&](Entity e) { log += fmt::format("+{} ", pointsOf(e)); }));
    world.onRemove<Health>(Observer([&](Entity e) { log += fmt::format("-{} ", pointsOf(e)); }));
}

// Runs `change` on a World whose one entity has 1 point, outside a query and then inside one.
void checkFires(const std::string& expected, void (*change)(World&, Entity)) {
    for (const bool queued : {false, true}) {
        CAPTURE(queued);
        std::string log;
        World world;
        const Entity entity = spawnWithPoints(world, 1);
        watchHealth(world, log);
        if (queued) {
            insideQuery(world, [&] {
                change(world, entity);
                CHECK(log == "");
            });
        } else {
            change(world, entity);
        }
        world.flushCommands();
        CHECK(log == expected);
    }
}

TEST_CASE("onAdd fires on add, getOrAdd, patchOrAdd, createMany and clone") {
    checkFires("+2 ", [](World& world, Entity) { spawnWithPoints(world, 2); });
    checkFires("+0 ", [](World& world, Entity) { world.create().getOrAdd<Health>(); });
    checkFires("+3 ", [](World& world, Entity) {
        world.patchOrAdd<Health>(world.create(), [](Health& health) { health.points = 3; });
    });
    checkFires("+4 +4 ", [](World& world, Entity) { world.createMany(2, Health{4, 0}); });
    checkFires("+1 ", [](World& world, Entity entity) { world.clone(entity); });
}

TEST_CASE("onRemove fires on remove, destroy, the Destroy tag, bulk calls and a cascade") {
    checkFires("-1 ", [](World&, Entity entity) { entity.remove<Health>(); });
    checkFires("-1 ", [](World&, Entity entity) { entity.destroy(); });
    checkFires("-1 ", [](World&, Entity entity) { entity.add<Destroy>(); });
    checkFires("-1 ", [](World& world, Entity) { world.removeAll<Health>(); });
    checkFires("-1 ", [](World& world, Entity) { world.destroyMatching({}); });
    checkFires("-1 ", [](World& world, Entity entity) {
        const Entity parent = world.create();
        world.setParent(entity, parent);
        parent.destroy();
    });
}

TEST_CASE("a replace fires onRemove with the old value, then onAdd with the new") {
    checkFires("-1 +2 ", [](World&, Entity entity) { entity.add<Health>(2, 0); });
}

TEST_CASE("writes, other components and removals of nothing fire no observer") {
    checkFires("", [](World& world, Entity entity) {
        entity.getOrAdd<Health>();
        entity.get<Health>()->points = 5;
        entity.add<Red>();
        entity.remove<Red>();
        world.create().remove<Health>();
    });
}

TEST_CASE("destroyAll fires onRemove and keeps observers, and the World's destructor fires none") {
    std::string log;
    {
        World world;
        spawnWithPoints(world, 1).add<Disabled>();
        watchHealth(world, log);
        world.destroyAll();
        spawnWithPoints(world, 2);
    }
    CHECK(log == "-1 +2 ");
}

TEST_CASE("every onRemove of a dying entity sees it whole") {
    World world;
    const Entity entity = spawn<Health, Label>(world, "whole");
    std::string log;
    const Observer look = [&](Entity dying) {
        if (dying.has<Health>() && dying.has<Label>()) log += nameOf(dying) + " ";
    };
    world.onRemove<Health>(look);
    world.onRemove<Label>(look);
    destroyNow(world, entity);
    CHECK(log == "whole whole ");
}

TEST_CASE("an observer's changes are queued, and applied before the call that fired it returns") {
    World world;
    world.onAdd<Score>(Observer([](Entity entity) {
        entity.add<Red>();
        CHECK_FALSE(entity.has<Red>());
    }));
    const Entity entity = world.create();
    entity.add<Score>(1).value += 1;  // the reference is good though the observer moved the row
    CHECK(entity.has<Red>());
    CHECK(scoreOf(entity) == 2);
}

TEST_CASE("what observers queue during destroyAll is applied after it") {
    World world;
    spawnRow(world, 2);
    world.onRemove<Health>(Observer([&](Entity) { world.create("ghost"); }));
    world.destroyAll();
    CHECK(matches(world) == "ghost ghost");
    checkSound(world);
}

TEST_CASE("a token disconnects its own observer, and dropping it does not") {
    World world;
    std::string log;
    world.onAdd<Health>(Observer([&](Entity) { log += "a"; }));
    const auto token = world.onAdd<Health>(Observer([&](Entity) { log += "b"; }));
    world.onAdd<Health>(Observer([&](Entity) { log += "c"; }));
    spawnWithPoints(world, 1);
    token.disconnect();
    token.disconnect();
    spawnWithPoints(world, 1);
    CHECK(log == "abcac");
}

TEST_CASE("an observer may disconnect itself and connect another while it runs") {
    World world;
    std::string log;
    triptych::Connection token;
    token = world.onAdd<Health>(Observer([&](Entity) {
        token.disconnect();
        world.onAdd<Health>(Observer([&](Entity) { log += "b"; }));
        log += "a";
    }));
    spawnRow(world, 3);
    CHECK(log == "abb");
}

TEST_CASE("a token may outlive its World") {
    triptych::Connection token;
    {
        World world;
        token = world.onAdd<Health>(Observer([](Entity) {}));
        CHECK(token.isConnected());
    }
    CHECK_FALSE(token.isConnected());
    token.disconnect();
}

TEST_CASE("the types of a clone or a dying entity go in the order of their connected observers") {
    for (const bool redCameFirst : {false, true}) {
        World world;
        const Entity original =
            redCameFirst ? spawn<Red, Green>(world, "a") : spawn<Green, Red>(world, "a");
        std::string log;
        world.onAdd<Red>([](Entity) {}).disconnect();
        world.onRemove<Red>([](Entity) {}).disconnect();
        world.onAdd<Green>([&](Entity) { log += "+green"; });
        world.onAdd<Red>([&](Entity) { log += "+red"; });
        world.onRemove<Green>([&](Entity) { log += "-green"; });
        world.onRemove<Red>([&](Entity) { log += "-red"; });
        destroyNow(world, world.clone(original));
        CHECK(log == "+green+red-green-red");
    }
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
