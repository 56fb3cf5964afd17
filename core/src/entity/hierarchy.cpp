#include <triptych/core/entity/hierarchy.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

namespace triptych::detail {

Hierarchy::Index Hierarchy::nextSibling(Index child) const {
    const Node node = nodes_.get(child);
    return node.next == firstChild(node.parent) ? none : node.next;
}

Hierarchy::Index Hierarchy::nextInSubtree(Index entity, Index root) const {
    if (firstChild(entity) != none) return firstChild(entity);
    while (entity != root && nextSibling(entity) == none) entity = parentOf(entity);
    return entity == root ? none : nextSibling(entity);
}

// Climbs from `entity`, but no more steps than the subtree has members. Otherwise building a long
// chain from the top would be quadratic.
bool Hierarchy::isWithin(Index entity, Index root) const {
    if (parentOf(root) == entity) return false;
    for (Index member = root; entity != none && member != none;
         member = nextInSubtree(member, root)) {
        if (entity == root) return true;
        entity = parentOf(entity);
    }
    return false;
}

// With more changes than the ring holds, a query may as well begin again.
void Hierarchy::makeRoom(Index child, Index parent) {
    constexpr std::size_t nodesPerChange = 8;
    constexpr std::size_t smallestRing = 16;
    nodes_.makeRoom(std::max(child, parent), 2);
    const std::size_t wanted =
        std::max(smallestRing, nodes_.memoryUsage().used / sizeof(Node) / nodesPerChange);
    if (latest_.size() >= wanted) return;
    latest_.resize(std::bit_ceil(wanted));
    changeCount_ += latest_.size() + 1;  // its entries are in the wrong places now, so forget them
}

void Hierarchy::link(Index child, Index parent) noexcept {
    Node& node = nodes_[child];  // no page moves, since there is room
    Index& first = nodes_[parent].firstChild;
    node.parent = parent;
    noteChange(child);
    if (first == none) {
        first = node.previous = node.next = child;
        return;
    }
    node.next = first;
    node.previous = nodes_[first].previous;
    nodes_[node.previous].next = child;
    nodes_[node.next].previous = child;
}

void Hierarchy::unlink(Index child) {
    if (parentOf(child) == none) return;
    noteChange(child);
    Node& node = nodes_[child];
    Index& first = nodes_[node.parent].firstChild;
    if (first == child) first = node.next == child ? none : node.next;
    nodes_[node.previous].next = node.next;
    nodes_[node.next].previous = node.previous;
    const Index parent = node.parent;
    node.parent = node.previous = node.next = none;
    nodes_.trim(child);
    nodes_.trim(parent);
}

void Hierarchy::shrinkToFit() {
    nodes_.shrinkToFit();
    if (!mayInvolve(0)) latest_ = std::vector<Index>();
}

void Hierarchy::copyFrom(const Hierarchy& original) { *this = Hierarchy(original); }
void Hierarchy::takeFrom(Hierarchy& other) noexcept { *this = std::exchange(other, {}); }

}  // namespace triptych::detail
