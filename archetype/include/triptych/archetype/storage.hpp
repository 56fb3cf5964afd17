// Entities with the same set of component types share a table. A query is a plain loop over each
// matching table's columns; the price is that adding or removing a component moves the whole row.
//
// Invariant: a live entity's Location names the one row whose id is that entity.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <span>
#include <string>
#include <vector>

#include <triptych/archetype/tables.hpp>
#include <triptych/archetype/walk.hpp>
#include <triptych/core/world/hooks.hpp>

namespace triptych::archetype {

class Storage {
public:
    using Record = Location;
    using Plan = detail::LazyPlan<Matches>;

    explicit Storage(EntityTable<Location>& entities) : entities_(entities) {}

    TRIPTYCH_RELEASE_INLINE void create(EntityId id) {
        Table& table = tables_[bare];
        if (table.isFull()) [[unlikely]]
            tables_.makeRoom(table, 1);
        const std::uint32_t row = table.append(1);
        table.ids()[row] = id;
        entities_[id] = {bare, row};
    }

    TRIPTYCH_RELEASE_INLINE void destroy(EntityId id) {
        const Location at = entities_[id];
        Table& table = tables_[at.table];
        if (at.row + 1 == table.size() && table.isPlain()) return dropLast(table);
        leave(at, 0, [](const Column& /*column*/) { return nullptr; });
    }

    [[nodiscard]] TRIPTYCH_INLINE bool has(EntityId id, ComponentID type) const {
        const Edge* const edges = tables_.edgesOf(type);
        return edges != nullptr && edges[entities_[id].table].data != nullptr;
    }

    template <class T>
    TRIPTYCH_INLINE T* find(EntityId id) {
        // What does not depend on the entity comes first, so that it can leave a loop.
        const Edge* const edges = tables_.edgesOf(lookupId<T>());
        const Location* const at = entities_.findLive(id);
        if (at == nullptr || edges == nullptr || edges[at->table].data == nullptr) [[unlikely]]
            return nullptr;
        return valueIn<T>(edges[at->table].data, at->row);
    }

    template <class T>
    T* insert(EntityId id, T&& value) {
        const ComponentID type = componentId<T>();
        if (has(id, type)) return nullptr;
        toggle(id, {type, &typeInfo<T>});
        return put<T>(tables_.columnAt(entities_[id].table, type), rowOf(id),
                      static_cast<T&&>(value));
    }

    template <class T>
    void erase(EntityId id) {
        if (has(id, componentId<T>())) toggle(id, {componentId<T>(), &typeInfo<T>});
    }

    std::size_t prepare(const Filter& filter, Plan& plan) const {
        return plan.prepare(filter, sources());
    }

    template <class... Terms, class Visit>
    TRIPTYCH_INLINE void walk(const Plan& plan, std::size_t begin, std::size_t end, Visit visit) {
        const Matches& matches = plan.forWalk([this] { return sources(); }, begin, end);
        walkMatches<Terms...>(matches, begin, end, visit);
    }

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const { return tables_.memoryUsage(); }
    [[nodiscard]] std::string validate() const;

    // For inspection.
    [[nodiscard]] const Tables& tables() const { return tables_; }
    [[nodiscard]] const Table& tableOf(EntityId id) const { return tables_[entities_[id].table]; }
    [[nodiscard]] const Location& locationOf(EntityId id) const { return entities_[id]; }
    [[nodiscard]] std::size_t rowOf(EntityId id) const { return entities_[id].row; }

    // The hooks, defined in hooks.hpp.
    static constexpr bool checksIds = true;
    static constexpr bool ordersWalks = true;
    template <class... Ts, class Start>
    void nextRun(const Plan& plan, std::size_t& place, Start start);
    void copyFrom(const Storage& original, std::span<const TypeInfo* const> types);
    void swap(Storage& other) noexcept;
    void trim() { tables_.trim(); }
    template <class T>
    T* insertQuickly(EntityId id, ComponentID type, const T& value);
    template <class T>
    bool eraseQuickly(EntityId id, ComponentID type);
    bool changeAtOnce(EntityId id, std::span<const Command> changes);
    bool createAtOnce(EntityId id, std::span<const Command> changes);
    bool createBatch(const Batch& batch) noexcept;
    void prefetch(EntityId id, ComponentID type) const;
    template <class F>
    void forEachType(EntityId id, F f) const;
    template <class... Ts>
    void reserve(std::size_t more);
    template <class Acquire, class... Ts>
    void createMany(std::size_t count, Acquire acquire, const Ts&... values);
    [[nodiscard]] std::size_t archetypeCount() const { return tables_.populatedCount(); }

protected:  // hybrid builds on this storage
    [[nodiscard]] Matches::Sources sources() const { return {tables_, entities_}; }

