// The shape of a value: what it is made of, and what the parts are called. A save holds the shapes
// of its values, and describe.hpp gives those of the program's types. Loading compares the two.
//
//   struct Squad { Entity leader; std::vector<Vec2> path; }
//
//   Record --leader--> Entity
//          --path----> Sequence --> Record --x--> F32
//                                          --y--> F32
//
// A type may hold a container of itself, so shapes can form a cycle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace triptych::detail::saving {

enum class Kind : std::uint8_t {
    // A number travels as its bits, with zeros above them. Format 1's checksum holds these values.
    Boolean,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,

    Entity,  // an index and a version
    Text,
    Duration,  // one part, which counts units of `size` / `per` seconds
    Array,     // `size` times its one part
    Sequence,  // any number of its one part
    Set,       // the same, of a set or a map
    Optional,  // none or one of its one part
    Variant,   // an index, and that one of its parts, which are named after their types
    Tuple,     // its parts, which are matched by position
    Record,    // its parts, which are matched by name
    Compared,  // a container's comparators that have state, and then the container
    Own,       // the number of a Values shape, and then a value of that shape
    Values,    // what one call of a type's own function saved; `size` is the type's version

    // In format 1 these have no shape. The stream is read as the type's own function asks.
    Unversioned,
    Versioned,
};

constexpr bool isNumber(Kind kind) { return kind <= Kind::F64; }

struct Shape;

struct Part {
    std::string_view name;
    const Shape* shape = nullptr;
};

struct Shape {
    Kind kind = Kind::Record;
    std::span<const Part> parts{};
    std::uint64_t size = 0;
    std::uint64_t per = 0;
    std::string_view savedType{};  // the short name of a struct or an enum, in a save
    bool isOfFormat1 = false;      // whose parts have no names, and are matched by position

    // The rest is known only of the program's types.
    std::string_view (*name)() = nullptr;
    const Shape* plain = nullptr;      // another that it reads, such as an enum's bare number
    const Shape* inFormat1 = nullptr;  // if it was saved otherwise there
    bool readsRecords = false;         // its own function can be given an aggregate's members
    bool runsCode = false;             // of the user's, when it is copied or destroyed

    [[nodiscard]] const Shape& element() const { return *parts.front().shape; }
    [[nodiscard]] bool isEmptyRecord() const { return kind == Kind::Record && parts.empty(); }
};

// Reading recurses, and a damaged stream must not exhaust the stack.
inline constexpr std::size_t maxSavedDepth = 512;
inline constexpr std::size_t maxDepth = maxSavedDepth + 8;  // with the groups around a section

// For messages: "(leader: entity, path: [(x: f32, y: f32)])".
std::string describe(const Shape& shape);

// Whether copying or destroying such a value can run the user's code.
bool runsCodeAnywhere(const Shape& shape);

}  // namespace triptych::detail::saving
