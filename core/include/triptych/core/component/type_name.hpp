// A type's name, without RTTI, spelled alike by every compiler. normalized_name.hpp gives the
// spelling, and lists what still differs. Two types can have one name: local ones, for example.
#pragma once

#include <cstddef>
#include <string_view>

#include <triptych/core/compiler.hpp>
#include <triptych/core/component/normalized_name.hpp>

namespace triptych::detail {

// GCC omits the function's own namespace from the names of types, so this one must hold none.
namespace signature {

template <class T>
constexpr auto of() {
    return std::string_view(TRIPTYCH_SIGNATURE, sizeof(TRIPTYCH_SIGNATURE) - 1);
}

}  // namespace signature

// What surrounds the name in a signature, measured on the signature for `double`.
struct SignatureMargins {
    constexpr explicit SignatureMargins(std::string_view sample)
        : before(sample.rfind("double")), both(sample.size() - std::string_view("double").size()) {}

    [[nodiscard]] constexpr std::string_view nameIn(std::string_view whole) const {
        return {whole.data() + before, whole.size() - both};
    }

    std::size_t before;
    std::size_t both;
};

inline constexpr SignatureMargins signatureMargins(signature::of<double>());

template <std::size_t PrintedSize>
struct StoredName {
    constexpr explicit StoredName(std::string_view printed) {
        const NormalizedName name(printed);
        for (const char c : name.view()) text[size++] = c;
    }

    char text[NormalizedName::longestFor(PrintedSize)] = {};
    std::size_t size = 0;
};

// Static, not inline, since GCC can print one type differently in two files.
template <class T>
static constexpr auto storedName = [] {
    constexpr std::string_view printed = signatureMargins.nameIn(signature::of<T>());
    return StoredName<printed.size()>(printed);
}();

// GCC 12 with -fsanitize=undefined cannot evaluate `find` on it, but can find_first_of("text").
template <class T>
constexpr std::string_view typeName() {
    constexpr std::string_view printed = signatureMargins.nameIn(signature::of<T>());
    if constexpr (isPlainName(printed)) {
        return printed;
    } else {
        return {storedName<T>.text, storedName<T>.size};
    }
}

}  // namespace triptych::detail
