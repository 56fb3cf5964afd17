// Gives a sparse type to many entities, or takes it from them, as a system has asked: see
// hooks::ChangesAlike. The entities are scattered, so the time goes on cache misses. A short loop
// with no calls in it lets the most misses overlap.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <triptych/hybrid/plan.hpp>

namespace triptych::hybrid {

using Entities = EntityTable<archetype::Location>;

// False for an add that would need memory, which is left to the general way.
template <class T>
TRIPTYCH_RELEASE_INLINE inline bool insertInRoom(SparseSet<T>& set, const Entities& entities,
                                                 const Command& add) {
    const EntityId id = add.entity;
    return set.len != set.cap && set.owned.pages().slot_of(dod::keyOf(id)) != nullptr &&
           entities.isLive(id) && set.insert(id, *static_cast<const T*>(add.value)) != nullptr;
}

// A set knows its owners by their whole ids, so a removal need not ask whether one is live.
template <class T>
std::size_t changeAlikeOf(SparseSets& sparse, const Entities& entities,
                          std::span<const Command> waiting) noexcept {
    const Command& first = waiting[0];  // GCC would rebuild a copy on the stack at every turn
    const bool removes = first.value == nullptr;
    SparseSet<T>& set = *sparse.at<SparseSet<T>>(first.type);

    if (waiting.size() == 1 || !waiting[1].alike(first)) {  // not worth setting up a loop
        const bool changed = removes ? set.erase(first.entity) : insertInRoom(set, entities, first);
        if (changed) sparse.bitOf(set).flip(first.entity);
        return changed || removes ? 1 : 0;
    }

    const dod::TypeSets::Bit bit = sparse.bitOf(set);
    const soa::paged_map::page_list pages = set.owned.pages();
    const Command* const end = &first + waiting.size();
    const Command* next = &first;
    const auto goesOn = [&]() TRIPTYCH_INLINE_LAMBDA {
        constexpr std::ptrdiff_t ahead = 2 * hooks::prefetchDistance;
        if (end - next > ahead) [[likely]] {
            pages.prefetch(dod::keyOf(next[ahead].entity));
            bit.prefetch(next[ahead].entity);
        }
        return next != end && next->alike(first);
    };
    if (removes) {
        for (; goesOn(); ++next) {
            const EntityId id = next->entity;
            if (set.erase(id)) bit.flip(id);
        }
    } else {
        for (; goesOn() && insertInRoom(set, entities, *next); ++next) bit.flip(next->entity);
    }
    return static_cast<std::size_t>(next - &first);
}

using Changer = std::size_t (*)(SparseSets&, const Entities&, std::span<const Command>) noexcept;

// Null unless a value is only bytes.
template <class T>
constexpr Changer changerOf() {
    if constexpr (std::is_trivially_copyable_v<T> && std::is_trivially_copy_constructible_v<T>) {
        return &changeAlikeOf<T>;
    } else {
        return nullptr;
    }
}

}  // namespace triptych::hybrid
