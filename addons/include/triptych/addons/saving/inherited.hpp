// A class that only inherits its function for saving would lose the members that it adds. These
// tell a function that is a class's own from one that is a base's, and whether that is enough.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <triptych/core/component/anatomy.hpp>

namespace triptych::detail::saving {

// How much of a type a function saves. The greater is the better choice.
enum class Coverage : std::uint8_t {
    Absent,     // there is no such function
    Partial,    // a base's, and the type has more data, or may have
    Inherited,  // a base's, and the type adds no data
    Declared,   // the type's own
};

struct Rival {};

// Stands for a version, so that no candidate wins by the exact type of that parameter.
struct AnyVersion {
    template <class Number>
        requires std::is_arithmetic_v<Number>
    operator Number() const;
};
template <class T>
using Loosely = std::conditional_t<std::is_arithmetic_v<T>, AnyVersion, T>;

template <class T, std::size_t Bytes>
struct Followed {
    TRIPTYCH_MAY_BE_EMPTY T value;
    char more[Bytes];
};

// A derived class may put its members in the base's padding, so the sizes alone do not tell.
template <class T, class Base, std::size_t... N>
constexpr bool endsAlike(std::index_sequence<N...> /*each*/) {
    if constexpr (std::is_abstract_v<Base>) {
        return sizeof(T) == sizeof(Base);
    } else {
        return ((sizeof(Followed<T, N + 1>) == sizeof(Followed<Base, N + 1>)) && ...);
    }
}

// A base such as Saveable<Sword> is written for its derived class.
template <class T, class Base>
inline constexpr bool isWrittenFor = false;
template <class T, template <class...> class Base, class... Arguments>
inline constexpr bool isWrittenFor<T, Base<Arguments...>> = (std::is_same_v<T, Arguments> || ...);

template <class T, class Function, class Base>
constexpr Coverage coverageOfMember(Function Base::* /*address*/) {
    if constexpr (std::is_same_v<T, Base> || isWrittenFor<T, Base>) {
        return Coverage::Declared;
    } else {
        constexpr bool addsNothing = sizeof(T) == sizeof(Base) &&
                                     std::is_empty_v<T> == std::is_empty_v<Base> &&
                                     (std::is_standard_layout_v<T> ||
                                      endsAlike<T, Base>(std::make_index_sequence<alignof(T)>{}));
        return addsNothing ? Coverage::Inherited : Coverage::Partial;
    }
}

// A static member function.
template <class T, class Function>
constexpr Coverage coverageOfMember(Function* /*address*/) {
    return Coverage::Declared;
}

template <class T, template <class> class Finder>
struct SavedWhole {
    template <class Base>
    static constexpr bool accepts = [] {
        if constexpr (std::is_base_of_v<Base, T>) {
            return Finder<Base>::ofFree() >= Coverage::Inherited ||
                   Finder<Base>::ofMember() >= Coverage::Inherited;
        } else {
            return false;
        }
    }();
};

// For a function that is known to be a base's. Only an aggregate shows its bases.
template <class T, template <class> class Finder>
constexpr Coverage coverageOfBases() {
    if constexpr (!std::is_class_v<T>) {
        return Coverage::Absent;  // an enum, which merely converts to the function's type
    } else if constexpr (std::is_empty_v<T>) {
        return Coverage::Inherited;
    } else if constexpr (std::is_aggregate_v<T>) {
        const bool isWhole = memberCount<T> == 1 && everyMember<T, SavedWhole<T, Finder>>;
        return isWhole ? Coverage::Inherited : Coverage::Partial;
    } else {
        return Coverage::Partial;
    }
}

template <class T, template <class> class Finder>
struct NoBaseHidesOne {
    template <class Base>
    static constexpr bool accepts = [] {
        if constexpr (std::is_base_of_v<Base, T>) {
            return !Finder<Base>::hidden || Finder<Base>::member;
        } else {
            return true;
        }
    }();
};

// Nothing says which class a private function is from. An aggregate has no private data, so if a
// base has such a function we take it to be that one.
template <class T, template <class> class Finder>
constexpr Coverage coverageOfHidden() {
    if constexpr (std::is_aggregate_v<T>) {
        if constexpr (!everyMember<T, NoBaseHidesOne<T, Finder>>) {
            return coverageOfBases<T, Finder>();
        }
    }
    return Coverage::Declared;
}

}  // namespace triptych::detail::saving
