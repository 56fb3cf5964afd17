// Making entities whole, and operations on many at once. Each has the result of the calls that it
// replaces, except that observers hear of a new entity only when it has all of its components. If
// a copy throws, or memory runs out, nothing is created.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
template <class... Ts>
auto BasicWorld<S>::spawn(Ts&&... values) -> Entity {
    static_assert(detail::areValues<Ts...>,
                  "spawn takes one value of each component type: write *handle to copy one from "
                  "another entity, and std::move(value) if it cannot be copied.");
    if constexpr (detail::areValues<Ts...> &&
                  (detail::checkValue<std::remove_cvref_t<Ts>>() && ...)) {
        monitor_.template onSpawn<std::remove_cvref_t<Ts>...>(1);
        const detail::Bundle& bundle = detail::bundleOfTypes<S, std::remove_cvref_t<Ts>...>();
        if constexpr (detail::arePlainAndSmall<std::remove_cvref_t<Ts>...>) {
            return {spawnPlain(bundle, values...), this};
        } else {
            commands_.parallel().requireOwnerThread({"spawn"});
            auto scope = commands_.openScope();
            const EntityId id =
                queueSpawn(bundle, packInQueue(bundle, static_cast<Ts&&>(values)...));
            scope.close();
            return {id, this};
        }
    } else {
        return {};
    }
}

// In a system this is one command, and a store of each value. All else is for `spawnPacked`.
template <class S>
template <class... Ts>
TRIPTYCH_RELEASE_INLINE inline EntityId BasicWorld<S>::spawnPlain(const detail::Bundle& bundle,
                                                                  const Ts&... values) {
    detail::CommandQueue& queue = commands_.queue();
    if (commands_.isQueueing() && queue.hasRoomFor<detail::Packed<Ts...>>()) {
        const EntityId id = registry_.entities().acquire();
        queue.pushSpawnUnchecked(id, bundle, values...);
        monitor_.onCreate(id);
        return id;
    }
    detail::Packed<Ts...> packed;
    detail::packPlain(&packed, values...);
    return spawnPacked(bundle, &packed);
}

template <class S>
EntityId BasicWorld<S>::spawnPacked(const detail::Bundle& bundle, void* values) {
    commands_.parallel().requireOwnerThread({"spawn"});
    if (commands_.isIdle()) {
        if (const EntityId id = applier_.spawnAtOnce(bundle, values); id != nullEntity) {
            monitor_.onCreate(id);
            return id;
        }
    }
    auto scope = commands_.openScope();
    void* const room = commands_.queue().allocate(bundle.size, bundle.alignment);
    const EntityId id = queueSpawn(bundle, std::memcpy(room, values, bundle.size));
    scope.close();
    return id;
}

// Needs a scope, because a constructor may ask for changes of its own.
template <class S>
template <class... Ts>
void* BasicWorld<S>::packInQueue(const detail::Bundle& bundle, Ts&&... values) {
    detail::CommandQueue& queue = commands_.queue();
    queue.recycleEvenIfUnused();
    void* const room = queue.allocate(bundle.size, bundle.alignment);
    detail::pack(bundle, room, static_cast<Ts&&>(values)...);
    return room;
}

// Takes over the values, which are in the queue's arena.
template <class S>
EntityId BasicWorld<S>::queueSpawn(const detail::Bundle& bundle, void* values) {
    Command spawn = detail::spawning(nullEntity, bundle, values);
    const auto prepare = [&] {
        commands_.queue().makeRoom();
        spawn.entity = registry_.entities().acquire();
    };
    detail::allOrNothing(prepare, [&] { spawn.dispose(); });
    commands_.queue().pushUnchecked(spawn);
    monitor_.onCreate(spawn.entity);
    return spawn.entity;
}

