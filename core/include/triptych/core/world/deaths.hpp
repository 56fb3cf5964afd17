// Which entities are to die, and how they do.
//
// By default `destroy` only schedules one for the next flush. When it dies, in this order: its
// descendants die, its onRemove observers run, it leaves the storage, its handle goes stale, and
// its values' destructors run. All of that happens inside a scope, so what observers and
// destructors ask for waits, and nothing recurses.
//
// A link to a parent may wait in the queue while that parent dies. Made at once, it would have
// taken the child along. So that child is an orphan, which the flush destroys unless it is linked
// anew. Under Timing::Immediate it dies as it is linked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <triptych/core/world/command_buffer.hpp>
#include <triptych/core/world/events.hpp>

namespace triptych::detail {

// The entities that the next flush destroys, in the order that it takes them.
struct PendingDestroys {
    struct Orphan {
        EntityId child;
        EntityId parent;
    };
    std::vector<EntityId> destroyed;  // given to `destroy`
    std::vector<EntityId> tagged;     // if they have the Destroy tag then
    std::vector<Orphan> orphans;      // unless they have another parent by then
};

template <class S>
class Deaths {
public:
    Deaths(Registry<S>& registry, CommandBuffer<S>& commands, Events& events)
        : registry_(registry), commands_(commands), events_(events) {}

    // For the next flush

    // The caller has the count of entity slots at hand, where this would have to fetch it.
    TRIPTYCH_RELEASE_INLINE void schedule(EntityId id, std::size_t slotCount) {
        append(pending_.destroyed, id, slotCount);
    }
    void scheduleTagged(EntityId id) {
        append(pending_.tagged, id, registry_.entities().slotCount());
    }
    void makeRoomForOrphan() { reserveMore(pending_.orphans, 1); }
    void scheduleOrphan(EntityId child, EntityId parent) {
        pending_.orphans.push_back({child, parent});
    }

    // Its parent, even a dead one if it is an orphan. Null for a child whose Parent is only data.
    [[nodiscard]] EntityId linkedParent(EntityId child) const;

    [[nodiscard]] const PendingDestroys& pending() const { return pending_; }
    PendingDestroys exchangePending(PendingDestroys next) {
        return std::exchange(pending_, std::move(next));
    }
    [[nodiscard]] bool anyPending() const {
        return !pending_.destroyed.empty() || !pending_.tagged.empty() || !pending_.orphans.empty();
    }
    void cancelScheduled() {
        pending_.destroyed.clear();
        pending_.tagged.clear();
    }

    // These open a scope

    void destroyPending(FirstError& errors);  // one round of a flush
    void destroyOrphans();
    void destroyOrQueue(EntityId id);  // under Timing::Immediate

    // These need one

    TRIPTYCH_RELEASE_INLINE void destroyNow(EntityId id) {
        destroyNow(registry_, events_.onRemove(), id);
    }
    void destroySubtree(EntityId root);
    void destroyEverything();

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    using Orphan = PendingDestroys::Orphan;

    TRIPTYCH_RELEASE_INLINE void append(std::vector<EntityId>& list, EntityId id,
                                        std::size_t slotCount) {
        if (list.size() > 2 * slotCount) [[unlikely]]
            forgetRepeats(list);
        list.push_back(id);
    }
    void forgetRepeats(std::vector<EntityId>& list);
    [[nodiscard]] bool isStillOrphan(const Orphan& orphan) const;
    void moveOrphansTo(std::vector<EntityId>& list);
    void destroyRound();
    template <class Iterator, class Destroy>
    static void destroyEach(Registry<S>& registry, Iterator next, const Iterator& end,
                            Destroy destroyLive);
    [[nodiscard]] bool allDieUnobserved(const std::vector<EntityId>& list) const;
    void destroyOne(EntityId id);

    // These are given what they use, so that a loop need not fetch it again for each entity.
    static bool deathsMayRunCode(Registry<S>& registry, const Observers& onRemove) {
        return registry.types().anyHasDestructor() || !onRemove.types().empty();
    }
    static bool diesUnobserved(Registry<S>& registry, const Observers& onRemove, EntityId id);
    TRIPTYCH_RELEASE_INLINE void destroyNow(Registry<S>& registry, const Observers& onRemove,
                                            EntityId id) {
        registry.trimIfDue();
        diesUnobserved(registry, onRemove, id) ? registry.discardLive(id) : destroySubtree(id);
    }

