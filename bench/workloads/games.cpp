// The group `games`.
#include "workloads/column.hpp"

#include <triptych/bench/builtin/games/boids.hpp>
#include <triptych/bench/builtin/games/mixed.hpp>
#include <triptych/bench/builtin/games/tower_defence.hpp>

namespace triptych::bench::builtin {

[[maybe_unused]] static const bool addedGames =
    addWorkloads<mixed::Mixed, boids::Boids, tower_defence::TowerDefence>();

}  // namespace triptych::bench::builtin
