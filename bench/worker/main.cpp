// The worker that times. The tool links it with the workloads and columns that a command needs.
//
// It is also the main() of a program that a user links against the triptych-bench package. Given
// an ordinary command, that program starts the tool, and names itself as the worker.
#include "worker/measure.hpp"
#include "worker/meter.hpp"
#include "worker/request.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace triptych::bench {
namespace {

Json answer(const Request& request) {
    if (request.task() == "time") return measure(request);
    if (request.task() == "counters") return Json::object({{"hardware", hasHardwareCounters()}});
    throw std::invalid_argument("a worker's tasks are list, time and counters");
}

int startTool(char** arguments) {
    setenv("TRIPTYCH_WORKER", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
#ifdef TRIPTYCH_BENCH_TOOL  // where the package installs it
    execv(TRIPTYCH_BENCH_TOOL, arguments);
#endif
    execvp("triptych-bench", arguments);
    std::fputs("This program needs triptych-bench; install that, and put it on PATH.\n", stderr);
    return 2;
}

}  // namespace
}  // namespace triptych::bench

int main(int count, char** arguments) {
    using namespace triptych::bench;
    if (isRequest(count, arguments)) answerAndExit(count, arguments, &answer);
    return startTool(arguments);
}
