// instantiate copies a prefab with its descendants and links, as one change.
#include <triptych/relations.hpp>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("prefabs");

// Runs `test(world, run)` for each timing, where run(body) is outside every scope or in a query.
using Run = const Callback<Action>&;
void inEverySetting(void (*test)(World& world, Run run)) {
    for (const auto timing : {triptych::Timing::Deferred, triptych::Timing::Immediate}) {
        for (const bool queued : {false, true}) {
            CAPTURE(timing);
            CAPTURE(queued);
            World world({.timing = timing});
            world.create("bystander");
            test(world, [&](Action body) { queued ? insideQuery(world, body) : body(); });
            checkSound(world);
        }
    }
}

Entity partOf(World& world, Entity parent, const char* name) {
    const Entity part = world.spawn(Name{name}, Disabled{});
    if (parent != Entity::INVALID) world.setParent(part, parent);
    return part;
}

TEST_CASE("an instance has the prefab's values but Disabled, and the given ones win") {
    inEverySetting([](World& world, Run run) {
        const Entity prefab = world.spawn(Name{"imp"}, Health{3, 4}, Score{1}, Red{}, Disabled{});
        std::vector<Entity> made;
        run([&] {
            for (int i = 0; i < 300; ++i) made.push_back(world.instantiate(prefab, Score{i}));
            made.push_back(world.instantiate(prefab, Name{"boss"}, Position{1, 2}, Disabled{}));
        });
        for (int i = 0; i < 300; ++i) {
            const Entity instance = made[static_cast<std::size_t>(i)];
            REQUIRE((scoreOf(instance) == i && pointsOf(instance) == 3));
            REQUIRE(nameOf(instance) == "imp");
        }
        CHECK(world.count(ComponentQuery().with<Red>()) == 300);
        CHECK(nameOf(made.back()) == "boss");
        CHECK((made.back().has<Position>() && made.back().has<Disabled>()));
        CHECK((scoreOf(prefab) == 1 && prefab.has<Disabled>()));
    });
}

TEST_CASE("each instance is of the prefab as it is at that call") {
    inEverySetting([](World& world, Run run) {
        const Entity prefab = world.spawn(Health{1, 0}, Score{1}, Red{}, Green{});
        std::string seen;
        std::vector<Entity> made;
        const auto make = [&] { made.push_back(world.instantiate(prefab, Position{})); };
        const Callback<> steps[] = {
            [&] { prefab.get<Health>()->points = 2, prefab.get<Score>()->value = 2; },
            [&] { prefab.add<Score>(3); },
            [&] { prefab.remove<Red>(); },
            [&] { world.removeAll<Green>(); },
            [&] { partOf(world, prefab, "part"); },
            [&] { prefab.destroy(); }};
        for (const auto& step : steps) {
            run([&] {
                make();
                step();
                if (prefab.isValid()) make();
            });
        }
        world.flushCommands();
        made.resize(11);
        for (const Entity each : made) {
            seen += std::to_string(pointsOf(each)) + std::to_string(scoreOf(each)) +
                    (each.has<Red>() ? "r" : "") + (each.has<Green>() ? "g" : "") +
                    namesOf(world.children(each)) + " ";
        }
        CHECK(seen == "11r 22r 22r 23r 23r 23 23 23 23 23part 23part ");
    });
}

TEST_CASE("instances keep their values when the prefab's row moves, and among many prefabs") {
    World world;
    std::vector<Entity> prefabs(100);
    for (int i = 0; Entity & prefab : prefabs) prefab = world.spawn(Score{i++}, Disabled{});
    for (int frame = 0; frame < 3; ++frame) {
        std::vector<Entity> made;
        insideUpdate(world, [&] {
            for (const Entity prefab : prefabs) made.push_back(world.instantiate(prefab));
        });
        for (std::size_t i = 0; i < made.size(); ++i)
            REQUIRE(scoreOf(made[i]) == scoreOf(prefabs[i]));
        destroyNow(world, prefabs.front());
        prefabs.erase(prefabs.begin());
        world.shrinkToFit();
    }
}

TEST_CASE("an instance is a root, with copies of the descendants and of their links") {
    inEverySetting([](World& world, Run run) {
        const auto aims = triptych::relation<Red>(world);
        const Entity outside = world.create("outside");
        Entity prefab;
        Entity barrel;
        Entity copy;
        run([&] {
            prefab = partOf(world, outside, "turret");
            const Entity base = partOf(world, prefab, "base");
            barrel = partOf(world, base, "barrel");
            world.setParent(partOf(world, base, "sight"), prefab);
            aims.link(prefab, barrel);
            aims.link(barrel, outside);
            aims.link(outside, prefab);
            copy = world.instantiate(world.instantiate(prefab), Label{"given"});
        });
        CHECK_FALSE(copy.has<Parent>());
        REQUIRE(namesOf(world.children(copy)) == "base sight");
        const std::vector<Entity> barrels = world.children(world.children(copy)[0]);
        REQUIRE(namesOf(barrels) == "barrel");
        CHECK(barrels[0] != barrel);
        CHECK_FALSE((barrels[0].has<Disabled>() || barrels[0].has<Label>()));
        CHECK(aims.targetsOf(copy) == barrels);
        CHECK(aims.targetsOf(barrels[0]) == std::vector{outside});
        CHECK(aims.targetsOf(outside) == std::vector{prefab});
    });
}

