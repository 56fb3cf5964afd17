// Values as bytes in memory. `save` puts all of its values here before it touches the archive, and
// `load` checks all of them here before it makes the first.
//
//   components --Writer--> bytes --Output--> the archive --Input--> bytes --Reader--> components
//
// This encoding is part of the format: see docs/save-format.md. Every value takes at least a byte,
// so a false count soon meets the end.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include <triptych/addons/saving/load_error.hpp>
#include <triptych/addons/saving/numbers.hpp>

namespace triptych::detail::saving {

enum class Group : std::uint8_t {
    Object,  // its members have names
    Tuple,   // the shape says how long it is
    List,    // the stream says how long it is
};

template <class Unsigned>
void putLittleEndian(char* to, Unsigned bits) {
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(to, &bits, sizeof bits);
    } else {
        for (std::size_t n = 0; n != sizeof bits; ++n) to[n] = static_cast<char>(bits >> (8 * n));
    }
}

template <class Unsigned>
Unsigned littleEndianAt(std::string_view from) {
    Unsigned bits = 0;
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(&bits, &from.front(), sizeof bits);
    } else {
        for (std::size_t n = sizeof bits; n-- != 0;) {
            bits = static_cast<Unsigned>((bits << 8) | static_cast<unsigned char>(from[n]));
        }
    }
    return bits;
}

class ByteWriter {
public:
    explicit ByteWriter(std::size_t deepest = maxSavedDepth) : limit_(deepest) {}

    template <class T>
    void number(T value) {
        char encoded[sizeof(T)];
        putLittleEndian(encoded, std::bit_cast<BitsOf<T>>(value));
        bytes.append(encoded, sizeof encoded);
    }
    void number(Kind kind, std::uint64_t bits);
    void text(std::string_view text);
    void open(Group group, std::size_t size);
    void close() { --depth_; }

    std::string bytes;

private:
    void count(std::size_t size);

    std::size_t limit_;
    std::size_t depth_ = 0;
};

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes = {}) : left(bytes) {}

    template <class T>
    T number() {
        const auto bits = littleEndianAt<BitsOf<T>>(take(sizeof(T)));
        damagedUnless(kindOf<T>() != Kind::Boolean || bits <= 1,
                      "a bool is neither true nor false");
        return std::bit_cast<T>(bits);
    }
    std::uint64_t number(Kind kind);
    std::string_view text() { return take(number<std::uint32_t>()); }

    // Returns the size of the group, which for a List is at most the number of bytes left.
    std::size_t open(Group group, std::size_t size = 0) {
        damagedUnless(++depth_ <= maxDepth, "its values are nested too deeply");
        if (group == Group::List) {
            size = number<std::uint32_t>();
            damagedUnless(size <= left.size(), "a list is longer than the stream");
        } else if (size == 0) {
            take(1);
        }
        return size;
    }
    void close() { --depth_; }

    std::string_view left;

private:
    std::string_view take(std::size_t size) {
        damagedUnless(size <= left.size(), "it ends too soon");
        const std::string_view taken = left.substr(0, size);
        left.remove_prefix(size);
        return taken;
    }

    std::size_t depth_ = 0;
};

}  // namespace triptych::detail::saving
