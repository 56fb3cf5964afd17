// Which rows of which tables match a filter that may name sparse types. The tables answer for the
// other types, as on archetype. What is left is settled entity by entity, in one of two ways:
//
//   without<Stunned>, or a common type     sift each matching table's rows, into row ranges
//   a rare type is required                go through its set, and look up each owner's row
//
// Either way the result is a list of row ranges, so there is one loop for every kind of query.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/archetype/walk.hpp>
#include <triptych/dod/manager_set.hpp>
#include <triptych/dod/mask_filter.hpp>

namespace triptych::hybrid {

using SparseSets = dod::ManagerSet<soa::paged_map>;
using AnySparseSet = dod::ManagerBase<soa::paged_map>;
template <class T>
using SparseSet = dod::WholeManager<T, soa::paged_map>;

// The List of a detail::LazyPlan.
class RowList {
public:
    struct Sources : archetype::Matches::Sources {
        const SparseSets& sparse;

        [[nodiscard]] bool has(EntityId id, ComponentID type) const {
            return archetype::Matches::Sources::has(id, type) || sparse.has(id, type);
        }
    };

    // Returns the number of positions.
    std::size_t update(const Filter& filter, const Sources& sources) {
        return namesSparse(filter, sources) ? narrow(filter, sources)
                                            : matches.update(filter, sources);
    }

    [[nodiscard]] std::size_t cost() const { return namesSparse_ ? cost_ : matches.cost(); }
    [[nodiscard]] static bool isCurrent(const Filter& /*filter*/, const Sources& /*sources*/) {
        return false;
    }
    template <class F>
    void forEachCandidate(const Filter& filter, const Sources& sources, F f) {
        if (!namesSparse(filter, sources)) return matches.forEachCandidate(filter, sources, f);
        if (!chooseToFollow(sources)) return matches.forEachCandidate(ofTables_, sources, f);
        dod::forEachOwner<soa::paged_map>(drivers_, sources.sparse.sets(), f);
    }
    detail::MatchVersion matchVersion(const Filter& filter, const Sources& sources);

    // The World asks after every update.
    [[nodiscard]] MemoryUsage memoryUsage() const {
        return matches.memoryUsage() + (namesSparse_ ? memoryOfNarrowing() : MemoryUsage{});
    }

    archetype::Matches matches;

private:
    bool namesSparse(const Filter& filter, const Sources& sources) {
        if (setsSeen_ != sources.sparse.byBit().size()) divide(filter, sources.sparse);
        return namesSparse_;
    }
    void divide(const Filter& filter, const SparseSets& sparse);
    std::size_t narrow(const Filter& filter, const Sources& sources);
    bool setMaskFilter(const SparseSets& sparse);
    std::size_t chooseDrivers(const SparseSets& sparse);
    bool chooseToFollow(const Sources& sources);
    void markMatchingTables(const Sources& sources);
    template <class Passes>
    void siftTables(Passes passes);
    template <class Passes>
    void followDrivers(const Sources& sources, Passes passes);
    [[nodiscard]] MemoryUsage memoryOfNarrowing() const;

    std::size_t setsSeen_ = 0;  // a type is known to be sparse only once it has a set
    bool namesSparse_ = false;  // if not, the rest is empty
    Filter ofTables_;           // the filter, in three parts
    Filter ofSets_;
    Filter ofBoth_;           // any<> groups with members of each kind
    std::size_t owners_ = 0;  // of the drivers
    std::size_t cost_ = 0;

    // Scratch, kept so that a steady frame allocates nothing.
    dod::MaskFilter maskFilter_;
    std::vector<const AnySparseSet*> drivers_;  // every match is in one of them
    std::vector<std::uint8_t> isMatching_;      // by table index
};

using Plan = detail::LazyPlan<RowList>;

}  // namespace triptych::hybrid
