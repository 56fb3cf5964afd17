#include "runner/outputs.hpp"

#include "runner/analysis.hpp"
#include "runner/catalog.hpp"
#include "runner/exports.hpp"
#include "runner/json.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

#include <cstdio>

namespace triptych::bench {
namespace fs = std::filesystem;
namespace {

/// Where unfinished results go: "run.json" if it is new, else "run.partial.json", and so on.
Path unusedName(const Path& wanted) {
    Path name = wanted;
    for (int number = 1; fs::exists(name); ++number) {
        name.replace_filename(fmt::format("{}.partial{}{}", wanted.stem().string(),
                                          number == 1 ? "" : std::to_string(number),
                                          wanted.extension().string()));
    }
    return name;
}

void drawPage(const Installation& installation, const Path& results, const Path& page,
              const Path& figures = {}) {
    Words arguments{"report", fs::absolute(results), fs::absolute(page)};
    if (!figures.empty()) arguments.insert(arguments.end(), {"--figures", fs::absolute(figures)});
    installation.runReport(arguments);
    fmt::print("Report: {}\n", fs::absolute(page).string());
}

/// The x-ray spends a second or two on a workload. In a long run of built-in ones, it keeps to
/// those that the traffic to memory decides. It is built without the features' workloads.
Words worthAnXray(const std::vector<WorkloadSummary>& workloads) {
    const Words byTraffic{"iterate", "fragmented", "aged", "one_field", "random_get"};
    Words names;
    for (const WorkloadSummary& workload : workloads) {
        const bool isWanted = !workload.builtIn || workloads.size() <= byTraffic.size() ||
                              contains(byTraffic, workload.name);
        const WorkloadInfo& info = findWorkload(workload.name);
        if (workload.builtIn && info.group == std::string_view(featureGroup)) continue;
        // Given the size that such a workload chose, the x-ray would have it choose again.
        if (isWanted && info.size == nullptr) names.push_back(workload.name);
    }
    return names;
}

}  // namespace

Outputs::Outputs(const Options& options)
    : options_(options),
      installation_(options.builtBy.empty() ? thisProgram() : Path(options.builtBy)),
      json_(options.json),
      csv_(options.csv),
      latex_(options.latex),
      page_(options.report) {
    // The page is drawn from the results file, so there is one unless only tables were asked for.
    const bool onlyTables = page_.empty() && (!csv_.empty() || !latex_.empty());
    if (json_.empty() && !onlyTables && options.command != "show") {
        fs::create_directories("results");
        const std::string name = options.command == "judge" ? "compare" : options.command;
        json_ = Path("results") / (name + ".json");
        if (page_.empty() && name != "memory") page_ = Path(json_).replace_extension(".html");
    }
    checkPageName(page_);
    checkOutputs({{json_, FileKind::results},
                  {csv_, FileKind::csv},
                  {latex_, FileKind::latex},
                  {page_, FileKind::report}},
                 {options.workloadFile, options.backendFile, options.input, options.repeats});
}

void Outputs::save(Results results, const Words& pair) const {
    const bool isWhole = results.complete || options_.command == "show";
    const auto store = [&](const Path& wanted, const std::string& text) {
        const Path path = isWhole ? wanted : unusedName(wanted);
        keepEarlier(path);
        writeAtomically(path, text);
        if (options_.quiet) return;
        fmt::print("{}: {}{}\n", isWhole ? "Results" : "Interrupted. What was finished",
                   path.string(),
                   wanted == json_ && !options_.details && !results.cases.empty()
                       ? " (`show FILE --details` prints the rest)"
                       : "");
    };
    if (!json_.empty()) store(json_, toJson(results));
    if (!csv_.empty()) store(csv_, toCsv(results));
    if (!latex_.empty()) store(latex_, toLatex(results));
    // After Ctrl-C the user is waiting to leave, and `report` can draw what was saved.
    if (page_.empty() || !results.complete) return;
    if (const std::string xray = xrayOf(results); !xray.empty()) {
        addXray(results, xray);
        explain(results, pair);
        writeAtomically(json_, toJson(results));
    }
    if (interrupted()) {
        fmt::print("For the page, use `{}`.\n", shellLine({"report", json_, page_}));
    } else {
        keepEarlier(page_);
        drawPage(installation_, json_, page_);
    }
}

std::string Outputs::xrayOf(const Results& results) const {
    if (results.command != "compare" || results.program || !results.complete) return {};
    // It watches every access, so it takes only sizes that it can finish in seconds.
    constexpr std::size_t largest = 100'000;
    const Words wanted = worthAnXray(results.workloads);
    Words workloads;
    Words sizes;
    for (const Case& row : results.cases) {
        if (!contains(wanted, row.key.workload) || row.key.entities > largest) continue;
        if (!row.key.params.empty()) continue;  // it knows no factor but the size
        addOnce(workloads, row.key.workload);
        addOnce(sizes, std::to_string(row.key.entities));
    }
    const Words backends = results.contenders();
    if (workloads.empty() || backends.empty()) return {};

    const ScratchDirectory scratch;
    const Path figures = scratch.path() / "xray.json";
    Words command{"--json",      figures,
                  "--workloads", joined(workloads, ","),
                  "--backends",  joined(backends, ","),
                  "--entities"};
    command.insert(command.end(), sizes.begin(), sizes.end());
    if (!options_.workloadFile.empty())
        command.push_back("--workload-file=" + options_.workloadFile);
    if (!options_.backendFile.empty()) command.push_back("--backend-file=" + options_.backendFile);
    try {
        command.insert(command.begin(), xrayProgram(installation_));
        const Finished finished = runProcess(command, Output::captured);
        if (finished.status != 0) fail("it ended with {}", describeEnd(finished));
        return readFile(figures);
    } catch (const std::runtime_error& error) {
        fmt::print(stderr, "The report goes without the x-ray: {}.\n", error.what());
        return {};
    }
}

void drawReport(const Options& options) {
    Results results = readResults(options.input);
    const Path page = options.report.empty() ? Path(options.input).replace_extension(".html")
                                             : Path(options.report);
    checkPageName(page);
    checkOutputs({{page, FileKind::report}}, {options.input});
    explain(results);
    const ScratchDirectory scratch;
    const Path explained = scratch.path() / Path(options.input).filename();
    writeAtomically(explained, withSentences(options.input, results));
    drawPage(Installation(), explained, page, options.figures);
}

Path xrayProgram(const Installation& installation) {
    if (const std::string build = environmentValue("TRIPTYCH_BUILD_LATER"); !build.empty()) {
        const Words make{"ninja", "-C", build, "bench/xray/triptych-xray"};
        Words ask = make;
        ask.emplace_back("-n");
        if (runProcess(ask, Output::merged).output.find("no work") == std::string::npos) {
            fmt::print(stderr,
                       "Building the x-ray, which tells the report why. Ctrl-C skips it.\n");
            const Finished made = runProcess(make, Output::merged);
            if (interrupted()) fail("it was skipped");
            if (made.status != 0) fail("{}it did not build", made.output);
        }
    }
    return installation.program("triptych-xray", "xray");
}

}  // namespace triptych::bench
