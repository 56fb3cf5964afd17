// Each .cpp file here is a set of workloads, and is compiled once for each backend that runs it.
// The tool names that backend in three macros, or includes a user's --backend-file first. If it
// wants only some of the set, TRIPTYCH_BENCH_ONLY lists them, as in "iterate,aged,".
#pragma once

#include <triptych/bench/builtin/layouts.hpp>
#include <triptych/bench/registry.hpp>

#include <string_view>

#ifndef TRIPTYCH_BENCH_CUSTOM_BACKEND
#include TRIPTYCH_BENCH_HEADER
TRIPTYCH_EXTERN_WORLD(triptych::bench::TimedStorage<TRIPTYCH_BENCH_WORLD>);
#endif

namespace triptych::bench::builtin {

#ifdef TRIPTYCH_BENCH_CUSTOM_BACKEND
using ColumnWorld = TimedWorld<custom::World>;
constexpr std::string_view columnName = custom::backendName;
#else
using ColumnWorld = TimedWorld<TRIPTYCH_BENCH_WORLD>;
constexpr std::string_view columnName = TRIPTYCH_BENCH_COLUMN;
#endif

// These are static, since every file has another ColumnWorld.

static constexpr bool isWanted([[maybe_unused]] std::string_view name) {
#ifdef TRIPTYCH_BENCH_ONLY
    for (std::string_view rest = TRIPTYCH_BENCH_ONLY; !rest.empty();) {
        const std::size_t end = rest.find(',');
        if (rest.substr(0, end) == name) return true;
        rest.remove_prefix(end + 1);
    }
    return false;
#else
    return true;
#endif
}

/// Null, with none of its code compiled, if the workload is not wanted.
template <template <class> class Workload>
static Variant* addWorkload() {
    if constexpr (isWanted(Workload<ColumnWorld>::info.name)) {
        return &registerWorkload<Workload, ColumnWorld>(columnName);
    }
    return nullptr;
}

template <template <class> class... Workloads>
static bool addWorkloads() {
    (addWorkload<Workloads>(), ...);
    return true;
}

/// A workload again, in a World with other options. It runs the very same code, so the options are
/// all that differs, and there is next to nothing to compile.
template <template <class> class Workload, const WorldOptions& Options>
static bool addWithOptions([[maybe_unused]] const char* name,
                           [[maybe_unused]] const char* description) {
    if constexpr (isWanted(Workload<ColumnWorld>::info.name)) {
        Variant& again = *addWorkload<Workload>();
        again.info.variantOf = again.info.name;
        again.info.sameResult = true;
        again.info.name = name;
        again.info.description = description;
        again.info.group = featureGroup;
        again.setUp = [](const Params& params) -> std::unique_ptr<Instance> {
            return std::make_unique<InstanceOf<Workload<ColumnWorld>, ColumnWorld>>(params,
                                                                                    Options);
        };
    }
    return true;
}

/// A workload again, with factors that are otherwise left at their defaults.
template <template <class> class Workload>
static bool addWithFactors(const char* name, const char* description, const char* factors) {
    if (Variant* const again = addWorkload<Workload>()) {
        again->info.name = name;
        again->info.description = description;
        again->info.factors = factors;
        again->info.group = "other";
    }
    return true;
}

}  // namespace triptych::bench::builtin
