// Which of a type's own functions save and load it. A function that a user wrote is either called,
// or passed over for a reason that cereal would accept, or a compile error.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include <triptych/addons/saving/own_functions.hpp>

namespace triptych {

// Specialise it for a type whose own functions take a version. `load` passes them the one saved.
template <class T>
inline constexpr std::uint32_t savedVersion = ~std::uint32_t{0};

namespace detail::saving {

template <class T>
concept Versioned = savedVersion<T> != ~std::uint32_t{0};

// What the minimal functions are given. They do not use it.
template <class Access>
struct MinimalArchive {};

// Keeps out of namespace cereal unless the user's function is there.
template <class T, class... Version>
using MinimalArchiveFor = const MinimalArchive<
    std::conditional_t<OwnSaveMinimal<T, const MinimalArchive<void>, Version...>::exists ||
                           (std::is_enum_v<T> && sizeof...(Version) == 0 &&
                            !enum_rival::Loses<T, MinimalArchive<cereal::access>>),
                       void, cereal::access>>;

template <class T, class... Version>
using SaveMinimal = OwnSaveMinimal<T, MinimalArchiveFor<T, Version...>, Version...>;

template <class T, class Archive, class... Version>
concept WritesTo =
    OwnSerialize<T, Archive, Version...>::exists || OwnSave<T, Archive, Version...>::exists;

template <class T, class... Version>
concept ReadsItself =
    OwnSerialize<T, Reader, Version...>::exists || OwnLoad<T, Reader, Version...>::exists;

template <class T, class... Version>
concept HasOwnFunction = WritesTo<T, Writer, Version...> || ReadsItself<T, Version...> ||
                         SaveMinimal<T, Version...>::ofMember() != Coverage::Absent ||
                         SaveMinimal<T, Version...>::ofFree() != Coverage::Absent;

template <class T>
concept HasAnyOwnFunction = HasOwnFunction<T> || HasOwnFunction<T, std::uint32_t>;

// Whether cereal would find a function for T, if it were saving to this archive.
template <class T, class Archive>
concept HasFunctionFor =
    WritesTo<T, Archive> || WritesTo<T, Archive, std::uint32_t> ||
    OwnSaveMinimal<T, const Archive, std::uint32_t>::exists ||
    (std::is_enum_v<T> ? enum_rival::Loses<T, Archive> : OwnSaveMinimal<T, const Archive>::exists);

// In the order of cereal::specialization, which has the three as members and then as free.
enum class Way : std::uint8_t { Serialize, SaveAndLoad, Minimal };

struct Choice {
    Way way = Way::Serialize;
    Where where = Where::Either;
    Coverage coverage = Coverage::Absent;
    bool isAmbiguous = false;
};

template <class T, int N>
concept Specialized = requires {
    sizeof(cereal::specialize<Writer, T, static_cast<cereal::specialization>(N)>);
    requires !std::is_base_of_v<
        std::false_type, cereal::specialize<Writer, T, static_cast<cereal::specialization>(N)>>;
};

template <class T, class... Version>
constexpr Choice choose() {
    using Serialize = OwnSerialize<T, Writer, Version...>;
    using Save = OwnSave<T, Writer, Version...>;
    using Minimal = SaveMinimal<T, Version...>;
    const Coverage found[] = {Serialize::ofMember(), Save::ofMember(), Minimal::ofMember(),
                              Serialize::ofFree(),   Save::ofFree(),   Minimal::ofFree()};
    const bool named[] = {Specialized<T, 0>, Specialized<T, 1>, Specialized<T, 2>,
                          Specialized<T, 3>, Specialized<T, 4>, Specialized<T, 5>};
    Choice best;
    for (int n = 0; n != 6; ++n) {
        const Choice next{static_cast<Way>(n % 3), n < 3 ? Where::Member : Where::Free, found[n]};
        if (named[n]) return next;
        if (next.coverage > best.coverage) {
            best = next;
        } else if (next.coverage == Coverage::Declared && next.way != best.way) {
            best.isAmbiguous = true;
        }
    }
    return best;
}

template <class T, class... Version>
struct ChosenFunctions {
    static constexpr Choice choice = choose<T, Version...>();

