// The order in which systems run, and systems that change the list they are on.
#include <memory>

#include "suite.hpp"

namespace conformance {
namespace {

TEST_SUITE_BEGIN("systems");

// Writes its letter to a log. Each letter is a type of its own, to be found and unregistered by.
template <char Letter>
class Logger : public Script {
public:
    explicit Logger(std::string& log, int priority = 0)
        : Script([&log] { log += Letter; }, priority) {}
    [[nodiscard]] bool isEnabled() const override { return enabled; }
    bool enabled = true;
};

TEST_CASE("systems run by ascending priority") {
    World world;
    std::string log;
    world.registerSystem<Logger<'c'>>(log, 100);
    world.registerSystem<Logger<'a'>>(log, -5);
    world.registerSystem<Logger<'b'>>(log, 0);
    world.update(1.0);
    CHECK(log == "abc");
}

TEST_CASE("systems of equal priority run in registration order") {
    World world;
    std::string log;
    const std::string alphabet = "abcdefghijklmnopqrstuvwxyz";  // too long for an unstable sort
    for (const char letter : alphabet) world.registerSystem<Script>([&, letter] { log += letter; });
    world.update(1.0);
    CHECK(log == alphabet);
}

TEST_CASE("a function can be a system, and is unregistered by its pointer") {
    World world;
    std::string log;
    double seen = 0;
    const auto* late = world.registerSystem("late", 9, [&](World& /*world*/) { log += 'z'; });
    world.registerSystem("early", 1, [&](World& /*world*/, double dt) {
        log += 'a';
        seen = dt;
    });
    world.update(0.5);
    CHECK(std::string(late->name()) == "late");
    world.unregisterSystem(late);
    world.update(0.25);
    CHECK(log == "aza");
    CHECK(seen == 0.25);
}

TEST_CASE("a disabled system is skipped") {
    World world;
    std::string log;
    auto* system = world.registerSystem<Logger<'a'>>(log);
    world.registerSystem<Logger<'b'>>(log);
    system->enabled = false;
    world.update(1.0);
    system->enabled = true;
    world.update(1.0);
    CHECK(log == "bab");
}

TEST_CASE("a system is given its World and dt") {
    struct Clock : Script {
        Clock() : Script([] {}) {}
        void update(World& world, double dt) override { world.setResource<double>(dt); }
    };
    World world;
    world.registerSystem<Clock>();
    world.update(0.125);
    CHECK(*world.resource<double>() == 0.125);
}

TEST_CASE("getSystem finds a system until it is unregistered") {
    World world;
    std::string log;
    CHECK(world.getSystem<Logger<'a'>>() == nullptr);
    world.registerSystem<Logger<'b'>>(log);
    world.unregisterSystem<Logger<'a'>>();
    const auto* system = world.registerSystem<Logger<'a'>>(log);
    CHECK(world.getSystem<Logger<'a'>>() == system);
    world.unregisterSystem<Logger<'a'>>();
    CHECK(world.getSystem<Logger<'a'>>() == nullptr);
    world.update(1.0);
    CHECK(log == "b");
}

TEST_CASE("one system's changes are not seen by the next in the same update") {
    World world;
    std::string seen;
    world.registerSystem<Script>([&] { world.create("new"); });
    world.registerSystem<Script>([&] { seen += matches(world) + ";"; });
    world.update(1.0);
    world.update(1.0);
    CHECK(seen == ";new;");
}

TEST_CASE("registering and unregistering during update take effect after it") {
    World world;
    std::string log;
    auto witness = std::make_shared<Counted>(1);
    world.registerSystem<Script>([&, held = std::move(witness)] {
        world.unregisterSystem<Script>();
        world.unregisterSystem<Logger<'b'>>();
        world.registerSystem<Logger<'c'>>(log, 3);
        CHECK(held->value() == 1);  // the running system has not been freed
        log += 's';
    });
    world.registerSystem<Logger<'a'>>(log, 1);
    world.registerSystem<Logger<'b'>>(log, 2);
    world.update(1.0);
    CHECK(log == "sab");
    CHECK(Counted::alive() == 0);
    world.update(1.0);
    CHECK(log == "sabac");
}

TEST_CASE("systemTimes names each system that ran in the last update, in order") {
    World world;
    std::string log;
    world.registerSystem<Script>([] {}, 2, "late");
    world.registerSystem<Script>([] {}, 1, "early");
    world.registerSystem<Logger<'a'>>(log)->enabled = false;
    world.update(1.0);
    world.update(1.0);
    for (const auto& time : world.systemTimes()) {
        log += std::string(time.name) + " ";
        CHECK(time.seconds >= 0.0);
    }
    CHECK(log == "early late ");
}

TEST_SUITE_END();

}  // namespace
}  // namespace conformance