    template <class... Terms, class Visit>
    TRIPTYCH_INLINE void walkMatches(const Matches& matches, std::size_t begin, std::size_t end,
                                     Visit visit) {
        Walk<Terms...>::over(tables_, matches, begin, end, visit,
                             tables_.edgesOf(componentId<typename Terms::Component>())...);
    }
    template <class... Ts, class Start>
    bool startRowRange(const Matches& matches, detail::RangePlace& at, Start start) const;

    // Takes an entity to the neighbouring table, where a column that it gains holds raw memory.
    void toggle(EntityId id, Table::Type type);

    // `to` must have room.
    TRIPTYCH_RELEASE_INLINE void move(EntityId id, Location& at, Table& to) {
        const Location from = at;
        at = enter(to, id);
        carry(from, at);
    }

    TRIPTYCH_RELEASE_INLINE void carry(Location from, Location now) {
        leave(from, now.row, [&](const Column& column) TRIPTYCH_INLINE_LAMBDA {
            return tables_.counterpart(column, now.table);
        });
    }

    TRIPTYCH_INLINE Location enter(Table& table, EntityId id) {
        const Location at{table.index(), table.append(1)};
        table.ids()[at.row] = id;
        if (at.row == 0) tables_.noteFilled();
        return at;
    }

    template <class DestinationOf>
    TRIPTYCH_RELEASE_INLINE void leave(Location at, std::uint32_t newRow,
                                       DestinationOf destinationOf) {
        Table& table = tables_[at.table];
        const std::uint32_t last = table.size() - 1;
        if (at.row != last) entities_[table.ids()[last]].row = at.row;
        table.vacate(at.row, newRow, destinationOf);
        if (last == 0 && at.table != bare) tables_.noteEmptied(table, entities_);
    }

    // `leave`, for a row that leaves no hole and has nothing to destroy.
    TRIPTYCH_RELEASE_INLINE void dropLast(Table& table) {
        table.dropLast();
        if (table.size() == 0 && table.index() != bare) tables_.noteEmptied(table, entities_);
    }

    template <class T, class Value>
    TRIPTYCH_INLINE static T* put([[maybe_unused]] std::byte* column,
                                  [[maybe_unused]] std::size_t row,
                                  [[maybe_unused]] Value&& value) {
        if constexpr (TagType<T>) {
            return &tagInstance<T>;
        } else {
            return ::new (static_cast<void*>(column + row * sizeof(T)))
                T(static_cast<Value&&>(value));
        }
    }

    Table* usualStep(const Location* at, ComponentID type, bool adding) const;
    void step(EntityId id, Location& at, Table& to) noexcept;  // `move`, out of line
    const Route* routeFor(const Location* at, ComponentID type, bool adding) const;
    template <std::size_t Dropped>
    void take(const Route& route, EntityId id, Location& at);
    void finishRoute(const Route& route, const Route::Lane* lane, std::size_t row,
                     std::size_t newRow) noexcept;
    // It may decline, with null. A gained value is to be built at the address that it gives.
    std::byte* stepWithoutRoute(EntityId id, ComponentID type, bool adding) noexcept;
    bool growFor(Table& to, std::span<const Command>& changes, std::vector<Command>& copy) noexcept;
    bool growAndChange(EntityId id, Table& to, std::span<const Command> changes,
                       bool isNew) noexcept;
    [[nodiscard]] Table* follow(std::uint32_t from, std::span<const Command> changes) const;
    template <class IsElsewhere>
    TRIPTYCH_RELEASE_INLINE inline Table* follow(std::uint32_t from,
                                                 std::span<const Command> changes,
                                                 IsElsewhere isElsewhere) const;
    void writeNextRow(const Table& table, const Command& change) const;
    template <class IsElsewhere>
    TRIPTYCH_RELEASE_INLINE inline Table* tableFor(const Batch& batch, IsElsewhere isElsewhere);
    std::uint32_t enter(Table& table, const Batch& batch);
    // Fills a whole type's column, from row `first` to the last.
    void writeRows(const Table& table, std::size_t first,
                   const Batch::Values& values) const noexcept;
    Table& tableWith(std::initializer_list<Table::Type> types);
    void reserveIn(Table& table, std::size_t more);
    template <class Acquire>
    std::size_t appendMany(Table& table, std::size_t count, Acquire acquire);
    template <class T>
    void fill(const Table& table, std::size_t first, const T& value);

    EntityTable<Location>& entities_;
    Tables tables_;
};

}  // namespace triptych::archetype

#include <triptych/archetype/hooks.hpp>
