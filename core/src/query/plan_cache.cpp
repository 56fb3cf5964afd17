#include <triptych/core/query/plan_cache.hpp>

#include <algorithm>
#include <utility>

#include <triptych/core/query/callback.hpp>

namespace triptych::detail {

void bindTerm(Filter& filter, ComponentID type, bool isOptional) {
    filter.bound.push_back(type);
    if (!isOptional) filter.required.push_back(type);
    filter.requiredByCallback = static_cast<unsigned>(filter.required.size());
}

void PlanCache::link(std::unique_ptr<PreparedQuery> entry) {
    std::unique_ptr<PreparedQuery>& bucket = bucketOf(entry->signature, entry->query);
    entry->sameBucket = std::move(bucket);
    bucket = std::move(entry);
    ++count_;
}

std::vector<std::unique_ptr<PreparedQuery>> PlanCache::unlinkAll() {
    std::vector<std::unique_ptr<PreparedQuery>> entries;
    entries.reserve(count_);
    for (auto& bucket : buckets_) {
        while (bucket) bucket = std::move(entries.emplace_back(std::move(bucket))->sameBucket);
    }
    count_ = 0;
    return entries;
}

PreparedQuery& PlanCache::add(std::unique_ptr<PreparedQuery> blank, std::size_t size,
                              Signature signature, const ComponentQuery& query) {
    PreparedQuery& added = *blank;
    added.signature = signature;
    added.query = query;
    added.lastUse = ++uses_;
    signature(added.filter);
    query.complete(added.filter);

    if (2 * count_ >= buckets_.size()) {
        decltype(buckets_) larger(std::max<std::size_t>(8, 2 * buckets_.size()));
        auto entries = unlinkAll();
        buckets_.swap(larger);
        for (auto& entry : entries) link(std::move(entry));
    }
    added.ownBytes = size + (added.filter.memoryUsage() + query.memoryUsage()).held;
    bytes_ += added.ownBytes;
    link(std::move(blank));
    return added;
}

// It stops a quarter short of the budget, so that the next few plans cost no second sorting.
void PlanCache::fitBudget(std::size_t storageBytes) {
    budget_ = smallestBudget + 2 * storageBytes;
    if (!isOverBudget()) return;
    auto entries = unlinkAll();
    std::ranges::sort(entries, {}, [](const auto& entry) { return entry->lastUse; });
    for (auto& entry : entries) {
        if (bytes_ > budget_ / 4 * 3 && entry->walks == 0 && entry->lastUse != uses_) {
            bytes_ -= entry->ownBytes + entry->planBytes;
        } else {
            link(std::move(entry));
        }
    }
}

MemoryUsage PlanCache::memoryUsage() const {
    return MemoryUsage{bytes_, bytes_} + memoryOf(buckets_);
}

}  // namespace triptych::detail
