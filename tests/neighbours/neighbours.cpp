// The headers, after other people's macros and under every warning that projects commonly turn on.
// Compiling this file is the test.

// clang-format off
// NOLINTBEGIN
#include <algorithm>  // these come first, as they must: they use std::min and std::max
#include <cmath>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>
#include <fmt/format.h>
// Qt
#define slots
#define signals public
#define emit
#define foreach(item, items) for (item : items)
#define forever for (;;)
// Windows
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define IN
#define OUT
#define OPTIONAL
#define ERROR 0
#define Yield()
// X11
#define None 0L
#define Status int
#define Bool int
#define True 1
#define False 0
#define Always 2
#define Success 0
#define Above 0
#define Below 1
// raylib, <complex.h>, <termios.h>, and the assertions of Apple and Unreal
#define WHITE Color{255, 255, 255, 255}
#define BLACK Color{0, 0, 0, 255}
#define PI 3.14f
#define I 1.0i
#define B0 0
#define check(condition) assertion(condition)
#define verify(condition) assertion(condition)
#define require(condition, label) assertion(condition)
// NOLINTEND
// clang-format on

#include <triptych/archetype/world.hpp>
#include <triptych/caffeine.hpp>
#include <triptych/dod/compiled/join.hpp>
#include <triptych/dod/compiled/storage.hpp>
#include <triptych/dod/world.hpp>
#include <triptych/doo/world.hpp>
#include <triptych/format.hpp>
#include <triptych/hybrid/world.hpp>
#include <triptych/profile.hpp>
#include <triptych/relations.hpp>
#include <triptych/serialize.hpp>
#include <triptych/snapshot.hpp>
#include <triptych/strict/world.hpp>
#include <triptych/systems/battle.hpp>
#include <triptych/systems/battle_managers.hpp>
#include <triptych/systems/battle_objects.hpp>
#include <triptych/systems/transform.hpp>
#include <triptych/watch.hpp>

namespace neighbours {

using triptych::components::Position2D;

struct Health {
    int points;
    short armour;
};
struct Label {
    std::string text;
    int size;
};

// A likely name for a program's own type, beside `using namespace triptych`.
namespace unqualified {
struct Tag {};
}  // namespace unqualified
namespace together {
using namespace triptych;
using namespace unqualified;
static_assert(std::is_empty_v<Tag>);
}  // namespace together

struct Archive {
    template <class Number>
    void operator()(Number& /*number*/) {}
};

template <class World>
std::string play() {
    World world;
    world.template registerSystem<triptych::systems::AttackSystem<World>>();
    world.template registerSystem<triptych::systems::TransformSystem<World>>();
    world.template onAdd<Health>([](typename World::Entity) {});
    world.template setResource<Health>(1, 2);
    const auto entity = world.spawn(Health{1, 2}, triptych::components::Name{"name"});
    entity.template add<Position2D>(10, 20.5);
    entity.template add<Label>("x");
    entity.template patchOrAdd<Health>([](Health& health) { ++health.points; });
    entity.template remove<Label>();
    world.createMany(3, Health{1, 2}, triptych::components::Player{});
    world.query([](Health& health, const Position2D*, float) { ++health.points; });
    world.query(triptych::unaliased([](Health&) {}));
    world.queryRuns([step = 1](std::span<Health> all, std::span<const triptych::EntityId>) {
        for (Health& health : all) health.points += step;
    });
    triptych::ComponentQuery().forEachParallel(world, [](const Health&) {});
    for (auto [each, health] : world.template each<Health>()) health.points += each ? 1 : 0;
    world.querySorted({}, [](const Position2D& at) { return at.y; }, [](Health*) {});
    triptych::relation<Label>(world).link(entity, entity);
    restore(world, triptych::snapshot<Health>(world));
    triptych::watch<Label>(world).poll();
    Archive archive;
    triptych::save<Health, Label, triptych::Relation<Label>>(world, archive);
    triptych::load<Health, Label, triptych::Resource<Health>>(world, archive);
    world.defer([](World&) {});
    return fmt::format("{} {:>8}", entity,
                       entity.template get<triptych::components::Name>()->value);
}

template std::string play<triptych::archetype::World>();
template std::string play<triptych::doo::World>();
template std::string play<triptych::dod::World>();

}  // namespace neighbours
