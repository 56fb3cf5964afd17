// Parallel arrays of different types that grow, shrink and reorder together, in one allocation. An
// archetype table is made of these, and so is a manager.
//
//   [ column 0 ......... |gap| column 1 ................. |gap| column 2 .... |gap]
//
// Each column starts on a cache line, and the gap is one line more. Capacities are powers of two,
// so without it row i of every column would compete for one cache set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <triptych/core/component/id.hpp>
#include <triptych/core/memory_usage.hpp>

namespace triptych {

struct Column {
    std::byte* data;
    std::size_t size;  // of one value
    const TypeInfo* info;
    TypeInfo::Vacate vacate;
    ComponentID type;    // if it holds a component, or one of its fields
    std::uint8_t field;  // which one, or `whole`
    bool isPlain;        // its values are only bytes

    static constexpr std::uint8_t whole = 255;

    [[nodiscard]] TRIPTYCH_INLINE std::byte* at(std::size_t row) const { return data + row * size; }

    // Moves a value, and leaves raw memory where it was.
    TRIPTYCH_RELEASE_INLINE void relocate(std::byte* to, std::byte* from) const {
        if (isPlain) [[likely]]
            return copyBytes(to, from, size);
        info->move(to, from);
        info->dispose(from);
    }
};

class Columns {
public:
    Columns() = default;
    Columns(Columns&& other) noexcept;  // leaves `other` with its columns and no rows
    Columns& operator=(Columns&& other) noexcept;
    ~Columns() { release(); }

    // Before the first allocation only.
    void add(const TypeInfo& info, ComponentID type = detail::noComponent,
             std::uint8_t field = Column::whole);

    [[nodiscard]] TRIPTYCH_INLINE std::span<const Column> list() const { return list_; }
    [[nodiscard]] TRIPTYCH_INLINE std::size_t rows() const { return rows_; }
    [[nodiscard]] TRIPTYCH_INLINE std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::size_t rowBytes() const;
    [[nodiscard]] MemoryUsage memoryUsage() const;

    // Row i of the new arrays is row order[i] of the old ones. Null keeps the order. If there is no
    // memory, nothing changes.
    void reallocate(std::size_t capacity, const std::uint32_t* order = nullptr);

    // Into empty columns of the same types, with room. byColumn[n]->copy copies the values of
    // column n, if they are more than bytes. If that throws, they stay empty.
    void copyRows(const Columns& original, std::span<const TypeInfo* const> byColumn);

    // For a caller that builds or ends the last rows itself.
    TRIPTYCH_INLINE void setRows(std::size_t rows) { rows_ = rows; }

    // Destroys a row, and moves the last one into the hole.
    void swapRemove(std::size_t row) {
        const std::size_t last = --rows_;
        for (const Column& column : list_) column.vacate(column.data, row, last, nullptr, 0);
    }

private:
    void release() noexcept;
    [[nodiscard]] std::size_t alignment() const;
    [[nodiscard]] std::size_t bytesFor(std::size_t capacity) const;

    std::size_t rows_ = 0;
    std::size_t capacity_ = 0;
    std::vector<Column> list_;
    void* block_ = nullptr;
};

}  // namespace triptych
