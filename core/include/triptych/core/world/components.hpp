// Adding, finding and removing components. Inside a scope, a call queues a command. Outside, it
// opens a scope and applies that command at once. changes.hpp does the applying.
#pragma once

#include <memory>
#include <utility>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// Finding

template <class S>
template <class T>
inline bool BasicWorld<S>::has(Handle entity) const {
    if constexpr (hooks::Profiles<S>) storage_.template noteUse<Stored<T>>(hooks::Use::Test, 1);
    const bool found = hasAsSeen(entity.in(this), componentId<T>());
    if constexpr (reportsSlips<BasicWorld>) {
        if (!found) checkForWaitingAdd<T>(entity, "has");
    }
    return found;
}

template <class S>
TRIPTYCH_HOT inline bool BasicWorld<S>::hasAsSeen(EntityId id, ComponentID type) const {
    if (looksAhead()) [[unlikely]] {
        if (const Command* const change = lookAhead(id, type)) return change->adds();
    }
    return entities_.isLive(id) && storage_.has(id, type);
}

template <class S>
template <class T>
TRIPTYCH_HOT inline auto BasicWorld<S>::get(Handle entity) -> Pointer<T> {
    detail::checkPromise<Stored<T>>(this, "get");
    if constexpr (reportsSlips<BasicWorld>) {
        if (!hasAsSeen(entity.in(this), componentId<T>())) checkForWaitingAdd<T>(entity, "get");
    }
    return findAsSeen<Stored<T>>(entity.in(this));
}

template <class S>
template <class T>
TRIPTYCH_HOT inline auto BasicWorld<S>::findAsSeen(EntityId id) -> Found<T> {
    if constexpr (hooks::Profiles<S>) storage_.template noteUse<T>(hooks::Use::Get, 1);
    if (looksAhead()) [[unlikely]] {
        // Only an add has a value.
        const Command* const change = lookAhead(id, lookupId<T>());
        if (change != nullptr) return Found<T>(static_cast<T*>(change->value));
    }
    return find<T>(id);
}

template <class S>
template <class T>
TRIPTYCH_INLINE inline auto BasicWorld<S>::find(EntityId id) -> Found<T> {
    if constexpr (detail::checkComponent<T>()) {
        if (storageTakes(id)) return storage_.template find<T>(id);
    }
    return nullptr;
}

template <class S>
TRIPTYCH_INLINE inline bool BasicWorld<S>::storageTakes(EntityId id) const {
    return hooks::ChecksIds<S> || entities_.isLive(id);
}

template <class S>
template <class F>
TRIPTYCH_HOT inline void BasicWorld<S>::forEachType(EntityId id, F f) const {
    if constexpr (hooks::ListsTypes<S>) {
        storage_.forEachType(id, f);
    } else {
        for (const ComponentID type : types_.inOrder()) {
            if (storage_.has(id, type)) f(type);
        }
    }
}

template <class S>
template <class T, class F>
bool BasicWorld<S>::patch(Handle entity, F&& f) {
    detail::checkPromise<Stored<T>>(this, "patch");
    auto scope = openScope();
    const Pointer<T> found = findAsSeen<Stored<T>>(entity.in(this));
    if (found) detail::lend<T>(found, f);
    scope.close();
    return static_cast<bool>(found);
}

// Adding

