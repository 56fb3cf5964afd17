// Keeps the Parent component and the hierarchy's links in step: a linked child always has a Parent,
// and removing or replacing that Parent ends the link.
//
// A link may wait in the queue while its parent dies. Made at once, it would have taken the child
// along. So that child is an orphan, which the flush destroys unless it is linked anew. Under
// Timing::Immediate it dies as it is linked.
#pragma once

#include <vector>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
void BasicWorld<S>::setParent(Handle child, Handle parent) {
    using components::Parent;
    auto scope = openScope();
    const EntityId id = validId(child, {"setParent"});
    if (meansNoEntity(parent.id())) {
        remove<Parent>(id);
    } else {
        const Parent link{validId(parent, {"setParent"})};
        detail::CommandQueue* const queue = openQueue();
        Command command = adding<Parent>(id, componentId<Parent>(), Kind::Link);
        command.value = queue->push(command, link);
        if (isImmediate_ && queue == &deferral_.queue()) noteConsequences(command);
    }
    scope.close();
}

// A cycle can only be seen here, when the links queued before this one have been made.
template <class S>
void BasicWorld<S>::prepareLink(const Command& command) {
    const EntityId parent = static_cast<const components::Parent*>(command.value)->parent;
    const auto child = indexOf(command.entity);
    if (!placeIfValid(parent)) return reserveMore(orphans_, 1);
    if (hierarchy_.isWithin(indexOf(parent), child)) {
        reportMisuse({"setParent"}, command.entity,
                     "would become its own ancestor, which is a cycle",
                     "detach the new parent from it first");
    }
    hierarchy_.makeRoom(child, indexOf(parent));
}

template <class S>
void BasicWorld<S>::finishLink(const Command& command) {
    const EntityId parent = static_cast<const components::Parent*>(command.value)->parent;
    if (entities_.isLive(parent)) {
        hierarchy_.link(indexOf(command.entity), indexOf(parent));
    } else if (isImmediate_) {
        destroyOrQueue(command.entity);
    } else {
        orphans_.push_back({command.entity, parent});
    }
}

// Null for a child whose Parent is only data.
template <class S>
EntityId BasicWorld<S>::linkedParent(EntityId child) const {
    const auto parent = hierarchy_.parentOf(indexOf(child));
    if (parent != detail::Hierarchy::none) return entities_.idAt(parent);
    for (const Orphan& orphan : orphans_) {
        if (orphan.child == child && isStillOrphan(orphan)) return orphan.parent;
    }
    return nullEntity;
}

template <class S>
bool BasicWorld<S>::isStillOrphan(const Orphan& orphan) const {
    const auto link = forReading().template find<components::Parent>(orphan.child);
    return link && link->parent == orphan.parent;
}

template <class S>
void BasicWorld<S>::doomOrphans(std::vector<EntityId>& list) {
    for (const Orphan& orphan : orphans_) {
        if (isStillOrphan(orphan)) list.push_back(orphan.child);
    }
    orphans_.clear();
}

template <class S>
auto BasicWorld<S>::children(Handle parent) const -> std::vector<Entity> {
    std::vector<Entity> found;
    if (!isValid(parent)) return found;
    for (auto child = hierarchy_.firstChild(indexOf(parent.id())); child != detail::Hierarchy::none;
         child = hierarchy_.nextSibling(child)) {
        found.emplace_back(entities_.idAt(child), &forReading());
    }
    return found;
}

}  // namespace triptych
