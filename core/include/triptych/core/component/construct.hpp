// How `add` and `setResource` turn their arguments into a value.
#pragma once

#include <type_traits>
#include <utility>

#include <triptych/core/compiler.hpp>

// The caller wrote `add<Position2D>(10, 20)`, where nothing is lost. Only here is 10 a variable.
TRIPTYCH_BEGIN_QUIET
TRIPTYCH_QUIET("-Wconversion")
TRIPTYCH_QUIET("-Wsign-conversion")
TRIPTYCH_QUIET("-Wfloat-conversion")
TRIPTYCH_QUIET("-Wdouble-promotion")
TRIPTYCH_QUIET("-Wmissing-field-initializers")
TRIPTYCH_QUIET("-Wmissing-braces")
TRIPTYCH_QUIET("-Wuseless-cast")

namespace triptych::detail {

template <class T>
struct EmptyBaseOf {
    template <class Base>
        requires(std::is_base_of_v<Base, T> && std::is_empty_v<Base> && !std::is_same_v<Base, T>)
    operator Base() const {
        return {};
    }
};

// `b.add<Visible>(a.get<Visible>())` would turn the pointer into `true`. Braces refuse that.
template <class T, class... Args>
concept ForgotToDereference =
    sizeof...(Args) == 1 && (std::is_convertible_v<Args, const T*> && ...) &&
    (std::is_pointer_v<std::remove_cvref_t<Args>> && ...) &&
    !requires(Args&&... args) { T{std::forward<Args>(args)...}; };

// Always a prvalue, so T need not be movable.
template <class T, class... Args>
TRIPTYCH_RELEASE_INLINE inline T construct(Args&&... args) {
    if constexpr (ForgotToDereference<T, Args...>) {
        static_assert(sizeof(T) == 0, "The argument points to a value: write *pointer to copy it.");
    } else if constexpr (std::is_constructible_v<T, Args...>) {
        // Not T(x), which with one argument is a cast and would accept too much.
        if constexpr (sizeof...(Args) == 1) {
            return static_cast<T>((static_cast<Args&&>(args), ...));
        } else {
            return T(static_cast<Args&&>(args)...);
        }
    } else if constexpr (std::is_aggregate_v<T> &&
                         std::is_constructible_v<T, EmptyBaseOf<T>, Args...>) {
        return T(EmptyBaseOf<T>{}, std::forward<Args>(args)...);  // derives from base_component
    } else if constexpr (requires { T{std::forward<Args>(args)...}; }) {
        return T{std::forward<Args>(args)...};
    } else {
        static_assert(
            sizeof(T) == 0,
            "The arguments must match a constructor of the type, or its members in order.");
    }
}

}  // namespace triptych::detail

TRIPTYCH_END_QUIET
