// The limit on cores, read from made-up /proc and /sys folders.
#include <doctest/doctest.h>

#include <triptych/core/parallel/machine.hpp>

#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <limits>
#include <thread>

namespace {

constexpr unsigned noQuota = std::numeric_limits<unsigned>::max();
constexpr const char* v2Mount = "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

class FakeMachine {
public:
    FakeMachine(const char* groups, const char* mounts) {
        write("proc/self/cgroup", groups);
        write("proc/self/mountinfo", mounts);
    }
    FakeMachine(const FakeMachine&) = delete;
    FakeMachine& operator=(const FakeMachine&) = delete;
    ~FakeMachine() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    void write(const std::string& name, const char* text) const {
        std::filesystem::create_directories((root_ / name).parent_path());
        std::ofstream(root_ / name) << text;
    }

    [[nodiscard]] unsigned cores() const { return triptych::detail::coreQuota(root_); }

private:
    static inline int count_ = 0;
    std::filesystem::path root_ =
        std::filesystem::temp_directory_path() /
        ("triptych-" + std::to_string(getpid()) + "-" + std::to_string(++count_));
};

}  // namespace

TEST_CASE("under cgroup v2, the tightest limit of the group and those above it applies") {
    const FakeMachine machine("0::/outer/inner\n", v2Mount);
    machine.write("sys/fs/cgroup/outer/inner/cpu.max", "max 100000");
    machine.write("sys/fs/cgroup/outer/sibling/cpu.max", "100000 100000");
    CHECK(machine.cores() == noQuota);

    machine.write("sys/fs/cgroup/outer/inner/cpu.max", "800000 100000");
    CHECK(machine.cores() == 8);

    machine.write("sys/fs/cgroup/outer/cpu.max", "250000 100000");
    CHECK(machine.cores() == 3);
}

TEST_CASE("under cgroup v1, each controller has its own mount and its own group") {
    const FakeMachine machine("5:cpuset:/c\n4:memory:/m/job\n3:cpu,cpuacct:/a:b/job\n0::/\n",
                              "1 0 0:1 / /sys/set rw - cgroup cgroup rw,cpuset\n"
                              "2 0 0:2 / /sys/my\\040cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                              "3 0 0:3 / /sys/memory rw - cgroup cgroup rw,memory\n"
                              "4 0 0:4 / /sys/unified rw - cgroup2 cgroup2 rw\n");
    machine.write("sys/my cpu/a:b/job/cpu.cfs_quota_us", "-1");
    machine.write("sys/my cpu/a:b/job/cpu.cfs_period_us", "100000");
    CHECK(machine.cores() == noQuota);

    machine.write("sys/my cpu/a:b/cpu.cfs_quota_us", "100000");
    machine.write("sys/my cpu/a:b/cpu.cfs_period_us", "50000");
    CHECK(machine.cores() == 2);
}

TEST_CASE("a container whose mount shows only its own group finds its quota, and at least a core") {
    for (const auto& [groups, mounts] :
         {std::pair{"0::/\n", v2Mount},
          {"0::/docker/7f\n", "1 0 0:1 /docker/7f /sys/fs/cgroup ro - cgroup2 none rw\n"}}) {
        const FakeMachine machine(groups, mounts);
        machine.write("sys/fs/cgroup/cpu.max", "10000 100000");
        CHECK(machine.cores() == 1);
    }
}

TEST_CASE(
    "a mount that does not hold this process's group sets no limit, nor does a damaged file") {
    for (const auto& [groups, mounts] :
         {std::pair{"0::/../other\n", v2Mount},
          {"0::/docker/7f0\n", "1 0 0:1 /docker/7f /sys/fs/cgroup ro - cgroup2 none rw\n"},
          {"", v2Mount},
          {"0::/\n", "nonsense\n\n"}}) {
        const FakeMachine machine(groups, mounts);
        machine.write("sys/fs/cgroup/cpu.max", "100000 100000");
        CHECK(machine.cores() == noQuota);
    }
    const FakeMachine machine("0::/\n", v2Mount);
    machine.write("sys/fs/cgroup/cpu.max", "100000 0");
    CHECK(machine.cores() == noQuota);
}

TEST_CASE("a thread that is pinned to one core has one usable core") {
    unsigned cores = 0;
    std::thread([&] {
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        if (sched_setaffinity(0, sizeof one, &one) == 0) cores = triptych::usableCores();
    }).join();
    CHECK(cores == 1);
}
