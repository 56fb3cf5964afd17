// The life of a World, and the rhythm of a frame: systems run inside one scope (or in none, under
// Timing::Immediate), their changes are applied, and a flush repeats until no deferred work and no
// doomed entity is left.
#pragma once

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
BasicWorld<S>::BasicWorld(WorldOptions options)
    : parallel_(deferral_, options),
      isImmediate_(options.timing == Timing::Immediate),
      isOrdered_(options.ordered) {
    if constexpr (hooks::FreesQueuedValues<S>) {
        if (storage_.freesQueuedValues()) deferral_.freeValuesOnceApplied();
    }
    if (!isImmediate_) return;
    deferral_.queue().keepIndexed();
    deferral_.onEachTaken(
        [](void* world, const Command& command) { from(world).noteConsequences(command); });
}

// std::exit can bring us here from inside a system, a callback or a destructor.
template <class S>
BasicWorld<S>::~BasicWorld() {
    parallel_.stopForGood();
    deferral_.enter();  // and never leave: from now on changes are queued, and never applied
    // Systems and components go before resources, which their destructors may use.
    schedule_.clear();
    onAdd_.clear();
    onRemove_.clear();
    deferral_.dropAll();
    buryDying();
    detail::FirstError outOfMemory;  // the storage then ends what is left
    if (types_.anyHasDestructor()) outOfMemory.attempt([this] { destroyEverything(); });
    do {
        deferral_.dropAll();
    } while (resources_.destroyNewest());
}

template <class S>
void BasicWorld<S>::update(double dt) {
    requireNoFrameWork({"update"});
    if (schedule_.isRunning()) {
        reportMisuse({"update"}, "called inside a system", "call it after that has returned");
    }
    dt_ = dt;
    if constexpr (reportsSlips<BasicWorld>) hasUpdated_ = true;
    [[maybe_unused]] const Stopwatch stopwatch{};
    // After the flush, because deferred work may still refer to a departing system.
    const detail::Finally thaw([this] { schedule_.thaw(); });
    const auto runOne = [](void* erased, SystemBase& system) {
        BasicWorld& world = from(erased);
        static_cast<System&>(system).update(world, world.dt_);
        world.parallel_.joinOrWorker();
    };
    if (isImmediate_) {
        schedule_.run(this, runOne);
    } else {
        auto scope = openScope();
        schedule_.run(this, runOne);
        scope.close();
    }
    flushCommands();
    ++updatesSinceTrim_;
    if constexpr (hooks::Profiles<S>) storage_.noteFrame(stopwatch, schedule_.times());
}

template <class S>
void BasicWorld<S>::flushCommands() {
    requireNoFrameWork({"flushCommands"});
    detail::FirstError errors;
    while (deferral_.flushQueue().hasWaiting() || !doomed_.empty() || !tagged_.empty() ||
           !orphans_.empty()) {
        // Outside the attempts, so that a lack of memory ends the flush, and loses nothing.
        deferral_.queue().splice(deferral_.flushQueue());
        errors.attempt([this] { deferral_.settle().rethrow(); });
        reserveMore(doomed_, tagged_.size() + orphans_.size());
        errors.attempt([this] { destroyDoomed(); });
    }
    if constexpr (reportsSlips<BasicWorld>) storage_.destroysFlushed();
    errors.rethrow();
}

// Whether changes go to the World's own queue, as they do in a system.
template <class S>
TRIPTYCH_INLINE inline bool BasicWorld<S>::isQueueing() const {
    return !deferral_.isIdle() && !parallel_.inFlight();
}

// Where a change made now must go, or null if it can act at once.
template <class S>
TRIPTYCH_HOT inline detail::CommandQueue* BasicWorld<S>::openQueue() {
    if (deferral_.isIdle()) return nullptr;
    if (parallel_.inFlight()) [[unlikely]] {
        if (parallel_.joinOrWorker()) return parallel_.workerQueue();
        if (deferral_.isIdle()) return nullptr;  // the only scope was the parallel query's
    }
    return &deferral_.queue();
}

template <class S>
void BasicWorld<S>::requireOutside(Operation operation) {
    if (openQueue() != nullptr) {
        reportMisuse(operation, "called inside a query, a patch, an observer or a system",
                     "call it after that has returned");
    }
}

template <class S>
void BasicWorld<S>::requireNoFrameWork(Operation operation) {
    requireOutside(operation);
    if (deferral_.isApplying()) {
        reportMisuse(operation, "called inside deferred work", "call it after that has returned");
    }
}

}  // namespace triptych