    PendingDestroys pending_;
    std::vector<ComponentID> dyingTypes_;  // of the entity being destroyed
    Registry<S>& registry_;
    CommandBuffer<S>& commands_;
    Events& events_;
};

// A program may destroy the same entities again and again, and never flush.
template <class S>
void Deaths<S>::forgetRepeats(std::vector<EntityId>& list) {
    const auto& entities = registry_.entities();
    std::vector<bool> seen(entities.slotCount());
    std::erase_if(list, [&](EntityId id) {
        if (!entities.isValid(id) || seen[indexOf(id)]) return true;
        seen[indexOf(id)] = true;
        return false;
    });
}

template <class S>
EntityId Deaths<S>::linkedParent(EntityId child) const {
    const auto parent = registry_.hierarchy().parentOf(indexOf(child));
    if (parent != Hierarchy::none) return registry_.entities().idAt(parent);
    for (const Orphan& orphan : pending_.orphans) {
        if (orphan.child == child && isStillOrphan(orphan)) return orphan.parent;
    }
    return nullEntity;
}

template <class S>
bool Deaths<S>::isStillOrphan(const Orphan& orphan) const {
    const auto link = registry_.template find<components::Parent>(orphan.child);
    return link && link->parent == orphan.parent;
}

template <class S>
void Deaths<S>::moveOrphansTo(std::vector<EntityId>& list) {
    for (const Orphan& orphan : pending_.orphans) {
        if (isStillOrphan(orphan)) list.push_back(orphan.child);
    }
    pending_.orphans.clear();
}

template <class S>
void Deaths<S>::destroyPending(FirstError& errors) {
    // Outside the attempt, so that a lack of memory ends the flush, and loses nothing.
    reserveMore(pending_.destroyed, pending_.tagged.size() + pending_.orphans.size());
    errors.attempt([this] { destroyRound(); });
}

template <class S>
void Deaths<S>::destroyRound() {
    Registry<S>& registry = registry_;
    auto scope = commands_.openScope();
    for (const EntityId id : pending_.tagged) {
        if (registry.has(id, componentId<components::Destroy>())) pending_.destroyed.push_back(id);
    }
    pending_.tagged.clear();
    moveOrphansTo(pending_.destroyed);
    Observers& onRemove = events_.onRemove();
    onRemove.forgetDisconnected();  // or the order below would depend on the past

    // Those scheduled from here on wait for the next round, after the changes queued before them.
    std::vector<EntityId> round;
    round.swap(pending_.destroyed);
    const Finally keepTheRoom([&] {
        round.clear();
        if (pending_.destroyed.empty()) pending_.destroyed.swap(round);
    });

    // Queries destroy entities in row order, so going backwards never fills a hole with a row that
    // is about to die. That is allowed if no user code can see it.
    if (allDieUnobserved(round)) {
        if (!round.empty() && registry.entities().isLive(round.back())) registry.trimIfDue();
        destroyEach(registry, round.rbegin(), round.rend(),
                    [&registry](EntityId id) TRIPTYCH_INLINE_LAMBDA { registry.discardLive(id); });
    } else {
        FirstError& errors = commands_.deferral().errors();
        destroyEach(registry, round.begin(), round.end(), [&](EntityId id) {
            errors.attempt([&] { destroyNow(registry, onRemove, id); });
        });
    }
    scope.close();
}

template <class S>
template <class Iterator, class Destroy>
TRIPTYCH_RELEASE_INLINE inline void Deaths<S>::destroyEach(Registry<S>& registry, Iterator next,
                                                           const Iterator& end,
                                                           Destroy destroyLive) {
    for (; next != end; ++next) {
        if constexpr (hooks::Prefetches<S>) {
            // The processor fetches neighbours by itself, and asking would only cost time.
            constexpr std::uint32_t nearby = 2 * hooks::prefetchDistance;
            if (end - next > hooks::prefetchDistance) {
                const EntityId later = next[hooks::prefetchDistance];
                if (indexOf(later) - indexOf(*next) + nearby > 2 * nearby)
                    registry.storage().prefetch(later, noComponent);
            }
        }
        if (registry.entities().isLive(*next)) destroyLive(*next);
    }
}

template <class S>
bool Deaths<S>::allDieUnobserved(const std::vector<EntityId>& list) const {
    Registry<S>& registry = registry_;
    const Observers& onRemove = events_.onRemove();
    if (!registry.hierarchy().mayInvolve(0) && !deathsMayRunCode(registry, onRemove)) return true;
    for (const EntityId id : list) {
        if (registry.entities().isLive(id) && !diesUnobserved(registry, onRemove, id)) return false;
    }
    return true;
}

template <class S>
TRIPTYCH_RELEASE_INLINE inline bool Deaths<S>::diesUnobserved(Registry<S>& registry,
                                                              const Observers& onRemove,
                                                              EntityId id) {
    if (registry.hierarchy().involves(indexOf(id))) return false;
    bool unobserved = true;
    if (deathsMayRunCode(registry, onRemove)) {
        registry.forEachType(id, [&](ComponentID type) {
            if (registry.types()[type]->destroy != nullptr || onRemove.watches(type))
                unobserved = false;
        });
    }
    return unobserved;
}

// The children that observers gave to the dying.
template <class S>
void Deaths<S>::destroyOrphans() {
    while (!pending_.orphans.empty()) {
        auto scope = commands_.openScope();
        std::vector<EntityId> orphaned;
        moveOrphansTo(orphaned);
        for (const EntityId id : orphaned) destroySubtree(id);
        scope.close();
    }
}

template <class S>
void Deaths<S>::destroyOrQueue(EntityId id) {
    Registry<S>& registry = registry_;
    CommandBuffer<S>& commands = commands_;
    if (!commands.isIdle()) {
        if (registry.hierarchy().mayInvolve(indexOf(id))) [[unlikely]]
            commands.noteConsequences(Command::destroying(id));
        return commands.queue().push(Command::destroying(id));
    }
    // So that the cache misses of all its columns overlap.
    if constexpr (hooks::Prefetches<S>) registry.storage().prefetch(id, noComponent);
    auto scope = commands.openScope();
    if (registry.placeIfValid(id)) destroyNow(registry, events_.onRemove(), id);
    scope.close();
}

template <class S>
void Deaths<S>::destroyEverything() {
    const auto& entities = registry_.entities();
    // Pending entities first: after this, a pending one was made by an observer, and survives.
    for (std::size_t index = entities.slotCount(); index-- > 0;) {
        registry_.placeIfValid(entities.idAt(index));
    }
    // Downwards, so that the free list hands out low indices first.
    for (std::size_t index = entities.slotCount(); index-- > 0;) {
        if (entities.isLiveAt(index)) destroyNow(entities.idAt(index));
    }
}

// Goes down to a leaf, destroys it, steps back up to its parent, and repeats.
template <class S>
void Deaths<S>::destroySubtree(EntityId root) {
    Registry<S>& registry = registry_;
    const Hierarchy& hierarchy = registry.hierarchy();
    for (auto index = indexOf(root); registry.entities().isLive(root);) {
        while (hierarchy.firstChild(index) != Hierarchy::none) index = hierarchy.firstChild(index);
        const auto parent = hierarchy.parentOf(index);
        destroyOne(registry.entities().idAt(index));
        index = parent;
    }
}

template <class S>
void Deaths<S>::destroyOne(EntityId id) {
    Registry<S>& registry = registry_;
    Observers& onRemove = events_.onRemove();
    const auto listTypes = [&](auto wanted, auto rankOf) {
        dyingTypes_.clear();
        registry.forEachType(id, [&](ComponentID type) {
            if (wanted(type)) insertByRank(dyingTypes_, type, rankOf);
        });
    };
    if (!onRemove.types().empty()) {
        listTypes([&](ComponentID type) { return onRemove.watches(type); },
                  [&](ComponentID type) { return onRemove.rankOf(type); });
        for (const ComponentID type : dyingTypes_) onRemove.notify(type, id, commands_.deferral());
    }
    if (registry.types().anyHasDestructor()) {
        listTypes([&](ComponentID type) { return registry.types()[type]->destroy != nullptr; },
                  [&](ComponentID type) { return registry.types().rankOf(type); });
        for (const ComponentID type : dyingTypes_) {
            commands_.deferral().errors().attempt([&] { registry.moveOut(id, type); });
        }
    }
    registry.hierarchy().unlink(indexOf(id));
    registry.discard(id);
    registry.destroyRemovedValues();
}

template <class S>
void Deaths<S>::shrinkToFit() {
    shrink(pending_.destroyed);
    shrink(pending_.tagged);
    shrink(pending_.orphans);
}

template <class S>
MemoryUsage Deaths<S>::memoryUsage() const {
    return memoryOf(pending_.destroyed) + memoryOf(pending_.tagged) + memoryOf(pending_.orphans) +
           memoryOf(dyingTypes_);
}

}  // namespace triptych::detail
