#include "runner/json.hpp"

#include "support/error.hpp"
#include "support/files.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) {
        out = value ? json(*value) : json();
    }
    static void from_json(const json& in, std::optional<T>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
    }
};

namespace triptych::bench {

using Json = nlohmann::json;

// The library finds these by name. The macros serve the structs whose members are named as the
// keys.

NLOHMANN_JSON_SERIALIZE_ENUM(ColumnKind, {{ColumnKind::backend, "backend"},
                                          {ColumnKind::peer, "peer"},
                                          {ColumnKind::handWritten, "hand-written"},
                                          {ColumnKind::limit, "limit"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Outcome, {{Outcome::none, "none"},
                                       {Outcome::winner, "winner"},
                                       {Outcome::tie, "tie"},
                                       {Outcome::alone, "alone"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Faster, {{Faster::none, "none"},
                                      {Faster::first, "first"},
                                      {Faster::second, "second"},
                                      {Faster::tie, "tie"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Gauge, {{Gauge::off, "off"},
                                     {Gauge::clock, "clock"},
                                     {Gauge::hardware, "hardware"},
                                     {Gauge::simulated, "simulated"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cache, level, type, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Column, name, kind, description)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ComponentLayout, name, split)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Estimate, median, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrameTimes, median, p99, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LeftOut, backend, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sweep::Axis, name, unit, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sweep::Crossover, from, to, before, after, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Params, entities, payload, fields, match,
                                                archetypes, churn, threads, seed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Request, workload, backend, form, params, warmUp,
                                                steps, trace, shrink, weigh, retrace, gauge)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, system, calls, totals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tallies, all, stretches, coverage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, stepNs, steps, warmUp, checksum, checksums,
                                   ignoredWorld, tallies, allocationsPerStep, worldBytes, peakBytes,
                                   heldBytes, heapBytes, components)

namespace {

// The other structs name their keys once, in a function `keys` that serves both directions.

struct Writer {
    Json& out;

    template <class T>
    void operator()(const char* key, const T& value) const {
        out[key] = value;
    }
};

/// A key that is absent leaves its member as it was.
struct Reader {
    const Json& in;

    template <class T>
    void operator()(const char* key, T& value) const {
        if (!in.is_object()) fail("{} stands where an object should", in.type_name());
        if (in.contains(key)) value = in.at(key).get<T>();
    }
};

template <class T, class Kind>
concept Is = std::is_same_v<std::remove_const_t<T>, Kind>;

void keys(const auto& key, Is<Context> auto& context) {
    key("cpu", context.cpu);
    key("cores", context.cores);
    key("caches", context.caches);
    key("system", context.system);
    key("compiler", context.compiler);
    key("flags", context.flags);
    key("commit", context.commit);
    key("date", context.date);
    key("repetitions", context.repetitions);
    key("seed", context.seed);
    key("version", context.version);
    key("source_hash", context.sourceHash);
    key("command_line", context.commandLine);
    key("counters", context.counters);
}

void keys(const auto& key, Is<WorkloadSummary> auto& workload) {
    key("name", workload.name);
    key("description", workload.description);
    key("variant_of", workload.variantOf);
    key("built_in", workload.builtIn);
    key("components", workload.components);
}

void keys(const auto& key, Is<Result> auto& result) {
    key("backend", result.backend);
    key("form", result.form);
    key("ns_per_entity", result.nsPerEntity);
    key("confidence", result.nsPerEntity.confidence);
    key("samples", result.samples);
    key("checksum", result.checksum);
    key("steps", result.steps);
    key("warm_up", result.warmUp);
    key("bytes_per_entity", result.bytesPerEntity);
    key("allocations_per_step", result.allocationsPerStep);
    key("frame_ms", result.frameMs);
    key("counters", result.counters);
}

void keys(const auto& key, Is<Part> auto& part) {
    key("backend", part.backend);
    key("kind", part.kind);
    key("name", part.name);
    key("where", part.where);
    key("calls", part.calls);
    key("samples", part.ms);
    key("counters", part.counters);
    key("why", part.why);
}

void keys(const auto& key, Is<MemoryStudy> auto& study) {
    key("backend", study.backend);
    key("entities", study.entities);
    key("held_bytes", study.heldBytes);
    key("heap_bytes", study.heapBytes);
    key("steady_frame_allocations", study.steadyFrameAllocations);
    key("overhead_bytes_per_entity", study.overheadBytesPerEntity);
}

void keys(const auto& key, Is<Program> auto& program) {
    key("name", program.name);
    key("equality_proven", program.equalityProven);
}

void keys(const auto& key, Is<Results> auto& results) {
    key("command", results.command);
    key("complete", results.complete);
    key("backends", results.backends);
    key("workloads", results.workloads);
    key("cases", results.cases);
    key("sweeps", results.sweeps);
    key("memory", results.memory);
    key("parts", results.parts);
    key("program", results.program);
    key("left_out", results.leftOut);
    key("finding", results.finding);
    key("recommendation", results.recommendation);
    key("summary", results.summary);
    key("notes", results.notes);
}

/// The library's message without its "[json.exception.parse_error.101]".
std::string_view messageOf(const std::exception& error) {
    const std::string_view text = error.what();
    return text.starts_with("[json") ? text.substr(text.find(' ') + 1) : text;
}

std::size_t wholeNumber(const Json& value, std::string_view name) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > 1e15 || number != std::floor(number)) {
        fail("'{}' must be a whole number", name);
    }
    return static_cast<std::size_t>(number);
}

void checkSamples(const Samples& samples) {
    if (samples.empty() || *std::min_element(samples.begin(), samples.end()) <= 0) {
        fail("there must be samples, all above zero");
    }
}

void writeRatio(Json& out, const Ratio& ratio) {
    out["ratio"] = ratio.value;
    out["ratio_low"] = ratio.interval ? Json(ratio.interval->low) : Json();
    out["ratio_high"] = ratio.interval ? Json(ratio.interval->high) : Json();
}

/// The first release had no `outcome`, and what it called a tie was any undecided case.
Outcome readOutcome(const Json& in) {
    const std::size_t winners = in.at("winners").size();
    if (winners == 0) return Outcome::none;
    return in.value("outcome", winners == 1 ? Outcome::winner : Outcome::none);
}

/// A name need not be UTF-8, and JSON must.
std::string textOf(const Json& document, int indent = -1) {
    return document.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void to_json(Json& out, const Context& context) { keys(Writer{out}, context); }
void from_json(const Json& in, Context& context) { keys(Reader{in}, context); }
void to_json(Json& out, const WorkloadSummary& workload) { keys(Writer{out}, workload); }
void from_json(const Json& in, WorkloadSummary& workload) { keys(Reader{in}, workload); }
void to_json(Json& out, const Program& program) { keys(Writer{out}, program); }
void from_json(const Json& in, Program& program) { keys(Reader{in}, program); }
void to_json(Json& out, const MemoryStudy& study) { keys(Writer{out}, study); }

void from_json(const Json& in, MemoryStudy& study) {
    keys(Reader{in}, study);
    if (study.heldBytes.empty() || study.heapBytes.empty()) fail("a study of memory has no rounds");
}

void to_json(Json& out, const CaseKey& key) {
    out["workload"] = key.workload;
    out["entities"] = key.entities;
    out["params"] = key.params;
}

void from_json(const Json& in, CaseKey& key) {
    in.at("workload").get_to(key.workload);
    key.entities = wholeNumber(in.at("entities"), "entities");
    for (const auto& [factor, value] : in.value("params", Json::object_t{})) {
        key.params[factor] = wholeNumber(value, factor);
    }
}

void to_json(Json& out, const Result& result) {
    out = result.key;
    keys(Writer{out}, result);
    writeRatio(out, result.ratio);
}

void from_json(const Json& in, Result& result) {
    in.get_to(result.key);
    keys(Reader{in}, result);
    in.at("backend").get_to(result.backend);
    const Estimate& time = result.nsPerEntity;
    if (time.low <= 0 || time.low > time.median || time.median > time.high) {
        fail("its times must satisfy 0 < low <= median <= high, but are {}, {} and {}", time.low,
             time.median, time.high);
    }
    if (result.samples.empty()) result.samples = {time.median};
    checkSamples(result.samples);
}

void to_json(Json& out, const Part& part) {
    out = part.key;
    keys(Writer{out}, part);
    out["ms"] = estimate(part.ms);
}

void from_json(const Json& in, Part& part) {
    in.get_to(part.key);
    keys(Reader{in}, part);
    checkSamples(part.ms);
}

void to_json(Json& out, const Verdict& verdict) {
    out["outcome"] = verdict.outcome;
    out["winners"] = verdict.winners;
    out["margin"] = verdict.margin;
    out["text"] = verdict.text;
}

void from_json(const Json& in, Verdict& verdict) {
    verdict.outcome = readOutcome(in);
    const Reader key{in};
    key("winners", verdict.winners);
    key("margin", verdict.margin);
    key("text", verdict.text);
}

void to_json(Json& out, const Case& row) {
    out = row.verdict;
    out.update(Json(row.key));
    out.erase("text");
    out["finding"] = row.verdict.text;
    out["why"] = row.why;
}

void from_json(const Json& in, Case& row) {
    in.get_to(row.key);
    in.get_to(row.verdict);
    row.verdict.text = in.value("finding", "");
}

void to_json(Json& out, const Pair& pair) {
    out["first"] = pair.first;
    out["second"] = pair.second;
    out["case"] = pair.key;
    writeRatio(out, pair.ratio);
    out["outcome"] = fasterOf(pair.ratio);
    out["text"] = pair.text;
}

void to_json(Json& out, const Sweep::Standing& point) {
    out["at"] = point.at;
    out["winners"] = point.winners;
    out["outcome"] = point.outcome;
}

void from_json(const Json& in, Sweep::Standing& point) {
    point = {in.at("at").get<Point>(), in.at("winners").get<Words>(), readOutcome(in)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sweep, workload, factors, points, crossovers)

namespace {

void readXray(Results& results, const Json& rows) {
    results.xray = rows.dump();
    for (const Json& row : rows) {
        results.traffic.push_back({row.get<CaseKey>(), row.at("backend").get<std::string>(),
                                   row.at("lines_per_entity").get<double>(),
                                   row.at("pointer_hops_per_entity").get<double>()});
    }
}

/// Seconds, in another unit. The clock may have seen no time pass in a short query.
Samples scaled(const Json& seconds, double perSecond) {
    Samples samples = seconds.get<Samples>();
    for (double& each : samples) each = std::max(each, 1e-9) * perSecond;
    checkSamples(samples);
    return samples;
}

void addProgramColumn(Results& results, const Json& in) {
    Column& column = results.backends.emplace_back(in.get<Column>());
    column.advice = in.value("advice", "");

    Result& result = results.results.emplace_back();
    result.key = results.cases.front().key;
    in.at("name").get_to(result.backend);
    result.samples = scaled(in.at("seconds"), 1e9);
    result.nsPerEntity = estimate(result.samples);
    result.checksum = in.value("checksum", "");
    result.steps = 1;
    if (const Samples peaks = in.value("peak_bytes", Samples{}); !peaks.empty()) {
        result.bytesPerEntity = median(peaks);
    }
    if (const Samples frames = in.value("frame_ms", Samples{}); !frames.empty()) {
        result.frameMs = FrameTimes{median(frames), percentile(frames, 0.99), frames};
    }
    results.context.repetitions = std::max(results.context.repetitions, result.samples.size());

    for (const Json& entry : in.value("parts", Json::array())) {
        Part& part = results.parts.emplace_back();
        keys(Reader{entry}, part);
        part.key = result.key;
        part.backend = result.backend;
        part.ms = scaled(entry.at("seconds"), 1e3);
    }
}

}  // namespace

std::string toJson(const Results& results) {
    Json out;
    out["format"] = resultsFormat;
    out["context"] = results.context;
    out["results"] = results.results;
    out["pairs"] = results.pairs;
    keys(Writer{out}, results);
    if (!results.xray.empty()) out["xray"] = Json::parse(results.xray);
    return textOf(out, 1) + "\n";
}

Results readResults(const std::string& path) {
    const std::string text = readFile(path);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail("'{}' is in UTF-16; save it as UTF-8", path);
    }
    Results results;
    std::string place;  // how far the reading has come, for the message
    std::size_t format = 0;
    try {
        const Json in = Json::parse(text);
        if (!in.contains("format")) fail("it has no 'format' at the top");
        format = wholeNumber(in.at("format"), "format");
        if (format != resultsFormat) fail("there is no format {}", format);
        place = "in 'context', ";
        in.at("context").get_to(results.context);
        place.clear();
        if (!in.at("results").is_array()) fail("'results' must be an array");
        for (const Json& entry : in.at("results")) {
            place = fmt::format("in result {}, ", results.results.size() + 1);
            const auto result = entry.get<Result>();
            if (results.find(result.key, result.backend) != nullptr) {
                fail("'{}' on {} appears a second time", result.key.workload, result.backend);
            }
            results.results.push_back(result);
        }
        keys(
            [&](const char* key, auto& value) {
                place = fmt::format("in '{}', ", key);
                Reader{in}(key, value);
            },
            results);
        place = "in 'xray', ";
        if (in.contains("xray")) readXray(results, in.at("xray"));
    } catch (const std::exception& error) {
        if (format > resultsFormat) {
            fail(
                "'{}' has format {}, which is newer than the format {} that this program reads; "
                "update Triptych",
                path, format, resultsFormat);
        }
        fail("'{}' is damaged, or is not a results file: {}{}", path, place, messageOf(error));
    }
    return results;
}

std::string withSentences(const std::string& path, const Results& explained) {
    Json document = Json::parse(readFile(path));
    if (document.contains("summary")) return textOf(document);
    document["summary"] = explained.summary;
    document["backends"] = explained.backends;
    document["pairs"] = explained.pairs;
    for (std::size_t i = 0; i < explained.cases.size(); ++i) {
        document["cases"][i]["why"] = explained.cases[i].why;
    }
    for (std::size_t i = 0; i < explained.results.size(); ++i) {
        writeRatio(document["results"][i], explained.results[i].ratio);
    }
    return textOf(document);
}

void addXray(Results& results, const std::string& document) {
    readXray(results, Json::parse(document).at("xray"));
}

Results readSamples(const std::string& path, const Context& machine) {
    Results results;
    results.command = "compare";
    results.context = machine;
    results.context.compiler = results.context.flags = "";  // ours say nothing about the program's
    const std::string text = readFile(path);
    try {
        const Json in = Json::parse(text);
        keys(Reader{in}, results);
        keys(Reader{in}, results.context);
        const auto name = in.at("program").at("name").get<std::string>();
        results.workloads = {{name, "a whole run of the program", "", false, {}}};
        results.cases = {{{name, 1, {}}, {}}};
        for (const Json& column : in.at("columns")) addProgramColumn(results, column);
        if (results.results.empty()) fail("it has no columns");
    } catch (const std::exception& error) {
        fail("'{}' does not hold a program's samples: {}", path, messageOf(error));
    }
    results.context.sourceHash = digestOf(machine.sourceHash + results.context.sourceHash);
    return results;
}

std::string toJson(const Request& request) { return Json(request).dump(); }
std::string toJson(const Measurement& measurement) { return textOf(measurement); }
Request parseRequest(const std::string& text) { return Json::parse(text); }
Measurement parseMeasurement(const std::string& text) { return Json::parse(text); }

}  // namespace triptych::bench
