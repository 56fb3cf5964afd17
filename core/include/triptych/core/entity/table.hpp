// One slot per entity index: the slot's version and stage, beside whatever the backend needs to
// find the entity's components. They share a slot so that one cache line both checks a handle and
// locates its data.
//
//   index     0        1        2        3
//   slots_  [v1 live][v4 free][v2 live][v3 free]      free_ = {3, 1}: index 1 is reused first
//
// free --acquire--> pending --place--> live --release--> free, one version on (or retired)
//
// A pending entity was created inside a query: its handle is valid, but no backend knows it yet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/core/entity/id.hpp>
#include <triptych/core/first_error.hpp>
#include <triptych/core/memory_usage.hpp>
#include <triptych/core/misuse.hpp>

namespace triptych {

template <class Record>
class EntityTable {
    struct Slot;

public:
    // What a backend uses.

    TRIPTYCH_INLINE Record& operator[](EntityId id) { return slots_[indexOf(id)].record; }
    TRIPTYCH_INLINE const Record& operator[](EntityId id) const {
        return slots_[indexOf(id)].record;
    }
    Record& at(std::size_t index) { return slots_[index].record; }
    [[nodiscard]] const Record& at(std::size_t index) const { return slots_[index].record; }

    [[nodiscard]] std::size_t slotCount() const { return slotCount_; }
    [[nodiscard]] std::size_t liveCount() const { return live_; }
    [[nodiscard]] TRIPTYCH_INLINE bool isLive(EntityId id) const { return is(id, Live); }
    [[nodiscard]] bool isLiveAt(std::size_t index) const { return stageAt(index) == Live; }

    // Null unless the entity is live.
    [[nodiscard]] TRIPTYCH_INLINE Record* findLive(EntityId id) {
        Slot* const first = slots_.data();  // before the test, so that it can leave a loop
        return isLive(id) ? &first[indexOf(id)].record : nullptr;
    }

    // A view that a loop can keep in registers. It lasts until an entity is created.
    struct SlotView {
        const Slot* first;
        std::size_t count;

        TRIPTYCH_INLINE void prefetch(EntityId id) const {
            if (indexOf(id) < count) [[likely]]
                TRIPTYCH_PREFETCH(first + indexOf(id));
        }
        [[nodiscard]] TRIPTYCH_INLINE const Record* findLive(EntityId id) const {
            if (indexOf(id) >= count) return nullptr;
            const Slot& slot = first[indexOf(id)];
            return slot.state == stateOf(id, Live) ? &slot.record : nullptr;
        }
    };
    [[nodiscard]] TRIPTYCH_INLINE SlotView slotView() const { return {slots_.data(), slotCount_}; }

    [[nodiscard]] EntityId idAt(std::size_t index) const {
        return makeEntityId(static_cast<std::uint32_t>(index), slots_[index].state >> stageBits);
    }

    // What the World uses.

    [[nodiscard]] bool isPending(EntityId id) const { return is(id, Pending); }
    [[nodiscard]] TRIPTYCH_INLINE bool isValid(EntityId id) const {
        return indexOf(id) < slotCount_ &&
               (slots_[indexOf(id)].state | Pending) == stateOf(id, Pending);
    }

    [[nodiscard]] EntityId occupant(std::size_t index) const {
        return index < slots_.size() && stageAt(index) <= Pending ? idAt(index) : nullEntity;
    }

    TRIPTYCH_RELEASE_INLINE EntityId acquire() {
        if (free_.empty()) {
            requireRoom(1);
            slots_.emplace_back().state = freshState(Pending);
            return freshIdAt(slotCount_++);
        }
        const EntityId id = idAt(free_.back());
        free_.pop_back();
        set(id, Pending);
        return id;
    }

    // Like `acquire` and `place`, `count` times, where recordOf(i, id) is the i-th entity's record.
    // Appends handleOf(id) to `handles` for each.
    template <class RecordOf, class Handle, class HandleOf>
    void acquireLive(std::size_t count, RecordOf recordOf, std::vector<Handle>& handles,
                     HandleOf handleOf) {
        std::size_t reused = 0;
        for (; reused < count && !free_.empty(); ++reused) {
            const EntityId id = acquire();
            place(id);
            (*this)[id] = recordOf(reused, id);
            handles.push_back(handleOf(id));
        }
        const std::size_t fresh = count - reused;
        requireRoom(fresh);
        const auto freshId = [first = slotCount_](std::size_t i) { return freshIdAt(first + i); };
        appendMade(slots_, fresh, [=](std::size_t i) {
            return Slot{recordOf(reused + i, freshId(i)), freshState(Live)};
        });
        appendMade(handles, fresh, [=](std::size_t i) { return handleOf(freshId(i)); });
        slotCount_ += fresh;
        live_ += fresh;
    }

    void requireRoom(std::size_t more) const {
        if (more > indexOf(nullEntity) - slotCount_) [[unlikely]] {
            reportMisuse({"create"}, "a World holds at most 4,294,967,295 entities",
                         "ask for fewer");
        }
    }

