// A layout for each type, known as the program is compiled. Every call goes straight to the place
// where its type is kept: places.hpp has the drawing. `Layouts::of<T>()` gives the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include <triptych/core/component/layout.hpp>
#include <triptych/dod/run.hpp>
#include <triptych/hybrid/cursors.hpp>
#include <triptych/hybrid/places.hpp>

namespace triptych::hybrid {

template <class Layouts>
class Storage : public Places {
public:
    template <class T>
    static constexpr Layout layoutOf = [] {
        constexpr Layout layout = Layouts::template of<T>();
        if constexpr (layout == Layout::fields) {
            static_assert(soa::is_split<T>,
                          "The layout `fields` needs a struct that can be split: a plain one of "
                          "two or more fields, with no array. Choose another layout.");
            return soa::is_split<T> ? layout : Layout::table;
        }
        return layout;
    }();

private:
    template <class... Ts>
    static constexpr bool areWholeInTables = ((layoutOf<Ts> == Layout::table) && ...);
    template <class... Terms>
    static constexpr bool requireFlag =
        ((!Terms::optional && layoutOf<typename Terms::Component> == Layout::flag) || ...);
    template <class T>
    using Pointer =
        std::conditional_t<layoutOf<T> == Layout::fields, dod::SplitPointer<T, FieldsHome<T>>, T*>;

public:
    using Places::Places;

    template <class T>
    TRIPTYCH_INLINE Pointer<T> find(EntityId id) {
        if constexpr (layoutOf<T> == Layout::table) {
            return InTables::find<T>(id);
        } else if constexpr (layoutOf<T> == Layout::sparse) {
            return sparse_.find<SparseSet<T>>(id, lookupId<T>());
        } else if constexpr (layoutOf<T> == Layout::flag) {
            const FlagType* const flag = flags_.at(lookupId<T>());
            const Location* const at = entities_.findLive(id);
            const FlagColumn* const column =
                at != nullptr && flag != nullptr ? flag->in(at->table) : nullptr;
            return column != nullptr && column->has(at->row) ? flagValue<T>(*column, at->row)
                                                             : nullptr;
        } else {
            const ComponentID type = lookupId<T>();
            if (!entities_.isLive(id) || !InTables::has(id, type)) return nullptr;
            return {static_cast<const Fields<T>&>(*fields_[type]), indexOf(id)};
        }
    }

    template <class T>
    Pointer<T> insert(EntityId id, T&& value) {
        if constexpr (layoutOf<T> == Layout::table) {
            const ComponentID type = componentId<T>();
            if (InTables::has(id, type)) return nullptr;
            toggle(id, {type, &typeInfo<T>});
            return putInRow<T>(id, type, static_cast<T&&>(value));
        } else if constexpr (layoutOf<T> == Layout::sparse) {
            return sparse_.insert(obtainSet<T>(), id, static_cast<T&&>(value));
        } else if constexpr (layoutOf<T> == Layout::flag) {
            const std::size_t row = rowOf(id);
            if (flags_.has(componentId<T>(), locationOf(id))) return nullptr;
            FlagColumn& column = obtainFlagColumn<T>(tableOf(id), row + 1);
            T* const added = put<T>(column.values(), row, static_cast<T&&>(value));
            column.set(row);
            return added;
        } else {
            if (InTables::has(id, componentId<T>())) return nullptr;
            toggle(id, typeInTables<T>());
            fieldsOf(componentId<T>())->store(locationOf(id), TRIPTYCH_ADDRESS_OF(value));
            return find<T>(id);
        }
    }

    template <class T>
    void erase(EntityId id) {
        const ComponentID type = componentId<T>();
        if constexpr (layoutOf<T> == Layout::sparse) {
            eraseQuickly<T>(id, type);
        } else if constexpr (layoutOf<T> == Layout::flag) {
            if (FlagColumn* const column = flags_.column(type, locationOf(id).table))
                column->erase(rowOf(id));
        } else if (InTables::has(id, type)) {
            toggle(id, typeInTables<T>());
            if constexpr (layoutOf<T> == Layout::fields) endLoan(id, type);
        }
    }

    template <class... Terms, class Visit>
    TRIPTYCH_INLINE void walk(const Plan& plan, std::size_t begin, std::size_t end, Visit visit) {
        const RowList& rows = plan.forWalk([this] { return sources(); }, begin, end);
        if constexpr (areWholeInTables<typename Terms::Component...>) {
            walkMatches<Terms...>(rows.matches, begin, end, visit);
        } else if (begin != end) {  // or a required type may have no place yet
            walkWith(rows, begin, end, visit, cursorFor<Terms, !Visit::unaliased>()...);
        }
    }

