#include <triptych/core/commands/deferral.hpp>

namespace triptych::detail {

// What a command queues goes to the end of the same queue, so a long chain of consequences is a
// longer loop and not a deeper stack.
FirstError Deferral::settle() noexcept {
    const std::size_t start = queue_.front();
    ++applying_;
    depth_ = 1;
    for (const std::size_t outer = hidden_.size();; hidden_.pop_back()) {
        while (queue_.hasWaiting()) errors_.attempt([this] { apply_(world_); });
        if (hidden_.size() == outer) break;
        queue_.truncate(hidden_.back().end);
        queue_.setFront(hidden_.back().front);
    }
    depth_ = 0;
    queue_.truncate(start);
    if (--applying_ == 0) {
        queue_.recycle();
        flushQueue_.recycle();
        if (freesValues_) queue_.freeSpareValues();
        ++timesEmptied_;
    }
    return std::exchange(errors_, {});
}

void Deferral::hideTheRest() noexcept {
    const Hidden rest{queue_.front(), queue_.size()};
    const bool noted =
        queue_.hasWaiting() && succeeds([&] { return hidden_.push_back(rest), true; });
    if (noted) queue_.setFront(rest.end);
}

void Deferral::takeFrom(CommandQueue& worker) {
    if (onEach_ == nullptr) return queue_.splice(worker);
    while (worker.hasWaiting()) {
        onEach_(onEachContext_, worker.waiting().front());
        queue_.makeRoom();  // first, so that no value is taken and then lost
        queue_.pushUnchecked(worker.take());
    }
}

const Command* Deferral::visibleChange(EntityId entity, ComponentID type) const noexcept {
    const Command* const change = queue_.peek(entity, type);
    if (change == nullptr || entity != observed_.entity) return change;
    if (type != observed_.type && type != Command::wholeEntity) return change;
    const auto position =
        queue_.front() + static_cast<std::size_t>(change - queue_.waiting().data());
    return position >= observed_.firstOwnCommand ? change : nullptr;
}

// Destructors queue their changes in `queue_`, so that goes last.
void Deferral::dropAll() {
    flushQueue_.clear();
    queue_.drop();
    if (applying_ == 0) flushQueue_.recycle();
}

void Deferral::shrinkToFit() {
    queue_.shrinkToFit();
    flushQueue_.shrinkToFit();
    shrink(hidden_);
}

MemoryUsage Deferral::memoryUsage() const {
    return queue_.memoryUsage() + flushQueue_.memoryUsage() + memoryOf(hidden_);
}

}  // namespace triptych::detail
