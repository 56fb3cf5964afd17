// Rollback: a copy of a World's entities, and of the resources that you name, to go back to.
//
//   auto saved = snapshot<Score, Dice>(world);
//   restore(world, saved);                      // as often as you like
//
// A snapshot is itself a World, which nothing ever runs.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include <triptych/addons/world_access.hpp>

namespace triptych {
namespace detail {

template <class World>
struct SnapshotData {
    virtual ~SnapshotData() = default;
    virtual void restoreTo(World& world, RestoreOptions options) const = 0;

    World entities;
    const void* origin = nullptr;  // the World that the entities inside the values point at
};

template <class World, class... Resources>
struct SnapshotDataWith final : SnapshotData<World> {
    explicit SnapshotDataWith(const World& world) {
        this->origin = &world;
        WorldAccess<World>::copy(world, this->entities, "snapshot");
        (copyIfAny(resources, world.template resource<Resources>()), ...);
    }

    // Every copy is made before anything changes.
    void restoreTo(World& world, RestoreOptions options) const override {
        std::unique_ptr<Fresh> fresh;
        WorldAccess<World>::whileHidden(world, [&] { fresh = copyFor(world); });
        WorldAccess<World>::adopt(world, fresh->entities, options, [&] {
            (replaceResource(world, std::move(partOf<Resources>(fresh->resources))), ...);
        });
    }

private:
    struct Copies : std::unique_ptr<Resources>... {};
    struct Fresh {
        World entities;
        Copies resources;
    };

    template <class T>
    static std::unique_ptr<T>& partOf(std::unique_ptr<T>& copies) {
        return copies;
    }
    template <class T>
    static const T* valueIn(const std::unique_ptr<T>& copies) {
        return copies.get();
    }
    template <class T>
    static void copyIfAny(Copies& copies, const T* resource) {
        if (resource != nullptr) partOf<T>(copies) = std::make_unique<T>(*resource);
    }

    [[nodiscard]] std::unique_ptr<Fresh> copyFor(World& world) const {
        auto fresh = std::make_unique<Fresh>();
        WorldAccess<World>::copy(this->entities, fresh->entities, "restore");
        (copyIfAny(fresh->resources, valueIn<Resources>(resources)), ...);
        if (this->origin == &world) return fresh;

        WorldAccess<World>::rebind(fresh->entities, this->origin, world);
        Rebinder rebinder = WorldAccess<World>::rebinderFor(fresh->entities, this->origin, world);
        [[maybe_unused]] const auto rebind = [&]<class T>(const T* resource) {
            if (resource != nullptr) rebinder(*resource);
            WorldAccess<World>::requireRebound(rebinder, &typeName<T>);
        };
        (rebind(valueIn<Resources>(fresh->resources)), ...);
        return fresh;
    }

    Copies resources;
};

}  // namespace detail

template <class World>
class Snapshot;

template <class S>
void restore(BasicWorld<S>& world, const Snapshot<BasicWorld<S>>& saved,
             RestoreOptions options = {});

// It never changes, so its copies share one state. It may outlive its World.
template <class World>
class Snapshot {
public:
    Snapshot() = default;  // empty, until one is assigned to it
    explicit Snapshot(std::shared_ptr<const detail::SnapshotData<World>> data)
        : data_(std::move(data)) {}

    explicit operator bool() const { return data_ != nullptr; }

    // Without the resources.
    [[nodiscard]] MemoryUsage memoryUsage() const {
        return data_ ? data_->entities.memoryUsage() : MemoryUsage{};
    }

private:
    template <class S>
    friend void restore(BasicWorld<S>& world, const Snapshot<BasicWorld<S>>& saved,
                        RestoreOptions options);

    std::shared_ptr<const detail::SnapshotData<World>> data_;
};

template <class... Resources, class S>
[[nodiscard]] Snapshot<BasicWorld<S>> snapshot(const BasicWorld<S>& world) {
    using WorldAccess = detail::WorldAccess<BasicWorld<S>>;
    constexpr bool copyable =
        detail::distinct<std::remove_const_t<Resources>...> && (clonable<Resources> && ...);
    static_assert(copyable, "snapshot takes resource types that can be copied, once each.");
    WorldAccess::requireAtRest(world, {"snapshot"});
    if (WorldAccess::hasDeferredWork(world)) {
        reportMisuse({"snapshot"}, "deferred work is waiting, and cannot be copied",
                     "call flushCommands() first");
    }
    if constexpr (copyable) {
        using SnapshotData =
            detail::SnapshotDataWith<BasicWorld<S>, std::remove_const_t<Resources>...>;
        return Snapshot<BasicWorld<S>>(std::make_shared<const SnapshotData>(world));
    } else {
        return {};
    }
}

template <class S>
void restore(BasicWorld<S>& world, const Snapshot<BasicWorld<S>>& saved, RestoreOptions options) {
    detail::WorldAccess<BasicWorld<S>>::requireAtRest(world, {"restore"});
    if (!saved) reportMisuse({"restore"}, "the snapshot is empty", "take one with snapshot(world)");
    // A share of its own, because `saved` may be kept in a resource or a component.
    const auto data = saved.data_;
    data->restoreTo(world, options);
}

}  // namespace triptych
