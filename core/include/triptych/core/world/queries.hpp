// Running a query, serial or parallel: bring its plan up to date, open a scope, and let the storage
// walk it.
//
// Everything from `query` down to the loop is forced inline. The compiler then sees what the
// callback captured as ordinary locals, which no component can alias, and keeps them in registers.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

template <class S>
template <bool ReadOnly, class F>
TRIPTYCH_INLINE inline void BasicWorld<S>::runQuery(const ComponentQuery& conditions, F& callback,
                                                    Site site) {
    if constexpr (detail::checkCallback<BasicWorld, F, ReadOnly>()) {
        constexpr detail::TermsOf<BasicWorld, F> terms;
        QueryScope scope(*this, signatureOf(terms), conditions, site,
                         ReadOnly ? nullptr : &detail::threadMark);
        walk(terms, scope.prepared(), 0, scope.prepared().positions, callback);
        scope.close();
    }
}

// Without the cost of ordering the matches, where no one could tell.
template <class S>
template <class F>
TRIPTYCH_HOT inline void BasicWorld<S>::visitInAnyOrder(const ComponentQuery& conditions,
                                                        F callback, Site site) {
    QueryScope scope(*this, &detail::ignoreOrder, conditions, site, nullptr);
    walk(detail::List<>{}, scope.prepared(), 0, scope.prepared().positions, callback);
    scope.close();
}

template <class S>
std::size_t BasicWorld<S>::count(const ComponentQuery& conditions, Site site) const {
    std::size_t matches = 0;
    forReading().visitInAnyOrder(conditions, [&matches] { ++matches; }, site);
    return matches;
}

template <class S>
template <class... Terms>
TRIPTYCH_INLINE inline detail::Signature BasicWorld<S>::signatureOf(
    detail::List<Terms...> /*terms*/) const {
    (detail::checkPromise<typename Terms::Component>(this, "query"), ...);
    return &detail::addTerms<Terms...>;
}

template <class S>
template <class F, class... Terms>
TRIPTYCH_INLINE inline void BasicWorld<S>::walk(detail::List<Terms...> terms,
                                                const Prepared& prepared, std::size_t begin,
                                                std::size_t end, F& callback) {
    const detail::Visitor<BasicWorld, F> visitor{detail::unwrap(callback), this, dt_};
    constexpr bool promised = detail::checkPromises && decltype(visitor)::unaliased;
    [[maybe_unused]] const std::conditional_t<promised, detail::Promise, detail::NoPromise> promise(
        this, prepared.filter.bound);
    if constexpr (hooks::PlansPerSite<S>) {
        walkWitnessed(terms, prepared, begin, end, visitor);
    } else {
        walkWith(terms, prepared, begin, end, visitor);
    }
}

template <class S>
template <class Visit, class... Terms>
TRIPTYCH_INLINE inline void BasicWorld<S>::walkWith([[maybe_unused]] detail::List<Terms...> terms,
                                                    const Prepared& prepared, std::size_t begin,
                                                    std::size_t end, const Visit& visit) {
    if constexpr (!hooks::OrdersWalks<S>) {
        if (prepared.filter.ordered) [[unlikely]] {
            for (; begin < end; ++begin) visitOne(terms, prepared.listed[begin], visit);
            return;
        }
    }
    storage_.template walk<Terms...>(prepared.plan, begin, end, visit);
}

