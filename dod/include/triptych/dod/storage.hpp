// One manager per component type, one array per field. An entity is only a number, and its
// components are found by asking each manager's `owned` map.
//
// `Map` is the type of that map. Two storages that differ in nothing else separate the cost of the
// layout from the cost of hashing.
//
// A good order to read the rest in: manager.hpp, manager_set.hpp, loan.hpp, join.hpp, walk.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <triptych/core/world/hooks.hpp>
#include <triptych/dod/alike.hpp>
#include <triptych/dod/join.hpp>
#include <triptych/dod/manager_set.hpp>
#include <triptych/dod/walk.hpp>

namespace triptych::dod {

template <class Map>
class Storage {
    template <class T>
    using Pointer = typename Manager<T, Map>::Pointer;

public:
    using Record = NoRecord;
    using Plan = detail::LazyPlan<Join<Map>>;

    explicit Storage(EntityTable<Record>& entities) : entities_(entities) {}

    TRIPTYCH_RELEASE_INLINE void create(EntityId id) { all_.makeRoomFor(id); }
    TRIPTYCH_RELEASE_INLINE void destroy(EntityId id) { all_.eraseAll(id); }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE bool has(EntityId id, ComponentID type) const {
        return all_.has(id, type);
    }

    template <class T>
    TRIPTYCH_RELEASE_INLINE Pointer<T> find(EntityId id) {
        return all_.template find<Manager<T, Map>>(id, lookupId<T>());
    }

    template <class T>
    Pointer<T> insert(EntityId id, T&& value) {
        return all_.insert(obtain<T>(), id, static_cast<T&&>(value));
    }

    template <class T>
    void erase(EntityId id) {
        eraseQuickly<T>(id, componentId<T>());
    }

    std::size_t prepare(const Filter& filter, Plan& plan) const {
        return plan.prepare(filter, sources());
    }

    template <class... Terms, class Visit>
    TRIPTYCH_RELEASE_INLINE void walk(const Plan& plan, std::size_t begin, std::size_t end,
                                      Visit visit) {
        const Join<Map>& join = plan.forWalk([this] { return sources(); }, begin, end);
        if (begin == end) return;  // a required manager may not exist
        walkJoin(join, begin, end, visit,
                 Cursor<Terms, !Visit::unaliased>(manager<typename Terms::Component>())...);
    }

    void shrinkToFit() {
        all_.shrinkToFit(entities_);
        shrink(changers_);
    }
    [[nodiscard]] MemoryUsage memoryUsage() const {
        return all_.memoryUsage() + memoryOf(changers_);
    }
    [[nodiscard]] std::string validate() const;

    // For inspection. A manager is null until the first T is added.

    template <class T>
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE const Manager<T, Map>* manager() const {
        return managerOf<T>(componentId<T>());
    }
    [[nodiscard]] const Managers<Map>& managers() const { return all_.byType(); }

    // Calls f(typeName, isSplit) for each manager made so far.
    template <class F>
    void forEachManager(F f) const {
        for (const auto* each : all_.byBit()) f(each->info->name(), !each->info->fields.empty());
    }

    // The hooks. Each has the result of the plain calls above.

    static constexpr bool checksIds = true;

    // A record of several fields gives a pointer whether it is split or not, so that a struct which
    // gains an array breaks no `add<T>()->field`.
    template <class T>
    static constexpr bool addsReturnPointer = soa::detail::is_plain_record<T>();

    template <class T>
    TRIPTYCH_RELEASE_INLINE Pointer<T> insertQuickly(EntityId id, ComponentID type,
                                                     const T& value) {
        auto* const owner = managerOf<T>(type);
        if (owner == nullptr || !entities_.isLive(id)) [[unlikely]]
            return nullptr;
        return all_.insert(*owner, id, value);
    }

    template <class T>
    TRIPTYCH_RELEASE_INLINE bool eraseQuickly(EntityId id, ComponentID type) {
        if (auto* const owner = managerOf<T>(type)) all_.erase(*owner, id);
        return true;
    }

    TRIPTYCH_RELEASE_INLINE std::size_t changeAlike(std::span<const Command> waiting) {
        const ComponentID type = waiting[0].type;
        if (!startsAlike(waiting) || all_.at(type) == nullptr) return 0;
        return changers_[type] != nullptr ? changers_[type](all_, entities_, waiting, false) : 0;
    }

    // A hash map cannot say where a key will be.
    TRIPTYCH_RELEASE_INLINE void prefetch(EntityId id, ComponentID type) const
        requires std::is_same_v<Map, soa::paged_map>
    {
        if (const ManagerBase<Map>* const owner = all_.at(type)) {
            owner->owned.prefetch(keyOf(id));
        } else if (type == detail::noComponent && entities_.isLive(id)) {
            all_.sets().forEachBit(id, [&](std::uint32_t bit) TRIPTYCH_INLINE_LAMBDA {
                all_.byBit()[bit]->owned.prefetch(keyOf(id));
            });
        }
    }

