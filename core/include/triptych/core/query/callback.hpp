// Reads a query callback's parameter list. Backends deal only in Terms and pointers:
//
//   callback   (double dt, Position& p, Entity self, const Sprite* s)
//   Terms      Term<Position, required>, Term<const Sprite, optional>
//   backend    visit(id, Position*, const Sprite*)  ->  the Visitor makes the call above
#pragma once

#include <span>
#include <type_traits>

#include <triptych/core/component/id.hpp>
#include <triptych/core/entity/id.hpp>
#include <triptych/core/query/filter.hpp>
#include <triptych/core/query/from_parent.hpp>
#include <triptych/core/query/unaliased.hpp>

namespace triptych {

// One component that a callback asks for.
template <class T, bool Optional>
struct Term {
    using Component = std::remove_const_t<T>;
    using Pointer = T*;
    static constexpr bool optional = Optional;  // the pointer is null where the entity has no T
    static constexpr bool writes = !std::is_const_v<T>;
    static constexpr bool ofParent = false;
    using Identity = Component;  // no two of a callback's terms have the same
};

// One that it asks of the entity's parent. The World supplies it, so no backend meets this one.
template <class T>
struct Term<const FromParent<T>, false> {
    using Component = std::remove_const_t<T>;
    using Pointer = const FromParent<T>*;
    static constexpr bool optional = true;
    static constexpr bool writes = false;
    static constexpr bool ofParent = true;
    using Identity = FromParent<Component>;
};

template <class World>
class BasicEntity;

namespace detail {

template <class... Ts>
struct List {
    template <class... Us>
    List<Ts..., Us...> operator+(List<Us...>) const;
};

template <class... Ts>
inline constexpr bool distinct = true;
template <class T, class... Rest>
inline constexpr bool distinct<T, Rest...> = (!std::is_same_v<T, Rest> && ...) && distinct<Rest...>;

template <class R, class... Params>
List<Params...> parametersOf(R (*)(Params...));
template <class R, class C, class... Params>
List<Params...> parametersOf(R (C::*)(Params...));
template <class R, class C, class... Params>
List<Params...> parametersOf(R (C::*)(Params...) const);
template <class F>
auto parametersOf(const F&) -> decltype(parametersOf(&F::operator()));

template <class T>
inline constexpr bool isEntity = false;
template <class World>
inline constexpr bool isEntity<BasicEntity<World>> = true;

template <class T>
inline constexpr bool isSpanOfComponents = false;
template <class T>
inline constexpr bool isSpanOfComponents<std::span<T>> = std::is_class_v<T> || std::is_enum_v<T>;

template <class World, class Param>
struct Parameter {
    using Bare = std::remove_cvref_t<Param>;
    static constexpr bool isPointer = std::is_pointer_v<Param>;
    // A parameter taken by value only reads.
    using Target = std::conditional_t<
        isPointer, std::remove_pointer_t<Param>,
        std::conditional_t<std::is_reference_v<Param>, std::remove_reference_t<Param>, const Bare>>;

    static constexpr bool isSelf = isEntity<std::remove_const_t<Target>> ||
                                   std::is_same_v<std::remove_const_t<Target>, EntityId>;
    static constexpr bool isTime = std::is_same_v<Bare, double> || std::is_same_v<Bare, float>;
    static constexpr bool isComponent = !isSelf && !isTime;

    static constexpr bool isValid() {
        if constexpr (isFromParent<Target>) {
            using T = typename Term<const Target, false>::Component;
            constexpr bool valid = !isPointer && !std::is_rvalue_reference_v<Param> &&
                                   std::is_const_v<Target> && Component<T> && !isEntity<T> &&
                                   !std::is_same_v<T, EntityId>;
            static_assert(valid,
                          "Take FromParent<T> by value or by const reference, and make T a "
                          "component type, with no & or *. It only reads. For the parent's id, "
                          "take a const Parent*.");
            return valid;
        } else if constexpr (isComponent) {
            // It would be read as a component that no entity has, and nothing would be visited.
            static_assert(!isSpanOfComponents<Param>,
                          "A callback that takes a std::span belongs in queryRuns. If the span "
                          "itself is the component, take it by reference.");
            return Component<Target> && !std::is_rvalue_reference_v<Param> &&
                   (isPointer || std::is_convertible_v<Target&, Param>);
        } else {
            return !isPointer && std::is_const_v<Target> &&
                   (!isEntity<Bare> || std::is_same_v<Bare, BasicEntity<World>>);
        }
    }

