// The managers of one World, and which of them hold each entity.
//
// Invariant: an entity has a manager's bit exactly if it owns a row there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <triptych/core/entity/table.hpp>
#include <triptych/core/query/filter.hpp>
#include <triptych/dod/manager.hpp>
#include <triptych/dod/type_sets.hpp>

namespace triptych::dod {

template <class Map>
using Managers = std::vector<std::unique_ptr<ManagerBase<Map>>>;  // by ComponentID; may be null

// What a loop keeps in registers to prefetch from a map. A hash map cannot say where a key will be.
struct NoPages {
    TRIPTYCH_INLINE static void prefetch(std::uint64_t /*key*/) {}
};
TRIPTYCH_INLINE inline NoPages pagesOf(const soa::hash_map& /*map*/) { return {}; }
TRIPTYCH_INLINE inline auto pagesOf(const soa::paged_map& map) { return map.pages(); }

// The `changes` of a detail::MatchVersion, as far as these managers know. `byRow` if a candidate's
// place is its row in one of them.
template <class Map>
std::uint64_t changesFor(const Filter& filter, const Managers<Map>& managers, bool byRow) {
    std::uint64_t changes = 0;
    const auto add = [&](const std::vector<ComponentID>& types, bool areWanted) {
        for (const ComponentID type : types) {
            if (type >= managers.size() || !managers[type]) continue;
            const ManagerBase<Map>& manager = *managers[type];
            if (areWanted) changes += manager.gains();
            if (!areWanted || byRow) changes += manager.losses();
        }
    };
    add(filter.required, true);
    add(filter.excluded, false);
    for (const auto& group : filter.anyOf) add(group, true);
    return changes;
}

// Each entity once, under the first of the managers that holds it, in the form that
// detail::LazyPlan asks of `forEachCandidate`.
template <class Map, class F>
void forEachOwner(std::span<const ManagerBase<Map>* const> managers, const TypeSets& sets, F f) {
    for (std::size_t n = 0; n < managers.size(); ++n) {
        const auto idAt = [&](std::size_t row) {
            const EntityId id{managers[n]->owner[row]};
            for (const ManagerBase<Map>* earlier : managers.first(n)) {
                if (sets.contains(id, earlier->bit)) return nullEntity;
            }
            return id;
        };
        if (!f(managers[n]->len, idAt)) return;
    }
}

template <class Map>
class ManagerSet {
public:
    // Before anything else is asked about an entity, or about one with a lower index.
    TRIPTYCH_RELEASE_INLINE void makeRoomFor(EntityId id) { sets_.makeRoomFor(id); }
    void reserveSlots(std::size_t count) { sets_.reserve(count); }  // the same for all indices

    [[nodiscard]] TRIPTYCH_INLINE const Managers<Map>& byType() const { return managers_; }
    [[nodiscard]] TRIPTYCH_INLINE const auto& byBit() const { return byBit_; }
    [[nodiscard]] TRIPTYCH_INLINE const TypeSets& sets() const { return sets_; }

    // Null until that type's manager is obtained.
    template <class Owner = ManagerBase<Map>>
    [[nodiscard]] TRIPTYCH_INLINE Owner* at(ComponentID type) const {
        return static_cast<Owner*>(type < managers_.size() ? managers_[type].get() : nullptr);
    }

    template <class Owner>
    Owner& obtain(ComponentID type) {
        if (at(type) == nullptr) adopt(type, Owned(new Owner));
        return static_cast<Owner&>(*managers_[type]);
    }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE bool has(EntityId id, ComponentID type) const {
        const ManagerBase<Map>* const owner = at(type);
        return owner != nullptr && sets_.contains(id, owner->bit);
    }

    // `owned` is keyed by the whole id, so finding and erasing need no look at the entity's slot.
    template <class Owner>
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE typename Owner::Pointer find(EntityId id,
                                                                       ComponentID type) const {
        const auto* const owner = at<Owner>(type);
        const std::uint32_t row = owner != nullptr ? owner->rowOf(keyOf(id)) : noRow;
        return row != noRow ? owner->at(row) : nullptr;
    }

    template <class Owner, class Value>
    TRIPTYCH_RELEASE_INLINE auto insert(Owner& owner, EntityId id, Value&& value) {
        const auto added = owner.insert(id, static_cast<Value&&>(value));
        if (added) sets_.flip(id, owner.bit);
        return added;
    }

    TRIPTYCH_RELEASE_INLINE bool insertBytes(ManagerBase<Map>& owner, EntityId id,
                                             const void* value) {
        const bool added = detail::succeeds([&] { return owner.insertBytes(id, value); });
        if (added) sets_.flip(id, owner.bit);
        return added;
    }

    template <class Owner>
    TRIPTYCH_RELEASE_INLINE void erase(Owner& owner, EntityId id) {
        if (owner.erase(id)) sets_.flip(id, owner.bit);
    }

    // What inserting or erasing reads first.
    TRIPTYCH_RELEASE_INLINE void prefetch(const ManagerBase<Map>& owner, EntityId id) const {
        pagesOf(owner.owned).prefetch(keyOf(id));
        sets_.prefetch(id);
    }

    // For a loop that inserts or erases by itself, and flips this each time.
    [[nodiscard]] TRIPTYCH_INLINE TypeSets::Bit bitOf(const ManagerBase<Map>& owner) {
        return sets_.bit(owner.bit);
    }

    TRIPTYCH_RELEASE_INLINE void eraseAll(EntityId id) {
        sets_.forEachBit(id, [&](std::uint32_t bit) { erase(*byBit_[bit], id); });
    }

    template <class F>
    TRIPTYCH_RELEASE_INLINE void forEachType(EntityId id, F f) const {
        sets_.forEachBit(id, [&](std::uint32_t bit) { f(byBit_[bit]->type); });
    }

    static void reserve(ManagerBase<Map>& owner, std::size_t more);
    void trim();
    [[nodiscard]] ManagerSet copy(std::span<const TypeInfo* const> types) const;
    [[nodiscard]] MemoryUsage memoryUsage() const;

    template <class Record>
    void shrinkToFit(const EntityTable<Record>& entities) {
        std::size_t rows = entities.slotCount();
        while (rows > 0 && !entities.isLiveAt(rows - 1)) --rows;
        shrinkTo(rows);
    }

    template <class Record>
    [[nodiscard]] std::string validate(const EntityTable<Record>& entities) const {
        std::vector<EntityId> live(entities.slotCount(), nullEntity);
        for (std::size_t index = 0; index < live.size(); ++index) {
            if (entities.isLiveAt(index)) live[index] = entities.idAt(index);
        }
        return validateFor(live);
    }

private:
    using Owned = std::unique_ptr<ManagerBase<Map>>;

    void adopt(ComponentID type, Owned made);
    void shrinkTo(std::size_t rows);
    [[nodiscard]] std::string validateFor(std::span<const EntityId> live) const;

    Managers<Map> managers_;
    std::vector<ManagerBase<Map>*> byBit_;  // in order of arrival
    TypeSets sets_;
};

extern template class ManagerSet<soa::hash_map>;
extern template class ManagerSet<soa::paged_map>;

}  // namespace triptych::dod
