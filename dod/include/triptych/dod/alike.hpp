// Gives a type to many entities, or takes it from them, as a system has asked: see
// hooks::ChangesAlike. The entities are scattered, so the time goes on cache misses. A short loop
// with no calls in it lets the most misses overlap. Whatever is unusual ends the run, and goes the
// general way.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <triptych/core/first_error.hpp>
#include <triptych/core/world/hooks.hpp>
#include <triptych/dod/manager_set.hpp>

namespace triptych::dod {

// Calls apply(command, adds) for the plain commands of the first one's type, until it declines, and
// prefetch(command) some turns before. Adds and removes make one run only if they `mayMix`. Returns
// how many were applied.
template <class Apply, class Prefetch>
TRIPTYCH_RELEASE_INLINE inline std::size_t applyAlike(std::span<const Command> waiting, bool mayMix,
                                                      Apply apply, Prefetch prefetch) {
    constexpr std::ptrdiff_t ahead = 3 * hooks::prefetchDistance;
    const Command* next = waiting.data();
    const Command* const end = next + waiting.size();
    const ComponentID type = next->type;
    const bool firstAdds = next->value != nullptr;
    for (; next != end && next->isPlain && next->type == type; ++next) {
        if (end - next > ahead) [[likely]]
            prefetch(next[ahead]);
        const bool adds = next->value != nullptr;
        if ((!mayMix && adds != firstAdds) || !apply(*next, adds)) [[unlikely]]
            break;
    }
    return static_cast<std::size_t>(next - waiting.data());
}

// False for an add that would grow the arrays or the pages, which is left to the general way.
template <class T, class Owner, class Record>
TRIPTYCH_RELEASE_INLINE inline bool insertInRoom(Owner& owner, const EntityTable<Record>& entities,
                                                 const Command& add) {
    const EntityId id = add.entity;
    if (owner.len == owner.cap) return false;
    const auto insert = [&]() TRIPTYCH_INLINE_LAMBDA {
        return entities.isLive(id) &&
               static_cast<bool>(owner.insert(id, *static_cast<const T*>(add.value)));
    };
    if constexpr (requires { owner.owned.pages(); }) {
        return owner.owned.pages().slot_of(keyOf(id)) != nullptr && insert();
    } else {
        return detail::succeeds(insert);  // it allocates a node
    }
}

// A manager knows its owners by their whole ids, so a removal need not ask whether one is live.
template <class T, class Owner, class Map, class Record>
std::size_t changeAlikeOf(ManagerSet<Map>& all, const EntityTable<Record>& entities,
                          std::span<const Command> waiting, bool mayMix) noexcept {
    Owner& owner = *all.template at<Owner>(waiting[0].type);
    const TypeSets::Bit bit = all.bitOf(owner);
    const auto pages = pagesOf(owner.owned);
    const auto slotView = entities.slotView();
    return applyAlike(
        waiting, mayMix,
        [&](const Command& change, bool adds) TRIPTYCH_INLINE_LAMBDA {
            const EntityId id = change.entity;
            if (adds && !insertInRoom<T>(owner, entities, change)) return false;
            if (adds || owner.erase(id)) bit.flip(id);
            return true;
        },
        [&](const Command& later) TRIPTYCH_INLINE_LAMBDA {
            pages.prefetch(keyOf(later.entity));
            bit.prefetch(later.entity);
            if (later.value != nullptr) slotView.prefetch(later.entity);
        });
}

// One change is not worth setting up a loop.
TRIPTYCH_INLINE inline bool startsAlike(std::span<const Command> waiting) {
    return waiting.size() > 1 && waiting[1].alike(waiting[0]);
}

template <class Map, class Record>
using Changer = std::size_t (*)(ManagerSet<Map>&, const EntityTable<Record>&,
                                std::span<const Command>, bool mayMix) noexcept;

// Only such a type can have a Changer.
template <class T>
concept OnlyBytes = std::is_trivially_copyable_v<T> && std::is_trivially_copy_constructible_v<T>;

}  // namespace triptych::dod
