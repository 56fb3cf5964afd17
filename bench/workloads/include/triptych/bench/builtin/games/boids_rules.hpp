// The data and the rules of `boids`, with no ECS in sight.
//
// A boid keeps its distance from the boids that it sees, matches their velocity, and makes for
// their centre. It sees as far as one cell of a grid, which holds two boids a cell on average. A
// few hawks cross the sky, and startle the boids in their cell.
#pragma once

#include <triptych/bench/builtin/scenario.hpp>

#include <algorithm>
#include <cmath>

namespace triptych::bench::builtin::boids {

struct Steering {
    float x, y;
};
/// How much a boid cares for each of the three rules.
struct Temperament {
    float separation, alignment, cohesion, topSpeed;
};
/// What a renderer would want, of which a frame uses only the wingbeat.
struct Plumage {
    float red, green, blue, gloss, span, length, tail, wingbeat, u0, v0, u1, v1;
};
struct Startled {
    std::int32_t frames;
};
struct Hawk {
    float x, y, vx, vy;
};

struct Hatchling {
    Position position;
    Velocity velocity;
    Temperament temperament;
    Plumage plumage;
};

inline constexpr Startled justStartled{3};
/// Played during set-up, so that as many boids calm down as are startled.
inline constexpr int settlingFrames = justStartled.frames;

/// False once the boid is calm again.
inline bool flee(Steering& steering, const Velocity& velocity, Startled& startled) {
    steering.x += 8 * velocity.x;
    steering.y += 8 * velocity.y;
    return --startled.frames > 0;
}

inline void flap(Plumage& plumage) { plumage.wingbeat += dt; }

TRIPTYCH_NOINLINE inline std::uint64_t hashBoid(const Position& position, const Velocity& velocity,
                                                const Plumage& plumage) {
    return hashOf(hashMover(position, velocity), hashFloats(plumage));
}

/// The grid. Boids are posted to it, then it is sorted, and then they steer by it.
class Sky {
public:
    explicit Sky(const Params& params)
        : side_(1 + static_cast<std::size_t>(std::sqrt(params.entities / 2))),
          ends_(width() * width()),
          hawkSeen_(ends_.size()) {}

    /// Calls `boid(hatchling)` or `hawk(hawk)` for each entity. One in 200 is a hawk.
    template <class MakeBoid, class MakeHawk>
    void populate(const Params& params, MakeBoid boid, MakeHawk hawk) const {
        Random random(params.seed);
        const auto side = static_cast<float>(side_);
        for (std::size_t i = 1; i <= params.entities; ++i) {
            const Position place{random.between(0, side), random.between(0, side)};
            const Velocity speed{random.between(-3, 3), random.between(-3, 3)};
            if (i % 200 == 0) {
                hawk(Hawk{place.x, place.y, 10 * speed.x, 10 * speed.y});
                continue;
            }
            const Temperament temperament{random.between(6, 9), random.between(1, 2),
                                          random.between(1, 2), random.between(3, 4)};
            boid(Hatchling{place, speed, temperament, randomFloats<Plumage>(random)});
        }
    }

    void post(const Position& position, const Velocity& velocity) {
        posted_.push_back(sightingOf(position, velocity));
    }

    /// A counting sort by cell, which begins the next frame.
    void sort() {
        std::fill(ends_.begin(), ends_.end(), 0);
        for (const Sighting& boid : posted_) ++ends_[cellOf(boid.x, boid.y)];
        std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
        sorted_.resize(posted_.size());
        for (const Sighting& boid : posted_) sorted_[ends_[cellOf(boid.x, boid.y)]++] = boid;
        posted_.clear();
        ++frame_;
    }

