// The World: every rule of behaviour, over a Storage that only stores, finds and walks.
//
// BasicWorld is a front for the few objects at the end of the class, which each own their state.
// Its calls are defined in api/, a file for each group. Members that depend on no component or
// callback type can be compiled into the library: see TRIPTYCH_INSTANTIATE_WORLD.
//
// A REFERENCE IS A LOAN. What `get`, `add` and a callback's parameters give you is good only for
// that callback or full expression. See docs/api/references.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/components.hpp>
#include <triptych/core/component/construct.hpp>
#include <triptych/core/entity/entity.hpp>
#include <triptych/core/world/command_applier.hpp>
#include <triptych/core/world/prefabs.hpp>
#include <triptych/core/world/resources.hpp>
#include <triptych/core/world/system.hpp>

namespace triptych {

template <class S>
class BasicWorld {
    static_assert(Storage<S>);  // not a constraint, so that fwd.hpp can name a World

    template <class T>
    using Stored = std::remove_const_t<T>;
    template <class T>
    using Found = detail::Found<S, T>;
    using Monitor = detail::MonitorOf<S>;

public:
    using Entity = BasicEntity<BasicWorld>;
    using System = BasicSystem<BasicWorld>;
    using Handle = detail::Handle<BasicWorld>;  // an Entity or an EntityId
    // The last parameter of each query, which the compiler fills in.
    using Site = typename Monitor::Site;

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
    [[nodiscard]] Entity entityAt(std::uint32_t index) {
        return entity(registry_.entities().occupant(index));
    }

    // Components

