// Makes a program on triptych::World of the workloads in TRIPTYCH_WORKLOAD_FILE.
//
//     program ENTITIES [STEPS]
//
// Its result is their checksums. The median time of a step goes to standard error: set-up is left
// out, and several workloads give their geometric mean, as in `compare`.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <triptych/bench/timing.hpp>
#include <triptych/bench/workload.hpp>
#include <triptych/triptych.hpp>

#undef TRIPTYCH_WORKLOAD
#define TRIPTYCH_WORKLOAD(Workload)                           \
    [[maybe_unused]] static const bool registered##Workload = \
        (::triptych::bench::registerWorkload<Workload, ::triptych::World>("tuned"), true)

#include TRIPTYCH_WORKLOAD_FILE

namespace triptych::bench {
namespace {

double secondsPerStep(const Variant& workload, const Params& params, std::size_t steps) {
    timing::Stepper stepper(workload.info.pace, [&] {
        std::unique_ptr<Instance> instance = workload.setUp(params);
#ifdef TRIPTYCH_PROFILE
        // The first set-up stays out of the profile.
        static bool isFirst = true;
        if (std::exchange(isFirst, false)) resetProfile();
#endif
        return instance;
    });
    const double nanoseconds = timing::medianStep(stepper, steps);
    std::printf("%s %016llx\n", workload.info.name,
                static_cast<unsigned long long>(stepper.instance().checksum()));
    return nanoseconds / 1e9;
}

}  // namespace
}  // namespace triptych::bench

int main(int count, char** arguments) {
    namespace bench = triptych::bench;
    const auto numberAt = [&](int place) -> std::size_t {
        return place < count ? std::strtoull(arguments[place], nullptr, 10) : 0;
    };
    if (bench::variants().empty()) {
        std::fputs("the file has no TRIPTYCH_WORKLOAD line\n", stderr);
        return EXIT_FAILURE;
    }
    const std::size_t entities = std::max<std::size_t>(numberAt(1), 1);
    const std::size_t scale = std::clamp<std::size_t>(bench::Params{}.entities / entities, 1, 50);

    double sumOfLogs = 0;
    for (const bench::Variant& workload : bench::variants()) {
        const bench::Params params = bench::paramsFor(workload.info, {.entities = entities});
        const std::size_t steps = numberAt(2) != 0 ? numberAt(2) : workload.info.steps * scale;
        sumOfLogs +=
            std::log(bench::secondsPerStep(workload, params, std::max<std::size_t>(steps, 1)));
    }
    std::fprintf(stderr, "\nseconds per step: %.9g\n",
                 std::exp(sumOfLogs / static_cast<double>(bench::variants().size())));
}
