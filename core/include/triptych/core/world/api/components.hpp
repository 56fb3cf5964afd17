// Finding, adding and removing components. Inside a scope, a change is queued as a command.
// Outside, it acts at once. ../command_applier.hpp does the applying.
#pragma once

#include <utility>

#include <triptych/core/component/on_heap.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// Finding

template <class S>
template <class T>
inline bool BasicWorld<S>::has(Handle entity) const {
    const bool found = hasAsSeen<Stored<T>>(entity.in(this), componentId<T>());
    monitor_.template onHas<Stored<T>>(*this, entity, found);
    return found;
}

template <class S>
template <class T>
TRIPTYCH_RELEASE_INLINE inline bool BasicWorld<S>::hasAsSeen(EntityId id, ComponentID type) const {
    if (commands_.looksAhead()) [[unlikely]] {
        if (const Command* const change = commands_.lookAhead(id, type)) return change->adds();
    }
    return registry_.template has<T>(id, type);
}

template <class S>
template <class T>
TRIPTYCH_RELEASE_INLINE inline auto BasicWorld<S>::get(Handle entity) -> Pointer<T> {
    detail::checkPromise<Stored<T>>(this, "get");
    const Found<T> found = findAsSeen<Stored<T>>(entity.in(this));
    monitor_.template onGet<Stored<T>>(*this, entity, found);
    return found;
}

template <class S>
template <class T>
TRIPTYCH_RELEASE_INLINE inline auto BasicWorld<S>::findAsSeen(EntityId id) -> Found<T> {
    // The storage comes first, because a load that follows a branch cannot leave the caller's loop.
    const bool isImmediate = commands_.isImmediate();
    const Found<T> applied = registry_.template find<T>(id);
    if (isImmediate) [[unlikely]] {
        if (!commands_.queue().hasWaiting()) return applied;
        const ComponentID type = lookupId<T>();
        if (const Command* const change = commands_.lookAhead(id, type))
            return Found<T>(static_cast<T*>(change->valueOf(type)));
    }
    return applied;
}

template <class S>
template <class T, class F>
bool BasicWorld<S>::patch(Handle entity, F&& f) {
    detail::checkPromise<Stored<T>>(this, "patch");
    auto scope = commands_.openScope();
    monitor_.template onPatch<Stored<T>>();
    const Pointer<T> found = findAsSeen<Stored<T>>(entity.in(this));
    if (found) detail::lend<T>(found, f);
    scope.close();
    return static_cast<bool>(found);
}

// Adding

template <class S>
template <class T, class... Args>
TRIPTYCH_RELEASE_INLINE inline auto BasicWorld<S>::addFrom(Handle entity, Args&&... args)
    -> Reference<T> {
    if constexpr (detail::checkComponent<T>()) {
        return referTo<T>(
            constructAndAdd<Stored<T>>(entity, Kind::Add, static_cast<Args&&>(args)...));
    } else {
        TRIPTYCH_UNREACHABLE();
    }
}

// The value is built first, which is why the arguments may point into the World and why a
// constructor that throws changes nothing.
template <class S>
template <class T, class... Args>
TRIPTYCH_RELEASE_INLINE inline auto BasicWorld<S>::constructAndAdd(Handle entity, Kind kind,
                                                                   Args&&... args) -> Found<T> {
    if constexpr (detail::isSmall<T>) {
        return addValue(entity, kind, detail::construct<T>(static_cast<Args&&>(args)...));
    } else {
        const detail::OnHeap<T> value(new T(detail::construct<T>(static_cast<Args&&>(args)...)));
        return addValue(entity, kind, std::move(*value));
    }
}

// The ordinary add is of a plain value. In a system it is a few stores in the caller's own code,
// and outside every scope one call of the storage. All else is for `addOrQueue`.
template <class S>
template <class T>
TRIPTYCH_RELEASE_INLINE inline auto BasicWorld<S>::addValue(Handle entity, Kind kind, T&& value)
    -> Found<T> {
    monitor_.template onAdd<T>(*this, entity);
    if constexpr (detail::isPlain<T> && detail::isSmall<T>) {
        const EntityId id = entity.in(this);
        const ComponentID type = componentId<T>();
        if (commands_.isQueueing() && registry_.entities().isValid(id) &&
            commands_.queue().template hasRoomFor<T>()) {
            return Found<T>(
                commands_.queue().pushUnchecked(detail::adding<S, T>(id, type, kind), value));
        }
        if constexpr (hooks::InsertsQuickly<S, T>) {
            // No user code can run, so this needs no scope.
            if (commands_.isIdle() && !events_.onAdd().watches(type) &&
                registry_.storageTakes(id)) {
                registry_.noteChange();
                if (const Found<T> added = registry_.storage().insertQuickly(id, type, value))
                    return added;
            }
        }
        // A copy, so that the original may stay in registers.
        return addOrQueue(entity.id(), id, kind, T(value));
    } else {
        return addOrQueue(entity.id(), entity.in(this), kind, static_cast<T&&>(value));
    }
}

