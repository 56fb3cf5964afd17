// Any Storage, with a Monitor that counts. The tallies belong to the library, which
// keeps them until the process ends, and sums them when asked.
//
// A plan points to its query's tally, so a query looks nothing up. Each thread has its own tally
// for each type, so a `get` is counted without a locked instruction.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <triptych/addons/profiled.hpp>
#include <triptych/core/component/layout.hpp>
#include <triptych/core/world/monitor.hpp>
#include <triptych/soa/fields.hpp>

namespace triptych::detail {

// Every access is relaxed: a count publishes nothing but itself.
using Count = std::atomic<std::uint64_t>;

struct QueryTally {
    Count calls{0};
    Count rows{0};
    Count nanoseconds{0};
    std::atomic<bool> changesWorld{false};
    std::atomic<bool> unaliased{false};
    std::atomic<bool> range{false};
};

enum class Use : std::uint8_t { Birth, Add, Remove, Get, Test, Untimed };

struct TypeTally {
    Count byUse[static_cast<std::size_t>(Use::Untimed) + 1] = {};

    // Only its own thread writes.
    TRIPTYCH_INLINE void add(Use use, std::size_t count) {
        Count& total = byUse[static_cast<std::size_t>(use)];
        total.store(total.load(std::memory_order_relaxed) + count, std::memory_order_relaxed);
    }
};

struct TypeShape {
    std::size_t fields = 1;
    bool splittable = false;
    bool tag = false;
    Layout layout = Layout::table;
    const char* whyWhole = "";
    bool splittableAnyway = false;
};

// Which of the rules of soa/fields.hpp keeps a type whole, as a clause that follows its name.
template <class T>
constexpr const char* whyWhole() {
    if constexpr (soa::is_split<T>) {
        return "";
    } else if constexpr (soa::keep_whole<T>) {
        return "is marked soa::keep_whole";
    } else if constexpr (!std::is_class_v<T> || !std::is_aggregate_v<T> || std::is_empty_v<T>) {
        return "is not a plain struct of public fields with no constructor";
    } else if constexpr (!std::is_trivially_copyable_v<T>) {
        return "is not trivially copyable";
    } else if constexpr (!soa::detail::separable<T>) {
        return memberCount<T> == 1
                   ? "has only one member"
                   : "has a base, a reference, a C array, a union or too many members";
    } else {
        return sizeof(T) > soa::max_split_bytes
                   ? "is too large (soa::split_anyway overrules that)"
                   : "has a member that can be indexed, as glm::vec3 and std::array can "
                     "(soa::split_anyway overrules that)";
    }
}

template <class S, class T>
constexpr TypeShape shapeIn() {
    TypeShape shape{soa::column_count<T>, soa::is_split<T>, TagType<T>};
    shape.whyWhole = whyWhole<std::remove_const_t<T>>();
    shape.splittableAnyway = soa::detail::separable<std::remove_const_t<T>> && !soa::is_split<T>;
    if constexpr (requires { S::template layoutOf<T>; }) shape.layout = S::template layoutOf<T>;
    return shape;
}

void writeProfileAtExit();
std::uint64_t profileClock();  // in nanoseconds
QueryTally& tallyOf(CallSite site, const Filter& filter);
TypeTally& tallyOf(ComponentID type, const TypeShape* shape);  // this thread's; null if unknown
void recordFrame(std::uint64_t nanoseconds, std::span<const SystemTime> systems);
std::uint64_t beginLoop();  // these two return the clock
std::uint64_t endLoop();

extern Count openLoops;        // on all threads
extern Count untimedDestroys;  // outside `update`, whose flush is timed
inline constinit thread_local std::uint64_t changesAsked = 0;

template <class T>
inline constinit thread_local TypeTally* tallyOfType = nullptr;

template <class Visit>
struct CountingVisitor {
    using Wrapped = Visit;  // so that a profiled loop is vectorised as a plain one is
    static constexpr bool unaliased = Visit::unaliased;

    Visit visit;
    std::size_t* rows;

    template <class... Ts>
    TRIPTYCH_INLINE void operator()(EntityId id, Ts*... components) const {
        ++*rows;
        visit(id, components...);
    }
};

// `Inner` is the Monitor that the Storage had already.
template <class S, class Inner>
class ProfileMonitor : public Inner {
public:
    using World = BasicWorld<S>;
    using Handle = detail::Handle<World>;
    using Plan = typename S::Plan;
    using Site = CallSite;

    ProfileMonitor(S& storage, CommandBuffer<S>& commands) : Inner(storage, commands) {
        writeProfileAtExit();
    }

    void onCreate(EntityId id) {
        ++changesAsked;
        unfinished_.store(id, std::memory_order_relaxed);
    }
    void onDestroy(const World& world, const Handle& entity) {
        Inner::onDestroy(world, entity);
        ++changesAsked;
        if (updateStarted_ == 0) untimedDestroys.fetch_add(1, std::memory_order_relaxed);
    }
    template <class... Ts>
    void onSpawn([[maybe_unused]] std::size_t howMany) {
        (count<Ts>(Use::Birth, howMany), ...);
    }
    void onCloneValue(ComponentID type) { tallyOf(type, nullptr).add(Use::Birth, 1); }

