// How a Join lists its runs and strays. See ../storage.hpp for who compiles this.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include <triptych/dod/join.hpp>

namespace triptych::dod {

inline constexpr std::size_t shortestRun = 4;

inline bool contains(const std::vector<ComponentID>& types, ComponentID type) {
    return std::ranges::find(types, type) != types.end();
}

// Such a filter also matches entities that no manager has heard of.
inline bool asksForNothing(const Filter& filter) {
    return filter.required.empty() && filter.anyOf.empty();
}

// Versions only grow, so their sum changes whenever one of them does.
template <class Map>
std::uint64_t sumOfVersions(const Filter& filter, const Managers<Map>& managers) {
    std::uint64_t sum = 1;
    const auto add = [&](const std::vector<ComponentID>& types) {
        for (const ComponentID type : types) {
            if (type < managers.size() && managers[type]) sum += managers[type]->version;
        }
    };
    add(filter.required);
    add(filter.excluded);
    add(filter.bound);
    std::ranges::for_each(filter.anyOf, add);
    return sum;
}

// One at a time while the run may be short, then in blocks, which memcmp does many times faster.
inline std::size_t commonPrefix(const std::uint64_t* a, const std::uint64_t* b, std::size_t limit) {
    constexpr std::size_t block = 64;
    std::size_t length = 0;
    while (length < limit && a[length] == b[length]) {
        if (++length % block != 0) continue;
        while (length + block <= limit &&
               std::memcmp(a + length, b + length, block * sizeof *a) == 0) {
            length += block;
        }
    }
    return length;
}

template <class Map>
bool isAt(const ManagerBase<Map>& manager, std::size_t row, std::uint64_t id) {
    return row < manager.len && manager.owner[row] == id;
}

template <class Map>
inline const ManagerBase<Map>* Join<Map>::Sources::populated(ComponentID type) const {
    const bool exists = type < managers.size() && managers[type] && managers[type]->len != 0;
    return exists ? managers[type].get() : nullptr;
}

template <class Map>
bool Join<Map>::isCurrent(const Filter& filter, const Sources& sources) const {
    return sumOfVersions(filter, sources.managers) == versionSum_ && !asksForNothing(filter);
}

template <class Map>
detail::MatchVersion Join<Map>::matchVersion(const Filter& filter, const Sources& sources) {
    return {.changes = changesFor(filter, sources.managers, !filter.ordered),
            .isKnown = !asksForNothing(filter)};
}

template <class Map>
std::size_t Join<Map>::update(const Filter& filter, const Sources& sources) {
    const std::uint64_t versionSum = sumOfVersions(filter, sources.managers);
    if (versionSum != versionSum_ || asksForNothing(filter)) {
        versionSum_ = 0;  // in case memory runs out
        rebuild(filter, sources);
        runs_.push_back(runFrom(entryCount_, 0, noRow));
        versionSum_ = versionSum;
    }
    return runs_.back().end;
}

template <class Map>
void Join<Map>::rebuild(const Filter& filter, const Sources& sources) {
    runs_.clear();
    entryCount_ = cost_ = 0;
    stride_ = filter.bound.size() + 1;
    driver_ = nullptr;
    candidates_.clear();
    if (!chooseDrivers(filter, sources)) return;
    listCandidates(sources);
    cost_ = drivers_.empty() ? sources.entities.slotCount() : allTried().size();
    if (filter.ordered) orderCandidates(sources);
    if (setConditions(filter, sources)) findRuns(allTried(), sources.sets);
}

// The next run, which starts at this entry. Those since the last run are strays.
template <class Map>
auto Join<Map>::runFrom(std::size_t index, std::size_t length, std::uint32_t firstId) const -> Run {
    const std::size_t begin =
        runs_.empty() ? index : runs_.back().end + (index - runs_.back().entry - 1);
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + length),
            static_cast<std::uint32_t>(index), firstId};
}

template <class Map>
void Join<Map>::orderCandidates(const Sources& sources) {
    indices_.sort(allTried().size(), sources.entities.slotCount(), [&](auto insert) {
        for (const std::uint64_t id : allTried()) insert(EntityId{id});
    });
    driver_ = nullptr;
    candidates_.clear();
    indices_.forEach(
        [&](std::size_t index) { candidates_.push_back(keyOf(sources.entities.idAt(index))); });
}

