// All that the add-ons may do to a World beyond its public API. None of it is compiled into a
// program that does not use them.
//
// Restoring and loading both build their entities in a scratch World, where anything may fail, and
// the real World then adopts them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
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
struct EntitySlots {
    std::vector<std::uint32_t> versions;  // by index
    std::vector<std::uint32_t> free;      // the last is reused first
    std::vector<std::uint32_t> retired;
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
class WorldAccess<BasicWorld<S>> {
    using World = BasicWorld<S>;

public:
    static World& forReading(const World& world) { return world.forReading(); }

    static EntityId validId(const World& world, typename World::Handle entity,
                            Operation operation) {
        return world.validId(entity, operation);
    }

    static std::unique_ptr<Addon>& relations(const World& world) {
        return world.forReading().registry_.relations();
    }

    // Runs work(world) when an add made now would be seen.
    template <class F>
    static void timedLikeAdd(World& world, F work) {
        CommandBuffer<S>& commands = world.commands_;
        commands.parallel().joinUnlessWorker();
        const bool waits = commands.isImmediate() ? commands.parallel().isWorker()
                                                  : commands.openQueue() != nullptr;
        waits ? world.defer(std::move(work)) : work(world);
    }

    // Anywhere else, some changes may be half made.
    static void requireAtRest(const World& world, Operation operation) {
        world.forReading().commands_.requireNoFrameWork(operation);
    }

    static bool hasDeferredWork(const World& world) {
        return world.forReading().commands_.deferral().flushQueue().hasWaiting();
    }

    static EntitySlots slotsOf(const World& world) {
        const auto& table = world.registry_.entities();
        EntitySlots listed{{}, table.freeList(), {}};
        std::vector<bool> isFree(table.slotCount());
        for (const std::uint32_t index : listed.free) isFree[index] = true;
        for (std::uint32_t index = 0; index < table.slotCount(); ++index) {
            listed.versions.push_back(versionOf(table.idAt(index)));
            if (!table.isLiveAt(index) && !isFree[index]) listed.retired.push_back(index);
        }
        return listed;
    }

    // Of live entities only.
    static PendingDestroys pendingDestroysOf(const World& world) {
        PendingDestroys pending = world.deaths_.pending();
        const auto isDead = [&](EntityId id) { return !world.registry_.entities().isLive(id); };
        std::erase_if(pending.destroyed, isDead);
        std::erase_if(pending.tagged, isDead);
        std::erase_if(pending.orphans, [&](const auto& orphan) { return isDead(orphan.child); });
        return pending;
    }

    static void setPendingDestroys(World& world, PendingDestroys pending) {
        world.deaths_.exchangePending(std::move(pending));
    }

    static double& timeStep(const World& world) { return world.forReading().dt_; }

    static const StoredTypes<S>& typesOf(const World& world) {
        return world.forReading().registry_.types();
    }

    template <class T>
    static void admit(World& world) {
        world.registry_.types().admit(componentId<T>(), storedType<S, T>);
    }

    // In the order of the storage. A backend may take it that a filter which does not require
    // Disabled excludes it, so those that it leaves out come last.
    static std::vector<EntityId> ownersOf(World& world, ComponentID type) {
        std::vector<EntityId> owners;
        std::vector<bool> listed(world.registry_.entities().slotCount());
        const auto list = [&](EntityId id) {
            if (!listed[indexOf(id)]) owners.push_back(id);
            listed[indexOf(id)] = true;
        };
        Filter filter;
        for (const ComponentID required : {type, componentId<components::Disabled>()}) {
            if (filter.required.empty() || required != type) filter.required.push_back(required);
            typename S::Plan plan{};
            const std::size_t positions = world.registry_.storage().prepare(filter, plan);
            world.registry_.storage().template walk<>(
                plan, 0, positions, Visitor<World, const decltype(list)>{list, &world, 0});
        }
        return owners;
    }

