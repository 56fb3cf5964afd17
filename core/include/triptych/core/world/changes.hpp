// Applying commands. Every change that anyone can observe passes through `apply`, inside a scope.
//
// A value's destructor runs only after the value has left the storage. So whatever it looks at is
// whole, and is the same on every backend.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
void BasicWorld<S>::applyWaiting() {
    detail::CommandQueue& queue = deferral_.queue();
    for (applyUnobserved(); queue.hasWaiting(); applyUnobserved()) {
        const Command command = queue.take();
        const detail::Finally dispose([&] {
            if (command.info != nullptr) command.info->dispose(command.value);
        });
        if (isImmediate_) deferral_.hideTheRest();  // as if it had been called by hand
        apply(command);
    }
}

template <class S>
void BasicWorld<S>::apply(const Command& command) {
    const EntityId id = command.entity;
    switch (command.kind) {
        case Kind::Add:
        case Kind::AddAbsent:
        case Kind::Link:
            detail::allOrNothing([&] { applyAdd(command); }, [&] { abandonWhole(command); });
            break;
        case Kind::Remove:
            id != nullEntity ? applyRemove(id, command.type) : applyRemoveAll(command.type);
            break;
        case Kind::Create:
            placeIfValid(id);
            break;
        case Kind::Destroy:
            if (!isImmediate_) return destroy({id, Handle::Site::unknown()});
            if (placeIfValid(id)) destroyNow(id);
            break;
        case Kind::Work:
            deferral_.stepOutside([&](detail::FirstError& errors) {
                const auto run = static_cast<const Work*>(command.info)->run;
                errors.attempt([&] { run(*this, command.value); });
                errors.attempt([&] { parallel_.joinOrWorker(); });
            });
            break;
        case Kind::Note:
        case Kind::Nothing:
        default:
            break;
    }
}

template <class S>
void BasicWorld<S>::applyAdd(const Command& command) {
    const EntityId id = command.entity;
    if (!placeIfValid(id)) return;
    const auto& stored = static_cast<const StoredType&>(*command.info);
    types_.admit(command.type, stored);
    if (command.kind == Kind::Link) prepareLink(command);
    if (command.type == componentId<components::Destroy>()) doom(tagged_, id);
    if (onAdd_.watches(command.type)) reserveMore(arrivals_, 1);

    if (!stored.insert(storage_, id, command.value)) replace(command);
    ++revision_;
    if (command.kind == Kind::Link) finishLink(command);

    if (onAdd_.watches(command.type)) arrivals_.push_back(command);
    // The order of a clone's parts follows from their types, which no observer should depend on.
    if (command.part == Part::LastOfClone) {
        sortByRank(arrivals_, [this](const Command& add) { return onAdd_.rankOf(add.type); });
    }
    if (command.part != Part::Earlier) announceArrivals();
}

// By construction rather than assignment, which a component need not support.
template <class S>
void BasicWorld<S>::replace(const Command& command) {
    const auto& stored = static_cast<const StoredType&>(*command.info);
    announceRemoval(command.entity, command.type);
    moveOut(command.entity, command.type);
    stored.withValue(storage_, command.entity, [&](void* current) {
        stored.dispose(current);
        stored.moveInto(current, command.value);
    });
    buryDying();
}

// Memory has run out. An entity that was to appear whole does not appear at all.
template <class S>
void BasicWorld<S>::abandonWhole(const Command& command) noexcept {
    if (command.part == Part::Alone || !entities_.isValid(command.entity)) return;
    arrivals_.clear();
    if (hierarchy_.firstChild(indexOf(command.entity)) != detail::Hierarchy::none) return;
    hierarchy_.unlink(indexOf(command.entity));
    discard(command.entity);
}

template <class S>
void BasicWorld<S>::applyRemove(EntityId id, ComponentID type) {
    if (!entities_.isLive(id) || !storage_.has(id, type)) return;
    announceRemoval(id, type);
    moveOut(id, type);
    const detail::Finally bury([this] { buryDying(); });
    types_[type]->erase(storage_, id);
    ++revision_;
}

template <class S>
void BasicWorld<S>::applyRemoveAll(ComponentID type) {
    std::vector<EntityId> owners;
    const auto collect = [&](EntityId id) { owners.push_back(id); };
    visitInAnyOrder(ComponentQuery().withId(type), collect, Site::unknown());
    if (type != componentId<components::Disabled>()) {
        visitInAnyOrder(ComponentQuery().withId(type).template with<components::Disabled>(),
                        collect, Site::unknown());
    }
    if constexpr (hooks::Profiles<S>) storage_.noteUseOf(type, hooks::Use::Remove, owners.size());
    // From the back, so that swap-removal has nothing to swap, unless the order is promised.
    if (isOrdered_)
        std::sort(owners.begin(), owners.end(),
                  [](EntityId a, EntityId b) { return indexOf(a) > indexOf(b); });
    for (; !owners.empty(); owners.pop_back()) applyRemove(owners.back(), type);
}

template <class S>
inline void BasicWorld<S>::announceArrivals() {
    for (const Command& add : arrivals_) onAdd_.notify(add.type, add.entity, deferral_);
    arrivals_.clear();
}

template <class S>
inline void BasicWorld<S>::announceRemoval(EntityId id, ComponentID type) {
    if (onRemove_.watches(type)) onRemove_.notify(type, id, deferral_);
    if (type == componentId<components::Parent>()) hierarchy_.unlink(indexOf(id));
}

// Leaves the storage a moved-from value, whose destructor has nothing to say.
template <class S>
inline void BasicWorld<S>::moveOut(EntityId id, ComponentID type) {
    const StoredType& stored = *types_[type];
    if (stored.destroy == nullptr) return;
    stored.withValue(storage_, id,
                     [&](void* value) { dying_.pushMoved({.info = &stored}, value); });
}

template <class S>
inline void BasicWorld<S>::buryDying() noexcept {
    if (!dying_.hasWaiting()) return;
    dying_.clear();
    dying_.recycle();
}

}  // namespace triptych
