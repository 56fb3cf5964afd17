"""The limits on cores and memory, read from made-up /proc and /sys folders."""

import os

import pytest
from cli.machine import available_bytes, usable_cores

CORES, FREE = 64, 1000 * 1024
V2_MOUNT = "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n"
CONTAINER_MOUNT = "1 0 0:1 /docker/7f /sys/fs/cgroup ro - cgroup2 none rw\n"


@pytest.fixture
def limits(tmp_path, monkeypatch):
    """limits(files) writes them, and returns the cores and the bytes that are then usable."""
    def after_writing(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return usable_cores(tmp_path), available_bytes(tmp_path)

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(CORES))
    after_writing({"proc/meminfo": "MemTotal:  2000 kB\nMemAvailable:  1000 kB"})
    return after_writing


def test_under_cgroup_v2_the_tightest_limit_of_the_group_and_those_above_it_applies(limits):
    outer = "sys/fs/cgroup/outer"
    assert limits({"proc/self/cgroup": "0::/outer/inner\n", "proc/self/mountinfo": V2_MOUNT,
                   f"{outer}/inner/cpu.max": "max 100000", f"{outer}/inner/memory.max": "max",
                   f"{outer}/sibling/cpu.max": "100000 100000"}) == (CORES, FREE)
    assert limits({f"{outer}/inner/cpu.max": "800000 100000",
                   f"{outer}/inner/memory.max": "9000"}) == (8, 9000)
    assert limits({f"{outer}/cpu.max": "250000 100000", f"{outer}/memory.max": "10000",
                   f"{outer}/memory.stat": "anon_thp 1\nanon 4000\nfile 5000"}) == (3, 6000)


def test_under_cgroup_v1_each_controller_has_its_own_mount_and_its_own_group(limits):
    assert limits({
        "proc/self/cgroup": "5:cpuset:/c\n4:memory:/m/job\n3:cpu,cpuacct:/a:b/job\n0::/\n",
        "proc/self/mountinfo": "1 0 0:1 / /sys/set rw - cgroup cgroup rw,cpuset\n"
                               "2 0 0:2 / /sys/my\\040cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                               "3 0 0:3 / /sys/memory rw - cgroup cgroup rw,memory\n"
                               "4 0 0:4 / /sys/unified rw - cgroup2 cgroup2 rw\n",
        "sys/my cpu/a:b/job/cpu.cfs_quota_us": "-1",
        "sys/my cpu/a:b/job/cpu.cfs_period_us": "100000",
        "sys/memory/m/job/memory.limit_in_bytes": "9223372036854771712"}) == (CORES, FREE)
    assert limits({"sys/my cpu/a:b/cpu.cfs_quota_us": "100000",
                   "sys/my cpu/a:b/cpu.cfs_period_us": "50000",
                   "sys/memory/m/memory.limit_in_bytes": "7000",
                   "sys/memory/m/memory.stat": "rss 1\ntotal_rss 2000"}) == (2, 5000)


@pytest.mark.parametrize("groups, mounts, quota, cores", [
    ("0::/\n", V2_MOUNT, "10000 100000", 1),
    ("0::/docker/7f\n", CONTAINER_MOUNT, "10000 100000", 1),
    ("0::/../other\n", V2_MOUNT, "100000 100000", CORES),
    ("0::/docker/7f0\n", CONTAINER_MOUNT, "100000 100000", CORES),
    ("", V2_MOUNT, "100000 100000", CORES),
    ("0::/\n", "nonsense\n\n", "100000 100000", CORES),
    ("0::/\n", V2_MOUNT, "100000 0", CORES),
])
def test_only_a_sound_quota_on_this_processs_own_group_counts(limits, groups, mounts, quota, cores):
    assert limits({"proc/self/cgroup": groups, "proc/self/mountinfo": mounts,
                   "sys/fs/cgroup/cpu.max": quota}) == (cores, FREE)
