// All that the add-ons may do to a World beyond its public API. None of it is compiled into a
// program that does not use them.
//
// Restoring and loading both build their entities in a scratch World, where anything may fail, and
// the real World then adopts them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/core/world/basic_world.hpp>

namespace triptych {

// For `load` and `restore`.
struct RestoreOptions {
    // onRemove for each component that goes, and then onAdd for each that comes.
    bool runObservers = false;
};

}  // namespace triptych

namespace triptych::detail {

// Who exists, and who comes next. An index that is neither free nor retired is alive.
struct Census {
    std::vector<std::uint32_t> versions;  // by index
    std::vector<std::uint32_t> free;      // the last is reused first
    std::vector<std::uint32_t> retired;
};

// The live entities that the next flush destroys, in the order that it takes them.
struct Departures {
    struct Orphan {
        EntityId child;
        EntityId parent;
    };
    std::vector<EntityId> destroyed;
    std::vector<EntityId> tagged;  // if they have the Destroy tag then
    std::vector<Orphan> orphans;   // unless they have another parent by then
};

// Assigns in place if it can, so that references to the resource stay good. Null removes it.
template <class T, class World>
void replaceResource(World& world, std::unique_ptr<T> value) {
    if (!value) return world.template removeResource<T>();
    if constexpr (std::is_move_assignable_v<T>) {
        if (T* const current = world.template resource<T>()) {
            *current = std::move(*value);
            return;
        }
    }
    world.template setResource<T>(std::move(*value));
}

template <class S>
class Backstage<BasicWorld<S>> {
    using World = BasicWorld<S>;

public:
    static World& forReading(const World& world) { return world.forReading(); }

    static EntityId validId(const World& world, typename World::Handle entity,
                            Operation operation) {
        return world.validId(entity, operation);
    }

    static std::unique_ptr<Addon>& relations(const World& world) {
        return world.forReading().relations_;
    }

    // Runs work(world) when an add made now would be seen.
    template <class F>
    static void timedLikeAdd(World& world, F work) {
        const bool waits =
            world.isImmediate_ ? world.parallel_.joinOrWorker() : world.openQueue() != nullptr;
        waits ? world.defer(std::move(work)) : work(world);
    }

    // Anywhere else, some changes may be half made.
    static void requireAtRest(const World& world, Operation operation) {
        world.forReading().requireNoFrameWork(operation);
    }

    static bool hasDeferredWork(const World& world) {
        return world.forReading().deferral_.flushQueue().hasWaiting();
    }

    static Census censusOf(const World& world) {
        const auto& table = world.entities_;
        Census census{{}, table.freeList(), {}};
        std::vector<bool> isFree(table.slotCount());
        for (const std::uint32_t index : census.free) isFree[index] = true;
        for (std::uint32_t index = 0; index < table.slotCount(); ++index) {
            census.versions.push_back(versionOf(table.idAt(index)));
            if (!table.isLiveAt(index) && !isFree[index]) census.retired.push_back(index);
        }
        return census;
    }

    static Departures departuresOf(const World& world) {
        Departures departures{world.doomed_, world.tagged_, {}};
        const auto isDead = [&](EntityId id) { return !world.entities_.isLive(id); };
        std::erase_if(departures.destroyed, isDead);
        std::erase_if(departures.tagged, isDead);
        for (const auto& [child, parent] : world.orphans_) {
            if (!isDead(child)) departures.orphans.push_back({child, parent});
        }
        return departures;
    }

    static void setDepartures(World& world, Departures departures) {
        world.doomed_ = std::move(departures.destroyed);
        world.tagged_ = std::move(departures.tagged);
        for (const auto& [child, parent] : departures.orphans) {
            world.orphans_.push_back({child, parent});
        }
    }

    static double& timeStep(const World& world) { return world.forReading().dt_; }

    static const StoredTypes<S>& typesOf(const World& world) { return world.types_; }

    template <class T>
    static void admit(World& world) {
        world.types_.admit(componentId<T>(), storedType<S, T>);
    }

