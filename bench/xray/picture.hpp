// Cells and accesses, turned into the cache lines that the page draws.
#pragma once

#include <vector>

#include <triptych/xray/subject.hpp>

#include "traffic.hpp"
#include "worker/json.hpp"

namespace triptych::xray {

using bench::Json;

Json drawSample(const Traffic& traffic);
Json drawTour(const std::vector<Scene>& scenes);

}  // namespace triptych::xray
