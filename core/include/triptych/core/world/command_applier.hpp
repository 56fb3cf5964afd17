// Applying commands, in the order of the queue. There are two ways, with the same result:
//
//   applyUnobserved   the ordinary one: a plain value that no observer watches goes straight to the
//                     storage, and one entity's consecutive commands go as one
//   apply             one command, with all that user code can see: observers, destructors, links
//                     and deferred work. Also whatever the storage has declined
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <triptych/core/world/deaths.hpp>
#include <triptych/core/world/queries.hpp>

namespace triptych::detail {

// The `info` of a command from `defer`.
struct DeferredWork : TypeInfo {
    void (*run)(void* world, void* callable);
};

template <class S>
class CommandApplier {
public:
    CommandApplier(void* world, Registry<S>& registry, CommandBuffer<S>& commands, Events& events,
                   Deaths<S>& deaths, Queries<S>& queries)
        : world_(world),
          registry_(registry),
          commands_(commands),
          events_(events),
          deaths_(deaths),
          queries_(queries) {}

    // These need a scope.
    void applyWaiting();
    void applyAdd(const Command& command);
    void applyRemove(EntityId id, ComponentID type);

    // A new entity, with no queue at all. Null, and no change, if the parts must be queued.
    static EntityId createWith(Registry<S>& registry, const Events& events,
                               std::span<const Command> parts);

    [[nodiscard]] MemoryUsage memoryUsage() const { return memoryOf(unannounced_); }

private:
    void applyUnobserved() noexcept;
    static std::size_t applyRun(Registry<S>& registry, const Events& events, const Command* first,
                                const Command* end);
    void apply(const Command& command);
    void applyDestroy(EntityId id);
    void applyRemoveAll(ComponentID type);
    void announceRemoval(EntityId id, ComponentID type) {
        Observers& onRemove = events_.onRemove();
        if (onRemove.watches(type)) onRemove.notify(type, id, commands_.deferral());
    }
    void abandonEntity(const Command& command) noexcept;
    void prepareLink(const Command& command);
    void finishLink(const Command& command);

