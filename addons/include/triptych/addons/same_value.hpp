// Whether two values are the same, part by part. Comparing their bytes would see padding and a
// string's address. Their operator== would call a NaN changed for ever, and may skip members.
//
// Numbers are compared by their bits. Only a class that cannot be looked into is asked for its ==.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <utility>

#include <triptych/core/component/anatomy.hpp>

TRIPTYCH_BEGIN_QUIET
TRIPTYCH_QUIET("-Wfloat-equal")

namespace triptych::detail::anatomy {

// Classes that cannot be looked into

template <class T>
TRIPTYCH_INLINE inline bool sameBytes(const T& a, const T& b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,bugprone-sizeof-expression): bits count
    return std::memcmp(TRIPTYCH_ADDRESS_OF(a), TRIPTYCH_ADDRESS_OF(b), sizeof(T)) == 0;
}

template <class T>
struct Exactly {
    template <class U>
        requires std::is_same_v<U, T>
    operator const U&() const;
};

template <class T>
struct AnyBaseOf {
    template <class U>
        requires(std::is_base_of_v<U, T> && !std::is_same_v<U, T>)
    operator const U&() const;
};

template <class A, class B>
concept Equates = requires(const A& a, const B& b) { static_cast<bool>(a == b); };

// `a == b` also compiles through a base class or a conversion to bool, and then misses changes.
// An operator that is a template takes neither stand-in.
template <class T>
concept HasOwnEquality =
    Equates<T, T> &&
    (Equates<T, Exactly<T>> || Standard<T> ||
     (!Equates<T, AnyBaseOf<T>> && !std::is_convertible_v<T, bool> && !std::is_aggregate_v<T>));

// What a string_view or span showed at the last poll may be gone.
template <class T>
concept View = Standard<T> && std::is_trivially_copyable_v<T> &&
               requires(const T& view) { view.data() + view.size(); };

template <class T>
bool sameWhole(const T& a, const T& b) {
    if constexpr (View<T>) {
        return a.data() == b.data() && a.size() == b.size();
    } else if constexpr (!HasOwnEquality<T>) {
        return sameBytes(a, b);
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        return a == b || sameBytes(a, b);  // it may hold a NaN
    } else {
        return static_cast<bool>(a == b);
    }
}

// What can be compared

template <class T, class... Enclosing>
constexpr bool isComparable();

template <class... Enclosing, class... Parts>
constexpr bool areComparable(List<Parts...> /*parts*/) {
    return (isComparable<Parts, Enclosing...>() && ...);
}

template <class T, class... Enclosing>
constexpr bool isComparable() {
    if constexpr ((std::is_same_v<T, Enclosing> || ...)) {
        return true;  // a type may hold a container of itself
    } else if constexpr (formOf<T> == Form::Opaque) {
        return View<T> || HasOwnEquality<T> || std::has_unique_object_representations_v<T>;
    } else if constexpr (areComparable<T, Enclosing...>(PartsOf<T>{})) {
        return true;
    } else {
        return formOf<T> == Form::Record && HasOwnEquality<T>;
    }
}

// Comparing

template <class T>
bool sameValue(const T& a, const T& b);

template <class T>
TRIPTYCH_INLINE inline bool sameScalar(T a, T b) {
    if constexpr (std::is_same_v<T, long double>) {  // which has padding
        return std::signbit(a) == std::signbit(b) && (a == b || (std::isnan(a) && std::isnan(b)));
    } else if constexpr (std::is_floating_point_v<T>) {
        return sameBytes(a, b);
    } else {
        return a == b;
    }
}

template <class T>
bool sameElements(const T& a, const T& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), sameValue<typename T::value_type>);
}

