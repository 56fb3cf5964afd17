// The World remembers one plan for each pair of callback signature and ComponentQuery, so that a
// repeated query does no matching and no allocation. Entries never move. When they outgrow their
// budget, those unused for longest are forgotten, which changes no result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <triptych/core/memory_usage.hpp>
#include <triptych/core/query/component_query.hpp>
#include <triptych/core/query/filter.hpp>

namespace triptych::detail {

// Fills in the callback's half of a Filter. Its address identifies the callback's signature.
using Signature = void (*)(Filter&);

// The World derives from this, to add its backend's Plan.
struct PreparedQuery {
    virtual ~PreparedQuery() = default;

    Signature signature = nullptr;
    std::unique_ptr<PreparedQuery> sameBucket;
    std::uint64_t revision = 0;  // of the World, when the plan was last prepared
    std::uint64_t lastUse = 0;
    std::size_t positions = 0;
    std::size_t ownBytes = 0;
    std::size_t planBytes = 0;
    unsigned walks = 0;  // in progress
    ComponentQuery query;
    Filter filter;
};

class PlanCache {
public:
    TRIPTYCH_INLINE PreparedQuery* find(Signature signature, const ComponentQuery& query) {
        if (buckets_.empty()) return nullptr;
        return findFrom(bucketOf(signature, query).get(), signature, query);
    }

    // For a World that keeps a plan for each call site, and so has several for one query.
    PreparedQuery* findAnother(const PreparedQuery& like) {
        return findFrom(like.sameBucket.get(), like.signature, like.query);
    }

    PreparedQuery& add(std::unique_ptr<PreparedQuery> blank, std::size_t size, Signature signature,
                       const ComponentQuery& query);

    void recordPlanSize(PreparedQuery& entry, std::size_t planBytes) {
        bytes_ += planBytes - entry.planBytes;
        entry.planBytes = planBytes;
    }

    // The budget follows the size of what the plans describe.
    [[nodiscard]] bool isOverBudget() const { return bytes_ > budget_; }
    void fitBudget(std::size_t storageBytes);

    [[nodiscard]] MemoryUsage memoryUsage() const;

private:
    static constexpr std::size_t smallestBudget = std::size_t{256} * 1024;

    TRIPTYCH_INLINE PreparedQuery* findFrom(PreparedQuery* entry, Signature signature,
                                            const ComponentQuery& query) {
        while (entry != nullptr && (entry->signature != signature || entry->query != query)) {
            entry = entry->sameBucket.get();
        }
        if (entry != nullptr) entry->lastUse = ++uses_;
        return entry;
    }

    std::unique_ptr<PreparedQuery>& bucketOf(Signature signature, const ComponentQuery& query) {
        const std::uint64_t key = query.hash() ^ reinterpret_cast<std::uintptr_t>(signature);
        return buckets_[bucketFor(key, buckets_.size())];
    }
    void link(std::unique_ptr<PreparedQuery> entry);
    std::vector<std::unique_ptr<PreparedQuery>> unlinkAll();

    std::vector<std::unique_ptr<PreparedQuery>> buckets_;
    std::size_t count_ = 0;
    std::uint64_t uses_ = 0;
    std::size_t bytes_ = 0;
    std::size_t budget_ = smallestBudget;
};

}  // namespace triptych::detail
