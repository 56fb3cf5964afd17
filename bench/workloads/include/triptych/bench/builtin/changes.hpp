// Workloads that go through handles: creating, destroying, looking up, adding and removing.
#pragma once

#include <triptych/bench/builtin/movers.hpp>

namespace triptych::bench::builtin {

template <class World>
struct Create : Movers<World> {
    static constexpr WorkloadInfo info{
        .name = "create",
        .description = "create an entity, then add Position and Velocity",
        .pace = Pace::once,
        .steps = 3};

    Create(World& world, const Params& params) : Movers<World>(world), count_(params.entities) {}

    void step() {
        if constexpr (TakesRanges<World>) {
            this->handles().resize(count_);
            this->world().createRange(
                this->handles(), [](std::size_t i) { return positionOf(i); },
                [](std::size_t i) { return velocityOf(i); });
        } else {
            for (std::size_t i = 0; i < count_; ++i) this->spawn(i);
        }
    }

private:
    std::size_t count_;
};

template <class World>
struct CreateBulk : Movers<World> {
    static constexpr WorkloadInfo info{.name = "create_bulk",
                                       .description = "createMany with Position and Velocity",
                                       .pace = Pace::once,
                                       .steps = 3};

    CreateBulk(World& world, const Params& params)
        : Movers<World>(world), count_(params.entities) {}

    void step() { made_ = this->world().createMany(count_, positionOf(1), velocityOf(1)); }

private:
    std::size_t count_;
    std::vector<typename World::Entity> made_;
};

template <class World>
struct Destroy : Movers<World> {
    static constexpr WorkloadInfo info{.name = "destroy",
                                       .description = "destroy each entity, then flush",
                                       .pace = Pace::once,
                                       .steps = 3};
    using Movers<World>::Movers;

    void step() {
        destroyEach(this->world(), this->handles());
        this->bury();
    }

    std::uint64_t checksum() {
        return Movers<World>::checksum() +
               hashOf(this->handles().size() - this->world().entityCount());
    }
};

template <class World>
struct RandomGet : Movers<World> {
    static constexpr WorkloadInfo info{.name = "random_get",
                                       .description = "read Position by handle, in shuffled order",
                                       .steps = 8};

    RandomGet(World& world, const Params& params) : Movers<World>(world, params) {
        Random random(params.seed);
        shuffle(this->handles(), random);
    }

    void step() {
        World& world = this->world();
        std::uint64_t sum = 0;
        for (const auto entity : this->handles()) {
            sum += bitsOf(*world.template get<Position>(entity));
        }
        total_ += sum;
    }

    [[nodiscard]] std::uint64_t checksum() const { return total_; }

private:
    std::uint64_t total_ = 0;
};

template <class World>
struct AddRemove : Movers<World> {
    static constexpr WorkloadInfo info{
        .name = "add_remove",
        .description = "add an 8-byte component to all, then remove it from all",
        .steps = 3};
    using Movers<World>::Movers;

    void step() {
        addToAll();
        removeFromEach<Boost>(this->world(), this->handles());
    }

    /// A whole step leaves no trace, so this also looks at the middle of one.
    std::uint64_t checksum() {
        const std::uint64_t leftOver = boosted();
        addToAll();
        return hashOf(leftOver, boosted(), Movers<World>::checksum());
    }

private:
    void addToAll() { addToEach(this->world(), this->handles(), someBoost); }

    std::uint64_t boosted() {
        std::uint64_t sum = 0;
        this->world().query([&](const Boost& boost) { sum += hashFloats(boost); });
        return sum;
    }
};

template <class World>
struct AddRemoveWide : AddRemove<World> {
    static constexpr WorkloadInfo info{
        .name = "add_remove_wide",
        .description = "add_remove, on entities with ten more 16-byte components",
        .steps = 3,
        .group = "published"};

    AddRemoveWide(World& world, const Params& params) : AddRemove<World>(world, params) {
        for (const auto entity : this->handles()) {
            forEachNumber<ballastCount>([&](auto n) { world.template add<Ballast<n>>(entity); });
        }
    }
};

/// One round of the `memory` command.
template <class World>
struct Turnover : Movers<World> {
    static constexpr WorkloadInfo info{.name = "turnover",
                                       .description = "create, iterate, destroy and flush",
                                       .steps = 3,
                                       .group = "other"};

    Turnover(World& world, const Params& params) : Movers<World>(world) {
        this->handles().resize(params.entities);
    }

    void step() {
        const std::size_t count = this->handles().size();
        for (std::size_t i = 0; i < count; ++i) this->revive(i);
        Movers<World>::step();
        total_ += Movers<World>::checksum();
        for (std::size_t i = 0; i < count; ++i) this->kill(i);
        this->bury();
    }

    [[nodiscard]] std::uint64_t checksum() const { return total_; }

private:
    std::uint64_t total_ = 0;
};

}  // namespace triptych::bench::builtin