    template <class F>
    TRIPTYCH_RELEASE_INLINE void forEachType(EntityId id, F f) const {
        all_.forEachType(id, f);
    }

    static constexpr bool ordersWalks = true;

    template <class... Ts, class Start>
    TRIPTYCH_RELEASE_INLINE void nextRun(const Plan& plan, std::size_t& place, Start start) {
        plan.nextRun([this] { return sources(); }, place,
                     [&](const EntityId& id) { start(&id, std::size_t{1}, find<Ts>(id)...); },
                     [](const Join<Map>& join, std::size_t position) {
                         return Join<Map>::placeOf(position, *join.runEndingAfter(position));
                     },
                     [&](const Join<Map>& join, detail::RangePlace& at) TRIPTYCH_INLINE_LAMBDA {
                         if (at.place == join.entryCount()) return false;
                         startEntry<Ts...>(join, at.place++, at.skip, start,
                                           std::index_sequence_for<Ts...>{});
                         return true;
                     });
    }

    template <class... Ts>
    void reserve([[maybe_unused]] std::size_t more) {
        (ManagerSet<Map>::reserve(obtain<Ts>(), more), ...);
    }

    // One type at a time, so that each loop has one manager's arrays at hand. The new ids wait in
    // the rows that the first type has reserved for them.
    template <class Acquire, class First, class... Others>
    void createMany(std::size_t count, Acquire acquire, const First& first,
                    const Others&... others) {
        all_.reserveSlots(entities_.slotCount() + count);
        const ManagerBase<Map>& lead = obtain<First>();
        const std::span<std::uint64_t> keys(lead.owner + lead.len, count);
        acquireKeys(acquire, keys);
        insertEach(keys, first);
        (insertEach(keys, others), ...);
    }

    void copyFrom(const Storage& original, std::span<const TypeInfo* const> types);
    void swap(Storage& other) noexcept;
    void optimize();  // puts all rows in one common order, so that joins have long runs again
    void reconcileLoans() noexcept;
    void trim() { all_.trim(); }

private:
    // Apart from createMany, so that it is not compiled again for each list of types.
    template <class Acquire>
    static void acquireKeys(Acquire acquire, std::span<std::uint64_t> keys) {
        acquire([keys](std::size_t i, EntityId id) {
            keys[i] = keyOf(id);
            return Record{};
        });
    }

    [[nodiscard]] typename Join<Map>::Sources sources() const {
        return {all_.byType(), all_.sets(), entities_};
    }

    template <class... Ts, class Start, std::size_t... N>
    TRIPTYCH_RELEASE_INLINE void startEntry(const Join<Map>& join, std::size_t index,
                                            std::size_t skip, Start start,
                                            std::index_sequence<N...> /*each*/) const {
        const std::uint32_t* const rows = join.entry(index);
        std::size_t firstId = rows[sizeof...(Ts)];
        std::size_t count = 1;
        if (firstId == noRow) {
            const auto& run = join.runOfEntry(index);
            firstId = run.firstId;
            count = run.end - run.begin;
        }
        start(join.ids() + firstId + skip, count - skip,
              managerOf<Ts>(lookupId<Ts>())->at(rows[N] + skip)...);
    }

    template <class T>
    [[nodiscard]] TRIPTYCH_INLINE Manager<T, Map>* managerOf(ComponentID type) const {
        return all_.template at<Manager<T, Map>>(type);
    }

    template <class T>
    Manager<T, Map>& obtain() {
        const ComponentID type = componentId<T>();
        if (auto* const owner = managerOf<T>(type)) return *owner;
        Changer<Map, Record> changer = nullptr;
        if constexpr (OnlyBytes<T>) changer = &changeAlikeOf<T, Manager<T, Map>>;
        setChanger(type, changer);
        return all_.template obtain<Manager<T, Map>>(type);
    }
    void setChanger(ComponentID type, Changer<Map, Record> changer);

    template <class T>
    void insertEach(std::span<const std::uint64_t> keys, const T& value) {
        Manager<T, Map>& owner = obtain<T>();
        for (const std::uint64_t key : keys) all_.insert(owner, EntityId{key}, value);
    }

    EntityTable<Record>& entities_;
    ManagerSet<Map> all_;
    std::vector<Changer<Map, Record>> changers_;  // by ComponentID, for each manager; may be null
};

#ifndef TRIPTYCH_LIBRARY_OMITS_DOD
extern template class Join<soa::hash_map>;
extern template class Storage<soa::hash_map>;
#endif
#ifndef TRIPTYCH_LIBRARY_OMITS_DOD_SPARSE
extern template class Join<soa::paged_map>;
extern template class Storage<soa::paged_map>;
#endif

}  // namespace triptych::dod

// What is in compiled/ is in the library, unless that leaves out one of the two Worlds.
#if defined(TRIPTYCH_LIBRARY_OMITS_DOD) || defined(TRIPTYCH_LIBRARY_OMITS_DOD_SPARSE)
#include <triptych/dod/compiled/join.hpp>
#include <triptych/dod/compiled/storage.hpp>
#endif
