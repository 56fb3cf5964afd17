// The names of an aggregate's members. The compiler prints one when the member's address is a
// template argument:
//
//   ... [with auto P = Address<const float>{(& unmade<Gun>.Unmade<Gun>::value.Gun::reload)}]
//
// A bit-field has no address, so its name is empty.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include <triptych/core/component/anatomy.hpp>

namespace triptych::detail::saving {

// Gives a T's members addresses, and makes no T.
template <class T>
union Unmade {
    constexpr Unmade() {}   // NOLINT(modernize-use-equals-default): which would delete it
    constexpr ~Unmade() {}  // NOLINT(modernize-use-equals-default)
    char nothing = 0;
    T value;
};

template <class T>
inline constexpr Unmade<T> unmade;

template <class Member>
struct Address {
    const volatile Member* ofMember;
};

template <class Member>
Address(const volatile Member*) -> Address<Member>;

TRIPTYCH_BEGIN_QUIET
TRIPTYCH_QUIET("-Waddress-of-packed-member")
template <class T, std::size_t N>
consteval auto addressOfMember(){
#define TRIPTYCH_PICK(n)                               \
    if constexpr (N == (n)) {                          \
        if constexpr (requires { &f##n; }) {           \
            return Address{TRIPTYCH_ADDRESS_OF(f##n)}; \
        } else {                                       \
            return nullptr;                            \
        }                                              \
    }
#define TRIPTYCH_CASE(count)                                                \
    if constexpr (anatomy::fieldCount<T> == (count)) {                      \
        [[maybe_unused]] auto& [TRIPTYCH_BINDING(count)] = unmade<T>.value; \
        TRIPTYCH_PICK(0) TRIPTYCH_FIELDS_##count(TRIPTYCH_PICK)             \
    }
    TRIPTYCH_EACH_FIELD_COUNT(TRIPTYCH_CASE)
#undef TRIPTYCH_CASE
#undef TRIPTYCH_PICK
} TRIPTYCH_END_QUIET

    // The last word of a signature, before what closes it. MSVC's ends in "(void)".
    constexpr std::string_view memberNameIn(std::string_view signature) {
    if (signature.ends_with("(void)")) signature.remove_suffix(6);
    while (!isWordCharacter(signature.back())) signature.remove_suffix(1);
    std::size_t start = signature.size();
    while (isWordCharacter(signature[start - 1])) --start;
    return signature.substr(start);
}

// Returns `auto`, or GCC would go on to explain the return type.
template <auto P>
consteval auto signatureWith() {
    return std::string_view(TRIPTYCH_SIGNATURE, sizeof(TRIPTYCH_SIGNATURE) - 1);
}

// A copy, so that the program does not keep the whole signature.
template <class T, std::size_t N>
inline constexpr auto memberName = [] {
    constexpr auto address = addressOfMember<T, N>();
    if constexpr (std::is_null_pointer_v<decltype(address)>) {
        return components::FixedString<1>();
    } else {
        constexpr std::string_view name = memberNameIn(signatureWith<address>());
        return components::FixedString<name.size() + 1>(name);
    }
}();

}  // namespace triptych::detail::saving
