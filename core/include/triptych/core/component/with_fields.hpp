// Calls a function with the fields of an aggregate. A structured binding must spell out its names,
// so there is one case for each number of fields. These macros write the cases:
//
//   TRIPTYCH_FIELDS_3(F)      F(1) F(2)         the fields after the first
//   TRIPTYCH_BINDING(3)       f0, f1, f2
#pragma once

#include <cstddef>

#include <triptych/core/compiler.hpp>

#define TRIPTYCH_FIELDS_1(F)
#define TRIPTYCH_FIELDS_2(F) TRIPTYCH_FIELDS_1(F) F(1)
#define TRIPTYCH_FIELDS_3(F) TRIPTYCH_FIELDS_2(F) F(2)
#define TRIPTYCH_FIELDS_4(F) TRIPTYCH_FIELDS_3(F) F(3)
#define TRIPTYCH_FIELDS_5(F) TRIPTYCH_FIELDS_4(F) F(4)
#define TRIPTYCH_FIELDS_6(F) TRIPTYCH_FIELDS_5(F) F(5)
#define TRIPTYCH_FIELDS_7(F) TRIPTYCH_FIELDS_6(F) F(6)
#define TRIPTYCH_FIELDS_8(F) TRIPTYCH_FIELDS_7(F) F(7)
#define TRIPTYCH_FIELDS_9(F) TRIPTYCH_FIELDS_8(F) F(8)
#define TRIPTYCH_FIELDS_10(F) TRIPTYCH_FIELDS_9(F) F(9)
#define TRIPTYCH_FIELDS_11(F) TRIPTYCH_FIELDS_10(F) F(10)
#define TRIPTYCH_FIELDS_12(F) TRIPTYCH_FIELDS_11(F) F(11)
#define TRIPTYCH_FIELDS_13(F) TRIPTYCH_FIELDS_12(F) F(12)
#define TRIPTYCH_FIELDS_14(F) TRIPTYCH_FIELDS_13(F) F(13)
#define TRIPTYCH_FIELDS_15(F) TRIPTYCH_FIELDS_14(F) F(14)
#define TRIPTYCH_FIELDS_16(F) TRIPTYCH_FIELDS_15(F) F(15)
#define TRIPTYCH_FIELDS_17(F) TRIPTYCH_FIELDS_16(F) F(16)
#define TRIPTYCH_FIELDS_18(F) TRIPTYCH_FIELDS_17(F) F(17)
#define TRIPTYCH_FIELDS_19(F) TRIPTYCH_FIELDS_18(F) F(18)
#define TRIPTYCH_FIELDS_20(F) TRIPTYCH_FIELDS_19(F) F(19)
#define TRIPTYCH_FIELDS_21(F) TRIPTYCH_FIELDS_20(F) F(20)
#define TRIPTYCH_FIELDS_22(F) TRIPTYCH_FIELDS_21(F) F(21)
#define TRIPTYCH_FIELDS_23(F) TRIPTYCH_FIELDS_22(F) F(22)
#define TRIPTYCH_FIELDS_24(F) TRIPTYCH_FIELDS_23(F) F(23)
#define TRIPTYCH_FIELDS_25(F) TRIPTYCH_FIELDS_24(F) F(24)
#define TRIPTYCH_FIELDS_26(F) TRIPTYCH_FIELDS_25(F) F(25)
#define TRIPTYCH_FIELDS_27(F) TRIPTYCH_FIELDS_26(F) F(26)
#define TRIPTYCH_FIELDS_28(F) TRIPTYCH_FIELDS_27(F) F(27)
#define TRIPTYCH_FIELDS_29(F) TRIPTYCH_FIELDS_28(F) F(28)
#define TRIPTYCH_FIELDS_30(F) TRIPTYCH_FIELDS_29(F) F(29)
#define TRIPTYCH_FIELDS_31(F) TRIPTYCH_FIELDS_30(F) F(30)
#define TRIPTYCH_FIELDS_32(F) TRIPTYCH_FIELDS_31(F) F(31)

#define TRIPTYCH_NEXT_FIELD(n) , f##n
#define TRIPTYCH_BINDING(count) f0 TRIPTYCH_FIELDS_##count(TRIPTYCH_NEXT_FIELD)

// clang-format off
#define TRIPTYCH_EACH_FIELD_COUNT(F)                                                        \
    F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15) F(16)  \
    F(17) F(18) F(19) F(20) F(21) F(22) F(23) F(24) F(25) F(26) F(27) F(28) F(29) F(30)     \
    F(31) F(32)
// clang-format on

namespace triptych::detail {

inline constexpr std::size_t maxFields = 32;

// The fields are const if T is. `f` should take them by value where it can: a packed member is
// misaligned.
template <std::size_t Count, class T, class F>
TRIPTYCH_INLINE inline auto withFields(T& value, F f) {
#define TRIPTYCH_CASE(count)                     \
    if constexpr (Count == (count)) {            \
        auto& [TRIPTYCH_BINDING(count)] = value; \
        return f(TRIPTYCH_BINDING(count));       \
    }
    TRIPTYCH_EACH_FIELD_COUNT(TRIPTYCH_CASE)
#undef TRIPTYCH_CASE
}

}  // namespace triptych::detail
