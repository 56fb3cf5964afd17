// The Shape of each of the program's types, made at compile time.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <triptych/addons/saving/member_names.hpp>
#include <triptych/addons/saving/numbers.hpp>
#include <triptych/addons/saving/savable.hpp>

namespace triptych::detail::saving {

template <Kind K>
struct Leaf {
    static constexpr Shape shape{K};
};

template <Kind K>
inline constexpr const Shape& leaf = Leaf<K>::shape;

// With AsPlain, as if T had no functions of its own, and no comparator.
template <class T, bool AsPlain>
struct Described {
    static const Shape shape;
};

template <class T, bool AsPlain>
auto findDescription() {
    if constexpr (std::is_arithmetic_v<T> && Numeric<T>) {
        return Leaf<kindOf<T>()>{};
    } else if constexpr (Id<T>) {
        return Leaf<Kind::Entity>{};
    } else if constexpr (formOf<T> == Form::Text) {
        return Leaf<Kind::Text>{};
    } else if constexpr (formOf<T> == Form::Adaptor && (AsPlain || !Compared<T>)) {
        return findDescription<typename T::container_type, false>();
    } else {
        return Described<T, AsPlain && (Own<T> || Compared<T>)>{};
    }
}

// A shape may point at itself. So those below take each other's addresses directly, and each has
// its own array of parts: nothing else is then needed again while it is being defined.
template <class T, bool AsPlain = false>
using Description = decltype(findDescription<T, AsPlain>());

template <class T, class... Ts>
inline constexpr std::array<Part, sizeof...(Ts)> unnamedParts{Part{{}, &Description<Ts>::shape}...};

template <class T, class... Ts>
inline constexpr std::array<Part, sizeof...(Ts)> alternatives{
    Part{typeName<Ts>(), &Description<Ts>::shape}...};

template <class T, class Indices, class... Ts>
inline constexpr int members = 0;
template <class T, std::size_t... N, class... Ts>
inline constexpr std::array<Part, sizeof...(Ts)> members<T, std::index_sequence<N...>, Ts...>{
    Part{memberName<T, N>.view(), &Description<Ts>::shape}...};

template <class T, class Compare>
inline constexpr std::array<Part, 2> comparedParts{Part{"compare", &Description<Compare>::shape},
                                                   Part{"elements", &Description<T, true>::shape}};

template <class T>
constexpr Shape describeCompared() {
    return {.kind = Kind::Compared,
            .parts = comparedParts<T, ComparatorOf<T>>,
            .plain = &Description<T, true>::shape,
            .inFormat1 = &Description<T, true>::shape};
}

template <class T>
concept Minimal = FunctionsOf<T>::choice.way == Way::Minimal;

// Whether a type with its own functions also reads what it would be saved as without them. It may
// have been given them later, and format 1 never called the minimal ones.
template <class T>
concept ReadsPlain =
    Plain<T> && (std::is_enum_v<T> || Minimal<T>) && inEveryPart<IsPlain>(anatomy::PartsOf<T>{});

template <class T>
constexpr Shape describeOwn() {
    Shape shape{.kind = Kind::Own,
                .readsRecords = !Minimal<T>,
                .runsCode = !std::is_trivially_copyable_v<T>};
    if constexpr (ReadsPlain<T>) shape.inFormat1 = shape.plain = &Description<T, true>::shape;
    if (ReadsItself<T>) shape.inFormat1 = &leaf<Kind::Unversioned>;
    if (Versioned<T> && ReadsItself<T, std::uint32_t>) shape.inFormat1 = &leaf<Kind::Versioned>;
    return shape;
}

template <class T, class... Parts>
constexpr Shape describeParts(List<Parts...> /*parts*/) {
    constexpr Form form = formOf<T>;
    if constexpr (form == Form::Record) {
        return {.kind = Kind::Record,
                .parts = members<T, std::index_sequence_for<Parts...>, Parts...>,
                .runsCode = !std::is_trivially_copyable_v<T> &&
                            (std::is_trivially_copyable_v<Parts> && ...)};
    } else if constexpr (form == Form::Variant) {
        return {Kind::Variant, alternatives<T, Parts...>};
    } else if constexpr (form == Form::Array) {
        return {Kind::Array, unnamedParts<T, Parts...>, anatomy::lengthOf<T>};
    } else if constexpr (anatomy::Container<T>) {
        return {form == Form::Sequence ? Kind::Sequence : Kind::Set, unnamedParts<T, Parts...>};
    } else {
        return {form == Form::Tuple ? Kind::Tuple : Kind::Optional, unnamedParts<T, Parts...>};
    }
}

template <class T, bool AsPlain>
constexpr Shape describeType() {
    if constexpr (!checkSavable<T>()) {
        return {};
    } else if constexpr (Own<T> && !AsPlain) {
        return describeOwn<T>();
    } else if constexpr (Compared<T> && !AsPlain) {
        return describeCompared<T>();
    } else if constexpr (UnfixedEnum<T>) {
        return {.kind = Kind::I32, .plain = &leaf<Kind::U32>, .inFormat1 = &leaf<kindOf<T>()>};
    } else if constexpr (Numeric<T>) {
        return {kindOf<T>()};
    } else if constexpr (Duration<T>) {
        return {Kind::Duration, unnamedParts<T, typename T::rep>, T::period::num, T::period::den};
    } else if constexpr (Bitset<T>) {
        return {Kind::Array, unnamedParts<T, bool>, T().size()};
    } else if constexpr (Box<T>) {
        return describeParts<T>(List<Boxed<T>>{});
    } else {
        return describeParts<T>(anatomy::PartsOf<T>{});
    }
}

template <class T, bool AsPlain>
constinit const Shape Described<T, AsPlain>::shape = [] {
    Shape described = describeType<T, AsPlain>();
    described.name = &typeName<T>;
    return described;
}();

template <class T, bool AsPlain = false>
const Shape* shapeOf() {
    return &Description<T, AsPlain>::shape;
}

}  // namespace triptych::detail::saving
