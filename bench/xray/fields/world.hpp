// The World of a program that is built for `xray --program`: archetype's tables, with a Monitor
// that tells the recorder which query or system is running.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

#include <triptych/addons/profiled_storage.hpp>
#include <triptych/archetype/world.hpp>
#include <triptych/core/world/system_watch.hpp>
#include <triptych/hybrid/layouts.hpp>

#include "fwd.hpp"
#include "recorder.hpp"

namespace triptych::xray {

template <class T>
constexpr const char* splitOf() {
    if (hybrid::WorldsOwn<T>) return "no";
    if (soa::is_split<T>) return "yes";
    return soa::detail::separable<T> ? "split_anyway" : "no";
}

// The debug information is found by this function's address, since a name would not tell local
// types apart. Its variable keeps a linker from folding two of them into one.
template <class T>
TRIPTYCH_NOINLINE void describe(const T* /*type*/) {
    constexpr std::string_view name = detail::typeName<T>();
    static const recorder::TypeFacts facts{name.data(),
                                           name.size(),
                                           sizeof(T),
                                           alignof(T),
                                           nameOf(hybrid::choose<T>()),
                                           splitOf<T>(),
                                           detail::whyWhole<T>(),
                                           reinterpret_cast<const void*>(&describe<T>)};
    recorder::addType(componentId<T>(), facts);
}

template <class S>
class ObservingMonitor;

// The base is private so that no change, not even through a hook that archetype gains later, can
// pass the recorder by. Without the hooks that only add speed, there is also less to compile.
class ObservedStorage : archetype::Storage {
    using Base = archetype::Storage;

public:
    using Base::Record;
    struct Plan : Base::Plan {
        recorder::World* world = nullptr;
        recorder::Site* site = nullptr;
    };
    template <class S>
    using Monitor = ObservingMonitor<S>;

    explicit ObservedStorage(EntityTable<Record>& entities) : Base(entities) {}
    ~ObservedStorage() { recorder::removeWorld(world_); }
    ObservedStorage(const ObservedStorage&) = delete;
    ObservedStorage& operator=(const ObservedStorage&) = delete;

    using Base::archetypeCount, Base::forEachType, Base::memoryUsage, Base::validate;
    using Base::checksIds, Base::find, Base::has;
    using Base::locationOf, Base::rowOf, Base::tableOf, Base::tables;
    using Base::nextRun, Base::ordersWalks, Base::prepare, Base::walk;

    void create(EntityId id) {
        const Change change(world_);
        Base::create(id);
    }
    void destroy(EntityId id) {
        const Change change(world_);
        Base::destroy(id);
    }
    template <class T>
    T* insert(EntityId id, T&& value) {
        const Change change(world_);
        if constexpr (!TagType<T>) {
            [[maybe_unused]] static const bool isDescribed = (describe<T>(nullptr), true);
        }
        return Base::insert(id, static_cast<T&&>(value));
    }
    template <class T>
    void erase(EntityId id) {
        const Change change(world_);
        Base::erase<T>(id);
    }
    void shrinkToFit() {
        const Change change(world_);
        Base::shrinkToFit();
    }
    void copyFrom(const ObservedStorage& original, std::span<const TypeInfo* const> types) {
        const Change change(world_);
        Base::copyFrom(original, types);
    }
    void swap(ObservedStorage& other) noexcept {
        const Change mine(world_);
        const Change theirs(other.world_);
        Base::swap(other);
    }

private:
    friend ObservingMonitor<ObservedStorage>;

    struct Change {
        explicit Change(recorder::World* world) { recorder::beginChange(world); }
        ~Change() { recorder::endChange(); }
        Change(const Change&) = delete;
        Change& operator=(const Change&) = delete;
    };

    static void forEachColumn(const void* self, void (*f)(void*, recorder::Column), void* list) {
        for (const auto* table :
             static_cast<const ObservedStorage*>(self)->tables().oldestFirst()) {
            for (const Column& column : table->columns()) {
                f(list, {column.data, table->size(), column.size, column.type});
            }
        }
    }
    static bool isApplying(const void* self) {
        return static_cast<const ObservedStorage*>(self)->deferral_->isApplying();
    }

    const detail::Deferral* deferral_ = nullptr;
    recorder::World* world_ = recorder::addWorld({this, &forEachColumn, &isApplying});
};

template <class S>
class ObservingMonitor : public NoMonitor<S> {
public:
    using World = BasicWorld<S>;
    using Handle = detail::Handle<World>;
    using Plan = typename S::Plan;
    using Site = CallSite;

    ObservingMonitor(S& storage, detail::CommandBuffer<S>& commands)
        : NoMonitor<S>(storage, commands), world_(storage.world_) {
        storage.deferral_ = &commands.deferral();
        detail::systemWatcher = &recorder::switchSystem;
    }

    template <class T, class Pointer>
    void onGet(const World& /*world*/, const Handle& /*entity*/, const Pointer& /*found*/) {
        onPatch<T>();
    }
    template <class T>
    void onPatch() {
        if constexpr (!TagType<T>) recorder::countLookup(world_, lookupId<T>());
    }

    void onNewPlan(CallSite site, const Filter& filter, Plan& plan) {
        plan.world = world_;
        plan.site =
            recorder::siteAt(site.file, site.line, filter.bound.data(), filter.bound.size());
    }
    void onQuery(const Plan& plan) { recorder::countCall(plan.site); }
    void onRangeRows(const Plan& plan, std::size_t rows) {
        recorder::countVisits(plan.site, rows, true);
    }

    class Query {
    public:
        Query() = default;
        ~Query() { recorder::endPart(this); }
        Query(const Query&) = delete;
        Query& operator=(const Query&) = delete;

        void uses(const Plan& plan) { recorder::beginPart(plan.world, plan.site, this); }
    };

    class Walk : public NoMonitor<S>::Walk {
    public:
        template <class Prepared>
        TRIPTYCH_INLINE Walk(ObservingMonitor& monitor, const Prepared& prepared)
            : NoMonitor<S>::Walk(monitor, prepared), site_(prepared.plan.site) {}
        TRIPTYCH_INLINE ~Walk() { recorder::countVisits(site_, visits_, false); }
        Walk(const Walk&) = delete;
        Walk& operator=(const Walk&) = delete;

        template <class Visit>
        TRIPTYCH_INLINE auto instrument(const Visit& visit) {
            return detail::CountingVisitor<Visit>{visit, &visits_};
        }

    private:
        recorder::Site* site_;
        std::size_t visits_ = 0;
    };

    void onUpdateBegin() { recorder::beginUpdate(world_); }
    void onUpdateEnd(std::span<const SystemTime> /*systems*/) { recorder::endUpdate(world_); }

private:
    recorder::World* world_;
};

}  // namespace triptych::xray
