// Each .cpp file here is a set of workloads, and is compiled once for each backend that runs it.
// The tool names that backend in three macros, or includes a user's --backend-file first.
#pragma once

#include <triptych/bench/builtin/layouts.hpp>
#include <triptych/bench/registry.hpp>

#include <string_view>

#ifndef TRIPTYCH_BENCH_CUSTOM_BACKEND
#include TRIPTYCH_BENCH_HEADER
#endif

namespace triptych::bench::builtin {

#ifdef TRIPTYCH_BENCH_CUSTOM_BACKEND
using ColumnWorld = custom::World;
constexpr std::string_view columnName = custom::backendName;
#else
using ColumnWorld = TRIPTYCH_BENCH_WORLD;
constexpr std::string_view columnName = TRIPTYCH_BENCH_COLUMN;
#endif

// These are static, since every file has another ColumnWorld.

template <template <class> class... Workloads>
static bool addWorkloads() {
    registerWorkloads<ColumnWorld, Workloads...>(columnName);
    return true;
}

/// A workload again, in a World with other options. It runs the very same code, so the options are
/// all that differs, and there is next to nothing to compile.
template <template <class> class Workload, const WorldOptions& Options>
static bool addWithOptions(const char* name, const char* description) {
    Variant& again = registerWorkload<Workload, ColumnWorld>(columnName);
    again.info.variantOf = again.info.name;
    again.info.sameResult = true;
    again.info.name = name;
    again.info.description = description;
    again.info.group = featureGroup;
    again.setUp = [](const Params& params) -> std::unique_ptr<Instance> {
        return std::make_unique<InstanceOf<Workload<ColumnWorld>, ColumnWorld>>(params, Options);
    };
    return true;
}

}  // namespace triptych::bench::builtin
