#!/usr/bin/python3
"""Guard against slowing down, by counting instructions instead of timing.

Callgrind counts what the timed steps of a workload execute: in the lab, on a backend and on plain
arrays; in bench/standalone, on a backend and on EnTT. The counts do not depend on the machine's
load, and one multiplies when its loop stops being inlined or vectorised.

    tools/guard.py
    bench/standalone/build.sh build-user ENTT_INCLUDE_FOLDER
    tools/guard.py --standalone build-user/program/standalone

Valgrind cannot run AVX-512: on such a machine, set TRIPTYCH_BENCH_ARCH=x86-64-v3.
"""

import argparse
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from cli.lab.building import Builder, Contents  # noqa: E402

ENTITIES = 100_000
STEPS = 4
ARRAY_FORMS = ("vector per struct", "vector per field")

# The most instructions that a backend may execute, as a multiple of the better array loop's.
LIMITS = {
    ("iterate", "archetype"): 1.5,
    ("iterate", "dod"): 1.5,
    ("iterate", "dod-sparse"): 1.5,
    ("fragmented", "archetype"): 2.0,
    ("fragmented", "dod"): 1.5,
    ("one_field", "dod"): 1.5,
    ("iterate3d", "archetype"): 1.5,
    ("iterate3d_unaliased", "dod"): 1.5,
    ("one_field_opaque_unaliased", "dod"): 2.0,
    ("iterate_capture", "archetype"): 1.5,
    ("iterate_capture", "dod"): 1.5,
    # Without AVX-512, GCC vectorises these on no side. dod also stores the rows that were skipped.
    ("iterate_branch", "archetype"): 1.5,
    ("iterate_branch", "dod"): 2.2,
    ("iterate_entity", "archetype"): 1.5,
    ("iterate_entity", "dod"): 2.2,
}

# The same in the standalone program, as a multiple of plain EnTT's: about a fifth above the counts.
STANDALONE_BACKENDS = ("archetype", "dod-sparse", "dod", "hybrid")
STANDALONE_ROWS: dict[str, tuple[float, float, float, float]] = {
    "system_create": (1.05, 1.55, 2.45, 1.05),
    "system_spawn": (0.85, 1.4, 2.3, 0.9),
    "system_status": (3.55, 1.65, 2.75, 1.05),
    "system_destroy": (0.7, 1.1, 2.4, 0.7),
    "system_get": (0.6, 0.95, 1.0, 0.6),
    "small_game": (0.5, 1.35, 1.85, 0.55),
    "mixed": (0.6, 1.2, 1.8, 0.65),
    "create": (0.9, 0.8, 2.45, 0.9),
    "random_get": (0.65, 1.1, 1.1, 0.65),
    "iterate": (0.2, 0.25, 0.25, 0.2),
    "one_field": (0.6, 0.6, 0.6, 0.6),
}
STANDALONE_LIMITS = {
    (work, backend): limit
    for work, row in STANDALONE_ROWS.items()
    for backend, limit in zip(STANDALONE_BACKENDS, row)
}


@cache
def instructions(*command: str) -> float:
    """Instructions in one timed step."""
    callgrind = ["--tool=callgrind", "--callgrind-out-file=/dev/null"]
    valgrind = ["valgrind", *callgrind, "--toggle-collect=*timedSteps*"]
    run = subprocess.run([*valgrind, *command], capture_output=True, text=True)
    collected = re.search(r"Collected : ([1-9]\d*)", run.stderr)
    if run.returncode != 0 or collected is None:
        sys.exit(f"{run.stderr}\ncallgrind could not count {' '.join(command)}")
    return int(collected[1]) / STEPS


def in_lab(program: str, workload: str, backend: str, form: str = "") -> float:
    return instructions(program, "--worker", "time", f"workload={workload}", f"backend={backend}",
                        f"form={form}", f"entities={ENTITIES}", "warm_up=1", f"steps={STEPS}")


def build_worker() -> str:
    workloads, backends = zip(*LIMITS)
    return str(Builder().timing_worker(Contents(workloads, [*backends, "arrays"])).program)


def count_lab(program: str, workload: str, backend: str) -> tuple[float, float]:
    arrays = min(in_lab(program, workload, "arrays", form) for form in ARRAY_FORMS)
    return in_lab(program, workload, backend), arrays


def count_standalone(program: str, work: str, backend: str) -> tuple[float, float]:
    ours, entt = (instructions(program, work, side, "1", str(STEPS))
                  for side in (backend, "entt-view"))
    return ours, entt


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--standalone", metavar="PROGRAM", help="count in that, not in the lab")
    arguments = parser.parse_args()
    program = arguments.standalone or build_worker()
    limits, count, reference = (
        (STANDALONE_LIMITS, count_standalone, "EnTT") if arguments.standalone
        else (LIMITS, count_lab, "arrays")
    )

    print(f"{'instructions per step':40}{'backend':>12}{reference:>12}{'ratio':>8}{'limit':>8}")
    over = 0
    for (workload, backend), limit in limits.items():
        ours, theirs = count(program, workload, backend)
        ratio = ours / theirs
        over += ratio > limit
        figures = f"{ours:12,.0f}{theirs:12,.0f}{ratio:8.2f}{limit:8.2f}"
        print(f"{workload:28}{backend:12}{figures}{'  OVER' if ratio > limit else ''}", flush=True)
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main())