    template <class T>
    TRIPTYCH_RELEASE_INLINE void onAdd(const World& world, const Handle& entity) {
        const bool isNew = entity.in(&world) == unfinished_.load(std::memory_order_relaxed);
        count<T>(isNew ? Use::Birth : Use::Add, 1);
    }
    template <class T>
    TRIPTYCH_RELEASE_INLINE void onRemove() {
        count<T>(Use::Remove, 1);
    }
    void onRemoveAll(ComponentID type, std::size_t owners) {
        tallyOf(type, nullptr).add(Use::Remove, owners);
    }
    template <class T>
    TRIPTYCH_RELEASE_INLINE void onHas(const World& /*world*/, const Handle& /*entity*/,
                                       bool /*found*/) {
        count<T>(Use::Test, 1);
    }
    template <class T, class Pointer>
    TRIPTYCH_RELEASE_INLINE void onGet(const World& /*world*/, const Handle& /*entity*/,
                                       const Pointer& /*found*/) {
        count<T>(Use::Get, 1);
    }
    template <class T>
    TRIPTYCH_RELEASE_INLINE void onPatch() {
        count<T>(Use::Get, 1);
    }

    void onNewPlan(CallSite site, const Filter& filter, Plan& plan) {
        Inner::onNewPlan(site, filter, plan);
        plan.tally = &tallyOf(site, filter);
    }
    void onQuery(const Plan& plan) {
        plan.tally->calls.fetch_add(1, std::memory_order_relaxed);
        unfinished_.store(nullEntity, std::memory_order_relaxed);
    }
    void onRangeRows(const Plan& plan, std::size_t rows) {
        plan.tally->range.store(true, std::memory_order_relaxed);
        plan.tally->rows.fetch_add(rows, std::memory_order_relaxed);
    }

    // A stopwatch, which charges its whole life to the plan.
    class Query {
    public:
        Query() = default;
        ~Query() {
            const std::uint64_t ended = endLoop();
            if (tally_ == nullptr) return;
            tally_->nanoseconds.fetch_add(ended - started_, std::memory_order_relaxed);
        }
        Query(const Query&) = delete;
        Query& operator=(const Query&) = delete;

        void uses(const Plan& plan) { tally_ = plan.tally; }

    private:
        std::uint64_t started_ = beginLoop();
        QueryTally* tally_ = nullptr;
    };

    class Walk : public Inner::Walk {
    public:
        template <class Prepared>
        TRIPTYCH_RELEASE_INLINE Walk(ProfileMonitor& monitor, const Prepared& prepared)
            : Inner::Walk(monitor, prepared), tally_(*prepared.plan.tally) {}
        TRIPTYCH_RELEASE_INLINE ~Walk() {
            tally_.rows.fetch_add(rows_, std::memory_order_relaxed);
            if (changesAsked != changesBefore_) {
                tally_.changesWorld.store(true, std::memory_order_relaxed);
            }
        }
        Walk(const Walk&) = delete;
        Walk& operator=(const Walk&) = delete;

        template <class Visit>
        TRIPTYCH_RELEASE_INLINE auto instrument(const Visit& visit) {
            if (Visit::unaliased) tally_.unaliased.store(true, std::memory_order_relaxed);
            const auto& inner = Inner::Walk::instrument(visit);
            return CountingVisitor<std::remove_cvref_t<decltype(inner)>>{inner, &rows_};
        }

    private:
        QueryTally& tally_;
        std::size_t rows_ = 0;
        std::uint64_t changesBefore_ = changesAsked;
    };

    void onUpdateBegin() {
        Inner::onUpdateBegin();
        updateStarted_ = profileClock();
    }
    void onUpdateEnd(std::span<const SystemTime> systems) {
        recordFrame(profileClock() - updateStarted_, systems);
        updateStarted_ = 0;
        unfinished_.store(nullEntity, std::memory_order_relaxed);
    }

private:
    template <class T>
    TRIPTYCH_RELEASE_INLINE static void count(Use use, std::size_t times) {
        static constexpr TypeShape shape = shapeIn<S, T>();
        TypeTally*& tally = tallyOfType<T>;
        if (tally == nullptr) [[unlikely]]
            tally = &tallyOf(componentId<T>(), &shape);
        tally->add(use, times);
        if (openLoops.load(std::memory_order_relaxed) == 0) tally->add(Use::Untimed, times);
        if (use == Use::Add || use == Use::Remove) ++changesAsked;
    }

    // The newest entity, until a query begins or the frame ends. `create` and then `add` make an
    // entity just as `spawn` does, and are no sign of a type that comes and goes.
    std::atomic<EntityId> unfinished_{nullEntity};
    std::uint64_t updateStarted_ = 0;  // 0 between updates
};

template <class Base>
class ProfiledStorage : public Base {
public:
    explicit ProfiledStorage(EntityTable<typename Base::Record>& entities) : Base(entities) {}

    struct Plan : Base::Plan {
        QueryTally* tally = nullptr;
    };

    template <class S>
    using Monitor = ProfileMonitor<S, typename MonitorFrom<Base, S>::Type>;
};

}  // namespace triptych::detail