    template <class T, class... Args>
    TRIPTYCH_RELEASE_INLINE Reference<T> add(Handle entity, Args&&... args) {
        return addFrom<T>(entity, static_cast<Args&&>(args)...);
    }
    template <class T>
    TRIPTYCH_RELEASE_INLINE Reference<T> add(
        Handle entity,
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
        query(queries_.noConditions(), callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void query(F&& callback, Site site = {}) const {
        query(queries_.noConditions(), callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void queryRuns(const ComponentQuery& conditions, F&& callback, Site site = {}) {
        visitRuns<false>(conditions, callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void queryRuns(const ComponentQuery& conditions, F&& callback,
                                   Site site = {}) const {
        forReading().template visitRuns<true>(conditions, callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void queryRuns(F&& callback, Site site = {}) {
        queryRuns(queries_.noConditions(), callback, site);
    }
    template <class F>
    TRIPTYCH_INLINE void queryRuns(F&& callback, Site site = {}) const {
        queryRuns(queries_.noConditions(), callback, site);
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
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE auto each(const ComponentQuery& conditions = {},
                                                    Site site = {}) {
        return rangeOf<false, Ts...>(conditions, site);
    }
    template <class... Ts>
    [[nodiscard]] TRIPTYCH_RELEASE_INLINE auto each(const ComponentQuery& conditions = {},
                                                    Site site = {}) const {
        return forReading().template rangeOf<true, Ts...>(conditions, site);
    }
    [[nodiscard]] std::size_t count(const ComponentQuery& conditions, Site site = {}) const {
        return forReading().queries_.count(conditions, site);
    }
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
    template <class... Ts>
    Entity instantiate(Handle prefab, Ts&&... values);  // with its descendants, and not Disabled

    // Parents

    void setParent(Handle child, Handle parent);  // INVALID detaches
    [[nodiscard]] std::vector<Entity> children(Handle parent) const;

    // Observers, resources and systems

    template <class T, class F>
    Connection onAdd(F observer) {
        return observe<T>(events_.onAdd(), "onAdd", std::move(observer));
    }
    template <class T, class F>
    Connection onRemove(F observer) {
        return observe<T>(events_.onRemove(), "onRemove", std::move(observer));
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
    void addSyncPoint(std::int32_t priority);  // `update` flushes there
    void flushCommands();
    template <class F>
    void defer(F&& work);
    [[nodiscard]] const std::vector<SystemTime>& systemTimes() const { return schedule_.times(); }

    // Looking inside, and upkeep

    [[nodiscard]] std::uint32_t entityCount() const {
        return static_cast<std::uint32_t>(registry_.entities().liveCount());
    }
    [[nodiscard]] std::vector<Entity> entities() const;  // by index, Disabled ones too
    [[nodiscard]] std::vector<ComponentInfo> componentsOf(Handle entity) const;  // by name
    [[nodiscard]] std::uint32_t archetypeCount() const;
    // Grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return registry_.revision(); }
    [[nodiscard]] MemoryUsage memoryUsage() const;
    void shrinkToFit();
    void optimize();
    // The first broken invariant, or empty.
    [[nodiscard]] std::string validate() const { return registry_.validate(); }
    [[nodiscard]] const S& storage() const { return registry_.storage(); }
    void presetVersion(std::uint32_t freeIndex, std::uint32_t version);  // to test retirement

private:
    friend class ComponentQuery;
    friend class detail::WorldAccess<BasicWorld>;

    using Kind = Command::Kind;
    using Prepared = detail::Prepared<S>;
    using QueryScope = typename detail::Queries<S>::Scope;

    // Reading opens a scope and fills caches, which no caller can observe.
    [[nodiscard]] BasicWorld& forReading() const { return const_cast<BasicWorld&>(*this); }
    static BasicWorld& from(void* world) { return *static_cast<BasicWorld*>(world); }

    // api/entities.hpp
    [[nodiscard]] bool meansNoEntity(EntityId id) const;
    EntityId validId(Handle entity, Operation operation) const;
    Entity createSlowly(const char* name);
    EntityId createQueued();

    // api/components.hpp
    template <class T>
    Found<T> findAsSeen(EntityId id);
    template <class T = void>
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
    Found<T> addOrQueue(EntityId given, EntityId id, Kind kind, T&& value);
    void removeOrQueue(EntityId id, ComponentID type, bool plain);
    template <class T>
    static Reference<T> referTo(Found<T> found);

    // api/bulk.hpp and clone.hpp
    template <class... Ts>
    EntityId spawnPlain(const detail::Bundle& bundle, const Ts&... values);
    EntityId spawnPacked(const detail::Bundle& bundle, void* values);
    template <class... Ts>
    void* packInQueue(const detail::Bundle& bundle, Ts&&... values);
    EntityId queueSpawn(const detail::Bundle& bundle, void* values);
    struct AcquireMany;
    template <class... Ts>
    void createManyPlain(std::vector<Entity>& created, std::size_t howMany, Ts... values);
    void destroyUnlessAllExist(const std::vector<Entity>& created) noexcept;
    void requireOriginal(EntityId given, EntityId id, Operation operation);
    template <class... Ts>
    EntityId instantiatePlain(EntityId given, EntityId id, Ts... values);
    template <class... Ts>
    EntityId instantiateAny(EntityId given, EntityId id, Ts&&... values);

    // api/queries.hpp, runs.hpp, sorted.hpp and ranges.hpp
    template <class F>
    class QueryJob;
    template <class Indices, class... Ts>
    class Rows;
    template <class View>
    class Range;
    template <class... Terms>
    detail::Signature signatureOf(detail::List<Terms...> terms) const;
    template <bool ReadOnly, class F>
    void runQuery(const ComponentQuery& conditions, F& callback, Site site);
    template <bool ReadOnly, class F>
    void runParallel(const ComponentQuery& conditions, F callback, JobBarrier* barrier, Site site);
    template <bool ReadOnly, class F>
    void visitRuns(const ComponentQuery& conditions, F& callback, Site site);
    template <bool ReadOnly, class KeyOf, class F>
    void runSorted(const ComponentQuery& conditions, KeyOf& keyOf, F& callback, Site site);
    template <bool ReadOnly, class... Ts>
    auto rangeOf(const ComponentQuery& conditions, Site site);

    // api/attachments.hpp
    template <class T, class F>
    Connection observe(detail::Observers& event, const char* operation, F observer);
    void replaceResource(ComponentID type, detail::Resources::Owner value);

    // Each knows only those above it.
    detail::Registry<S> registry_;       // what exists
    detail::CommandBuffer<S> commands_;  // when a change happens
    detail::Events events_;              // who hears of it
    mutable Monitor monitor_{registry_.storage(), commands_};
    detail::Deaths<S> deaths_{registry_, commands_, events_};
    detail::Queries<S> queries_;
    detail::CommandApplier<S> applier_{this, registry_, commands_, events_, deaths_, queries_};
    detail::Copier<S> copier_{this, registry_, commands_, monitor_, deaths_};
    detail::Prefabs<S> prefabs_{registry_, commands_, copier_};
    detail::Resources resources_;
    detail::Schedule schedule_;
    double dt_ = 0;
};

}  // namespace triptych

// A backend's header may say that its World is compiled elsewhere, and one source file then does
// so. Otherwise each file compiles the members that it uses.
#define TRIPTYCH_EXTERN_WORLD(...) TRIPTYCH_EACH_PART_OF_WORLD(extern template, __VA_ARGS__)
#define TRIPTYCH_INSTANTIATE_WORLD(...) TRIPTYCH_EACH_PART_OF_WORLD(template, __VA_ARGS__)
// NOLINTBEGIN(bugprone-macro-parentheses): `how` is keywords
#define TRIPTYCH_EACH_PART_OF_WORLD(how, ...)                \
    how class triptych::detail::Registry<__VA_ARGS__>;       \
    how class triptych::detail::CommandBuffer<__VA_ARGS__>;  \
    how class triptych::detail::Deaths<__VA_ARGS__>;         \
    how class triptych::detail::Queries<__VA_ARGS__>;        \
    how class triptych::detail::CommandApplier<__VA_ARGS__>; \
    how class triptych::detail::Copier<__VA_ARGS__>;         \
    how class triptych::BasicWorld<__VA_ARGS__>
// NOLINTEND(bugprone-macro-parentheses)

#include <triptych/core/world/api/attachments.hpp>
#include <triptych/core/world/api/bulk.hpp>
#include <triptych/core/world/api/clone.hpp>
#include <triptych/core/world/api/components.hpp>
#include <triptych/core/world/api/entities.hpp>
#include <triptych/core/world/api/frame.hpp>
#include <triptych/core/world/api/queries.hpp>
#include <triptych/core/world/api/ranges.hpp>
#include <triptych/core/world/api/runs.hpp>
#include <triptych/core/world/api/sorted.hpp>
#include <triptych/core/world/api/upkeep.hpp>