    [[nodiscard]] Steering steer(const Position& position, const Velocity& velocity,
                                 const Temperament& temperament) const {
        const Sighting self = sightingOf(position, velocity);
        const std::size_t cell = cellOf(self.x, self.y);
        Neighbours seen;
        for (const std::size_t middle : {cell - width(), cell, cell + width()}) {
            for (std::uint32_t i = ends_[middle - 2]; i < ends_[middle + 1]; ++i) {
                seen.add(self, sorted_[i]);
            }
        }
        // The boid itself is among them, so the count is at least 1.
        const float share = 1.0F / static_cast<float>(unit * seen.count);
        const auto blend = [&](std::int32_t crowding, std::int32_t drift, std::int32_t centre) {
            return share * ((temperament.alignment * static_cast<float>(drift)) +
                            (temperament.cohesion * static_cast<float>(centre)) -
                            (temperament.separation * static_cast<float>(crowding)));
        };
        return {blend(seen.crowdingX, seen.all.vx, seen.all.x),
                blend(seen.crowdingY, seen.all.vy, seen.all.y)};
    }

    void fly(Position& position, Velocity& velocity, const Steering& steering,
             const Temperament& temperament) const {
        const float x = velocity.x + (steering.x * dt);
        const float y = velocity.y + (steering.y * dt);
        const float speed = std::sqrt((x * x) + (y * y));
        const float brake = temperament.topSpeed / std::max(speed, temperament.topSpeed);
        velocity = {x * brake, y * brake};
        position = {wrapped(position.x + (velocity.x * dt)),
                    wrapped(position.y + (velocity.y * dt))};
    }

    void hunt(Hawk& hawk) {
        hawk.x = wrapped(hawk.x + (hawk.vx * dt));
        hawk.y = wrapped(hawk.y + (hawk.vy * dt));
        hawkSeen_[cellOf(fixed(hawk.x), fixed(hawk.y))] = frame_;
    }

    [[nodiscard]] bool isNearHawk(const Position& position) const {
        return hawkSeen_[cellOf(fixed(position.x), fixed(position.y))] == frame_;
    }

private:
    static constexpr std::int32_t unit = 256;  ///< a cell's side, in fixed point

    /// In fixed point, because a sum of floats would depend on the order of the query.
    struct Sighting {
        std::int32_t x, y, vx, vy;
    };

    /// Sums over the boids in sight, relative to the one that looks.
    struct Neighbours {
        std::int32_t count = 0;
        Sighting all{};
        std::int32_t crowdingX = 0;
        std::int32_t crowdingY = 0;

        /// It multiplies by 0 or 1, since no processor could predict a branch here.
        void add(const Sighting& self, const Sighting& other) {
            const std::int32_t dx = other.x - self.x;
            const std::int32_t dy = other.y - self.y;
            const std::int32_t inSight = (dx * dx) + (dy * dy) < unit * unit ? 1 : 0;
            const std::int32_t tooClose = (dx * dx) + (dy * dy) < unit * unit / 4 ? 1 : 0;
            count += inSight;
            all.x += inSight * dx;
            all.y += inSight * dy;
            all.vx += inSight * (other.vx - self.vx);
            all.vy += inSight * (other.vy - self.vy);
            crowdingX += tooClose * dx;
            crowdingY += tooClose * dy;
        }
    };

    static std::int32_t fixed(float value) { return static_cast<std::int32_t>(value * unit); }
    static Sighting sightingOf(const Position& position, const Velocity& velocity) {
        return {fixed(position.x), fixed(position.y), fixed(velocity.x), fixed(velocity.y)};
    }

    /// Two empty cells on each side save `steer` from checking for the edge.
    [[nodiscard]] std::size_t width() const { return side_ + 4; }
    [[nodiscard]] std::size_t cellOf(std::int32_t x, std::int32_t y) const {
        return (((y / unit) + 2) * width()) + (x / unit) + 2;
    }

    [[nodiscard]] float wrapped(float place) const {
        const auto side = static_cast<float>(side_);
        return place + (place < 0 ? side : 0) - (place >= side ? side : 0);
    }

    std::size_t side_;
    std::vector<std::uint32_t> ends_;      ///< per cell: where its boids end in `sorted_`
    std::vector<std::uint32_t> hawkSeen_;  ///< per cell: the last frame with a hawk in it
    std::vector<Sighting> posted_;
    std::vector<Sighting> sorted_;
    std::uint32_t frame_ = 0;
};

}  // namespace triptych::bench::builtin::boids
