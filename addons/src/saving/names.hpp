// Pairs the names that a save has with those that the program has now. Listed types, a record's
// members and a variant's alternatives all follow this one rule, in this order:
//
//   1. a Renamed                            4. a Dropped
//   2. the same name                        5. another name in the same place, if nothing else
//   3. the same name in another namespace      could be it
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <triptych/addons/saving/matching.hpp>

namespace triptych::detail::saving {

// A type's name as a save has it, which does not tell the backend.
std::string storedName(std::string_view typeName);

// With only so many of the namespaces and classes before each name in it.
std::string shortened(std::string_view name, std::size_t qualifiers = 0);

// Whether a save has the name of this type of the program's: a struct or an enum.
bool isNamed(const Shape& type);

// One of the program's types, for a message.
std::string nameOf(const Shape& type);

// Whether `given` is that name, with or without its outer namespaces.
bool isCalled(std::string_view name, std::string_view given);

struct Named {
    std::string name;  // empty for a bit-field, or a value that was saved without one
    int group = 0;     // only those of one group are paired
};

inline constexpr std::size_t unpaired = dropped - 1;

using LikenessOf = std::function<Likeness(std::size_t saved, std::size_t wanted)>;

Targets pairByName(std::span<const Named> saved, std::span<const Named> wanted,
                   std::span<const Hint> hints, const LikenessOf& likenessOf);

inline constexpr std::string_view useAVersion =
    "give it a savedVersion, or raise the one that it has, and read each version as it was saved";

// "to drop it, add Dropped<"old"> to the list; if it is now called…"
std::string dropOrRename(std::string_view old, const std::vector<std::string>& candidates = {});

}  // namespace triptych::detail::saving
