// What the timed steps cost, system by system: in time, or in the processor's counters.
//
//     marks:     |  step  | Movement |  | Attack |  |   between steps   |  step  | ...
//     tallies:      ""     Movement   ""  Attack  ""      nobody's          ""
//
// The meter is read at each mark, and the interval that ends there goes to one tally. Under
// Valgrind there is nothing to read: it writes its own counts at each mark, and the tool shares
// them out.
#pragma once

#include "worker/json.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::bench {

/// Any but `off` disturbs the times, so it gets a process of its own.
enum class Gauge : std::uint8_t { off, clock, hardware, simulated };

/// `off` for any other name than the three.
Gauge gaugeNamed(std::string_view name);

/// There can be one at a time. Make it before the World, so that it counts the World's threads too.
class Meter {
public:
    explicit Meter(Gauge gauge);
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter();

    void beginSteps();
    void endSteps();
    [[nodiscard]] Json toJson() const;

private:
    struct Tally {
        std::string system;  ///< empty for what a step does outside any system
        std::size_t calls = 0;
        std::vector<double> totals;
    };

    /// Ends an interval, and begins one for that system, or for nobody if it is null.
    void mark(const char* system);
    [[nodiscard]] std::vector<double> read() const;

    Gauge gauge_;
    std::vector<std::string> names_;  ///< of what read() returns
    std::vector<int> sources_;        ///< a file descriptor for each hardware counter
    std::vector<double> atStart_;
    std::optional<std::size_t> current_;
    std::vector<Tally> tallies_;
    std::vector<int> owners_;  ///< if simulated, the tally of each interval, or -1 for nobody's
    /// The least share of the time that a hardware counter ran for. It pauses on a core of another
    /// kind, and while other counters have the registers.
    double coverage_ = 1;
};

/// True if this machine lets a process count its instructions.
bool hasHardwareCounters();

}  // namespace triptych::bench