    // In the order of the storage. A backend may take it that a filter which does not require
    // Disabled excludes it, so those that it leaves out come last.
    static std::vector<EntityId> ownersOf(World& world, ComponentID type) {
        std::vector<EntityId> owners;
        std::vector<bool> listed(world.entities_.slotCount());
        const auto list = [&](EntityId id) {
            if (!listed[indexOf(id)]) owners.push_back(id);
            listed[indexOf(id)] = true;
        };
        Filter filter;
        for (const ComponentID required : {type, componentId<components::Disabled>()}) {
            if (filter.required.empty() || required != type) filter.required.push_back(required);
            typename S::Plan plan{};
            const std::size_t positions = world.storage_.prepare(filter, plan);
            world.storage_.template walk<>(plan, 0, positions,
                                           Visitor<World, const decltype(list)>{list, &world, 0});
        }
        return owners;
    }

    // Gives a World with no entities those of the census, with no components.
    static void populate(World& world, const Census& census) {
        world.entities_ = {};
        world.entities_.assign(census.versions, census.free, census.retired);
        for (std::size_t index = 0; index < census.versions.size(); ++index) {
            world.placeIfValid(world.entities_.idAt(index));
        }
    }

    // Reports a component that cannot be copied, or else fills the new World `scratch`.
    static void copy(const World& original, World& scratch, const char* operation) {
        World& from = original.forReading();
        std::vector<const TypeInfo*> types;  // by number
        for (const ComponentID type : from.types_.inOrder()) {
            if (type >= types.size()) types.resize(type + std::size_t{1});
            types[type] = from.types_[type];
            if (types[type]->copy != nullptr) continue;
            for (const EntityId owner : ownersOf(from, type)) {
                reportMisuse({operation, types[type]->name}, owner,
                             "has a component that cannot be copied",
                             "make the type copyable, or keep such values outside the World");
            }
        }

        // A reader's scope, because copying runs the components' code.
        typename World::QueryScope scope(from, &addTerms<>, from.noConditions_,
                                         World::Site::unknown(), nullptr);
        scratch.types_ = from.types_;
        // Values that are out on loan, as to a suspended coroutine, are the true ones.
        if constexpr (hooks::ReconcilesLoans<S>) from.storage_.reconcileLoans();
        if constexpr (hooks::CopiesItself<S>) {
            auto table = from.entities_;
            scratch.storage_.copyFrom(from.storage_, types);
            scratch.entities_ = std::move(table);
        } else {
            CommandQueue room;
            reinsert(from, scratch, [&](const StoredType<S>& type, EntityId id, void* value) {
                room.pushCopy({.info = &type}, value);
                const Finally clear([&] { room.clear(), room.recycle(); });
                type.insert(scratch.storage_, id, room.waiting().front().value);
            });
        }
        scratch.doomed_ = from.doomed_;
        scratch.tagged_ = from.tagged_;
        scratch.orphans_ = from.orphans_;
        scratch.hierarchy_ = from.hierarchy_;
        if (from.relations_) scratch.relations_ = from.relations_->clone();
        scratch.dt_ = from.dt_;
        scope.close();
    }

    // Points the entities in the values of `scratch`, which belong to `origin`, at `world`.
    static void rebind(World& scratch, const void* origin, World& world) {
        Rebinder rebinder = rebinderFor(scratch, origin, world);
        for (const ComponentID type : scratch.types_.inOrder()) {
            const StoredType<S>& stored = *scratch.types_[type];
            if (stored.rebind == nullptr) continue;
            for (const EntityId id : ownersOf(scratch, type)) {
                stored.withValue(scratch.storage_, id,
                                 [&](void* value) { stored.rebind(value, rebinder); });
            }
            requireRebound(rebinder, stored.name);
        }
    }

    static Rebinder rebinderFor(const World& scratch, const void* origin, World& world) {
        return {origin, &world, scratch.entities_.slotCount()};
    }

    static void requireRebound(const Rebinder& rebinder, std::string_view (*type)()) {
        if (!rebinder.hasMissed()) return;
        reportMisuse({"restore", type},
                     "a class that is no plain aggregate holds an Entity of the snapshot's own "
                     "World, and would go on using that World",
                     "hold an EntityId there");
    }

    // Runs `build`, which makes the values that the World is to adopt. If it fails they die, and
    // the ids in them name entities that are still there. So meanwhile no entity of the World can
    // be found, as if a destroy of them all were waiting, and what is asked of it is dropped.
    template <class F>
    static void whileHidden(World& world, F build) {
        auto scope = world.openScope();
        const bool wasImmediate = std::exchange(world.isImmediate_, true);
        const Finally reveal([&] {
            dropRequests(world);
            world.isImmediate_ = wasImmediate;
        });
        world.deferral_.queue().push(Command::destroying(nullEntity));
        build();
    }