template <class S>
template <class T, class... Args>
TRIPTYCH_HOT inline auto BasicWorld<S>::addFrom(Handle entity, Args&&... args) -> Reference<T> {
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
TRIPTYCH_HOT inline auto BasicWorld<S>::constructAndAdd(Handle entity, Kind kind, Args&&... args)
    -> Found<T> {
    if constexpr (detail::isSmall<T>) {
        return addValue(entity, kind, detail::construct<T>(static_cast<Args&&>(args)...));
    } else {
        const std::unique_ptr<T> value(new T(detail::construct<T>(static_cast<Args&&>(args)...)));
        return addValue(entity, kind, std::move(*value));
    }
}

// The commonest add, of a plain value in a system, is a few stores in the caller's own code.
template <class S>
template <class T>
TRIPTYCH_HOT inline auto BasicWorld<S>::addValue(Handle entity, Kind kind, T&& value) -> Found<T> {
    if constexpr (hooks::Profiles<S>) storage_.template noteAdd<T>(entity.in(this));
    if constexpr (isPlain<T> && detail::isSmall<T>) {
        const EntityId id = entity.in(this);
        const ComponentID type = componentId<T>();
        if (isQueueing() && entities_.isValid(id) && deferral_.queue().template hasRoomFor<T>(1)) {
            return Found<T>(deferral_.queue().pushUnchecked(adding<T>(id, type, kind), value));
        }
        if constexpr (hooks::InsertsQuickly<S, T>) {
            // No user code can run, so this needs no scope.
            if (deferral_.isIdle() && !onAdd_.watches(type) && storageTakes(id)) {
                ++revision_;
                if (const Found<T> added = storage_.insertQuickly(id, type, value)) return added;
            }
        }
        return addOrQueue(entity, kind, T(value));  // a copy, so the original may stay in registers
    } else {
        return addOrQueue(entity, kind, static_cast<T&&>(value));
    }
}

template <class S>
template <class T>
TRIPTYCH_NOINLINE auto BasicWorld<S>::addOrQueue(Handle entity, Kind kind, T&& value) -> Found<T> {
    detail::CommandQueue* const queue = openQueue();
    const EntityId id = validId(entity, {"add", &detail::typeName<T>});
    Command command = adding<T>(id, componentId<T>(), kind);
    if (queue != nullptr) return Found<T>(queue->push(command, static_cast<T&&>(value)));

    command.value = TRIPTYCH_ADDRESS_OF(value);
    auto scope = openScope();
    apply(command);
    const Found<T> added = find<T>(id);
    if (scope.close()) [[unlikely]] {
        // An observer or a destructor queued changes, and they may have moved the new value.
        if (const Found<T> moved = find<T>(id)) return moved;
    }
    return added;
}

template <class S>
template <class T>
TRIPTYCH_INLINE inline Command BasicWorld<S>::adding(EntityId id, ComponentID type, Kind kind,
                                                     Part part) {
    return {id, kind, isPlain<T>, part, type, &detail::storedType<S, T>};
}

template <class S>
template <class T>
TRIPTYCH_HOT inline auto BasicWorld<S>::referTo(Found<T> found) -> Reference<T> {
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
    auto scope = openScope();
    detail::lend<T>(Pointer<T>(findOrAdd<Stored<T>>(entity, "patchOrAdd")), f);
    scope.close();
}

// A waiting change outranks the applied value, which it is about to replace or remove.
template <class S>
template <class T>
auto BasicWorld<S>::findOrAdd(Handle entity, const char* operation) -> Found<T> {
    if constexpr (hooks::Profiles<S>) storage_.template noteUse<T>(hooks::Use::Get, 1);
    const Command waiting = latestWaiting(entity.in(this), componentId<T>());
    const EntityId id = validId(entity, {operation, &detail::typeName<T>});
    if (waiting.adds()) return Found<T>(static_cast<T*>(waiting.value));
    const bool afterRemove = waiting.kind == Kind::Remove;
    if (const Found<T> applied = afterRemove ? nullptr : find<T>(id)) {
        detail::checkPromise<T>(this, operation);
        return applied;
    }
    return constructAndAdd<T>(id, afterRemove ? Kind::Add : Kind::AddAbsent);
}

// A worker looks in its own queue, and then in the one that all workers share.
template <class S>
Command BasicWorld<S>::latestWaiting(EntityId id, ComponentID type) {
    const bool isWorker = parallel_.joinOrWorker();
    if (const Command* const own = isWorker ? parallel_.workerQueue()->latest(id, type) : nullptr) {
        return *own;
    }
    const detail::Lock::Held held(readers_, isWorker);
    const Command* const found = deferral_.queue().latest(id, type);
    return found != nullptr ? *found : Command{};
}

// Removing

template <class S>
template <class T>
inline void BasicWorld<S>::remove(Handle entity) {
    if constexpr (detail::checkComponent<T>()) {
        const EntityId id = entity.in(this);
        const ComponentID type = componentId<T>();
        constexpr bool plain = isPlain<Stored<T>>;
        const Command command{id, Kind::Remove, plain, Part::Alone, type};
        if (id == nullEntity) return;  // a dead entity's command is dropped when its turn comes
        if constexpr (hooks::Profiles<S>)
            storage_.template noteUse<Stored<T>>(hooks::Use::Remove, 1);
        if (isQueueing() && deferral_.queue().hasRoom())
            return deferral_.queue().pushUnchecked(command);
        if constexpr (plain && hooks::ErasesQuickly<S, Stored<T>>) {
            if (deferral_.isIdle() && !onRemove_.watches(type) && storageTakes(id)) {
                ++revision_;
                if (storage_.template eraseQuickly<Stored<T>>(id, type)) return;
            }
        }
        removeOrQueue(id, type, plain);
    }
}

template <class S>
void BasicWorld<S>::removeOrQueue(EntityId id, ComponentID type, bool plain) {
    if (detail::CommandQueue* const queue = openQueue()) {
        return queue->push({id, Kind::Remove, plain, Part::Alone, type});
    }
    auto scope = openScope();
    applyRemove(id, type);
    scope.close();
}

}  // namespace triptych
