"""Guard against slowing down, by counting instructions instead of timing.

Callgrind counts what the timed steps of a workload execute: in the lab, on a backend and on plain
arrays; in bench/user_file, on a backend and on EnTT. The counts do not depend on the machine's
load, and one multiplies when its loop stops being inlined or vectorised.

    /usr/bin/python3 bench/guard.py build/bench/triptych-bench
    bench/user_file/build.sh build-user ENTT_INCLUDE_FOLDER
    /usr/bin/python3 bench/guard.py --user-file build-user/program/user-file

Valgrind cannot run AVX-512: on such a machine, build the lab with -Dbench_arch=x86-64-v3.
"""

import argparse
import json
import re
import subprocess
import sys
from functools import cache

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

# The same in the user file, as a multiple of plain EnTT's: about a fifth above the counts.
USER_FILE_BACKENDS = ("archetype", "dod-sparse", "dod", "hybrid")
USER_FILE_ROWS: dict[str, tuple[float, float, float, float]] = {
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
USER_FILE_LIMITS = {
    (work, backend): limit
    for work, row in USER_FILE_ROWS.items()
    for backend, limit in zip(USER_FILE_BACKENDS, row)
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
    request = {
        "workload": workload,
        "backend": backend,
        "form": form,
        "params": {"entities": ENTITIES},
        "warmUp": 1,
        "steps": STEPS,
    }
    return instructions(program, "measure", json.dumps(request))


def count_lab(program: str, workload: str, backend: str) -> tuple[float, float]:
    arrays = min(in_lab(program, workload, "arrays", form) for form in ARRAY_FORMS)
    return in_lab(program, workload, backend), arrays


def count_user_file(program: str, work: str, backend: str) -> tuple[float, float]:
    ours, entt = (instructions(program, work, side, "1", str(STEPS))
                  for side in (backend, "entt-view"))
    return ours, entt


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("program", help="the triptych-bench executable")
    parser.add_argument("--user-file", action="store_true", help="the program is bench/user_file")
    arguments = parser.parse_args()
    limits, count, reference = (
        (USER_FILE_LIMITS, count_user_file, "EnTT") if arguments.user_file
        else (LIMITS, count_lab, "arrays")
    )

    print(f"{'instructions per step':40}{'backend':>12}{reference:>12}{'ratio':>8}{'limit':>8}")
    over = 0
    for (workload, backend), limit in limits.items():
        ours, theirs = count(arguments.program, workload, backend)
        ratio = ours / theirs
        over += ratio > limit
        figures = f"{ours:12,.0f}{theirs:12,.0f}{ratio:8.2f}{limit:8.2f}"
        print(f"{workload:28}{backend:12}{figures}{'  OVER' if ratio > limit else ''}", flush=True)
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main())
