// What strict's Monitor tells a Storage that looks for likely mistakes, and from which line.
#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <triptych/doo/world.hpp>
#include <triptych/strict/monitor.hpp>

namespace mistakes {
class Listener;
}
template <>
inline constexpr bool triptych::reportsMistakes<triptych::BasicWorld<mistakes::Listener>> = true;

namespace mistakes {

using namespace triptych;

class Listener : public doo::Storage {
public:
    using doo::Storage::Storage;

    template <class S>
    using Monitor = strict::MistakeMonitor<S>;

    static bool freesQueuedValues() { return false; }
    void resourceSet(std::string_view /*type*/) const {}
    void callbackNotCalled(CallSite /*site*/) const {}
    void planFor(CallSite /*site*/, const Filter& /*filter*/, Plan& /*plan*/) {}
    void missedWaitingAdd(CallSite site, const char* operation, ComponentID /*type*/) const {
        hear(operation, site);
    }
    void returnedFalse(CallSite site) const { hear("false", site); }
    void tookTimeWithoutUpdate(CallSite site) const { hear("dt", site); }
    void destroyWaits(CallSite site) const { hear("destroy", site); }
    void destroysFlushed() const { heard_ += "flush "; }

    // What it has heard since the last call, each with its line counted from `origin`.
    std::string take() const { return std::exchange(heard_, {}); }
    mutable unsigned origin = 0;

private:
    void hear(const char* what, CallSite site) const {
        CHECK(std::string(site.file) == __FILE__);
        heard_ += what + std::to_string(site.line - origin) + ' ';
    }

    mutable std::string heard_;
};

using World = BasicWorld<Listener>;
using Entity = World::Entity;

struct Health {
    int points;
};
struct Shield {};

TEST_CASE("a get or has that misses a waiting add is heard of, unless timing is immediate") {
    for (const bool immediate : {false, true}) {
        World world(immediate ? WorldOptions{.timing = Timing::Immediate} : WorldOptions{});
        world.spawn(Health{1});
        world.query([&](Entity entity) {
            CHECK(!entity.has<Shield>());
            entity.add<Shield>();
            world.storage().origin = __LINE__;
            CHECK(entity.has<Shield>() == immediate);
            CHECK((entity.get<Shield>() != nullptr) == immediate);
            CHECK(world.has<Shield>(entity) == immediate);
            CHECK((std::as_const(world).get<Shield>(entity.entityId()) != nullptr) == immediate);
            CHECK(entity.has<Health>());
            entity.remove<Shield>();
            CHECK(!entity.has<Shield>());
        });
        CHECK(world.storage().take() == (immediate ? "" : "has1 get2 has3 get4 "));
    }
}

TEST_CASE("each destroy that waits is heard of, and so is the flush") {
    World world;
    const std::vector<Entity> all = world.createMany(2, Health{1});
    world.spawn(Shield{});
    world.storage().origin = __LINE__;
    all[0].destroy();
    world.destroy(all[1]);
    world.destroyMatching(ComponentQuery().with<Shield>());
    world.flushCommands();
    all[0].destroy();
    CHECK(world.storage().take() == "destroy1 destroy2 destroy3 flush ");
}

TEST_CASE("a callback that returns false is heard of when it is called again") {
    World world;
    world.createMany(2, Health{1});
    const auto points = [](const Health& health) { return health.points; };
    world.storage().origin = __LINE__;
    world.query([](const Health& /*health*/) { return false; });
    world.querySorted({}, points, [](const Health& /*health*/) { return false; });
    world.query([](const Health& /*health*/) { return true; });
    world.query([](const Health& /*health*/) { return 0; });
    CHECK(world.storage().take() == "false1 false2 ");
}

TEST_CASE("a time step is heard of only before the first update") {
    World world;
    world.spawn(Health{1});
    world.storage().origin = __LINE__;
    const auto step = [&] { world.query([](Health& /*health*/, float /*dt*/) {}); };
    step();
    world.update(0);
    step();
    CHECK(world.storage().take() == "dt1 flush ");
}

}  // namespace mistakes
