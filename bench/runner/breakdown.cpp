#include "runner/breakdown.hpp"

#include "runner/catalog.hpp"
#include "runner/progress.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

#include <algorithm>

namespace triptych::bench {
namespace {

/// The request that gave a result.
Request requestFor(const Plan& plan, const Result& result, Gauge gauge) {
    const auto planned = std::find_if(plan.cases.begin(), plan.cases.end(),
                                      [&](const auto& each) { return each.key == result.key; });
    Request request = plan.usual.on(findVariant(result.key.workload, result.backend, result.form),
                                    planned->params);
    request.gauge = gauge;
    return request;
}

Part partOf(const Result& result, const Tally& tally) {
    Part part;
    part.key = result.key;
    part.backend = result.backend;
    part.kind = "system";
    // A World applies a system's changes when that system ends, so they count as its own.
    part.name = tally.system.empty() ? "(outside systems)" : tally.system;
    part.calls = tally.system.empty() ? result.steps - result.warmUp : tally.calls;
    return part;
}

Part* findPart(std::vector<Part>& parts, const Part& like) {
    for (Part& part : parts) {
        if (part.backend == like.backend && part.isSameAs(like)) return &part;
    }
    return nullptr;
}

std::vector<Part> timeSystems(const Results& results, const Plan& plan) {
    std::vector<const Result*> wanted;
    for (const Result& result : results.results) {
        const bool isAsked = plan.perSystem || !isBuiltIn(result.key.workload);
        if (isAsked && contains(results.contenders(), result.backend)) wanted.push_back(&result);
    }
    std::vector<Part> parts;
    std::vector<CaseKey> withoutSystems;
    Progress progress(wanted.size() * plan.repetitions);
    for (std::size_t repetition = 0; repetition < plan.repetitions; ++repetition) {
        for (const Result* result : wanted) {
            progress.start("systems of " + result->key.workload, result->backend);
            if (std::count(withoutSystems.begin(), withoutSystems.end(), result->key) > 0) continue;
            const auto measurement = measureInChild(requestFor(plan, *result, Gauge::clock));
            if (!measurement) return {};
            if (measurement->tallies.all.size() == 1) {
                withoutSystems.push_back(result->key);
                continue;
            }
            for (const Tally& tally : measurement->tallies.all) {
                const Part like = partOf(*result, tally);
                Part* part = findPart(parts, like);
                if (part == nullptr) part = &parts.emplace_back(like);
                part->ms.push_back(std::max(tally.totals.at("ns"), 1.0) / 1e6);
            }
        }
    }
    return parts;
}

Request countingRequest(Request request) {
    // A simulation is some fifty times slower, and has no noise to average out.
    if (request.gauge == Gauge::simulated && !request.steps) {
        request.warmUp = request.warmUp.value_or(1);
        request.steps = 2;
    }
    return request;
}

void addCounters(Results& results, const Plan& plan) {
    const Gauge gauge = availableCounters();
    results.context.counters = gauge == Gauge::hardware ? "hardware" : "simulated";
    double coverage = 1;
    Progress progress(results.results.size());
    for (Result& result : results.results) {
        progress.start("counters of " + result.key.workload, result.backend);
        const auto measurement = measureInChild(countingRequest(requestFor(plan, result, gauge)));
        if (!measurement) break;
        coverage = std::min(coverage, measurement->tallies.coverage);
        const auto units =
            static_cast<double>((measurement->steps - measurement->warmUp) * result.key.entities);
        for (const Tally& tally : measurement->tallies.all) {
            Part* const part = findPart(results.parts, partOf(result, tally));
            for (const auto& [name, total] : tally.totals) {
                result.counters[name] += total / units;
                if (part != nullptr) part->counters[name] = total / units;
            }
        }
    }
    if (coverage >= 0.99) return;
    results.context.counters = "partial";
    results.notes.push_back(fmt::format(
        "The counts are partial, and too low: a counter ran for only {}% of the time. On a "
        "processor with two kinds of core, keep to the fast ones with `taskset`. Otherwise, stop "
        "whatever else uses the counters.",
        static_cast<int>(coverage * 100)));
}

}  // namespace

void checkCounters(const Plan& plan) {
    if (!plan.counters || availableCounters() == Gauge::hardware) return;
    try {
        runProcess({"valgrind", "--version"}, Output::merged);
    } catch (const std::runtime_error&) {
        fail(
            "--counters: this machine offers no hardware counters, and has no Valgrind to simulate "
            "them. Install valgrind, or lower the setting kernel.perf_event_paranoid to 2");
    }
    // Valgrind cannot run every build.
    const PlannedCase& planned = plan.cases.front();
    Request trial = plan.usual.on(*planned.variants.front(), planned.params);
    trial.gauge = Gauge::simulated;
    measureInChild(countingRequest(trial));
}

void addBreakdown(Results& results, const Plan& plan) {
    results.parts = timeSystems(results, plan);
    if (plan.counters && !interrupted()) addCounters(results, plan);
    results.complete = results.complete && !interrupted();
}

}  // namespace triptych::bench
