// The types that `check` keeps whole, though dod would split them.
#pragma once

#include <cstddef>
#include <string_view>

#include <triptych/core/component/type_name.hpp>

// `check` goes on with a program that reaches a split type by T*, by building it with
// -DTRIPTYCH_STRICT_WHOLE=Health+Position, or with -DTRIPTYCH_STRICT_ALL_WHOLE.
#ifndef TRIPTYCH_STRICT_WHOLE
#define TRIPTYCH_STRICT_WHOLE
#endif
#define TRIPTYCH_STRICT_QUOTE(...) #__VA_ARGS__
#define TRIPTYCH_STRICT_TEXT_OF(...) TRIPTYCH_STRICT_QUOTE(__VA_ARGS__)

namespace triptych::strict {

// Whether "A+B" has the type's own name, which is without its scope and template arguments.
constexpr bool isListed(std::string_view type, std::string_view list) {
    std::size_t begin = 0;
    std::size_t end = type.size();
    for (std::size_t at = 0, depth = 0; at < type.size(); ++at) {
        if (type[at] == '<' && depth++ == 0) end = at;
        if (type[at] == '>') --depth;
        if (type[at] == ':' && depth == 0) {
            begin = at + 1;
            end = type.size();
        }
    }
    for (std::size_t plus = 0; plus != std::string_view::npos; list.remove_prefix(plus + 1)) {
        plus = list.find('+');
        if (list.substr(0, plus) == type.substr(begin, end - begin)) return true;
    }
    return false;
}

#ifdef TRIPTYCH_STRICT_ALL_WHOLE
template <class T>
inline constexpr bool isKeptWhole = true;
#else
template <class T>
inline constexpr bool isKeptWhole =
    isListed(detail::typeName<T>(), TRIPTYCH_STRICT_TEXT_OF(TRIPTYCH_STRICT_WHOLE));
#endif

}  // namespace triptych::strict
