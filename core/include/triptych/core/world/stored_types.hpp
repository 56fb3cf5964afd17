// The World applies changes to components that it knows only by number, and a Storage's calls are
// templates. A StoredType joins the two: a TypeInfo, with those calls made for one type.
#pragma once

#include <cstdint>
#include <type_traits>

#include <triptych/components.hpp>
#include <triptych/core/component/arrivals.hpp>
#include <triptych/core/entity/rebind.hpp>
#include <triptych/core/first_error.hpp>
#include <triptych/core/query/callback.hpp>
#include <triptych/core/world/hooks.hpp>

namespace triptych::detail {

template <class S>
struct StoredType : TypeInfo {
    using Use = void (*)(void* value, void* context);

    bool (*insert)(S& storage, EntityId id, void* value);  // false if there is one already
    void (*erase)(S& storage, EntityId id);
    bool (*changeQuickly)(S& storage, const Command& plain);  // false if the backend declines
    void (*lendTo)(S& storage, EntityId id, Use use, void* context);
    void (*rebind)(void* value, Rebinder& rebinder) = nullptr;  // null if it holds no Entity
    bool isPlain = false;
    bool lendsCopies = false;  // so the address that `lendTo` gives is good only during the call

    // Calls f with the address of the entity's value, which it must have.
    template <class F>
    void withValue(S& storage, EntityId id, F f) const {
        lendTo(storage, id, [](void* value, void* with) { (*static_cast<F*>(with))(value); }, &f);
    }
};

// Adding or removing such a value runs no user code, and the World need not take note of it.
template <class T>
inline constexpr bool isPlain =
    std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T> &&
    !std::is_same_v<T, components::Destroy> && !std::is_same_v<T, components::Parent>;

// A larger value is never put on the stack.
template <class T>
inline constexpr bool isSmall = sizeof(T) <= 1024;

template <class... Ts>
inline constexpr bool arePlainAndSmall = (isPlain<Ts> && ...) && isSmall<Packed<Ts...>>;

// Whether these arguments can be the components of one entity.
template <class... Ts>
inline constexpr bool areValues =
    distinct<std::remove_cvref_t<Ts>...> &&
    ((std::is_constructible_v<std::remove_cvref_t<Ts>, Ts> && !isHandle<std::remove_cvref_t<Ts>>) &&
     ...);

// An entity could be stored as a component, but no callback could ask for it. Whoever passes one
// among the values means a prefab or a parent.
template <class T>
constexpr bool checkValue() {
    static_assert(!isEntity<T> && !std::is_same_v<T, EntityId>,
                  "An entity is not a component value: call instantiate(prefab) to copy it, "
                  "setParent(child, parent) to make it a parent, or keep its id in a struct.");
    return checkComponent<T>();
}

template <class S, class T>
bool insertValue(S& storage, EntityId id, void* value) {
    return static_cast<bool>(storage.insert(id, static_cast<T&&>(*static_cast<T*>(value))));
}

template <class S, class T>
void eraseValue(S& storage, EntityId id) {
    storage.template erase<T>(id);
}

template <class S, class T>
void lendValue(S& storage, EntityId id, typename StoredType<S>::Use use, void* context) {
    lend<T>(storage.template find<T>(id),
            [=](T& value) { use(TRIPTYCH_ADDRESS_OF(value), context); });
}

template <class S, class T>
concept ChangesQuickly = !hooks::MergesChanges<S> && std::is_trivially_copyable_v<T> &&
                         std::is_copy_constructible_v<T> && isSmall<T> &&
                         hooks::InsertsQuickly<S, T> && hooks::ErasesQuickly<S, T>;

template <class S, class T>
bool changeQuickly(S& storage, const Command& plain) noexcept {
    const auto* const value = static_cast<const T*>(plain.value);
    return succeeds([&]() TRIPTYCH_INLINE_LAMBDA {
        return value != nullptr
                   ? static_cast<bool>(storage.insertQuickly(plain.entity, plain.type, *value))
                   : storage.template eraseQuickly<T>(plain.entity, plain.type);
    });
}

template <class S>
bool decline(S& /*storage*/, const Command& /*plain*/) {
    return false;
}

template <class S, class T>
inline constexpr StoredType<S> storedType = [] {
    StoredType<S> type{typeInfo<T>, &insertValue<S, T>, &eraseValue<S, T>, &decline<S>,
                       &lendValue<S, T>};
    type.isPlain = isPlain<T>;
    type.lendsCopies =
        !std::is_pointer_v<decltype(std::declval<S&>().template find<T>(EntityId{}))>;
    if constexpr (ChangesQuickly<S, T>) type.changeQuickly = &changeQuickly<S, T>;
    if constexpr (clonable<T>) {
        type.copy = &delete_the_copy_constructor_or_specialise_clonable_to_false<T>;
        if constexpr (MayHoldEntity<T>) {
            type.rebind = [](void* value, Rebinder& rebinder) {
                rebinder(*static_cast<T*>(value));
            };
        }
    }
    return type;
}();

// The command that adds a T, still without its value.
template <class S, class T>
TRIPTYCH_INLINE inline Command adding(EntityId id, ComponentID type, Command::Kind kind) {
    return {id, kind, isPlain<T>, type, &storedType<S, T>};
}

template <class S>
class StoredTypes : public TypeArrivals {
public:
    // Null for a type that has not arrived.
    TRIPTYCH_INLINE const StoredType<S>* operator[](ComponentID type) const {
        return static_cast<const StoredType<S>*>(find(type));
    }

    TRIPTYCH_INLINE void admit(ComponentID type, const StoredType<S>& stored) {
        if (find(type) == nullptr) [[unlikely]]
            append(type, stored);
    }
};

}  // namespace triptych::detail
