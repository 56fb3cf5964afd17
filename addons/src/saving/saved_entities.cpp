#include <triptych/addons/saving/saved_entities.hpp>

#include <algorithm>

namespace triptych::detail::saving {

LiveEntities::LiveEntities(const SavedEntities& saved) {
    byIndex_.reserve(saved.versions.size());
    for (const std::uint32_t version : saved.versions) {
        damagedUnless(version <= lastVersion, "an entity's version is beyond the last");
        byIndex_.push_back(makeEntityId(static_cast<std::uint32_t>(byIndex_.size()), version));
    }
    for (const Indices* const dead : {&saved.free, &saved.retired}) {
        for (const std::uint32_t index : *dead) byIndex_[indexOf(at(index))] = nullEntity;
    }
    all_ = byIndex_;
    std::erase(all_, nullEntity);
}

// The links form no cycle if going down from the roots finds them all.
void requireForest(const SavedEntities& saved, const LiveEntities& live) {
    if (saved.children.empty()) return;
    std::vector<const Indices*> childrenOf(saved.versions.size());
    std::vector<bool> isChild(saved.versions.size());
    for (const Family& family : saved.children) {
        const Indices*& children = childrenOf[indexOf(live.at(family.head))];
        damagedUnless(children == nullptr, "a parent is listed twice");
        children = &family.members;
        for (const std::uint32_t child : family.members) {
            damagedUnless(!isChild[indexOf(live.at(child))], "a child has two parents");
            isChild[child] = true;
        }
    }
    Indices found;
    for (const EntityId id : live.all()) {
        if (!isChild[indexOf(id)]) found.push_back(indexOf(id));
    }
    for (std::size_t next = 0; next < found.size(); ++next) {
        const Indices* const children = childrenOf[found[next]];
        if (children != nullptr) found.insert(found.end(), children->begin(), children->end());
    }
    damagedUnless(found.size() == live.all().size(), "its parent links form a cycle");
}

void requireSameLinks(const SavedLinks& links) {
    const auto sorted = [](const std::vector<Family>& families, int headShift) {
        std::vector<std::uint64_t> pairs;
        for (const Family& family : families) {
            for (const std::uint64_t member : family.members) {
                pairs.push_back((std::uint64_t{family.head} << headShift) |
                                (member << (32 - headShift)));
            }
        }
        std::sort(pairs.begin(), pairs.end());
        return pairs;
    };
    const std::vector<std::uint64_t> pairs = sorted(links.targets, 32);
    damagedUnless(pairs == sorted(links.sources, 0) &&
                      std::adjacent_find(pairs.begin(), pairs.end()) == pairs.end(),
                  "a relation's sources do not match its targets");
}

void describePending(const PendingDestroys& pending, SavedEntities& saved) {
    for (const EntityId id : pending.destroyed) saved.doomed.push_back(indexOf(id));
    for (const auto& [child, parent] : pending.orphans) {
        saved.orphans.push_back({indexOf(child), parent});
    }
}

PendingDestroys pendingIn(const SavedEntities& saved, const LiveEntities& live) {
    PendingDestroys pending;
    for (const auto index : saved.destroy) pending.tagged.push_back(live.at(index));
    for (const auto index : saved.doomed) pending.destroyed.push_back(live.at(index));
    for (const SavedOrphan& orphan : saved.orphans) {
        pending.orphans.push_back({live.at(orphan.child), orphan.parent});
    }
    return pending;
}

}  // namespace triptych::detail::saving
