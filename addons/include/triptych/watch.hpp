// Learns what happened to one component type by keeping a copy of every value, and comparing. So it
// needs no help from the World, and sees a write whatever route it took.
//
//   row          0      1      2      3      4
//   the copies  a:7    c:5    b:2    d:4     -
//   the World   a:7     -     b:1     -     e:4
//   marks_       -    Unseen Differs Unseen Differs     changed b, removed c d, added e
//
// There is a row for each entity index that has a value. A poll marks each row Unseen, lets a query
// correct the marks, and then reports those that are left.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>
#include <vector>

#include <triptych/addons/same_value.hpp>
#include <triptych/core/paged_array.hpp>
#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// Each list is by ascending index. An entity is in one of them at most.
struct Changes {
    std::vector<EntityId> added;
    std::vector<EntityId> changed;
    std::vector<EntityId> removed;

    [[nodiscard]] bool empty() const { return added.empty() && changed.empty() && removed.empty(); }
};

namespace detail {

// The half of a Watch that does not depend on its type: whose value each copy is, and its news.
class WatchedIds {
protected:
    enum Mark : std::uint8_t { Unseen = 1, Differs = 2 };
    static constexpr std::size_t stride = sizeof(std::uint64_t);  // marks are read so many at once

    static constexpr std::uint32_t noRow = ~std::uint32_t{0};

    void beginPoll() {
        constexpr std::uint64_t allUnseen = 0x0101'0101'0101'0101;
        std::uint8_t* const marks = marks_.data();
        std::size_t row = 0;
        for (const std::size_t size = owners_.size(); row + stride <= size; row += stride) {
            const std::uint64_t word = wordAt(marks + row) | allUnseen;
            std::memcpy(marks + row, &word, stride);
        }
        for (; row < owners_.size(); ++row) marks[row] |= Unseen;
    }

    [[nodiscard]] std::uint32_t rowOf(EntityId id) const { return rows_.get(indexOf(id)) - 1; }

    // `owners_` goes last, since its size says that there is room.
    std::uint32_t addRow(EntityId id) {
        const auto row = static_cast<std::uint32_t>(owners_.size());
        rows_.makeRoom(indexOf(id), 1);
        marks_.resize((row / stride + 1) * stride);
        known_.resize(row + std::size_t{1});
        known_[row] = {nullEntity, indexOf(id)};
        owners_.push_back(nullEntity);
        rows_[indexOf(id)] = row + 1;
        return row;
    }

    // The last row takes its place.
    void dropRow(std::uint32_t row) noexcept {
        const std::uint32_t index = known_[row].index;
        owners_[row] = owners_.back();
        known_[row] = known_[owners_.size() - 1];
        owners_.pop_back();
        rows_[known_[row].index] = row + 1;
        rows_[index] = 0;
        rows_.trim(index);
    }

    void shrinkToFit() {
        known_.resize(owners_.size());
        marks_.resize((owners_.size() / stride + 1) * stride);
        shrink(known_);
        shrink(marks_);
        shrink(owners_);
        rows_.shrinkToFit();
        marked_ = std::vector<std::uint32_t>();
        changes_ = Changes();
    }

    // Leaves the rows that have news in `marked_`, by ascending index.
    const Changes& endPoll() {
        marked_.clear();
        const std::uint8_t* const marks = marks_.data();
        for (std::size_t first = 0, size = owners_.size(); first < size; first += stride) {
            if (wordAt(marks + first) == 0) continue;
            for (std::size_t row = first; row != first + stride; ++row) {
                if (marks[row] != 0) marked_.push_back(static_cast<std::uint32_t>(row));
            }
        }
        const auto byIndex = [this](std::uint32_t a, std::uint32_t b) {
            return known_[a].index < known_[b].index;
        };
        if (!std::is_sorted(marked_.begin(), marked_.end(), byIndex))
            std::sort(marked_.begin(), marked_.end(), byIndex);

        changes_.added.clear();
        changes_.changed.clear();
        changes_.removed.clear();
        for (const std::uint32_t row : marked_) report(row);
        // Only now, so that a poll which throws leaves its news for the next.
        for (const std::uint32_t row : marked_) {
            known_[row].owner = owners_[row];
            marks_[row] = 0;
        }
        return changes_;
    }

    std::vector<EntityId> owners_;     // null where there is no copy
    std::vector<std::uint8_t> marks_;  // padded with zeros to whole strides
    std::vector<std::uint32_t> marked_;

private:
    static std::uint64_t wordAt(const std::uint8_t* bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, stride);
        return word;
    }

    void report(std::size_t row) {
        if ((marks_[row] & Unseen) != 0) owners_[row] = nullEntity;
        const EntityId before = known_[row].owner;
        const EntityId now = owners_[row];
        if (before != nullEntity)
            (before == now ? changes_.changed : changes_.removed).push_back(before);
        if (now != nullEntity && now != before) changes_.added.push_back(now);
    }

