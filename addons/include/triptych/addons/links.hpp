// The index behind relations. Each link is in two chains, oldest first: that of its source and
// that of its target. So linking and unlinking take constant time, and a death costs its own links.
//
//   links from a    a->x --- a->y
//                    |
//   links from b    b->x --- b->z          the vertical chain holds the links to x
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <triptych/core/component/id.hpp>
#include <triptych/core/world/addon.hpp>

namespace triptych::detail {

// The links of one relation. Every entity given to it must be alive.
class Links {
public:
    enum End : std::uint8_t { Source, Target };

    void link(EntityId source, EntityId target);
    void unlink(EntityId source, EntityId target) noexcept;
    void putLastAmongSources(EntityId source, EntityId target) noexcept;
    void forget(EntityId dead) noexcept;

    [[nodiscard]] bool empty() const { return links_.empty(); }

    // The other ends of the links that have `entity` at this end.
    [[nodiscard]] std::vector<EntityId> partnersOf(EntityId entity, End end) const;

    void shrinkToFit();
    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    using Key = std::uint64_t;  // the indices of both ends
    static constexpr Key none = ~Key{0};

    // Each pair is by End.
    struct Link {
        EntityId ends[2];
        Key older[2];
        Key newer[2];
    };
    struct Chain {
        Key oldest = none;
        Key newest = none;
    };
    using Chains = std::array<Chain, 2>;
    using ChainsByIndex = std::unordered_map<std::uint32_t, Chains>;

    static Key keyOf(EntityId source, EntityId target);
    void attach(Key key, Link& link, Chain& chain, End end) noexcept;
    void detach(const Link& link, Chain& chain, End end) noexcept;
    void erase(Key key) noexcept;
    void dropIfUnlinked(ChainsByIndex::iterator entity) noexcept;

    std::unordered_map<Key, Link> links_;
    ChainsByIndex chains_;  // of the entities that have a link
};

// Every relation of one World, by the attachmentId of its type.
class Relations final : public Addon {
public:
    Links& obtain(ComponentID relation, std::string_view name);
    Links* find(ComponentID relation);

    struct InUse {
        ComponentID id;
        std::string_view name;  // of its type
    };
    // Those that hold at least one link, in order of name.
    [[nodiscard]] std::vector<InUse> inUse() const;

    [[nodiscard]] std::vector<Link> linksFrom(EntityId source) const override;
    void link(ComponentID relation, EntityId source, EntityId target) override;
    void forget(EntityId dead) noexcept override;
    [[nodiscard]] std::unique_ptr<Addon> clone() const override;
    void shrinkToFit() override;
    [[nodiscard]] MemoryUsage memoryUsage() const override;

private:
    struct Relation {
        std::string name;
        Links links;
    };
    std::unordered_map<ComponentID, Relation> byType_;
};

}  // namespace triptych::detail
