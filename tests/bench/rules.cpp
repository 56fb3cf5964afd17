// The rules of the built-in workloads, where equal checksums would not show a mistake.
#include <doctest/doctest.h>

#include <triptych/bench/builtin/simulation_rules.hpp>

#include <set>

using namespace triptych::bench;

TEST_CASE("a blinker on the edge of the board turns, wrapping around") {
    builtin::Board board({.entities = 25});
    for (const std::uint32_t x : {4U, 0U, 1U}) board.post({x, 0}, true);
    std::set<std::pair<int, int>> alive;
    board.populate([&](builtin::Cell cell, bool /*first*/) {
        if (board.livesNext(cell)) alive.emplace(cell.x, cell.y);
    });
    CHECK(alive == std::set<std::pair<int, int>>{{0, 4}, {0, 0}, {0, 1}});
}
