// The links that `setParent` makes, by entity index. Siblings form a ring, so linking and unlinking
// take constant time. Nothing here recurses, and a World with no links stores nothing.
//
//   parent --firstChild--> a <-> b <-> c <-> (a)
#pragma once

#include <cstdint>
#include <vector>

#include <triptych/core/paged_array.hpp>

namespace triptych::detail {

class Hierarchy {
public:
    using Index = std::uint32_t;
    static constexpr Index none = ~Index{0};

    [[nodiscard]] bool mayInvolve(Index entity) const { return nodes_.reaches(entity); }
    [[nodiscard]] Index parentOf(Index child) const { return nodes_.get(child).parent; }
    [[nodiscard]] Index firstChild(Index parent) const { return nodes_.get(parent).firstChild; }
    [[nodiscard]] Index nextSibling(Index child) const;

    // Whether `entity` is `root` or one of its descendants.
    [[nodiscard]] bool isWithin(Index entity, Index root) const;

    [[nodiscard]] bool involves(Index entity) const {
        const Node node = nodes_.get(entity);
        return node.parent != none || node.firstChild != none;
    }

    void makeRoom(Index child, Index parent);
    void link(Index child, Index parent) noexcept;  // the child has no parent, and there is room
    void unlink(Index child);

    // The latest links and unlinks are remembered, so that a query can patch its order of visits.
    [[nodiscard]] std::uint64_t changeCount() const { return changeCount_; }
    [[nodiscard]] bool remembersChangesSince(std::uint64_t count) const {
        return changeCount_ - count <= latest_.size();
    }
    [[nodiscard]] Index childInChange(std::uint64_t number) const {
        return latest_[number & (latest_.size() - 1)];
    }

    void copyFrom(const Hierarchy& original);
    void takeFrom(Hierarchy& other) noexcept;  // which is left with no links

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const {
        return nodes_.memoryUsage() + memoryOf(latest_);
    }

private:
    struct Node {
        Index parent = none;
        Index firstChild = none;
        Index previous = none;
        Index next = none;
        bool operator==(const Node&) const = default;
    };

    [[nodiscard]] Index nextInSubtree(Index entity, Index root) const;
    void noteChange(Index child) { latest_[changeCount_++ & (latest_.size() - 1)] = child; }

    PagedArray<Node> nodes_;
    std::vector<Index> latest_;  // a ring, whose size is a power of two
    std::uint64_t changeCount_ = 0;
};

}  // namespace triptych::detail
