// Between C++'s numbers and the kinds that a save has.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include <triptych/addons/saving/shape.hpp>

namespace triptych::detail::saving {

// Calls f(T{}), with the type that `kind` stands for.
template <class F>
auto withTypeOf(Kind kind, F f) {
    if (kind == Kind::Boolean) return f(bool{});
    if (kind == Kind::U8) return f(std::uint8_t{});
    if (kind == Kind::U16) return f(std::uint16_t{});
    if (kind == Kind::U32) return f(std::uint32_t{});
    if (kind == Kind::U64) return f(std::uint64_t{});
    if (kind == Kind::I8) return f(std::int8_t{});
    if (kind == Kind::I16) return f(std::int16_t{});
    if (kind == Kind::I32) return f(std::int32_t{});
    if (kind == Kind::I64) return f(std::int64_t{});
    return kind == Kind::F32 ? f(float{}) : f(double{});
}

template <class T>
using BitsOf = std::conditional_t<sizeof(T) <= 2,
                                  std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;

// Whether a character has a sign depends on the platform, so here none has.
template <class T>
constexpr Kind kindOf() {
    if constexpr (std::is_enum_v<T>) {
        return kindOf<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Kind::Boolean;
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? Kind::F32 : Kind::F64;
    } else {
        constexpr bool hasSign =
            std::is_signed_v<T> && !std::is_same_v<T, char> && !std::is_same_v<T, wchar_t>;
        return static_cast<Kind>(static_cast<int>(hasSign ? Kind::I8 : Kind::U8) +
                                 std::countr_zero(sizeof(T)));
    }
}

template <class T>
std::uint64_t toBits(T number) {
    return std::bit_cast<BitsOf<T>>(number);
}

template <class T>
T fromBits(std::uint64_t bits) {
    return std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
}

}  // namespace triptych::detail::saving
