// spawn, clone and createMany make an entity in one piece, out of what the program has said so far.
#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("whole entities");

TEST_CASE("spawn copies or moves each value in, at once or queued") {
    World world;
    const Label label{std::string(100, 'x')};
    Entity made;
    const auto make = [&] { made = world.spawn(Health{3, 0}, label, Counted(7), Red{}); };
    world.spawn();
    SUBCASE("outside a query") { make(); }
    SUBCASE("inside one") {
        insideQuery(world, [&] {
            make();
            CHECK(made.isValid());
            CHECK_FALSE(made.has<Red>());
        });
    }
    CHECK(pointsOf(made) == 3);
    CHECK(made.get<Label>()->text == label.text);
    CHECK(made.get<Counted>()->value() == 7);
    CHECK(made.has<Red>());
    CHECK(Counted::alive() == 1);
    CHECK(world.entityCount() == 2);
}

TEST_CASE("long runs of like entities get their own values, whatever interrupts them") {
    struct alignas(32) Wide {
        int values[9];
    };
    World world;
    std::vector<Entity> made(900);
    const auto make = [&](std::size_t i) {
        const int n = static_cast<int>(i);
        const Wide wide{{0, 0, 0, 0, 0, 0, 0, 0, n}};
        if (i / 300 == 1) return world.spawn(Score{n}, Red{}, wide, Health{n, 0});
        const Entity entity = world.create();
        entity.add<Health>(n, 0);
        if (i / 300 == 2) entity.add<Score>(absent);  // so that a type comes twice
        entity.add<Score>(n);
        entity.add<Wide>(wide);
        return entity;
    };
    for (int frame = 0; frame < 2; ++frame) {
        insideUpdate(world, [&] {
            // This reaches two of them before their own turn has come.
            world.defer([&](World& /*world*/) { made[100].add<Green>(), made[400].add<Score>(0); });
            for (std::size_t i = 0; i < made.size(); ++i) {
                made[i] = make(i);
                if (i % 150 == 70) made[i].add<Blue>();
            }
        });
        for (std::size_t i = 0; i < made.size(); ++i) {
            const int n = static_cast<int>(i);
            REQUIRE((scoreOf(made[i]) == n && pointsOf(made[i]) == n));
            REQUIRE(made[i].get<Wide>()->values[8] == n);
            REQUIRE(made[i].has<Blue>() == (i % 150 == 70));
        }
        CHECK(made[100].has<Green>());
    }
    checkSound(world);
}

TEST_CASE("a spawn whose second value throws ends the first, and creates nothing") {
    struct Brittle {
        Brittle() = default;
        Brittle(Brittle&&) noexcept = default;
        Brittle(const Brittle& /*other*/) { throw UserError(); }
    };
    World world;
    const Brittle brittle;
    const auto fail = [&] { CHECK_THROWS_AS(world.spawn(Counted(1), brittle), UserError); };
    fail();
    insideUpdate(world, fail);
    CHECK(Counted::alive() == 0);
    CHECK(world.entityCount() == 0);
    checkSound(world);
}

TEST_CASE("observers of spawn, createMany and clone see the whole entity, link included") {
    World world;
    const Entity parent = world.create();
    const Entity prefab = spawn<Score, Health, Label>(world, "prefab");
    world.setParent(prefab, parent);
    int whole = 0;
    int linked = 0;
    const Callback<Entity> look = [&](Entity entity) {
        whole += entity.has<Health>() && entity.has<Score>() && entity.has<Label>() ? 1 : 0;
        linked += world.children(parent).back() == entity ? 1 : 0;
    };
    world.onAdd<Health>(look);
    world.onAdd<Score>(look);
    const auto make = [&] {
        world.spawn(Health{}, Label{}, Score{});
        world.createMany(2, Score{}, Label{}, Health{});
        world.clone(prefab);
    };
    SUBCASE("outside a system") { make(); }
    SUBCASE("inside one") { insideUpdate(world, make); }
    CHECK(whole == 8);
    CHECK(linked == 2);
}

TEST_CASE("a clone made in a system has what was added, removed and linked before it") {
    World world;
    const Entity old = spawn<Health, Red, Green>(world, "old");
    Entity parent;
    Entity copy;
    Entity copyOfCopy;
    insideUpdate(world, [&] {
        parent = world.create();
        old.add<Health>(5, 0);
        old.add<Score>(1).value = 2;
        old.remove<Red>();
        world.removeAll<Green>();
        world.setParent(old, parent);
        copy = world.clone(old);
        old.add<Blue>();
        copyOfCopy = world.clone(copy);
    });
    for (const Entity entity : {copy, copyOfCopy}) {
        CHECK(pointsOf(entity) == 5);
        CHECK(scoreOf(entity) == 2);
        CHECK_FALSE((entity.has<Red>() || entity.has<Green>() || entity.has<Blue>()));
    }
    CHECK(world.children(parent) == std::vector{old, copy, copyOfCopy});
}

TEST_CASE("a child that is linked to a dying parent dies with it, unless it is linked anew") {
    World world;
    const Entity harbour = world.create("harbour");
    const Entity ship = spawn<Red>(world, "ship");
    world.onRemove<Red>([&](Entity dying) {
        const Entity smoke = world.create("smoke");
        world.setParent(smoke, dying);
        world.setParent(world.create("spark"), smoke);
        const Entity sailor = world.create("sailor");
        world.setParent(sailor, dying);
        world.setParent(sailor, harbour.isValid() ? harbour : Entity::INVALID);
    });
    SUBCASE("in a flush") {
        destroyNow(world, ship);
        CHECK(matches(world) == "harbour sailor");
    }
    SUBCASE("in destroyAll") {
        world.onRemove<Name>([](Entity) {});
        destroyNow(world, harbour);
        world.destroyAll();
        CHECK(matches(world) == "sailor");
    }
    checkSound(world);
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
