// position += velocity * dt, over differently shaped worlds and with differently shaped callbacks.
#pragma once

#include <triptych/bench/builtin/movers.hpp>

#include <cmath>

namespace triptych::bench::builtin {

template <class World>
struct Iterate : Movers<World> {
    static constexpr WorkloadInfo info{.name = "iterate",
                                       .description = "position += velocity * dt"};
    using Movers<World>::Movers;
};

template <class World>
struct Fragmented : Movers<World> {
    static constexpr WorkloadInfo info{
        .name = "fragmented", .description = "iterate, with entities in 256 sets of 8 tags"};

    Fragmented(World& world, const Params& params) : Movers<World>(world, params) {
        this->spreadOver(tagSets);
    }
};

template <class World>
struct TagQuery : Fragmented<World> {
    static constexpr WorkloadInfo info{
        .name = "tag_query", .description = "fragmented, on only the half that has one tag"};

    TagQuery(World& world, const Params& params) : Fragmented<World>(world, params) {
        if constexpr (isWorld) tagged_.with<WantedTag>();
    }

    void step() {
        if constexpr (isWorld) {
            this->world().query(tagged_, [](Position& position, const Velocity& velocity) {
                advance(position, velocity);
            });
        } else {
            this->world().query([](Position& position, const Velocity& velocity, const WantedTag&) {
                advance(position, velocity);
            });
        }
    }

private:
    static constexpr bool isWorld = requires { typename World::System; };
    ComponentQuery tagged_;
};

template <class World>
struct Aged : Movers<World> {
    static constexpr WorkloadInfo info{
        .name = "aged", .description = "iterate, after long random churn", .steps = 8};

    Aged(World& world, const Params& params) : Movers<World>(world, params) { age(*this, params); }
};

template <class World>
struct AgedOptimized : Aged<World> {
    static constexpr WorkloadInfo info{.name = "aged_optimized",
                                       .description = "aged, after World::optimize()",
                                       .steps = 8,
                                       .variantOf = "aged",
                                       .sameResult = true};

    AgedOptimized(World& world, const Params& params) : Aged<World>(world, params) {
        world.optimize();
    }
};

template <class World>
struct Optimize : Aged<World> {
    static constexpr WorkloadInfo info{.name = "optimize",
                                       .description = "one World::optimize() of the aged world",
                                       .pace = Pace::once,
                                       .steps = 1,
                                       .variantOf = "aged"};
    using Aged<World>::Aged;

    void step() { this->world().optimize(); }
};

template <class World>
struct IterateCapture : Movers<World> {
    static constexpr WorkloadInfo info{.name = "iterate_capture",
                                       .description = "iterate, capturing dt by reference"};

    IterateCapture(World& world, const Params& params)
        : Movers<World>(world, params), seconds_(runTimeStep(params)) {}

    void step() {
        const float seconds = seconds_;
        this->world().query([&seconds](Position& position, const Velocity& velocity) {
            advance(position, velocity, seconds);
        });
    }

private:
    float seconds_;
};

template <class World>
struct IterateBranch : Movers<World> {
    static constexpr WorkloadInfo info{.name = "iterate_branch",
                                       .description = "iterate, moving only if velocity.x > 0"};
    using Movers<World>::Movers;

    void step() { this->world().query(callback()); }

protected:
    static auto callback() {
        return [](Position& position, const Velocity& velocity) {
            advanceIfEastward(position, velocity);
        };
    }
};

template <class World>
struct IterateBranchUnaliased : IterateBranch<World> {
    static constexpr WorkloadInfo info{.name = "iterate_branch_unaliased",
                                       .description = "iterate_branch, through unaliased()",
                                       .variantOf = "iterate_branch",
                                       .sameResult = true};
    using IterateBranch<World>::IterateBranch;

    void step() { this->world().query(unaliased(this->callback())); }
};

template <class World>
struct IterateEntity : Movers<World> {
    static constexpr WorkloadInfo info{.name = "iterate_entity",
                                       .description = "iterate, taking Entity to skip one of them"};
    using Movers<World>::Movers;

    void step() { this->world().query(callback()); }

protected:
    auto callback() {
        return [anchor = this->handles().front()](typename World::Entity self, Position& position,
                                                  const Velocity& velocity) {
            if (self.entityId() != anchor) advance(position, velocity);
        };
    }
};

template <class World>
struct IterateEntityUnaliased : IterateEntity<World> {
    static constexpr WorkloadInfo info{.name = "iterate_entity_unaliased",
                                       .description = "iterate_entity, through unaliased()",
                                       .variantOf = "iterate_entity",
                                       .sameResult = true};
    using IterateEntity<World>::IterateEntity;

    void step() { this->world().query(unaliased(this->callback())); }
};

template <class World>
struct IterateParallel : Movers<World> {
    static constexpr WorkloadInfo info{.name = "iterate_parallel",
                                       .description = "iterate, through forEachParallel",
                                       .factors = "threads",
                                       .variantOf = "iterate",
                                       .group = "other",
                                       .sameResult = true};
    using Movers<World>::Movers;

    void step() {
        everything_.forEachParallel(
            this->world(),
            [](Position& position, const Velocity& velocity) { advance(position, velocity); },
            nullptr);
    }

private:
    ComponentQuery everything_;
};

template <class World>
struct Parallel : Movers<World> {
    static constexpr WorkloadInfo info{
        .name = "parallel",
        .description = "compute-bound: 16 steps of an orbit, through forEachParallel",
        .steps = 4,
        .factors = "threads"};
    using Movers<World>::Movers;

    void step() {
        everything_.forEachParallel(
            this->world(),
            [](Position& position, Velocity& velocity) { orbit(position, velocity); }, nullptr);
    }

private:
    /// Each square root and division waits for the last, so memory is idle.
    static void orbit(Position& position, Velocity& velocity) {
        for (int i = 0; i < 16; ++i) {
            const float pull =
                dt / std::sqrt((position.x * position.x) + (position.y * position.y) + 1);
            velocity.x -= position.x * pull;
            velocity.y -= position.y * pull;
            advance(position, velocity);
        }
    }

    ComponentQuery everything_;
};

template <class World>
struct SparseMatch : Movers<World> {
    static constexpr WorkloadInfo info{
        .name = "sparse_match",
        .description = "iterate, after nine times as many entities with only a Position",
        .steps = 8,
        .group = "published"};

    SparseMatch(World& world, const Params& params) : Movers<World>(world) {
        this->addBystanders(bystandersPerMatch * params.entities);
        for (std::size_t i = 0; i < params.entities; ++i) this->spawn(i);
    }
};

template <class World>
class TinyTables {
public:
    static constexpr WorkloadInfo info{
        .name = "tiny_tables",
        .description = "update one float in 26 kinds of entity, 20 of each",
        .group = "published",
        .size = [](std::size_t) { return markerCount * entitiesPerMarker; }};

    TinyTables(World& world, const Params& params) : world_(world) {
        Random random(params.seed);
        forEachNumber<markerCount>([&](auto kind) {
            for (std::size_t i = 0; i < entitiesPerMarker; ++i) {
                const auto entity = world.create();
                world.template add<Marker<kind>>(entity);
                world.template add<Datum>(entity, randomFloats<Datum>(random));
            }
        });
    }

    void step() {
        world_.query([](Datum& datum) { update(datum); });
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world_.query([&](const Datum& datum) { sum += hashFloats(datum); });
        return sum;
    }

private:
    World& world_;
};

}  // namespace triptych::bench::builtin
