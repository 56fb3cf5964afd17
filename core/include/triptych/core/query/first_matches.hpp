// Finds the first few matches of a query by trying its candidates one at a time, for a range that
// will probably stop there: see lazy_plan.hpp.
//
//   candidates  [ -  -  -  -  a  -  b  c  -  d  e  .. ]
//                `-misses_-'  `-- reach --'                 ids() is {a, b, c}
//
// The next search starts behind the misses, unless one of them may have begun to match. So a loop
// that takes the first match again and again does not pass over those that it has dealt with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/core/entity/id.hpp>
#include <triptych/core/memory_usage.hpp>

namespace triptych::detail {

// Equal at two moments only if, in between, no entity has begun to match and no candidate has
// changed its place. The place of an ordered query's candidate is its index.
struct MatchVersion {
    std::uint64_t epoch = 0;    // differs wherever `changes` counts something else
    std::uint64_t changes = 0;  // grows within an epoch
    bool isKnown = true;

    bool operator==(const MatchVersion&) const = default;
};

class FirstMatches {
public:
    [[nodiscard]] TRIPTYCH_INLINE const std::vector<EntityId>& ids() const { return ids_; }
    void clear() { ids_.clear(); }

    // Tries up to `patience` candidates for a first match, and then `reach` from that one on.
    // `offerAll` calls `offer` until that returns false, and `versionNow` gives a MatchVersion.
    template <class OfferAll, class VersionNow>
    void search(std::size_t patience, std::size_t reach, OfferAll offerAll, VersionNow versionNow) {
        constexpr std::size_t worthRemembering = 16;  // a version may take a look at many tables
        const bool remembers = misses_ > worthRemembering;
        if (!remembers || !updateVersion(versionNow())) misses_ = 0;
        ids_.clear();
        offered_ = 0;
        triesLeft_ = patience;
        reach_ = reach;
        offerAll();
        if (!remembers && misses_ > worthRemembering) updateVersion(versionNow());
    }

    // The next `count` candidates. matchAt(i) is the i-th if it matches, and else nullEntity.
    template <class MatchAt>
    bool offer(std::size_t count, MatchAt matchAt) {
        for (std::size_t i = misses_ > offered_ ? misses_ - offered_ : 0; i < count; ++i) {
            if (const EntityId id = matchAt(i); id != nullEntity) {
                if (ids_.empty()) triesLeft_ = reach_;
                ids_.push_back(id);
            } else if (ids_.empty()) {
                ++misses_;
            }
            if (--triesLeft_ == 0) return false;
        }
        offered_ += count;
        return true;
    }

    [[nodiscard]] MemoryUsage memoryUsage() const { return memoryOf(ids_); }

private:
    // True if the misses still hold.
    bool updateVersion(MatchVersion now) {
        const bool isSame = now.isKnown && now == version_;
        version_ = now;
        return isSame;
    }

    std::vector<EntityId> ids_;
    std::size_t misses_ = 0;
    MatchVersion version_{.isKnown = false};  // when the misses were found

    // Of the search in progress.
    std::size_t offered_ = 0;
    std::size_t triesLeft_ = 0;
    std::size_t reach_ = 0;
};

}  // namespace triptych::detail
