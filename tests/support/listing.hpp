// Watches how often a backend lists a query's matches, by driving a Plan as the World would.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include <triptych/core/query/filter.hpp>

#include "checks.hpp"

namespace testing {

template <class... Ts>
triptych::Filter filterFor(bool ordered) {
    triptych::Filter filter;
    filter.required = {triptych::componentId<Ts>()...};
    filter.ordered = ordered;
    return filter;
}

template <class World>
class WatchedRange {
    using Storage = std::remove_cvref_t<decltype(std::declval<World&>().storage())>;

public:
    WatchedRange(World& world, triptych::Filter filter)
        : world_(world), filter_(std::move(filter)) {}

    // Stops after `wanted` matches, or at the end. Returns the first.
    typename World::Entity take(std::size_t wanted = 1) {
        auto& storage = const_cast<Storage&>(world_.storage());
        storage.prepare(filter_, plan_);
        triptych::EntityId first = triptych::nullEntity;
        for (std::size_t place = 0, taken = 0, more = 1; taken < wanted && more != 0;
             taken += more) {
            more = 0;
            storage.template nextRun<>(plan_, place, [&](const void* ids, std::size_t count) {
                if (taken == 0) std::memcpy(&first, ids, sizeof first);
                more = count;
            });
        }
        if (plan_.isListed()) listed_ += plan_.list().cost();
        return world_.entity(first);
    }

    // The cost of all the lists so far.
    [[nodiscard]] std::size_t listed() const { return listed_; }
    [[nodiscard]] std::size_t held() const { return plan_.memoryUsage().held; }

private:
    World& world_;
    triptych::Filter filter_;
    typename Storage::Plan plan_;
    std::size_t listed_ = 0;
};

// Each of `jobs` turns takes a range's first `wanted` matches, and `finish` makes the first match
// no more. Listing them all at every turn would cost half the square of their number.
template <class World, class Finish>
void checkDrainIsLinear(World& world, triptych::Filter filter, std::size_t jobs, std::size_t wanted,
                        Finish finish) {
    WatchedRange range(world, std::move(filter));
    std::size_t done = 0;
    for (; const auto job = range.take(wanted); ++done) finish(job);
    CHECK(done == jobs);
    constexpr std::size_t shortLists = 256 * 256;  // which are always made whole
    CHECK(range.listed() <= 20 * jobs + shortLists * wanted * wanted);
}

}  // namespace testing
