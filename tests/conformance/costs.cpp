// Memory follows what is alive, and not the highest index. For the cost of calls, see
// tests/core/growth.cpp.
#include <triptych/relations.hpp>
#include <triptych/snapshot.hpp>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("costs");

TEST_CASE("links take no more memory at a high index, in a World or in its snapshot") {
    constexpr std::size_t crowd = 20'000;
    const auto heldAfter = [](auto join, bool high) {
        World world;
        const std::vector<Entity> all = world.createMany(crowd);
        for (const Entity either : {all[0], all[crowd - 2]}) either.add<Parent>();
        join(world, all[high ? crowd - 2 : 0], all[high ? crowd - 1 : 1]);
        world.shrinkToFit();
        return world.memoryUsage().held + triptych::snapshot(world).memoryUsage().held;
    };
    const auto relate = [](World& world, Entity a, Entity b) {
        triptych::relation<Red>(world).link(a, b);
    };
    const auto adopt = [](World& world, Entity a, Entity b) { world.setParent(a, b); };
    CHECK(heldAfter(relate, true) == heldAfter(relate, false));
    CHECK(heldAfter(adopt, true) < heldAfter(adopt, false) + crowd);
}

TEST_CASE("a snapshot holds nothing for links that have ended") {
    World world;
    const std::vector<Entity> all = world.createMany(2000);
    const auto likes = triptych::relation<Red>(world);
    for (const Entity entity : all) entity.add<Parent>();
    const std::size_t before = triptych::snapshot(world).memoryUsage().held;
    for (std::size_t i = 1; i < all.size(); ++i) {
        likes.link(all[i], all[i - 1]);
        world.setParent(all[i], all[0]);
    }
    for (std::size_t i = 1; i < all.size(); ++i) {
        likes.unlink(all[i], all[i - 1]);
        all[i].add<Parent>();
    }
    CHECK(triptych::snapshot(world).memoryUsage().held < before + 2 * all.size());
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
