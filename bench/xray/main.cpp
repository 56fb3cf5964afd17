// The worker that probes. It is linked with a second, instrumented copy of the library and the
// workloads, so the copy that is timed has no tracing in it. Start reading at probe.hpp.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>

#include "picture.hpp"
#include "traffic.hpp"
#include "worker/request.hpp"

namespace triptych::xray {
namespace {

// Not by getrusage, whose peak starts at that of the process that started this one.
std::size_t peakBytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (word != "VmHWM:" && status >> word) continue;
    std::size_t kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024;
}

const Subject& subjectOf(const std::string& backend) {
    const auto found = std::ranges::find(subjects(), backend, &Subject::backend);
    if (found == subjects().end()) throw std::invalid_argument("there is no backend " + backend);
    return *found;
}

Json probeStep(const bench::Request& request) {
    const std::size_t peakAtStart = peakBytes();
    const Traffic traffic =
        trafficOf(request.variant(), request.params(), subjectOf(request.text("backend")));
    const Json model = Json::object({{"line_bytes", lineBytes},
                                     {"cache_bytes", cacheBytes},
                                     {"ways", cacheWays},
                                     {"sample_entities", sampleEntities}});
    return Json::object({{"model", model},
                         {"lines", traffic.lines},
                         {"distinct_lines", traffic.distinctLines},
                         {"fetched_bytes", traffic.lines * lineBytes},
                         {"useful_bytes", traffic.usefulBytes},
                         {"bookkeeping_bytes", traffic.bookkeepingBytes},
                         {"pointer_hops", traffic.hops},
                         {"sample", drawSample(traffic)},
                         {"peak_bytes", peakBytes() - peakAtStart}});
}

Json answer(const bench::Request& request) {
    if (request.task() == "probe") return probeStep(request);
    if (request.task() != "tour") throw std::invalid_argument("the tasks are list, probe and tour");
    const std::string backend = request.text("backend");
    return Json::object({{"backend", backend}, {"steps", drawTour(subjectOf(backend).tour())}});
}

}  // namespace
}  // namespace triptych::xray

int main(int count, char** arguments) {
    using namespace triptych;
    if (bench::isRequest(count, arguments)) bench::answerAndExit(count, arguments, &xray::answer);
    std::fputs("This is a worker; start it through `triptych-bench xray`.\n", stderr);
    return 2;
}