    // Gives a World with no entities those that are listed, with no components.
    static void populate(World& world, const EntitySlots& listed) {
        world.registry_.entities() = {};
        world.registry_.entities().assign(listed.versions, listed.free, listed.retired);
        for (std::size_t index = 0; index < listed.versions.size(); ++index) {
            world.registry_.placeIfValid(world.registry_.entities().idAt(index));
        }
    }

    // Reports a component that cannot be copied, or else fills the new World `scratch`.
    static void copy(const World& original, World& scratch, const char* operation) {
        World& from = original.forReading();
        std::vector<const TypeInfo*> types;  // by number
        for (const ComponentID type : from.registry_.types().inOrder()) {
            if (type >= types.size()) types.resize(type + std::size_t{1});
            types[type] = from.registry_.types()[type];
            if (types[type]->copy != nullptr) continue;
            for (const EntityId owner : ownersOf(from, type)) {
                reportMisuse({operation, types[type]->name}, owner,
                             "has a component that cannot be copied",
                             "make the type copyable, or keep such values outside the World");
            }
        }

        // A reader's scope, because copying runs the components' code.
        typename World::QueryScope scope(from.queries_, &addTerms<>, from.queries_.noConditions(),
                                         World::Site::unknown(), nullptr);
        scratch.registry_.types().copyFrom(from.registry_.types());
        // Values that are out on loan, as to a suspended coroutine, are the true ones.
        if constexpr (hooks::ReconcilesLoans<S>) from.registry_.storage().reconcileLoans();
        if constexpr (hooks::CopiesItself<S>) {
            auto table = from.registry_.entities();
            scratch.registry_.storage().copyFrom(from.registry_.storage(), types);
            scratch.registry_.entities() = std::move(table);
        } else {
            CommandQueue room;
            reinsert(from, scratch, [&](const StoredType<S>& type, EntityId id, void* value) {
                room.pushCopy({.info = &type}, value);
                const Finally clear([&] { room.clear(), room.recycle(); });
                type.insert(scratch.registry_.storage(), id, room.waiting().front().value);
            });
        }
        scratch.deaths_.exchangePending(from.deaths_.pending());
        scratch.registry_.hierarchy().copyFrom(from.registry_.hierarchy());
        if (from.registry_.relations())
            scratch.registry_.relations() = from.registry_.relations()->clone();
        scratch.dt_ = from.dt_;
        scope.close();
    }

    // Points the entities in the values of `scratch`, which belong to `origin`, at `world`.
    static void rebind(World& scratch, const void* origin, World& world) {
        Rebinder rebinder = rebinderFor(scratch, origin, world);
        for (const ComponentID type : scratch.registry_.types().inOrder()) {
            const StoredType<S>& stored = *scratch.registry_.types()[type];
            if (stored.rebind == nullptr) continue;
            for (const EntityId id : ownersOf(scratch, type)) {
                stored.withValue(scratch.registry_.storage(), id,
                                 [&](void* value) { stored.rebind(value, rebinder); });
            }
            requireRebound(rebinder, stored.name);
        }
    }

    static Rebinder rebinderFor(const World& scratch, const void* origin, World& world) {
        return {origin, &world, scratch.registry_.entities().slotCount()};
    }

    static void requireRebound(const Rebinder& rebinder, std::string_view (*type)()) {
        if (!rebinder.hasMissed()) return;
        reportMisuse({"restore", type},
                     "a class that is no plain aggregate holds an Entity of the snapshot's own "
                     "World, and would go on using that World",
                     "hold an EntityId there");
    }

    // Runs `build`, which makes the values that the World is to adopt. If it fails they die, and
    // the ids in them name entities that are still there. So meanwhile those are hidden.
    template <class F>
    static void whileHidden(World& world, F build) {
        world.commands_.whileEntitiesAreHidden(build);
    }

