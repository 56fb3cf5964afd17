// How entities are made, checked and destroyed.
//
// By default `destroy` only dooms one. When it dies, in this order: its descendants die, its
// onRemove observers run, it leaves the storage, its handle goes stale, and its values' destructors
// run. All of that happens inside a scope, so what observers and destructors ask for waits, and
// nothing recurses.
#pragma once

#include <cstddef>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
TRIPTYCH_HOT inline bool BasicWorld<S>::isValid(Handle entity) const {
    const EntityId id = entity.in(this);
    return entities_.isValid(id) &&
           (!looksAhead() || lookAhead(id, Command::wholeEntity) == nullptr);
}

// Null, or never set. Only a save of format 1 can give an entity the id 0.
template <class S>
inline bool BasicWorld<S>::meansNoEntity(EntityId id) const {
    return id == nullEntity || (id == EntityId{} && !entities_.isValid(id));
}

// An entity whose destroy is waiting passes: a query may still visit it. Its changes are dropped.
template <class S>
TRIPTYCH_HOT inline EntityId BasicWorld<S>::validId(Handle entity, Operation operation) const {
    const EntityId id = entity.in(this);
    if (!entities_.isValid(id)) [[unlikely]]
        reportBadHandle(entity.id(), id, operation);
    return id;
}

template <class S>
void BasicWorld<S>::reportBadHandle(EntityId given, EntityId seen, Operation operation) const {
    if (given == nullEntity) {
        reportMisuse(operation, "the entity is INVALID", "check isValid() first");
    }
    if (given == EntityId{} && seen == given) {
        reportMisuse(operation, "the EntityId was never set",
                     "give it an entity's id, or check isValid() first");
    }
    if (seen == nullEntity || indexOf(given) >= entities_.slotCount()) {
        reportMisuse(operation, given, "belongs to another World", "use the World that created it");
    }
    reportMisuse(operation, given, "was destroyed", "check isValid() first");
}

// Creating

template <class S>
TRIPTYCH_HOT inline auto BasicWorld<S>::create(const char* name) -> Entity {
    if (name != nullptr || parallel_.inFlight()) [[unlikely]]
        return createSlowly(name);
    if (!deferral_.isIdle()) return {createQueued(), this};
    if constexpr (reportsSlips<BasicWorld>) {
        // Its storage moves values even for this, and a move constructor may ask for changes.
        auto scope = openScope();
        const EntityId queued = createQueued();
        scope.close();
        return {queued, this};
    }
    const EntityId id = entities_.acquire();
    if constexpr (hooks::Profiles<S>) storage_.noteCreation(id);
    place(id);
    return {id, this};
}

template <class S>
auto BasicWorld<S>::createSlowly(const char* name) -> Entity {
    parallel_.requireOwnerThread({"create"});
    return name != nullptr ? spawn(components::Name{name}) : create();
}

template <class S>
TRIPTYCH_HOT inline EntityId BasicWorld<S>::createQueued() {
    detail::CommandQueue& queue = deferral_.queue();
    queue.makeRoom();  // first, so that no id is taken and then lost
    const EntityId id = entities_.acquire();
    queue.pushUnchecked({id, Kind::Create});
    if constexpr (hooks::Profiles<S>) storage_.noteCreation(id);
    return id;
}

template <class S>
TRIPTYCH_HOT inline void BasicWorld<S>::place(EntityId id) {
    detail::allOrNothing([&]() TRIPTYCH_INLINE_LAMBDA { storage_.create(id); },
                         [&] { discard(id); });
    entities_.place(id);
    ++revision_;
}

// Deferred work can reach an entity whose own Create is still further down the queue.
template <class S>
inline bool BasicWorld<S>::placeIfValid(EntityId id) {
    if (entities_.isLive(id)) return true;
    if (!entities_.isPending(id)) return false;
    place(id);
    return true;
}

// Destroying

