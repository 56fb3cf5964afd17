// Matches up the rows of several managers for one filter, and remembers the result as runs. Within
// a run every manager's row advances by one per entity, so the loop over it needs no lookup:
//
//   Position.owner  [ a  b  c  d  e  f ]       a run: 4 entities, from rows (0, 1)
//   Velocity.owner  [ f  a  b  c  d ]          a stray: f, at rows (5, 0)
//
// Entities outside any run worth starting a loop for are listed one by one, as strays. Runs and
// strays come in the order in which their entities were tried. All of this holds until one of the
// filter's managers changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <triptych/core/entity/table.hpp>
#include <triptych/core/query/filter.hpp>
#include <triptych/core/query/index_sorter.hpp>
#include <triptych/core/query/lazy_plan.hpp>
#include <triptych/dod/manager_set.hpp>
#include <triptych/dod/mask_filter.hpp>

namespace triptych::dod {

struct NoRecord {};

// The List of a detail::LazyPlan.
template <class Map>
class Join {
public:
    struct Sources {
        const Managers<Map>& managers;
        const TypeSets& sets;
        const EntityTable<NoRecord>& entities;

        // Null for a manager with no rows, which is as good as none.
        [[nodiscard]] const ManagerBase<Map>* populated(ComponentID type) const;
        [[nodiscard]] bool has(EntityId id, ComponentID type) const {
            return type < managers.size() && managers[type] &&
                   sets.contains(id, managers[type]->bit);
        }
    };

    // Returns the number of positions, which count through the matching entities.
    std::size_t update(const Filter& filter, const Sources& sources);

    [[nodiscard]] std::size_t cost() const { return cost_; }
    [[nodiscard]] bool isCurrent(const Filter& filter, const Sources& sources) const;
    [[nodiscard]] static detail::MatchVersion matchVersion(const Filter& filter,
                                                           const Sources& sources);
    template <class F>
    void forEachCandidate(const Filter& filter, const Sources& sources, F f) {
        if (!chooseDrivers(filter, sources)) return;
        if (!drivers_.empty()) return forEachOwner<Map>(drivers_, sources.sets, f);
        detail::offerSlots(sources.entities, f);
    }

    // Each run and each stray has an entry: its first row in each bound manager (or noRow), and
    // then, for a stray, its place in `ids`. A run has noRow there.
    [[nodiscard]] std::size_t entryCount() const { return entryCount_; }
    [[nodiscard]] const std::uint32_t* entry(std::size_t index) const {
        return entries_.data() + index * stride_;
    }

    struct Run {
        std::uint32_t begin;  // a position
        std::uint32_t end;
        std::uint32_t entry;
        std::uint32_t firstId;  // in `ids`
    };

    // After the last run comes an empty one, behind all positions and entries.
    [[nodiscard]] std::size_t runCount() const { return runs_.size() - 1; }
    [[nodiscard]] const Run* firstRun() const { return runs_.data(); }
    [[nodiscard]] TRIPTYCH_ONLY_READS const Run* runEndingAfter(
        std::size_t position) const noexcept;
    [[nodiscard]] TRIPTYCH_ONLY_READS const Run& runOfEntry(std::size_t index) const noexcept;

    // The entry that holds a position, and how far into it that is. `run` ends after it.
    [[nodiscard]] static detail::RangePlace placeOf(std::size_t position, const Run& run) {
        if (position >= run.begin) return {run.entry, position - run.begin};
        return {run.entry - (run.begin - position)};
    }

    // The entities that were tried: those of the smallest required manager, or else a list.
    [[nodiscard]] const std::uint64_t* ids() const {
        return driver_ != nullptr ? driver_->owner : candidates_.data();
    }

    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    // One of the callback's components.
    struct Lane {
        const ManagerBase<Map>* manager;
        bool required;
    };

    void rebuild(const Filter& filter, const Sources& sources);
    bool chooseDrivers(const Filter& filter, const Sources& sources);
    void listCandidates(const Sources& sources);
    void orderCandidates(const Sources& sources);
    [[nodiscard]] std::span<const std::uint64_t> allTried() const {
        return {ids(), driver_ != nullptr ? driver_->len : candidates_.size()};
    }
    [[nodiscard]] Run runFrom(std::size_t index, std::size_t length, std::uint32_t firstId) const;
    bool setConditions(const Filter& filter, const Sources& sources);
    void findRuns(std::span<const std::uint64_t> tried, const TypeSets& sets);
    void addStrays(std::span<const std::uint64_t> tried, std::size_t begin, std::size_t end,
                   const TypeSets& sets);
    std::uint32_t hashedRow(std::size_t lane, std::size_t candidate, std::uint64_t id);
    [[nodiscard]] std::size_t runLength(std::span<const std::uint64_t> rest,
                                        const std::uint32_t* rows, const TypeSets& sets) const;

    const ManagerBase<Map>* driver_ = nullptr;
    std::vector<std::uint64_t> candidates_;
    std::uint64_t versionSum_ = 0;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> entries_;
    std::size_t entryCount_ = 0;
    std::size_t stride_ = 1;  // numbers per entry
    std::size_t cost_ = 0;

    // Scratch, kept so that a steady frame allocates nothing.
    std::vector<Lane> lanes_;
    std::vector<const ManagerBase<Map>*> drivers_;  // every match is in one; if none, any may be
    detail::IndexSorter indices_;
    MaskFilter maskFilter_;
    bool lanesTellAll_ = false;            // whoever has every required lane passes the maskFilter
    std::vector<std::uint32_t> lastRows_;  // by candidate, then lane; only ever a guess
};

}  // namespace triptych::dod
