// Hold the Keep: a small battle in the terminal, written once for every backend.
#include <chrono>
#include <cstdio>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sitting.hpp"
#include "terminal.hpp"

namespace game {
namespace {

void playInTerminal(Sitting& sitting) {
    constexpr std::chrono::duration<double> frameLength{1.0 / ticksPerSecond};
    const Terminal terminal(fmt::format("mean microseconds per tick on {}", triptych::backendName));
    for (Key key; key.request != Request::Quit; key = terminal.readKey()) {
        const auto nextFrame = std::chrono::steady_clock::now() + frameLength;
        sitting.frame(key);
        terminal.draw(sitting.scene());
        std::this_thread::sleep_until(nextFrame);
    }
}

bool report(const Result& result) {
    fmt::print(stderr, "{}\n", result.message);
    return result.succeeded;
}

bool play(const Options& options) {
    Sitting sitting(options);
    World& world = sitting.world;
    if (options.load && !report(loadGame(world, options.file))) return false;
    if (options.headless) {
        while (sitting.tick(Order::None)) continue;
        fmt::print("{}\n", stateOf(world));
    } else {
        playInTerminal(sitting);
    }
    fmt::print("{}\nTick {}. {}\n", statusOf(world), world.resource<Campaign>()->tick,
               verdictOf(world));
    // Apart from the state, which is the same on every backend.
    std::fflush(stdout);
    fmt::print(stderr, "\nMean microseconds per tick on {}:\n  {}\n", triptych::backendName,
               fmt::join(sitting.clock.figures(), "\n  "));
    return !options.save || report(saveGame(world, options.file));
}

}  // namespace
}  // namespace game

int main(int argc, char** argv) { return game::play(game::parseOptions(argc, argv)) ? 0 : 2; }
