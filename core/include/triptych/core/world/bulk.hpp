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
        if constexpr (hooks::Profiles<S>) {
            (storage_.template noteUse<std::remove_cvref_t<Ts>>(hooks::Use::Birth, 1), ...);
        }
        if constexpr ((isPlain<std::remove_cvref_t<Ts>> && ...)) {
            if (const EntityId id = spawnInLine(values...); id != nullEntity) {
                if constexpr (hooks::Profiles<S>) storage_.noteCreation(id);
                return {id, this};
            }
        }
        parallel_.requireOwnerThread({"spawn"});
        auto scope = openScope();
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
TRIPTYCH_HOT inline EntityId BasicWorld<S>::spawnInLine(const Ts&... values) {
    [[maybe_unused]] const ComponentID types[] = {componentId<Ts>()..., 0};
    detail::CommandQueue& queue = deferral_.queue();
    if (deferral_.isIdle()) return spawnAtOnce(values...);
    if (!isQueueing() || !queue.hasRoomFor<Ts...>(1 + sizeof...(Ts))) return nullEntity;
    const EntityId id = entities_.acquire();
    queue.pushUnchecked({id, Kind::Create});
    [[maybe_unused]] std::size_t n = 0;
    ((queue.pushUnchecked(
          adding<Ts>(id, types[n], Kind::Add, n + 1 < sizeof...(Ts) ? Part::Earlier : Part::Last),
          values),
      ++n),
     ...);
    return id;
}

template <class S>
template <class... Ts>
TRIPTYCH_HOT inline EntityId BasicWorld<S>::spawnAtOnce([[maybe_unused]] const Ts&... values) {
    if constexpr (hooks::MergesChanges<S> && sizeof...(Ts) != 0 && (detail::isSmall<Ts> && ...)) {
        return [this](Ts... copies)
                   TRIPTYCH_INLINE_LAMBDA {  // so the originals may stay in registers
                       const auto part = [](auto& value) TRIPTYCH_INLINE_LAMBDA {
                           using T = std::remove_reference_t<decltype(value)>;
                           Command command = adding<T>(nullEntity, componentId<T>(), Kind::Add);
                           command.value = TRIPTYCH_ADDRESS_OF(value);
                           return command;
                       };
                       const Command parts[] = {part(copies)...};
                       return createWith(parts);
                   }(values...);
    }
    return nullEntity;
}

// If this throws, the entity dies unborn, and the queue drops its commands.
template <class S>
template <class... Ts>
TRIPTYCH_HOT inline void BasicWorld<S>::queueParts(EntityId id, Ts&&... values) {
    [[maybe_unused]] std::size_t left = sizeof...(Ts);
    [[maybe_unused]] const auto queuePart = [&]<class T>(T&& value) TRIPTYCH_INLINE_LAMBDA {
        using Value = std::remove_cvref_t<T>;
        const Part part = --left != 0 ? Part::Earlier : Part::Last;
        deferral_.queue().push(adding<Value>(id, componentId<Value>(), Kind::Add, part),
                               static_cast<T&&>(value));
    };
    detail::allOrNothing(
        [&]() TRIPTYCH_INLINE_LAMBDA { (queuePart(static_cast<Ts&&>(values)), ...); },
        [&] { entities_.release(id); });
}

