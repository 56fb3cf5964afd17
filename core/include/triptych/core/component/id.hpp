// How each type gets its number. Numbers count up from zero in order of first use, across the whole
// process, and each is kept in a static of its type. No behaviour may depend on their order.
//
// A plugin can have its own copy of that static. The copies agree if the type is declared shared,
// or if the plugin exports it: see docs/api/plugins.md.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

#include <triptych/core/component/type_info.hpp>

// In the global namespace, so that TRIPTYCH_SHARED_COMPONENT is found both there and beside T.
template <class T>
struct TriptychShared {};

// Makes T one type in every library of the process, be it a component, a resource or a system. Put
// it after T's definition, in T's namespace or the global one.
#define TRIPTYCH_SHARED_COMPONENT(T, name) \
    [[maybe_unused]] constexpr const char* triptychSharedName(::TriptychShared<T>) { return name; }

namespace triptych {

using ComponentID = std::uint32_t;

template <class T>
concept SharedComponent = requires { triptychSharedName(::TriptychShared<T>{}); };

// The first members of a TypeInfo, as a copy that outlives the library which used the type.
struct ComponentInfo {
    std::string name;  // with its namespaces; not unique
    std::size_t size = 0;
    std::size_t alignment = 0;
};

// Blank for a number that has not been handed out.
ComponentInfo componentInfo(ComponentID type);

namespace detail {

inline constexpr ComponentID noComponent = ~ComponentID{0};

// Resources and systems are numbered apart, so that they lengthen no list of components.
enum class Series : std::uint8_t { Components, Attachments };

// Constant-initialised, so reading it is one load with no guard variable.
template <class T, Series In>
inline constinit std::atomic<ComponentID> assignedId{noComponent};

ComponentID assignId(std::atomic<ComponentID>& id, Series series, const TypeInfo& type,
                     const char* nameIfShared);

// Differs between two copies of the library in one process, whose numbers would not agree.
const void* numbering();

template <class T>
inline constexpr const char* sharedName = nullptr;
template <SharedComponent T>
inline constexpr const char* sharedName<T> = triptychSharedName(::TriptychShared<T>{});

template <class T, Series In>
TRIPTYCH_COLD TRIPTYCH_NOINLINE ComponentID firstUse() {
    return assignId(assignedId<T, In>, In, identityOf<T>, sharedName<T>);
}

template <class T, Series In = Series::Components>
TRIPTYCH_INLINE inline ComponentID typeId() {
    // Relaxed: the number publishes nothing but itself.
    const ComponentID id = assignedId<T, In>.load(std::memory_order_relaxed);
    return id != noComponent ? id : firstUse<T, In>();
}

template <class T>
TRIPTYCH_RELEASE_INLINE inline ComponentID attachmentId() {
    return typeId<std::remove_const_t<T>, Series::Attachments>();
}

// Only the first call has an effect, and every call has the same result. See lookupId.
template <class T>
TRIPTYCH_SAME_RESULT TRIPTYCH_NOINLINE ComponentID settledId() noexcept {
    return typeId<T>();
}

}  // namespace detail

template <class T>
TRIPTYCH_RELEASE_INLINE inline ComponentID componentId() {
    [[maybe_unused]] constexpr bool checked = detail::checkComponent<T>();
    return detail::typeId<std::remove_const_t<T>>();
}

// The same number, for a backend's `find`. GCC moves nothing past the atomic load in componentId,
// but it moves settledId out of a loop, with all that depends on it. That makes a loop of `get` a
// fifth faster. A shared type's first use can report misuse, so it cannot go this way.
template <class T>
TRIPTYCH_INLINE inline ComponentID lookupId() {
    if constexpr (SharedComponent<T>) {
        return componentId<T>();
    } else {
        return detail::settledId<T>();
    }
}

}  // namespace triptych
