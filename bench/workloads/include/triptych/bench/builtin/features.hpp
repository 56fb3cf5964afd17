// What a game pays for ranges, sorting, snapshots and watches. Each workload has a baseline, which
// docs/benchmarks.md holds it against.
//
// The rest of the group needs no code of its own: it runs other workloads with other options.
#pragma once

#include <triptych/bench/builtin/movers.hpp>
#include <triptych/bench/registry.hpp>
#include <triptych/snapshot.hpp>
#include <triptych/watch.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace triptych::bench::builtin {

template <class World>
struct IterateRange : Movers<World> {
    static constexpr WorkloadInfo info{.name = "iterate_range",
                                       .description = "iterate, as a loop over World::each",
                                       .variantOf = "iterate",
                                       .group = featureGroup,
                                       .sameResult = true};
    using Movers<World>::Movers;

    void step() {
        for (auto [entity, position, velocity] :
             this->world().template each<Position, const Velocity>()) {
            advance(position, velocity);
        }
    }
};

/// Entities at random places, and a picture of them that depends on the order of drawing.
template <class World>
class Scene {
public:
    Scene(World& world, const Params& params) : world_(world) {
        Random random(params.seed);
        for (std::size_t i = 0; i < params.entities; ++i) {
            world.template add<Position>(world.create(), randomFloats<Position>(random));
        }
    }

    [[nodiscard]] std::uint64_t checksum() const { return picture_; }

protected:
    void draw(const Position& position) { picture_ = (picture_ * 31) + bitsOf(position); }

    World& world_;

private:
    std::uint64_t picture_ = 0;
};

template <class World>
struct Sorted : Scene<World> {
    static constexpr WorkloadInfo info{.name = "sorted",
                                       .description = "visit by ascending y, through querySorted",
                                       .steps = 4,
                                       .variantOf = "sorted_by_hand",
                                       .group = featureGroup,
                                       .sameResult = true};
    using Scene<World>::Scene;

    void step() {
        this->world_.querySorted(
            ComponentQuery(), [](const Position& position) { return position.y; },
            [this](const Position& position) { this->draw(position); });
    }
};

template <class World>
class SortedByHand : public Scene<World> {
public:
    static constexpr WorkloadInfo info{.name = "sorted_by_hand",
                                       .description = "collect each y, call std::sort, and visit",
                                       .steps = 4,
                                       .group = featureGroup};
    using Scene<World>::Scene;

    void step() {
        World& world = this->world_;
        keys_.clear();
        world.query([this](EntityId entity, const Position& position) {
            keys_.push_back({position.y, indexOf(entity)});
        });
        std::sort(keys_.begin(), keys_.end(),
                  [](Key a, Key b) { return a.y < b.y || (a.y == b.y && a.index < b.index); });
        for (const Key key : keys_) {
            this->draw(*typename World::Entity(key.index, &world).template get<Position>());
        }
    }

private:
    /// An index is half the size of an id, so there is less to move.
    struct Key {
        float y;
        std::uint32_t index;
    };

    std::vector<Key> keys_;  // kept, so that a step allocates nothing
};

/// A step trades the present for the state that the last step saved. The entities move between
/// steps, so the checksum is wrong unless both halves do their work.
template <class World>
class Rollback : public Movers<World> {
public:
    static constexpr WorkloadInfo info{.name = "rollback",
                                       .description = "take a snapshot, and restore the one before",
                                       .pace = Pace::frames,
                                       .steps = 8,
                                       .group = featureGroup};

    Rollback(World& world, const Params& params)
        : Movers<World>(world, params), saved_(snapshot(world)) {}

    void betweenSteps() { Movers<World>::step(); }
    void step() { restore(this->world(), std::exchange(saved_, snapshot(this->world()))); }

private:
    Snapshot<World> saved_;
};

template <class World>
class Poll : public Movers<World> {
public:
    static constexpr WorkloadInfo info{.name = "poll",
                                       .description = "poll a watch on Position, with 1% changed",
                                       .pace = Pace::frames,
                                       .steps = 8,
                                       .variantOf = "iterate",
                                       .group = featureGroup};

    Poll(World& world, const Params& params)
        : Movers<World>(world, params), watch_(watch<Position>(world)), random_(params.seed) {}

    /// Moves one entity, at random, in each hundred.
    void betweenSteps() {
        const std::vector<EntityId>& all = this->handles();
        for (std::size_t first = 0; first < all.size(); first += 100) {
            const std::size_t choices = std::min<std::size_t>(100, all.size() - first);
            this->world().template get<Position>(all[first + random_.below(choices)])->x += 1;
        }
    }

    void step() {
        for (const EntityId entity : watch_.poll().changed) seen_ += indexOf(entity) + 1;
    }

    [[nodiscard]] std::uint64_t checksum() const { return seen_; }

private:
    Watch<Position, World> watch_;
    Random random_;
    std::uint64_t seen_ = 0;
};

}  // namespace triptych::bench::builtin