    struct Known {
        EntityId owner;  // as the caller knows it
        std::uint32_t index;
    };
    std::vector<Known> known_;
    PagedArray<std::uint32_t> rows_;  // by entity index, plus one
    Changes changes_;
};

// A std::vector of values that cannot be assigned claims that it can be.
template <class... Enclosing>
struct AssignableParts {
    template <class T>
    static constexpr bool accepts = [] {
        if constexpr ((std::is_same_v<T, Enclosing> || ...) || std::is_void_v<T>) {
            return true;
        } else if constexpr (!std::is_copy_assignable_v<T> || !HasParts<T> ||
                             std::is_trivially_copyable_v<T> ||
                             requires { typename T::key_type; }) {
            return std::is_copy_assignable_v<T>;
        } else {
            return everyPart<T, AssignableParts<T, Enclosing...>>();
        }
    }();
};

template <class T>
constexpr bool checkWatchable() {
    if constexpr (checkComponent<T>()) {
        static_assert(clonable<T>,
                      "A watch keeps a copy of each value, and this type cannot be copied: move "
                      "what you want to watch into a component of its own.");
        if constexpr (clonable<T>) {
            static_assert(anatomy::isComparable<T>(),
                          "A watch compares values, and this type or one of its members is neither "
                          "a plain aggregate nor has an operator== of its own: give it one.");
            return anatomy::isComparable<T>();
        }
    }
    return false;
}

}  // namespace detail

// It must not be polled after its World has died.
template <class T, class World>
class Watch : detail::WatchedIds {
    using Value = std::remove_const_t<T>;

public:
    explicit Watch(const World& world) : world_(&world) { poll(); }

    // What has happened since the last poll, or since the watch was made. The next poll reuses the
    // lists.
    const Changes& poll() {
        if (copies_.size() > 64 + 8 * owners_.size()) {
            copies_.resize(owners_.size());
            shrink(copies_);
            shrinkToFit();
        }
        beginPoll();
        if constexpr (detail::checkWatchable<Value>()) {
            compare(ComponentQuery());
            compare(ComponentQuery().with<components::Disabled>());
        }
        const Changes& changes = endPoll();
        dropEmptyRows();
        return changes;
    }

private:
    // Copied into a local, so that the loop keeps it in registers.
    struct Arrays {
        std::size_t size;
        const EntityId* owners;
        const std::optional<Value>* copies;
        std::uint8_t* marks;
    };
    Arrays arrays() { return {owners_.size(), owners_.data(), copies_.data(), marks_.data()}; }

    // A query mostly visits in the order of the last, so the next row is tried first.
    void compare(const ComponentQuery& conditions) {
        Arrays at = arrays();
        std::size_t row = 0;
        world_->query(conditions, [&](EntityId id, const Value& value) TRIPTYCH_INLINE_LAMBDA {
            if (row >= at.size || at.owners[row] != id) [[unlikely]]
                row = rowOf(id);
            if (row < at.size && at.owners[row] == id &&
                detail::anatomy::surelySame(*at.copies[row], value)) [[likely]] {
                at.marks[row] &= Differs;
            } else {
                row = lookCloser(id, value);
                at = arrays();
            }
            ++row;
        });
    }

    // From the back, so that the row which fills a hole is one that stays.
    void dropEmptyRows() {
        std::erase_if(marked_, [this](std::uint32_t row) { return owners_[row] != nullEntity; });
        std::sort(marked_.rbegin(), marked_.rend());
        for (const std::uint32_t row : marked_) {
            dropRow(row);
            std::optional<Value>& last = copies_[owners_.size()];
            if (row != owners_.size()) copies_[row].emplace(std::move(*last));
            last.reset();
        }
    }

    TRIPTYCH_NOINLINE std::uint32_t lookCloser(EntityId id, const Value& value) {
        std::uint32_t row = rowOf(id);
        if (row == noRow) {
            if (copies_.size() == owners_.size()) copies_.emplace_back();
            row = addRow(id);
        }
        std::optional<Value>& copy = copies_[row];
        if (owners_[row] == id && detail::anatomy::sameValue(*copy, value)) {
            marks_[row] &= Differs;
            return row;
        }
        marks_[row] = Differs;
        owners_[row] = nullEntity;  // in case copying throws
        if constexpr (detail::AssignableParts<>::accepts<Value>) {
            copy = value;  // which reuses a string's or a vector's memory
        } else {
            copy.emplace(value);
        }
        owners_[row] = id;
        return row;
    }

    const World* world_;
    std::vector<std::optional<Value>> copies_;
};

template <class T, class S>
[[nodiscard]] Watch<T, BasicWorld<S>> watch(const BasicWorld<S>& world) {
    return Watch<T, BasicWorld<S>>(world);
}

}  // namespace triptych