    // The hooks that depend on a type, defined in hooks.hpp.
    template <class T>
    [[nodiscard]] bool hasOf(EntityId id, ComponentID type) const;
    template <class T>
    Pointer<T> insertQuickly(EntityId id, ComponentID type, const T& value);
    template <class T>
    bool eraseQuickly(EntityId id, ComponentID type);
    template <class... Ts, class Start>
    void nextRun(const Plan& plan, std::size_t& place, Start start);
    template <class... Ts>
    void reserve(std::size_t more);
    template <class Acquire, class... Ts>
    void createMany(std::size_t count, Acquire acquire, const Ts&... values);

private:
    template <class T>
    SparseSet<T>& obtainSet() {
        const ComponentID type = componentId<T>();
        if (auto* const set = sparse_.at<SparseSet<T>>(type)) return *set;
        sparse_.reserveSlots(entities_.slotCount());
        auto& made = sparse_.obtain<SparseSet<T>>(type);
        countTypesApart();
        if constexpr (dod::OnlyBytes<T>) setToggler(type, &toggleSparse<T>);
        return made;
    }

    // With room for so many rows.
    template <class T>
    FlagColumn& obtainFlagColumn(const Table& table, std::size_t rows) {
        const ComponentID type = componentId<T>();
        if (flags_.at(type) == nullptr) {
            flags_.admit(type, typeInfo<T>);
            countTypesApart();
            if constexpr (dod::OnlyBytes<T>)
                setToggler(type, &toggleFlags < TagType<T> ? 0 : sizeof(T) >);
        }
        return flags_.makeRoom(type, table, rows);
    }

    template <class T, class Value>
    TRIPTYCH_INLINE T* putInRow(EntityId id, ComponentID type, Value&& value) {
        const Location at = entities_[id];
        return put<T>(tables_.columnAt(at.table, type), at.row, static_cast<Value&&>(value));
    }

    // Makes a place for T. It has no TypeInfo if that is not in the tables.
    template <class T>
    archetype::Table::Type typeInTables() {
        const ComponentID type = componentId<T>();
        if constexpr (layoutOf<T> == Layout::fields) {
            if (fieldsOf(type) == nullptr) adoptFields(type, Fields<T>::make());
            return {type, &soa::columns<T>::type_info};
        } else {
            return {type, layoutOf<T> == Layout::table ? &typeInfo<T> : nullptr};
        }
    }

    template <class Term, bool Entered>
    TRIPTYCH_RELEASE_INLINE auto cursorFor() const {
        using T = typename Term::Component;
        const ComponentID type = componentId<T>();
        if constexpr (layoutOf<T> == Layout::table) {
            return TableCursor<Term>(tables_.edgesOf(type));
        } else if constexpr (layoutOf<T> == Layout::sparse) {
            return SparseCursor<Term>(sparse_.at<SparseSet<T>>(type));
        } else if constexpr (layoutOf<T> == Layout::flag) {
            return FlagCursor<Term>(flags_.at(type));
        } else {
            return FieldsCursor<Term, Entered>(static_cast<const Fields<T>*>(fieldsOf(type)),
                                               tables_.edgesOf(type), entities_);
        }
    }

    template <class Visit, class... Cursors>
    TRIPTYCH_INLINE void walkWith(const RowList& rows, std::size_t begin, std::size_t end,
                                  Visit visit, Cursors... cursors) const {
        const bool nested = (0 + ... + int{cursors.reconcileSuspended()}) != 0;
        rows.matches.forEachRowRange(
            begin, end,
            [&](std::uint32_t table, std::size_t from, std::size_t to) TRIPTYCH_INLINE_LAMBDA {
                const EntityId* const ids = tables_[table].ids();
                (cursors.startTable(table, ids), ...);
                if constexpr (requireFlag<typename Cursors::Term...>) {
                    overSetBits(visit, ids, rows.masks.of(table), from, to, nested, cursors...);
                } else {
                    dod::Run<Cursors...>::over(visit, ids, from, to, nested, cursors...);
                }
            },
            [&](std::uint32_t table, std::size_t row) TRIPTYCH_INLINE_LAMBDA {
                TRIPTYCH_PREFETCH(tables_[table].ids() + row);
                (cursors.prefetch(table, row), ...);
            });
        (static_cast<void>(cursors.reconcileSuspended()), ...);
    }

    template <class Visit, class... Cursors>
    TRIPTYCH_INLINE static void overSetBits(const Visit& visit, const EntityId* ids,
                                            const Word* mask, std::size_t from, std::size_t to,
                                            [[maybe_unused]] bool nested,
                                            const Cursors&... cursors) {
        forEachSetBit(mask, from, to, [&](std::size_t row) TRIPTYCH_INLINE_LAMBDA {
            if constexpr (((layoutOf<typename Cursors::Term::Component> == Layout::fields) ||
                           ...)) {
                if (nested) [[unlikely]]
                    return dod::Run<Cursors...>::over(visit, ids, row, row + 1, true, cursors...);
            }
            dod::Run<Cursors...>::lendRow(visit, ids[row], row, cursors...);
        });
    }

    template <class... Ts, class Start>
    bool startSideBySide(const RowList& rows, std::size_t& position, Start start);
    template <class T>
    Pointer<T> valueAt(const archetype::RowRange& run, EntityId id);
    template <class T>
    void fillAnywhere(const archetype::Table& table, std::size_t first, const T& value);
    template <class T>
    [[nodiscard]] std::size_t sideBySide(const EntityId* ids, std::size_t most) const;
};

}  // namespace triptych::hybrid

#include <triptych/hybrid/hooks.hpp>
