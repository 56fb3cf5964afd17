// How a query's loop reaches a component of each layout. These are dod's cursors (dod/cursor.hpp),
// where step i is row i of a table.
#pragma once

#include <cstddef>
#include <cstdint>

#include <triptych/dod/cursor.hpp>
#include <triptych/hybrid/fields.hpp>
#include <triptych/hybrid/plan.hpp>

namespace triptych::hybrid {

template <class Term>
class TableCursor : public dod::WholeCursor<Term> {
public:
    TRIPTYCH_RELEASE_INLINE explicit TableCursor(const archetype::Edge* edges) : edges_(edges) {}

    TRIPTYCH_RELEASE_INLINE void startTable(std::uint32_t table, const EntityId* /*ids*/) {
        std::byte* const column =
            Term::optional && edges_ == nullptr ? nullptr : edges_[table].data;
        if (!Term::optional && column == nullptr) TRIPTYCH_UNREACHABLE();
        this->values_ = archetype::valueIn<typename Term::Component>(column, 0);
        this->startRun(column != nullptr ? 0 : dod::noRow);
    }

    TRIPTYCH_RELEASE_INLINE void prefetch([[maybe_unused]] std::uint32_t table,
                                          [[maybe_unused]] std::size_t row) const {
        if constexpr (!Term::optional && !TagType<typename Term::Component>) {
            TRIPTYCH_PREFETCH(edges_[table].data + row * sizeof(typename Term::Component));
        }
    }

private:
    const archetype::Edge* edges_;
};

template <class Term>
class SparseCursor : public dod::WholeCursor<Term> {
    using T = typename Term::Component;
    using Object = typename dod::WholeCursor<Term>::Object;

public:
    static constexpr simd::Access access = simd::Access::scattered;

    // The set is null only for an optional term.
    TRIPTYCH_RELEASE_INLINE explicit SparseCursor(const SparseSet<T>* set)
        : dod::WholeCursor<Term>(set), set_(set) {}

    TRIPTYCH_INLINE void startTable(std::uint32_t /*table*/, const EntityId* ids) { ids_ = ids; }

    TRIPTYCH_INLINE static void prefetch(std::uint32_t /*table*/, std::size_t /*row*/) {}

    [[nodiscard]] TRIPTYCH_INLINE Object lend(std::size_t i, dod::NoCopy /*copy*/) const {
        return lendAnyRow(i, {});
    }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE Object lendAnyRow(std::size_t i,
                                                            dod::NoCopy /*record*/) const {
        const std::uint64_t key = dod::keyOf(ids_[i]);
        if (Term::optional && (set_ == nullptr || !set_->owned.contains(key))) return {nullptr};
        if constexpr (TagType<T>) {
            return {this->values_};
        } else {
            if (next_ >= set_->len || set_->owner[next_] != key) [[unlikely]]
                next_ = set_->owned.row_of_present(key);
            return {this->values_ + next_++};
        }
    }

private:
    const SparseSet<T>* set_;
    const EntityId* ids_ = nullptr;
    mutable std::size_t next_ = 0;  // a guess, which is right while the query follows this set
};

template <class Term>
class FlagCursor : public dod::WholeCursor<Term> {
    using T = typename Term::Component;
    using Object = typename dod::WholeCursor<Term>::Object;

public:
    static constexpr simd::Access access = simd::Access::scattered;

    // The type is null only for an optional term.
    TRIPTYCH_RELEASE_INLINE explicit FlagCursor(const FlagType* flag) : flag_(flag) {}

    TRIPTYCH_RELEASE_INLINE void startTable(std::uint32_t table, const EntityId* /*ids*/) {
        column_ = Term::optional && flag_ == nullptr ? nullptr : flag_->in(table);
        if (!Term::optional || column_ != nullptr) this->values_ = flagValue<T>(*column_, 0);
    }

    TRIPTYCH_INLINE static void prefetch(std::uint32_t /*table*/, std::size_t /*row*/) {}

    [[nodiscard]] TRIPTYCH_INLINE Object lend(std::size_t i, dod::NoCopy /*copy*/) const {
        return lendAnyRow(i, {});
    }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE Object lendAnyRow(std::size_t i,
                                                            dod::NoCopy /*record*/) const {
        if (Term::optional && (column_ == nullptr || !column_->has(i))) return {nullptr};
        return {TagType<T> ? this->values_ : this->values_ + i};
    }

private:
    const FlagType* flag_;
    const FlagColumn* column_ = nullptr;
};

struct RowsOfTable {
    const EntityTable<Location>* entities = nullptr;
    const EntityId* ids = nullptr;
    std::uint32_t table = 0;
    bool hasType = true;

    [[nodiscard]] TRIPTYCH_INLINE bool areAbsent() const { return !hasType; }
    [[nodiscard]] TRIPTYCH_INLINE static std::size_t row(std::size_t i) { return i; }
    [[nodiscard]] TRIPTYCH_INLINE std::size_t key(std::size_t i) const { return indexOf(ids[i]); }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE std::size_t withKey(std::size_t index) const {
        const Location at = entities->at(index);
        return at.table == table ? at.row : dod::noRow;
    }
};

template <class Term, bool Entered>
class FieldsCursor
    : public dod::LendingCursor<Term, Entered, FieldsHome<typename Term::Component>, RowsOfTable> {
public:
    TRIPTYCH_RELEASE_INLINE FieldsCursor(const FieldsHome<typename Term::Component>* home,
                                         const archetype::Edge* edges,
                                         const EntityTable<Location>& entities)
        : FieldsCursor::LendingCursor(home), edges_(edges) {
        this->steps_.entities = &entities;
    }

    TRIPTYCH_RELEASE_INLINE void startTable(std::uint32_t table, const EntityId* ids) {
        this->steps_.table = table;
        this->steps_.ids = ids;
        if constexpr (Term::optional) {
            this->steps_.hasType = edges_ != nullptr && edges_[table].data != nullptr;
        } else {
            this->arrays_.point_at(Tables::fieldsIn(edges_[table].data));
        }
    }

    // Only the compiler knows which fields the callback uses.
    TRIPTYCH_INLINE static void prefetch(std::uint32_t /*table*/, std::size_t /*row*/) {}

private:
    const archetype::Edge* edges_;
};

}  // namespace triptych::hybrid
