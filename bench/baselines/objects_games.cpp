// The games as objects. Each object does in one update what the systems do to it in turn, and a
// status is an optional member.
#include "baselines/objects.hpp"

#include <triptych/bench/builtin/games/boids_rules.hpp>
#include <triptych/bench/builtin/games/mixed_rules.hpp>
#include <triptych/bench/builtin/games/tower_defence_rules.hpp>

namespace triptych::bench::objects {
namespace {

struct Adventurer : mixed::Recruit {
    using Game = mixed::Fate;
    std::optional<mixed::Burning> burning{};
    std::optional<mixed::Hasted> hasted{};

    void suffer(mixed::Burning status) { burning = status; }
    void suffer(mixed::Hasted status) { hasted = status; }

    bool update(Game& fate) {
        if (mixed::moves(health.seat)) advance(position, velocity);
        recover(attributes);
        if (hasted && !hurry(position, velocity, *hasted)) hasted.reset();
        if (!burning) return true;
        if (!burn(health, *burning)) burning.reset();
        return !fate.falls(health);
    }

    [[nodiscard]] std::uint64_t hash() const {
        return hashUnit(position, attributes, health) + (burning ? hashFire(health, *burning) : 0);
    }
};

template <class Adventurers>
struct Arena {
    Adventurers& units;
    mixed::Fate fate;
    std::vector<std::uint32_t> seats;

    Arena(Adventurers& list, const Params& params)
        : units(list), fate(params), seats(params.entities) {
        for (std::uint32_t seat = 0; seat < seats.size(); ++seat) enlist(fate.recruit(seat));
        for (int frame = 0; frame < mixed::settlingFrames; ++frame) step();
    }

    void step() {
        units.update(fate);
        fate.reinforce([&](const mixed::Recruit& recruit) { enlist(recruit); });
        fate.strike([&](std::size_t seat, auto status) { units[seats[seat]].suffer(status); });
    }

    std::uint64_t checksum() { return units.checksum(); }
    void enlist(const mixed::Recruit& unit) { seats[unit.health.seat] = units.add({unit}); }
};

struct Boid : boids::Hatchling {
    using Game = boids::Sky;
    std::optional<boids::Startled> startled{};

    bool update(Game& sky) {
        sky.post(position, velocity);
        return true;
    }

    bool lateUpdate(Game& sky) {
        boids::Steering steering = sky.steer(position, velocity, temperament);
        if (startled && !flee(steering, velocity, *startled)) startled.reset();
        sky.fly(position, velocity, steering, temperament);
        flap(plumage);
        if (sky.isNearHawk(position)) startled = boids::justStartled;
        return true;
    }

    [[nodiscard]] std::uint64_t hash() const { return hashBoid(position, velocity, plumage); }
};

struct Hunter : boids::Hawk {
    using Game = boids::Sky;

    bool update(Game& sky) {
        sky.hunt(*this);
        return true;
    }
};

template <template <class> class Slot>
struct Birds {
    List<Slot, Boid> flock;
    List<Slot, Hunter> hawks;
};

template <class Lists>
struct Flight {
    Lists& birds;
    boids::Sky sky;

    Flight(Lists& lists, const Params& params) : birds(lists), sky(params) {
        sky.populate(
            params, [&](const boids::Hatchling& boid) { birds.flock.add({boid}); },
            [&](const boids::Hawk& hawk) { birds.hawks.add({hawk}); });
        for (int frame = 0; frame < boids::settlingFrames; ++frame) step();
    }

    void step() {
        birds.flock.update(sky);
        sky.sort();
        birds.hawks.update(sky);
        birds.flock.lateUpdate(sky);
    }

    std::uint64_t checksum() { return birds.flock.checksum(); }
};

namespace td = tower_defence;

struct Walker : td::Recruit {
    using Game = td::Field;
    td::Sprite sprite = td::someSprite;
    std::optional<td::Chilled> chilled{};
    EntityId id{};  ///< its handle and its serial number, by which a shot knows it again

    bool update(Game& field) {
        animate(sprite);
        if (chilled && !shiver(position, creep, *chilled)) chilled.reset();
        field.walk(id, position, creep);
        return true;
    }

    bool lateUpdate(Game& field) { return !field.isGone(position, creep, health); }

    [[nodiscard]] std::uint64_t hash() const {
        return hashSprite(position, sprite) + hashCreep(creep, health);
    }
};

struct Drawn {
    Position position;
    td::Sprite sprite = td::someSprite;

    [[nodiscard]] std::uint64_t hash() const { return hashSprite(position, sprite); }
};

template <template <class> class Slot>
struct Lanes {
    struct Missile : Drawn {
        using Game = List<Slot, Walker>;
        td::Shot shot;

        bool update(Game& creeps) {
            animate(sprite);
            if (!creeps.contains(indexOf(shot.target))) return false;
            Walker& target = creeps[indexOf(shot.target)];
            if (target.id != shot.target) return false;
            if (!td::homeIn(position, target.position)) return true;
            target.health.points -= shot.damage;
            if (shot.chill > 0) target.chilled = td::Chilled{shot.chill};
            return false;
        }
    };

    struct Turret : Drawn {
        struct Game {
            const td::Field& field;
            List<Slot, Missile>& shots;
        };
        td::Tower tower;

        bool update(Game& game) {
            animate(sprite);
            game.field.aim(position, tower,
                           [&](const td::Shot& shot) { game.shots.add({{position}, shot}); });
            return true;
        }
    };

    List<Slot, Walker> creeps;
    List<Slot, Missile> shots;
    List<Slot, Turret> towers;
};

template <class Lists>
struct Siege {
    Lists& lanes;
    td::Field field;

    Siege(Lists& lists, const Params& params) : lanes(lists), field(params) {
        field.populate(
            [&](const td::Recruit& recruit) { enlist(recruit); },
            [&](Position place, td::Tower tower) { lanes.towers.add({{place}, tower}); });
        for (int frame = 0; frame < td::settlingFrames; ++frame) step();
    }

    void step() {
        field.clear();
        lanes.creeps.update(field);
        lanes.shots.update(lanes.creeps);
        typename Lists::Turret::Game view{field, lanes.shots};
        lanes.towers.update(view);
        lanes.creeps.lateUpdate(field);
        field.reinforce([&](const td::Recruit& recruit) { enlist(recruit); });
    }

    std::uint64_t checksum() {
        return lanes.creeps.checksum() + lanes.shots.checksum() + lanes.towers.checksum();
    }

    void enlist(const td::Recruit& recruit) {
        const std::uint32_t handle = lanes.creeps.add({recruit});
        lanes.creeps[handle].id = makeEntityId(handle, recruit.creep.serial);
    }
};

template <template <class> class Slot>
bool addGames(std::string_view name) {
    column<List<Slot, Adventurer>>(name).template add<Arena>("mixed");
    column<Birds<Slot>>(name).template add<Flight>("boids");
    column<Lanes<Slot>>(name).template add<Siege>("tower_defence");
    return true;
}

[[maybe_unused]] const bool registered =
    addGames<InPlace>("objects") && addGames<OnHeap>("virtual");

}  // namespace
}  // namespace triptych::bench::objects
