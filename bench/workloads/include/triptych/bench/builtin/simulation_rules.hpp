// The rules of the Game of Life and of the n-body problem, with no ECS in sight.
#pragma once

#include <triptych/bench/basics.hpp>
#include <triptych/bench/builtin/scenario.hpp>

#include <algorithm>
#include <cmath>

namespace triptych::bench::builtin {

struct Cell {
    std::uint32_t x, y;
};
/// Being alive as a value, in `life`.
struct Vitality {
    bool alive;
};
/// Being alive as a tag, in `life_tags`.
struct Alive {};

/// The last generation on a wrapping grid. Cells are posted to it, then read their fate from it.
class Board {
public:
    static std::size_t sideFor(std::size_t cells) {
        return std::max<std::size_t>(3, static_cast<std::size_t>(std::sqrt(cells)));
    }
    static std::size_t cellsFor(std::size_t asked) { return sideFor(asked) * sideFor(asked); }

    explicit Board(const Params& params)
        : seed_(params.seed), side_(sideFor(params.entities)), alive_(side_ * side_) {}

    /// Calls `make(cell, alive)` for the first generation, in which a third are alive.
    template <class Make>
    void populate(Make&& make) const {
        Random random(seed_);
        for (std::uint32_t y = 0; y < side_; ++y) {
            for (std::uint32_t x = 0; x < side_; ++x) make(Cell{x, y}, random.below(3) == 0);
        }
    }

    void clear() { std::fill(alive_.begin(), alive_.end(), 0); }
    void post(const Cell& cell, bool alive) { alive_[(cell.y * side_) + cell.x] = alive ? 1 : 0; }

    [[nodiscard]] bool livesNext(const Cell& cell) const {
        const std::size_t left = before(cell.x);
        const std::size_t right = after(cell.x);
        int inBlock = 0;  // of the nine, the cell itself included
        for (const std::size_t y : {before(cell.y), std::size_t{cell.y}, after(cell.y)}) {
            inBlock += at(left, y) + at(cell.x, y) + at(right, y);
        }
        return inBlock == 3 || inBlock - at(cell.x, cell.y) == 3;
    }

private:
    [[nodiscard]] int at(std::size_t x, std::size_t y) const { return alive_[(y * side_) + x]; }
    [[nodiscard]] std::size_t before(std::size_t i) const { return (i == 0 ? side_ : i) - 1; }
    [[nodiscard]] std::size_t after(std::size_t i) const { return i + 1 == side_ ? 0 : i + 1; }

    std::uint64_t seed_;
    std::size_t side_;
    std::vector<std::uint16_t> alive_;  // not bytes, which the compiler must assume alias anything
};

struct Body {
    float x, y, z, vx, vy, vz, mass;
};

/// All pairs of this many bodies cost about what ten passes over `asked` entities do.
inline std::size_t bodiesFor(std::size_t asked) {
    return static_cast<std::size_t>(std::sqrt(10 * asked));
}

inline Body randomBody(Random& random) {
    auto body = randomFloats<Body>(random);
    body.mass = std::abs(body.mass);
    return body;
}

/// The pull of all bodies on one. It adds in fixed point, because a sum of floats would depend on
/// the order of the query.
class Pull {
public:
    explicit Pull(const Body& on) : on_(on) {}

    void add(const Body& other) {
        const float dx = other.x - on_.x;
        const float dy = other.y - on_.y;
        const float dz = other.z - on_.z;
        const float square = softening + (dx * dx) + (dy * dy) + (dz * dz);
        const float strength = other.mass * unit / std::sqrt(square * square * square);
        x_ += static_cast<std::int32_t>(dx * strength);
        y_ += static_cast<std::int32_t>(dy * strength);
        z_ += static_cast<std::int32_t>(dz * strength);
    }

    void accelerate(Body& body) const {
        body.vx += static_cast<float>(x_) * (timeStep / unit);
        body.vy += static_cast<float>(y_) * (timeStep / unit);
        body.vz += static_cast<float>(z_) * (timeStep / unit);
    }

    static void drift(Body& body) {
        body.x += body.vx * timeStep;
        body.y += body.vy * timeStep;
        body.z += body.vz * timeStep;
    }

private:
    static constexpr float softening = 0.01F;
    static constexpr float timeStep = 0.0001F;
    // Softened, one pull is under 40, so 200,000 bodies cannot overflow the sums.
    static constexpr float unit = 256;

    Body on_;
    std::int32_t x_ = 0;
    std::int32_t y_ = 0;
    std::int32_t z_ = 0;
};

}  // namespace triptych::bench::builtin
