// One flag type in one table: a bit for each row, and room for each row's value.
//
//   table's ids   [ a  b  c  d  e  f ]
//   bits          [ 0  1  1  0  1 ]        Rows beyond its capacity lack the flag, so a table
//   values        [ -  7  3  -  9 ]        can gain rows without telling its flag columns.
//
// Invariant: a value exists exactly where a bit is set. A tag has bits alone.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <triptych/archetype/table.hpp>

namespace triptych::hybrid {

using Word = std::uint64_t;
inline constexpr std::size_t wordBits = 64;

constexpr std::size_t wordsFor(std::size_t rows) { return (rows + wordBits - 1) / wordBits; }

class FlagColumn {
public:
    FlagColumn(ComponentID type, const TypeInfo& info, const archetype::Table& table)
        : info_(&info), table_(&table), type_(type) {}
    ~FlagColumn();
    FlagColumn(const FlagColumn&) = delete;
    FlagColumn& operator=(const FlagColumn&) = delete;

    [[nodiscard]] ComponentID type() const { return type_; }
    [[nodiscard]] const TypeInfo& info() const { return *info_; }
    [[nodiscard]] const archetype::Table& table() const { return *table_; }
    [[nodiscard]] TRIPTYCH_INLINE std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::span<const Word> bits() const { return bits_; }
    [[nodiscard]] TRIPTYCH_INLINE std::byte* values() const { return values_; }
    [[nodiscard]] std::byte* at(std::size_t row) const { return values_ + row * info_->size; }

    // How many rows have it, and how many have ever gained or lost it.
    [[nodiscard]] std::uint64_t count() const { return gains_ - losses_; }
    [[nodiscard]] std::uint64_t gains() const { return gains_; }
    [[nodiscard]] std::uint64_t losses() const { return losses_; }

    [[nodiscard]] TRIPTYCH_INLINE bool has(std::size_t row) const {
        return row < capacity_ && (bits_.data()[row / wordBits] & bitOf(row)) != 0;
    }

    // These only flip the bit, and the caller builds or ends the value. `trySet` is false if the
    // row has a value or no room, and `tryClear` if it has no value.
    TRIPTYCH_INLINE void set(std::size_t row) {
        bits_.data()[row / wordBits] |= bitOf(row);
        ++gains_;
    }
    TRIPTYCH_RELEASE_INLINE bool trySet(std::size_t row) {
        if (row >= capacity_ || (bits_.data()[row / wordBits] & bitOf(row)) != 0) [[unlikely]]
            return false;
        set(row);
        return true;
    }
    TRIPTYCH_RELEASE_INLINE bool tryClear(std::size_t row) {
        if (!has(row)) return false;
        bits_.data()[row / wordBits] ^= bitOf(row);
        ++losses_;
        return true;
    }
    // Either of those, for a row that has room, with no branch on which. False only for a row that
    // is to gain a value, and has one.
    TRIPTYCH_RELEASE_INLINE bool tryAssign(std::size_t row, bool has) {
        Word& word = bits_.data()[row / wordBits];
        const Word had = (word >> (row % wordBits)) & 1;
        const Word wanted = has;
        if ((had & wanted) != 0) [[unlikely]]
            return false;
        word ^= (had | wanted) << (row % wordBits);
        gains_ += wanted;
        losses_ += had;
        return true;
    }

    void insertBytes(std::size_t row, const void* value) noexcept;  // where there is none
    void erase(std::size_t row) noexcept;                           // if the row has a value
    void moveTo(std::size_t row, FlagColumn& to, std::size_t toRow) noexcept;

    // No row beyond the new capacity may have a value. If there is no memory, nothing changes.
    void reallocate(std::size_t capacity);
    // Into an empty one with room. `copy` is needed for values that are more than bytes.
    void copyRows(const FlagColumn& original, void (*copy)(void* to, const void* from));

    // True if no row has had it since the last call.
    bool hasStayedEmpty();

    [[nodiscard]] MemoryUsage memoryUsage() const;
    [[nodiscard]] bool isConsistent() const;

    FlagColumn* nextInTable = nullptr;

private:
    TRIPTYCH_INLINE static Word bitOf(std::size_t row) { return Word{1} << (row % wordBits); }
    [[nodiscard]] std::size_t bytesFor(std::size_t rows) const {
        return info_->isTag ? 0 : rows * info_->size;
    }

    std::size_t capacity_ = 0;
    std::vector<Word> bits_;
    std::byte* values_ = nullptr;
    std::uint64_t gains_ = 0;
    std::uint64_t losses_ = 0;
    std::uint64_t lossesAtLastCall_ = 0;
    const TypeInfo* info_;
    const archetype::Table* table_;
    ComponentID type_;
};

template <class T>
TRIPTYCH_INLINE inline T* flagValue([[maybe_unused]] const FlagColumn& column,
                                    [[maybe_unused]] std::size_t row) {
    if constexpr (TagType<T>) {
        return &tagInstance<T>;
    } else {
        return static_cast<T*>(static_cast<void*>(column.values())) + row;
    }
}

// Calls f(row) for each row in [from, to) whose bit is set. With no `bits`, that is all of them.
template <class F>
TRIPTYCH_INLINE inline void forEachSetBit(const Word* bits, std::size_t from, std::size_t to, F f) {
    constexpr Word all = ~Word{0};
    for (std::size_t first = from - from % wordBits; first < to; first += wordBits) {
        Word left = bits != nullptr ? bits[first / wordBits] : all;
        if (first < from) left &= all << (from - first);
        if (to - first < wordBits) left &= ~(all << (to - first));
        for (; left != 0; left &= left - 1)
            f(first + static_cast<unsigned>(std::countr_zero(left)));
    }
}

}  // namespace triptych::hybrid
