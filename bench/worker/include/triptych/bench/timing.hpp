// The timing loop. The worker and `tune --workload-file` both use it.
#pragma once

#include <triptych/bench/registry.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace triptych::bench::timing {

/// All that is timed. tools/guard.py counts the instructions inside it, by this name.
[[gnu::noinline]] inline void timedSteps(Instance& instance, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) instance.step();
}

/// Takes a workload through its steps, and does the untimed work that its pace needs between them.
class Stepper {
public:
    using SetUp = std::function<std::unique_ptr<Instance>()>;

    Stepper(Pace pace, SetUp setUp) : pace_(pace), setUp_(std::move(setUp)) {}

    /// To be called before each step, or batch of steps.
    void prepare() {
        if (instance_ == nullptr || pace_ == Pace::once) {
            instance_.reset();  // first, so that the next World can have its memory
            instance_ = setUp_();
        }
        instance_->betweenSteps();
    }

    void warmUp(std::size_t steps) {
        for (std::size_t i = 0; i < steps; ++i) {
            prepare();
            instance_->step();
        }
    }

    /// Nanoseconds per step, over one batch.
    double time(std::size_t batch) {
        using Clock = std::chrono::steady_clock;
        Instance& instance = *instance_;
        const Clock::time_point start = Clock::now();
        timedSteps(instance, batch);
        const Clock::time_point end = Clock::now();
        const std::chrono::duration<double, std::nano> taken = end - start;
        return std::max(taken.count(), 1.0) / static_cast<double>(batch);
    }

    Instance& instance() { return *instance_; }
    std::unique_ptr<Instance> takeInstance() { return std::move(instance_); }

private:
    Pace pace_;
    SetUp setUp_;
    std::unique_ptr<Instance> instance_;
};

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// For a program that is its own judge: the median of single steps in nanoseconds, after a quarter
/// as many of warm-up.
inline double medianStep(Stepper& stepper, std::size_t steps) {
    stepper.warmUp((steps + 3) / 4);
    std::vector<double> times(steps);
    for (double& time : times) {
        stepper.prepare();
        time = stepper.time(1);
    }
    return median(times);
}

}  // namespace triptych::bench::timing