    // Replaces the World's entities with those of `scratch`, and calls moveResources() in between.
    // What the old values' destructors and observers ask of the World is dropped, with all the
    // deferred work that is waiting, because it concerns entities that are gone.
    template <class F>
    static void adopt(World& world, World& scratch, RestoreOptions options, F moveResources) {
        // A backend's quick hooks may go on taking a plain type that it has once seen.
        for (const ComponentID type : world.types_.inOrder()) {
            const StoredType<S>& stored = *world.types_[type];
            if (stored.move == nullptr) scratch.types_.admit(type, stored);
        }
        auto scope = world.openScope();
        retire(world, options);
        world.deferral_.errors().attempt(moveResources);
        world.deferral_.dropAll();
        takeEntities(world, scratch);
        // The systems that follow in this update keep the time step that it was given.
        if (!world.schedule_.isRunning()) world.dt_ = scratch.dt_;
        if (options.runObservers) announceAll(world);
        scope.close();
    }

private:
    // Takes back the ids that were handed out too, the last first, so that they come again.
    static void dropRequests(World& world) noexcept {
        CommandQueue& queue = world.deferral_.queue();
        const std::span<const Command> requests = queue.waiting();
        for (auto next = requests.rbegin(); next != requests.rend(); ++next) {
            if (next->kind == Command::Kind::Create && world.entities_.isPending(next->entity)) {
                world.entities_.giveBack(next->entity);
            }
        }
        queue.drop();
    }

    static void retire(World& world, RestoreOptions options) {
        world.deferral_.dropAll();
        if (options.runObservers) {
            world.destroyEverything();
        } else if (!hooks::CopiesItself<S> || world.types_.anyHasDestructor()) {
            Observers observers = std::exchange(world.onRemove_, {});
            const Finally reconnect([&] { world.onRemove_ = std::move(observers); });
            world.destroyEverything();
        }
    }

    static void takeEntities(World& world, World& scratch) {
        world.plans_ = {};
        ++world.revision_;
        if constexpr (hooks::CopiesItself<S>) {
            std::swap(world.entities_, scratch.entities_);
            world.storage_.swap(scratch.storage_);
            std::swap(world.types_, scratch.types_);
        } else {
            world.types_ = scratch.types_;
            // Only a lack of memory stops this, and a part of the entities would be worse than
            // none.
            const auto moveIn = [&](const StoredType<S>& type, EntityId id, void* value) {
                type.insert(world.storage_, id, value);
            };
            allOrNothing([&] { reinsert(scratch, world, moveIn); }, [&] { discardAll(world); });
        }
        if constexpr (reportsSlips<World>) world.storage_.destroysFlushed();
        world.doomed_.swap(scratch.doomed_);
        world.tagged_.swap(scratch.tagged_);
        world.orphans_.swap(scratch.orphans_);
        std::swap(world.hierarchy_, scratch.hierarchy_);
        world.relations_.swap(scratch.relations_);
        scratch.hierarchy_ = {};
    }

    // By entity index, and within one entity in the order that the observers were connected.
    static void announceAll(World& world) {
        world.onAdd_.forgetDisconnected();
        std::vector<ComponentID> types;
        for (const ComponentID type : world.onAdd_.types()) {
            insertByRank(types, type, [&](ComponentID each) { return world.onAdd_.rankOf(each); });
        }
        for (const EntityId id : world.entities()) {
            for (const ComponentID type : types) {
                if (world.storage_.has(id, type)) {
                    world.onAdd_.notify(type, id, world.deferral_);
                }
            }
        }
    }

    // Gives `to` the same entities, and calls insert(type, id, value) for each of their components.
    template <class Insert>
    static void reinsert(World& from, World& to, Insert insert) {
        populate(to, censusOf(from));
        for (const ComponentID type : from.types_.inOrder()) {
            const StoredType<S>& stored = *from.types_[type];
            for (const EntityId id : ownersOf(from, type)) {
                stored.withValue(from.storage_, id,
                                 [&](void* value) { insert(stored, id, value); });
            }
        }
    }

    static void discardAll(World& world) noexcept {
        for (std::size_t index = world.entities_.slotCount(); index-- > 0;) {
            const EntityId id = world.entities_.idAt(index);
            if (world.entities_.isValid(id)) world.discard(id);
        }
    }
};

}  // namespace triptych::detail