template <class S>
inline void BasicWorld<S>::destroy(Handle entity) {
    const EntityId id = entity.in(this);
    if constexpr (reportsSlips<BasicWorld>) {
        const bool waits = !isImmediate_ && entities_.isValid(id);
        if (waits && entity.site() != CallSite::unknown()) storage_.destroyWaits(entity.site());
    }
    if (parallel_.joinOrWorker()) [[unlikely]] {
        if (entities_.isValid(id)) parallel_.workerQueue()->push(Command::destroying(id));
    } else if (entities_.isValid(id)) {
        isImmediate_ ? destroyOrQueue(id) : doom(doomed_, id);
    }
}

template <class S>
TRIPTYCH_HOT inline void BasicWorld<S>::doom(std::vector<EntityId>& list, EntityId id) {
    if (list.size() > 2 * entities_.slotCount()) [[unlikely]]
        forgetRepeats(list);
    list.push_back(id);
}

// A program may doom the same entities again and again, and never flush.
template <class S>
void BasicWorld<S>::forgetRepeats(std::vector<EntityId>& list) {
    std::vector<bool> seen(entities_.slotCount());
    std::erase_if(list, [&](EntityId id) {
        if (!entities_.isValid(id) || seen[indexOf(id)]) return true;
        seen[indexOf(id)] = true;
        return false;
    });
}

template <class S>
void BasicWorld<S>::destroyMatching(const ComponentQuery& conditions, Site site) {
    query(
        conditions,
        [&](EntityId id) {
            if constexpr (reportsSlips<BasicWorld>) {
                destroy({id, site});
            } else {
                destroy(id);
            }
        },
        site);
}

template <class S>
void BasicWorld<S>::destroyDoomed() {
    auto scope = openScope();
    for (const EntityId id : tagged_) {
        if (hasAsSeen(id, componentId<components::Destroy>())) doomed_.push_back(id);
    }
    tagged_.clear();
    doomOrphans(doomed_);
    onRemove_.forgetDisconnected();  // or the order below would depend on the World's past

    // Those doomed from here on wait for the next round, after the changes queued before them.
    std::vector<EntityId> round;
    round.swap(doomed_);
    const detail::Finally keepTheRoom([&] {
        round.clear();
        if (doomed_.empty()) doomed_.swap(round);
    });

    // Queries doom entities in row order, so going backwards never fills a hole with a row that is
    // about to die. That is allowed if no user code can see it.
    if (allDieUnseen(round)) {
        if (!round.empty() && entities_.isLive(round.back())) trimIfDue();
        destroyEach(round.rbegin(), round.rend(),
                    [this](EntityId id) TRIPTYCH_INLINE_LAMBDA { discardLive(id); });
    } else {
        destroyEach(round.begin(), round.end(),
                    [this](EntityId id) { deferral_.errors().attempt([&] { destroyNow(id); }); });
    }
    scope.close();
}

template <class S>
template <class Iterator, class Destroy>
TRIPTYCH_HOT inline void BasicWorld<S>::destroyEach(Iterator next, const Iterator& end,
                                                    Destroy destroyLive) {
    for (; next != end; ++next) {
        if constexpr (hooks::Prefetches<S>) {
            if (end - next > hooks::prefetchDistance) {
                storage_.prefetch(next[hooks::prefetchDistance], detail::noComponent);
            }
        }
        if (entities_.isLive(*next)) destroyLive(*next);
    }
}

template <class S>
bool BasicWorld<S>::allDieUnseen(const std::vector<EntityId>& list) const {
    if (!hierarchy_.mayInvolve(0) && !types_.anyHasDestructor() && onRemove_.types().empty())
        return true;
    for (const EntityId id : list) {
        if (entities_.isLive(id) && !diesUnseen(id)) return false;
    }
    return true;
}

template <class S>
TRIPTYCH_HOT inline bool BasicWorld<S>::diesUnseen(EntityId id) const {
    bool unseen = !hierarchy_.involves(indexOf(id));
    if (types_.anyHasDestructor() || !onRemove_.types().empty()) {
        forEachType(id, [&](ComponentID type) {
            if (types_[type]->destroy != nullptr || onRemove_.watches(type)) unseen = false;
        });
    }
    return unseen;
}