// The required manager, or the any<> group, with the fewest rows. False if nothing can match.
template <class Map>
bool Join<Map>::chooseDrivers(const Filter& filter, const Sources& sources) {
    std::size_t fewest = ~std::size_t{0};
    std::span<const ComponentID> rarest;
    const auto consider = [&](std::span<const ComponentID> types) {
        std::size_t rows = 0;
        for (const ComponentID type : types) {
            if (const auto* const manager = sources.populated(type)) rows += manager->len;
        }
        if (rows >= fewest) return;
        fewest = rows;
        rarest = types;
    };
    for (const ComponentID& type : filter.required) consider({&type, 1});
    for (const auto& group : filter.anyOf) consider(group);

    drivers_.clear();
    for (const ComponentID type : rarest) {
        if (const auto* const manager = sources.populated(type)) drivers_.push_back(manager);
    }
    return fewest != 0;
}

// One manager's `owner` is a list already.
template <class Map>
void Join<Map>::listCandidates(const Sources& sources) {
    const auto list = [this](std::size_t count, auto idAt) {
        for (std::size_t i = 0; i < count; ++i) {
            if (const EntityId id = idAt(i); id != nullEntity) candidates_.push_back(keyOf(id));
        }
        return true;
    };
    if (drivers_.empty()) {
        detail::offerSlots(sources.entities, list);
    } else if (drivers_.size() == 1) {
        driver_ = drivers_.front();
    } else {
        forEachOwner<Map>(drivers_, sources.sets, list);
    }
}

// False if they contradict each other.
template <class Map>
bool Join<Map>::setConditions(const Filter& filter, const Sources& sources) {
    lanes_.clear();
    for (const ComponentID type : filter.bound) {
        lanes_.push_back({sources.populated(type), contains(filter.required, type)});
    }
    lanesTellAll_ = filter.anyOf.empty();
    maskFilter_.reset(sources.sets.width());
    for (const ComponentID type : filter.required) {
        const auto* const manager = sources.populated(type);
        maskFilter_.demand(manager->bit, true);
        if (manager != driver_ && !contains(filter.bound, type)) lanesTellAll_ = false;
    }
    for (const ComponentID type : filter.excluded) {
        const auto* const manager = sources.populated(type);
        if (manager == nullptr) continue;
        if (!maskFilter_.demand(manager->bit, false)) return false;
        lanesTellAll_ = false;
    }
    for (const auto& group : filter.anyOf) {
        maskFilter_.beginGroup();
        for (const ComponentID type : group) {
            if (const auto* const manager = sources.populated(type))
                maskFilter_.addToGroup(manager->bit);
        }
    }
    return true;
}

// Looks for a run at the next match. After each miss it lists four times as many strays before
// looking again, so that rows in no order cost little more than their lookups.
template <class Map>
void Join<Map>::findRuns(std::span<const std::uint64_t> tried, const TypeSets& sets) {
    constexpr std::size_t mostAtOnce = 128;
    std::size_t atOnce = 1;
    for (std::size_t first = 0; first < tried.size();) {
        const std::size_t before = entryCount_;
        const std::size_t end = (std::min)(first + atOnce, tried.size());
        addStrays(tried, std::exchange(first, end), end, sets);
        atOnce = (std::min)(4 * atOnce, mostAtOnce);
        if (entryCount_ == before) continue;

        // The run, if there is one, goes back to the earliest of these strays that leads up to it.
        std::uint32_t* rows = &entries_[(entryCount_ - 1) * stride_];
        std::size_t length = runLength(tried.subspan(rows[stride_ - 1]), rows, sets);
        if (length < shortestRun) continue;
        first = (std::max)(first, rows[stride_ - 1] + length);
        const auto follows = [](std::uint32_t earlier, std::uint32_t later) {
            return earlier == noRow ? later == noRow : earlier + 1 == later;
        };
        for (; entryCount_ > 1 && std::equal(rows - stride_, rows, rows, follows); --entryCount_) {
            rows -= stride_;
            ++length;
        }
        runs_.push_back(runFrom(entryCount_ - 1, length, std::exchange(rows[stride_ - 1], noRow)));
        atOnce = 1;
    }
}

