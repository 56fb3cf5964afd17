// Timing::Immediate: changes act at once, and where they must wait, they are already seen.
#include <triptych/relations.hpp>

#include "suite.hpp"

namespace conformance {
namespace {

constexpr triptych::WorldOptions immediate{.timing = triptych::Timing::Immediate};

TEST_SUITE_BEGIN("timing");

TEST_CASE("destroy acts at once, on the descendants too") {
    World world(immediate);
    const Entity parent = spawn<Health>(world, "parent");
    const Entity child = spawn<Label>(world, "child");
    world.setParent(child, parent);
    parent.destroy();
    CHECK((!parent && !child));
    CHECK(world.entityCount() == 0);
    checkSound(world);
}

TEST_CASE("a system is no scope, so a later query and a later system see its changes") {
    World world(immediate);
    const Entity old = spawn<Health>(world, "old");
    std::string seen;
    world.registerSystem<Script>([&] {
        spawn<Health>(world, "new").get<Health>()->points = 3;
        old.destroy();
        seen += matches(world);
        world.defer([&](World&) { seen += " deferred"; });
    });
    world.registerSystem<Script>([&] { seen += " " + matches(world); }, 1);
    world.update(1.0);
    CHECK(seen == "new new deferred");
}

TEST_CASE("a system may flush, but not update") {
    World world(immediate);
    insideUpdate(world, [&] {
        const Entity tagged = spawn<Destroy>(world, "tagged");
        world.flushCommands();
        CHECK(!tagged);
        checkMisuse({"update", "inside a system"}, [&] { world.update(1.0); });
    });
}

TEST_CASE("inside a query, has, get and patch see what is waiting, and queries do not") {
    World world(immediate);
    const Entity entity = spawn<Score, Red>(world, "a");
    insideQuery(world, [&] {
        entity.add<Health>(1, 0);
        entity.get<Health>()->points += 10;
        CHECK(entity.patch<Health>([](Health& health) { health.points += 100; }));
        entity.add<Score>(5);
        entity.remove<Red>();
        CHECK((pointsOf(entity) == 111 && scoreOf(entity) == 5 && !entity.has<Red>()));
        CHECK(world.componentsOf(entity).size() == 3);
        CHECK(matches(world, ComponentQuery().with<Red>().without<Health>()) == "a");

        const Entity made = world.spawn(Health{7, 0}, Label{"text"});
        CHECK((pointsOf(made) == 7 && made.get<Label>()->text == "text"));
        world.removeAll<Score>();
        CHECK(!entity.has<Score>());
        made.add<Score>(2);
        CHECK(scoreOf(made) == 2);
    });
    CHECK((pointsOf(entity) == 111 && scoreOf(entity) == absent));
}

TEST_CASE("a guard against killing twice passes once") {
    World world(immediate);
    const Entity boss = spawn<Score>(world, "boss");
    spawnRow(world, 3);
    int kills = 0;
    world.query([&](const Health&) {
        if (!boss.isValid()) return;
        boss.destroy();
        ++kills;
        CHECK((!boss.has<Score>() && boss.get<Score>() == nullptr));
        boss.add<Red>();  // a query may still visit it, so this is no misuse
        CHECK(!boss.has<Red>());
        checkMisuse({"clone", "was destroyed"}, [&] { world.clone(boss); });
    });
    CHECK(kills == 1);
    CHECK(world.entityCount() == 3);
}

TEST_CASE("a waiting destroy takes the descendants of that moment, and no others") {
    World world(immediate);
    const Entity root = spawn(world, "root");
    const Entity stays = spawn(world, "stays");
    const Entity leaves = spawn(world, "leaves");
    const Entity joins = spawn(world, "joins");
    const Entity late = spawn(world, "late");
    const Entity safe = spawn(world, "safe");
    world.setParent(stays, root);
    world.setParent(leaves, root);
    const auto alive = [&] {
        std::vector<Entity> valid{root, stays, leaves, joins, late, safe};
        std::erase_if(valid, [](Entity entity) { return !entity; });
        return namesOf(valid);
    };
    insideQuery(world, [&] {
        world.setParent(leaves, safe);
        world.setParent(joins, stays);
        root.destroy();
        world.setParent(late, root);
        CHECK(alive() == "leaves safe");
        world.setParent(stays, safe);
        world.removeAll<Parent>();
        CHECK(alive() == "leaves safe");
    });
    CHECK(alive() == "leaves safe");
    checkSound(world);
}

TEST_CASE("waiting changes are applied as if by hand, with each observer's changes in between") {
    const auto play = [](bool fromQuery) {
        World world(immediate);
        const Entity entity = spawn(world, "a");
        std::string log;
        world.onAdd<Health>([&](Entity owner) {
            log += std::to_string(pointsOf(owner));
            owner.add<Red>();
            log += owner.has<Red>() ? "r" : "-";
        });
        world.onRemove<Red>([&](Entity) { log += "x"; });
        const auto changes = [&] {
            entity.add<Health>(1, 0);
            entity.remove<Red>();
            entity.add<Health>(2, 0);
            entity.destroy();
        };
        fromQuery ? insideQuery(world, changes) : changes();
        return log;
    };
    CHECK(play(false) == "1rx2rx");
    CHECK(play(true) == "1rx2rx");
}

TEST_CASE("an observer can read what it is called for, whatever earlier observers have asked") {
    const Callback<Entity> requests[] = {
        [](Entity entity) { entity.destroy(); },
        [](Entity entity) { entity.remove<Score>(); },
        [](Entity entity) { entity.add<Score>(99); },
    };
    for (const auto& request : requests) {
        for (const int event : {0, 1, 2}) {
            CAPTURE(event);
            World world(immediate);
            const Entity entity = world.create();
            if (event != 0) entity.add<Score>(7);
            std::vector<int> seen;
            const auto first = [&](Entity owner) {
                if (seen.empty()) request(owner);
            };
            const auto second = [&](Entity owner) { seen.push_back(scoreOf(owner)); };
            event == 0 ? world.onAdd<Score>(first) : world.onRemove<Score>(first);
            event == 0 ? world.onAdd<Score>(second) : world.onRemove<Score>(second);
            if (event == 0) world.defer([&](World&) { entity.add<Score>(7); });
            if (event == 1) entity.remove<Score>();
            if (event == 2) entity.destroy();
            world.flushCommands();
            CHECK(seen.at(0) == 7);
        }
    }
}

TEST_CASE("a dying parent is whole to its observers, though its child's has destroyed it again") {
    World world(immediate);
    const Entity parent = world.spawn(Score{7}, Health{3, 0});
    world.setParent(world.spawn(Red{}), parent);
    triptych::relation<Blue>(world).link(parent, spawn(world, "friend"));
    std::string seen;
    world.onRemove<Red>([&](Entity) {
        parent.destroy();
        CHECK(!parent);
    });
    world.onRemove<Score>([&](Entity dying) {
        seen = std::to_string(pointsOf(dying)) +
               namesOf(triptych::relation<Blue>(world).targetsOf(dying));
    });
    parent.destroy();
    CHECK(seen == "3friend");
}

TEST_CASE("a worker's destroy takes descendants along, as soon as its query has ended") {
    World world(immediate);
    const Entity root = spawn<Red>(world, "root");
    const Entity child = spawn(world, "child");
    const Entity grandchild = spawn(world, "grandchild");
    world.setParent(grandchild, child);
    insideQuery(world, [&] {
        ComponentQuery().forEachParallel(world, [&](Red) {
            world.setParent(child, root);
            root.destroy();
            world.setParent(child, Entity::INVALID);
        });
        CHECK((!root && !child && !grandchild));
    });
    CHECK(world.entityCount() == 0);
}

TEST_CASE("a long chain of observers' destroys needs no deep stack") {
    World world(immediate);
    const std::vector<Entity> chain = spawnRow(world, 20'000);
    world.onRemove<Health>([&](Entity dying) {
        if (dying.id() + 1 < chain.size()) chain[dying.id() + 1].destroy();
        world.create().destroy();
    });
    chain.front().destroy();
    CHECK(world.entityCount() == 0);
}

TEST_CASE("every one of many waiting changes is seen") {
    World world(immediate);
    const std::vector<Entity> entities = spawnRow(world, 500);
    int wrong = 0;
    world.query([&](Entity entity, const Health& health) {
        entity.add<Score>(health.points);
        wrong += scoreOf(entity) != health.points;
    });
    insideQuery(world, [&] {
        for (const Entity entity : entities) entity.add<Score>(scoreOf(entity) + 1);
        for (const Entity entity : entities) wrong += scoreOf(entity) != pointsOf(entity) + 1;
    });
    CHECK(wrong == 0);
}

TEST_CASE("workers see applied state, and their destroys act when the query ends") {
    World world(immediate);
    const Entity marked = spawnRow(world, 100).front();
    insideQuery(world, [&] {
        marked.add<Red>();
        ComponentQuery().forEachParallel(world, [&](Entity entity, Health& health) {
            entity.add<Green>();
            health.armour = marked.has<Red>() || entity.has<Green>() ? 1 : 0;
            if (entity != marked) entity.destroy();
        });
        CHECK((marked.has<Green>() && marked.get<Health>()->armour == 0));
    });
    CHECK(world.entityCount() == 1);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
