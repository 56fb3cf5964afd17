// The three places where hybrid keeps values, and all that it does without knowing their types.
//
//   entity's slot --> table row     [ id | Position | Stats.a | Stats.b | Stats.c ]
//        |                                  table     `-------- fields --------'
//        `--> a bit per sparse set  Burning [ owner | value ]
//
// The tables are archetype's, and every entity has a row in one. The sparse sets are dod's.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <triptych/archetype/storage.hpp>
#include <triptych/core/component/layout.hpp>
#include <triptych/dod/alike.hpp>
#include <triptych/hybrid/fields.hpp>
#include <triptych/hybrid/plan.hpp>

namespace triptych::hybrid {

class Places : protected archetype::Storage {
protected:
    using InTables = archetype::Storage;
    using Changer = dod::Changer<soa::paged_map, Location>;

public:
    using InTables::Record;
    using Plan = hybrid::Plan;

    explicit Places(EntityTable<Location>& entities) : InTables(entities) {}

    TRIPTYCH_RELEASE_INLINE void create(EntityId id) {
        if (hasSparse()) sparse_.makeRoomFor(id);
        InTables::create(id);
    }

    TRIPTYCH_RELEASE_INLINE void destroy(EntityId id) {
        if (hasSparse()) sparse_.eraseAll(id);
        if (!fields_.empty()) endLoans(id);
        InTables::destroy(id);
    }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE bool has(EntityId id, ComponentID type) const {
        return InTables::has(id, type) || sparse_.has(id, type);
    }

    std::size_t prepare(const Filter& filter, Plan& plan) const;

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;
    [[nodiscard]] std::string validate() const;

    // For inspection.
    using InTables::locationOf;
    using InTables::rowOf;
    using InTables::tableOf;
    using InTables::tables;
    [[nodiscard]] const SparseSets& sparseSets() const { return sparse_; }
    // Calls f(typeName, layout) for each type so far whose layout is not `table`.
    template <class F>
    void forEachLayout(F f) const {
        for (const AnySparseSet* set : sparse_.byBit()) f(set->info->name(), Layout::sparse);
        for (ComponentID type = 0; type < fields_.size(); ++type) {
            if (fields_[type]) f(componentInfo(type).name, Layout::fields);
        }
    }

    // The hooks. Each has the result of the plain calls.
    using InTables::checksIds;
    using InTables::ordersWalks;
    void copyFrom(const Places& original, std::span<const TypeInfo* const> types);
    void swap(Places& other) noexcept;
    void reconcileLoans() noexcept;
    void trim() {
        InTables::trim();
        sparse_.trim();
    }

    template <class F>
    TRIPTYCH_RELEASE_INLINE void forEachType(EntityId id, F f) const {
        InTables::forEachType(id, f);
        if (hasSparse()) sparse_.forEachType(id, f);
    }

    TRIPTYCH_RELEASE_INLINE void prefetch(EntityId id, ComponentID type) const {
        const AnySparseSet* const set = sparse_.at(type);
        set != nullptr ? sparse_.prefetch(*set, id) : InTables::prefetch(id, type);
    }

    TRIPTYCH_RELEASE_INLINE std::size_t changeAlike(std::span<const Command> waiting) {
        const ComponentID type = waiting[0].type;
        const Changer changer = type < changers_.size() ? changers_[type] : nullptr;
        return changer != nullptr && isSparse(type) ? changer(sparse_, entities_, waiting) : 0;
    }

    TRIPTYCH_RELEASE_INLINE bool changeAtOnce(EntityId id, std::span<const Command> changes) {
        return anyIsApart(changes) ? changeMixed(id, changes, false)
                                   : InTables::changeAtOnce(id, changes);
    }

    TRIPTYCH_RELEASE_INLINE bool createAtOnce(EntityId id, std::span<const Command> changes) {
        if (hasSparse() && !detail::succeeds([&] { return sparse_.makeRoomFor(id), true; }))
            return false;
        return anyIsApart(changes) ? changeMixed(id, changes, true)
                                   : InTables::createAtOnce(id, changes);
    }

protected:
    [[nodiscard]] RowList::Sources sources() const { return {InTables::sources(), sparse_}; }

    [[nodiscard]] TRIPTYCH_INLINE AnyFields* fieldsOf(ComponentID type) const {
        return type < fields_.size() ? fields_[type].get() : nullptr;
    }
    void adoptFields(ComponentID type, std::unique_ptr<AnyFields> made);
    void expectSparse(ComponentID type, Changer changer);
    // If so, `sparse_` has room for every live entity.
    [[nodiscard]] TRIPTYCH_INLINE bool hasSparse() const { return !changers_.empty(); }

    void endLoan(EntityId id, ComponentID type) const noexcept {
        fields_[type]->ledger.noteRemoval(indexOf(id), indexOf(id));
    }

    SparseSets sparse_;
    std::vector<std::unique_ptr<AnyFields>> fields_;  // by ComponentID; may be null

private:
    [[nodiscard]] TRIPTYCH_INLINE bool isSparse(ComponentID type) const {
        return sparse_.at(type) != nullptr;
    }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE bool anyIsApart(std::span<const Command> changes) const {
        if (!hasSparse() && fields_.empty()) return false;
        for (const Command& change : changes) {
            if (isSparse(change.type) || fieldsOf(change.type) != nullptr) return true;
        }
        return false;
    }

    void endLoans(EntityId id) const noexcept;
    void pointFieldsHere() noexcept;
    bool changeMixed(EntityId id, std::span<const Command> changes, bool isNew) noexcept;
    bool changeSparse(EntityId id, std::span<const Command> changes) noexcept;

    std::vector<Changer> changers_;  // by ComponentID; may be null
};

}  // namespace triptych::hybrid
