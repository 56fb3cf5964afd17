// What the list given to `save` and `load` may hold, beside component types.
#pragma once

#include <cstddef>
#include <string_view>

#include <triptych/core/component/type_name.hpp>

namespace triptych {
namespace detail::saving {

// A string as a template argument.
template <std::size_t N>
struct Literal {
    constexpr Literal(const char (&given)[N]) { std::string_view(given, N).copy(text, N); }
    [[nodiscard]] constexpr std::string_view view() const { return {text, N - 1}; }
    char text[N] = {};
};

// "Pool", of "game::Pool<std::pair<int, int>>".
constexpr std::string_view bareName(std::string_view name) {
    for (int depth = 0; name.ends_with('>') || (depth > 0 && !name.empty());
         name.remove_suffix(1)) {
        if (name.back() == '>') ++depth;
        if (name.back() == '<') --depth;
    }
    return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace detail::saving

template <class T>
struct Resource {};
template <class R>
struct Relation {};

// A component, or a Relation<R>, that the World may hold and that is not to be saved.
template <class T>
struct Skipped {};

// A "Type" or a "Type.member" that older saves have, and that is not to be loaded.
template <detail::saving::Literal Name>
struct Dropped {};

// A "Type" or a "Type.member" that older saves have, and its name now.
template <detail::saving::Literal Old, detail::saving::Literal Now>
struct Renamed {};

// Specialise it to save a type under a name of your own, in place of its full name.
template <class T>
inline constexpr std::string_view savedName = detail::saving::bareName(detail::typeName<T>());

}  // namespace triptych
