// Fills every WorldTransform from Position2D, Rotation2D and Parent: see placement.hpp.
//
// Nothing is carried over from the last frame, so no change can be missed. What earlier systems
// created or linked in this update is still queued, so a second pass follows those changes.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <triptych/core/paged_array.hpp>
#include <triptych/core/query/component_query.hpp>
#include <triptych/systems/placement.hpp>

namespace triptych::systems {

template <class World>
class TransformSystem final : public World::System {
public:
    void update(World& world, double /*dt*/) override {
        pass_->run(world);
        world.defer([pass = pass_, seen = world.revision()](World& later) {
            if (later.revision() != seen) pass->run(later);
        });
    }
    [[nodiscard]] std::int32_t priority() const override { return 900; }
    [[nodiscard]] const char* name() const override { return "Transform"; }

private:
    class Pass {
    public:
        void run(World& world) {
            nodes_.clear();
            const auto fill = [&](components::WorldTransform& transform, EntityId entity) {
                resolve(world, entity);
                transform.matrix = nodeOf(entity).matrix;
            };
            world.query(fill);
            world.query(ComponentQuery().with<components::Disabled>(), fill);
        }

    private:
        struct Node {
            enum : std::uint8_t { Unseen, Climbing, Done } stage = Unseen;
            components::Mat4 matrix;
        };

        Node& nodeOf(EntityId entity) { return nodes_[indexOf(entity)]; }

        // Climbs to the first ancestor that is done, then computes downwards. No recursion, so any
        // depth will do.
        void resolve(World& world, EntityId entity) {
            chain_.clear();
            EntityId above = entity;
            for (; above != nullEntity && nodeOf(above).stage != Node::Done;
                 above = parentOf(world, above)) {
                if (nodeOf(above).stage == Node::Climbing) reportCycle("TransformSystem", above);
                nodeOf(above).stage = Node::Climbing;
                chain_.push_back(above);
            }
            for (; !chain_.empty(); above = chain_.back(), chain_.pop_back()) {
                const EntityId next = chain_.back();
                const components::Mat4 local = localMatrix(world, next);
                nodeOf(next) = {Node::Done,
                                above != nullEntity ? nodeOf(above).matrix * local : local};
                if (auto link = world.template get<components::Parent>(next)) link->dirty = false;
            }
        }

        detail::PagedArray<Node> nodes_;
        std::vector<EntityId> chain_;
    };

    std::shared_ptr<Pass> pass_ = std::make_shared<Pass>();  // deferred work may outlive the system
};

}  // namespace triptych::systems