    // Replaces the World's entities with those of `scratch`, and calls moveResources() in between.
    // What the old values' destructors and observers ask of the World is dropped, with all the
    // deferred work that is waiting, because it concerns entities that are gone.
    template <class F>
    static void adopt(World& world, World& scratch, RestoreOptions options, F moveResources) {
        // A backend's quick hooks may go on taking a plain type that it has once seen.
        for (const ComponentID type : world.registry_.types().inOrder()) {
            const StoredType<S>& stored = *world.registry_.types()[type];
            if (stored.move == nullptr) scratch.registry_.types().admit(type, stored);
        }
        auto scope = world.commands_.openScope();
        destroyOldEntities(world, options);
        world.commands_.deferral().errors().attempt(moveResources);
        world.commands_.deferral().dropAll();
        takeEntities(world, scratch);
        // The systems that follow in this update keep the time step that it was given.
        if (!world.schedule_.isRunning()) world.dt_ = scratch.dt_;
        if (options.runObservers) announceAll(world);
        scope.close();
    }

private:
    static void destroyOldEntities(World& world, RestoreOptions options) {
        world.commands_.deferral().dropAll();
        if (options.runObservers) {
            world.deaths_.destroyEverything();
        } else if (!hooks::CopiesItself<S> || world.registry_.types().anyHasDestructor()) {
            world.events_.withoutOnRemove(
                [](void* self) { World::from(self).deaths_.destroyEverything(); }, &world);
        }
    }

    static void takeEntities(World& world, World& scratch) {
        world.queries_.forgetPlans();
        world.registry_.noteChange();
        if constexpr (hooks::CopiesItself<S>) {
            std::swap(world.registry_.entities(), scratch.registry_.entities());
            world.registry_.storage().swap(scratch.registry_.storage());
            world.registry_.types().swap(scratch.registry_.types());
        } else {
            world.registry_.types().copyFrom(scratch.registry_.types());
            // Only a lack of memory stops this, and a part of the entities would be worse than
            // none.
            const auto moveIn = [&](const StoredType<S>& type, EntityId id, void* value) {
                type.insert(world.registry_.storage(), id, value);
            };
            allOrNothing([&] { reinsert(scratch, world, moveIn); }, [&] { discardAll(world); });
        }
        world.monitor_.onFlush();
        world.deaths_.exchangePending(scratch.deaths_.exchangePending({}));
        world.registry_.hierarchy().takeFrom(scratch.registry_.hierarchy());
        world.registry_.relations().swap(scratch.registry_.relations());
    }

    // By entity index, and within one entity in the order that the observers were connected.
    static void announceAll(World& world) {
        Observers& onAdd = world.events_.onAdd();
        onAdd.forgetDisconnected();
        std::vector<ComponentID> types = onAdd.types();
        sortByRank(types, [&](ComponentID type) { return onAdd.rankOf(type); });
        for (const EntityId id : world.entities()) {
            for (const ComponentID type : types) {
                if (world.registry_.storage().has(id, type)) {
                    onAdd.notify(type, id, world.commands_.deferral());
                }
            }
        }
    }

    // Gives `to` the same entities, and calls insert(type, id, value) for each of their components.
    template <class Insert>
    static void reinsert(World& from, World& to, Insert insert) {
        populate(to, slotsOf(from));
        for (const ComponentID type : from.registry_.types().inOrder()) {
            const StoredType<S>& stored = *from.registry_.types()[type];
            for (const EntityId id : ownersOf(from, type)) {
                stored.withValue(from.registry_.storage(), id,
                                 [&](void* value) { insert(stored, id, value); });
            }
        }
    }

    static void discardAll(World& world) noexcept {
        for (std::size_t index = world.registry_.entities().slotCount(); index-- > 0;) {
            const EntityId id = world.registry_.entities().idAt(index);
            if (world.registry_.entities().isValid(id)) world.registry_.discard(id);
        }
    }
};

}  // namespace triptych::detail
