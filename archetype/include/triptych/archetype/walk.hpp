// A query on tables: which ones match, and the loop over each one's rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/archetype/tables.hpp>
#include <triptych/core/entity/table.hpp>
#include <triptych/core/query/filter.hpp>
#include <triptych/core/query/index_sorter.hpp>
#include <triptych/core/query/lazy_plan.hpp>
#include <triptych/core/query/simd.hpp>
#include <triptych/core/world/hooks.hpp>

namespace triptych::archetype {

// Neighbouring rows of one table. Usually it is all of them, but in order of index a query may go
// back and forth between tables, a row at a time.
struct RowRange {
    std::uint32_t table;
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t position;  // of row `begin`, counting through all the ranges
};

// The List of a detail::LazyPlan.
class Matches {
public:
    struct Sources {
        const Tables& tables;
        const EntityTable<Location>& entities;

        [[nodiscard]] bool has(EntityId id, ComponentID type) const {
            return tables[entities[id].table].mask().contains(type);
        }
    };

    // Returns the number of positions.
    std::size_t update(const Filter& filter, const Sources& sources) {
        const Tables& all = sources.tables;
        if (occupancyVersion_ != all.occupancyVersion() || !areWhole_) refresh(filter, all);
        std::uint32_t rows = 0;
        for (RowRange& whole : rowRanges) {
            whole.position = rows;
            rows += whole.end = all[whole.table].size();
        }
        cost_ = rowRanges.size();
        if (filter.ordered) [[unlikely]]
            orderByIndex(sources);
        return rows;
    }

    [[nodiscard]] std::size_t cost() const { return cost_; }
    [[nodiscard]] static bool isCurrent(const Filter& /*filter*/, const Sources& /*sources*/) {
        return false;
    }
    template <class F>
    void forEachCandidate(const Filter& filter, const Sources& sources, F f) {
        for (const Table* table : matching(filter, sources.tables)) {
            if (table->size() == 0) continue;
            if (!f(table->size(), [table](std::size_t row) { return table->ids()[row]; })) return;
        }
    }
    detail::MatchVersion matchVersion(const Filter& filter, const Sources& sources) {
        return matchVersion(filter, sources.tables, !filter.ordered);
    }
    // `byRow` if a candidate's place is its row.
    detail::MatchVersion matchVersion(const Filter& filter, const Tables& all, bool byRow);

    // The tables that match, empty ones too, oldest first.
    const std::vector<const Table*>& matching(const Filter& filter, const Tables& all) {
        if (timesFreed_ != all.timesFreed() || seen_ != all.oldestFirst().size())
            matchNewTables(filter, all);
        return matching_;
    }

    // Lists other row ranges than whole tables, until the next update. `forEach` is given a
    // function to call with each (table, begin, end).
    template <class ForEach>
    TRIPTYCH_RELEASE_INLINE void list(ForEach forEach) {
        rowRanges.clear();
        areWhole_ = false;
        RowRange* open = nullptr;
        std::uint32_t position = 0;
        forEach([&](std::uint32_t table, std::uint32_t begin, std::uint32_t end) {
            if (open == nullptr || open->end != begin || open->table != table) {
                open = &rowRanges.emplace_back();
                *open = {table, begin, end, position};
            }
            open->end = end;
            position += end - begin;
        });
    }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE std::uint32_t positions() const {
        if (rowRanges.empty()) return 0;
        return rowRanges.back().position + (rowRanges.back().end - rowRanges.back().begin);
    }
    void orderByIndex(const Sources& sources);

