// What the timed steps cost, system by system: in time, or in the processor's counters.
//
//     marks:     |  step  | Movement |  | Attack |  |   between steps   |  step  | ...
//     tallies:      ""     Movement   ""  Attack  ""      nobody's          ""
//
// The meter is read at each mark, and the stretch that ends there goes to one tally. Under Valgrind
// there is nothing to read: it writes its own counts at each mark, and they are shared out later.
#pragma once

#include "runner/results.hpp"
#include "support/files.hpp"

#include <optional>

namespace triptych::bench {

enum class Gauge { off, clock, hardware, simulated };

struct Tally {
    std::string system;  ///< empty for what a step does outside any system
    std::size_t calls = 0;
    Counts totals;  ///< "ns" from the clock, or else the counters
};

struct Tallies {
    std::vector<Tally> all;
    std::vector<std::optional<std::size_t>> stretches;  ///< if simulated, whose each stretch is
    /// The least share of the time that a hardware counter ran for. It pauses on a core of another
    /// kind, and while other counters have the registers.
    double coverage = 1;
};

/// There can be one at a time. Make it before the World, so that it counts the World's threads too.
class Meter {
public:
    explicit Meter(Gauge gauge);
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter();

    void beginSteps();
    void endSteps();
    [[nodiscard]] const Tallies& tallies() const { return tallies_; }

private:
    /// Ends a stretch, and begins one for that system, or for nobody if it is null.
    void mark(const char* system);
    [[nodiscard]] std::vector<double> read() const;

    Gauge gauge_;
    Words names_;               ///< of what read() returns
    std::vector<int> sources_;  ///< a file descriptor for each hardware counter
    std::vector<double> atStart_;
    std::optional<std::size_t> current_;
    Tallies tallies_;
};

/// The counters' names, in the order of a table.
Words counterNames();

/// `hardware` if this machine lets a process count its instructions, else `simulated`.
Gauge availableCounters();

/// What to put before a command to simulate its counters into that file.
Words simulatorCommand(const Path& file);

/// Shares out the counts in the simulator's file.
void addSimulatedCounts(Tallies& tallies, const std::string& text);

}  // namespace triptych::bench
