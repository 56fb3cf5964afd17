// What may be a component, and which components can be copied. The standard traits mislead on both:
// a std::deque's move may allocate, and a std::vector<std::unique_ptr<X>> claims to be copyable and
// then fails to compile. So these rules look inside aggregates and standard types.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <triptych/core/component/members.hpp>
#include <triptych/core/component/type_name.hpp>

namespace triptych {
namespace detail {

template <class T>
concept HasElements = requires { typename T::value_type; };
template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };
template <class T>
concept VariantLike = requires(const T& value) { value.valueless_by_exception(); };
template <class T>
concept HasParts = std::is_class_v<T> &&
                   (std::is_aggregate_v<T> || HasElements<T> || TupleLike<T> || VariantLike<T>);

template <class Rule, class T, std::size_t... N>
constexpr bool everyElement(std::index_sequence<N...> /*each*/) {
    return (Rule::template accepts<std::remove_cv_t<std::tuple_element_t<N, T>>> && ...);
}

template <class Rule, template <class...> class Variant, class... Alternatives>
constexpr bool everyAlternative(const Variant<Alternatives...>* /*variant*/) {
    return (Rule::template accepts<std::remove_cv_t<Alternatives>> && ...);
}

template <class T, class Rule>
constexpr bool everyPart() {
    if constexpr (TupleLike<T> && !HasElements<T>) {
        return everyElement<Rule, T>(std::make_index_sequence<std::tuple_size<T>::value>{});
    } else if constexpr (requires(T* variant) {
                             requires VariantLike<T>;
                             everyAlternative<Rule>(variant);
                         }) {
        return everyAlternative<Rule>(static_cast<T*>(nullptr));
    } else if constexpr (std::is_aggregate_v<T> && !TupleLike<T>) {
        return everyMember<T, Rule>;
    } else if constexpr (HasElements<T>) {
        return Rule::template accepts<std::remove_cv_t<typename T::value_type>>;
    } else {
        return true;
    }
}

template <class T, class... Enclosing>
constexpr bool reallyCopyable();

}  // namespace detail

// Whether `clone` may copy a T. A class that keeps a container of move-only values private cannot
// be seen through: delete its copy constructor, or specialise this to false.
template <class T>
inline constexpr bool clonable = detail::reallyCopyable<T>();

namespace detail {

template <class... Enclosing>
struct CopyableParts {
    template <class Part>
    static constexpr bool accepts = [] {
        if constexpr ((std::is_same_v<Part, Enclosing> || ...) || std::is_void_v<Part>) {
            return true;  // a type may hold a container of itself
        } else if constexpr (HasParts<Part>) {
            return reallyCopyable<Part, Enclosing...>();
        } else {
            return clonable<std::remove_all_extents_t<Part>>;
        }
    }();
};

template <class T, class... Enclosing>
constexpr bool reallyCopyable() {
    constexpr bool claimed = std::is_copy_constructible_v<T>;
    if constexpr (claimed && !std::is_trivially_copy_constructible_v<T> && HasParts<T>) {
        return everyPart<T, CopyableParts<T, Enclosing...>>();
    } else {
        return claimed;
    }
}

// A standard type whose move can throw does so only for want of memory, which ends the program.
struct MovesSafely {
    template <class T>
    static constexpr bool accepts = [] {
        if constexpr (std::is_nothrow_move_constructible_v<T> || !std::is_move_constructible_v<T>) {
            return std::is_nothrow_move_constructible_v<T>;
        } else if constexpr (requires { typename T::allocator_type; }) {
            return typeName<T>().starts_with("std::");  // its elements stay where they are
        } else if constexpr (std::is_aggregate_v<T> || typeName<T>().starts_with("std::")) {
            return everyPart<T, MovesSafely>();
        } else {
            return false;
        }
    }();
};

}  // namespace detail

template <class T>
concept Component =
    (std::is_class_v<T> || std::is_union_v<T> || std::is_enum_v<T>) &&
    std::is_nothrow_destructible_v<T> && detail::MovesSafely::accepts<std::remove_const_t<T>>;

// A tag has no state and no behaviour, so a backend may store nothing but its presence.
template <class T>
concept TagType = std::is_empty_v<T> && std::is_trivially_copyable_v<T> &&
                  std::is_trivially_default_constructible_v<T>;

// The object that a pointer to a tag points at.
template <TagType T>
inline T tagInstance{};

namespace detail {

// Guards a template's body with `if constexpr`, so that a wrong type gives this error alone.
template <class T>
constexpr bool checkComponent() {
    static_assert(Component<T>,
                  "A component must be a class or enum type whose move constructor and destructor "
                  "do not throw: wrap a number or a pointer in a struct, write `T(T&&) noexcept = "
                  "default;` in a class, and keep what cannot move in a std::unique_ptr.");
    return Component<T>;
}

}  // namespace detail
}  // namespace triptych
