#include <triptych/addons/links.hpp>

#include <algorithm>

namespace triptych::detail {

Links::Key Links::keyOf(EntityId source, EntityId target) {
    return (Key{indexOf(source)} << 32) | indexOf(target);
}

// All that can fail comes first.
void Links::link(EntityId source, EntityId target) {
    const Link fresh{{source, target}, {}, {}};
    for (const End end : {Source, Target}) {
        const std::size_t index = indexOf(fresh.ends[end]);
        if (index >= chains_[end].size()) chains_[end].resize(index + 1);
    }
    const Key key = keyOf(source, target);
    if (!links_.emplace(key, fresh).second) return;
    attach(key, Source);
    attach(key, Target);
}

void Links::unlink(EntityId source, EntityId target) noexcept {
    if (links_.contains(keyOf(source, target))) erase(keyOf(source, target));
}

void Links::putLastAmongSources(EntityId source, EntityId target) noexcept {
    const Key key = keyOf(source, target);
    if (!links_.contains(key)) return;
    detach(key, Target);
    attach(key, Target);
}

void Links::forget(EntityId dead) noexcept {
    for (const auto& chains : chains_) {
        if (indexOf(dead) >= chains.size()) continue;
        while (chains[indexOf(dead)].oldest != none) erase(chains[indexOf(dead)].oldest);
    }
}

void Links::attach(Key key, End end) noexcept {
    Link& link = links_.find(key)->second;
    Chain& chain = chains_[end][indexOf(link.ends[end])];
    link.older[end] = chain.newest;
    link.newer[end] = none;
    (chain.newest != none ? links_.find(chain.newest)->second.newer[end] : chain.oldest) = key;
    chain.newest = key;
}

void Links::detach(Key key, End end) noexcept {
    const Link& link = links_.find(key)->second;
    Chain& chain = chains_[end][indexOf(link.ends[end])];
    const Key older = link.older[end];
    const Key newer = link.newer[end];
    (older != none ? links_.find(older)->second.newer[end] : chain.oldest) = newer;
    (newer != none ? links_.find(newer)->second.older[end] : chain.newest) = older;
}

void Links::erase(Key key) noexcept {
    detach(key, Source);
    detach(key, Target);
    links_.erase(key);
}

std::vector<EntityId> Links::partnersOf(EntityId entity, End end) const {
    std::vector<EntityId> partners;
    if (indexOf(entity) >= chains_[end].size()) return partners;
    for (Key key = chains_[end][indexOf(entity)].oldest; key != none;) {
        const Link& link = links_.find(key)->second;
        partners.push_back(link.ends[end == Source ? Target : Source]);
        key = link.newer[end];
    }
    return partners;
}

void Links::shrinkToFit() {
    links_.rehash(0);
    for (auto& chains : chains_) {
        while (!chains.empty() && chains.back().oldest == none) chains.pop_back();
        shrink(chains);
    }
}

MemoryUsage Links::memoryUsage() const {
    return memoryOfHashMap(links_) + memoryOf(chains_[Source]) + memoryOf(chains_[Target]);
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
