// The entities that have one exact set of component types: a row each, a column per type.
//
// Rows are dense. When one leaves, the last row drops into the hole:
//
//   {Position}                 add<Velocity>(b)      {Position}      {Position, Velocity}
//   ids       [ a  b  c ]            ->              [ a  c ]        ids       [ ..  b ]
//   Position  [ 1  2  3 ]                            [ 1  3 ]        Position  [ ..  2 ]
//                                                                    Velocity  [ ..  v ]
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <triptych/archetype/type_mask.hpp>
#include <triptych/core/component/columns.hpp>
#include <triptych/core/entity/id.hpp>
#include <triptych/core/recent_peak.hpp>

namespace triptych::archetype {

using triptych::Column;

class Table {
public:
    struct Type {
        ComponentID id;
        const TypeInfo* info;
    };

    Table(std::uint32_t index, TypeMask mask, std::vector<Type> types);

    [[nodiscard]] TRIPTYCH_INLINE std::uint32_t index() const { return index_; }
    void setIndex(std::uint32_t index) { index_ = index; }
    [[nodiscard]] const TypeMask& mask() const { return mask_; }
    [[nodiscard]] const std::vector<Type>& types() const { return types_; }

    // None for a tag, one for each field of a type whose TypeInfo lists them, and else one.
    [[nodiscard]] TRIPTYCH_INLINE std::span<const Column> columns() const {
        return columns_.list().subspan(1);
    }
    [[nodiscard]] TRIPTYCH_INLINE EntityId* ids() const { return ids_; }

    [[nodiscard]] TRIPTYCH_INLINE std::uint32_t size() const {
        return static_cast<std::uint32_t>(columns_.rows());
    }
    [[nodiscard]] std::size_t capacity() const { return columns_.capacity(); }
    [[nodiscard]] TRIPTYCH_INLINE bool isFull() const {
        return columns_.rows() == columns_.capacity();
    }

    // Whether every column is trivially copyable, so that moving a row runs no component's code.
    [[nodiscard]] TRIPTYCH_INLINE bool isPlain() const { return plain_; }

    // How many rows have ever been added.
    [[nodiscard]] std::uint64_t arrivals() const { return arrivals_; }

    // Adds rows of raw memory, and returns the number of the first.
    TRIPTYCH_INLINE std::uint32_t append(std::uint32_t count) {
        const std::uint32_t first = size();
        columns_.setRows(first + count);
        arrivals_ += count;
        return first;
    }

    // Takes a row out, and moves the last one into the hole. Each value goes to row `newRow` of the
    // array destinationOf(column), or is destroyed if that is null.
    template <class DestinationOf>
    TRIPTYCH_RELEASE_INLINE void vacate(std::uint32_t row, std::uint32_t newRow,
                                        DestinationOf destinationOf) {
        const std::uint32_t last = size() - 1;
        dropLast();
        ids_[row] = ids_[last];
        for (const Column& column : columns()) {
            column.vacate(column.data, row, last, destinationOf(column), newRow);
        }
    }

    // For a caller that has dealt with its values.
    TRIPTYCH_INLINE void dropLast() { columns_.setRows(columns_.rows() - 1); }

    void reallocate(std::size_t capacity);
    void copyRows(const Table& original, std::span<const TypeInfo* const> types);  // into a new one
    [[nodiscard]] MemoryUsage memoryUsage() const;

    bool reserved = false;  // its room was asked for and is not yet used, so it is not taken back
    detail::RecentPeak recentPeak;

private:
    std::uint32_t index_;
    bool plain_ = true;
    EntityId* ids_ = nullptr;  // the first of `columns_`
    std::uint64_t arrivals_ = 0;
    Columns columns_;
    std::vector<Type> types_;
    TypeMask mask_;
};

}  // namespace triptych::archetype
