// Which managers hold each entity: a row of bits per entity index, and a bit per manager. With it,
// destroying an entity costs what that entity has, and not what the World has.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/core/entity/id.hpp>
#include <triptych/core/memory_usage.hpp>

namespace triptych::dod {

class TypeSets {
public:
    using Word = std::uint32_t;
    static constexpr std::uint32_t wordBits = 32;

    TRIPTYCH_INLINE static Word maskOf(std::uint32_t bit) { return Word{1} << (bit % wordBits); }

    TRIPTYCH_INLINE void makeRoomFor(EntityId id) {
        if (indexOf(id) >= rows_) [[unlikely]]
            reshape(2 * std::size_t{indexOf(id)} + 8, width_);
    }
    void makeRoomForBit(std::uint32_t bit) {
        if (bit / wordBits >= width_) reshape(rows_, width_ + 1);
    }
    void reserve(std::size_t rows) {
        if (rows > rows_) reshape(rows + rows / 8, width_);
    }
    void shrinkTo(std::size_t rows) { reshape(rows, width_); }

    [[nodiscard]] TRIPTYCH_INLINE const Word* of(EntityId id) const {
        return words_.data() + indexOf(id) * width_;
    }
    [[nodiscard]] TRIPTYCH_INLINE bool contains(EntityId id, std::uint32_t bit) const {
        return (of(id)[bit / wordBits] & maskOf(bit)) != 0;
    }
    TRIPTYCH_INLINE void prefetch(EntityId id) const {
        if (indexOf(id) < rows_) TRIPTYCH_PREFETCH(of(id));
    }
    TRIPTYCH_INLINE void flip(EntityId id, std::uint32_t bit) {
        words_[indexOf(id) * width_ + bit / wordBits] ^= maskOf(bit);
    }

    // The same two for one bit, with what a loop can keep in registers. Making room ends it.
    struct Bit {
        Word* words;
        std::size_t rows;
        std::size_t width;
        Word mask;

        TRIPTYCH_INLINE void prefetch(EntityId id) const {
            if (indexOf(id) < rows) TRIPTYCH_PREFETCH(words + indexOf(id) * width);
        }
        TRIPTYCH_INLINE void flip(EntityId id) const { words[indexOf(id) * width] ^= mask; }
    };
    [[nodiscard]] TRIPTYCH_INLINE Bit bit(std::uint32_t number) {
        return {words_.data() + (rows_ != 0 ? number / wordBits : 0), rows_, width_,
                maskOf(number)};
    }

    [[nodiscard]] TRIPTYCH_INLINE std::size_t width() const { return width_; }

    // `f` may flip the bit that it is given.
    template <class F>
    TRIPTYCH_INLINE void forEachBit(EntityId id, F f) const {
        for (std::uint32_t word = 0; word < width_; ++word) {
            for (Word left = of(id)[word]; left != 0; left &= left - 1) {
                f(word * wordBits + static_cast<std::uint32_t>(std::countr_zero(left)));
            }
        }
    }

    [[nodiscard]] MemoryUsage memoryUsage() const { return memoryOf(words_); }

private:
    void reshape(std::size_t rows, std::size_t width) {
        std::vector<Word> words(rows * width);
        for (std::size_t row = 0; row < rows && row < rows_; ++row) {
            for (std::size_t word = 0; word < width_; ++word) {
                words[row * width + word] = words_[row * width_ + word];
            }
        }
        words_.swap(words);
        rows_ = rows;
        width_ = width;
    }

    std::vector<Word> words_;
    std::size_t rows_ = 0;
    std::size_t width_ = 1;  // words per entity
};

}  // namespace triptych::dod