// It takes the handle apart, since a Handle would have to be built in memory for every add.
template <class S>
template <class T>
TRIPTYCH_NOINLINE auto BasicWorld<S>::addOrQueue(EntityId given, EntityId id, Kind kind, T&& value)
    -> Found<T> {
    detail::CommandQueue* const queue = commands_.openQueue();
    if (!registry_.entities().isValid(id))
        registry_.reportBadHandle(given, id, {"add", &detail::typeName<T>});
    Command command = detail::adding<S, T>(id, componentId<T>(), kind);
    if (queue != nullptr) return Found<T>(queue->push(command, static_cast<T&&>(value)));

    command.value = TRIPTYCH_ADDRESS_OF(value);
    auto scope = commands_.openScope();
    applier_.applyAdd(command);
    const Found<T> added = registry_.template find<T>(id);
    if (scope.close()) [[unlikely]] {
        // An observer or a destructor queued changes, and they may have moved the new value.
        if (const Found<T> moved = registry_.template find<T>(id)) return moved;
    }
    return added;
}

template <class S>
template <class T>
TRIPTYCH_RELEASE_INLINE inline auto BasicWorld<S>::referTo(Found<T> found) -> Reference<T> {
    if constexpr (std::is_reference_v<Reference<T>>) {
        if (found == nullptr) TRIPTYCH_UNREACHABLE();
        return *found;
    } else {
        return found;
    }
}

template <class S>
template <class T>
auto BasicWorld<S>::getOrAdd(Handle entity) -> Reference<T> {
    return referTo<T>(findOrAdd<Stored<T>>(entity, "getOrAdd"));
}

// A new value is patched while it waits in the queue, so observers see the finished one.
template <class S>
template <class T, class F>
void BasicWorld<S>::patchOrAdd(Handle entity, F&& f) {
    auto scope = commands_.openScope();
    detail::lend<T>(Pointer<T>(findOrAdd<Stored<T>>(entity, "patchOrAdd")), f);
    scope.close();
}

// A waiting change outranks the applied value, which it is about to replace or remove.
template <class S>
template <class T>
auto BasicWorld<S>::findOrAdd(Handle entity, const char* operation) -> Found<T> {
    monitor_.template onPatch<T>();
    const Command waiting = commands_.latestWaiting(entity.in(this), componentId<T>());
    const EntityId id = validId(entity, {operation, &detail::typeName<T>});
    if (waiting.adds()) return Found<T>(static_cast<T*>(waiting.valueOf(componentId<T>())));
    const bool afterRemove = waiting.kind == Kind::Remove;
    if (const Found<T> applied = afterRemove ? nullptr : registry_.template find<T>(id)) {
        detail::checkPromise<T>(this, operation);
        return applied;
    }
    return constructAndAdd<T>(id, afterRemove ? Kind::Add : Kind::AddAbsent);
}

// Removing

template <class S>
template <class T>
TRIPTYCH_RELEASE_INLINE inline void BasicWorld<S>::remove(Handle entity) {
    if constexpr (detail::checkComponent<T>()) {
        const EntityId id = entity.in(this);
        const ComponentID type = componentId<T>();
        constexpr bool plain = detail::isPlain<Stored<T>>;
        const Command command{id, Kind::Remove, plain, type};
        if (id == nullEntity) return;  // a dead entity's command is dropped when its turn comes
        monitor_.template onRemove<Stored<T>>();
        if (commands_.isQueueing() && commands_.queue().hasRoom())
            return commands_.queue().pushUnchecked(command);
        if constexpr (plain && hooks::ErasesQuickly<S, Stored<T>>) {
            if (commands_.isIdle() && !events_.onRemove().watches(type) &&
                registry_.storageTakes(id)) {
                registry_.noteChange();
                if (registry_.storage().template eraseQuickly<Stored<T>>(id, type)) return;
            }
        }
        removeOrQueue(id, type, plain);
    }
}

template <class S>
void BasicWorld<S>::removeOrQueue(EntityId id, ComponentID type, bool plain) {
    if (detail::CommandQueue* const queue = commands_.openQueue()) {
        return queue->push({id, Kind::Remove, plain, type});
    }
    auto scope = commands_.openScope();
    applier_.applyRemove(id, type);
    scope.close();
}

}  // namespace triptych