// A plan in use is never prepared again, because the revision cannot change during a walk.
template <class S>
inline auto BasicWorld<S>::prepare(detail::Signature signature, const ComponentQuery& conditions,
                                   Site site) -> Prepared& {
    detail::PreparedQuery* known = plans_.find(signature, conditions);
    if constexpr (hooks::PlansPerSite<S>) {
        // By address, because the text may have gone with a plugin.
        const auto isHere = [&](Site at) { return at.line == site.line && at.file == site.file; };
        while (known != nullptr && !isHere(static_cast<Prepared*>(known)->site)) {
            known = plans_.findAnother(*known);
        }
    }
    auto& prepared = static_cast<Prepared&>(known ? *known : addPlan(signature, conditions, site));
    if constexpr (hooks::Profiles<S>) storage_.noteQuery(prepared.plan);
    if (prepared.revision == revision_) return prepared;
    prepared.positions = storage_.prepare(prepared.filter, prepared.plan);
    if (!hooks::OrdersWalks<S> && prepared.filter.ordered) {
        listMatches(prepared);
        prepared.positions = prepared.listed.size();
    }
    prepared.revision = revision_;
    weigh(prepared);
    // A parallel query's walks are not counted, so nothing is forgotten while one is in flight.
    if (plans_.isOverBudget() && !parallel_.inFlight()) [[unlikely]]
        plans_.fitBudget((entities_.memoryUsage() + storage_.memoryUsage()).used);
    return prepared;
}

template <class S>
inline void BasicWorld<S>::weigh(Prepared& prepared) {
    std::size_t bytes = memoryOf(prepared.listed).held;
    if constexpr (hooks::MeasuresPlans<S>) bytes += prepared.plan.memoryUsage().held;
    plans_.weigh(prepared, bytes);
}

template <class S>
detail::PreparedQuery& BasicWorld<S>::addPlan(detail::Signature signature,
                                              const ComponentQuery& conditions, Site site) {
    if (numbering_ != detail::numbering()) {
        reportMisuse({"query"}, "the World was made by another copy of Triptych",
                     "link the program and its plugins to one shared library");
    }
    auto blank = std::make_unique<Prepared>();
    blank->filter.ordered = isOrdered_;
    blank->site = site;
    detail::PreparedQuery& added =
        plans_.add(std::move(blank), sizeof(Prepared), signature, conditions);
    if constexpr (hooks::PlansPerSite<S>) {
        storage_.planFor(site, added.filter, static_cast<Prepared&>(added).plan);
    }
    return added;
}

// A Scope that also keeps a plan from being forgotten, and minds other threads. Workers are inside
// a scope already. Threads that share a const World take turns to open and close theirs. Any other
// query leaves its thread's mark, and finds it gone if a second thread has barged in.
template <class S>
class BasicWorld<S>::QueryScope {
public:
    QueryScope(BasicWorld& world, detail::Signature signature, const ComponentQuery& conditions,
               Site site, const void* mark);
    QueryScope(BasicWorld& world, Prepared& inUse);  // a second scope, which may outlive the first
    TRIPTYCH_INLINE ~QueryScope() {
        if (open_) abandon();
    }
    QueryScope(const QueryScope&) = delete;
    QueryScope& operator=(const QueryScope&) = delete;

    [[nodiscard]] TRIPTYCH_INLINE Prepared& prepared() const { return *prepared_; }
    void close();

private:
    bool leave();
    void abandon() noexcept;

    TRIPTYCH_MAY_BE_EMPTY Stopwatch stopwatch_;
    BasicWorld& world_;
    Prepared* prepared_ = nullptr;
    const void* mark_;  // null on a const World
    const void* outerMark_ = nullptr;
    bool open_;
};

// Relaxed, because the mark only detects a race, and orders nothing.
template <class S>
BasicWorld<S>::QueryScope::QueryScope(BasicWorld& world, detail::Signature signature,
                                      const ComponentQuery& conditions, Site site, const void* mark)
    : world_(world), mark_(mark), open_(!world.parallel_.joinOrWorker()) {
    const detail::Lock::Held held(world.readers_, !open_ || mark == nullptr);
    prepared_ = &world.prepare(signature, conditions, site);
    if constexpr (hooks::Profiles<S>) stopwatch_.chargeTo(prepared_->plan);
    if (!open_) return;
    ++prepared_->walks;
    world.deferral_.enter();
    if (mark == nullptr) return;
    outerMark_ = world.queryingThread_.load(std::memory_order_relaxed);
    world.queryingThread_.store(mark, std::memory_order_relaxed);
}