template <class S>
template <class... Ts>
auto BasicWorld<S>::createMany(std::size_t howMany, const Ts&... values) -> std::vector<Entity> {
    constexpr bool areValues = detail::distinct<Ts...> &&
                               ((std::is_copy_constructible_v<Ts> && !detail::isHandle<Ts>) && ...);
    static_assert(areValues, "createMany takes one copyable value of each component type.");
    parallel_.requireOwnerThread({"createMany"});
    entities_.reserve(howMany);
    std::vector<Entity> created;
    created.reserve(howMany);
    if constexpr (areValues && (detail::checkComponent<Ts>() && ...)) {
        if constexpr (hooks::Profiles<S>) {
            (storage_.template noteUse<Ts>(hooks::Use::Birth, howMany), ...);
        }
        const bool unobserved = deferral_.isIdle() && (!onAdd_.watches(componentId<Ts>()) && ...);
        auto scope = openScope();
        const auto make = [&] {
            if constexpr (((isPlain<Ts> && detail::isSmall<Ts>) && ...)) {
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
                if (entities_.isValid(created.back())) discard(created.back());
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
    for (const EntityId id : created) allExist = allExist && entities_.isValid(id);
    if (allExist) return;
    detail::FirstError ignored;
    ignored.attempt([&] {
        auto scope = openScope();
        for (const EntityId id : created) ignored.attempt([&] { destroySubtree(id); });
        scope.close();
    });
}

// By value, because the originals may be in the storage that is about to grow.
template <class S>
template <class... Ts>
void BasicWorld<S>::createManyPlain(std::vector<Entity>& created, std::size_t howMany,
                                    Ts... values) {
    reserveInStorage<Ts...>(howMany);
    if constexpr (hooks::CreatesMany<S, Ts...>) {
        const auto acquire = [&](auto recordOf) {
            entities_.acquireLive(howMany, recordOf, created,
                                  [this](EntityId id) { return Entity(id, this); });
        };
        storage_.createMany(howMany, acquire, values...);
    } else {
        while (created.size() < howMany) {
            const EntityId id = entities_.acquire();
            place(id);
            created.emplace_back(id, this);
            (storage_.insert(id, Ts(values)), ...);
        }
    }
}

// Inside a query this does nothing: growing would move the values being visited.
template <class S>
template <class... Ts>
void BasicWorld<S>::reserve(std::size_t more) {
    if (openQueue() != nullptr) return;
    entities_.reserve(more);
    auto scope = openScope();  // growing runs move constructors
    reserveInStorage<Stored<Ts>...>(more);
    scope.close();
}

template <class S>
template <class... Ts>
void BasicWorld<S>::reserveInStorage([[maybe_unused]] std::size_t more) {
    // The quick hooks may take a plain type from now on, and they admit none.
    ((isPlain<Ts> ? types_.admit(componentId<Ts>(), detail::storedType<S, Ts>) : void()), ...);
    ++revision_;
    if constexpr (hooks::Reserves<S, Ts...>) storage_.template reserve<Ts...>(more);
}

template <class S>
template <class T>
void BasicWorld<S>::removeAll() {
    auto scope = openScope();
    openQueue()->push({.kind = Kind::Remove, .type = componentId<T>()});
    scope.close();
}

// The values are copied now and added through the queue, inside a query or not.
template <class S>
auto BasicWorld<S>::clone(Handle original) -> Entity {
    parallel_.requireOwnerThread({"clone"});
    const EntityId source = validId(original, {"clone"});
    if (!isValid(source)) reportBadHandle(source, source, {"clone"});  // its destroy is waiting
    components::Parent link;
    std::vector<Command> parts = partsOf(source, link);
    for (const Command& part : parts) {
        if (part.info->copy == nullptr) {
            reportMisuse({"clone", part.info->name}, source,
                         "has a component that cannot be copied",
                         "make the type copyable, or add it after cloning");
        }
    }
    if (!parts.empty()) parts.back().part = Part::LastOfClone;

    auto scope = openScope();
    const EntityId copy = createQueued();
    const auto queueCopy = [&](Command part) {
        part.entity = copy;
        if constexpr (hooks::Profiles<S>) storage_.noteUseOf(part.type, hooks::Use::Birth, 1);
        const auto copyFrom = [&](void* value) { deferral_.queue().pushCopy(part, value); };
        if (part.value != nullptr) return copyFrom(part.value);
        types_[part.type]->withValue(storage_, source, copyFrom);
    };
    detail::allOrNothing(
        [&] {
            copyLinks(source, copy);
            for (const Command& part : parts) queueCopy(part);
            for (Command part : parts) {
                part.entity = copy;
                if (isImmediate_) noteConsequences(part);
            }
        },
        [&] { discard(copy); });
    scope.close();
    return {copy, this};
}

// Timed like `link`. When its turn comes, the links that were queued before it have been made. But
// the source may be dead by then, if it was cloned by its own onRemove observer.
template <class S>
void BasicWorld<S>::copyLinks(EntityId source, EntityId copy) {
    using Links = std::vector<detail::Addon::Link>;
    const auto linksNow = [source](BasicWorld& world) {
        return world.relations_ ? world.relations_->linksFrom(source) : Links();
    };
    const auto give = [source, copy](BasicWorld& world, const Links& links) {
        for (const auto [relation, target] : links) {
            const EntityId end = target == source ? copy : target;
            if (world.entities_.isValid(end)) world.relations_->link(relation, copy, end);
        }
    };
    const bool isFirstInQueue = deferral_.queue().waiting().size() == 1;
    if (isImmediate_ || (isFirstInQueue && deferral_.depth() == 1 && !deferral_.isApplying())) {
        return give(*this, linksNow(*this));
    }
    defer([=, atTheCall = linksNow(*this)](BasicWorld& world) {
        if (!world.entities_.isValid(copy)) return;
        give(world, world.entities_.isValid(source) ? linksNow(world) : atTheCall);
    });
}

// The adds that would make an entity as this one will be, once what is waiting has been applied.
// Their value is the waiting one, or `link`, or null for the one in the storage.
template <class S>
std::vector<Command> BasicWorld<S>::partsOf(EntityId id, components::Parent& link) {
    detail::CommandQueue& queue = deferral_.queue();
    std::vector<Command> parts;
    // The order of adds can decide that of a backend's tables. A restore brings back the rank of
    // only those types that have code of their own, so the others go by size and name.
    const auto rankOf = [&](const Command& part) {
        const std::size_t rank = part.info->move != nullptr ? types_.rankOf(part.type) : 0;
        return std::pair(rank, std::pair(part.info->size, part.info->name()));
    };
    const auto include = [&](Kind kind, ComponentID type, const TypeInfo* info, void* value) {
        insertByRank(parts, Command{id, kind, false, Part::Earlier, type, info, value}, rankOf);
    };
    if (queue.hasWaiting()) queue.extendIndex();
    for (const Command* const waiting : queue.addsTo(id)) {
        types_.admit(waiting->type, static_cast<const StoredType&>(*waiting->info));
        include(waiting->kind == Kind::Link ? Kind::Link : Kind::Add, waiting->type, waiting->info,
                waiting->value);
    }
    if (!entities_.isLive(id)) return parts;
    forEachType(id, [&](ComponentID type) {
        if (queue.latest(id, type) != nullptr) return;
        if constexpr (detail::checkPromises) {
            if (!types_[type]->isTag) {
                detail::Promise::enforce(this, type, {"clone", types_[type]->name});
            }
        }
        if (type == componentId<components::Parent>()) link = {linkedParent(id)};
        const bool isLink = type == componentId<components::Parent>() && link.parent != nullEntity;
        include(isLink ? Kind::Link : Kind::Add, type, types_[type], isLink ? &link : nullptr);
    });
    return parts;
}

}  // namespace triptych