    static constexpr bool canLoad() {
        if constexpr (choice.coverage == Coverage::Absent) {
            return false;
        } else if constexpr (choice.way == Way::Minimal) {
            return Loader<>::exists;
        } else if constexpr (choice.way == Way::Serialize) {
            return OwnSerialize<T, Reader, Version...>::exists;
        } else {
            return OwnLoad<T, Reader, Version...>::exists;
        }
    }

    // As in cereal, `serialize` is not const, and is trusted to change nothing while it saves.
    template <class Archive>
    static void call(Archive& archive, T& value, Version... version) {
        if constexpr (choice.way == Way::Serialize) {
            callOne<OwnSerialize<T, Archive, Version...>>(archive, value, version...);
        } else if constexpr (choice.way == Way::SaveAndLoad && Archive::is_saving::value) {
            callOne<OwnSave<T, Archive, Version...>>(archive, value, version...);
        } else if constexpr (choice.way == Way::SaveAndLoad) {
            callOne<OwnLoad<T, Archive, Version...>>(archive, value, version...);
        } else if constexpr (Archive::is_saving::value) {
            MinimalArchiveFor<T, Version...> unused{};
            archive(callOne<SaveMinimal<T, Version...>>(unused, value, version...));
        } else {
            MinimalArchiveFor<T, Version...> unused{};
            Minimal<> saved{};
            archive(saved);
            callOne<Loader<>>(unused, value, saved, version...);
        }
    }

private:
    template <class Finder, class... Arguments>
    static decltype(auto) callOne(Arguments&... arguments) {
        constexpr Where where = Finder::free ? choice.where : Where::Either;
        return Finder::template call<where>(arguments...);
    }

    // Templates, so that they are looked into only for a type that has the minimal functions.
    template <class U = T>
    using Minimal =
        std::remove_cvref_t<decltype(SaveMinimal<U, Version...>::template call<choice.where>(
            std::declval<MinimalArchiveFor<U, Version...>&>(), std::declval<U&>(), Version{}...))>;
    template <class U = T>
    using Loader =
        OwnLoadMinimal<U, MinimalArchiveFor<U, Version...>, const Minimal<U>&, Version...>;
};

template <class T>
using FunctionsOf =
    std::conditional_t<Versioned<T>, ChosenFunctions<T, std::uint32_t>, ChosenFunctions<T>>;

template <class T>
constexpr bool checkOwnFunctions() {
    constexpr Choice choice = FunctionsOf<T>::choice;
    constexpr bool usable = FunctionsOf<T>::canLoad();
    static_assert(usable,
                  "A type's own functions must be `serialize`, `save` and `load`, or "
                  "`save_minimal` and `load_minimal`, as templates of the archive. They take a "
                  "version if, and only if, triptych::savedVersion<T> is specialised: "
                  "CEREAL_CLASS_VERSION is not seen.");
    static_assert(choice.coverage != Coverage::Partial,
                  "This type only inherits its function for saving, which would leave out the "
                  "members that it adds. Give it a public `serialize` of its own, and pass "
                  "cereal::base_class<Base>(this) there.");
    static_assert(!choice.isAmbiguous,
                  "This type has two ways to be saved. Choose one with "
                  "CEREAL_SPECIALIZE_FOR_ALL_ARCHIVES, or delete the other.");
    return usable && choice.coverage != Coverage::Partial && !choice.isAmbiguous;
}

template <class T, class Archive>
void callOwnFunction(Archive& archive, const T& value, [[maybe_unused]] std::uint32_t version) {
    if constexpr (Versioned<T>) {
        FunctionsOf<T>::call(archive, const_cast<T&>(value), version);
    } else {
        FunctionsOf<T>::call(archive, const_cast<T&>(value));
    }
}

// Format 1 took `serialize` before `load`, and a member before a free function, whoever's it was.
template <class T, class... Version>
void loadAsInFormat1(Reader& archive, T& value, Version... version) {
    if constexpr (OwnSerialize<T, Reader, Version...>::exists) {
        OwnSerialize<T, Reader, Version...>::call(archive, value, version...);
    } else {
        OwnLoad<T, Reader, Version...>::call(archive, value, version...);
    }
}

}  // namespace detail::saving
}  // namespace triptych