    std::vector<Command> unannounced_;  // adds that observers have yet to hear of
    void* world_;
    Registry<S>& registry_;
    CommandBuffer<S>& commands_;
    Events& events_;
    Deaths<S>& deaths_;
    Queries<S>& queries_;
};

template <class S>
void CommandApplier<S>::applyWaiting() {
    CommandBuffer<S>& commands = commands_;
    for (applyUnobserved(); commands.queue().hasWaiting(); applyUnobserved()) {
        const Command command = commands.queue().take();
        const Finally dispose([&] {
            if (command.info != nullptr) command.info->dispose(command.value);
        });
        if (commands.isImmediate()) commands.deferral().hideTheRest();  // as if called by hand
        apply(command);
    }
}

// The ordinary way

// Stops at the first command that must go through `apply`.
template <class S>
void CommandApplier<S>::applyUnobserved() noexcept {
    if (!unannounced_.empty()) return;
    Registry<S>& registry = registry_;
    const Events& events = events_;
    CommandQueue& queue = commands_.queue();
    const Command* const first = queue.waiting().data();
    const Command* const end = first + queue.waiting().size();
    const Command* next = first;
    while (next != end) {
        if constexpr (hooks::Prefetches<S>) {
            if (end - next > hooks::prefetchDistance && next->isPlain &&
                next[hooks::prefetchDistance].isPlain) {
                const Command& later = next[hooks::prefetchDistance];
                registry.storage().prefetch(later.entity, later.type);
            }
        }
        const std::size_t applied = applyRun(registry, events, next, end);
        if (applied == 0) break;
        next += applied;
        // A move constructor may have queued a change, and so moved the commands.
        constexpr bool movesOthers =
            hooks::MergesChanges<S> || MonitorOf<S>::movesValuesOnEveryChange;
        if (movesOthers && queue.waiting().data() != first) break;
    }
    queue.skip(static_cast<std::size_t>(next - first));
    if (next != first) registry.noteChange();
}

// Returns how many commands it has applied: all of one entity, or all alike.
template <class S>
TRIPTYCH_RELEASE_INLINE inline std::size_t CommandApplier<S>::applyRun(
    Registry<S>& registry, const Events& events, const Command* first,
    [[maybe_unused]] const Command* end) {
    S& storage = registry.storage();
    const EntityId id = first->entity;
    const bool isChange = events.isUnobserved(*first);
    if (!isChange && (first->kind != Command::Kind::Create || !registry.entities().isPending(id))) {
        return 0;
    }
    if constexpr (hooks::ChangesAlike<S>) {
        if (const std::size_t alike = isChange ? storage.changeAlike({first, end}) : 0)
            return alike;
    }

    const Command* last = first + 1;
    bool done = false;
    if constexpr (hooks::MergesChanges<S>) {
        constexpr std::ptrdiff_t longest = 32;  // so that declining every time is not quadratic
        const Command* const limit = end - first < longest ? end : first + longest;
        while (last != limit && last->entity == id && events.isUnobserved(*last)) ++last;
        done = isChange ? registry.entities().isLive(id) && storage.changeAtOnce(id, {first, last})
                        : storage.createAtOnce(id, {first + 1, last});
    } else if (isChange) {
        const StoredType<S>* const stored = registry.types()[first->type];
        done = stored != nullptr && registry.storageTakes(id) &&
               stored->changeQuickly(storage, *first);
    } else {
        done = succeeds([&] { return storage.create(id), true; });
    }
    if (!done) return 0;
    if (!isChange) registry.entities().place(id);
    return static_cast<std::size_t>(last - first);
}

template <class S>
EntityId CommandApplier<S>::createWith(Registry<S>& registry, [[maybe_unused]] const Events& events,
                                       [[maybe_unused]] std::span<const Command> parts) {
    const EntityId id = registry.entities().acquire();
    if constexpr (hooks::MergesChanges<S>) {
        bool unobserved = true;
        for (const Command& part : parts) unobserved = unobserved && events.isUnobserved(part);
        if (unobserved && registry.storage().createAtOnce(id, parts)) {
            registry.entities().place(id);
            registry.noteChange();
            return id;
        }
    }
    registry.entities().giveBack(id);
    return nullEntity;
}

// The general way

template <class S>
void CommandApplier<S>::apply(const Command& command) {
    using Kind = Command::Kind;
    const EntityId id = command.entity;
    switch (command.kind) {
        case Kind::Add:
        case Kind::AddAbsent:
        case Kind::Link:
            allOrNothing([&] { applyAdd(command); }, [&] { abandonEntity(command); });
            break;
        case Kind::Remove:
            id != nullEntity ? applyRemove(id, command.type) : applyRemoveAll(command.type);
            break;
        case Kind::Create:
            registry_.placeIfValid(id);
            break;
        case Kind::Destroy:
            applyDestroy(id);
            break;
        case Kind::Work:
            commands_.deferral().stepOutside([&](FirstError& errors) {
                const auto run = static_cast<const DeferredWork*>(command.info)->run;
                errors.attempt([&] { run(world_, command.value); });
                errors.attempt([&] { commands_.parallel().joinUnlessWorker(); });
            });
            break;
        case Kind::Note:
        case Kind::Nothing:
        default:
            break;
    }
}

template <class S>
void CommandApplier<S>::applyAdd(const Command& command) {
    Registry<S>& registry = registry_;
    Observers& onAdd = events_.onAdd();
    const EntityId id = command.entity;
    if (!registry.placeIfValid(id)) return;
    const auto& stored = static_cast<const StoredType<S>&>(*command.info);
    registry.types().admit(command.type, stored);
    if (command.kind == Command::Kind::Link) prepareLink(command);
    if (command.type == componentId<components::Destroy>()) deaths_.scheduleTagged(id);
    if (onAdd.watches(command.type)) reserveMore(unannounced_, 1);

    if (!stored.insert(registry.storage(), id, command.value)) {
        announceRemoval(id, command.type);
        registry.replace(command);
    }
    registry.noteChange();
    if (command.kind == Command::Kind::Link) finishLink(command);

    if (onAdd.watches(command.type)) unannounced_.push_back(command);
    // The order of a clone's parts follows from their types, which no observer should depend on.
    if (command.part == Command::Part::LastOfClone) {
        sortByRank(unannounced_, [&](const Command& add) { return onAdd.rankOf(add.type); });
    }
    if (command.part == Command::Part::Earlier) return;
    for (const Command& add : unannounced_)
        onAdd.notify(add.type, add.entity, commands_.deferral());
    unannounced_.clear();
}

// Memory has run out. An entity that was to appear whole does not appear at all.
template <class S>
void CommandApplier<S>::abandonEntity(const Command& command) noexcept {
    const EntityId id = command.entity;
    if (command.part == Command::Part::Alone || !registry_.entities().isValid(id)) return;
    unannounced_.clear();
    if (registry_.hierarchy().firstChild(indexOf(id)) != Hierarchy::none) return;
    registry_.hierarchy().unlink(indexOf(id));
    registry_.discard(id);
}

template <class S>
void CommandApplier<S>::applyRemove(EntityId id, ComponentID type) {
    Registry<S>& registry = registry_;
    if (!registry.has(id, type)) return;
    announceRemoval(id, type);
    registry.erase(id, type);
}

template <class S>
void CommandApplier<S>::applyRemoveAll(ComponentID type) {
    std::vector<EntityId> owners = queries_.ownersToRemove(type);
    for (; !owners.empty(); owners.pop_back()) applyRemove(owners.back(), type);
}

// By default only a worker queues a destroy, which then waits for the flush like any other.
template <class S>
TRIPTYCH_RELEASE_INLINE inline void CommandApplier<S>::applyDestroy(EntityId id) {
    if (commands_.isImmediate()) {
        if (registry_.placeIfValid(id)) deaths_.destroyNow(id);
        return;
    }
    commands_.parallel().joinUnlessWorker();
    const auto& entities = registry_.entities();
    if (entities.isValid(id)) deaths_.schedule(id, entities.slotCount());
}

// Links. A linked child always has a Parent component.

// A cycle can only be seen here, when the links queued before this one have been made.
template <class S>
void CommandApplier<S>::prepareLink(const Command& command) {
    const EntityId parent = static_cast<const components::Parent*>(command.value)->parent;
    const auto child = indexOf(command.entity);
    if (!registry_.placeIfValid(parent)) return deaths_.makeRoomForOrphan();
    if (registry_.hierarchy().isWithin(indexOf(parent), child)) {
        reportMisuse({"setParent"}, command.entity,
                     "would become its own ancestor, which is a cycle",
                     "detach the new parent from it first");
    }
    registry_.hierarchy().makeRoom(child, indexOf(parent));
}

template <class S>
void CommandApplier<S>::finishLink(const Command& command) {
    const EntityId parent = static_cast<const components::Parent*>(command.value)->parent;
    if (registry_.entities().isLive(parent)) {
        registry_.hierarchy().link(indexOf(command.entity), indexOf(parent));
    } else if (commands_.isImmediate()) {
        deaths_.destroyOrQueue(command.entity);
    } else {
        deaths_.scheduleOrphan(command.entity, parent);
    }
}

}  // namespace triptych::detail
