// archetype's hooks. Each has the result of the plain calls in storage.hpp, and is only faster.
#pragma once

#include <cstring>
#include <memory>

#include <triptych/archetype/storage.hpp>

namespace triptych::archetype {

static_assert(hooks::ChecksIds<Storage> && hooks::InsertsQuickly<Storage> &&
              hooks::ErasesQuickly<Storage> && hooks::MergesChanges<Storage> &&
              hooks::CreatesBatches<Storage> && hooks::Prefetches<Storage> &&
              hooks::ListsTypes<Storage> && hooks::Reserves<Storage, hooks::Sample> &&
              hooks::CreatesMany<Storage, hooks::Sample> && hooks::CountsArchetypes<Storage> &&
              hooks::GivesRuns<Storage> && hooks::CopiesItself<Storage> &&
              hooks::MeasuresPlans<Storage> && hooks::Trims<Storage>);

template <class T>
TRIPTYCH_RELEASE_INLINE inline T* Storage::insertQuickly(EntityId id, ComponentID type,
                                                         const T& value) {
    Location* const at = entities_.findLive(id);
    const Route* const route = routeFor(at, type, true);
    if (route == nullptr) [[unlikely]] {
        std::byte* const place = stepWithoutRoute(id, type, true);
        return place != nullptr ? put<T>(place, 0, value) : nullptr;
    }
    T* const added = put<T>(route->toggled, route->to->size(), value);
    take<0>(*route, id, *at);
    return added;
}

template <class T>
TRIPTYCH_RELEASE_INLINE inline bool Storage::eraseQuickly(EntityId id, ComponentID type) {
    Location* const at = entities_.findLive(id);
    const Route* const route = routeFor(at, type, false);
    if (route == nullptr) [[unlikely]]
        return stepWithoutRoute(id, type, false) != nullptr;
    take<TagType<T> ? 0 : sizeof(T)>(*route, id, *at);
    return true;
}

// Null unless it is remembered, and there is room at its end.
TRIPTYCH_RELEASE_INLINE inline const Route* Storage::routeFor(const Location* at, ComponentID type,
                                                              bool adding) const {
    if (at == nullptr || !tables_.hasRoutes(type)) return nullptr;
    const Route& route = tables_.routeOf(type, adding);
    return route.fromIndex == at->table && !route.to->isFull() ? &route : nullptr;
}

// `move`, for a caller's own code. `Dropped` is the size of the value that the entity loses.
template <std::size_t Dropped>
TRIPTYCH_RELEASE_INLINE inline void Storage::take(const Route& route, EntityId id, Location& at) {
    const std::size_t row = at.row;
    const std::size_t last = route.from->size() - 1;
    const std::size_t newRow = route.to->size();
    route.from->dropLast();
    route.to->append(1);
    route.toIds[newRow] = id;
    at.table = route.toIndex;
    at.row = static_cast<std::uint32_t>(newRow);
    if constexpr (Dropped != 0) Route::fillHole<Dropped>(route.toggled, row, last);
    const Route::Lane* lane = route.lanes.data();
    Route::carryEach<8>(lane, row, newRow, last);
    // Last, because its address takes longest to find, and the loads behind it may have to wait.
    if (row != last)
        entities_[route.fromIds[row] = route.fromIds[last]].row = static_cast<std::uint32_t>(row);
    if (lane->size != 0 || last == 0 || newRow == 0) finishRoute(route, lane, row, newRow);
}

// Along a known edge, between plain tables, with room at its end. Null otherwise.
TRIPTYCH_RELEASE_INLINE inline Table* Storage::usualStep(const Location* at, ComponentID type,
                                                         bool adding) const {
    const Edge* const edges = tables_.edgesOf(type);
    if (at == nullptr || edges == nullptr) return nullptr;
    const auto [has, to] = edges[at->table];
    return to != nullptr && (has == nullptr) == adding && to->isPlain() && !to->isFull() ? to
                                                                                         : nullptr;
}

// These two grow a full table, where they might decline. The long way would fill and empty other
// tables, so a table's room would decide when those are freed, and a copy would have to keep it.
TRIPTYCH_RELEASE_INLINE inline bool Storage::changeAtOnce(EntityId id,
                                                          std::span<const Command> changes) {
    Location& at = entities_[id];
    Table* const to = follow(at.table, changes);
    if (to == nullptr) return false;
    if (to->isFull()) [[unlikely]]
        return growAndChange(id, *to, changes, false);
    for (const Command& change : changes) writeNextRow(*to, change);
    move(id, at, *to);
    return true;
}

TRIPTYCH_RELEASE_INLINE inline bool Storage::createAtOnce(EntityId id,
                                                          std::span<const Command> changes) {
    Table* const to = follow(bare, changes);
    if (to == nullptr) return false;
    if (to->isFull()) [[unlikely]]
        return growAndChange(id, *to, changes, true);
    for (const Command& change : changes) writeNextRow(*to, change);
    entities_[id] = enter(*to, id);
    return true;
}

TRIPTYCH_RELEASE_INLINE inline Table* Storage::follow(std::uint32_t from,
                                                      std::span<const Command> changes) const {
    return follow(from, changes, [](ComponentID /*type*/) { return false; });
}

// Goes along the changes' edges. Null if one is unknown, or a type changes twice or not at all.
template <class IsElsewhere>
TRIPTYCH_RELEASE_INLINE inline Table* Storage::follow(std::uint32_t from,
                                                      std::span<const Command> changes,
                                                      IsElsewhere isElsewhere) const {
    Table* to = &tables_[from];
    for (const Command& change : changes) {
        if (isElsewhere(change.type)) continue;
        const Edge* const edges = tables_.edgesOf(change.type);
        if (edges == nullptr) return nullptr;
        const auto [has, next] = edges[to->index()];
        const bool fits = change.value != nullptr ? has == nullptr && edges[from].data == nullptr
                                                  : has != nullptr && edges[from].data != nullptr;
        if (!fits || next == nullptr) return nullptr;
        to = next;
    }
    return to;
}

// The same from the bare table, and with room for the whole batch.
template <class IsElsewhere>
TRIPTYCH_RELEASE_INLINE inline Table* Storage::tableFor(const Batch& batch,
                                                        IsElsewhere isElsewhere) {
    Table* to = &tables_[bare];
    for (std::size_t n = 0; n < batch.typeCount(); ++n) {
        const ComponentID type = batch.values(n).type;
        if (isElsewhere(type)) continue;
        const Edge* const edges = tables_.edgesOf(type);
        if (edges == nullptr) return nullptr;
        const auto [has, next] = edges[to->index()];
        if (has != nullptr || next == nullptr) return nullptr;
        to = next;
    }
    const auto grow = [&] {
        return tables_.makeRoom(*to, batch.size(), Tables::Others::OnlyPlain), true;
    };
    return batch.size() <= to->capacity() - to->size() || detail::succeeds(grow) ? to : nullptr;
}

// Returns the first of the new rows.
TRIPTYCH_RELEASE_INLINE inline std::uint32_t Storage::enter(Table& table, const Batch& batch) {
    const std::uint32_t first = table.append(static_cast<std::uint32_t>(batch.size()));
    if (first == 0) tables_.noteFilled();
    const Batch all = batch;  // which no store can change
    EntityId* const ids = table.ids();
    Location at{table.index(), first};
    for (std::size_t i = 0; i < all.size(); ++i, ++at.row)
        entities_[ids[at.row] = all.entity(i)] = at;
    return first;
}

TRIPTYCH_RELEASE_INLINE inline void Storage::writeNextRow(const Table& table,
                                                          const Command& change) const {
    if (change.value == nullptr || change.info->isTag) return;
    const std::size_t size = change.info->size;
    copyBytes(tables_.columnAt(table.index(), change.type) + table.size() * size, change.value,
              size);
}

// Whatever the change, it touches every column of the entity's row.
TRIPTYCH_RELEASE_INLINE inline void Storage::prefetch(EntityId id, ComponentID /*type*/) const {
    if (!entities_.isLive(id)) return;
    const Location at = entities_[id];
    const Table& table = tables_[at.table];
    if (table.size() - at.row <= 2 * hooks::prefetchDistance) return;  // the last rows are at hand
    TRIPTYCH_PREFETCH(table.ids() + at.row);
    for (const Column& column : table.columns()) TRIPTYCH_PREFETCH(column.at(at.row));
}

template <class F>
TRIPTYCH_RELEASE_INLINE inline void Storage::forEachType(EntityId id, F f) const {
    for (const Table::Type type : tableOf(id).types()) f(type.id);
}

template <class... Ts, class Start>
TRIPTYCH_RELEASE_INLINE inline void Storage::nextRun(const Plan& plan, std::size_t& place,
                                                     Start start) {
    plan.nextRun(
        [this] { return sources(); }, place,
        [&](const EntityId& id) { start(&id, std::size_t{1}, find<Ts>(id)...); },
        [](const Matches& matches, std::size_t position) { return matches.placeOf(position); },
        [&](const Matches& matches, detail::RangePlace& at)
            TRIPTYCH_INLINE_LAMBDA { return startRowRange<Ts...>(matches, at, start); });
}

// Only the bare table is listed while it is empty.
template <class... Ts, class Start>
TRIPTYCH_RELEASE_INLINE inline bool Storage::startRowRange(const Matches& matches,
                                                           detail::RangePlace& at,
                                                           Start start) const {
    while (at.place < matches.rowRanges.size()) {
        const RowRange& run = matches.rowRanges[at.place++];
        const std::size_t row = run.begin + at.skip;
        if (row == run.end) continue;
        start(tables_[run.table].ids() + row, run.end - row,
              valueIn<Ts>(tables_.columnAt(run.table, lookupId<Ts>()), row)...);
        return true;
    }
    return false;
}

template <class... Ts>
void Storage::reserve(std::size_t more) {
    reserveIn(tableWith({{componentId<Ts>(), &typeInfo<Ts>}...}), more);
}

template <class Acquire, class... Ts>
void Storage::createMany(std::size_t count, Acquire acquire, const Ts&... values) {
    Table& table = tableWith({{componentId<Ts>(), &typeInfo<Ts>}...});
    [[maybe_unused]] const std::size_t first = appendMany(table, count, acquire);
    if (count != 0) (fill(table, first, values), ...);
}

// Returns the first of the new rows, whose columns hold raw memory.
template <class Acquire>
std::size_t Storage::appendMany(Table& table, std::size_t count, Acquire acquire) {
    table.reserved = false;
    if (count == 0) return table.size();
    const std::uint32_t first = table.append(static_cast<std::uint32_t>(count));
    if (first == 0) tables_.noteFilled();
    acquire([first, index = table.index(), ids = table.ids()](std::size_t i, EntityId id) {
        ids[first + i] = id;
        return Location{index, first + static_cast<std::uint32_t>(i)};
    });
    return first;
}

// Compilers copy structs one at a time. Repeating a first block uses whole vectors.
template <class T>
void Storage::fill(const Table& table, std::size_t first, const T& value) {
    if constexpr (!TagType<T>) {
        T* const rows = valueIn<T>(tables_.columnAt(table.index(), componentId<T>()), first);
        const std::size_t count = table.size() - first;
        constexpr std::size_t block = 1 + (1024 / sizeof(T));
        std::uninitialized_fill_n(rows, count < block ? count : block, value);
        for (std::size_t done = block; done < count; done += block) {
            const std::size_t more = count - done < block ? count - done : block;
            std::memcpy(static_cast<void*>(rows + done), rows, more * sizeof(T));
        }
    }
}

}  // namespace triptych::archetype
