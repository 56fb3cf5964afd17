// One sample: one workload on one column, in a process of its own.
//
// doo's cost depends on the state of the heap and on the type ids handed out earlier, so the tool
// starts a worker afresh for every sample.
#pragma once

#include "worker/json.hpp"
#include "worker/request.hpp"

namespace triptych::bench {

/// The task `time`. This process should do nothing else before or after.
Json measure(const Request& request);

}  // namespace triptych::bench