template <class S>
BasicWorld<S>::QueryScope::QueryScope(BasicWorld& world, Prepared& inUse)
    : world_(world), prepared_(&inUse), mark_(nullptr), open_(!world.parallel_.joinOrWorker()) {
    if constexpr (hooks::Profiles<S>) stopwatch_.chargeTo(inUse.plan);
    if (!open_) return;
    const detail::Lock::Held held(world.readers_);
    ++inUse.walks;
    world.deferral_.enter();
}

template <class S>
inline bool BasicWorld<S>::QueryScope::leave() {
    open_ = false;
    if (mark_ != nullptr) world_.queryingThread_.store(outerMark_, std::memory_order_relaxed);
    const detail::Lock::Held held(world_.readers_, mark_ == nullptr);
    --prepared_->walks;
    return world_.deferral_.leave();
}

template <class S>
void BasicWorld<S>::QueryScope::close() {
    if (!open_) return;
    if (mark_ != nullptr && world_.queryingThread_.load(std::memory_order_relaxed) != mark_) {
        reportMisuse({"query"}, "two threads are querying one World at once",
                     "read through a const World&, or use forEachParallel");
    }
    if (leave()) world_.deferral_.settle().rethrow();
}

template <class S>
void BasicWorld<S>::QueryScope::abandon() noexcept {
    if (leave()) world_.deferral_.settle();
}

// Parallel queries

template <class S>
template <class F>
class BasicWorld<S>::QueryJob final : public detail::Job {
public:
    static inline char kind = 0;  // not const, so that no linker folds two together

    QueryJob(BasicWorld& world, const Prepared& prepared, F callback)
        : world_(world), prepared_(prepared), callback_(std::move(callback)) {}

    void run(std::size_t begin, std::size_t end) override {
        [[maybe_unused]] Stopwatch stopwatch;
        if constexpr (hooks::Profiles<S>) stopwatch.chargeTo(prepared_.plan);
        world_.walk(detail::TermsOf<BasicWorld, F>{}, prepared_, begin, end, callback_);
    }

    void meetOtherThreads() noexcept override {
        if constexpr (hooks::ReconcilesLoans<S>) world_.storage_.reconcileLoans();
    }

private:
    BasicWorld& world_;
    const Prepared& prepared_;
    F callback_;
};

template <class S>
template <bool ReadOnly, class F>
void BasicWorld<S>::runParallel(const ComponentQuery& conditions, F callback, JobBarrier* barrier,
                                Site site) {
    if constexpr (detail::checkCallback<BasicWorld, F, ReadOnly>()) {
        if (parallel_.joinOrWorker()) return runQuery<ReadOnly>(conditions, callback, site);
        if (barrier != nullptr) barrier->wait();  // it may still be serving another World

        constexpr detail::TermsOf<BasicWorld, F> terms;
        const bool stayHere = mustStayHere(terms);
        const Prepared& prepared = prepare(signatureOf(terms), conditions, site);
        void* const room = parallel_.roomForJob(sizeof(QueryJob<F>), alignof(QueryJob<F>));
        auto* const job = ::new (room) QueryJob<F>(*this, prepared, std::move(callback));
        parallel_.launch({job, &QueryJob<F>::kind, prepared.positions, stayHere},
                         stayHere ? nullptr : barrier);
    }
}

// Other threads could not see the copies that an enclosing callback has on loan.
template <class S>
template <class... Terms>
bool BasicWorld<S>::mustStayHere(detail::List<Terms...> /*terms*/) const {
    if constexpr (hooks::ReportsLoans<S, Terms...>) {
        if (storage_.template isLending<Terms...>()) return true;
    }
    return deferral_.depth() > (schedule_.isRunning() && !isImmediate_ ? 1U : 0U);
}

}  // namespace triptych
