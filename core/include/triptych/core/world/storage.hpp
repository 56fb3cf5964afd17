// What a backend must do: store, find and walk components. Every rule of behaviour (stale handles,
// queued changes, observers, threads) lives in BasicWorld, which promises in return:
//
//   - every EntityId it passes is live, and every T is a non-const component type;
//   - nothing is created, destroyed, inserted or erased during a `walk`;
//   - a value with a destructor has been moved from before `erase` or `destroy` reaches it.
//
// `has`, `find` and `walk` may run on several threads at once, so they must not change the storage.
// Optional short cuts are in hooks.hpp.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <type_traits>

#include <triptych/core/component/id.hpp>
#include <triptych/core/entity/table.hpp>
#include <triptych/core/memory_usage.hpp>
#include <triptych/core/query/callback.hpp>
#include <triptych/core/query/filter.hpp>

namespace triptych {
namespace detail {

struct SampleComponent {
    int value;
};

struct SampleVisitor {
    static constexpr bool unaliased = false;
    void operator()(EntityId /*id*/, SampleComponent* /*component*/) const {}
};

// Calls `f` with a real T&. A backend with no T object to point at returns a handle from `find`,
// which lends a T for the length of a call of `lendTo`, or else through `->`.
template <class T, class Pointer, class F>
TRIPTYCH_RELEASE_INLINE inline void lend(Pointer pointer, F&& f) {
    static_assert(std::is_invocable_v<F&, T&>,
                  "A patch callback must take one parameter, a reference to the component.");
    if constexpr (!std::is_invocable_v<F&, T&>) {
        return;
    } else if constexpr (std::is_pointer_v<Pointer>) {
        static_cast<void>(f(*pointer));
    } else if constexpr (requires { pointer.lendTo(f); }) {
        pointer.lendTo(f);
    } else {
        static_cast<void>(f(*pointer.operator->().operator->()));
    }
}

template <class Pointer>
struct PointerTraits {
    using ToConst = typename Pointer::ToConst;
};

template <class T>
struct PointerTraits<T*> {
    using ToConst = const T*;
};

template <class T>
inline constexpr bool isHandle = requires { typename T::ToConst; };

}  // namespace detail

// [concept]
template <class S>
concept Storage =
    requires(S storage, const S& view, EntityId id, ComponentID type, detail::SampleComponent value,
             const Filter& filter, typename S::Plan plan, std::size_t position) {
        // A Record is the backend's part of an entity's slot. The table outlives the storage.
        requires std::constructible_from<S, EntityTable<typename S::Record>&>;

        storage.create(id);   // an entity with no components
        storage.destroy(id);  // and all of its components

        { view.has(id, type) } -> std::same_as<bool>;
        storage.template find<detail::SampleComponent>(id);  // T*, null if absent
        storage.insert(id, std::move(value));  // the new T*; if T is present, null and no change
        storage.template erase<detail::SampleComponent>(id);  // if present

        // A Plan is what the backend remembers about one filter. `prepare` runs before a walk
        // whenever the World has changed, and returns a count of positions; `walk` calls visit(id,
        // Terms::Pointer...) for each match in [begin, end).
        { storage.prepare(filter, plan) } -> std::same_as<std::size_t>;
        storage.template walk<Term<detail::SampleComponent, false>>(plan, position, position,
                                                                    detail::SampleVisitor{});

        storage.shrinkToFit();
        { view.memoryUsage() } -> std::same_as<MemoryUsage>;
        { view.validate() } -> std::same_as<std::string>;  // the first broken invariant, or empty
    };
// [/concept]

}  // namespace triptych
