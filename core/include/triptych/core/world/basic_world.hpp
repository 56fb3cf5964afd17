// The World: every rule of behaviour, over a Storage that only stores, finds and walks.
//
// This file declares it, and the files included at its end define it, one for each idea. Members
// that depend on no component or callback type are compiled into the library, once per backend.
//
// A REFERENCE IS A LOAN. What `get`, `add` and a callback's parameters give you is good only for
// that callback or full expression. See docs/api/references.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/components.hpp>
#include <triptych/core/component/construct.hpp>
#include <triptych/core/component/observers.hpp>
#include <triptych/core/entity/entity.hpp>
#include <triptych/core/entity/hierarchy.hpp>
#include <triptych/core/parallel/lock.hpp>
#include <triptych/core/query/plan_cache.hpp>
#include <triptych/core/world/addon.hpp>
#include <triptych/core/world/hooks.hpp>
#include <triptych/core/world/resources.hpp>
#include <triptych/core/world/scope.hpp>
#include <triptych/core/world/stored_types.hpp>
#include <triptych/core/world/system.hpp>

namespace triptych {

template <class S>
class BasicWorld {
    static_assert(Storage<S>);  // not a constraint, so that fwd.hpp can name a World

    template <class T>
    using Stored = std::remove_const_t<T>;
    template <class T>
    using Found = decltype(std::declval<S&>().template find<Stored<T>>(EntityId{}));

public:
    using Entity = BasicEntity<BasicWorld>;
    using System = BasicSystem<BasicWorld>;
    using Handle = detail::Handle<BasicWorld>;  // an Entity or an EntityId
    // The last parameter of each query, which the compiler fills in.
    using Site = std::conditional_t<hooks::PlansPerSite<S>, CallSite, detail::NoSite>;

    // T* and T&, except for a split type on dod, where both are a pointer-like handle.
    template <class T>
    using Pointer = std::conditional_t<std::is_const_v<T>,
                                       typename detail::PointerTraits<Found<T>>::ToConst, Found<T>>;
    template <class T>
    using Reference =
        std::conditional_t<std::is_pointer_v<Found<T>> && !hooks::AddsReturnPointer<S, Stored<T>>,
                           T&, Pointer<T>>;

    BasicWorld() : BasicWorld(WorldOptions{}) {}
    explicit BasicWorld(WorldOptions options);
    ~BasicWorld();
    BasicWorld(const BasicWorld&) = delete;
    BasicWorld& operator=(const BasicWorld&) = delete;

    // Entities

    Entity create(const char* name = nullptr);
    template <class... Ts>
    Entity spawn(Ts&&... values);
    void destroy(Handle entity);  // at the next flush, or under Timing::Immediate at once
    void destroyAll();            // at once
    [[nodiscard]] bool isValid(Handle entity) const;
    [[nodiscard]] Entity entity(EntityId id) {
        return meansNoEntity(id) ? Entity{} : Entity(id, this);
    }
    [[nodiscard]] Entity entityAt(std::uint32_t index) { return entity(entities_.occupant(index)); }

    // Components

    template <class T, class... Args>
    TRIPTYCH_HOT Reference<T> add(Handle entity, Args&&... args) {
        return addFrom<T>(entity, static_cast<Args&&>(args)...);
    }
    template <class T>
    TRIPTYCH_HOT Reference<T> add(Handle entity,
                                  std::type_identity_t<Stored<T>>&& value) {  // for {...}
        return addFrom<T>(entity, std::move(value));
    }
    template <class T>
    Reference<T> getOrAdd(Handle entity);
    template <class T>
    void remove(Handle entity);
    template <class T>
    [[nodiscard]] bool has(Handle entity) const;
    template <class T>
    [[nodiscard]] Pointer<T> get(Handle entity);
    template <class T>
    [[nodiscard]] Pointer<const T> get(Handle entity) const {
        return forReading().template get<const T>(entity);
    }
    template <class T, class F>
    bool patch(Handle entity, F&& f);  // false, without calling f, if there is no T
    template <class T, class F>
    void patchOrAdd(Handle entity, F&& f);