TEST_CASE("a link that is made between two instances belongs to the second") {
    inEverySetting([](World& world, Run run) {
        const auto aims = triptych::relation<Red>(world);
        const Entity prefab = world.spawn(Score{1});
        Entity before;
        Entity after;
        run([&] {
            before = world.instantiate(prefab);
            aims.link(prefab, prefab);
            after = world.instantiate(prefab);
        });
        CHECK(aims.targetsOf(before).empty());
        CHECK(aims.targetsOf(after) == std::vector{after});
    });
}

TEST_CASE("observers hear of an instance when its whole tree exists, parents first") {
    inEverySetting([](World& world, Run run) {
        const Entity prefab = partOf(world, Entity::INVALID, "a");
        partOf(world, partOf(world, prefab, "b"), "d");
        partOf(world, prefab, "c");
        std::string heard;
        world.onAdd<Score>([&](Entity) { heard += "score "; });
        world.onAdd<Name>([&](Entity added) {
            heard += nameOf(added) + std::to_string(world.children(added).size()) + " ";
        });
        run([&] { world.instantiate(prefab, Score{}); });
        CHECK(heard == "score a2 b1 c0 d0 ");
    });
}

TEST_CASE("a waiting instance or spawn can be patched, changed and destroyed") {
    inEverySetting([](World& world, Run run) {
        const Entity prefab = world.spawn(Health{1, 0}, Score{1}, Red{});
        Entity made[4];
        run([&] {
            made[0] = world.instantiate(prefab);
            made[1] = world.spawn(Health{1, 0}, Score{1}, Red{});
            made[2] = world.instantiate(prefab);
            made[3] = world.spawn(Health{1, 0}, Score{1}, Red{});
            for (const Entity each : {made[0], made[1]}) {
                each.getOrAdd<Score>().value += 4;
                each.add<Health>(2, 0);
                each.remove<Red>();
            }
            for (const Entity each : {made[2], made[3]}) each.destroy();
        });
        world.flushCommands();
        for (const Entity each : {made[0], made[1]})
            CHECK((scoreOf(each) == 5 && pointsOf(each) == 2 && !each.has<Red>()));
        CHECK_FALSE((made[2].isValid() || made[3].isValid()));
    });
}

TEST_CASE("a dead prefab, or a value that cannot be copied, is misuse and creates nothing") {
    World world;
    const Entity prefab = world.spawn(Label{std::string(100, 'x')}, Counted(1));
    checkMisuse({"instantiate", "Counted", "cannot be copied", "pass instantiate a value"},
                [&] { world.instantiate(prefab); });
    const Entity made = world.instantiate(prefab, Counted(2));
    CHECK(made.get<Counted>()->value() == 2);
    world.setParent(made, prefab);
    checkMisuse({"instantiate", "Counted", "add it after copying"},
                [&] { world.instantiate(prefab, Counted(3)); });
    CHECK(world.entityCount() == 2);
    CHECK(Counted::alive() == 2);
    destroyNow(world, prefab);
    checkMisuse({"instantiate", "destroyed"}, [&] { world.instantiate(prefab); });
    checkMisuse({"instantiate", "INVALID"}, [&] { world.instantiate(Entity::INVALID); });
    checkSound(world);
}

TEST_CASE("a worker of a parallel query must defer an instance") {
    World world;
    const Entity prefab = world.spawn(Score{7});
    const ComponentQuery scored = ComponentQuery().with<Score>();
    checkMisuse({"instantiate", "worker"},
                [&] { scored.forEachParallel(world, [&](Entity) { world.instantiate(prefab); }); });
    scored.forEachParallel(
        world, [&](Entity) { world.defer([&](World& later) { later.instantiate(prefab); }); });
    CHECK(world.count(scored) == 2);
}

TEST_CASE("a prefab may be very deep or very wide, and may still be waiting") {
    constexpr std::uint32_t size = 3000;
    World world;
    insideUpdate(world, [&] {
        const Entity deep = world.create();
        const Entity wide = world.create();
        Entity last = deep;
        for (std::uint32_t i = 1; i < size; ++i) {
            const Entity next = world.create();
            world.setParent(next, std::exchange(last, next));
            world.setParent(world.create(), wide);
        }
        world.instantiate(deep);
        world.instantiate(wide);
    });
    CHECK(world.entityCount() == 4 * size);
    CHECK(world.count(ComponentQuery().without<Parent>()) == 4);
    checkSound(world);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
