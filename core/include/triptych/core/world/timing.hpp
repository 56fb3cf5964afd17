// Timing::Immediate. Changes wait only where the storage must stand still: in a query, a patch or
// an observer. Even there, a question about one entity is answered from the queue first:
//
//   applied   e: Health{5}
//   waiting   [ add Shield{1} to e ][ remove Health from e ]
//   seen      e: Shield{1}
//
// A waiting destroy leaves a note in the queue for each descendant, so that no question has to
// climb the hierarchy. The default timing pays one test of a flag for all this.
#pragma once

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
TRIPTYCH_INLINE inline bool BasicWorld<S>::looksAhead() const {
    return isImmediate_ && deferral_.queue().hasWaiting();
}

// The waiting command that decides whether the entity has a `type`, or null if the storage does.
// With Command::wholeEntity, null means that the entity lives.
template <class S>
const Command* BasicWorld<S>::lookAhead(EntityId id, ComponentID type) const noexcept {
    static constexpr Command gone{.kind = Kind::Destroy};
    if (parallel_.inFlight() && parallel_.workerQueue() != nullptr) return nullptr;
    if (!entities_.isValid(id) || deferral_.visibleChange(id, Command::wholeEntity) != nullptr) {
        return &gone;
    }
    return type != Command::wholeEntity ? deferral_.visibleChange(id, type) : nullptr;
}

// Its own, or an ancestor's.
template <class S>
inline bool BasicWorld<S>::isDestroyQueued(EntityId id) const {
    return deferral_.queue().peek(id, Command::wholeEntity) != nullptr;
}

// For a destroy or a link, as it is queued.
template <class S>
void BasicWorld<S>::noteConsequences(const Command& command) {
    const EntityId id = command.entity;
    if (command.kind == Kind::Destroy && !isDestroyQueued(id)) noteDyingDescendants(id);
    if (command.kind != Kind::Link) return;

    const EntityId parent = static_cast<const components::Parent*>(command.value)->parent;
    hierarchy_.makeRoom(indexOf(id), indexOf(parent));  // so that it `mayInvolve` both
    deferral_.queue().push(Command::noting(parent, Command::newChild), id);
    if (!isDestroyQueued(parent) || isDestroyQueued(id)) return;
    deferral_.queue().push(Command::noting(id, Command::wholeEntity));
    noteDyingDescendants(id);
}

// The notes themselves are the list of those whose children are still to be noted.
template <class S>
void BasicWorld<S>::noteDyingDescendants(EntityId root) {
    if (!hierarchy_.mayInvolve(indexOf(root))) return;
    detail::CommandQueue& queue = deferral_.queue();
    const auto note = [&](EntityId child) {
        if (!isDestroyQueued(child)) queue.push(Command::noting(child, Command::wholeEntity));
    };
    const auto noteChildrenOf = [&](EntityId parent) {
        const ComponentID type = componentId<components::Parent>();
        for (auto child = hierarchy_.firstChild(indexOf(parent)); child != detail::Hierarchy::none;
             child = hierarchy_.nextSibling(child)) {
            if (queue.peek(entities_.idAt(child), type) == nullptr) note(entities_.idAt(child));
        }
        for (const void* value : queue.valuesOf(parent, Command::newChild)) {
            const EntityId child = *static_cast<const EntityId*>(value);
            const Command* const latest = queue.peek(child, type);
            if (latest == nullptr || latest->kind != Kind::Link) continue;
            if (static_cast<const components::Parent*>(latest->value)->parent == parent)
                note(child);
        }
    };
    std::size_t next = queue.waiting().size();
    noteChildrenOf(root);
    for (; next < queue.waiting().size(); ++next) noteChildrenOf(queue.waiting()[next].entity);
}

template <class S>
void BasicWorld<S>::destroyOrQueue(EntityId id) {
    if (!deferral_.isIdle()) {
        if (hierarchy_.mayInvolve(indexOf(id))) [[unlikely]]
            noteConsequences(Command::destroying(id));
        return deferral_.queue().push(Command::destroying(id));
    }
    // So that the cache misses of all its columns overlap.
    if constexpr (hooks::Prefetches<S>) storage_.prefetch(id, detail::noComponent);
    auto scope = openScope();
    if (placeIfValid(id)) destroyNow(id);
    scope.close();
}

}  // namespace triptych