    // Queries

    template <class F>
    TRIPTYCH_INLINE void query(const ComponentQuery& conditions, F&& callback, Site site = {}) {
        runQuery<false>(conditions, callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void query(const ComponentQuery& conditions, F&& callback,
                               Site site = {}) const {
        forReading().template runQuery<true>(conditions, callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void query(F&& callback, Site site = {}) {
        query(noConditions_, callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void query(F&& callback, Site site = {}) const {
        query(noConditions_, callback, site);
    }
    template <class KeyOf, class F>
    void querySorted(const ComponentQuery& conditions, KeyOf&& keyOf, F&& callback,
                     Site site = {}) {
        runSorted<false>(conditions, keyOf, callback, site);
    }
    template <class KeyOf, class F>
    void querySorted(const ComponentQuery& conditions, KeyOf&& keyOf, F&& callback,
                     Site site = {}) const {
        forReading().template runSorted<true>(conditions, keyOf, callback, site);
    }
    template <class... Ts>
    [[nodiscard]] TRIPTYCH_HOT auto each(const ComponentQuery& conditions = {}, Site site = {}) {
        return rangeOf<false, Ts...>(conditions, site);
    }
    template <class... Ts>
    [[nodiscard]] TRIPTYCH_HOT auto each(const ComponentQuery& conditions = {},
                                         Site site = {}) const {
        return forReading().template rangeOf<true, Ts...>(conditions, site);
    }
    [[nodiscard]] std::size_t count(const ComponentQuery& conditions, Site site = {}) const;
    // By index, or INVALID.
    [[nodiscard]] Entity first(const ComponentQuery& conditions, Site site = {}) const;

    // Many at once

    template <class... Ts>
    std::vector<Entity> createMany(std::size_t howMany, const Ts&... values);
    template <class... Ts>
    void reserve(std::size_t more);  // room for `more` further entities that have Ts
    template <class T>
    void removeAll();
    void destroyMatching(const ComponentQuery& conditions, Site site = {});
    Entity clone(Handle original);

    // Parents

    void setParent(Handle child, Handle parent);  // INVALID detaches
    [[nodiscard]] std::vector<Entity> children(Handle parent) const;

    // Observers, resources and systems

    template <class T, class F>
    Connection onAdd(F observer) {
        return observe<T>(onAdd_, "onAdd", std::move(observer));
    }
    template <class T, class F>
    Connection onRemove(F observer) {
        return observe<T>(onRemove_, "onRemove", std::move(observer));
    }

    template <class T, class... Args>
    T& setResource(Args&&... args);
    template <class T>
    T& setResource(std::type_identity_t<Stored<T>>&& value) {
        return setResource<T, Stored<T>>(std::move(value));
    }
    template <class T>
    [[nodiscard]] T* resource() {
        return static_cast<T*>(resources_.find(detail::attachmentId<T>()));
    }
    template <class T>
    [[nodiscard]] const T* resource() const {
        return forReading().template resource<T>();
    }
    template <class T>
    void removeResource();

    template <class SystemT, class... Args>
    SystemT* registerSystem(Args&&... args);
    template <class F>
    System* registerSystem(const char* name, std::int32_t priority, F body);  // f(World&[, dt])
    template <class SystemT>
    void unregisterSystem();  // every system of that type
    void unregisterSystem(const System* system);
    template <class SystemT>
    [[nodiscard]] SystemT* getSystem() {
        return static_cast<SystemT*>(schedule_.find(detail::attachmentId<SystemT>()));
    }

    // The frame

    void update(double dt);
    void flushCommands();
    template <class F>
    void defer(F&& work);
    [[nodiscard]] const std::vector<SystemTime>& systemTimes() const { return schedule_.times(); }

    // Looking inside, and upkeep

    [[nodiscard]] std::uint32_t entityCount() const {
        return static_cast<std::uint32_t>(entities_.liveCount());
    }
    [[nodiscard]] std::vector<Entity> entities() const;  // by index, Disabled ones too
    [[nodiscard]] std::vector<ComponentInfo> componentsOf(Handle entity) const;  // by name
    [[nodiscard]] std::uint32_t archetypeCount() const;
    [[nodiscard]] std::uint64_t revision() const { return revision_; }  // grows with each change
    [[nodiscard]] MemoryUsage memoryUsage() const;
    void shrinkToFit();
    void optimize();
    [[nodiscard]] std::string validate() const;  // the first broken invariant, or empty
    [[nodiscard]] const S& storage() const { return storage_; }
    void presetVersion(std::uint32_t freeIndex, std::uint32_t version);  // to test retirement

private:
    friend class ComponentQuery;
    friend class detail::Backstage<BasicWorld>;

    using Kind = Command::Kind;
    using Part = Command::Part;
    using StoredType = detail::StoredType<S>;
    using Stopwatch = typename detail::StopwatchOf<S>::Type;

    // Adding or removing such a value runs no user code, and the World need not take note of it.
    template <class T>
    static constexpr bool isPlain =
        std::is_trivially_copyable_v<T> && std::is_copy_constructible_v<T> &&
        !std::is_same_v<T, components::Destroy> && !std::is_same_v<T, components::Parent>;

    // Reading opens a scope and fills caches, which no caller can observe.
    [[nodiscard]] BasicWorld& forReading() const { return const_cast<BasicWorld&>(*this); }
    static BasicWorld& from(void* world) { return *static_cast<BasicWorld*>(world); }

    // frame.hpp
    detail::Scope openScope() { return {deferral_, parallel_}; }
    [[nodiscard]] bool isQueueing() const;
    detail::CommandQueue* openQueue();
    void requireOutside(Operation operation);
    void requireNoFrameWork(Operation operation);

    // timing.hpp
    [[nodiscard]] bool looksAhead() const;
    [[nodiscard]] TRIPTYCH_ONLY_READS TRIPTYCH_NOINLINE const Command* lookAhead(
        EntityId id, ComponentID type) const noexcept;
    [[nodiscard]] bool isDestroyQueued(EntityId id) const;
    void noteConsequences(const Command& command);
    void noteDyingDescendants(EntityId root);
    void destroyOrQueue(EntityId id);

    // entities.hpp
    [[nodiscard]] bool meansNoEntity(EntityId id) const;
    EntityId validId(Handle entity, Operation operation) const;
    [[noreturn]] void reportBadHandle(EntityId given, EntityId seen, Operation operation) const;
    Entity createSlowly(const char* name);
    EntityId createQueued();
    void place(EntityId id);
    bool placeIfValid(EntityId id);
    void doom(std::vector<EntityId>& list, EntityId id);
    void forgetRepeats(std::vector<EntityId>& list);
    void destroyDoomed();
    template <class Iterator, class Destroy>
    void destroyEach(Iterator next, const Iterator& end, Destroy destroyLive);
    [[nodiscard]] bool allDieUnseen(const std::vector<EntityId>& list) const;
    [[nodiscard]] bool diesUnseen(EntityId id) const;
    void trimIfDue() noexcept;
    void destroyEverything();
    void destroyNow(EntityId id);
    void destroySubtree(EntityId root);
    void destroyOne(EntityId id);
    void discard(EntityId id) noexcept;
    void discardLive(EntityId id) noexcept;

    // components.hpp
    template <class T>
    Found<T> find(EntityId id);
    template <class T>
    Found<T> findAsSeen(EntityId id);
    [[nodiscard]] bool hasAsSeen(EntityId id, ComponentID type) const;
    template <class T>
    Found<T> findOrAdd(Handle entity, const char* operation);
    template <class T, class... Args>
    Reference<T> addFrom(Handle entity, Args&&... args);
    template <class T, class... Args>
    Found<T> constructAndAdd(Handle entity, Kind kind, Args&&... args);
    template <class T>
    Found<T> addValue(Handle entity, Kind kind, T&& value);
    template <class T>
    Found<T> addOrQueue(Handle entity, Kind kind, T&& value);
    void removeOrQueue(EntityId id, ComponentID type, bool plain);
    Command latestWaiting(EntityId id, ComponentID type);
    template <class T>
    static Command adding(EntityId id, ComponentID type, Kind kind, Part part = Part::Alone);
    template <class T>
    static Reference<T> referTo(Found<T> found);
    [[nodiscard]] bool storageTakes(EntityId id) const;
    template <class F>
    void forEachType(EntityId id, F f) const;

    // changes.hpp
    void applyWaiting();
    void apply(const Command& command);
    void applyAdd(const Command& command);
    void replace(const Command& command);
    void applyRemove(EntityId id, ComponentID type);
    void applyRemoveAll(ComponentID type);
    void announceRemoval(EntityId id, ComponentID type);
    void announceArrivals();
    void moveOut(EntityId id, ComponentID type);
    void buryDying() noexcept;
    void abandonWhole(const Command& command) noexcept;

    // shortcuts.hpp
    void applyUnobserved() noexcept;
    EntityId createWith(std::span<const Command> parts);
    [[nodiscard]] bool isUnobserved(const Command& change) const;
    std::size_t applyQuickly(const Command* first, const Command* end);

    // bulk.hpp
    template <class... Ts>
    EntityId spawnInLine(const Ts&... values);
    template <class... Ts>
    EntityId spawnAtOnce(const Ts&... values);
    template <class... Ts>
    void queueParts(EntityId id, Ts&&... values);
    template <class... Ts>
    void reserveInStorage(std::size_t more);
    template <class... Ts>
    void createManyPlain(std::vector<Entity>& created, std::size_t howMany, Ts... values);
    void destroyUnlessAllExist(const std::vector<Entity>& created) noexcept;
    std::vector<Command> partsOf(EntityId id, components::Parent& link);
    void copyLinks(EntityId source, EntityId copy);

    // parents.hpp
    struct Orphan {
        EntityId child;
        EntityId parent;
    };
    void prepareLink(const Command& command);
    void finishLink(const Command& command);
    [[nodiscard]] bool isStillOrphan(const Orphan& orphan) const;
    [[nodiscard]] EntityId linkedParent(EntityId child) const;
    void doomOrphans(std::vector<EntityId>& list);

    // queries.hpp
    struct Prepared final : detail::PreparedQuery {
        typename S::Plan plan{};
        std::vector<EntityId> listed;   // its matches by index, where the plan will not do
        std::uint64_t listedAt = 0;     // a revision
        std::uint64_t loopedAt = 0;     // that of the last range
        std::uint32_t lastFirst = 0;    // the index that `first` gave,
        std::uint64_t lastFirstAt = 0;  // and `changesButDeaths` then
        TRIPTYCH_MAY_BE_EMPTY Site site;
    };
    class QueryScope;
    template <class F>
    class QueryJob;
    Prepared& prepare(detail::Signature signature, const ComponentQuery& conditions, Site site);
    void weigh(Prepared& prepared);
    detail::PreparedQuery& addPlan(detail::Signature signature, const ComponentQuery& conditions,
                                   Site site);
    template <class... Terms>
    detail::Signature signatureOf(detail::List<Terms...> terms) const;
    template <class F, class... Terms>
    void walk(detail::List<Terms...> terms, const Prepared& prepared, std::size_t begin,
              std::size_t end, F& callback);
    template <class Visit, class... Terms>
    void walkWith(detail::List<Terms...> terms, const Prepared& prepared, std::size_t begin,
                  std::size_t end, const Visit& visit);
    template <bool ReadOnly, class F>
    void runQuery(const ComponentQuery& conditions, F& callback, Site site);
    template <class F>
    void visitInAnyOrder(const ComponentQuery& conditions, F callback, Site site);
    template <bool ReadOnly, class F>
    void runParallel(const ComponentQuery& conditions, F callback, JobBarrier* barrier, Site site);
    template <class... Terms>
    [[nodiscard]] bool mustStayHere(detail::List<Terms...> terms) const;

    // order.hpp
    [[nodiscard]] EntityId firstMatch(const Filter& filter, std::size_t begin,
                                      std::size_t end) const;
    [[nodiscard]] std::uint64_t changesButDeaths() const {
        return revision_ + entities_.liveCount();
    }
    void listMatches(Prepared& prepared);
    template <class Visit, class... Terms>
    void visitOne(detail::List<Terms...> terms, EntityId id, const Visit& visit);
    template <bool ReadOnly, class KeyOf, class F>
    void runSorted(const ComponentQuery& conditions, KeyOf& keyOf, F& callback, Site site);

    // ranges.hpp
    template <class Indices, class... Ts>
    class Rows;
    template <class View>
    class Range;
    template <bool ReadOnly, class... Ts>
    auto rangeOf(const ComponentQuery& conditions, Site site);

    // witness.hpp
    template <class Visit>
    struct Witness;
    template <class Visit, class... Terms>
    void walkWitnessed(detail::List<Terms...> terms, const Prepared& prepared, std::size_t begin,
                       std::size_t end, const Visit& visit);
    template <class T>
    void checkForWaitingAdd(Handle entity, const char* operation) const;

    // attachments.hpp
    struct Work : TypeInfo {
        void (*run)(BasicWorld& world, void* callable);
    };
    template <class T, class F>
    Connection observe(detail::Observers& observers, const char* operation, F observer);
    void replaceResource(ComponentID type, detail::Resources::Owner value);

    EntityTable<typename S::Record> entities_;
    S storage_{entities_};
    detail::Deferral deferral_{this, [](void* world) { from(world).applyWaiting(); }};
    detail::ParallelRunner parallel_;
    std::uint64_t revision_ = 1;
    double dt_ = 0;
    unsigned updatesSinceTrim_ = 0;  // nothing observable depends on it
    bool hasHadObservers_ = false;
    bool hasUpdated_ = false;  // kept only if it reportsSlips
    bool isImmediate_;
    bool isOrdered_;

    detail::StoredTypes<S> types_;
    std::vector<EntityId> doomed_;         // given to `destroy`
    std::vector<EntityId> tagged_;         // given the Destroy tag
    std::vector<Orphan> orphans_;          // linked to a parent that had died
    std::vector<Command> arrivals_;        // adds that observers have yet to hear of
    std::vector<ComponentID> dyingTypes_;  // of the entity being destroyed
    detail::CommandQueue dying_;           // values that have left the storage

    detail::Observers onAdd_;
    detail::Observers onRemove_;
    detail::Hierarchy hierarchy_;
    std::unique_ptr<detail::Addon> relations_;  // null until the first link
    detail::Resources resources_;
    detail::Schedule schedule_;

    detail::PlanCache plans_;
    detail::Lock readers_;  // between workers, and between threads that share a const World
    std::atomic<const void*> queryingThread_{nullptr};
    const void* numbering_ = detail::numbering();
    ComponentQuery noConditions_;
};

}  // namespace triptych

#include <triptych/core/world/attachments.hpp>
#include <triptych/core/world/bulk.hpp>
#include <triptych/core/world/changes.hpp>
#include <triptych/core/world/components.hpp>
#include <triptych/core/world/entities.hpp>
#include <triptych/core/world/frame.hpp>
#include <triptych/core/world/order.hpp>
#include <triptych/core/world/parents.hpp>
#include <triptych/core/world/queries.hpp>
#include <triptych/core/world/ranges.hpp>
#include <triptych/core/world/shortcuts.hpp>
#include <triptych/core/world/timing.hpp>
#include <triptych/core/world/upkeep.hpp>
#include <triptych/core/world/witness.hpp>
