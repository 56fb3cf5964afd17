#!/usr/bin/python3
"""Guard against slowing down, by counting instructions instead of timing.

Callgrind counts what the timed steps of a workload execute. The counts do not depend on the
machine's load, and one multiplies when its loop stops being inlined or vectorised. There are two
sets of limits: the lab's default build against plain EnTT, and the query loops against plain
arrays in a build that vectorises them.
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from cli.lab import catalogue  # noqa: E402
from cli.lab.building import Builder, Contents  # noqa: E402
from cli.lab.worker import Worker  # noqa: E402

ENTITIES = 20_000
STEPS = 4
# Valgrind cannot run AVX-512.
VECTOR_FLAGS = ["-O3", *(["-march=x86-64-v3"] if os.uname().machine == "x86_64" else [])]

# For each workload, the most instructions that each backend may execute, as a multiple of the
# yardstick's. Each is a fifth or more above the count. None leaves that backend out.
Limits = Mapping[str, Sequence[float | None]]

BACKENDS = ("archetype", "doo", "dod", "dod-sparse", "hybrid")
AGAINST_ENTT: Limits = {
    "iterate": (0.2, 0.65, 0.25, 0.25, None),
    "fragmented": (0.25, 0.65, 0.25, 0.25, 0.2),
    "tag_query": (0.2, 1.35, 0.3, 0.3, 0.7),
    "one_field": (0.65, 1.95, 0.65, 0.65, 0.65),
    "random_get": (0.8, 0.65, 1.2, 1.15, None),
    "wide_get": (0.9, 0.8, 1.8, 1.8, 1.9),
    "create": (1.0, 2.35, 2.45, 0.9, None),
    "system_create": (1.1, 2.3, 2.5, 1.65, None),
    "system_spawn": (0.95, 2.1, 2.3, 1.5, None),
    "system_destroy": (0.7, 1.5, 2.45, 1.25, None),
    "system_status": (3.75, 2.25, 2.4, 1.05, 1.05),
    "status_visited": (1.6, 2.3, 2.1, 1.05, 2.65),
    "system_get": (0.75, 0.6, 1.1, 1.05, None),
    "frame": (0.35, 0.85, 1.25, 1.0, None),
    "small_game": (0.5, 1.5, 1.9, 1.45, None),
}

VECTOR_BACKENDS = ("archetype", "dod")
AGAINST_ARRAYS: Limits = {
    "iterate": (1.6, 1.5),
    "fragmented": (2.35, 1.5),
    "one_field": (None, 1.5),
    "iterate3d": (1.5, None),
    "iterate3d_unaliased": (None, 1.5),
    "one_field_opaque_unaliased": (None, 2.0),
    "iterate_capture": (1.6, 1.5),
    # Without AVX-512, GCC vectorises these on no side. dod also stores the rows that were skipped.
    "iterate_branch": (1.35, 2.3),
    "iterate_entity": (1.2, 2.5),
}


@cache
def instructions(worker: Worker, workload: str, column: str) -> float:
    """In one timed step, of the column's better form if it has several."""
    counts = []
    for variant in worker.variants:
        if (variant.workload, variant.backend) != (workload, column):
            continue
        size = worker.workloads[workload].size_for(ENTITIES)
        command = worker.command("time", variant.request() | {
            "entities": size, "warm_up": 2, "steps": STEPS})
        run = subprocess.run(["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null",
                              "--toggle-collect=*timedSteps*", *command],
                             capture_output=True, text=True)
        collected = re.search(r"Collected : ([1-9]\d*)", run.stderr)
        if run.returncode != 0 or collected is None:
            sys.exit(f"{run.stderr}\ncallgrind could not count {' '.join(command)}")
        counts.append(int(collected[1]) / STEPS)
    return min(counts)


def count_over(limits: Limits, backends: Sequence[str], yardstick: str,
               only: Mapping[str, Sequence[str]], flags: Sequence[str] = ()) -> int:
    """Prints each count, and returns how many are over their limits."""
    contents = Contents(list(limits), [*backends, yardstick], only=only, flags=flags)
    worker = Worker(Builder().timing_worker(contents).program, [ENTITIES])
    print(f"{'instructions per step':40}{'backend':>12}{yardstick:>12}{'ratio':>8}{'limit':>8}")
    over = 0
    for workload, row in limits.items():
        for backend, limit in zip(backends, row, strict=True):
            if limit is None:
                continue
            ours, theirs = (instructions(worker, workload, each) for each in (backend, yardstick))
            is_over = ours / theirs > limit
            over += is_over
            print(f"{workload:28}{backend:12}{ours:12,.0f}{theirs:12,.0f}{ours / theirs:8.2f}"
                  f"{limit:8.2f}{'  OVER' * is_over}", flush=True)
    return over


def main() -> int:
    argparse.ArgumentParser(description=__doc__,
                            formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    over = count_over(AGAINST_ENTT, BACKENDS, "entt-view", {"hybrid": catalogue.WITH_LAYOUTS})
    over += count_over(AGAINST_ARRAYS, VECTOR_BACKENDS, "arrays",
                       dict.fromkeys(VECTOR_BACKENDS, list(AGAINST_ARRAYS)), VECTOR_FLAGS)
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main())
