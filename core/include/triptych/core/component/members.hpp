// Looks at the members of an aggregate, with no help from its author, by trying initialisers:
//
//   struct Brain { int age; char name[64]; std::vector<Plan> plans; };
//   Brain{ probe, {probe}, probe }       compiles, and with one probe more it does not
//
// A probe converts to whichever member it meets. A choosy one refuses some types, and the
// initialiser then compiles only if no member is of those. Nothing here is ever run.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <triptych/core/compiler.hpp>

namespace triptych::detail {

struct EveryType {
    template <class Member>
    static constexpr bool accepts = true;
};

// It cannot be copied, or a std::any would swallow it whole. `const&&` ranks it below a member's
// own forwarding constructor and above one from `const U&`, so that neither is ambiguous.
template <class Owner, class Rule>
struct Probe {
    Probe() = default;
    Probe(const Probe&) = delete;

    template <class T>
    static constexpr bool mayBeMember = !std::is_same_v<T, Owner> && !std::is_same_v<T, Probe>;

    template <class Member>
        requires(mayBeMember<Member> && Rule::template accepts<Member>)
    operator Member() const&& {
        TRIPTYCH_UNREACHABLE();
    }

    template <class Referent>
        requires(mayBeMember<std::remove_const_t<Referent>>)
    operator Referent&() const& {
        TRIPTYCH_UNREACHABLE();
    }

private:
    // Not deleted, or Clang would go on to try the probe on the first member of that member.
    // Not const, or a std::variant's forwarding constructor would win, and pick an alternative that
    // is accepted.
    template <class Member>
        requires(mayBeMember<Member> && !Rule::template accepts<Member>)
    operator Member() && {
        TRIPTYCH_UNREACHABLE();
    }
};

// An initialiser's outline: so many bare probes, so many in braces, so many bare, and so on. A C
// array takes one in braces, or it would take a bare one for each element.
struct Outline {
    static constexpr std::size_t maxStretches = 9;
    static constexpr std::size_t maxMembers = 128;

    std::size_t stretches[maxStretches] = {};
    std::size_t last = 0;
    std::size_t members = 0;

    [[nodiscard]] constexpr Outline then(bool array) const {
        Outline longer = *this;
        if (array != (last % 2 == 1) && last + 1 < maxStretches) ++longer.last;
        ++longer.stretches[longer.last];
        ++longer.members;
        return longer;
    }
};

template <class P, std::size_t>
using Each = P;

template <class T, class P, bool Braces, class... Stretches>
inline constexpr bool initialises = false;

template <class T, class P, bool Braces, std::size_t... A, std::size_t... B, std::size_t... C,
          std::size_t... D, std::size_t... E, std::size_t... F, std::size_t... G, std::size_t... H,
          std::size_t... J>
inline constexpr bool initialises<
    T, P, Braces, std::index_sequence<A...>, std::index_sequence<B...>, std::index_sequence<C...>,
    std::index_sequence<D...>, std::index_sequence<E...>, std::index_sequence<F...>,
    std::index_sequence<G...>, std::index_sequence<H...>, std::index_sequence<J...>> = [] {
#define TRIPTYCH_PROBES(Wrap)                                                                    \
    Each<P, A>{}..., {Wrap(B)}..., Each<P, C>{}..., {Wrap(D)}..., Each<P, E>{}..., {Wrap(F)}..., \
        Each<P, G>{}..., {Wrap(H)}..., Each<P, J>{}...
#define TRIPTYCH_ROW(N) \
    Each<P, N> {}
#define TRIPTYCH_GRID(N) \
    {                    \
        Each<P, N> {}    \
    }
    if constexpr (Braces) {
        return requires { T{TRIPTYCH_PROBES(TRIPTYCH_ROW)}; };
    } else if constexpr (requires { T(TRIPTYCH_PROBES(TRIPTYCH_ROW)); }) {
        return true;
    } else {  // within parentheses, GCC wants a pair of braces for each dimension
        return requires { T(TRIPTYCH_PROBES(TRIPTYCH_GRID)); };
    }
#undef TRIPTYCH_GRID
#undef TRIPTYCH_ROW
#undef TRIPTYCH_PROBES
}();

template <class T, class Rule, bool Braces, Outline Tried, std::size_t... N>
constexpr bool fitsStretches(std::index_sequence<N...> /*each*/) {
    return initialises<T, Probe<T, Rule>, Braces, std::make_index_sequence<Tried.stretches[N]>...>;
}

// Parentheses differ from braces in refusing a bare probe for an array.
template <class T, Outline Tried, class Rule = EveryType, bool Braces = true>
inline constexpr bool fits =
    fitsStretches<T, Rule, Braces, Tried>(std::make_index_sequence<Outline::maxStretches>{});

// A short initialiser may fail where a longer one compiles: a later member may have no default.
template <class T, Outline Found = Outline{}>
constexpr Outline outlineOf() {
    constexpr Outline bare = Found.then(false);
    constexpr Outline braced = Found.then(true);
    if constexpr (Found.members == Outline::maxMembers || (fits<T, Found> && !fits<T, bare>)) {
        return Found;
    } else if constexpr (!fits<T, bare> || fits<T, bare, EveryType, false>) {
        return outlineOf<T, bare>();
    } else {
        return outlineOf<T, (fits<T, braced, EveryType, false> ? braced : bare)>();
    }
}

// Bases count as members, and an array as one.
template <class T>
inline constexpr std::size_t memberCount = outlineOf<T>().members;

template <class T>
inline constexpr bool hasArrayMember =
    outlineOf<T>().last != 0 || !fits<T, outlineOf<T>(), EveryType, false>;

// Whether Rule::accepts the type of every member that can be seen, or of an array's elements.
template <class T, class Rule>
inline constexpr bool everyMember = !fits<T, outlineOf<T>()> || fits<T, outlineOf<T>(), Rule>;

}  // namespace triptych::detail
