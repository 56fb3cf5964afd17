// Matches the types that a save has with those that the program lists.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <triptych/addons/saving/save_file.hpp>

namespace triptych::detail::saving {

// The names of these members are part of the format.
struct TypeInSave {
    std::string role;
    std::string name;
    std::uint32_t shape = 0;
};

struct TypeInFormat1 {
    std::string role;
    std::string name;
    std::string shape;
};

std::string_view nameOf(Role role);
Role roleNamed(std::string_view name);
Matcher matcherFor(const TypeList& list);
std::string nameInSave(const ListedType& type);

using Sections = std::vector<OpenedSave::Section>;

Sections matchTypes(const std::vector<TypeInSave>& saved, const TypeList& list, Source& source);
Sections matchTypes(const std::vector<TypeInFormat1>& saved, const TypeList& list, Source& source);

}  // namespace triptych::detail::saving
