#include "survey.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <limits>

#include "picture.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/process.hpp"
#include "support/workloads.hpp"

#include <triptych/config.hpp>

namespace triptych::xray {
namespace {

using bench::fail;
using bench::Path;
using bench::Words;

constexpr std::size_t usualSize = 100'000;

// A name in a user's source may be in any encoding.
std::string textOf(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

double peakBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

const bench::Variant& variantOf(const Case& wanted) {
    for (const bench::Variant& variant : bench::variants()) {
        if (variant.info.name == wanted.workload && variant.backend == wanted.backend)
            return variant;
    }
    fail("this program has no workload '{}' on '{}'", wanted.workload, wanted.backend);
}

bench::Params paramsOf(const Case& wanted) {
    return bench::paramsFor(variantOf(wanted).info, {.entities = wanted.entities});
}

const Subject& subjectOf(const Case& wanted) {
    const auto found = std::ranges::find(subjects(), wanted.backend, &Subject::backend);
    if (found == subjects().end()) fail("this program has no backend '{}'", wanted.backend);
    return *found;
}

Json measure(const Case& wanted) {
    const bench::Params params = paramsOf(wanted);
    if (params.entities == 0) fail("workload '{}' chose a size of 0", wanted.workload);
    const double peakAtStart = peakBytes();
    const Traffic traffic = trafficOf(variantOf(wanted), params, subjectOf(wanted));
    const auto each = [&](auto total) {
        return static_cast<double>(total) / static_cast<double>(params.entities);
    };
    return {{"workload", wanted.workload},
            {"backend", wanted.backend},
            {"entities", params.entities},
            {"lines_per_entity", each(traffic.lines)},
            {"distinct_lines_per_entity", each(traffic.distinctLines)},
            {"fetched_bytes_per_entity", each(traffic.lines * lineBytes)},
            {"useful_bytes_per_entity", each(traffic.usefulBytes)},
            {"bookkeeping_bytes_per_entity", each(traffic.bookkeepingBytes)},
            {"pointer_hops_per_entity", each(traffic.hops)},
            {"sample", drawSample(traffic)},
            {"peak", each(peakBytes() - peakAtStart)}};
}

Json inChild(const Case& wanted) {
    const bench::ScratchDirectory scratch;
    const Path file = scratch.path() / "answer.json";
    if (bench::interrupted()) fail("interrupted");
    const bench::Finished child =
        bench::runProcess({bench::thisProgram(), "answer", wanted.workload, wanted.backend,
                           std::to_string(wanted.entities), file},
                          bench::Output::captured);
    fmt::print(stderr, "{}", child.output);  // what a workload prints must not mix with the table
    if (bench::interrupted()) fail("interrupted");
    if (child.status != 0 || !std::filesystem::exists(file)) {
        fail("{} on {} stopped early with {}",
             wanted.workload.empty() ? "the small world" : "workload '" + wanted.workload + "'",
             wanted.backend, bench::describeEnd(child));
    }
    return Json::parse(bench::readFile(file));
}

Words choose(const Words& typed, const Words& choices, std::string_view what) {
    Words chosen;
    for (const std::string& word : typed)
        bench::addOnce(chosen, bench::chooseName(word, choices, what));
    return chosen.empty() ? choices : chosen;
}

Words workloadsFor(const Options& options) {
    Words known;
    for (const bench::WorkloadInfo& info : bench::allWorkloads()) known.emplace_back(info.name);
    if (options.workloads.empty() && options.workloadFile.empty())
        return {"iterate", "one_field", "aged"};
    return choose(options.workloads, known, "workload");
}

Words backendsFor(const Options& options) {
    Words known{TRIPTYCH_BACKEND_NAMES};  // a user's backend comes last
    for (const Subject& subject : subjects()) bench::addOnce(known, subject.backend);
    std::erase_if(known, [](const std::string& name) {  // not every file of workloads has them all
        return std::ranges::count(bench::variants(), name, &bench::Variant::backend) == 0;
    });
    return choose(options.backends, known, "backend");
}

/// Refuses a large case that would not fit, judging by a small trial of it.
void checkFits(const Case& wanted) {
    constexpr std::size_t most = std::numeric_limits<std::uint32_t>::max() - 1;
    if (wanted.entities < 1 || wanted.entities > most) {
        fail("--entities cannot be {}; choose from 1 to {}", bench::withCommas(wanted.entities),
             bench::withCommas(most));
    }
    if (wanted.entities <= usualSize) return;
    const double perEntity = inChild({wanted.workload, wanted.backend, usualSize / 5})["peak"];
    const double needed = perEntity * static_cast<double>(paramsOf(wanted).entities);
    if (needed <= bench::availableBytes()) return;
    fail(
        "{} entities will not fit in memory: the x-ray of '{}' on {} would need about {}; use a "
        "smaller --entities",
        bench::withCommas(wanted.entities), wanted.workload, wanted.backend,
        bench::readableBytes(needed));
}

void printRow(const Json& row, bool isFirstOfCase) {
    constexpr std::string_view columns = "  {:<12} {:>8} {:>9} {:>9} {:>8} {:>7} {:>13}\n";
    if (isFirstOfCase) {
        fmt::print("{}: one step of {} entities, per entity\n", row["workload"].get<std::string>(),
                   bench::withCommas(row["entities"]));
        fmt::print(columns, "backend", "lines", "distinct", "fetched B", "useful B", "useful",
                   "pointer hops");
    }
    const auto figure = [&](const char* key) {
        return fmt::format("{:.2f}", row[key].get<double>());
    };
    const double fetched = row["fetched_bytes_per_entity"];
    const double useful = row["useful_bytes_per_entity"];
    fmt::print(columns, row["backend"].get<std::string>(), figure("lines_per_entity"),
               figure("distinct_lines_per_entity"), figure("fetched_bytes_per_entity"),
               figure("useful_bytes_per_entity"),
               fmt::format("{:.0f}%", fetched > 0 ? 100 * useful / fetched : 0),
               figure("pointer_hops_per_entity"));
}

void drawPage(Json document, const Words& backends, const Options& options) {
    for (const std::string& backend : backends) document["tour"].push_back(inChild({"", backend}));
    const bench::ScratchDirectory scratch;
    const Path file = scratch.path() / "xray.json";
    bench::writeAtomically(file, textOf(document));
    const Path page = std::filesystem::absolute(options.report);
    bench::keepEarlier(page);
    bench::Installation(options.builtBy.empty() ? bench::thisProgram() : Path(options.builtBy))
        .runReport({"xray", file, page});
}

/// Backends vary fastest. Sizes that a workload turns into the same one count once.
std::vector<Case> casesFor(const Options& options, const Words& backends) {
    const std::vector<std::size_t> sizes = bench::parseSizes(options.entities, "--entities");
    std::vector<Case> cases;
    for (const std::string& workload : workloadsFor(options)) {
        for (const std::size_t entities : sizes) {
            if (!cases.empty() && cases.back().workload == workload &&
                paramsOf(cases.back()).entities ==
                    paramsOf({workload, backends[0], entities}).entities) {
                continue;
            }
            for (const std::string& backend : backends)
                cases.push_back({workload, backend, entities});
        }
    }
    return cases;
}

}  // namespace

void survey(const Options& options) {
    const bool printsJson = options.json == "-";
    const Words backends = backendsFor(options);
    const std::vector<Case> cases = casesFor(options, backends);
    if (options.report == defaultReport)
        std::filesystem::create_directories(Path(defaultReport).parent_path());
    bench::checkOutputs({{printsJson ? "" : options.json, bench::FileKind::xrayFigures},
                         {options.report, bench::FileKind::xrayPage}},
                        {options.workloadFile, options.backendFile});
    for (const Case& wanted : cases) checkFits(wanted);

    Json document{{"format", 1},
                  {"model",
                   {{"line_bytes", lineBytes},
                    {"cache_bytes", cacheBytes},
                    {"ways", cacheWays},
                    {"sample_entities", sampleEntities}}},
                  {"xray", Json::array()}};
    Json figures = document;  // the same, without what only the page needs
    for (const Case& wanted : cases) {
        Json row = inChild(wanted);
        if (!printsJson) printRow(row, wanted.backend == backends.front());
        row.erase("peak");
        document["xray"].push_back(row);
        row.erase("sample");
        figures["xray"].push_back(row);
    }

    if (printsJson) {
        fmt::print("{}", textOf(figures));
    } else {
        fmt::print(
            "\nAccesses are observed. Lines are 64-byte fetches into a modelled {} KiB cache;\n"
            "a distinct line counts once, however often it is fetched.\n",
            cacheBytes / 1024);
        if (!options.json.empty()) bench::writeAtomically(options.json, textOf(figures));
    }
    if (options.report.empty()) return;
    drawPage(document, backends, options);
    fmt::print(printsJson ? stderr : stdout, "Report: {}\n",
               std::filesystem::absolute(options.report).string());
}

void answer(const Case& wanted, const std::string& file) {
    const Json result =
        wanted.workload.empty()
            ? Json{{"backend", wanted.backend}, {"steps", drawTour(subjectOf(wanted).tour())}}
            : measure(wanted);
    bench::writeAtomically(file, textOf(result));
}

}  // namespace triptych::xray
