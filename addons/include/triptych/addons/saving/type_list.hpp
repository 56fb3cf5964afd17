// Sorts the list given to `save` and `load` into types and hints, and checks it.
#pragma once

#include <cstddef>
#include <type_traits>

#include <triptych/addons/saving/sections.hpp>

namespace triptych::detail::saving {

template <class T>
concept WithEntities =
    std::is_same_v<T, components::Disabled> || std::is_same_v<T, components::Destroy> ||
    std::is_same_v<T, components::Parent>;

template <class T>
concept AlwaysSaved = WithEntities<T> || std::is_same_v<T, components::Name>;

template <class T>
struct Entry {
    using Type = T;
    static constexpr bool isHint = false;
    static constexpr bool isSkipped = false;
};
template <class T>
struct Entry<Skipped<T>> {
    using Type = std::remove_const_t<T>;
    static constexpr bool isHint = false;
    static constexpr bool isSkipped = true;
};
template <Literal Name>
struct Entry<Dropped<Name>> {
    static constexpr bool isHint = true;
    static constexpr Hint hint{Name.view(), {}};
};
template <Literal Old, Literal Now>
struct Entry<Renamed<Old, Now>> {
    static constexpr bool isHint = true;
    static constexpr Hint hint{Old.view(), Now.view()};
};

template <class T>
using IfType = std::conditional_t<Entry<T>::isHint || AlwaysSaved<T>, List<>, List<T>>;

// Those that have a place among the types.
template <class... Ts>
using TypesOf = decltype((List<components::Name>{} + ... + IfType<std::remove_const_t<Ts>>{}));

template <class... Ts>
constexpr bool checkList(List<Ts...> /*types*/) {
    constexpr bool skipsNoneOfOurs =
        (!(Entry<Ts>::isSkipped && AlwaysSaved<typename Entry<Ts>::Type>) && ...);
    constexpr bool onceEach = distinct<typename Entry<Ts>::Type...>;
    static_assert(skipsNoneOfOurs, "Name, Parent, Disabled and Destroy are always saved.");
    static_assert(onceEach || !skipsNoneOfOurs, "save and load take each type once.");
    return skipsNoneOfOurs && onceEach && (checkComponent<Ts>() && ...);
}

template <class T>
void addToList(TypeList& list) {
    if constexpr (Entry<T>::isHint) {
        list.add(Entry<T>::hint);
    } else if constexpr (std::is_same_v<T, components::Name>) {
        list.noteGiven(0);
    } else if constexpr (!WithEntities<T>) {
        if (!Entry<T>::isSkipped) list.noteGiven(list.types.size());
        list.add(Section<T>::type());
    }
}

template <class... Ts>
TypeList listOf() {
    TypeList list;
    list.add(Section<components::Name>::type());
    (addToList<std::remove_const_t<Ts>>(list), ...);
    return list;
}

}  // namespace triptych::detail::saving
