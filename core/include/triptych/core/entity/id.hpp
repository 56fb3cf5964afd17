// An entity's number: the index of its slot in the low half, the slot's version in the high half.
// The version grows each time the slot is freed, so an old number never names a new entity.
#pragma once

#include <cstdint>

#include <triptych/core/compiler.hpp>

namespace triptych {

enum class EntityId : std::uint64_t {};

inline constexpr EntityId nullEntity{~std::uint64_t{0}};

// Not 0, so that an EntityId which nobody has set names no entity.
inline constexpr std::uint32_t firstVersion = 1;

// A slot that dies at this version is retired. The two bits above it hold the slot's stage.
inline constexpr std::uint32_t lastVersion = (std::uint32_t{1} << 30) - 1;

TRIPTYCH_INLINE constexpr EntityId makeEntityId(std::uint32_t index, std::uint32_t version) {
    return EntityId{(std::uint64_t{version} << 32) | index};
}

TRIPTYCH_INLINE constexpr std::uint32_t indexOf(EntityId id) {
    return static_cast<std::uint32_t>(id);
}

TRIPTYCH_INLINE constexpr std::uint32_t versionOf(EntityId id) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(id) >> 32);
}

}  // namespace triptych
