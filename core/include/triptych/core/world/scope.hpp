// Holds structural changes back for as long as it lives: see commands/deferral.hpp.
#pragma once

#include <triptych/core/commands/deferral.hpp>
#include <triptych/core/parallel/runner.hpp>

namespace triptych::detail {

class Scope {
public:
    // A worker is already inside its query's scope, and must not touch the shared depth.
    TRIPTYCH_RELEASE_INLINE Scope(Deferral& deferral, ParallelRunner& parallel)
        : deferral_(deferral), parallel_(parallel) {
        parallel.joinUnlessWorker();
        if (parallel.isWorker()) return;
        open_ = true;
        deferral.enter();
    }

    // An exception is passing through, and it outranks any that the queue raises.
    TRIPTYCH_RELEASE_INLINE ~Scope() {
        if (open_) abandon(deferral_, parallel_);
    }

    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

    // The normal way out. Returns whether queued changes were applied, and may rethrow.
    TRIPTYCH_RELEASE_INLINE bool close() {
        const bool unsettled = open_ && deferral_.leave();
        open_ = false;
        if (unsettled) deferral_.settle().rethrow();
        return unsettled;
    }

private:
    TRIPTYCH_COLD static void abandon(Deferral& deferral, ParallelRunner& parallel) noexcept {
        if (parallel.inFlight()) parallel.join();
        if (deferral.leave()) deferral.settle();
    }

    Deferral& deferral_;
    ParallelRunner& parallel_;
    bool open_ = false;
};

}  // namespace triptych::detail
