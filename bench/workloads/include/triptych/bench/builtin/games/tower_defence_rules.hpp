// The data and the rules of `tower_defence`, with no ECS in sight.
//
// Creeps walk along lanes, past towers. A tower shoots at the creep in range that has come
// furthest, and the shot follows that creep until one of them is gone. One tower in four also
// chills. A creep that dies or gets through is replaced at the start of a lane.
//
// Of the entities, 75% are creeps, 5% are towers, and the shots in flight make up about the rest.
#pragma once

#include <triptych/bench/builtin/scenario.hpp>
#include <triptych/core/entity/id.hpp>

#include <algorithm>
#include <cmath>

namespace triptych::bench::builtin::tower_defence {

struct Creep {
    float speed;
    std::uint32_t serial;
};
struct Health {
    std::int32_t points;
};
struct Chilled {
    std::int32_t frames;
};
struct Tower {
    std::int32_t damage, chill, cooldown;
};
struct Shot {
    EntityId target;
    std::int32_t damage, chill;
};
/// What a renderer would want, of which a frame uses only the clock.
struct Sprite {
    float u0, v0, u1, v1, red, green, blue, alpha, width, height, depth, clock;
};

struct Recruit {
    Position position;
    Creep creep;
    Health health;
};

inline constexpr Sprite someSprite{0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0};
/// Played during set-up, so that the first shots have landed.
inline constexpr int settlingFrames = 24;

inline void animate(Sprite& sprite) { sprite.clock += dt; }

/// Takes back half of the coming stride. False once the creep has thawed.
inline bool shiver(Position& position, const Creep& creep, Chilled& chilled) {
    position.x -= creep.speed * dt / 2;
    return --chilled.frames > 0;
}

/// Moves a shot towards its target. True if it hits.
inline bool homeIn(Position& position, const Position& target) {
    constexpr float stride = 0.2F;
    const float dx = target.x - position.x;
    const float dy = target.y - position.y;
    const float distance = std::sqrt((dx * dx) + (dy * dy));
    if (distance <= stride) return true;
    position.x += dx * stride / distance;
    position.y += dy * stride / distance;
    return false;
}

TRIPTYCH_NOINLINE inline std::uint64_t hashSprite(const Position& position, const Sprite& sprite) {
    return hashOf(position.x, position.y, hashFloats(sprite));
}

TRIPTYCH_NOINLINE inline std::uint64_t hashCreep(const Creep& creep, const Health& health) {
    return hashOf(creep.serial, health.points);
}

/// The lanes, cut into cells. Each cell knows its foremost creep, and towers aim by that.
class Field {
public:
    explicit Field(const Params& params)
        : seed_(params.seed),
          creeps_(static_cast<std::uint32_t>(((3 * params.entities) + 3) / 4)),
          towers_((params.entities + 19) / 20),
          lanes_(1 + (creeps_ / (creepsPerCell * laneLength))),
          leaders_(lanes_ * laneLength) {
        gone_.reserve(creeps_);
    }

    /// Calls `enlist(recruit)` for each of the first creeps, and `build(position, tower)`.
    template <class Enlist, class Build>
    void populate(Enlist enlist, Build build) const {
        for (std::uint32_t serial = 0; serial < creeps_; ++serial) enlist(recruit(serial));
        Random random(seed_);
        for (std::size_t i = 0; i < towers_; ++i) {
            const Position place{random.between(range, laneLength - range - 1),
                                 static_cast<float>(i % lanes_) + 0.5F};
            build(place, Tower{5 + static_cast<int>(random.below(5)), i % 4 == 0 ? 8 : 0,
                               static_cast<int>(random.below(reloadFrames))});
        }
    }

    void clear() { std::fill(leaders_.begin(), leaders_.end(), Leader{}); }

    void walk(EntityId self, Position& position, const Creep& creep) {
        position.x += creep.speed * dt;
        if (position.x >= laneLength) return;
        Leader& leader = leaders_[cellOf(position)];
        // The serial number settles a tie, which the order of the query must not.
        if (std::pair(position.x, creep.serial) > std::pair(leader.x, leader.serial)) {
            leader = {position.x, creep.serial, self};
        }
    }

    /// Calls `fire(shot)` if the tower is loaded and has a creep in range.
    template <class Fire>
    void aim(const Position& position, Tower& tower, Fire fire) const {
        if (--tower.cooldown > 0) return;
        tower.cooldown = reloadFrames;
        const std::size_t own = cellOf(position);
        for (std::size_t behind = 0; behind <= 2 * range; ++behind) {
            const EntityId target = leaders_[own + range - behind].creep;
            if (target != nullEntity) return fire(Shot{target, tower.damage, tower.chill});
        }
    }

    /// True if the creep is dead or through, and then a replacement is on its way.
    bool isGone(const Position& position, const Creep& creep, const Health& health) {
        if (health.points > 0 && position.x < laneLength) return false;
        gone_.push_back(creep.serial);
        return true;
    }

    template <class Enlist>
    void reinforce(Enlist enlist) {
        for (const std::uint32_t serial : gone_) enlist(recruit(serial + creeps_));
        gone_.clear();
    }

private:
    static constexpr std::size_t laneLength = 64;
    static constexpr std::size_t creepsPerCell = 4;
    static constexpr std::size_t range = 3;  ///< cells, each way
    static constexpr int reloadFrames = 4;

    struct Leader {
        float x = -1;
        std::uint32_t serial = 0;
        EntityId creep = nullEntity;
    };

    /// The first creeps are already on their way.
    [[nodiscard]] Recruit recruit(std::uint32_t serial) const {
        Random random(hashOf(seed_, serial));
        return {{random.between(0, serial < creeps_ ? laneLength : 1),
                 static_cast<float>(random.below(lanes_))},
                {random.between(1, 2), serial},
                {1 + static_cast<int>(random.below(100))}};
    }

    static std::size_t cellOf(const Position& position) {
        return (static_cast<int>(position.y) * laneLength) + static_cast<int>(position.x);
    }

    std::uint64_t seed_;
    std::uint32_t creeps_;
    std::size_t towers_;
    std::size_t lanes_;
    std::vector<Leader> leaders_;
    std::vector<std::uint32_t> gone_;
};

}  // namespace triptych::bench::builtin::tower_defence
