// Numbers and texts as a tree archive's strings. Nothing here depends on the locale.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <system_error>

#include <triptych/addons/saving/tree_archive.hpp>
#include <triptych/core/component/type_name.hpp>

namespace triptych::detail::saving {
namespace {

constexpr std::string_view nanPrefix = "nan:";  // before its bits, of which there are many

template <class T>
std::string digitsOf(T number) {
    char digits[32];
    return {digits, std::to_chars(digits, digits + sizeof(digits), number).ptr};
}

template <class T>
T integerIn(std::string_view text, int base = 10) {
    T number{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(end - text.size(), end, number, base);
    damagedUnless(error == std::errc{} && stop == end, "a number is malformed");
    return number;
}

// libc++ 19 has no std::from_chars for floats, and strtod wants the locale's decimal point. So the
// number is given to it without one: 1.25e+30 as 125e28.
template <class T>
T floatIn(std::string_view text) {
    if (text.starts_with(nanPrefix)) {
        return fromBits<T>(integerIn<BitsOf<T>>(text.substr(nanPrefix.size())));
    }
    std::string plain(text.substr(0, text.find('e')));
    if (const std::size_t point = plain.find('.'); point != std::string::npos) {
        std::string_view power = text.substr(std::min(plain.size() + 1, text.size()));
        if (power.starts_with('+')) power.remove_prefix(1);
        const auto decimals = static_cast<std::int64_t>(plain.size() - point - 1);
        plain.erase(point, 1).append("e");
        plain += digitsOf((power.empty() ? 0 : integerIn<std::int32_t>(power)) - decimals);
    } else {
        plain = text;
    }
    char* stop = nullptr;
    T number = 0;
    if constexpr (std::is_same_v<T, float>) {
        number = std::strtof(plain.c_str(), &stop);
    } else {
        number = std::strtod(plain.c_str(), &stop);
    }
    damagedUnless(!plain.empty() && stop == plain.c_str() + plain.size(), "a number is malformed");
    return number;
}

// The length of the well-formed UTF-8 character that the text starts with, or 0.
std::size_t lengthOfCharacter(std::string_view text) {
    const auto first = static_cast<unsigned char>(text.front());
    if (first < 0x80) return 1;
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    std::uint32_t code = first & (0x7FU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        if ((toBits(letter) & 0xC0U) != 0x80U) return 0;
        code = (code << 6) | (static_cast<unsigned char>(letter) & 0x3FU);
    }
    constexpr std::uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool isCharacter =
        code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE && code != 0xFFFF;
    return isCharacter && code >= least[length] ? length : 0;
}

}  // namespace

std::string numberAsText(Kind kind, std::uint64_t bits) {
    return withTypeOf(kind, [&]<class T>(T /*type*/) -> std::string {
        const T number = fromBits<T>(bits);
        if constexpr (std::is_same_v<T, bool>) {
            return number ? "true" : "false";
        } else {
            return std::isnan(number) ? std::string(nanPrefix) += digitsOf(bits) : digitsOf(number);
        }
    });
}

std::uint64_t numberInText(Kind kind, std::string_view text) {
    return withTypeOf(kind, [&]<class T>(T /*type*/) {
        if constexpr (std::is_same_v<T, bool>) {
            damagedUnless(text == "true" || text == "false", "a bool is neither true nor false");
            return toBits(text == "true");
        } else if constexpr (std::is_floating_point_v<T>) {
            return toBits(floatIn<T>(text));
        } else if constexpr (sizeof(T) == 8) {
            return toBits(integerIn<T>(text));
        } else {
            // In format 1, XML has these with the digits grouped as the locale had them.
            std::string digits(text);
            std::erase_if(digits, [](char letter) { return letter != '-' && !isDigit(letter); });
            return toBits(integerIn<T>(digits));
        }
    });
}

// What JSON or XML cannot hold, or what a tool might trim or replace.
std::string escaped(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const auto first = static_cast<unsigned char>(text.front());
        const bool isOuterSpace = first == ' ' && (safe.empty() || text.size() == 1);
        const std::size_t length = lengthOfCharacter(text);
        const bool isAwkward = length == 0 || first < ' ' || first == '%' || isOuterSpace;
        if (isAwkward) {
            safe += {'%', "0123456789ABCDEF"[first / 16], "0123456789ABCDEF"[first % 16]};
        } else {
            safe += text.substr(0, length);
        }
        text.remove_prefix(isAwkward ? 1 : length);
    }
    return safe;
}

std::string unescaped(std::string_view safe) {
    std::string text;
    for (std::size_t at = safe.find('%'); at != std::string_view::npos; at = safe.find('%')) {
        damagedUnless(safe.size() - at >= 3, "a text ends in the middle of an escape");
        text += safe.substr(0, at);
        text += static_cast<char>(integerIn<std::uint8_t>(safe.substr(at + 1, 2), 16));
        safe.remove_prefix(at + 3);
    }
    return text += safe;
}

}  // namespace triptych::detail::saving
