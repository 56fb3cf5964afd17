// Three kinds of entity that share some components. Shots are born and die by the thousand, and
// each looks its target up by handle in every frame.
#pragma once

#include <triptych/bench/builtin/games/game.hpp>
#include <triptych/bench/builtin/games/tower_defence_rules.hpp>

namespace triptych::bench::builtin::tower_defence {

template <class World>
class TowerDefence {
public:
    static constexpr WorkloadInfo info =
        game("tower_defence", "towers fire shots that follow creeps, and hurt or chill them", 20);

    TowerDefence(World& world, const Params& params) : world_(world), field_(params) {
        field_.populate([&](const Recruit& recruit) { enlist(recruit); },
                        [&](const Position& position, const Tower& tower) {
                            world.spawn(position, tower, someSprite);
                        });
        world.registerSystem("animation", 0, [this](World&) { animation(); });
        world.registerSystem("frost", 1, [this](World&) { frost(); });
        world.registerSystem("creeps", 2, [this](World&) { creeps(); });
        world.registerSystem("shots", 3, [this](World&) { shots(); });
        world.registerSystem("towers", 4, [this](World&) { towers(); });
        world.registerSystem("waves", 5, [this](World&) { waves(); });
        for (int frame = 0; frame < settlingFrames; ++frame) step();
    }

    void step() { world_.update(dt); }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Position& position, const Sprite& sprite) {
            sum += hashSprite(position, sprite);
        });
        world_.query(
            [&](const Creep& creep, const Health& health) { sum += hashCreep(creep, health); });
        return sum;
    }

private:
    using Id = IdOf<World>;

    void animation() {
        world_.query([](Sprite& sprite) { animate(sprite); });
    }

    void frost() {
        world_.query([&](Id self, Position& position, const Creep& creep, Chilled& chilled) {
            if (!shiver(position, creep, chilled)) world_.template remove<Chilled>(self);
        });
    }

    void creeps() {
        field_.clear();
        world_.query([&](Id self, Position& position, const Creep& creep) {
            field_.walk(static_cast<EntityId>(self), position, creep);
        });
    }

    void shots() {
        world_.query([&](Id self, Position& position, const Shot& shot) {
            const auto target = static_cast<Id>(shot.target);
            if (world_.isValid(target)) {
                if (!homeIn(position, *world_.template get<const Position>(target))) return;
                world_.template get<Health>(target)->points -= shot.damage;
                if (shot.chill > 0) addOrReplace(world_, target, Chilled{shot.chill});
            }
            world_.destroy(self);
        });
    }

    void towers() {
        world_.query([&](const Position& position, Tower& tower) {
            field_.aim(position, tower,
                       [&](const Shot& shot) { world_.spawn(position, shot, someSprite); });
        });
    }

    void waves() {
        world_.query(
            [&](Id self, const Position& position, const Creep& creep, const Health& health) {
                if (field_.isGone(position, creep, health)) world_.destroy(self);
            });
        field_.reinforce([&](const Recruit& recruit) { enlist(recruit); });
    }

    void enlist(const Recruit& recruit) {
        world_.spawn(recruit.position, recruit.creep, recruit.health, someSprite);
    }

    World& world_;
    Field field_;
};

}  // namespace triptych::bench::builtin::tower_defence
