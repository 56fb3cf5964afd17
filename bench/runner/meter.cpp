#include "runner/meter.hpp"

#include "support/error.hpp"

#include <triptych/core/world/system_watch.hpp>

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iterator>
#include <sstream>

/// Valgrind writes out its counts whenever this is called.
extern "C" [[gnu::noinline]] void triptychMeterMark() { asm volatile(""); }

namespace triptych::bench {
namespace {

struct Counter {
    const char* name;
    std::uint32_t type;
    std::uint64_t config;
    const char* simulated;  ///< the events of Valgrind's that add up to it
};

constexpr std::uint64_t firstCacheMisses = std::uint64_t{PERF_COUNT_HW_CACHE_L1D} |
                                           (std::uint64_t{PERF_COUNT_HW_CACHE_OP_READ} << 8U) |
                                           (std::uint64_t{PERF_COUNT_HW_CACHE_RESULT_MISS} << 16U);

constexpr std::array knownCounters{
    Counter{"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, "Ir"},
    Counter{"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, ""},
    Counter{"cache_misses", PERF_TYPE_HW_CACHE, firstCacheMisses, "D1mr D1mw"},
    Counter{"last_level_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES, "DLmr DLmw"},
    Counter{"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, "Bcm Bim"},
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
    if (::read(source, &reading, sizeof reading) < 0) fail("a counter could not be read");
    return reading;
}

Words splitAtSpaces(const std::string& line) {
    std::istringstream text(line);
    return {std::istream_iterator<std::string>(text), {}};
}

Meter* activeMeter = nullptr;

}  // namespace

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
        tallies_.coverage = std::min(tallies_.coverage, static_cast<double>(reading.running) /
                                                            static_cast<double>(reading.enabled));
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

// It reads at both ends, so that its own bookkeeping is in nobody's stretch.
void Meter::mark(const char* system) {
    const std::vector<double> atEnd = read();
    std::vector<Tally>& all = tallies_.all;
    for (std::size_t i = 0; current_ && i < names_.size(); ++i) {
        all[*current_].totals[names_[i]] += std::max(atEnd[i] - atStart_[i], 0.0);
    }
    if (gauge_ == Gauge::simulated) {
        tallies_.stretches.insert(tallies_.stretches.end(), {current_, std::nullopt});
    }
    current_.reset();
    if (system != nullptr) {
        std::size_t index = 0;
        while (index < all.size() && all[index].system != system) ++index;
        if (index == all.size()) all.push_back({system, 0, {}});
        ++all[index].calls;
        current_ = index;
    }
    atStart_ = read();
}

Words counterNames() {
    Words names;
    for (const Counter& counter : knownCounters) names.emplace_back(counter.name);
    return names;
}

Gauge availableCounters() {
    const int source = openCounter(knownCounters.front());
    if (source < 0) return Gauge::simulated;
    const bool counts = readCounter(source).count > 0;  // some virtual machines always say 0
    close(source);
    return counts ? Gauge::hardware : Gauge::simulated;
}

// Callgrind has cachegrind's simulators, and can also write its counts in the middle of a run.
Words simulatorCommand(const Path& file) {
    return {"valgrind",
            "--quiet",
            "--log-file=" + file.string() + ".log",
            "--tool=callgrind",
            "--cache-sim=yes",
            "--branch-sim=yes",
            "--dump-before=triptychMeterMark",
            "--combine-dumps=yes",
            "--dump-line=no",
            "--callgrind-out-file=" + file.string()};
}

void addSimulatedCounts(Tallies& tallies, const std::string& text) {
    Words events;
    std::size_t stretch = 0;
    std::istringstream lines(text);
    for (std::string line; stretch < tallies.stretches.size() && std::getline(lines, line);) {
        if (line.starts_with("events:")) events = splitAtSpaces(line);
        if (!line.starts_with("totals:")) continue;
        const std::optional<std::size_t> owner = tallies.stretches[stretch++];
        if (!owner) continue;
        Words totals = splitAtSpaces(line);
        totals.resize(events.size(), "0");  // it leaves out zeros at the end
        for (const Counter& counter : knownCounters) {
            for (std::size_t i = 1; i < events.size(); ++i) {
                if (!contains(splitAtSpaces(counter.simulated), events[i])) continue;
                tallies.all[*owner].totals[counter.name] += std::stod(totals[i]);
            }
        }
    }
    if (stretch < tallies.stretches.size()) {
        fail("Valgrind did not count every step; use a triptych-bench that has not been stripped");
    }
}

}  // namespace triptych::bench
