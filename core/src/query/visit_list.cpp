#include <triptych/core/query/visit_list.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace triptych::detail {
namespace {

// What one walk gave: `width` words for each match.
struct Walked {
    std::span<const std::uint64_t> words;
    std::size_t width;
    std::size_t count = words.size() / width;

    [[nodiscard]] const std::uint64_t* at(std::size_t match) const {
        return words.data() + match * width;
    }
    [[nodiscard]] EntityId idAt(std::size_t match) const { return EntityId{*at(match)}; }
};

// How many matches are the same in both, from these two on. It goes by blocks while it can.
std::size_t countSame(const Walked& last, std::size_t old, const Walked& now, std::size_t next) {
    const std::size_t most = std::min(last.count - old, now.count - next);
    std::size_t same = 0;
    const auto skip = [&](std::size_t block) {
        const std::size_t bytes = block * now.width * sizeof(std::uint64_t);
        while (same + block <= most &&
               std::memcmp(last.at(old + same), now.at(next + same), bytes) == 0) {
            same += block;
        }
    };
    skip(64);
    skip(1);
    return same;
}

// Calls note(index) for at least each match that is not the same in both walks. Past a difference,
// it looks ahead in the last walk for the match that it has come to. It does so further and less
// often the longer it finds none, which keeps the search linear.
template <class Note>
void compare(const Walked& last, const Walked& now, Note note) {
    constexpr std::size_t reachPerMiss = 16;
    std::size_t old = 0;
    std::size_t misses = 0;
    for (std::size_t next = 0; next < now.count;) {
        if (const std::size_t same = countSame(last, old, now, next)) {
            old += same;
            next += same;
            misses = 0;
            continue;
        }
        const std::size_t reach = std::has_single_bit(++misses) ? misses * reachPerMiss : 0;
        const std::size_t end = std::min(old + reach, last.count);
        std::size_t found = old + 1;
        while (found < end && !std::equal(now.at(next), now.at(next + 1), last.at(found))) ++found;
        if (found >= end) {
            note(indexOf(now.idAt(next++)));
            continue;
        }
        for (; old < found; ++old) note(indexOf(last.idAt(old)));
    }
    for (; old < last.count; ++old) note(indexOf(last.idAt(old)));
}

}  // namespace

VisitList::VisitList() = default;
VisitList::~VisitList() = default;

void VisitList::update(Shape shape, const Hierarchy& hierarchy, std::size_t slotCount,
                       Scratch& scratch) {
    shape_ = shape;
    const Walked now{walk_, shape.walked};
    const bool wasWhole = std::exchange(isWhole_, false);
    if (shape.parentsFirst) {
        const bool patches = wasWhole && findChanged(hierarchy, slotCount, scratch);
        patches ? removeRows(scratch.isChanged) : resize(0);
        const auto forEachArrival = [&](auto insert) {
            for (std::size_t match = 0; match < now.count; ++match) {
                const EntityId id = now.idAt(match);
                if (!patches || scratch.isChanged.contains(indexOf(id))) insert(id);
            }
        };
        scratch.byIndex.sort(patches ? scratch.changed.size() : now.count, slotCount,
                             forEachArrival);
        insertRows(hierarchy, slotCount, scratch);
        walk_.swap(lastWalk_);
    } else {
        resize(now.count);
        for (std::size_t match = 0; match < now.count; ++match) {
            rows[match] = {0, indexOf(now.idAt(match)), Needs::All};
        }
    }

    constexpr std::size_t fewRows = 4096;
    if (rows.capacity() > fewRows + 4 * rows.size()) {  // a crowd has left
        shrink(rows);
        shrink(addresses);
        shrink(lastWalk_);
        walk_ = std::vector<std::uint64_t>();
    }
    linkChangesSeen_ = hierarchy.changeCount();
    isWhole_ = true;
}

// False if it is better, or necessary, to begin again.
bool VisitList::findChanged(const Hierarchy& hierarchy, std::size_t slotCount,
                            Scratch& scratch) const {
    if (!hierarchy.remembersChangesSince(linkChangesSeen_)) return false;
    std::vector<std::uint32_t>& changed = scratch.changed;
    changed.clear();
    scratch.isChanged.reset(slotCount);
    const auto note = [&](std::uint32_t index) {
        if (scratch.isChanged.contains(index)) return;
        scratch.isChanged.insert(index);
        changed.push_back(index);
    };
    compare({lastWalk_, shape_.walked}, {walk_, shape_.walked}, note);
    for (auto change = linkChangesSeen_; change < hierarchy.changeCount(); ++change) {
        note(hierarchy.childInChange(change));
    }
    // Their descendants may have another depth, or a parent that has moved.
    for (std::size_t next = 0; next < changed.size(); ++next) {
        if (changed.size() > rows.size() / 2) return false;
        for (auto child = hierarchy.firstChild(changed[next]); child != Hierarchy::none;
             child = hierarchy.nextSibling(child)) {
            note(child);
        }
    }
    return true;
}

void VisitList::removeRows(const IndexSet& isChanged) {
    const auto leaves = [&](const Row& row) { return isChanged.contains(row.index); };
    std::size_t kept = 0;
    for (std::size_t begin = 0; begin < rows.size();) {
        const std::span<const Row> rest = std::span(rows).subspan(begin);
        const auto staying =
            static_cast<std::size_t>(std::ranges::find_if(rest, leaves) - rest.begin());
        moveRows(begin, begin + staying, kept);
        kept += staying;
        begin += staying + 1;
    }
    resize(kept);
}

// Merges from the back, so that each row moves once.
void VisitList::insertRows(const Hierarchy& hierarchy, std::size_t slotCount, Scratch& scratch) {
    std::vector<std::uint32_t>& arrivals = scratch.arrivals;
    arrivals.clear();
    scratch.byIndex.forEach(
        [&](std::size_t index) { arrivals.push_back(static_cast<std::uint32_t>(index)); });
    const auto sorted = scratch.sorter.order(hierarchy, slotCount, arrivals);

    const auto turnOf = [](const Row& row) { return std::pair(row.depth, row.index); };
    std::size_t unmoved = rows.size();
    resize(rows.size() + sorted.size());
    for (std::size_t left = sorted.size(); left > 0; --left) {
        const Row row{sorted[left - 1].depth, arrivals[sorted[left - 1].place], Needs::All};
        const std::span<const Row> earlier(rows.data(), unmoved);
        const auto before = static_cast<std::size_t>(
            std::ranges::lower_bound(earlier, turnOf(row), {}, turnOf) - earlier.begin());
        moveRows(before, std::exchange(unmoved, before), before + left);
        rows[before + left - 1] = row;
    }
}

void VisitList::moveRows(std::size_t begin, std::size_t end, std::size_t to) {
    if (begin == end || begin == to) return;
    const std::size_t width = shape_.addresses;
    std::memmove(&rows[to], &rows[begin], (end - begin) * sizeof(Row));
    std::memmove(&addresses[to * width], &addresses[begin * width],
                 (end - begin) * width * sizeof(Address));
}

void VisitList::resize(std::size_t count) {
    addresses.resize(count * shape_.addresses);
    rows.resize(count);
}

MemoryUsage VisitList::memoryUsage() const {
    return memoryOf(rows) + memoryOf(addresses) + memoryOf(walk_) + memoryOf(lastWalk_);
}

MemoryUsage VisitList::Scratch::memoryUsage() const {
    return sorter.memoryUsage() + byIndex.memoryUsage() + isChanged.memoryUsage() +
           memoryOf(changed) + memoryOf(arrivals);
}

}  // namespace triptych::detail
