#include <triptych/dod/world.hpp>

namespace triptych {

template <class S>
constexpr bool offersHooks =
    hooks::ChecksIds<S> && hooks::InsertsQuickly<S> && hooks::ErasesQuickly<S> &&
    hooks::ChangesAlike<S> && hooks::CreatesMany<S, hooks::Sample> && hooks::ListsTypes<S> &&
    hooks::Reserves<S, hooks::Sample> && hooks::GivesRuns<S> && hooks::CopiesItself<S> &&
    hooks::Optimizes<S> && hooks::MeasuresPlans<S> && hooks::Trims<S> &&
    hooks::ReconcilesLoans<S> && hooks::AddsReturnPointer<S, components::Position2D>;
static_assert(offersHooks<dod::Storage<soa::hash_map>> &&
              offersHooks<dod::Storage<soa::paged_map>> &&
              hooks::Prefetches<dod::Storage<soa::paged_map>>);

}  // namespace triptych

#ifndef TRIPTYCH_LIBRARY_OMITS_DOD
TRIPTYCH_INSTANTIATE_WORLD(triptych::dod::Storage<soa::hash_map>);
#endif
#ifndef TRIPTYCH_LIBRARY_OMITS_DOD_SPARSE
TRIPTYCH_INSTANTIATE_WORLD(triptych::dod::Storage<soa::paged_map>);
#endif
