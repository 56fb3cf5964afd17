#include <triptych/dod/manager_set.hpp>

#include <algorithm>
#include <utility>

namespace triptych::dod {
namespace {

MemoryUsage memoryOfMap(const soa::hash_map& map) { return memoryOfHashMap(map); }
MemoryUsage memoryOfMap(const soa::paged_map& map) {
    return {map.size() * sizeof(soa::paged_map::entry), map.bytes_held()};
}

void shrinkMap(soa::hash_map& map) { map.rehash(0); }
void shrinkMap(soa::paged_map& map) { map.shrink_to_fit(); }

void reserveMap(soa::hash_map& map, std::size_t rows) {
    if (rows > map.bucket_count()) map.reserve(rows);
}
void reserveMap(soa::paged_map& /*map*/, std::size_t /*rows*/) {}  // its pages never move

}  // namespace

template <class Map>
void ManagerSet<Map>::adopt(ComponentID type, Owned made) {
    made->type = type;
    made->bit = static_cast<std::uint32_t>(byBit_.size());
    sets_.makeRoomForBit(made->bit);
    if (type >= managers_.size()) managers_.resize(type + std::size_t{1});
    byBit_.push_back(made.get());
    managers_[type] = std::move(made);
}

template <class Map>
void ManagerSet<Map>::reserve(ManagerBase<Map>& owner, std::size_t more) {
    owner.helper.reserve(more);
    reserveMap(owner.owned, owner.cap);
    owner.reservedUntil = std::max<std::uint64_t>(owner.reservedUntil, owner.arrivals() + more);
}

template <class Map>
void ManagerSet<Map>::trim() {
    for (auto* const each : byBit_) {
        const std::size_t capacity =
            each->recentPeak.capacityFor(each->arrivals(), each->len, each->cap);
        if (capacity == each->cap || each->arrivals() < each->reservedUntil) continue;
        each->helper.shrink_to_fit(capacity - each->len);
        shrinkMap(each->owned);
    }
}

template <class Map>
ManagerSet<Map> ManagerSet<Map>::copy(std::span<const TypeInfo* const> types) const {
    ManagerSet copy;
    for (const auto* each : byBit_) {
        copy.adopt(each->type, Owned(each->newEmpty()));
        // Only a whole value can be more than bytes, and it is the column after `owner`.
        const TypeInfo* const byColumn[] = {
            nullptr, each->type < types.size() ? types[each->type] : nullptr};
        copy.byBit_.back()->helper.copy_rows(*each, byColumn);
        copy.byBit_.back()->version += each->len;  // as if each row had been added
    }
    copy.sets_ = sets_;
    return copy;
}

template <class Map>
void ManagerSet<Map>::shrinkTo(std::size_t rows) {
    for (auto* const each : byBit_) {
        each->helper.shrink_to_fit();
        shrinkMap(each->owned);
    }
    shrink(managers_);
    sets_.shrinkTo(rows);
}

template <class Map>
MemoryUsage ManagerSet<Map>::memoryUsage() const {
    MemoryUsage total = memoryOf(managers_) + memoryOf(byBit_) + sets_.memoryUsage();
    for (auto* const each : byBit_) {
        total += MemoryUsage{sizeof *each, sizeof *each} + each->helper.memory_usage() +
                 memoryOfMap(each->owned);
        if (each->ledger != nullptr) total += each->ledger->memoryUsage();
    }
    return total;
}

template <class Map>
std::string ManagerSet<Map>::validateFor(std::span<const EntityId> live) const {
    std::size_t rows = 0;
    for (auto* const each : byBit_) {
        if (each->len > each->cap) return "a manager has more rows than room";
        if (each->owned.size() != each->len) return "`owned` has a stale or missing key";
        for (std::size_t row = 0; row < each->len; ++row) {
            const std::uint64_t entity = each->owner[row];
            const std::size_t index = indexOf(EntityId{entity});
            if (index >= live.size() || keyOf(live[index]) != entity)
                return "a dead entity owns a row";
            if (each->rowOf(entity) != row) return "`owner` and `owned` are not inverse";
            if (!sets_.contains(EntityId{entity}, each->bit))
                return "an owner lacks its type's bit";
        }
        rows += each->len;
    }
    std::size_t bits = 0;
    for (const EntityId id : live) {
        if (id != nullEntity) sets_.forEachBit(id, [&](std::uint32_t /*bit*/) { ++bits; });
    }
    return bits == rows ? "" : "an entity has the bit of a type that it lacks";
}

template class ManagerSet<soa::hash_map>;
template class ManagerSet<soa::paged_map>;

}  // namespace triptych::dod
