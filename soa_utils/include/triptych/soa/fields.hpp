// Decides which structs are stored as one array per field, and takes those apart.
//
// The fields are counted by trying initialisers, and read with a structured binding. Whatever would
// fool either step keeps the type whole. So does whatever would make a lent copy behave unlike the
// real thing: `for (int& n : handle->numbers)` would loop over a copy that has already gone back.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <triptych/core/component/anatomy.hpp>
#include <triptych/core/component/type_info.hpp>

namespace soa {

// Specialise one of these to true to overrule the default.
template <class T>
inline constexpr bool keep_whole = false;
template <class T>
inline constexpr bool split_anyway = false;

// Each loan is two copies on the stack.
inline constexpr std::size_t max_split_bytes = 512;

namespace detail {

namespace core = triptych::detail;

struct not_array_like {
    template <class Member>
    static constexpr bool accepts = [] {
        if constexpr (!std::is_class_v<Member>) {
            return !std::is_union_v<Member>;  // whose later members cannot be seen
        } else if constexpr (
            requires(Member m) { m.begin(); } || requires(Member m) { begin(m); } ||
            requires(Member m) { m.data(); } || requires(Member m) { m.c_str(); }) {
            return false;
        } else if constexpr (std::is_aggregate_v<Member>) {
            return !core::hasArrayMember<Member> && core::everyMember<Member, not_array_like>;
        } else {
            return !requires(Member m) { m[0]; } && core::everyPart<Member, not_array_like>();
        }
    }();
};

// A trivially copyable aggregate of 2 to 32 members, with no base, reference or C array.
template <class T>
constexpr bool is_plain_record() {
    constexpr bool plain = std::is_class_v<T> && std::is_aggregate_v<T> && !std::is_empty_v<T> &&
                           std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T>;
    // Only a reference member makes an otherwise plain struct fail both of these.
    constexpr bool has_reference = !std::is_standard_layout_v<T> && !std::is_copy_assignable_v<T>;
    if constexpr (plain && !has_reference && !core::TupleLike<T> && !keep_whole<T>) {
        if constexpr (core::memberCount<T> >= 2 && core::memberCount<T> <= core::maxFields) {
            return !core::hasArrayMember<T> && !core::anatomy::HasBase<T> &&
                   !core::anatomy::HasUncountedMember<T>;
        }
    }
    return false;
}

template <class T>
concept separable = is_plain_record<T>() && core::everyMember<T, core::anatomy::Named>;

template <class T>
concept splits =
    separable<T> &&
    (split_anyway<T> || (sizeof(T) <= max_split_bytes && core::everyMember<T, not_array_like>));

}  // namespace detail

template <class T>
inline constexpr bool is_split = detail::splits<std::remove_const_t<T>>;

template <class T>
inline constexpr std::size_t column_count = [] {
    if constexpr (is_split<T>) return triptych::detail::memberCount<std::remove_const_t<T>>;
    return std::size_t{1};
}();

namespace detail {

template <std::size_t N, class F>
struct field {
    F value;
};

// A struct's fields as separate values. Unlike std::tuple, it is an aggregate and cheap to compile.
template <class Indices, class... Fs>
struct field_values;

template <std::size_t... N, class... Fs>
struct field_values<std::index_sequence<N...>, Fs...> : field<N, Fs>... {};

template <std::size_t N, class F>
TRIPTYCH_INLINE inline const F& get(const field<N, F>& picked) {
    return picked.value;
}

struct gather_fields {
    template <class... Fs>
    TRIPTYCH_INLINE auto operator()(Fs... values) const {
        return field_values<std::index_sequence_for<Fs...>, Fs...>{{values}...};
    }
};

template <class T>
TRIPTYCH_INLINE inline auto fields_of(const T& value) {
    return core::withFields<core::memberCount<T>>(value, gather_fields{});
}

}  // namespace detail
}  // namespace soa
