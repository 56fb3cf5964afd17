// Which types can be saved, and how each is taken apart.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include <triptych/addons/saving/choose_functions.hpp>
#include <triptych/core/component/anatomy.hpp>

namespace triptych::detail::saving {

using anatomy::Form;
using anatomy::formOf;

// An EntityId is saved as an Entity is.
template <class T>
concept Id = formOf<T> == Form::Entity || std::is_same_v<T, EntityId>;

template <class T>
concept Numeric = !Id<T> && (std::is_enum_v<T> || std::is_arithmetic_v<T>) &&
                  !std::is_same_v<T, long double> && sizeof(T) <= 8;

// Whether such an enum has a sign is up to the compiler.
template <class T>
concept UnfixedEnum = std::is_enum_v<T> && sizeof(T) == 4 && !requires { T{0}; };

// An object of a derived class would come back as its base.
template <class T>
concept Box = std::is_same_v<T, std::unique_ptr<typename T::element_type>> &&
              !std::is_polymorphic_v<typename T::element_type>;

template <class T>
using Boxed = std::remove_cvref_t<decltype(*std::declval<T&>())>;

template <class T>
concept Duration = anatomy::Standard<T> && requires(T time) { T::period::num, time.count(); };

template <class T>
concept Bitset = anatomy::Standard<T> && requires(T bits) { bits.flip(0).test(0); };

// The standard types that are taken apart here never go to cereal's functions for them, which
// trust the counts that they read. Nor do shared pointers, which need the archive's own tables.
template <class T>
concept Reserved = anatomy::Standard<T> && (formOf<T> != Form::Opaque || Duration<T> || Bitset<T> ||
                                            requires { typename T::element_type; });

template <class T>
concept MayHaveOwnFunctions =
    (std::is_class_v<T> || std::is_union_v<T> || std::is_enum_v<T>) && !Id<T> && !Reserved<T>;

template <class T>
concept Own = MayHaveOwnFunctions<T> && HasAnyOwnFunction<T>;

// Without a function of its own.
template <class T>
concept Plain = Id<T> || Numeric<T> || Box<T> || Duration<T> || Bitset<T> ||
                (formOf<T> != Form::Scalar && formOf<T> != Form::Opaque);

// Comparators

template <class T>
concept PriorityQueue = formOf<T> == Form::Adaptor && requires { typename T::value_compare; };

// What decides which elements a container holds and in which order, if it has state. A hash
// function alone decides neither, unless it is a pointer or a std::function, which start out null.
template <class T>
auto listComparators() {
    if constexpr (formOf<T> == Form::Hashed) {
        using Hash = typename T::hasher;
        using Equal = typename T::key_equal;
        constexpr bool hashes =
            std::is_empty_v<Hash> || (std::is_class_v<Hash> && !anatomy::Standard<Hash>);
        return std::conditional_t<hashes && std::is_empty_v<Equal>, List<>,
                                  List<std::pair<Hash, Equal>>>{};
    } else if constexpr (formOf<T> == Form::Sorted) {
        using Compare = typename T::key_compare;
        return std::conditional_t<std::is_empty_v<Compare>, List<>, List<Compare>>{};
    } else if constexpr (PriorityQueue<T>) {
        using Compare = typename T::value_compare;
        return std::conditional_t<std::is_empty_v<Compare>, List<>, List<Compare>>{};
    } else {
        return List<>{};
    }
}

template <class T>
using ComparatorsOf = decltype(listComparators<T>());

template <class Only>
Only onlyOf(List<Only>);
template <class T>
using ComparatorOf = decltype(onlyOf(ComparatorsOf<T>{}));

template <class T>
concept Compared = !std::is_same_v<ComparatorsOf<T>, List<>>;

// The standard gives a priority_queue's comparator a name, and makes it protected.
template <PriorityQueue T>
const auto& comparatorOf(const T& queue) {
    struct Opened : T {
        static auto member() { return &Opened::comp; }
    };
    return queue.*Opened::member();
}

// Checks. Each guards a template's body with `if constexpr`, so that a wrong type gives one error.

template <class T>
auto listSavedParts() {
    if constexpr (Box<T>) {
        return List<Boxed<T>>{};
    } else {
        return decltype(ComparatorsOf<T>{} + anatomy::PartsOf<T>{}){};
    }
}

// Whether Rule accepts T and all that it is saved as, down to the types that have own functions.
template <class Rule, class T, class... Enclosing>
constexpr bool atEveryDepth();

template <class Rule, class... Enclosing, class... Parts>
constexpr bool inEveryPart(List<Parts...> /*parts*/) {
    return (atEveryDepth<Rule, Parts, Enclosing...>() && ...);
}

template <class Rule, class T, class... Enclosing>
constexpr bool atEveryDepth() {
    if constexpr ((std::is_same_v<T, Enclosing> || ...) || Own<T>) {
        return true;
    } else if constexpr (!Rule::template accepts<T>) {
        return false;
    } else {
        return inEveryPart<Rule, T, Enclosing...>(decltype(listSavedParts<T>()){});
    }
}

struct IsPlain {
    template <class T>
    static constexpr bool accepts = Plain<T>;
};

template <class T>
constexpr bool checkSavable() {
    if constexpr (Own<T>) {
        return checkOwnFunctions<T>();
    } else if constexpr (!inEveryPart<IsPlain>(ComparatorsOf<T>{})) {
        static_assert(sizeof(T) == 0,
                      "This container's comparator cannot be saved, and its order would be lost. "
                      "Make the comparator a struct with an operator(), whose members can be.");
        return false;
    } else {
        static_assert(Plain<T>,
                      "This type cannot be saved: it is no number, entity, standard container or "
                      "plain aggregate of up to 32 members. Give it, or the type that holds it, a "
                      "template `serialize` function.");
        return Plain<T>;
    }
}

template <class Archive>
struct HasNoFunctionFor {
    template <class T>
    static constexpr bool accepts = [] {
        if constexpr (MayHaveOwnFunctions<T>) {
            static_assert(!HasFunctionFor<T, Archive>,
                          "This type has a function for saving that takes only some archives, so "
                          "it cannot be called. Make it a template that takes any archive.");
        }
        return true;
    }();
};

template <class T, class Archive>
constexpr bool checkNoFunctionIsIgnored() {
    return atEveryDepth<HasNoFunctionFor<Archive>, T>();
}

}  // namespace triptych::detail::saving