// In any order. Elements with equal keys are neighbours, so each such run is compared with b's.
template <class T>
bool sameHashedElements(const T& a, const T& b) {
    if (a.size() != b.size()) return false;
    const auto same = sameValue<typename T::value_type>;
    const auto keyOf = [](const typename T::value_type& element) -> const typename T::key_type& {
        if constexpr (requires { typename T::mapped_type; }) {
            return element.first;
        } else {
            return element;  // NOLINT(bugprone-return-const-ref-from-parameter): never a temporary
        }
    };
    for (auto run = a.begin(); run != a.end();) {
        const auto [first, end] = a.equal_range(keyOf(*run));
        if (first != run) return std::is_permutation(a.begin(), a.end(), b.begin(), same);  // NaN
        const auto [otherFirst, otherEnd] = b.equal_range(keyOf(*run));
        if (!std::is_permutation(first, end, otherFirst, otherEnd, same)) return false;
        run = end;
    }
    return true;
}

template <class T, std::size_t... N>
bool sameByIndex(const T& a, const T& b, std::index_sequence<N...> /*each*/) {
    if constexpr (formOf<T> == Form::Variant) {
        return a.index() == b.index() &&
               ((a.index() != N || sameValue(*get_if<N>(&a), *get_if<N>(&b))) && ...);
    } else {
        return (sameValue(get<N>(a), get<N>(b)) && ...);
    }
}

template <class T>
TRIPTYCH_RELEASE_INLINE inline bool sameFields(const T& a, const T& b) {
    return withFields(a, [&](const auto&... these) {
        return withFields(b,
                          [&](const auto&... those) { return (sameValue(these, those) && ...); });
    });
}

template <class T>
inline bool sameValue(const T& a, const T& b) {
    constexpr Form form = formOf<T>;
    if constexpr (form == Form::Scalar || form == Form::Entity) {
        return sameScalar(a, b);
    } else if constexpr (form == Form::Text) {
        return std::string_view(a) == std::string_view(b);
    } else if constexpr (form == Form::Array) {
        std::size_t same = 0;
        while (same != lengthOf<T> && sameValue(a[same], b[same])) ++same;
        return same == lengthOf<T>;
    } else if constexpr (form == Form::Hashed) {
        return sameHashedElements(a, b);
    } else if constexpr (Container<T>) {
        return sameElements(a, b);
    } else if constexpr (form == Form::Adaptor) {
        return sameValue(containerOf(a), containerOf(b));
    } else if constexpr (form == Form::Optional) {
        return a && b ? sameValue(*a, *b) : a.has_value() == b.has_value();
    } else if constexpr (form == Form::Variant || form == Form::Tuple) {
        return sameByIndex(a, b, indicesOf(PartsOf<T>{}));
    } else if constexpr (form == Form::Record && areComparable<T>(PartsOf<T>{})) {
        return sameFields(a, b);
    } else {
        return sameWhole(a, b);
    }
}

template <class T>
constexpr bool isUnpadded();

template <class... Parts>
constexpr std::size_t unpaddedBytesOf(List<Parts...> /*parts*/) {
    return (std::size_t{0} + ... + (isUnpadded<Parts>() ? sizeof(Parts) : 0));
}

// has_unique_object_representations alone would refuse every float.
template <class T>
constexpr bool isUnpadded() {
    if constexpr (!std::is_trivially_copyable_v<T>) {
        return false;
    } else if constexpr (formOf<T> == Form::Record) {
        return unpaddedBytesOf(PartsOf<T>{}) == sizeof(T);
    } else if constexpr (formOf<T> == Form::Array) {
        return unpaddedBytesOf(PartsOf<T>{}) * lengthOf<T> == sizeof(T);
    } else {
        return std::has_unique_object_representations_v<T> || std::is_same_v<T, float> ||
               std::is_same_v<T, double>;
    }
}

// A quicker test, for values that seldom differ. It may miss that two are the same.
template <class T>
TRIPTYCH_INLINE inline bool surelySame(const T& a, const T& b) {
    if constexpr (isUnpadded<T>()) {
        return sameBytes(a, b);
    } else {
        return sameValue(a, b);
    }
}

}  // namespace triptych::detail::anatomy

TRIPTYCH_END_QUIET
