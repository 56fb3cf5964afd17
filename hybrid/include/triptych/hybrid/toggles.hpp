// Applies a run of a system's adds and removes of one sparse type or flag, with dod's loop: see
// hooks::TogglesAlike.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>

#include <triptych/dod/alike.hpp>
#include <triptych/hybrid/plan.hpp>

namespace triptych::hybrid {

struct Toggles {
    std::span<const Command> waiting;
    bool mayMix;  // adds with removes
    const EntityTable<Location>& entities;
    SparseSets& sparse;
    const Flags& flags;
};

using Toggler = std::size_t (*)(const Toggles&) noexcept;

// Copies the value of an add. Where adds and removes alternate at random, a branch on which it is
// costs more than a small copy, so a removal copies too: `spare` onto itself.
template <std::size_t Size>
TRIPTYCH_RELEASE_INLINE inline void copyIfAdded(bool adds, std::byte* place, const void* value) {
    constexpr std::size_t largestWithoutBranch = 32;
    if constexpr (Size > largestWithoutBranch) {
        if (adds) std::memcpy(place, value, Size);
    } else if constexpr (Size != 0) {
        std::byte spare[Size] = {};
        std::byte* const places[] = {spare, place};
        const void* const values[] = {spare, value};
        TRIPTYCH_PREFETCH(places[adds]);  // a store would ask only when its turn came
        std::memmove(places[adds], values[adds], Size);
    }
}

// `Size` is that of a value, or 0 for a tag.
template <std::size_t Size>
std::size_t toggleFlags(const Toggles& toggles) noexcept {
    const auto slotView = toggles.entities.slotView();
    const std::span columns(toggles.flags.at(toggles.waiting[0].type)->byTable);
    return dod::applyAlike(
        toggles.waiting, toggles.mayMix,
        [&](const Command& change, bool adds) TRIPTYCH_INLINE_LAMBDA {
            const Location* const at = slotView.findLive(change.entity);
            FlagColumn* const column =
                at != nullptr && at->table < columns.size() ? columns[at->table].get() : nullptr;
            if (column == nullptr || at->row >= column->capacity()) [[unlikely]]
                return !adds;  // nothing to remove, and no room to add
            std::byte* const place = column->values() + at->row * Size;
            if (!column->tryAssign(at->row, adds)) [[unlikely]]
                return false;
            copyIfAdded<Size>(adds, place, change.value);
            return true;
        },
        [&](const Command& later) TRIPTYCH_INLINE_LAMBDA { slotView.prefetch(later.entity); });
}

template <class T>
std::size_t toggleSparse(const Toggles& toggles) noexcept {
    return dod::changeAlikeOf<T, SparseSet<T>>(toggles.sparse, toggles.entities, toggles.waiting,
                                               toggles.mayMix);
}

}  // namespace triptych::hybrid
