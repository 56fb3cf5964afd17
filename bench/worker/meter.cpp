#include "worker/meter.hpp"

#include <triptych/core/world/system_watch.hpp>

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

/// Valgrind writes out its counts whenever this is called.
extern "C" [[gnu::noinline]] void triptychMeterMark() { asm volatile(""); }

namespace triptych::bench {
namespace {

struct Counter {
    const char* name;
    std::uint32_t type;
    std::uint64_t config;
};

constexpr std::uint64_t firstCacheMisses = std::uint64_t{PERF_COUNT_HW_CACHE_L1D} |
                                           (std::uint64_t{PERF_COUNT_HW_CACHE_OP_READ} << 8U) |
                                           (std::uint64_t{PERF_COUNT_HW_CACHE_RESULT_MISS} << 16U);

constexpr std::array knownCounters{
    Counter{"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    Counter{"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    Counter{"cache_misses", PERF_TYPE_HW_CACHE, firstCacheMisses},
    Counter{"last_level_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    Counter{"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
};

/// A file descriptor, or -1 if the machine or its settings do not offer that counter.
int openCounter(const Counter& counter) {
    perf_event_attr wanted{};
    wanted.size = sizeof wanted;
    wanted.type = counter.type;
    wanted.config = counter.config;
    wanted.inherit = wanted.exclude_kernel = wanted.exclude_hv = 1;
    wanted.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    return static_cast<int>(syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

/// In the order of `read_format`.
struct Reading {
    std::uint64_t count = 0;
    std::uint64_t enabled = 0;  ///< nanoseconds for which the counter was wanted
    std::uint64_t running = 0;  ///< and for which it counted
};

Reading readCounter(int source) {
    Reading reading;
    if (::read(source, &reading, sizeof reading) < 0) {
        throw std::runtime_error("a counter could not be read");
    }
    return reading;
}

Meter* activeMeter = nullptr;

}  // namespace

Gauge gaugeNamed(std::string_view name) {
    if (name == "clock") return Gauge::clock;
    if (name == "hardware") return Gauge::hardware;
    return name == "simulated" ? Gauge::simulated : Gauge::off;
}

Meter::Meter(Gauge gauge) : gauge_(gauge) {
    activeMeter = this;
    if (gauge == Gauge::clock) names_ = {"ns"};
    if (gauge != Gauge::hardware) return;
    for (const Counter& counter : knownCounters) {
        if (const int source = openCounter(counter); source >= 0) {
            names_.emplace_back(counter.name);
            sources_.push_back(source);
        }
    }
}

Meter::~Meter() {
    detail::systemWatcher = nullptr;
    for (const int source : sources_) close(source);
}

void Meter::beginSteps() {
    if (gauge_ == Gauge::off) return;
    detail::systemWatcher = [](const char* name) {
        activeMeter->mark(name != nullptr ? name : "");
    };
    mark("");
}

void Meter::endSteps() {
    if (gauge_ == Gauge::off) return;
    mark(nullptr);
    detail::systemWatcher = nullptr;
    for (const int source : sources_) {
        const Reading reading = readCounter(source);
        if (reading.running >= reading.enabled) continue;
        coverage_ = std::min(
            coverage_, static_cast<double>(reading.running) / static_cast<double>(reading.enabled));
    }
}

std::vector<double> Meter::read() const {
    if (gauge_ == Gauge::clock) {
        const auto now = std::chrono::steady_clock::now().time_since_epoch();
        return {std::chrono::duration<double, std::nano>(now).count()};
    }
    triptychMeterMark();
    std::vector<double> values(sources_.size());
    std::transform(sources_.begin(), sources_.end(), values.begin(),
                   [](int source) { return static_cast<double>(readCounter(source).count); });
    return values;
}

// It reads at both ends, so that its own bookkeeping is in nobody's interval.
void Meter::mark(const char* system) {
    const std::vector<double> atEnd = read();
    for (std::size_t i = 0; current_ && i < names_.size(); ++i) {
        tallies_[*current_].totals[i] += std::max(atEnd[i] - atStart_[i], 0.0);
    }
    if (gauge_ == Gauge::simulated) {
        owners_.insert(owners_.end(), {current_ ? static_cast<int>(*current_) : -1, -1});
    }
    current_.reset();
    if (system != nullptr) {
        std::size_t index = 0;
        while (index < tallies_.size() && tallies_[index].system != system) ++index;
        if (index == tallies_.size()) {
            tallies_.push_back({system, 0, std::vector<double>(names_.size())});
        }
        ++tallies_[index].calls;
        current_ = index;
    }
    atStart_ = read();
}

Json Meter::toJson() const {
    std::vector<Json> tallies;
    tallies.reserve(tallies_.size());
    for (const auto& [system, calls, totals] : tallies_) {
        tallies.push_back(Json::object({{"system", system}, {"calls", calls}, {"totals", totals}}));
    }
    return Json::object(
        {{"names", names_}, {"tallies", tallies}, {"owners", owners_}, {"coverage", coverage_}});
}

bool hasHardwareCounters() {
    const int source = openCounter(knownCounters.front());
    if (source < 0) return false;
    const bool counts = readCounter(source).count > 0;  // some virtual machines always say 0
    close(source);
    return counts;
}

}  // namespace triptych::bench
