// Many-to-many links between entities, which can be followed both ways. Any type names a relation:
//
//   struct Targets {};
//   relation<Targets>(world).link(archer, wolf);
//   relation<Targets>(world).sourcesOf(wolf);      // { archer }
//
// Links are kept beside the storage, so they make no tables, and they end when either entity dies.
#pragma once

#include <memory>
#include <type_traits>
#include <vector>

#include <triptych/addons/links.hpp>
#include <triptych/addons/world_access.hpp>

namespace triptych {

// Like an Entity, it is cheap to copy, and only points at its World, which may be const.
template <class R, class MaybeConstWorld>
class RelationView {
    using World = std::remove_const_t<MaybeConstWorld>;
    using WorldAccess = detail::WorldAccess<World>;
    using Entity = typename World::Entity;
    using Handle = typename World::Handle;
    using Links = detail::Links;
    static constexpr bool writable = !std::is_const_v<MaybeConstWorld>;

public:
    explicit RelationView(MaybeConstWorld& world) : world_(&WorldAccess::forReading(world)) {}

    // Like `add`, it is misuse with a dead entity, and waits inside a scope. Under
    // Timing::Immediate only a worker's links wait, since no query walks them.
    void link(Handle source, Handle target) const
        requires writable
    {
        const Operation operation{"link", &detail::typeName<R>};
        const EntityId from = WorldAccess::validId(*world_, source, operation);
        change(from, WorldAccess::validId(*world_, target, operation), &Links::link);
    }

    void unlink(Handle source, Handle target) const
        requires writable
    {
        change(source.in(world_), target.in(world_), &Links::unlink);
    }

    // Moves a link to the end of sourcesOf(target), and leaves targetsOf(source) as it is.
    void putLastAmongSources(Handle source, Handle target) const
        requires writable
    {
        change(source.in(world_), target.in(world_), &Links::putLastAmongSources);
    }

    // Both are in the order linked, and empty for a dead entity.
    [[nodiscard]] std::vector<Entity> targetsOf(Handle source) const {
        return partnersOf(source, Links::Source);
    }
    [[nodiscard]] std::vector<Entity> sourcesOf(Handle target) const {
        return partnersOf(target, Links::Target);
    }

private:
    void change(EntityId source, EntityId target, void (Links::*how)(EntityId, EntityId)) const {
        WorldAccess::timedLikeAdd(*world_, [=](World& world) {
            if (!world.isValid(source) || !world.isValid(target)) return;
            auto& all = WorldAccess::relations(world);
            if (!all) all = std::make_unique<detail::Relations>();
            Links& links = static_cast<detail::Relations&>(*all).obtain(detail::attachmentId<R>(),
                                                                        detail::typeName<R>());
            (links.*how)(source, target);
        });
    }

    [[nodiscard]] std::vector<Entity> partnersOf(Handle entity, Links::End end) const {
        std::vector<Entity> partners;
        auto* const all = static_cast<detail::Relations*>(WorldAccess::relations(*world_).get());
        const Links* const links = all != nullptr ? all->find(detail::attachmentId<R>()) : nullptr;
        if (links == nullptr || !world_->isValid(entity)) return partners;
        for (const EntityId id : links->partnersOf(entity.id(), end)) {
            if (world_->isValid(id))
                partners.emplace_back(id, world_);  // its destroy may be waiting
        }
        return partners;
    }

    World* world_;
};

template <class R, class World>
[[nodiscard]] RelationView<R, World> relation(World& world) {
    return RelationView<R, World>(world);
}

}  // namespace triptych