// Only as an entity dies, because what `get` has returned must stay good until a structural change.
template <class S>
inline void BasicWorld<S>::trimIfDue() noexcept {
    if constexpr (hooks::Trims<S>) {
        constexpr unsigned updatesPerTrim = 32;
        if (updatesSinceTrim_ < updatesPerTrim) return;
        updatesSinceTrim_ = 0;
        detail::succeeds([this] { return storage_.trim(), true; });
    }
}

template <class S>
void BasicWorld<S>::destroyAll() {
    requireOutside({"destroyAll"});
    auto scope = openScope();
    deferral_.dropAll();
    doomed_.clear();
    tagged_.clear();
    if constexpr (reportsSlips<BasicWorld>) storage_.destroysFlushed();
    destroyEverything();
    scope.close();

    // The children that observers gave to the dying.
    while (!orphans_.empty()) {
        auto later = openScope();
        std::vector<EntityId> orphaned;
        doomOrphans(orphaned);
        for (const EntityId id : orphaned) destroySubtree(id);
        later.close();
    }
}

template <class S>
void BasicWorld<S>::destroyEverything() {
    // Pending entities first: after this, a pending one was made by an observer, and survives.
    for (std::size_t index = entities_.slotCount(); index-- > 0;) {
        placeIfValid(entities_.idAt(index));
    }
    // Downwards, so that the free list hands out low indices first.
    for (std::size_t index = entities_.slotCount(); index-- > 0;) {
        if (entities_.isLiveAt(index)) destroyNow(entities_.idAt(index));
    }
}

template <class S>
TRIPTYCH_HOT inline void BasicWorld<S>::destroyNow(EntityId id) {
    trimIfDue();
    diesUnseen(id) ? discardLive(id) : destroySubtree(id);
}

// Goes down to a leaf, destroys it, steps back up to its parent, and repeats.
template <class S>
void BasicWorld<S>::destroySubtree(EntityId root) {
    for (auto index = indexOf(root); entities_.isLive(root);) {
        while (hierarchy_.firstChild(index) != detail::Hierarchy::none) {
            index = hierarchy_.firstChild(index);
        }
        const auto parent = hierarchy_.parentOf(index);
        destroyOne(entities_.idAt(index));
        index = parent;
    }
}

template <class S>
void BasicWorld<S>::destroyOne(EntityId id) {
    const auto listTypes = [&](auto wanted, auto rankOf) {
        dyingTypes_.clear();
        forEachType(id, [&](ComponentID type) {
            if (wanted(type)) insertByRank(dyingTypes_, type, rankOf);
        });
    };
    listTypes([&](ComponentID type) { return onRemove_.watches(type); },
              [&](ComponentID type) { return onRemove_.rankOf(type); });
    for (const ComponentID type : dyingTypes_) onRemove_.notify(type, id, deferral_);

    listTypes([&](ComponentID type) { return types_[type]->destroy != nullptr; },
              [&](ComponentID type) { return types_.rankOf(type); });
    for (const ComponentID type : dyingTypes_) {
        deferral_.errors().attempt([&] { moveOut(id, type); });
    }
    hierarchy_.unlink(indexOf(id));
    discard(id);
    buryDying();
}

// Tells no one. It also takes back an entity that could not be made whole.
template <class S>
void BasicWorld<S>::discard(EntityId id) noexcept {
    if (entities_.isLive(id)) return discardLive(id);
    if (relations_) relations_->forget(id);
    entities_.release(id);
}

template <class S>
TRIPTYCH_HOT inline void BasicWorld<S>::discardLive(EntityId id) noexcept {
    storage_.destroy(id);
    if (relations_) [[unlikely]]
        relations_->forget(id);
    entities_.release(id);
    ++revision_;
}

}  // namespace triptych
