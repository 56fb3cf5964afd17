// Looking inside: lists, counts, memory and self-checks.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

namespace detail {
std::size_t countDistinct(std::vector<std::vector<ComponentID>> sets);
std::vector<ComponentInfo> describeByName(std::vector<ComponentID> types);  // each one once
}  // namespace detail

template <class S>
auto BasicWorld<S>::entities() const -> std::vector<Entity> {
    std::vector<Entity> live;
    live.reserve(entities_.liveCount());
    for (std::size_t index = 0; live.size() < entities_.liveCount(); ++index) {
        if (entities_.isLiveAt(index)) live.emplace_back(entities_.idAt(index), &forReading());
    }
    return live;
}

template <class S>
std::vector<ComponentInfo> BasicWorld<S>::componentsOf(Handle entity) const {
    const EntityId id = entity.in(this);
    std::vector<ComponentID> types;
    const auto consider = [&](ComponentID type) {
        if (hasAsSeen(id, type)) types.push_back(type);
    };
    if (entities_.isLive(id)) forEachType(id, consider);
    if (looksAhead()) {
        for (const Command* const add : deferral_.queue().addsTo(id)) consider(add->type);
    }
    return detail::describeByName(std::move(types));
}

template <class S>
std::uint32_t BasicWorld<S>::archetypeCount() const {
    if constexpr (hooks::CountsArchetypes<S>) {
        return static_cast<std::uint32_t>(storage_.archetypeCount());
    } else {
        std::vector<std::vector<ComponentID>> sets;
        for (std::size_t index = 0; index < entities_.slotCount(); ++index) {
            if (!entities_.isLiveAt(index)) continue;
            std::vector<ComponentID>& set = sets.emplace_back();
            forEachType(entities_.idAt(index), [&](ComponentID type) { set.push_back(type); });
        }
        return static_cast<std::uint32_t>(detail::countDistinct(std::move(sets)));
    }
}

template <class S>
MemoryUsage BasicWorld<S>::memoryUsage() const {
    forReading().parallel_.requireOwnerThread({"memoryUsage"});
    const detail::Lock::Held held(forReading().readers_);
    return entities_.memoryUsage() + storage_.memoryUsage() + deferral_.memoryUsage() +
           parallel_.memoryUsage() + types_.memoryUsage() + memoryOf(doomed_) + memoryOf(tagged_) +
           memoryOf(orphans_) + memoryOf(arrivals_) + memoryOf(dyingTypes_) + dying_.memoryUsage() +
           onAdd_.memoryUsage() + onRemove_.memoryUsage() + hierarchy_.memoryUsage() +
           resources_.memoryUsage() + schedule_.memoryUsage() + plans_.memoryUsage() +
           (relations_ ? relations_->memoryUsage() : MemoryUsage{});
}

template <class S>
void BasicWorld<S>::shrinkToFit() {
    requireOutside({"shrinkToFit"});
    auto scope = openScope();  // shrinking runs move constructors
    plans_ = {};
    ++revision_;
    storage_.shrinkToFit();
    entities_.shrinkToFit();
    hierarchy_.shrinkToFit();
    if (relations_) relations_->shrinkToFit();
    dying_.shrinkToFit();
    deferral_.shrinkToFit();
    parallel_.shrinkToFit();
    onAdd_.shrinkToFit();
    onRemove_.shrinkToFit();
    shrink(doomed_);
    shrink(tagged_);
    shrink(orphans_);
    scope.close();
}

template <class S>
void BasicWorld<S>::optimize() {
    requireOutside({"optimize"});
    if constexpr (hooks::Optimizes<S>) {
        auto scope = openScope();
        ++revision_;
        storage_.optimize();
        scope.close();
    }
}

template <class S>
std::string BasicWorld<S>::validate() const {
    if (!entities_.isConsistent()) return "the entity table's counts or free list are wrong";
    for (std::uint32_t child = 0; hierarchy_.mayInvolve(child); ++child) {
        const auto parent = hierarchy_.parentOf(child);
        if (parent == detail::Hierarchy::none) continue;
        if (!entities_.isLiveAt(child) || !entities_.isLiveAt(parent) ||
            !storage_.has(entities_.idAt(child), componentId<components::Parent>())) {
            return "a link in the hierarchy has a dead end, or no Parent component";
        }
    }
    return storage_.validate();
}

template <class S>
void BasicWorld<S>::presetVersion(std::uint32_t freeIndex, std::uint32_t version) {
    requireOutside({"presetVersion"});
    entities_.presetVersion(freeIndex, version);
}

}  // namespace triptych
