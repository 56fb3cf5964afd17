// What the library's own files share about shapes.
#pragma once

#include <string>
#include <string_view>

#include <triptych/addons/saving/channel.hpp>
#include <triptych/addons/saving/shape_table.hpp>

namespace triptych::detail::saving {

std::string_view nameOf(Kind kind);
bool hasRightParts(const Shape& shape);

// The shape that format 1 spelled so, for a type that is to be read as `wanted`.
const Shape& parseFormat1(std::string_view text, const Shape& wanted, SavedShapes& shapes);

// A block is the bytes of one value, and their checksum. A tree archive holds it as named nodes,
// and a flat one as 64-bit words.
void writeBlock(Output& out, const char* name, std::string_view bytes, const Shape& shape,
                const SavedShapes& shapes);
std::string readBlock(Input& in, const char* name, const Shape& shape, const SavedShapes& shapes);

}  // namespace triptych::detail::saving
