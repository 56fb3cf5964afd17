// What every save holds, whatever types it lists: who exists, who comes next, who is about to die,
// and the three components that the World itself acts on. Live entities go by their index alone.
//
// A checksum shows that a stream is as it was written, and not that `save` wrote it. So all that
// would be misuse, or would break a World, is checked before a World sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <triptych/addons/saving/load_error.hpp>
#include <triptych/addons/world_access.hpp>

namespace triptych::detail::saving {

using Indices = std::vector<std::uint32_t>;

// The names and the order of the members of these five structs are part of the format.

// A parent and its children, or one end of a relation and its partners.
struct Family {
    std::uint32_t head;
    Indices members;
};

// Every link is there twice, because neither end's order follows from the other's.
struct SavedLinks {
    std::vector<Family> targets;
    std::vector<Family> sources;
};

// The component, which `add` and `patch` can set apart from the link that `setParent` makes.
struct SavedParent {
    std::uint32_t owner;
    EntityId parent;
    bool dirty;
};

struct SavedOrphan {
    std::uint32_t child;
    EntityId parent;
};

struct SavedEntities {
    Indices versions;
    Indices free;
    Indices retired;
    Indices doomed;
    Indices disabled;
    Indices destroy;
    std::vector<Family> children;
    std::vector<SavedParent> parents;
    std::vector<SavedOrphan> orphans;
    Indices arrivals;  // places in the list of types, in the order that they came to the World
    double dt = 0;
};

// The live entities.
class LiveEntities {
public:
    explicit LiveEntities(const SavedEntities& saved);

    [[nodiscard]] EntityId at(std::uint32_t index) const {
        damagedUnless(index < byIndex_.size() && byIndex_[index] != nullEntity,
                      "it refers to an entity that does not exist");
        return byIndex_[index];
    }

    [[nodiscard]] const std::vector<EntityId>& all() const { return all_; }  // by index

private:
    std::vector<EntityId> byIndex_;
    std::vector<EntityId> all_;
};

// Each child has one parent, and none is its own ancestor.
void requireForest(const SavedEntities& saved, const LiveEntities& live);

// The two lists hold the same links, once each.
void requireSameLinks(const SavedLinks& links);

// membersOf(id) is a vector of Entity.
template <class MembersOf>
std::vector<Family> familiesOf(const LiveEntities& live, MembersOf membersOf) {
    std::vector<Family> families;
    for (const EntityId head : live.all()) {
        Indices members;
        for (const auto& member : membersOf(head)) members.push_back(member.id());
        if (!members.empty()) families.push_back({indexOf(head), std::move(members)});
    }
    return families;
}

// The destroys that wait for the next flush. Only a World can say who still has the Destroy tag.
void describePending(const PendingDestroys& pending, SavedEntities& saved);
PendingDestroys pendingIn(const SavedEntities& saved, const LiveEntities& live);

// All but what `describeLive` adds.
template <class World>
SavedEntities entitiesOf(const World& world) {
    EntitySlots table = WorldAccess<World>::slotsOf(world);
    SavedEntities saved;
    saved.versions = std::move(table.versions);
    saved.free = std::move(table.free);
    saved.retired = std::move(table.retired);
    saved.dt = WorldAccess<World>::timeStep(world);

    const PendingDestroys pending = WorldAccess<World>::pendingDestroysOf(world);
    describePending(pending, saved);
    for (const EntityId id : pending.tagged) {
        if (world.template has<components::Destroy>(id)) saved.destroy.push_back(indexOf(id));
    }
    return saved;
}

template <class World>
void describeLive(const World& world, const LiveEntities& live, SavedEntities& saved) {
    for (const EntityId id : live.all()) {
        if (world.template has<components::Disabled>(id)) saved.disabled.push_back(indexOf(id));
        if (const auto link = world.template get<components::Parent>(id)) {
            const components::Parent value = *link;
            saved.parents.push_back({indexOf(id), value.parent, value.dirty});
        }
    }
    saved.children = familiesOf(live, [&](EntityId id) { return world.children(id); });
}

template <class World>
void populate(World& scratch, const SavedEntities& saved, const LiveEntities& live) {
    using components::Parent;
    requireForest(saved, live);
    WorldAccess<World>::populate(scratch, {saved.versions, saved.free, saved.retired});
    WorldAccess<World>::timeStep(scratch) = saved.dt;

    for (const auto index : saved.disabled) {
        scratch.template add<components::Disabled>(live.at(index));
    }
    for (const auto index : saved.destroy) {
        scratch.template add<components::Destroy>(live.at(index));
    }
    for (const Family& family : saved.children) {
        for (const auto child : family.members) {
            scratch.setParent(live.at(child), live.at(family.head));
        }
    }
    // By patching, because adding a Parent again would end the link.
    for (const SavedParent& link : saved.parents) {
        scratch.template patchOrAdd<Parent>(
            live.at(link.owner), [&](Parent& value) { value = {link.parent, link.dirty}; });
    }
    WorldAccess<World>::setPendingDestroys(scratch, pendingIn(saved, live));
}

}  // namespace triptych::detail::saving
