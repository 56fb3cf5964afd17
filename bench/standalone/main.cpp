// Triptych against EnTT in an ordinary program: one process, the allocator as it comes, and no
// special flags.
//
//     standalone [WORKLOAD [SIDE [REPETITIONS [STEPS]]]]
//
// A workload or a side is a name, a list with commas, or `all`. It prints the median time of a
// step, and fails if two sides end in different states.
#include <triptych/bench/registry.hpp>
#include <triptych/bench/timing.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>

namespace triptych::bench {
namespace {

struct Choice {
    std::string works = "all";
    std::string sides = "all";
    int repetitions = 9;
    int steps = 0;  ///< 0 leaves it to each work
};

[[noreturn]] void fail(const std::string& message) {
    std::fprintf(stderr, "standalone: %s\n", message.c_str());
    std::exit(2);
}

bool isIn(const std::string& list, std::string_view name) {
    return list == "all" ||
           ("," + list + ",").find("," + std::string(name) + ",") != std::string::npos;
}

int countFrom(const char* text) {
    char* end = nullptr;
    const long count = std::strtol(text, &end, 10);
    if (*end != 0 || count < 1 || count > 1'000'000) {
        fail(std::string("'") + text + "' is not a count from 1 to 1000000");
    }
    return static_cast<int>(count);
}

/// The median of the steps, in microseconds.
double sample(const Variant& side, const WorkloadInfo& work, const Params& params, int steps,
              std::set<std::uint64_t>& checksums) {
    timing::Stepper stepper(work.pace, [&] { return side.setUp(params); });
    const double nanoseconds = timing::medianStep(stepper, static_cast<std::size_t>(steps));
    checksums.insert(stepper.instance().checksum());
    return nanoseconds / 1000;
}

void run(const WorkloadInfo& work, const Choice& choice) {
    std::vector<const Variant*> sides;
    for (const Variant& side : variants()) {
        if (std::string_view(side.info.name) == work.name && isIn(choice.sides, side.backend)) {
            sides.push_back(&side);
        }
    }
    if (sides.empty())
        fail("the sides are archetype, dod, dod-sparse, hybrid, entt-view and entt-best");

    const bool inSystem = std::string_view(work.group) == "in_system";
    const Params params = paramsFor(work, {.entities = inSystem ? 50'000U : 100'000U});
    const int usualSteps = params.entities < 1000 ? 1000 : static_cast<int>(work.steps);
    const int steps = choice.steps != 0 ? choice.steps : usualSteps;
    std::map<std::string_view, std::vector<double>> samples;
    std::set<std::uint64_t> checksums;
    for (int round = 0; round < choice.repetitions; ++round) {
        for (const Variant* side : sides) {
            samples[side->backend].push_back(sample(*side, work, params, steps, checksums));
        }
        std::rotate(sides.begin(), sides.begin() + 1, sides.end());
    }
    if (checksums.size() != 1) fail(std::string("the sides disagree on ") + work.name);

    for (const auto& [side, times] : samples) {
        std::printf("%-16s%-12s%9zu%12.3f", work.name, std::string(side).c_str(), params.entities,
                    timing::median(times));
        for (const char* peer : {"entt-view", "entt-best"}) {
            if (samples.contains(peer)) {
                std::printf("%12.2f", timing::median(times) / timing::median(samples.at(peer)));
            } else {
                std::printf("%12s", "-");
            }
        }
        std::printf("\n");
    }
    std::fflush(stdout);
}

}  // namespace
}  // namespace triptych::bench

int main(int count, char** arguments) {
    using namespace triptych::bench;
    if (count > 5) fail("usage: standalone [WORKLOAD [SIDE [REPETITIONS [STEPS]]]]");
    Choice choice;
    if (count > 1) choice.works = arguments[1];
    if (count > 2) choice.sides = arguments[2];
    if (count > 3) choice.repetitions = countFrom(arguments[3]);
    if (count > 4) choice.steps = countFrom(arguments[4]);

    std::string names;
    std::vector<WorkloadInfo> works;
    for (const Variant& variant : variants()) {
        if (variant.backend != "archetype") continue;
        names += std::string(" ") + variant.info.name;
        if (isIn(choice.works, variant.info.name)) works.push_back(variant.info);
    }
    if (works.empty()) fail("the workloads are" + names);

    std::printf("%-16s%-12s%9s%12s%12s%12s\n", "work", "side", "entities", "us/step", "/entt-view",
                "/entt-best");
    for (const WorkloadInfo& work : works) run(work, choice);
}