// One pass picks the matches among candidates [begin, end), and one for each lane finds their rows.
template <class Map>
void Join<Map>::addStrays(std::span<const std::uint64_t> tried, std::size_t begin, std::size_t end,
                          const TypeSets& sets) {
    const std::size_t stride = stride_;
    const std::size_t needed = (entryCount_ + end - begin) * stride;
    if (needed > entries_.size()) entries_.resize(needed + needed / 2);
    std::uint32_t* const first = &entries_[entryCount_ * stride];
    std::uint32_t* last = first;
    const std::size_t candidateAt = stride - 1;
    std::size_t found = 0;
    maskFilter_.withTest(sets, [&](auto passes) {
        for (std::size_t candidate = begin; candidate < end; ++candidate) {
            last[candidateAt] = static_cast<std::uint32_t>(candidate);
            const std::size_t matches = passes(EntityId{tried[candidate]}) ? 1 : 0;
            last += matches * stride;
            found += matches;
        }
    });

    for (std::size_t n = 0; n < lanes_.size(); ++n) {
        const auto fillWith = [&](auto rowOf) {
            for (std::uint32_t* rows = first; rows != last; rows += stride) {
                rows[n] = rowOf(rows[candidateAt]);
            }
        };
        const ManagerBase<Map>* const manager = lanes_[n].manager;
        if (manager == nullptr) {
            fillWith([](std::uint32_t /*candidate*/) { return noRow; });
        } else if (manager == driver_) {
            fillWith([](std::uint32_t candidate) { return candidate; });
        } else if constexpr (std::is_same_v<Map, soa::hash_map>) {
            fillWith([&](std::uint32_t i) { return hashedRow(n, i, tried[i]); });
        } else if (lanes_[n].required) {
            fillWith([&](std::uint32_t i) { return manager->owned.row_of_present(tried[i]); });
        } else {
            fillWith([&](std::uint32_t i) { return manager->rowOf(tried[i]); });
        }
    }
    entryCount_ += found;
}

// Hashing waits on one cache miss after another. Few rows move between one update and the next, so
// it pays to try the last answer first.
template <class Map>
inline std::uint32_t Join<Map>::hashedRow(std::size_t lane, std::size_t candidate,
                                          std::uint64_t id) {
    const ManagerBase<Map>& manager = *lanes_[lane].manager;
    if (isAt(manager, candidate, id)) return static_cast<std::uint32_t>(candidate);
    const std::size_t index = candidate * lanes_.size() + lane;
    if (index >= lastRows_.size()) lastRows_.resize(index + index / 2 + 1, noRow);
    if (!isAt(manager, lastRows_[index], id)) lastRows_[index] = manager.rowOf(id);
    return lastRows_[index];
}

// How many of `rest` follow its first in every lane, or at once 1 if they are too few for a run.
template <class Map>
inline std::size_t Join<Map>::runLength(std::span<const std::uint64_t> rest,
                                        const std::uint32_t* rows, const TypeSets& sets) const {
    constexpr std::size_t ahead = shortestRun - 1;
    if (rest.size() <= ahead) return 1;
    for (std::size_t n = 0; n < lanes_.size(); ++n) {
        if (rows[n] != noRow && !isAt(*lanes_[n].manager, rows[n] + ahead, rest[ahead])) return 1;
    }

    // The goal doubles, so that no lane scans far past the point where another ends the run.
    std::size_t length = 1;
    while (length < rest.size()) {
        const std::size_t goal = (std::min)(rest.size(), 2 * length + 16);
        std::size_t reach = goal;
        const auto limitTo = [&](auto holds) {
            std::size_t agreed = length;
            while (agreed < reach && holds(EntityId{rest[agreed]})) ++agreed;
            reach = agreed;
        };
        for (std::size_t n = 0; n < lanes_.size(); ++n) {
            const ManagerBase<Map>* const manager = lanes_[n].manager;
            if (manager == nullptr || manager == driver_) continue;
            if (rows[n] == noRow) {
                limitTo([&](EntityId id) { return !sets.contains(id, manager->bit); });
            } else {
                const std::size_t available = (std::min)(reach, manager->len - rows[n]);
                reach = length + commonPrefix(&rest[length], manager->owner + rows[n] + length,
                                              available - length);
            }
        }
        if (!lanesTellAll_) maskFilter_.withTest(sets, limitTo);
        if (reach < goal) return reach;
        length = reach;
    }
    return length;
}

template <class Map>
auto Join<Map>::runEndingAfter(std::size_t position) const noexcept -> const Run* {
    return std::ranges::upper_bound(runs_.data(), &runs_.back(), position, {}, &Run::end);
}

template <class Map>
auto Join<Map>::runOfEntry(std::size_t index) const noexcept -> const Run& {
    return *std::ranges::lower_bound(runs_, index, {}, &Run::entry);
}

template <class Map>
MemoryUsage Join<Map>::memoryUsage() const {
    return memoryOf(candidates_) + memoryOf(runs_) + memoryOf(entries_) + memoryOf(lanes_) +
           memoryOf(drivers_) + indices_.memoryUsage() + maskFilter_.memoryUsage() +
           memoryOf(lastRows_);
}

}  // namespace triptych::dod
