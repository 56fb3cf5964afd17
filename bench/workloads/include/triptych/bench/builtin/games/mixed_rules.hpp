// The data and the rules of `mixed`, with no ECS in sight.
//
// Each unit has a numbered seat, and three in four of them move. In each frame one in a hundred
// catches fire, and as many are hasted, for up to eight frames. Fire kills about one unit in a
// thousand a frame, and a new one takes its seat.
#pragma once

#include <triptych/bench/builtin/scenario.hpp>

namespace triptych::bench::builtin::mixed {

/// A character sheet, of which a frame uses only the stamina.
struct Attributes {
    float strength, agility, intellect, vitality, armour, dodge, block, stamina;
    float mana, luck, sight, hearing, stealth, charm, courage, weight;
};
struct Health {
    std::int32_t points;
    std::uint32_t seat;
};
struct Burning {
    std::int32_t damage, frames;
};
struct Hasted {
    float bonus;
    std::int32_t frames;
};

struct Recruit {
    Position position;
    Velocity velocity;
    Attributes attributes;
    Health health;
};

inline constexpr int longestStatus = 8;
/// Played during set-up, so that statuses end as often as they begin.
inline constexpr int settlingFrames = longestStatus;

inline bool moves(std::size_t seat) { return seat % 4 != 3; }

inline void recover(Attributes& attributes) { attributes.stamina += dt; }

/// False once the status has run out.
inline bool hurry(Position& position, const Velocity& velocity, Hasted& hasted) {
    advance(position, velocity, hasted.bonus * dt);
    return --hasted.frames > 0;
}

/// False once the status has run out.
inline bool burn(Health& health, Burning& burning) {
    health.points -= burning.damage;
    return --burning.frames > 0;
}

TRIPTYCH_NOINLINE inline std::uint64_t hashUnit(const Position& position,
                                                const Attributes& attributes,
                                                const Health& health) {
    return hashOf(position.x, position.y, hashFloats(attributes), health.points, health.seat);
}

TRIPTYCH_NOINLINE inline std::uint64_t hashFire(const Health& health, const Burning& burning) {
    return hashOf(health.seat, burning.damage, burning.frames);
}

/// Decides who is born and who is struck.
class Fate {
public:
    explicit Fate(const Params& params) : seats_(params.entities), random_(params.seed) {
        fallen_.reserve(seats_);
    }

    /// It draws nothing from `random_`, since seats fall vacant in the order of a query.
    [[nodiscard]] Recruit recruit(std::uint32_t seat) const {
        Random random(hashOf(generation_, seat));
        return {randomFloats<Position>(random),
                randomFloats<Velocity>(random),
                randomFloats<Attributes>(random),
                {1 + static_cast<std::int32_t>(random.below(100)), seat}};
    }

    /// True if the unit is dead, and then a replacement is on its way.
    bool falls(const Health& health) {
        if (health.points > 0) return false;
        fallen_.push_back(health.seat);
        return true;
    }

    template <class Enlist>
    void reinforce(Enlist enlist) {
        generation_ = random_.next();
        for (const std::uint32_t seat : fallen_) enlist(recruit(seat));
        fallen_.clear();
    }

    /// Calls `afflict(seat, status)` for each of this frame's new statuses.
    template <class Afflict>
    void strike(Afflict afflict) {
        const auto frames = [&] { return 1 + static_cast<int>(random_.below(longestStatus)); };
        for (std::size_t i = 0; i < (seats_ + 99) / 100; ++i) {
            const std::size_t victim = random_.below(seats_);
            afflict(victim, Burning{2, frames()});
            const std::size_t runner = random_.below(seats_);
            afflict(moves(runner) ? runner : runner - 1, Hasted{0.5F, frames()});
        }
    }

private:
    std::size_t seats_;
    Random random_;
    std::uint64_t generation_ = random_.next();
    std::vector<std::uint32_t> fallen_;
};

}  // namespace triptych::bench::builtin::mixed
