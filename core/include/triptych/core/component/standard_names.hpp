// What compilers print, or omit, in the names of the standard library's types.
#pragma once

#include <cstddef>
#include <string_view>

namespace triptych::detail {

// As in std::__cxx11::list, std::__1::list and std::chrono::_V2::steady_clock.
constexpr bool isInlineInStd(std::string_view scope) {
    return scope.starts_with("__") || scope == "_V2";
}

// The default arguments of a standard template, which MSVC always prints and Clang never does.
struct StandardDefaults {
    static constexpr std::size_t most = 4;

    std::string_view name;
    // From the second argument on. One that ends in '<' takes the first argument as its own.
    std::string_view arguments[most] = {};

    [[nodiscard]] constexpr bool has(std::size_t position, std::string_view argument,
                                     std::string_view first) const {
        if (position > most || arguments[position - 1].empty()) return false;
        const std::string_view expected = arguments[position - 1];
        if (!expected.ends_with('<')) return argument == expected;
        if (!argument.starts_with(expected) || !argument.ends_with('>')) return false;
        argument.remove_prefix(expected.size());
        argument.remove_suffix(1);
        return argument == first || expected == "std::allocator<";  // a map's is of pairs
    }
};

inline constexpr StandardDefaults standardDefaults[] = {
    {"std::basic_string", {"std::char_traits<", "std::allocator<"}},
    {"std::basic_string_view", {"std::char_traits<"}},
    {"std::vector", {"std::allocator<"}},
    {"std::deque", {"std::allocator<"}},
    {"std::list", {"std::allocator<"}},
    {"std::forward_list", {"std::allocator<"}},
    {"std::set", {"std::less<", "std::allocator<"}},
    {"std::multiset", {"std::less<", "std::allocator<"}},
    {"std::map", {"", "std::less<", "std::allocator<"}},
    {"std::multimap", {"", "std::less<", "std::allocator<"}},
    {"std::unordered_set", {"std::hash<", "std::equal_to<", "std::allocator<"}},
    {"std::unordered_multiset", {"std::hash<", "std::equal_to<", "std::allocator<"}},
    {"std::unordered_map", {"", "std::hash<", "std::equal_to<", "std::allocator<"}},
    {"std::unordered_multimap", {"", "std::hash<", "std::equal_to<", "std::allocator<"}},
    {"std::stack", {"std::deque<"}},
    {"std::queue", {"std::deque<"}},
    {"std::priority_queue", {"std::vector<", "std::less<"}},
    {"std::unique_ptr", {"std::default_delete<"}},
    {"std::span", {"18446744073709551615"}},
    {"std::ratio", {"1"}},
    {"std::chrono::duration", {"std::ratio<1>"}},
};

inline constexpr StandardDefaults noDefaults;

constexpr const StandardDefaults& standardDefaultsOf(std::string_view name) {
    if (!name.starts_with("std::")) return noDefaults;
    for (const StandardDefaults& defaults : standardDefaults) {
        if (defaults.name == name) return defaults;
    }
    return noDefaults;
}

// The name that libc++ has Clang print in place of this one, or nothing.
constexpr std::string_view standardAliasOf(std::string_view name) {
    if (!name.starts_with("std::basic_string")) return {};
    constexpr std::string_view aliases[][2] = {
        {"std::basic_string<char>", "std::string"},
        {"std::basic_string<wchar_t>", "std::wstring"},
        {"std::basic_string<char8_t>", "std::u8string"},
        {"std::basic_string<char16_t>", "std::u16string"},
        {"std::basic_string<char32_t>", "std::u32string"},
        {"std::basic_string_view<char>", "std::string_view"},
        {"std::basic_string_view<wchar_t>", "std::wstring_view"},
        {"std::basic_string_view<char8_t>", "std::u8string_view"},
        {"std::basic_string_view<char16_t>", "std::u16string_view"},
        {"std::basic_string_view<char32_t>", "std::u32string_view"},
    };
    for (const auto& alias : aliases) {
        if (alias[0] == name) return alias[1];
    }
    return {};
}

}  // namespace triptych::detail
