// Queries whose order matters, among others whose order does not, and the warnings.
#include <chrono>
#include <map>
#include <string_view>

#include "pieces.hpp"

namespace game {
namespace {

void innocent(World& world) {
    int total = 0;
    world.query([&](Health& health) { total += health.points++; });
    for (auto [entity, health] : world.each<const Health>()) total += health.points;
    ComponentQuery().forEachParallel(world, [](Health& health) { ++health.armour; });
    show(total);
    world.query(ComponentQuery().ordered(), [](const Score& score) { show(score.value); });
    show(world.first(ComponentQuery().with<Score>()).get<Score>()->value);
}

void guilty(World& world) {
    world.query([](const Score& score) { show(score.value); });  // planted: order-printed
    for (auto [entity, health] : world.each<const Health>()) {   // planted: order-break
        show(health.points);
        break;
    }
    show(lastScore(world));
}

// Either query alone may come in any order, since the other still ends with the last entity.
void together(World& world) {
    int one = 0;
    int other = 0;
    world.query([&](const Score& score) { one = score.value; });    // planted: together-1
    world.query([&](const Score& score) { other = score.value; });  // planted: together-2
    show(one == 6 || other == 6 ? 1 : 0);
}

// Reversing both changes nothing.
void cancel(World& world) {
    int one = 0;
    int other = 0;
    world.query([&](const Score& score) { one = score.value; });    // planted: cancel-1
    world.query([&](const Score& score) { other = score.value; });  // planted: cancel-2
    show(one - other);
}

void slips(World& world) {
    const Entity hero = world.create();
    world.query([&](const Score& /*score*/) {
        hero.add<Speed>();
        show(hero.has<Speed>() ? 1 : 0);  // planted: missed-has
        show(hero.get<Speed>() ? 1 : 0);  // planted: missed-get
    });
    world.query([](const Score& /*score*/) { return false; });  // planted: returned-false
    world.query([](const Score& /*score*/, float /*dt*/) {});   // planted: no-update
    world.create().destroy();
    world.flushCommands();
    hero.destroy();  // planted: never-flushed
}

struct Gravity {
    int pull = 0;
};
struct Damage {
    int points = 0;
};
struct Frozen {};

void unmatched(World& world) {
    world.setResource<Gravity>();
    world.query([](Position&, const Gravity&) {});                  // planted: resource
    world.query([](Position&, const Gravity*) {});                  // planted: optional-resource
    world.query(ComponentQuery().without<Score>(), [](Score) {});   // planted: contradiction
    world.query(ComponentQuery().without<Score>(), [](Health) {});  // planted: excluded
    world.query(ComponentQuery().with<Frozen>(), [](Entity) {});    // planted: absent
    world.spawn(Speed{}, triptych::components::Disabled{});
    world.query([](Speed&) {});                                         // planted: disabled
    world.query(ComponentQuery().with<Speed, Score>(), [](Entity) {});  // planted: apart
    world.query([](Label&) {});                                         // planted: too-early
    world.spawn(Label{});
}

void lostDamage(World& world) {
    world.registerSystem("hit", 0, [](World& inside) { inside.entityAt(0).add<Damage>(1); });
    world.registerSystem("hurt", 1, [](World& inside) {
        inside.query([](Damage damage) { show(damage.points); });     // planted: queued-query
        for (auto [entity, damage] : inside.each<Damage>()) show(1);  // planted: queued-range
    });
    world.registerSystem("clear", 2, [](World& inside) { inside.removeAll<Damage>(); });
    for (int frame = 0; frame < 10; ++frame) world.update(1);
}

// Each of these queries finds nothing at some time, and none is a mistake.
void seldomMatched(World& world) {
    world.setResource<Score>();
    for (int frame = 0; frame < 3; ++frame) {
        world.query([](Damage, Entity self) { self.remove<Damage>(); });
        show(static_cast<int>(world.count(ComponentQuery().with<Damage>())));
        if (frame < 2) world.entityAt(0).add<Damage>();
    }
    world.query([](Damage) {});
    world.query([](Score, const Speed*) {});
    world.query(ComponentQuery().with<triptych::components::Disabled>(), [](Score) {});
    show(world.first(ComponentQuery().with<Health>().without<Score>()).isValid() ? 1 : 0);
}

void varies(World& world) {
    innocent(world);
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    show(static_cast<int>(std::chrono::duration_cast<std::chrono::seconds>(now).count() % 100'000));
}

}  // namespace

bool playOrder(std::string_view scene) {
    const std::map<std::string_view, void (*)(World&)> scenes{
        {"innocent", innocent},   {"guilty", guilty},   {"together", together},
        {"cancel", cancel},       {"slips", slips},     {"varies", varies},
        {"unmatched", unmatched}, {"lost", lostDamage}, {"seldom", seldomMatched},
    };
    if (scene == "unused") return World().entityCount() == 0;
    if (!scenes.contains(scene)) return false;
    World world;
    populate(world);
    scenes.at(scene)(world);
    return true;
}

}  // namespace game