    using Terms = std::conditional_t<isComponent, List<Term<Target, isPointer>>, List<>>;
};

template <class World, class... Params>
auto termsOf(List<Params...>)
    -> decltype((List<>{} + ... + typename Parameter<World, Params>::Terms{}));

template <class F>
F& unwrap(F& callback) {
    return callback;  // NOLINT(bugprone-return-const-ref-from-parameter): never a temporary
}
template <class F>
F& unwrap(Unaliased<F>& wrapped) {
    return wrapped.callback;
}
template <class F>
const F& unwrap(const Unaliased<F>& wrapped) {
    return wrapped.callback;
}

template <class F>
using Unwrapped = std::remove_reference_t<decltype(unwrap(std::declval<F&>()))>;
template <class F>
using ParametersOf = decltype(parametersOf(std::declval<Unwrapped<F>&>()));
template <class World, class F>
using TermsOf = decltype(termsOf<World>(ParametersOf<F>{}));

template <class... Terms>
constexpr bool readsParent(List<Terms...> /*terms*/) {
    return (Terms::ofParent || ...);
}

template <bool ReadOnly, class... Terms>
constexpr bool checkTerms(List<Terms...> /*terms*/) {
    constexpr bool once = distinct<typename Terms::Identity...>;
    constexpr bool allowed = !ReadOnly || (!Terms::writes && ...);
    static_assert(once, "A query callback must name each component type only once.");
    static_assert(!once || allowed,
                  "A query on a const World must take its components as const T&, const T* or T.");
    return once && allowed;
}

template <class World, class... Params>
constexpr bool checkParameters(List<Params...> /*parameters*/) {
    constexpr bool valid = (Parameter<World, Params>::isValid() && ...);
    // A wrong FromParent has an error of its own.
    static_assert(
        ((isFromParent<typename Parameter<World, Params>::Target> ||
          Parameter<World, Params>::isValid()) &&
         ...),
        "Each parameter of a query callback must be a component (T&, const T&, T, T* or "
        "const T*), a FromParent<T>, this World's Entity, an EntityId, or the time step as double "
        "or float.");
    return valid;
}

// Guards a query's body with `if constexpr`, so that a wrong callback gives one error alone.
template <class World, class F, bool ReadOnly>
constexpr bool checkCallback() {
    constexpr bool readable = requires { typename ParametersOf<F>; };
    static_assert(readable,
                  "A query callback must be a function or lambda with one fixed parameter list: "
                  "write out the types instead of auto.");
    if constexpr (readable) {
        if constexpr (checkParameters<World>(ParametersOf<F>{})) {
            return checkTerms<ReadOnly>(TermsOf<World, F>{});
        }
    }
    return false;
}

void bindTerm(Filter& filter, ComponentID type, bool isOptional);

// The callback's half of a Filter, which is blank so far.
template <class... Terms>
void addTerms([[maybe_unused]] Filter& filter) {
    (bindTerm(filter, componentId<typename Terms::Component>(), Terms::optional), ...);
}

inline void ignoreOrder(Filter& filter) { filter.ignoresOrder = true; }

// The one pointer of these that is a T*.
template <class T, class First, class... Rest>
TRIPTYCH_INLINE inline T* pick([[maybe_unused]] First* first, Rest*... rest) {
    if constexpr (std::is_same_v<T, First>) {
        return first;
    } else {
        return detail::pick<T>(rest...);
    }
}

template <class World, class F, class Params = ParametersOf<F>>
struct Visitor;

template <class World, class F, class... Params>
struct Visitor<World, F, List<Params...>> {
    static constexpr bool unaliased = !std::is_same_v<F, Unwrapped<F>>;
    static constexpr bool takesTime = (Parameter<World, Params>::isTime || ...);

    Unwrapped<F>& callback;
    World* world;
    double dt;

    template <class... Ts>
    TRIPTYCH_INLINE void operator()([[maybe_unused]] EntityId id, Ts*... components) const {
        static_cast<void>(callback(argument<Params>(id, components...)...));
    }

    template <class... Ts>
    decltype(auto) resultFor([[maybe_unused]] EntityId id,
                             [[maybe_unused]] Ts*... components) const {
        return callback(argument<Params>(id, components...)...);
    }

private:
    template <class Param, class... Ts>
    TRIPTYCH_INLINE decltype(auto) argument([[maybe_unused]] EntityId id,
                                            [[maybe_unused]] Ts*... components) const {
        using P = Parameter<World, Param>;
        if constexpr (P::isTime) {
            return static_cast<typename P::Bare>(dt);
        } else if constexpr (isEntity<typename P::Bare>) {
            return BasicEntity<World>(id, world);
        } else if constexpr (P::isSelf) {
            return id;
        } else if constexpr (P::isPointer) {
            return detail::pick<typename P::Target>(components...);
        } else {
            return *detail::pick<typename P::Target>(components...);
        }
    }
};

}  // namespace detail
}  // namespace triptych