    // Undoes the last `acquire`, so that the next gives the same id.
    void giveBack(EntityId id) noexcept {
        if (free_.empty() && id == freshIdAt(slotCount_ - 1)) {
            slots_.pop_back();
            --slotCount_;
        } else {
            set(id, Free);
            free_.push_back(indexOf(id));  // there is room, since it came from there
        }
    }

    void place(EntityId id) {
        set(id, Live);
        ++live_;
    }

    template <class IdOf>
    TRIPTYCH_RELEASE_INLINE void placeEach(std::size_t count, IdOf idOf) {
        Slot* const first = slots_.data();
        for (std::size_t i = 0; i < count; ++i) first[indexOf(idOf(i))].state -= Pending - Live;
        live_ += count;
    }

    TRIPTYCH_RELEASE_INLINE void release(EntityId id) noexcept {
        if (isLiveAt(indexOf(id))) --live_;
        const bool isFull = free_.size() == free_.capacity();
        if (versionOf(id) == lastVersion || (isFull && !growFreeList())) [[unlikely]] {
            set(id, Retired);
            return;
        }
        const std::uint32_t index = indexOf(id);  // GCC may not inline the push of a temporary
        set(makeEntityId(index, versionOf(id) + 1), Free);
        free_.push_back(index);
    }

    void presetVersion(std::uint32_t index, std::uint32_t version) {
        if (index >= slots_.size() || stageAt(index) != Free || version > lastVersion ||
            version < versionOf(idAt(index))) {
            reportMisuse({"presetVersion"}, "the slot is not free, or the version is out of range",
                         "destroy its entity, flush, and only move the version forward");
        }
        set(makeEntityId(index, version), Free);
    }

    [[nodiscard]] const std::vector<std::uint32_t>& freeList() const { return free_; }

    // For a new table. Every slot that is neither free nor retired becomes pending. Saves of
    // format 1 have versions from 0.
    void assign(const std::vector<std::uint32_t>& versions, const std::vector<std::uint32_t>& free,
                const std::vector<std::uint32_t>& retired) {
        free_.reserve(free.size());
        slots_.resize(versions.size());
        slotCount_ = versions.size();
        for (std::uint32_t index = 0; index < slotCount_; ++index) {
            set(makeEntityId(index, versions[index]), Pending);
        }
        for (const std::uint32_t index : free) set(idAt(index), Free);
        for (const std::uint32_t index : retired) set(idAt(index), Retired);
        free_ = free;
    }

    void reserve(std::size_t more) {
        if (more <= free_.size()) return;
        requireRoom(more - free_.size());
        reserveMore(slots_, more - free_.size());
    }

    // Free slots stay, because they remember their versions.
    void shrinkToFit() {
        shrink(slots_);
        shrink(free_);
    }

    [[nodiscard]] MemoryUsage memoryUsage() const {
        return {live_ * sizeof(Slot), (memoryOf(slots_) + memoryOf(free_)).held};
    }

    [[nodiscard]] bool isConsistent() const {
        std::size_t counts[Retired + 1] = {};
        for (std::size_t index = 0; index < slots_.size(); ++index) ++counts[stageAt(index)];
        for (const std::uint32_t index : free_) {
            if (stageAt(index) != Free) return false;
        }
        return counts[Live] == live_ && counts[Free] == free_.size();
    }

private:
    enum Stage : std::uint8_t { Live, Pending, Free, Retired };
    static constexpr unsigned stageBits = 2;

    struct Slot {
        TRIPTYCH_MAY_BE_EMPTY Record record;
        std::uint32_t state;  // version << stageBits | stage
    };

    TRIPTYCH_INLINE static EntityId freshIdAt(std::size_t index) {
        return EntityId{(std::uint64_t{firstVersion} << 32) + index};
    }
    static constexpr std::uint32_t freshState(Stage stage) {
        return (firstVersion << stageBits) | stage;
    }

    // Computed in 64 bits, so that a version beyond the last matches no slot.
    TRIPTYCH_INLINE static std::uint64_t stateOf(EntityId id, Stage stage) {
        return (std::uint64_t{versionOf(id)} << stageBits) | stage;
    }

    [[nodiscard]] TRIPTYCH_INLINE bool is(EntityId id, Stage stage) const {
        return indexOf(id) < slotCount_ && slots_[indexOf(id)].state == stateOf(id, stage);
    }

    // With no memory for the free list, a slot is retired, and its entity still dies.
    TRIPTYCH_NOINLINE bool growFreeList() noexcept {
        return detail::succeeds([this] { return reserveMore(free_, 1), true; });
    }

    void set(EntityId id, Stage stage) {
        slots_[indexOf(id)].state = static_cast<std::uint32_t>(stateOf(id, stage));
    }

    [[nodiscard]] Stage stageAt(std::size_t index) const {
        return static_cast<Stage>(slots_[index].state & ((1U << stageBits) - 1));
    }

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    std::size_t slotCount_ = 0;  // slots_.size() costs a division, in every check of a handle
    std::size_t live_ = 0;
};

}  // namespace triptych
