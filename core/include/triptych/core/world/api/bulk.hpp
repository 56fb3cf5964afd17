// Making entities whole, and operations on many at once. Each has the result of the calls that it
// replaces, except that observers hear of a new entity only when it has all of its components. If
// a copy throws, or memory runs out, nothing is created.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
template <class... Ts>
auto BasicWorld<S>::spawn(Ts&&... values) -> Entity {
    constexpr bool areValues = detail::distinct<std::remove_cvref_t<Ts>...> &&
                               (std::is_constructible_v<std::remove_cvref_t<Ts>, Ts> && ...) &&
                               (!detail::isHandle<std::remove_cvref_t<Ts>> && ...);
    static_assert(areValues,
                  "spawn takes one value of each component type: write *handle to copy one from "
                  "another entity, and std::move(value) if it cannot be copied.");
    if constexpr (areValues && (detail::checkComponent<std::remove_cvref_t<Ts>>() && ...)) {
        monitor_.template onSpawn<std::remove_cvref_t<Ts>...>(1);
        if constexpr ((detail::isPlain<std::remove_cvref_t<Ts>> && ...)) {
            if (const EntityId id = spawnInLine(values...); id != nullEntity) {
                monitor_.onCreate(id);
                return {id, this};
            }
        }
        commands_.parallel().requireOwnerThread({"spawn"});
        auto scope = commands_.openScope();
        const EntityId id = createQueued();
        queueParts(id, static_cast<Ts&&>(values)...);
        scope.close();
        return {id, this};
    } else {
        return {};
    }
}

// The usual cases, of plain values: queued with one test for room, or outside every scope, handed
// straight to the storage. Null if it is neither.
template <class S>
template <class... Ts>
TRIPTYCH_RELEASE_INLINE inline EntityId BasicWorld<S>::spawnInLine(const Ts&... values) {
    [[maybe_unused]] const ComponentID types[] = {componentId<Ts>()..., 0};
    detail::CommandQueue& queue = commands_.queue();
    if (commands_.isIdle()) return spawnAtOnce(values...);
    if (!commands_.isQueueing() || !queue.hasRoomFor<Ts...>(1 + sizeof...(Ts))) return nullEntity;
    const EntityId id = registry_.entities().acquire();
    queue.pushUnchecked({id, Kind::Create});
    [[maybe_unused]] std::size_t n = 0;
    ((queue.pushUnchecked(detail::adding<S, Ts>(id, types[n], Kind::Add,
                                                n + 1 < sizeof...(Ts) ? Part::Earlier : Part::Last),
                          values),
      ++n),
     ...);
    return id;
}

template <class S>
template <class... Ts>
TRIPTYCH_RELEASE_INLINE inline EntityId BasicWorld<S>::spawnAtOnce(
    [[maybe_unused]] const Ts&... values) {
    if constexpr (hooks::MergesChanges<S> && sizeof...(Ts) != 0 && (detail::isSmall<Ts> && ...)) {
        return
            [this](Ts... copies) TRIPTYCH_INLINE_LAMBDA {  // so the originals may stay in registers
                const auto part = [](auto& value) TRIPTYCH_INLINE_LAMBDA {
                    using T = std::remove_reference_t<decltype(value)>;
                    Command command = detail::adding<S, T>(nullEntity, componentId<T>(), Kind::Add);
                    command.value = TRIPTYCH_ADDRESS_OF(value);
                    return command;
                };
                const Command parts[] = {part(copies)...};
                return detail::CommandApplier<S>::createWith(registry_, events_, parts);
            }(values...);
    }
    return nullEntity;
}

// If this throws, the entity dies unborn, and the queue drops its commands.
template <class S>
template <class... Ts>
TRIPTYCH_RELEASE_INLINE inline void BasicWorld<S>::queueParts(EntityId id, Ts&&... values) {
    [[maybe_unused]] std::size_t left = sizeof...(Ts);
    [[maybe_unused]] const auto queuePart = [&]<class T>(T&& value) TRIPTYCH_INLINE_LAMBDA {
        using Value = std::remove_cvref_t<T>;
        const Part part = --left != 0 ? Part::Earlier : Part::Last;
        commands_.queue().push(detail::adding<S, Value>(id, componentId<Value>(), Kind::Add, part),
                               static_cast<T&&>(value));
    };
    detail::allOrNothing(
        [&]() TRIPTYCH_INLINE_LAMBDA { (queuePart(static_cast<Ts&&>(values)), ...); },
        [&] { registry_.entities().release(id); });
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
    if constexpr (areValues && (detail::checkComponent<Ts>() && ...)) {
        monitor_.template onSpawn<Ts...>(howMany);
        const bool unobserved =
            commands_.isIdle() && (!events_.onAdd().watches(componentId<Ts>()) && ...);
        auto scope = commands_.openScope();
        const auto make = [&] {
            if constexpr (((detail::isPlain<Ts> && detail::isSmall<Ts>) && ...)) {
                if (unobserved) return createManyPlain(created, howMany, values...);
            }
            while (created.size() < howMany) {
                const EntityId id = createQueued();
                queueParts(id, values...);
                created.emplace_back(id, this);
            }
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

// By value, because the originals may be in the storage that is about to grow.
template <class S>
template <class... Ts>
void BasicWorld<S>::createManyPlain(std::vector<Entity>& created, std::size_t howMany,
                                    Ts... values) {
    registry_.template reserve<Ts...>(howMany);
    if constexpr (hooks::CreatesMany<S, Ts...>) {
        const auto acquire = [&](auto recordOf) {
            registry_.entities().acquireLive(howMany, recordOf, created,
                                             [this](EntityId id) { return Entity(id, this); });
        };
        registry_.storage().createMany(howMany, acquire, values...);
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
