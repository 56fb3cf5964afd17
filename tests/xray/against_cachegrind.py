"""Compare the x-ray's lines with cachegrind's first-level misses in the benchmark itself.

    /usr/bin/python3 tests/xray/against_cachegrind.py

The benchmark is optimised and not instrumented, so the two share only their source.
Cachegrind counts a whole process, so a step is the difference between a long run and a short one.
"""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))
from cli.lab.building import Builder, Contents  # noqa: E402
from cli.lab.catalogue import EXPLAINED_BY_TRAFFIC, WORLDS  # noqa: E402

WORKLOADS = ["iterate", "one_field", "aged"]
TOLERANCE = 0.25
EXTRA_STEPS = 20


def misses(bench: Path, request: dict[str, object], cache: str) -> int:
    run = subprocess.run(
        ["valgrind", "--tool=cachegrind", "--cache-sim=yes", f"--D1={cache}",
         "--cachegrind-out-file=/dev/null", bench, "--worker", "time",
         *(f"{name}={value}" for name, value in request.items())],
        capture_output=True, text=True)
    found = re.search(r"D1  misses: +([\d,]+)", run.stderr)
    if run.returncode != 0 or found is None:
        sys.exit(f"{run.stderr}\ncachegrind failed. It cannot run a build for AVX-512.")
    return int(found[1].replace(",", ""))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--entities", default="100k")
    arguments = parser.parse_args()
    xray = json.loads(subprocess.check_output(
        [ROOT / "run", "xray", "--workloads", *WORKLOADS,
         "--entities", arguments.entities, "--json"]))
    only = {"hybrid": EXPLAINED_BY_TRAFFIC, "sparse-set": EXPLAINED_BY_TRAFFIC}
    worker = Builder().timing_worker(Contents(WORKLOADS, list(WORLDS), only=only)).program
    cache = "{cache_bytes},{ways},{line_bytes}".format(**xray["model"])

    def simulate(workload: str, backend: str, entities: int) -> float:
        request = {"workload": workload, "backend": backend, "entities": entities}
        short, long = (misses(worker, request | {"warm_up": steps, "steps": 1}, cache)
                       for steps in (1, 1 + EXTRA_STEPS))
        return (long - short) / (EXTRA_STEPS * entities)

    print(f"{'lines per entity':24}{'x-ray':>8}{'cachegrind':>12}{'apart':>8}")
    apart = []
    with ThreadPoolExecutor(2) as pool:
        counts = pool.map(lambda row: simulate(row["workload"], row["backend"], row["entities"]),
                          xray["xray"])
        for row, simulated in zip(xray["xray"], counts):
            apart.append(row["lines_per_entity"] / simulated - 1)
            print(f"{row['workload']:12}{row['backend']:12}{row['lines_per_entity']:8.3f}"
                  f"{simulated:12.3f}{apart[-1]:+8.1%}", flush=True)
    return 1 if max(map(abs, apart)) > TOLERANCE else 0


if __name__ == "__main__":
    sys.exit(main())
