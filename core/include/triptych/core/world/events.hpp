// A World's observers: those of `onAdd`, and those of `onRemove`.
#pragma once

#include <memory>
#include <utility>

#include <triptych/core/commands/bundle.hpp>
#include <triptych/core/component/observers.hpp>

namespace triptych::detail {

class Events {
public:
    TRIPTYCH_INLINE Observers& onAdd() { return onAdd_; }
    TRIPTYCH_INLINE Observers& onRemove() { return onRemove_; }

    // `event` is one of those two.
    Connection connect(Observers& event, ComponentID type, std::unique_ptr<Observer> observer) {
        hasHadObservers_ = true;
        return event.connect(type, std::move(observer));
    }

    // Whether it is an add or a remove that runs no user code: no observer, and no constructor.
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE bool isUnobserved(const Command& change) const {
        const Observers& event = change.value != nullptr ? onAdd_ : onRemove_;
        return change.isPlain && !(hasHadObservers_ && event.watches(change.type));
    }

    [[nodiscard]] TRIPTYCH_RELEASE_INLINE bool isUnobserved(const Bundle& bundle) const {
        if (!bundle.isPlain || !hasHadObservers_) return bundle.isPlain;
        for (const Bundle::Member& member : bundle.members) {
            if (onAdd_.watches(member.add.type)) return false;
        }
        return true;
    }
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE bool isUnobserved(ComponentID type) const {
        return !hasHadObservers_ || !(onAdd_.watches(type) || onRemove_.watches(type));
    }

    // Calls work(context) as if nobody observed removals.
    void withoutOnRemove(void (*work)(void* context), void* context);

    void clear() {
        onAdd_.clear();
        onRemove_.clear();
    }
    void shrinkToFit() {
        onAdd_.shrinkToFit();
        onRemove_.shrinkToFit();
    }
    [[nodiscard]] MemoryUsage memoryUsage() const {
        return onAdd_.memoryUsage() + onRemove_.memoryUsage();
    }

private:
    bool hasHadObservers_ = false;
    Observers onAdd_;
    Observers onRemove_;
};

}  // namespace triptych::detail
