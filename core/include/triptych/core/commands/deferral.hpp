// Decides when a structural change happens.
//
// A query, a patch, an update, and every change that can run user code opens a scope. While one is
// open, changes go to the queue; when the outermost closes, the queue is applied in order.
//
// Invariant: whenever the user's code runs outside every scope, all its earlier changes have been
// applied, even if something threw on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/core/commands/queue.hpp>
#include <triptych/core/first_error.hpp>

namespace triptych::detail {

class Deferral {
public:
    // Applies commands until none is waiting. One that throws must have been taken first.
    using Apply = void (*)(void* world);

    Deferral(void* world, Apply apply) : world_(world), apply_(apply) {}

    [[nodiscard]] TRIPTYCH_INLINE bool isIdle() const { return depth_ == 0; }
    [[nodiscard]] unsigned depth() const { return depth_; }
    [[nodiscard]] bool isApplying() const { return applying_ != 0; }

    TRIPTYCH_INLINE void enter() { ++depth_; }

    // If this is true, the outermost scope has closed with something to do: call `settle`.
    [[nodiscard]] TRIPTYCH_INLINE bool leave() {
        return --depth_ == 0 && (queue_.hasWaiting() || errors_);
    }
    FirstError settle() noexcept;

    TRIPTYCH_INLINE CommandQueue& queue() { return queue_; }
    [[nodiscard]] TRIPTYCH_INLINE const CommandQueue& queue() const { return queue_; }

    // For a command that has just been taken: hides those behind it, until all that it queues has
    // been applied.
    void hideTheRest() noexcept;

    // Moves a worker's commands to the end of the queue. `onEach` is told of each beforehand.
    void takeFrom(CommandQueue& worker);
    using OnEach = void (*)(void* context, const Command& command);
    void onEachTaken(void* context, OnEach onEach) {
        onEachContext_ = context;
        onEach_ = onEach;
    }

    // An observer must be able to read what it is called for, whatever those before it have asked.
    // So until `endObserver`, it is not shown their changes to that entity's life or that type.
    void beginObserver(EntityId entity, ComponentID type) {
        observed_ = {entity, type, queue_.size()};
    }
    void endObserver() { observed_ = {}; }
    [[nodiscard]] const Command* visibleChange(EntityId entity, ComponentID type) const noexcept;

    // Deferred work outside every scope waits here, until the next flush.
    CommandQueue& flushQueue() { return flushQueue_; }

    // For a command: runs work(errors) outside every scope, with the commands behind it hidden.
    template <class F>
    void stepOutside(F work) noexcept {
        FirstError first = std::exchange(errors_, {});
        const std::size_t front = queue_.front();
        queue_.setFront(queue_.size());
        depth_ = 0;
        work(first);
        depth_ = 1;
        queue_.setFront(front);
        errors_ = first;
    }

    void dropAll();

    // So that a sanitizer stops a program that has kept what a queued `add` returned.
    void freeValuesOnceApplied() { freesValues_ = true; }

    // For user code whose exception must wait until the outermost scope closes.
    FirstError& errors() { return errors_; }

    // Grows whenever the queue has been emptied, and so holds no value of any other queue's.
    [[nodiscard]] std::uint64_t timesEmptied() const { return timesEmptied_; }

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    unsigned depth_ = 0;
    unsigned applying_ = 0;  // calls of `settle` on the stack
    CommandQueue queue_;
    CommandQueue flushQueue_;
    struct Hidden {
        std::size_t front;
        std::size_t end;
    };
    std::vector<Hidden> hidden_;
    struct Observed {
        EntityId entity = nullEntity;
        ComponentID type = noComponent;
        std::size_t firstOwnCommand = 0;
    };
    Observed observed_;
    FirstError errors_;
    std::uint64_t timesEmptied_ = 0;
    bool freesValues_ = false;
    void* world_;
    Apply apply_;
    void* onEachContext_ = nullptr;
    OnEach onEach_ = nullptr;
};

}  // namespace triptych::detail
