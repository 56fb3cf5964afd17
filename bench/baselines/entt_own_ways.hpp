// The workloads in which a user of EnTT would take another way than a World's user.
#pragma once

#include "baselines/entt_world.hpp"

#include <triptych/bench/builtin/fields.hpp>
#include <triptych/bench/builtin/frame.hpp>
#include <triptych/bench/builtin/iteration.hpp>
#include <triptych/bench/builtin/simulation_rules.hpp>

#include <vector>

namespace triptych::bench::stores {

/// EnTT's answer to World::optimize(): no group, and one pool sorted like the other.
template <class Store>
struct Sort : Aged<Store> {
    using Aged<Store>::Aged;

    void step() { this->world().registry().template sort<Velocity, Position>(); }
};

template <class Store>
struct AgedAndSorted : Sort<Store> {
    AgedAndSorted(Store& store, const Params& params) : Sort<Store>(store, params) {
        Sort<Store>::step();
    }

    /// Every entity has both components, so the sorted pools agree row for row.
    void step() {
        Registry& registry = this->world().registry();
        auto& places = registry.storage<Position>();
        eachInPages(
            places.size(), [](Position& place, const Velocity& speed) { advance(place, speed); },
            places, registry.storage<Velocity>());
    }
};

/// A group that owns the tag too keeps the tagged entities side by side. The Store has no group.
template <Form How>
struct TagQueryIn {
    template <class Store>
    struct On : TagQuery<Store> {
        On(Store& store, const Params& params) : TagQuery<Store>(store, params) {
            if constexpr (How != Form::view) group();
        }

        void step() {
            Registry& registry = this->world().registry();
            const auto move = [](Position& place, const Velocity& speed) { advance(place, speed); };
            if constexpr (How == Form::view) {
                registry.view<Position, Velocity, WantedTag>().each(move);
            } else if constexpr (How == Form::group) {
                group().each(move);
            } else {
                eachInPages(group().size(), move, registry.storage<Position>(),
                            registry.storage<Velocity>());
            }
        }

    private:
        auto group() {
            return this->world().registry().template group<Position, Velocity, WantedTag>();
        }
    };
};

/// An entity of EnTT cannot destroy itself.
template <class Store>
struct OneFieldAndRegistry : OneField<Store> {
    using OneField<Store>::OneField;

    void step() {
        this->world().query([&store = this->world()](EnttId self, Wide& wide) {
            bumpOneField(wide);
            if (isSpent(wide.f7)) store.destroy(self);
        });
    }
};

/// Every soldier has the four types of the main group. The Weapon, which some lack, gets a second
/// group, which looks up what the first one owns.
template <Form How>
struct Army : Entt<How, Together<Soldier, Health, Position, Velocity>, Weapon> {
    template <class F>
    void query(F callback) {
        if constexpr (std::is_invocable_v<F, Position&, Soldier&, Weapon&>) {
            this->registry()
                .template group<Weapon>(entt::get<Position, Soldier>)
                .each([&](Weapon& weapon, Position& place, Soldier& soldier) {
                    callback(place, soldier, weapon);
                });
        } else {
            Army::Imitation::query(callback);
        }
    }

    template <class F>
    void registerSystem(const char* name, int priority, F run) {
        Army::Imitation::registerSystem(name, priority, [this, run](auto&) { run(*this); });
    }
};

template <class Store>
class LifeInPools {
public:
    LifeInPools(Store& store, const Params& params) : registry_(store.registry()), board_(params) {
        board_.populate([&](Cell cell, bool alive) {
            const EnttId entity = store.spawn(cell);
            if (alive) registry_.emplace<Alive>(entity);
        });
    }

    void step() {
        [[maybe_unused]] auto& alive = registry_.storage<Alive>();
        board_.clear();
        living().each([&](const Cell& cell) { board_.post(cell, true); });
        living().each([&](EnttId self, const Cell& cell) {
            if (board_.livesNext(cell)) return;
            if constexpr (Store::form == Form::best) {
                alive.erase(self);
            } else {
                registry_.erase<Alive>(self);
            }
        });
        // A birth would reorder the group under this loop, so they wait for its end.
        registry_.view<Cell>(entt::exclude<Alive>).each([&](EnttId self, const Cell& cell) {
            if (board_.livesNext(cell)) born_.push_back(self);
        });
        registry_.insert<Alive>(born_.begin(), born_.end());
        born_.clear();
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        living().each([&](const Cell& cell) { sum += hashOf(cell.x, cell.y); });
        return sum;
    }

private:
    /// The best form has no group, which would move a Cell at each birth and death.
    auto living() {
        if constexpr (Store::form == Form::group) {
            return registry_.group<Cell, Alive>();
        } else {
            return registry_.view<Cell, Alive>();
        }
    }

    Registry& registry_;
    Board board_;
    std::vector<EnttId> born_;
};

}  // namespace triptych::bench::stores
