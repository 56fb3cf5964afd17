// Notices calls that are allowed, and probably not what was meant, and tells the Storage of each,
// every time that it happens. See core/world/monitor.hpp.
#pragma once

#include <cstddef>
#include <type_traits>

#include <triptych/core/world/monitor.hpp>

namespace triptych::strict {

template <class S>
class MistakeMonitor : public NoMonitor<S> {
public:
    using World = BasicWorld<S>;
    using Handle = detail::Handle<World>;
    using Site = CallSite;

    static constexpr bool movesValuesOnEveryChange = true;

    MistakeMonitor(S& storage, detail::CommandBuffer<S>& commands)
        : NoMonitor<S>(storage, commands), storage_(storage), commands_(commands) {
        if (storage.freesQueuedValues()) commands.deferral().freeValuesOnceApplied();
    }

    void onDestroy([[maybe_unused]] const World& world, [[maybe_unused]] const Handle& entity) {
        if constexpr (reportsMistakes<World>) {
            const bool waits = !commands_.isImmediate() && world.isValid(entity);
            if (waits && entity.site() != CallSite::unknown()) storage_.destroyWaits(entity.site());
        }
    }
    void onFlush() { storage_.destroysFlushed(); }

    template <class T>
    void onHas(const World& world, const Handle& entity, bool found) {
        if (!found) checkForWaitingAdd(world, entity, "has", componentId<T>());
    }
    template <class T, class Pointer>
    void onGet(const World& world, const Handle& entity, const Pointer& found) {
        if (!found) checkForWaitingAdd(world, entity, "get", componentId<T>());
    }

    // A query for a resource's type never matches.
    template <class T>
    void onSetResource() {
        storage_.resourceSet(detail::typeName<T>());
    }

    void onNewPlan(CallSite site, const Filter& filter, typename S::Plan& plan) {
        storage_.planFor(site, filter, plan);
    }

    class Walk {
    public:
        template <class Prepared>
        Walk(MistakeMonitor& monitor, const Prepared& prepared)
            : monitor_(monitor), site_(prepared.site), isEmpty_(prepared.positions == 0) {}

        template <class Visit>
        auto instrument(const Visit& visit) {
            // The World's own callbacks take nothing, or an id.
            using F = decltype(visit.callback);
            if constexpr (!std::is_invocable_v<F> && !std::is_invocable_v<F, EntityId>) {
                if (isEmpty_) monitor_.storage_.callbackNotCalled(site_);
            }
            return instrumentSorted(visit);
        }
        template <class Visit>
        auto instrumentSorted(const Visit& visit) {
            return InstrumentedVisitor<Visit>{visit, this};
        }

    private:
        template <class Visit>
        struct InstrumentedVisitor {
            static constexpr bool unaliased = Visit::unaliased;

            Visit visit;
            Walk* walk;

            template <class... Ts>
            TRIPTYCH_INLINE void operator()(EntityId id, Ts*... components) const {
                if (Visit::takesTime) walk->checkTimeStep(visit.dt);
                if constexpr (std::is_same_v<decltype(visit.resultFor(id, components...)), bool>) {
                    walk->checkLastResult();
                    walk->lastWasFalse_ = !visit.resultFor(id, components...);
                } else {
                    visit(id, components...);
                }
            }
        };

        // A World that was restored from a snapshot has a time step without an update.
        void checkTimeStep(double dt) const {
            if (!monitor_.hasUpdated_ && !(dt > 0)) monitor_.storage_.tookTimeWithoutUpdate(site_);
        }
        // A callback that has returned false may have meant to end the loop.
        void checkLastResult() const {
            if (lastWasFalse_) monitor_.storage_.returnedFalse(site_);
        }

        MistakeMonitor& monitor_;
        CallSite site_;
        bool isEmpty_;
        bool lastWasFalse_ = false;
    };

    void onUpdateBegin() { hasUpdated_ = true; }

private:
    // Unlike `latestWaiting`, it ends no parallel query.
    void checkForWaitingAdd([[maybe_unused]] const World& world,
                            [[maybe_unused]] const Handle& entity,
                            [[maybe_unused]] const char* operation,
                            [[maybe_unused]] ComponentID type) {
        if constexpr (reportsMistakes<World>) {
            if (!world.isValid(entity)) return;
            const auto latestIn = [&](detail::CommandQueue& queue) {
                return queue.latest(entity.id(), type);
            };
            const detail::ParallelRunner& parallel = commands_.parallel();
            const Command* waiting =
                parallel.isWorker() ? latestIn(*parallel.workerQueue()) : nullptr;
            const detail::Lock::Held held(commands_.readersLock());
            if (waiting == nullptr) waiting = latestIn(commands_.queue());
            if (waiting != nullptr && waiting->adds()) {
                storage_.missedWaitingAdd(entity.site(), operation, type);
            }
        }
    }

    S& storage_;
    detail::CommandBuffer<S>& commands_;
    bool hasUpdated_ = false;
};

}  // namespace triptych::strict
