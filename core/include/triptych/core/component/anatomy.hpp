// What a value is made of, for the code that splits, saves or compares one. Every type has one
// Form, and a list of the types of its parts:
//
//   struct Squad { Entity leader; std::vector<Vec2> path; }      Record
//                  Entity         Sequence                       of Entity and std::vector<Vec2>
//                                   Record                       of float and float
//
// Only the standard library's containers are taken apart as containers. Another class that looks
// like one may hold more than its elements, so it is Opaque.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include <triptych/core/component/fixed_string.hpp>
#include <triptych/core/component/rules.hpp>
#include <triptych/core/component/with_fields.hpp>
#include <triptych/core/query/callback.hpp>

namespace triptych::detail::anatomy {

// Fields

inline constexpr std::size_t unknown = ~std::size_t{0};

template <class T>
constexpr std::size_t countFields();

template <class T>
struct EmptyBase {
    template <class Member>
    static constexpr bool accepts = std::is_base_of_v<Member, T> && std::is_empty_v<Member>;
};

template <class T>
struct FieldOrEmptyBase {
    template <class Member>
    static constexpr bool accepts = !std::is_base_of_v<Member, T> || std::is_empty_v<Member>;
};

template <std::size_t Count>
struct HasFields {
    template <class Base>
    static constexpr bool accepts = countFields<Base>() == Count;
};

template <class T, Outline Bases = Outline{}>
constexpr std::size_t countEmptyBases() {
    if constexpr (Bases.members < memberCount<T> && fits<T, Bases.then(false), EmptyBase<T>>) {
        return countEmptyBases<T, Bases.then(false)>();
    } else {
        return Bases.members;
    }
}

// A probe cannot say what type it met, but it can be asked about each count in turn.
template <class T, std::size_t Count = 1>
constexpr std::size_t countInheritedFields() {
    if constexpr (Count > maxFields) {
        return unknown;
    } else if constexpr (everyMember<T, HasFields<Count>>) {
        return Count;
    } else {
        return countInheritedFields<T, Count + 1>();
    }
}

template <class T>
struct NotABaseOf {
    template <class Member>
    static constexpr bool accepts = !std::is_base_of_v<Member, T>;
};

template <class T>
concept HasBase = !everyMember<T, NotABaseOf<T>>;

// A structured binding cannot see into an anonymous union or struct.
struct Named {
    template <class Member>
    static constexpr bool accepts = [] {
        constexpr std::string_view name = typeName<Member>();
        return !std::is_union_v<Member> &&
               !(std::is_class_v<Member> &&
                 (name.ends_with("<unnamed struct>") || name.ends_with(")")));
    }();
};

// Only a reference member makes a struct fail both of these, or else one that is odd twice over.
template <class T>
concept MayHoldReference = !std::is_standard_layout_v<T> && !std::is_move_assignable_v<T>;

// A member that no probe fits, such as an empty one of a library's, would go uncounted.
template <class T, std::size_t... N>
constexpr bool takesOneMore(std::index_sequence<N...> /*counted*/) {
    return requires { T{Each<Probe<T, EveryType>, N>{}..., {}}; };
}

template <class T>
concept HasUncountedMember =
    !hasArrayMember<T> && takesOneMore<T>(std::make_index_sequence<memberCount<T>>{});

template <class T>
concept PlainAggregate =
    std::is_class_v<T> && std::is_aggregate_v<T> && !TupleLike<T> && !MayHoldReference<T> &&
    memberCount<T> != 0 && !HasUncountedMember<T> && everyMember<T, Named>;

// How many names a structured binding takes. It needs all the fields to be in one class.
template <class T>
constexpr std::size_t countFields() {
    if constexpr (std::is_empty_v<T>) {
        return 0;
    } else if constexpr (!PlainAggregate<T>) {
        return unknown;
    } else if constexpr (!HasBase<T>) {
        return memberCount<T>;
    } else if constexpr (everyMember<T, FieldOrEmptyBase<T>>) {
        return countEmptyBases<T>() != 0 ? memberCount<T> - countEmptyBases<T>() : unknown;
    } else if constexpr (memberCount<T> == 1) {
        return countInheritedFields<T>();
    } else {
        return unknown;
    }
}

template <class T>
inline constexpr std::size_t fieldCount = countFields<std::remove_const_t<T>>();

// Calls f(fields...). A bit-field can only be taken by value or by const reference.
template <class T, class F>
TRIPTYCH_INLINE inline auto withFields([[maybe_unused]] T& record, F f) {
    if constexpr (fieldCount<T> == 0) {
        return f();
    } else {
        return detail::withFields<fieldCount<T>>(record, f);
    }
}

// Forms

enum class Form {
    Scalar,    // a number, an enum or a pointer
    Entity,    //
    Text,      // std::string or FixedString
    Array,     // a C array or std::array
    Sequence,  // vector, deque, list, forward_list, or a string of wider characters
    Sorted,    // set, map and their multi kin
    Hashed,    // the same, unordered
    Adaptor,   // stack, queue or priority_queue
    Optional,  //
    Variant,   //
    Tuple,     // pair or tuple
    Record,    // a plain aggregate, or any empty class
    Opaque,
};

template <class T>
inline constexpr bool isFixedString = false;
template <std::size_t N>
inline constexpr bool isFixedString<components::FixedString<N>> = true;

template <class T>
concept Standard = std::is_class_v<T> && typeName<T>().starts_with("std::");

template <class T>
constexpr Form standardForm() {
    if constexpr (requires { typename T::allocator_type; } && HasElements<T>) {
        if (requires { typename T::hasher; }) return Form::Hashed;
        if (requires { typename T::key_compare; }) return Form::Sorted;
        if (requires(T text, const char* bytes) { bytes = text.c_str(); }) return Form::Text;
        return Form::Sequence;
    } else {
        if (requires { typename T::container_type; }) return Form::Adaptor;
        if (HasElements<T> && requires(T maybe) { maybe.has_value(), maybe.reset(); })
            return Form::Optional;
        if (VariantLike<T>) return Form::Variant;
        if (TupleLike<T> && std::is_aggregate_v<T>) return Form::Array;
        if (TupleLike<T> && !HasElements<T>) return Form::Tuple;
        return std::is_empty_v<T> ? Form::Record : Form::Opaque;
    }
}

template <class T>
inline constexpr Form formOf = [] {
    if constexpr (std::is_scalar_v<T>) {
        return Form::Scalar;
    } else if constexpr (std::is_array_v<T>) {
        return Form::Array;
    } else if constexpr (isEntity<T>) {
        return Form::Entity;
    } else if constexpr (isFixedString<T>) {
        return Form::Text;
    } else if constexpr (Standard<T>) {
        return standardForm<T>();
    } else {
        return fieldCount<T> <= maxFields ? Form::Record : Form::Opaque;
    }
}();

template <class T>
concept Container =
    formOf<T> == Form::Sequence || formOf<T> == Form::Sorted || formOf<T> == Form::Hashed;

// Parts

template <class... Ts>
using BareList = List<std::remove_cv_t<Ts>...>;

struct ListFields {
    template <class... Fields>
    BareList<Fields...> operator()(const Fields&... /*fields*/) const {
        return {};
    }
};

template <template <class...> class Template, class... Arguments>
BareList<Arguments...> argumentsOf(const Template<Arguments...>*);

template <class T>
auto listParts([[maybe_unused]] const T* value) {
    constexpr Form form = formOf<T>;
    if constexpr (std::is_array_v<T>) {
        return BareList<std::remove_extent_t<T>>{};
    } else if constexpr (form == Form::Array || form == Form::Optional || Container<T>) {
        return BareList<typename T::value_type>{};
    } else if constexpr (form == Form::Adaptor) {
        return BareList<typename T::container_type>{};
    } else if constexpr (form == Form::Variant || form == Form::Tuple) {
        return decltype(argumentsOf(value)){};
    } else if constexpr (form == Form::Record) {
        return withFields(*value, ListFields{});
    } else {
        return List<>{};
    }
}

template <class T>
using PartsOf = decltype(listParts<T>(nullptr));

template <class... Ts>
constexpr auto indicesOf(List<Ts...> /*types*/) {
    return std::index_sequence_for<Ts...>{};
}

template <class T>
inline constexpr std::size_t lengthOf = [] {
    if constexpr (std::is_array_v<T>) {
        return std::extent_v<T>;
    } else {
        return std::tuple_size<T>::value;
    }
}();

// The standard gives an adaptor's container a name, and makes it protected.
template <class T>
auto& containerOf(T& adaptor) {
    struct Opened : std::remove_const_t<T> {
        static auto member() { return &Opened::c; }
    };
    return adaptor.*Opened::member();
}

}  // namespace triptych::detail::anatomy
