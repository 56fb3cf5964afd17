// The shapes in a save, which refer to each other by their place in a table.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <triptych/addons/saving/bytes.hpp>

namespace triptych::detail::saving {

// The names of these members are part of the format.
struct StoredPart {
    std::string name;
    std::uint32_t shape = 0;
};
struct StoredShape {
    std::string kind;
    std::string type;
    std::vector<StoredPart> parts;
    std::uint64_t size = 0;
    std::uint64_t per = 0;
};

// Numbers the program's shapes as `save` meets them.
class ShapeTable {
public:
    std::uint32_t numberOf(const Shape& shape);

    // For the values that one call of a type's own function saves. Calls nest, so `mark` notes
    // where one begins.
    [[nodiscard]] std::size_t mark() const { return noted_.size(); }
    void note(std::string_view name, const Shape& shape);
    std::uint32_t numberOfValuesSince(std::size_t mark, std::uint32_t version);

    std::vector<StoredShape> stored;

private:
    std::unordered_map<const Shape*, std::uint32_t> numbers_;
    std::unordered_map<std::string, std::uint32_t> numbersOfValues_;  // by what was noted
    std::string noted_;
    std::string key_;
};

// The shapes that were read from a save, or are about to be written to one.
class SavedShapes {
public:
    SavedShapes() = default;
    SavedShapes(const SavedShapes&) = delete;
    SavedShapes& operator=(const SavedShapes&) = delete;

    // Refuses a table that no `save` could have written.
    void assign(std::vector<StoredShape> stored);

    [[nodiscard]] const Shape& at(std::size_t number) const {
        damagedUnless(number < stored_.size(), "it refers to a shape that it does not have");
        return shapes_[number];
    }
    [[nodiscard]] const Shape& valuesAt(std::size_t number) const {
        damagedUnless(at(number).kind == Kind::Values, "a value has the wrong kind of shape");
        return shapes_[number];
    }

    // One more, with no number. The names of its parts must outlive this.
    Shape& add(Kind kind, std::vector<Part> parts = {});
    void setParts(Shape& shape, std::vector<Part> parts);

    // Moves past one value.
    void skip(const Shape& shape, ByteReader& from) const;

private:
    std::vector<StoredShape> stored_;
    std::vector<Shape> shapes_;
    std::vector<std::unique_ptr<Shape>> added_;
    std::vector<std::vector<Part>> parts_;
};

}  // namespace triptych::detail::saving
