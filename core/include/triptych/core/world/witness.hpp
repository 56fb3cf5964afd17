// What the World tells a Storage that watches the program: a profiled one (hooks::Profiles), or one
// that looks for likely mistakes (hooks::HearsOfSlips). Everything here is a template that other
// Worlds never instantiate.
#pragma once

#include <cstddef>
#include <type_traits>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// Stands between a backend's loop and the callback.
template <class S>
template <class Visit>
struct BasicWorld<S>::Witness {
    static constexpr bool unaliased = Visit::unaliased;

    Visit visit;
    const BasicWorld* world;
    Site site;
    detail::WalkSoFar* soFar;

    template <class... Ts>
    TRIPTYCH_INLINE void operator()(EntityId id, Ts*... components) const {
        if constexpr (hooks::Profiles<S>) ++soFar->rows;
        if constexpr (reportsSlips<BasicWorld>) {
            // A World that was restored from a snapshot has a time step without an update.
            if (Visit::takesTime && !world->hasUpdated_ && !(world->dt_ > 0)) {
                world->storage_.tookTimeWithoutUpdate(site);
            }
            if constexpr (std::is_same_v<decltype(visit.resultFor(id, components...)), bool>) {
                if (soFar->lastWasFalse) world->storage_.returnedFalse(site);
                soFar->lastWasFalse = !visit.resultFor(id, components...);
                return;
            }
        }
        visit(id, components...);
    }
};

template <class S>
template <class Visit, class... Terms>
TRIPTYCH_INLINE inline void BasicWorld<S>::walkWitnessed(detail::List<Terms...> terms,
                                                         const Prepared& prepared,
                                                         std::size_t begin, std::size_t end,
                                                         const Visit& visit) {
    if constexpr (hooks::ExplainsEmptyQueries<S>) {
        // The World's own callbacks take nothing, or an id.
        using Callback = decltype(visit.callback);
        if constexpr (!std::is_invocable_v<Callback> && !std::is_invocable_v<Callback, EntityId>) {
            if (prepared.positions == 0) storage_.callbackNotCalled(prepared.site);
        }
    }
    detail::WalkSoFar soFar;
    walkWith(terms, prepared, begin, end, Witness<Visit>{visit, this, prepared.site, &soFar});
    if constexpr (hooks::Profiles<S>) storage_.noteRows(prepared.plan, soFar.rows);
}

// For a `get` or `has` that has found no T. Unlike `latestWaiting`, it ends no parallel query.
template <class S>
template <class T>
void BasicWorld<S>::checkForWaitingAdd(Handle entity, const char* operation) const {
    const EntityId id = entity.in(this);
    const ComponentID type = componentId<T>();
    if (!isValid(id)) return;
    const auto latestIn = [&](detail::CommandQueue* queue) {
        return queue != nullptr && queue->hasWaiting() ? queue->latest(id, type) : nullptr;
    };
    const Command* waiting = parallel_.inFlight() ? latestIn(parallel_.workerQueue()) : nullptr;
    const detail::Lock::Held held(forReading().readers_);
    if (waiting == nullptr) waiting = latestIn(&forReading().deferral_.queue());
    if (waiting != nullptr && waiting->adds()) {
        storage_.missedWaitingAdd(entity.site(), operation, type);
    }
}

}  // namespace triptych
