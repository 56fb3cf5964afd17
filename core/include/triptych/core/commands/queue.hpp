// Commands that wait their turn, in the order given, with their values in an arena.
//
//   commands_   [ applied ... | waiting ........ | room ..... ]
//                             ^ front_           ^ end_       ^ limit_
//
// Deferred work gets a queue of its own for free: `front_` jumps to the end while it runs, which
// hides the commands behind it, and jumps back afterwards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/core/commands/arena.hpp>
#include <triptych/core/commands/command.hpp>

namespace triptych::detail {

class CommandQueue {
public:
    CommandQueue() = default;
    CommandQueue(CommandQueue&&) = default;  // only so that a vector of them can grow

    [[nodiscard]] TRIPTYCH_INLINE bool hasWaiting() const { return front_ != end_; }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE std::span<const Command> waiting() const {
        return {front_, end_};
    }

    [[nodiscard]] TRIPTYCH_INLINE bool hasRoom() const { return end_ != limit_; }
    template <class... Ts>
    [[nodiscard]] TRIPTYCH_INLINE bool hasRoomFor(std::ptrdiff_t commands) const {
        return limit_ - end_ >= commands && values_.hasRoom((0 + ... + Arena::roomFor<Ts>));
    }
    TRIPTYCH_INLINE void makeRoom() {
        if (!hasRoom()) [[unlikely]]
            grow(1);
    }

    TRIPTYCH_RELEASE_INLINE void push(const Command& command) {
        makeRoom();
        *end_++ = command;
    }

    // These two are for a caller that has asked `hasRoomFor`.
    TRIPTYCH_INLINE void pushUnchecked(const Command& command) { *end_++ = command; }
    template <class T>
    TRIPTYCH_INLINE T* pushUnchecked(Command command, const T& plain) {
        command.value = values_.take(sizeof(T), alignof(T));
        pushUnchecked(command);
        return ::new (command.value) T(plain);
    }

    // Returns the waiting value, which stays where it is until the command is applied or dropped.
    template <class T>
    TRIPTYCH_RELEASE_INLINE std::decay_t<T>* push(Command command, T&& value) {
        using Value = std::decay_t<T>;
        makeRoom();  // first, so that no value is built and then lost
        command.value = values_.allocate(sizeof(Value), alignof(Value));
        auto* const built = ::new (command.value) Value(static_cast<T&&>(value));
        push(command);  // behind any that the constructor queued
        return built;
    }

    // The same, from a value of the type that the command describes.
    void pushCopy(Command command, const void* original);
    void pushMoved(Command command, void* original);

    // The caller must dispose of its value.
    TRIPTYCH_INLINE Command take() {
        Command& next = *front_++;
        const Command taken = next;
        next.info = nullptr;
        return taken;
    }
    TRIPTYCH_INLINE void skip(std::size_t plainCommands) { front_ += plainCommands; }

    [[nodiscard]] std::size_t front() const {
        return static_cast<std::size_t>(front_ - commands_.data());
    }
    [[nodiscard]] std::size_t size() const {
        return static_cast<std::size_t>(end_ - commands_.data());
    }
    void setFront(std::size_t position) { front_ = commands_.data() + position; }

    // Forgets the commands from `position` on, which have all been taken or dropped.
    void truncate(std::size_t position);

    // Ends every value, hidden ones too, and leaves commands that do nothing.
    void drop();
    void clear() {
        drop();
        truncate(0);
    }

    // Moves the other queue's commands to the end of this one. Their values stay in its arena.
    void splice(CommandQueue& other);

    // Reuses the arena if the queue is empty. No other queue may still hold spliced commands.
    void recycle() {
        if (size() == 0) values_.reset();
    }
    void freeSpareValues() { values_.shrinkToFit(); }

    // The last waiting add or remove of `type` that affects `entity`, or null.
    const Command* latest(EntityId entity, ComponentID type);

    // The same, for a reader. It is quick only after `keepIndexed`, from which on the queue grants
    // its room a few commands at a time, and extends the index with each grant.
    [[nodiscard]] const Command* peek(EntityId entity, ComponentID type) const noexcept;
    void keepIndexed() { keptIndexed_ = true; }

    // The last waiting command of each type, where that is an add to `entity`. Oldest first.
    [[nodiscard]] std::vector<const Command*> addsTo(EntityId entity) const;

    // Those of all the waiting commands of this entity and type.
    std::vector<const void*> valuesOf(EntityId entity, ComponentID type);

    void extendIndex();  // makes the calls that read quick, for the commands so far

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    void grow(std::size_t more);
    void setCapacity(std::size_t capacity);
    void grantRoom();
    [[nodiscard]] std::size_t bucketOf(EntityId entity, ComponentID type) const;
    [[nodiscard]] std::uint32_t find(EntityId entity, ComponentID type) const;

    std::vector<Command> commands_;
    Command* front_ = nullptr;
    Command* end_ = nullptr;
    Command* limit_ = nullptr;
    Arena values_;

    // A hash table of chains, newest first, built only when someone asks. Without it, one getOrAdd
    // per entity would be quadratic. A link is a position plus one.
    std::vector<std::uint32_t> buckets_;
    std::vector<std::uint32_t> older_;  // by position, for the commands indexed so far
    std::vector<ComponentID> types_;
    bool keptIndexed_ = false;
};

}  // namespace triptych::detail