    // Calls f(table, from, to) with the rows of the positions in [begin, end). Ranges may be
    // single rows far apart, so `prefetch(table, row)` hears of each some turns before.
    template <class F, class Prefetch>
    TRIPTYCH_INLINE void forEachRowRange(std::size_t begin, std::size_t end, F f,
                                         Prefetch prefetch) const {
        const RowRange* const last = rowRanges.data() + rowRanges.size();
        const RowRange* next = rowRanges.data() + (begin == 0 ? 0 : rowRangeAt(begin));
        for (; next != last && begin < end; ++next) {
            if (hooks::useFastPaths && last - next > hooks::prefetchDistance) {
                prefetch(next[hooks::prefetchDistance].table, next[hooks::prefetchDistance].begin);
            }
            const std::size_t from = next->begin + (begin - next->position);
            const std::size_t to =
                from + (end - begin) < next->end ? from + (end - begin) : next->end;
            begin += to - from;
            f(next->table, from, to);
        }
    }

    [[nodiscard]] TRIPTYCH_ONLY_READS std::size_t rowRangeAt(std::size_t position) const noexcept;
    [[nodiscard]] detail::RangePlace placeOf(std::size_t position) const {
        const std::size_t index = rowRangeAt(position);
        return {index, position - rowRanges[index].position};
    }

    [[nodiscard]] MemoryUsage memoryUsage() const {
        return memoryOf(tables) + memoryOf(rowRanges) + memoryOf(matching_) +
               indices_.memoryUsage();
    }

    std::vector<const Table*> tables;  // those that match and have rows, oldest first
    std::vector<RowRange> rowRanges;

private:
    void matchNewTables(const Filter& filter, const Tables& all);
    void refresh(const Filter& filter, const Tables& all);

    std::vector<const Table*> matching_;  // among the `seen_` oldest
    std::size_t seen_ = 0;
    std::uint64_t occupancyVersion_ = 0;
    std::uint64_t timesFreed_ = 0;
    bool areWhole_ = false;  // whether `rowRanges` has one for each of `tables`
    std::size_t cost_ = 0;
    detail::IndexSorter indices_;
};

// Null if the column is.
template <class T>
TRIPTYCH_INLINE inline T* valueIn(std::byte* column, [[maybe_unused]] std::size_t row) {
    if (column == nullptr) return nullptr;
    if constexpr (TagType<T>) {
        return &tagInstance<T>;
    } else {
        return static_cast<T*>(static_cast<void*>(column)) + row;
    }
}

template <class... Terms>
class Walk {
public:
    // `edges` are those of each term's type.
    template <class Visit, class... Edges>
    TRIPTYCH_INLINE static void over(const Tables& all, const Matches& matches, std::size_t begin,
                                     std::size_t end, Visit visit, const Edges*... edges) {
        matches.forEachRowRange(
            begin, end,
            [&](std::uint32_t table, std::size_t from, std::size_t to) TRIPTYCH_INLINE_LAMBDA {
                simd::run<Visit, simd::accessTo<typename Terms::Component...>>(
                    to - from, OverRows{}, visit, all[table].ids() + from, to - from,
                    element<Terms>(columnOf<Terms>(table, edges), from)...);
            },
            [](std::uint32_t /*table*/, std::size_t /*row*/) TRIPTYCH_INLINE_LAMBDA {});
    }

private:
    struct OverRows {
        template <class Visit>
        TRIPTYCH_INLINE void operator()(const Visit& visit, const EntityId* ids, std::size_t rows,
                                        typename Terms::Pointer... columns) const {
            for (std::size_t row = 0; row < rows; ++row) {
                visit(ids[row], element<Terms>(columns, row)...);
            }
        }
    };

    template <class Term>
    TRIPTYCH_INLINE static typename Term::Pointer columnOf(std::uint32_t table, const Edge* edges) {
        if (Term::optional && edges == nullptr) return nullptr;
        std::byte* const column = edges[table].data;
        if (!Term::optional && column == nullptr) TRIPTYCH_UNREACHABLE();
        return valueIn<typename Term::Component>(column, 0);
    }

    template <class Term>
    TRIPTYCH_INLINE static typename Term::Pointer element(typename Term::Pointer column,
                                                          [[maybe_unused]] std::size_t row) {
        if constexpr (TagType<typename Term::Component>) {
            return column;
        } else {
            return Term::optional && column == nullptr ? nullptr : column + row;
        }
    }
};

}  // namespace triptych::archetype
