// Entities as objects. Each has a list of pointers to components on the heap, and a component's
// slot in the list is its type id.
//
//   Object { id, active, components }
//                            |
//                            v      0         1         2
//                               [ Health*  nullptr  Position* ]
//                                   |                   |
//                                   v                   v
//                                 heap                heap
//
// Adding and removing touch one object and move nothing. A query has to ask every entity.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/components.hpp>
#include <triptych/core/world/hooks.hpp>
#include <triptych/doo/base_component.hpp>

namespace triptych::doo {

struct Object {
    std::vector<base_component*> components;
    EntityId id = nullEntity;
    bool active = false;  // false when dead or Disabled

    [[nodiscard]] base_component* slot(ComponentID type) const {
        return type < components.size() ? components[type] : nullptr;
    }
};

// Gives a plain type the base class that the list needs.
template <class T>
struct Wrapped : base_component {
    explicit Wrapped(T&& moved) : value(std::move(moved)) {}
    T value;
};

template <class T>
using Stored =
    std::conditional_t<requires(base_component* base) { static_cast<T*>(base); }, T, Wrapped<T>>;

class Storage {
public:
    using Record = Object;

    // The conditions that are left once the flag and the callback's own pointers have been tested.
    struct Plan {
        Filter rest;
        bool wantsActive = true;
        bool hasRest = false;
        bool ready = false;

        [[nodiscard]] MemoryUsage memoryUsage() const { return rest.memoryUsage(); }
    };

    explicit Storage(EntityTable<Object>& entities) : entities_(entities) {}
    ~Storage();
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    void create(EntityId id) {
        entities_[id].id = id;
        entities_[id].active = true;
    }

    void destroy(EntityId id) { clear(entities_[id]); }

    [[nodiscard]] bool has(EntityId id, ComponentID type) const {
        return entities_[id].slot(type) != nullptr;
    }

    template <class T>
    T* find(EntityId id) {
        const ComponentID type = lookupId<T>();
        const Object* const object = entities_.findLive(id);
        return object != nullptr ? valueOf<T>(object->slot(type)) : nullptr;
    }

    template <class T>
    T* insert(EntityId id, T&& value) {
        const ComponentID type = componentId<T>();
        if (type >= deleters_.size()) deleters_.resize(type + std::size_t{1});
        deleters_[type] = &deleteAs<T>;
        return attach(entities_[id], type, std::forward<T>(value));
    }

    template <class T>
    void erase(EntityId id) {
        detach<T>(entities_[id], componentId<T>());
    }

    std::size_t prepare(const Filter& filter, Plan& plan) const;

    template <class... Terms, class Visit>
    TRIPTYCH_INLINE void walk(const Plan& plan, std::size_t begin, std::size_t end, Visit visit) {
        // Type ids are read once, here, and not once per entity.
        walkSlots<Terms...>(plan, begin, end, visit, componentId<typename Terms::Component>()...);
    }

    [[nodiscard]] const Object& object(EntityId id) const { return entities_[id]; }

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;
    [[nodiscard]] std::string validate() const;

    // The hooks. Each has the result of the plain calls above.

    static constexpr bool checksIds = true;
    static constexpr bool ordersWalks = true;  // a position is an entity index

    template <class T>
    T* insertQuickly(EntityId id, ComponentID type, const T& value) {
        const bool known = type < deleters_.size() && deleters_[type] != nullptr;
        Object* const object = entities_.findLive(id);
        return known && object != nullptr ? attach(*object, type, T(value)) : nullptr;
    }

    template <class T>
    bool eraseQuickly(EntityId id, ComponentID type) {
        if (Object* const object = entities_.findLive(id)) detach<T>(*object, type);
        return true;
    }

    // Every change starts at the object's list.
    TRIPTYCH_RELEASE_INLINE void prefetch(EntityId id, ComponentID /*type*/) const {
        if (entities_.isLive(id)) TRIPTYCH_PREFETCH(entities_[id].components.data());
    }

    template <class F>
    void forEachType(EntityId id, F f) const {
        const Object& holder = entities_[id];
        for (ComponentID type = 0; type < holder.components.size(); ++type) {
            if (holder.components[type] != nullptr) f(type);
        }
    }

private:
    template <class T>
    static T* attach(Object& object, ComponentID type, T&& value) {
        if (type >= object.components.size()) extend(object, type);
        if (object.components[type] != nullptr) return nullptr;
        auto* const made = new Stored<T>(std::forward<T>(value));
        object.components[type] = made;
        if constexpr (std::is_same_v<T, components::Disabled>) object.active = false;
        return valueOf<T>(made);
    }

    template <class T>
    static void detach(Object& object, ComponentID type) {
        if (object.slot(type) == nullptr) return;
        deleteAs<T>(std::exchange(object.components[type], nullptr));
        if constexpr (std::is_same_v<T, components::Disabled>) object.active = true;
    }

    template <class T>
    static void deleteAs(base_component* component) {
        delete static_cast<Stored<T>*>(component);
    }

    template <class T>
    static T* valueOf(base_component* component) {
        if constexpr (std::is_same_v<Stored<T>, T>) {
            return static_cast<T*>(component);
        } else {
            auto* const wrapped = static_cast<Wrapped<T>*>(component);
            return wrapped != nullptr ? TRIPTYCH_ADDRESS_OF(wrapped->value) : nullptr;
        }
    }

    template <class... Terms, class Visit, class... Ids>
    TRIPTYCH_INLINE void walkSlots(const Plan& plan, std::size_t begin, std::size_t end,
                                   Visit visit, Ids... types) {
        const bool wantsActive = plan.wantsActive;
        const bool hasRest = plan.hasRest;
        for (std::size_t index = begin; index < end; ++index) {
            const Object& object = entities_.at(index);
            if (object.active != wantsActive) continue;
            if (((!Terms::optional && object.slot(types) == nullptr) || ...)) continue;
            if (hasRest &&
                !plan.rest.matches([&](ComponentID type) { return object.slot(type); })) {
                continue;
            }
            visit(object.id, typename Terms::Pointer{
                                 valueOf<typename Terms::Component>(object.slot(types))}...);
        }
    }

    static void extend(Object& object, ComponentID type);
    void clear(Object& object);

    EntityTable<Object>& entities_;
    std::vector<void (*)(base_component*)> deleters_;  // by ComponentID
};

static_assert(hooks::ChecksIds<Storage> && hooks::InsertsQuickly<Storage> &&
              hooks::ErasesQuickly<Storage> && hooks::ListsTypes<Storage> &&
              hooks::Prefetches<Storage> && hooks::OrdersWalks<Storage> &&
              hooks::MeasuresPlans<Storage>);

}  // namespace triptych::doo
