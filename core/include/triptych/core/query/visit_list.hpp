// The visits of a query whose callback takes a FromParent: a row for each match, in order, with the
// addresses of its own components and then of its parent's.
//
// Any structural change may move values, but most move few. So the list keeps what the storage's
// last walk gave, and remakes only the rows of what differs in the next:
//
//   last walk   a:100  b:108  c:116  d:124           (id:address)
//   this walk   a:100  d:108  c:116  e:124           b has died, d has moved and e is new
//   changed     b d e, those whose link has changed, and the descendants of them all
//
// The order depends on no history, so a list that was patched equals one that was made anew.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/core/query/index_set.hpp>
#include <triptych/core/query/index_sorter.hpp>
#include <triptych/core/query/parents_first.hpp>

namespace triptych::detail {

// A struct, because a compiler must assume that storing a bare void* changes any other pointer.
struct Address {
    const void* value;
};

class VisitList {
public:
    // Which of a row's addresses the caller must find after an update.
    enum class Needs : std::uint8_t {
        All,      // the row is new
        Parents,  // no walk shows whether those have moved, as when the parent does not match
        Nothing,
    };
    struct Row {
        std::uint32_t depth;
        std::uint32_t index;
        Needs needs;
    };
    struct Shape {
        std::size_t walked;     // words for each match of a walk: its id, then addresses
        std::size_t addresses;  // in a row
        bool parentsFirst;      // or else the rows are in the order of the walk
    };

    // Room to work in, which all the lists of a World share.
    struct Scratch {
        ParentsFirstSorter sorter;
        IndexSorter byIndex;
        IndexSet isChanged;
        std::vector<std::uint32_t> changed;
        std::vector<std::uint32_t> arrivals;  // the indices of the new rows

        [[nodiscard]] MemoryUsage memoryUsage() const;
    };

    VisitList();
    ~VisitList();
    VisitList(const VisitList&) = delete;
    VisitList& operator=(const VisitList&) = delete;

    // For the caller to fill before each update.
    std::vector<std::uint64_t>& nextWalk() { return walk_; }
    void update(Shape shape, const Hierarchy& hierarchy, std::size_t slotCount, Scratch& scratch);

    [[nodiscard]] MemoryUsage memoryUsage() const;

    std::vector<Row> rows;
    std::vector<Address> addresses;

private:
    bool findChanged(const Hierarchy& hierarchy, std::size_t slotCount, Scratch& scratch) const;
    void removeRows(const IndexSet& isChanged);
    void insertRows(const Hierarchy& hierarchy, std::size_t slotCount, Scratch& scratch);
    void moveRows(std::size_t begin, std::size_t end, std::size_t to);
    void resize(std::size_t count);

    Shape shape_{};
    std::vector<std::uint64_t> walk_;
    std::vector<std::uint64_t> lastWalk_;
    std::uint64_t linkChangesSeen_ = 0;
    bool isWhole_ = false;  // false after an update that ran out of memory
};

}  // namespace triptych::detail
