// How much room a table or a manager has needed lately, for hooks::Trims. It works from a count of
// the rows ever added, so that adding and removing need not keep a maximum.
#pragma once

#include <cstddef>
#include <cstdint>

namespace triptych::detail {

class RecentPeak {
public:
    // The capacity to keep: twice the most rows that there can have been since the last call, if
    // that frees more than half, and else what there is.
    std::size_t capacityFor(std::uint64_t arrivals, std::size_t rows, std::size_t capacity) {
        constexpr std::size_t fewRows = 64;
        const std::uint64_t peak = arrivals - departures_;
        departures_ = arrivals - rows;
        const bool isOversized = capacity > fewRows && peak < capacity / 4;
        return isOversized ? 2 * peak : capacity;
    }

private:
    std::uint64_t departures_ = 0;  // at the last call
};

}  // namespace triptych::detail
