#include <triptych/addons/links.hpp>

#include <algorithm>

#include <triptych/core/first_error.hpp>

namespace triptych::detail {
namespace {

// A hash map keeps the buckets of its fullest moment, and so would each copy of it.
template <class Map>
void dropSpareBuckets(Map& map) noexcept {
    if (map.bucket_count() > 64 + 8 * map.size()) succeeds([&] { return map.rehash(0), true; });
}

}  // namespace

Links::Key Links::keyOf(EntityId source, EntityId target) {
    return (Key{indexOf(source)} << 32) | indexOf(target);
}

// All that can fail comes first.
void Links::link(EntityId source, EntityId target) {
    const Key key = keyOf(source, target);
    const auto make = [&] {
        Chains& ofSource = chains_[indexOf(source)];
        Chains& ofTarget = chains_[indexOf(target)];
        const auto [link, isNew] = links_.try_emplace(key, Link{{source, target}, {}, {}});
        if (!isNew) return;
        attach(key, link->second, ofSource[Source], Source);
        attach(key, link->second, ofTarget[Target], Target);
    };
    allOrNothing(make, [&] {
        for (const EntityId end : {source, target}) dropIfUnlinked(chains_.find(indexOf(end)));
    });
}

void Links::unlink(EntityId source, EntityId target) noexcept {
    if (links_.contains(keyOf(source, target))) erase(keyOf(source, target));
}

void Links::putLastAmongSources(EntityId source, EntityId target) noexcept {
    const Key key = keyOf(source, target);
    const auto link = links_.find(key);
    if (link == links_.end()) return;
    Chain& chain = chains_.find(indexOf(target))->second[Target];
    detach(link->second, chain, Target);
    attach(key, link->second, chain, Target);
}

void Links::forget(EntityId dead) noexcept {
    for (auto found = chains_.find(indexOf(dead)); found != chains_.end();
         found = chains_.find(indexOf(dead))) {
        const Chains& chains = found->second;
        erase(chains[chains[Source].oldest != none ? Source : Target].oldest);
    }
}

void Links::attach(Key key, Link& link, Chain& chain, End end) noexcept {
    link.older[end] = chain.newest;
    link.newer[end] = none;
    (chain.newest != none ? links_.find(chain.newest)->second.newer[end] : chain.oldest) = key;
    chain.newest = key;
}

void Links::detach(const Link& link, Chain& chain, End end) noexcept {
    const Key older = link.older[end];
    const Key newer = link.newer[end];
    (older != none ? links_.find(older)->second.newer[end] : chain.oldest) = newer;
    (newer != none ? links_.find(newer)->second.older[end] : chain.newest) = older;
}

void Links::erase(Key key) noexcept {
    const auto link = links_.find(key);
    for (const End end : {Source, Target}) {
        const auto entity = chains_.find(indexOf(link->second.ends[end]));
        detach(link->second, entity->second[end], end);
        dropIfUnlinked(entity);
    }
    links_.erase(link);
    dropSpareBuckets(links_);
    dropSpareBuckets(chains_);
}

void Links::dropIfUnlinked(ChainsByIndex::iterator entity) noexcept {
    if (entity == chains_.end()) return;
    const Chains& chains = entity->second;
    if (chains[Source].oldest == none && chains[Target].oldest == none) chains_.erase(entity);
}

std::vector<EntityId> Links::partnersOf(EntityId entity, End end) const {
    std::vector<EntityId> partners;
    const auto chains = chains_.find(indexOf(entity));
    if (chains == chains_.end()) return partners;
    for (Key key = chains->second[end].oldest; key != none;) {
        const Link& link = links_.find(key)->second;
        partners.push_back(link.ends[end == Source ? Target : Source]);
        key = link.newer[end];
    }
    return partners;
}

void Links::shrinkToFit() {
    links_.rehash(0);
    chains_.rehash(0);
}

MemoryUsage Links::memoryUsage() const {
    return memoryOfHashMap(links_) + memoryOfHashMap(chains_);
}

Links& Relations::obtain(ComponentID relation, std::string_view name) {
    if (Links* const known = find(relation)) return *known;
    return byType_.emplace(relation, Relation{std::string(name), {}}).first->second.links;
}

Links* Relations::find(ComponentID relation) {
    const auto found = byType_.find(relation);
    return found != byType_.end() ? &found->second.links : nullptr;
}

std::vector<Relations::InUse> Relations::inUse() const {
    std::vector<InUse> used;
    for (const auto& [type, relation] : byType_) {
        if (!relation.links.empty()) used.push_back({type, relation.name});
    }
    std::ranges::sort(used, {}, &InUse::name);
    return used;
}

std::vector<Addon::Link> Relations::linksFrom(EntityId source) const {
    std::vector<Link> found;
    for (const auto& [type, relation] : byType_) {
        for (const EntityId target : relation.links.partnersOf(source, Links::Source)) {
            found.push_back({type, target});
        }
    }
    return found;
}

void Relations::link(ComponentID relation, EntityId source, EntityId target) {
    find(relation)->link(source, target);
}

void Relations::forget(EntityId dead) noexcept {
    for (auto& [type, relation] : byType_) relation.links.forget(dead);
}

std::unique_ptr<Addon> Relations::clone() const { return std::make_unique<Relations>(*this); }

void Relations::shrinkToFit() {
    for (auto& [type, relation] : byType_) relation.links.shrinkToFit();
}

MemoryUsage Relations::memoryUsage() const {
    MemoryUsage total =
        MemoryUsage{sizeof(Relations), sizeof(Relations)} + memoryOfHashMap(byType_);
    for (const auto& [type, relation] : byType_) total += relation.links.memoryUsage();
    return total;
}

}  // namespace triptych::detail
