// hybrid's typed hooks. Each has the result of the plain calls in storage.hpp, and is only faster.
#pragma once

#include <triptych/hybrid/storage.hpp>

namespace triptych::hybrid {

template <class Layouts>
template <class T>
TRIPTYCH_RELEASE_INLINE inline bool Storage<Layouts>::hasOf(EntityId id, ComponentID type) const {
    if constexpr (layoutOf<T> == Layout::sparse) {
        return sparse_.has(id, type);
    } else if constexpr (layoutOf<T> == Layout::flag) {
        return flags_.has(type, entities_[id]);
    } else {
        return InTables::has(id, type);
    }
}

template <class Layouts>
template <class T>
TRIPTYCH_RELEASE_INLINE inline auto Storage<Layouts>::insertQuickly(
    [[maybe_unused]] EntityId id, [[maybe_unused]] ComponentID type,
    [[maybe_unused]] const T& value) -> Pointer<T> {
    if constexpr (layoutOf<T> == Layout::table) {
        if (hasFlags()) [[unlikely]]
            return stepWithFlags(id, type, true) ? putInRow<T>(id, type, value) : nullptr;
        return InTables::insertQuickly(id, type, value);
    } else if constexpr (layoutOf<T> == Layout::sparse) {
        auto* const set = sparse_.at<SparseSet<T>>(type);
        if (set == nullptr || !entities_.isLive(id)) [[unlikely]]
            return nullptr;
        return sparse_.insert(*set, id, value);
    } else if constexpr (layoutOf<T> == Layout::flag) {
        const Location* const at = entities_.findLive(id);
        FlagColumn* const column = at != nullptr ? flags_.column(type, at->table) : nullptr;
        if (column == nullptr || !column->trySet(at->row)) [[unlikely]]
            return nullptr;
        return put<T>(column->values(), at->row, value);
    } else {
        if (hasFlags()) [[unlikely]] {
            if (!stepWithFlags(id, type, true)) return nullptr;
            fields_[type]->store(locationOf(id), TRIPTYCH_ADDRESS_OF(value));
            return find<T>(id);
        }
        Location* const at = entities_.findLive(id);
        archetype::Table* const to = usualStep(at, type, true);
        if (to == nullptr) return nullptr;
        const auto& fields = static_cast<const Fields<T>&>(*fields_[type]);
        fields.store({to->index(), to->size()}, TRIPTYCH_ADDRESS_OF(value));
        step(id, *at, *to);
        return {fields, indexOf(id)};
    }
}

template <class Layouts>
template <class T>
TRIPTYCH_RELEASE_INLINE inline bool Storage<Layouts>::eraseQuickly(EntityId id, ComponentID type) {
    if constexpr (layoutOf<T> == Layout::sparse) {
        if (auto* const set = sparse_.at<SparseSet<T>>(type)) sparse_.erase(*set, id);
        return true;
    } else if constexpr (layoutOf<T> == Layout::flag) {
        const Location* const at = entities_.findLive(id);
        if (FlagColumn* const column = at != nullptr ? flags_.column(type, at->table) : nullptr)
            column->tryClear(at->row);
        return true;
    } else {
        const bool erased =
            hasFlags() ? stepWithFlags(id, type, false) : InTables::eraseQuickly<T>(id, type);
        if (erased && layoutOf<T> == Layout::fields) endLoan(id, type);
        return erased;
    }
}

template <class Layouts>
template <class... Ts>
void Storage<Layouts>::reserve(std::size_t more) {
    Table& table = tableWith({typeInTables<Ts>()...});
    reserveIn(table, more);
    [[maybe_unused]] const auto reserveApart = [&]<class T>() {
        if constexpr (layoutOf<T> == Layout::sparse) SparseSets::reserve(obtainSet<T>(), more);
        if constexpr (layoutOf<T> == Layout::flag) obtainFlagColumn<T>(table, table.size() + more);
    };
    (reserveApart.template operator()<Ts>(), ...);
    if (hasSparse()) sparse_.makeRoomFor(EntityId{entities_.slotCount() + more});
}

template <class Layouts>
template <class Acquire, class... Ts>
void Storage<Layouts>::createMany(std::size_t count, Acquire acquire, const Ts&... values) {
    archetype::Table& table = tableWith({typeInTables<Ts>()...});
    [[maybe_unused]] const std::size_t first = appendMany(table, count, acquire);
    if (count != 0) (fillAnywhere(table, first, values), ...);
}

// Gives the value to the entities from row `first` on.
template <class Layouts>
template <class T>
void Storage<Layouts>::fillAnywhere(const archetype::Table& table, std::size_t first,
                                    const T& value) {
    if constexpr (layoutOf<T> == Layout::table) {
        fill(table, first, value);
    } else if constexpr (layoutOf<T> == Layout::sparse) {
        SparseSet<T>& set = obtainSet<T>();
        for (std::size_t row = first; row < table.size(); ++row)
            sparse_.insert(set, table.ids()[row], value);
    } else if constexpr (layoutOf<T> == Layout::flag) {
        FlagColumn& column = *flags_.column(componentId<T>(), table.index());
        for (std::size_t row = first; row < table.size(); ++row) {
            put<T>(column.values(), row, value);
            column.set(row);
        }
    } else {
        const auto& fields = static_cast<const Fields<T>&>(*fieldsOf(componentId<T>()));
        const soa::columns<T> columns = fields.arrays.in(table.index());
        for (std::size_t row = first; row < table.size(); ++row) columns.store(row, value);
    }
}

// A place is a position, unless the tables can answer alone.
template <class Layouts>
template <class... Ts, class Start>
TRIPTYCH_RELEASE_INLINE inline void Storage<Layouts>::nextRun(const Plan& plan, std::size_t& place,
                                                              Start start) {
    plan.nextRun([this] { return sources(); }, place,
                 [&](const EntityId& id) { start(&id, std::size_t{1}, find<Ts>(id)...); },
                 [](const RowList& rows, std::size_t position) {
                     return areWholeInTables<Ts...>
                                ? rows.matches.placeOf(position)
                                : detail::RangePlace{rows.positionAfter(position)};
                 },
                 [&](const RowList& rows, detail::RangePlace& at) TRIPTYCH_INLINE_LAMBDA {
                     if constexpr (areWholeInTables<Ts...>) {
                         return this->template startRowRange<Ts...>(rows.matches, at, start);
                     } else {
                         return this->template startSideBySide<Ts...>(rows, at.place, start);
                     }
                 });
}

template <class Layouts>
template <class... Ts, class Start>
TRIPTYCH_RELEASE_INLINE inline bool Storage<Layouts>::startSideBySide(const RowList& rows,
                                                                      std::size_t& position,
                                                                      Start start) {
    const archetype::RowRange run = rows.runFrom(position);
    if (run.begin == run.end) return false;
    const EntityId* const ids = tables_[run.table].ids() + run.begin;
    constexpr std::size_t longest = 256;  // the loop may stop at its first turn
    std::size_t count = run.end - run.begin < longest ? run.end - run.begin : longest;
    ((count = sideBySide<Ts>(ids, count)), ...);
    position = run.position + count;
    start(ids, count, valueAt<Ts>(run, *ids)...);
    return true;
}

// What `find` gives for the first of a run, with no look at its slot where the row says enough.
template <class Layouts>
template <class T>
TRIPTYCH_RELEASE_INLINE inline auto Storage<Layouts>::valueAt(
    [[maybe_unused]] const archetype::RowRange& run, [[maybe_unused]] EntityId id) -> Pointer<T> {
    if constexpr (layoutOf<T> == Layout::table) {
        return archetype::valueIn<T>(tables_.columnAt(run.table, componentId<T>()), run.begin);
    } else if constexpr (layoutOf<T> == Layout::flag) {
        return flagValue<T>(*flags_.column(componentId<T>(), run.table), run.begin);
    } else {
        return find<T>(id);
    }
}

// For how many of these neighbours in a table is `find(ids[0]) + i` the same as `find(ids[i])`?
template <class Layouts>
template <class T>
std::size_t Storage<Layouts>::sideBySide([[maybe_unused]] const EntityId* ids,
                                         std::size_t most) const {
    std::size_t count = 1;
    if constexpr (layoutOf<T> == Layout::fields) {
        while (count < most && indexOf(ids[count]) == indexOf(*ids) + count) ++count;
    } else if constexpr (layoutOf<T> == Layout::sparse && !TagType<T>) {
        const AnySparseSet& set = *sparse_.at(lookupId<T>());
        const std::size_t first = set.owned.row_of_present(dod::keyOf(*ids));
        while (count < most && first + count < set.len &&
               set.owner[first + count] == dod::keyOf(ids[count])) {
            ++count;
        }
    } else {
        count = most;
    }
    return count;
}

}  // namespace triptych::hybrid
