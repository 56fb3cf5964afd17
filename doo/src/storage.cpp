#include <triptych/doo/storage.hpp>

#include <algorithm>

namespace triptych::doo {

Storage::~Storage() {
    for (std::size_t index = 0; index < entities_.slotCount(); ++index) clear(entities_.at(index));
}

// Room for a few slots from the start spares most entities a second allocation.
void Storage::extend(Object& object, ComponentID type) {
    constexpr std::size_t firstCapacity = 3;
    if (object.components.capacity() == 0) {
        object.components.reserve(std::max<std::size_t>(type + 1, firstCapacity));
    }
    while (object.components.size() <= type) object.components.push_back(nullptr);
}

// A short list keeps its capacity, for the slot's next entity.
void Storage::clear(Object& object) {
    constexpr std::size_t longestKept = 32;
    for (std::size_t type = 0; type < object.components.size(); ++type) {
        if (object.components[type] != nullptr) deleters_[type](object.components[type]);
    }
    object.components.clear();
    if (object.components.capacity() > longestKept)
        object.components = decltype(object.components)();
    object.active = false;
}

std::size_t Storage::prepare(const Filter& filter, Plan& plan) const {
    if (!plan.ready) {
        plan.rest = filter;
        // Either Disabled is excluded, which the flag tells, or it is required, which the dead
        // fail.
        const ComponentID disabled = componentId<components::Disabled>();
        plan.wantsActive = std::ranges::count(filter.required, disabled) == 0;
        if (plan.wantsActive) std::erase(plan.rest.excluded, disabled);
        auto& required = plan.rest.required;
        required.erase(required.begin(),
                       required.begin() + std::ptrdiff_t{filter.requiredByCallback});
        plan.hasRest =
            !plan.rest.required.empty() || !plan.rest.excluded.empty() || !plan.rest.anyOf.empty();
        plan.ready = true;
    }
    return entities_.slotCount();
}

void Storage::shrinkToFit() {
    for (std::size_t index = 0; index < entities_.slotCount(); ++index) {
        auto& list = entities_.at(index).components;
        while (!list.empty() && list.back() == nullptr) list.pop_back();
        shrink(list);
    }
}

MemoryUsage Storage::memoryUsage() const {
    std::vector<std::size_t> sizes(deleters_.size());
    for (ComponentID type = 0; type < deleters_.size(); ++type) {
        sizes[type] = componentInfo(type).size;
    }
    MemoryUsage total = memoryOf(deleters_);
    for (std::size_t index = 0; index < entities_.slotCount(); ++index) {
        const auto& list = entities_.at(index).components;
        total += memoryOf(list);
        for (std::size_t type = 0; type < list.size(); ++type) {
            if (list[type] != nullptr) total += {sizes[type], sizes[type]};
        }
    }
    return total;
}

std::string Storage::validate() const {
    const ComponentID disabled = componentId<components::Disabled>();
    for (std::size_t index = 0; index < entities_.slotCount(); ++index) {
        const Object& object = entities_.at(index);
        const bool live = entities_.isLiveAt(index);
        if (object.active != (live && object.slot(disabled) == nullptr)) {
            return "an object's active flag is wrong";
        }
        if (live && object.id != entities_.idAt(index)) return "an object has another entity's id";
        if (!live && !object.components.empty()) return "a dead object still has components";
    }
    return {};
}

}  // namespace triptych::doo
