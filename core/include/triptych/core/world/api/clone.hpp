// Copying an entity as it will be once the waiting changes have been applied. Observers hear of the
// copy only when it has all of its components. If a copy throws, nothing is created.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// The values are copied now and added through the queue, inside a query or not.
template <class S>
auto BasicWorld<S>::clone(Handle original) -> Entity {
    commands_.parallel().requireOwnerThread({"clone"});
    const EntityId source = validId(original, {"clone"});
    if (!isValid(source))
        registry_.reportBadHandle(source, source, {"clone"});  // its destroy is waiting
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

    auto scope = commands_.openScope();
    const EntityId copy = createQueued();
    const auto queueCopy = [&](Command part) {
        part.entity = copy;
        monitor_.onCloneValue(part.type);
        const auto copyFrom = [&](void* value) { commands_.queue().pushCopy(part, value); };
        if (part.value != nullptr) return copyFrom(part.value);
        registry_.types()[part.type]->withValue(registry_.storage(), source, copyFrom);
    };
    detail::allOrNothing(
        [&] {
            copyLinks(source, copy);
            for (const Command& part : parts) queueCopy(part);
            for (Command part : parts) {
                part.entity = copy;
                if (commands_.isImmediate()) commands_.noteConsequences(part);
            }
        },
        [&] { registry_.discard(copy); });
    scope.close();
    return {copy, this};
}

// Timed like `link`. When its turn comes, the links that were queued before it have been made. But
// the source may be dead by then, if it was cloned by its own onRemove observer.
template <class S>
void BasicWorld<S>::copyLinks(EntityId source, EntityId copy) {
    using Links = std::vector<detail::Addon::Link>;
    const auto linksNow = [source](BasicWorld& world) {
        return world.registry_.relations() ? world.registry_.relations()->linksFrom(source)
                                           : Links();
    };
    const auto give = [source, copy](BasicWorld& world, const Links& links) {
        for (const auto [relation, target] : links) {
            const EntityId end = target == source ? copy : target;
            if (world.registry_.entities().isValid(end))
                world.registry_.relations()->link(relation, copy, end);
        }
    };
    const bool isFirstInQueue = commands_.queue().waiting().size() == 1;
    if (commands_.isImmediate() || (isFirstInQueue && commands_.deferral().depth() == 1 &&
                                    !commands_.deferral().isApplying())) {
        return give(*this, linksNow(*this));
    }
    defer([=, atTheCall = linksNow(*this)](BasicWorld& world) {
        if (!world.registry_.entities().isValid(copy)) return;
        give(world, world.registry_.entities().isValid(source) ? linksNow(world) : atTheCall);
    });
}

// The adds that would make an entity as this one will be, once what is waiting has been applied.
// Their value is the waiting one, or `link`, or null for the one in the storage.
template <class S>
std::vector<Command> BasicWorld<S>::partsOf(EntityId id, components::Parent& link) {
    detail::CommandQueue& queue = commands_.queue();
    std::vector<Command> parts;
    // The order of adds can decide that of a backend's tables. A restore brings back the rank of
    // only those types that have code of their own, so the others go by size and name.
    const auto rankOf = [&](const Command& part) {
        const std::size_t rank =
            part.info->move != nullptr ? registry_.types().rankOf(part.type) : 0;
        return std::pair(rank, std::pair(part.info->size, part.info->name()));
    };
    const auto include = [&](Kind kind, ComponentID type, const TypeInfo* info, void* value) {
        insertByRank(parts, Command{id, kind, false, Part::Earlier, type, info, value}, rankOf);
    };
    if (queue.hasWaiting()) queue.extendIndex();
    for (const Command* const waiting : queue.addsTo(id)) {
        registry_.types().admit(waiting->type,
                                static_cast<const detail::StoredType<S>&>(*waiting->info));
        include(waiting->kind == Kind::Link ? Kind::Link : Kind::Add, waiting->type, waiting->info,
                waiting->value);
    }
    if (!registry_.entities().isLive(id)) return parts;
    registry_.forEachType(id, [&](ComponentID type) {
        if (queue.latest(id, type) != nullptr) return;
        if constexpr (detail::checkPromises) {
            if (!registry_.types()[type]->isTag) {
                detail::Promise::enforce(this, type, {"clone", registry_.types()[type]->name});
            }
        }
        if (type == componentId<components::Parent>()) link = {deaths_.linkedParent(id)};
        const bool isLink = type == componentId<components::Parent>() && link.parent != nullEntity;
        include(isLink ? Kind::Link : Kind::Add, type, registry_.types()[type],
                isLink ? &link : nullptr);
    });
    return parts;
}

}  // namespace triptych
