// What the games share. A game is a World with systems, and a step is one World::update.
//
// Each orders its systems so that none depends on a change made earlier in the same frame. It then
// plays alike whether changes are queued, as here, or act at once, as on EnTT.
#pragma once

#include <triptych/bench/builtin/adapter.hpp>
#include <triptych/bench/builtin/scenario.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych::bench::builtin {

constexpr WorkloadInfo game(const char* name, const char* description, std::size_t steps) {
    return {.name = name,
            .description = description,
            .pace = Pace::frames,
            .steps = steps,
            .group = "games"};
}

}  // namespace triptych::bench::builtin
