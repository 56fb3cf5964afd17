// Learning which values were added, changed and removed.
#include <triptych/snapshot.hpp>
#include <triptych/watch.hpp>

#include <cstring>
#include <limits>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("watches");

// "+2 ~0 ~1 -3.2": added, changed and removed indices, with any version but the first.
std::string newsOf(const triptych::Changes& changes) {
    std::string news;
    const auto list = [&](char sign, const std::vector<EntityId>& ids) {
        for (const EntityId id : ids) {
            if (!news.empty()) news += ' ';
            (news += sign) += std::to_string(triptych::indexOf(id));
            if (triptych::versionOf(id) != triptych::firstVersion)
                (news += '.') += std::to_string(triptych::versionOf(id));
        }
    };
    list('+', changes.added);
    list('~', changes.changed);
    list('-', changes.removed);
    return news;
}

TEST_CASE("each watch reports what happened since it was made or last polled") {
    World world;
    const auto row = spawnRow(world, 3);
    auto early = triptych::watch<Health>(world);
    CHECK(early.poll().empty());

    row[0].get<Health>()->armour = 1;
    auto late = triptych::watch<Health>(world);
    row[1].remove<Health>();
    spawnWithPoints(world, 9);
    CHECK(newsOf(early.poll()) == "+3 ~0 -1");
    CHECK(newsOf(late.poll()) == "+3 -1");
    CHECK(early.poll().empty());
}

TEST_CASE("a watch sees a write by any route") {
    World world;
    const auto row = spawnRow(world, 6);
    auto health = triptych::watch<Health>(world);
    row[0].get<Health>()->points = 10;
    row[1].patch<Health>([](Health& h) { h.armour = 1; });
    row[2].add<Health>(12, 0);
    row[3].remove<Health>();
    row[3].add<Health>(13, 0);
    world.query([](Health& h) { h.armour += h.points == 4 ? 1 : 0; });
    CHECK(newsOf(health.poll()) == "~0 ~1 ~2 ~3 ~4");
}

TEST_CASE("a watch ignores rows that moved, and changes that were undone") {
    World world;
    const auto row = spawnRow(world, 5);
    auto health = triptych::watch<Health>(world);
    row[0].add<Red>();
    row[1].get<Health>()->points = 10;
    row[1].get<Health>()->points = 1;
    row[2].remove<Health>();
    row[2].add<Health>(2, 0);
    row[3].add<Disabled>();
    destroyNow(world, spawnWithPoints(world, 5));
    world.optimize();
    world.shrinkToFit();
    CHECK(newsOf(health.poll()) == "");
}

TEST_CASE("a watch lists by ascending index, disabled entities too") {
    World world;
    auto health = triptych::watch<Health>(world);
    const auto row = spawnRow(world, 20);
    CHECK(health.poll().added == std::vector<EntityId>(row.begin(), row.end()));
    row[0].add<Disabled>();
    row[8].add<Red>();
    for (const std::size_t index : {19U, 8U, 0U, 7U}) row[index].get<Health>()->armour = 1;
    CHECK(newsOf(health.poll()) == "~0 ~7 ~8 ~19");
}

TEST_CASE("to a watch, a reused index is a removal and an addition") {
    World world;
    const Entity first = spawnWithPoints(world, 1);
    auto health = triptych::watch<Health>(world);
    first.destroy();
    CHECK(health.poll().empty());  // it lives until the flush
    world.flushCommands();
    spawnWithPoints(world, 1);
    CHECK(newsOf(health.poll()) == "+0.2 -0");
    world.destroyAll();
    CHECK(newsOf(health.poll()) == "-0.2");
    CHECK(health.poll().empty());
}

TEST_CASE("a tag can be watched, Disabled too") {
    World world;
    const auto row = spawnRow(world, 2);
    auto disabled = triptych::watch<Disabled>(world);
    row[1].add<Disabled>();
    CHECK(newsOf(disabled.poll()) == "+1");
    row[1].add<Disabled>();
    CHECK(disabled.poll().empty());
    row[1].remove<Disabled>();
    CHECK(newsOf(disabled.poll()) == "-1");
}

TEST_CASE("a watch is not fooled by padding or NaN, and tells the zeros apart") {
    struct Gapped {
        char kind;
        double reading;
    };
    World world;
    const Entity entity = world.create();
    entity.add<Gapped>('a', std::numeric_limits<double>::quiet_NaN());
    auto gapped = triptych::watch<Gapped>(world);
    entity.patch<Gapped>([](Gapped& g) { std::memset(reinterpret_cast<char*>(&g) + 1, 0x5A, 3); });
    CHECK(gapped.poll().empty());
    for (const double zero : {0.0, -0.0}) {
        entity.get<Gapped>()->reading = zero;
        CHECK(newsOf(gapped.poll()) == "~0");
    }
}

TEST_CASE("a poll inside a query sees its writes, and not its waiting changes") {
    World world;
    const Entity entity = spawnWithPoints(world, 1);
    auto health = triptych::watch<Health>(world);
    world.query([&](Health& h) {
        h.points = 2;
        entity.remove<Health>();
        CHECK(newsOf(health.poll()) == "~0");
    });
    CHECK(newsOf(health.poll()) == "-0");
}

TEST_CASE("a watch reports what a restore brought back") {
    World world;
    const auto row = spawnRow(world, 3);
    const auto saved = triptych::snapshot(world);
    row[0].get<Health>()->armour = 1;
    destroyNow(world, row[1]);
    spawnWithPoints(world, 1);
    auto health = triptych::watch<Health>(world);
    triptych::restore(world, saved);
    CHECK(newsOf(health.poll()) == "+1 ~0 -1.2");
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
