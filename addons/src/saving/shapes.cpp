// Shapes in messages, and in the table of a save.
#include "shapes.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include <fmt/format.h>

#include "names.hpp"

namespace triptych::detail::saving {
namespace {

constexpr auto kindNames = std::to_array<std::string_view>(
    {"bool",     "u8",       "u16",    "u32",      "u64",      "i8",    "i16",
     "i32",      "i64",      "f32",    "f64",      "entity",   "text",  "duration",
     "array",    "sequence", "set",    "optional", "variant",  "tuple", "record",
     "compared", "own",      "values", "own",      "versioned"});

Kind kindNamed(std::string_view name) {
    const auto place = std::ranges::find(kindNames, name) - kindNames.begin();
    damagedUnless(place <= static_cast<int>(Kind::Values), "a shape is of no known kind");
    return static_cast<Kind>(place);
}

// Enough to recognise a type by, and an end to a cycle.
std::string describeTo(const Shape& shape, int levels) {
    constexpr std::size_t mostParts = 12;
    if (levels == 0 && !shape.parts.empty()) return "...";
    std::string parts;
    for (const Part& part : shape.parts.first(std::min(shape.parts.size(), mostParts))) {
        if (!parts.empty()) parts += ", ";
        if (!part.name.empty() && shape.kind != Kind::Variant) parts.append(part.name) += ": ";
        parts += describeTo(*part.shape, levels - 1);
    }
    if (shape.parts.size() > mostParts) parts += ", ...";
    switch (shape.kind) {
        case Kind::Duration:
            return fmt::format("{} times {}/{} s", parts, shape.size, shape.per);
        case Kind::Array:
            return fmt::format("{}[{}]", parts, shape.size);
        case Kind::Sequence:
            return fmt::format("[{}]", parts);
        case Kind::Set:
            return fmt::format("{{{}}}", parts);
        case Kind::Optional:
            return parts + "?";
        case Kind::Variant:
            return fmt::format("<{}>", parts);
        case Kind::Tuple:
        case Kind::Record:
        case Kind::Compared:
        case Kind::Values:
            return fmt::format("({})", parts);
        case Kind::Own:
        case Kind::Unversioned:
        case Kind::Versioned:
            return "(with its own functions)";
        default:
            return std::string(nameOf(shape.kind));
    }
}

bool runsCode(const Shape& shape, std::set<const Shape*>& seen) {
    if (!seen.insert(&shape).second) return false;
    return shape.runsCode || std::ranges::any_of(shape.parts, [&](const Part& part) {
               return runsCode(*part.shape, seen);
           });
}

}  // namespace

std::string_view nameOf(Kind kind) { return kindNames[static_cast<std::size_t>(kind)]; }

bool hasRightParts(const Shape& shape) {
    if (shape.kind >= Kind::Duration && shape.kind <= Kind::Optional)
        return shape.parts.size() == 1;
    if (shape.kind == Kind::Compared) return shape.parts.size() == 2;
    return shape.parts.empty() || (shape.kind >= Kind::Variant && shape.kind != Kind::Own);
}

std::string describe(const Shape& shape) {
    const std::string type = isNamed(shape) ? nameOf(shape) : std::string(shape.savedType);
    return type.empty() ? describeTo(shape, 3) : fmt::format("{} {}", type, describeTo(shape, 3));
}

bool runsCodeAnywhere(const Shape& shape) {
    std::set<const Shape*> seen;
    return runsCode(shape, seen);
}

// Those that have no parts and no name differ only in their kind.
std::uint32_t ShapeTable::numberOf(const Shape& shape) {
    static constexpr std::array<Shape, kindNames.size()> leaves{};
    const auto next = static_cast<std::uint32_t>(stored.size());
    const auto [entry, isNew] = numbers_.try_emplace(
        shape.parts.empty() && !isNamed(shape) ? &leaves[static_cast<std::size_t>(shape.kind)]
                                               : &shape,
        next);
    if (!isNew) return entry->second;
    stored.push_back({std::string(nameOf(shape.kind)),
                      isNamed(shape) ? nameOf(shape) : "",
                      {},
                      shape.size,
                      shape.per});
    for (const Part& part : shape.parts) {
        const std::uint32_t number = numberOf(*part.shape);
        stored[next].parts.push_back({storedName(part.name), number});
    }
    return next;
}

void ShapeTable::note(std::string_view name, const Shape& shape) {
    const Shape* const address = &shape;
    noted_.append(reinterpret_cast<const char*>(&address), sizeof(void*)).append(name) += '\0';
}

std::uint32_t ShapeTable::numberOfValuesSince(std::size_t mark, std::uint32_t version) {
    key_.assign(noted_, mark).append(reinterpret_cast<const char*>(&version), sizeof version);
    noted_.resize(mark);
    if (const auto known = numbersOfValues_.find(key_); known != numbersOfValues_.end()) {
        return known->second;
    }
    StoredShape values{std::string(nameOf(Kind::Values)), {}, {}, version};
    for (std::size_t at = 0; at != key_.size() - sizeof version;) {
        const Shape* shape = nullptr;
        std::memcpy(static_cast<void*>(&shape), &key_[at], sizeof(void*));
        values.parts.push_back({&key_[at + sizeof(void*)], numberOf(*shape)});
        at += sizeof(void*) + values.parts.back().name.size() + 1;
    }
    stored.push_back(std::move(values));
    return numbersOfValues_[key_] = static_cast<std::uint32_t>(stored.size() - 1);
}

void SavedShapes::assign(std::vector<StoredShape> stored) {
    stored_ = std::move(stored);
    shapes_.assign(stored_.size(), {});
    for (std::size_t n = 0; n != stored_.size(); ++n) {
        std::vector<Part> parts;
        for (const StoredPart& part : stored_[n].parts)
            parts.push_back({part.name, &at(part.shape)});
        shapes_[n] = {
            kindNamed(stored_[n].kind), {}, stored_[n].size, stored_[n].per, stored_[n].type};
        setParts(shapes_[n], std::move(parts));
        damagedUnless(hasRightParts(shapes_[n]), "a shape has the wrong number of parts");
    }
}

Shape& SavedShapes::add(Kind kind, std::vector<Part> parts) {
    Shape& shape = *added_.emplace_back(std::make_unique<Shape>(Shape{kind}));
    setParts(shape, std::move(parts));
    return shape;
}

void SavedShapes::setParts(Shape& shape, std::vector<Part> parts) {
    shape.parts = parts_.emplace_back(std::move(parts));
}

}  // namespace triptych::detail::saving