template <class S>
template <class... Ts>
auto BasicWorld<S>::createMany(std::size_t howMany, const Ts&... values) -> std::vector<Entity> {
    constexpr bool areValues = detail::distinct<Ts...> &&
                               ((std::is_copy_constructible_v<Ts> && !detail::isHandle<Ts>) && ...);
    static_assert(areValues, "createMany takes one copyable value of each component type.");
    commands_.parallel().requireOwnerThread({"createMany"});
    registry_.entities().reserve(howMany);
    std::vector<Entity> created;
    created.reserve(howMany);
    if constexpr (areValues && (detail::checkValue<Ts>() && ...)) {
        monitor_.template onSpawn<Ts...>(howMany);
        const bool unobserved =
            commands_.isIdle() && (!events_.onAdd().watches(componentId<Ts>()) && ...);
        auto scope = commands_.openScope();
        const auto make = [&] {
            if constexpr (((detail::isPlain<Ts> && detail::isSmall<Ts>) && ...)) {
                if (unobserved) return createManyPlain(created, howMany, values...);
            }
            const detail::Bundle& bundle = detail::bundleOfTypes<S, Ts...>();
            while (created.size() < howMany)
                created.emplace_back(queueSpawn(bundle, packInQueue(bundle, values...)), this);
        };
        const auto undo = [&] {
            for (; !created.empty(); created.pop_back()) {
                if (registry_.entities().isValid(created.back())) registry_.discard(created.back());
            }
        };
        detail::allOrNothing(make, undo);
        // Only a lack of memory makes some of them vanish while the queue is applied.
        detail::allOrNothing([&] { scope.close(); }, [&] { destroyUnlessAllExist(created); });
    }
    return created;
}

template <class S>
void BasicWorld<S>::destroyUnlessAllExist(const std::vector<Entity>& created) noexcept {
    bool allExist = true;
    for (const EntityId id : created) allExist = allExist && registry_.entities().isValid(id);
    if (allExist) return;
    detail::FirstError ignored;
    ignored.attempt([&] {
        auto scope = commands_.openScope();
        for (const EntityId id : created) ignored.attempt([&] { deaths_.destroySubtree(id); });
        scope.close();
    });
}

// The `acquire` of hooks::CreatesMany. A lambda would be compiled again for each list of types.
template <class S>
struct BasicWorld<S>::AcquireMany {
    BasicWorld& world;
    std::vector<Entity>& created;
    std::size_t howMany;

    template <class RecordOf>
    void operator()(RecordOf recordOf) const {
        world.registry_.entities().acquireLive(
            howMany, recordOf, created, [self = &world](EntityId id) { return Entity(id, self); });
    }
};

// By value, because the originals may be in the storage that is about to grow.
template <class S>
template <class... Ts>
void BasicWorld<S>::createManyPlain(std::vector<Entity>& created, std::size_t howMany,
                                    Ts... values) {
    registry_.template reserve<Ts...>(howMany);
    if constexpr (hooks::CreatesMany<S, Ts...>) {
        registry_.storage().createMany(howMany, AcquireMany{*this, created, howMany}, values...);
    } else {
        while (created.size() < howMany) {
            const EntityId id = registry_.entities().acquire();
            registry_.place(id);
            created.emplace_back(id, this);
            (registry_.storage().insert(id, Ts(values)), ...);
        }
    }
}

// Inside a query this does nothing: growing would move the values being visited.
template <class S>
template <class... Ts>
void BasicWorld<S>::reserve(std::size_t more) {
    if (commands_.openQueue() != nullptr) return;
    registry_.entities().reserve(more);
    auto scope = commands_.openScope();  // growing runs move constructors
    registry_.template reserve<Stored<Ts>...>(more);
    scope.close();
}

template <class S>
template <class T>
void BasicWorld<S>::removeAll() {
    auto scope = commands_.openScope();
    commands_.openQueue()->push({.kind = Kind::Remove, .type = componentId<T>()});
    scope.close();
}

}  // namespace triptych
