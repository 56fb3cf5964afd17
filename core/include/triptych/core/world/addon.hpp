// What an add-on keeps about entities, beside the storage. The World owns it, so that it is counted
// with the World's memory, copied into its snapshots, and told of every death and clone.
#pragma once

#include <memory>
#include <vector>

#include <triptych/core/component/id.hpp>
#include <triptych/core/entity/id.hpp>
#include <triptych/core/memory_usage.hpp>

namespace triptych::detail {

class Addon {
public:
    virtual ~Addon() = default;

    struct Link {
        ComponentID relation;
        EntityId target;
    };
    [[nodiscard]] virtual std::vector<Link> linksFrom(EntityId source) const = 0;
    virtual void link(ComponentID relation, EntityId source, EntityId target) = 0;  // a known one

    virtual void forget(EntityId dead) noexcept = 0;
    [[nodiscard]] virtual std::unique_ptr<Addon> clone() const = 0;
    virtual void shrinkToFit() = 0;
    [[nodiscard]] virtual MemoryUsage memoryUsage() const = 0;
};

// The add-ons' one way into a World: see addons/world_access.hpp.
template <class World>
class WorldAccess;

}  // namespace triptych::detail
