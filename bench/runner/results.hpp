// What a run found. These structs mirror the file that docs/results-format.md describes.
#pragma once

#include "runner/statistics.hpp"
#include "support/words.hpp"

#include <triptych/bench/registry.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace triptych::bench {

inline constexpr int resultsFormat = 1;

struct Cache {
    int level = 0;
    std::string type;
    std::size_t bytes = 0;
};

struct Context {
    std::string cpu;
    std::size_t cores = 0;
    std::vector<Cache> caches;
    std::string system;
    std::string compiler;
    std::string flags;
    std::string commit;
    std::string date;
    std::size_t repetitions = 0;
    std::uint64_t seed = 0;
    std::string version;
    std::string sourceHash;
    Words commandLine;
    std::string counters;  ///< "hardware", "partial" or "simulated", if any were taken
};

struct Column {
    std::string name;
    ColumnKind kind = ColumnKind::backend;
    std::string description{};
    std::string advice{};  ///< how to choose it, if not by its name as a build option
};

struct WorkloadSummary {
    std::string name;
    std::string description;
    std::string variantOf;
    bool builtIn = false;
    std::vector<ComponentLayout> components;
};

/// One row of the table: what all its columns have in common.
struct CaseKey {
    std::string workload;
    std::size_t entities = 0;
    std::map<std::string, std::size_t> params;

    bool operator==(const CaseKey&) const = default;

    [[nodiscard]] std::size_t valueOf(const std::string& factor) const {
        if (factor == "entities") return entities;
        return params.contains(factor) ? params.at(factor) : 0;
    }
};

struct FrameTimes {
    double median = 0;
    double p99 = 0;
    std::vector<double> samples;
};

/// By name: "instructions", "cache_misses". counters.hpp has the list.
using Counts = std::map<std::string, double>;

struct Result {
    CaseKey key;
    std::string backend;
    std::string form;
    Estimate nsPerEntity;
    Samples samples;
    Ratio ratio;  ///< to the fastest column
    std::string checksum;
    std::size_t steps = 0;
    std::size_t warmUp = 0;
    double bytesPerEntity = 0;
    double allocationsPerStep = 0;
    std::optional<FrameTimes> frameMs;
    Counts counters;
};

/// One system or query of a case, on one backend.
struct Part {
    CaseKey key;
    std::string backend;
    std::string kind;
    std::string name;
    std::string where;
    std::size_t calls = 0;
    Samples ms;  ///< its total in each process
    Counts counters;
    std::string why;

    [[nodiscard]] bool isSameAs(const Part& other) const {
        return key == other.key && kind == other.kind && name == other.name && where == other.where;
    }
};

/// With `none`, the data neither finds a winner nor shows that the leaders are close.
enum class Outcome { none, winner, tie, alone };

struct Verdict {
    Outcome outcome = Outcome::none;
    Words winners;                 ///< the fastest, then those that it does not clearly beat
    std::optional<double> margin;  ///< holds for every one of them
    std::string text;
};

struct Case {
    CaseKey key;
    Verdict verdict;
    std::string why{};
};

/// Two columns of any kind, against each other.
struct Pair {
    std::string first;
    std::string second;
    std::optional<CaseKey> key;  ///< empty for all the cases that they share
    Ratio ratio;                 ///< the first's time over the second's
    std::string text;
};

using Point = std::vector<std::size_t>;  ///< one value per factor

struct Sweep {
    struct Axis {
        std::string name;
        std::string unit;
        std::vector<std::size_t> values;
    };
    struct Standing {
        Point at;
        Words winners;
        Outcome outcome = Outcome::none;
    };
    struct Crossover {
        Point from;
        Point to;
        std::string before;
        std::string after;
        std::string text;
    };

    std::string workload;
    std::vector<Axis> factors;
    std::vector<Standing> points;
    std::vector<Crossover> crossovers;
};

struct MemoryStudy {
    std::string backend;
    std::size_t entities = 0;
    std::vector<std::size_t> heldBytes;
    std::vector<std::size_t> heapBytes;
    double steadyFrameAllocations = 0;
    double overheadBytesPerEntity = 0;
};

/// What the x-ray saw of one case on one backend, per entity.
struct Traffic {
    CaseKey key;
    std::string backend;
    double lines = 0;
    double pointerHops = 0;
};

/// A user's whole program. It is one case of one "entity", so its times are those of a run.
struct Program {
    std::string name;
    bool equalityProven = true;
};

struct LeftOut {
    std::string backend;
    std::string reason;
};

struct Results {
    std::string command;
    bool complete = true;
    Context context;
    std::vector<Column> backends;
    std::vector<WorkloadSummary> workloads;
    std::vector<Result> results;
    std::vector<Case> cases;
    std::vector<Sweep> sweeps;
    std::vector<MemoryStudy> memory;
    std::vector<Part> parts;
    std::vector<Pair> pairs;
    std::optional<Program> program;
    std::vector<LeftOut> leftOut;
    std::string finding;
    std::optional<Verdict> recommendation;
    Words summary;
    Words notes;
    std::string xray;  ///< the x-ray's own array, as JSON, if it ran
    std::vector<Traffic> traffic;

    /// Null if that column has no version of that case.
    [[nodiscard]] const Result* find(const CaseKey& key, const std::string& backend) const {
        for (const Result& result : results) {
            if (result.backend == backend && result.key == key) return &result;
        }
        return nullptr;
    }

    /// The same system or query on that backend, or null.
    [[nodiscard]] const Part* findPart(const Part& like, const std::string& backend) const {
        for (const Part& part : parts) {
            if (part.backend == backend && part.isSameAs(like)) return &part;
        }
        return nullptr;
    }

    /// The columns that a user can build with, and so the only ones that can win.
    [[nodiscard]] Words contenders() const {
        Words names;
        for (const Column& column : backends) {
            if (column.kind == ColumnKind::backend) names.push_back(column.name);
        }
        return names;
    }
};

}  // namespace triptych::bench
