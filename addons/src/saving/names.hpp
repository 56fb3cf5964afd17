// Pairs the names that a save has with those that the program has now. Listed types, a record's
// members and a variant's alternatives all follow this one rule, in this order:
//
//   1. a Renamed                       4. the same name in another namespace
//   2. the same name                   5. another name in the same place, if nothing else could be
//   it
//   3. a Dropped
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

// One of the program's types, for a message.
std::string nameOf(const Shape& type);

// Whether `given` is that name, with or without its outer namespaces.
bool isCalled(std::string_view name, std::string_view given);

struct Named {
    std::string name;  // empty for a bit-field, or a value that was saved without one
    int group = 0;     // only those of one group are paired
};

inline constexpr std::size_t unpaired = dropped - 1;

// isAlike(saved, wanted) says whether the one could be the other under a new name.
Targets pairByName(std::span<const Named> saved, std::span<const Named> wanted,
                   std::span<const Hint> hints,
                   const std::function<bool(std::size_t, std::size_t)>& isAlike);

// "to drop it, add Dropped<"old"> to the list; if it is now called…". `now` is a guess, or empty.
std::string dropOrRename(std::string_view old, std::string_view now);

}  // namespace triptych::detail::saving
