// Which rows of which tables match a filter that may name sparse types. The tables answer for the
// other types, as on archetype. What is left is settled entity by entity, in one of two ways:
//
//   without<Stunned>, or a common type     sift each matching table's rows, into stretches
//   a rare type is required                go through its set, and look up each owner's row
//
// Either way the result is a list of stretches, so there is one loop for every kind of query.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/archetype/walk.hpp>
#include <triptych/dod/manager_set.hpp>
#include <triptych/dod/sieve.hpp>

namespace triptych::hybrid {

using SparseSets = dod::ManagerSet<soa::paged_map>;
using AnySparseSet = dod::ManagerBase<soa::paged_map>;
template <class T>
using SparseSet = dod::WholeManager<T, soa::paged_map>;

class Plan {
public:
    struct Sources {
        const archetype::Tables& tables;
        const SparseSets& sparse;
        const EntityTable<archetype::Location>& entities;
    };

    // Returns the number of positions.
    std::size_t update(const Filter& filter, const Sources& sources) {
        if (setsSeen_ != sources.sparse.byBit().size()) divide(filter, sources.sparse);
        if (namesSparse_) return narrow(filter, sources);
        return matches.update(filter, sources.tables, sources.entities);
    }

    // The World asks after every update.
    [[nodiscard]] MemoryUsage memoryUsage() const {
        return matches.memoryUsage() + (namesSparse_ ? memoryOfNarrowing() : MemoryUsage{});
    }

    archetype::Matches matches;

private:
    void divide(const Filter& filter, const SparseSets& sparse);
    std::size_t narrow(const Filter& filter, const Sources& sources);
    bool setSieve(const SparseSets& sparse);
    std::size_t chooseDrivers(const SparseSets& sparse);
    template <class Passes>
    void siftTables(Passes passes);
    template <class Passes>
    void followDrivers(const Sources& sources, Passes passes);
    [[nodiscard]] MemoryUsage memoryOfNarrowing() const;

    std::size_t setsSeen_ = 0;  // a type is known to be sparse only once it has a set
    bool namesSparse_ = false;  // if not, the rest is empty
    Filter ofTables_;           // the filter, in three parts
    Filter ofSets_;
    Filter ofBoth_;  // any<> groups with members of each kind

    // Scratch, kept so that a steady frame allocates nothing.
    dod::Sieve sieve_;
    std::vector<const AnySparseSet*> drivers_;  // every match is in one of them
    std::vector<std::uint8_t> isMatching_;      // by table index
};

}  // namespace triptych::hybrid
