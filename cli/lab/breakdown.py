"""Runs the results again under a meter: for the time of each system, and for the counters."""

import re
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from ..errors import Failure
from ..progress import progress_bar
from ..results.schema import Key, Part, Result, Results
from .plan import Plan
from .worker import Answer, Request, Variant

# The events of Valgrind's that add up to each counter.
_SIMULATED = {"instructions": ["Ir"], "cache_misses": ["D1mr", "D1mw"],
              "last_level_misses": ["DLmr", "DLmw"], "branch_misses": ["Bcm", "Bim"]}


def _request_for(plan: Plan, result: Result, gauge: str) -> Request:
    """The one that gave the result, under that gauge."""
    case = next(case for case in plan.cases if case.key.key == result.key)
    return case.request(Variant(result.workload, result.backend, form=result.form), gauge=gauge)


def _name_of(tally: Answer) -> str:
    # A World applies a system's changes when that system ends, so they count as its own.
    return str(tally["system"] or "(outside systems)")


def time_systems(plan: Plan, results: Results) -> None:
    wanted = [result for result in results.results if result.backend in results.contenders]
    ms: defaultdict[tuple[int, str], list[float]] = defaultdict(list)  # by result and system
    calls = {}
    without_systems: set[Key] = set()
    with progress_bar(len(wanted) * plan.repetitions) as bar:
        for _ in range(plan.repetitions):
            for place, result in enumerate(wanted):
                bar.set_description_str(f"systems of {result.workload} on {result.backend}")
                bar.update()
                if result.key in without_systems:
                    continue
                answer = plan.worker.time(_request_for(plan, result, "clock"))
                if len(answer["meter"]["tallies"]) == 1:
                    without_systems.add(result.key)
                    continue
                for tally in answer["meter"]["tallies"]:
                    part = place, _name_of(tally)
                    ms[part].append(max(tally["totals"][0], 1) / 1e6)
                    calls[part] = tally["calls"] if tally["system"] else answer["timed_steps"]
    results.parts = [Part.of(wanted[place], wanted[place].backend, samples, kind="system",
                             name=name, calls=calls[place, name])
                     for (place, name), samples in ms.items()]


def choose_gauge(plan: Plan) -> str:
    """Where the counters can come from. It fails, before anything is timed, if from nowhere."""
    if plan.worker.ask("counters")["hardware"]:
        return "hardware"
    if not shutil.which("valgrind"):
        raise Failure("--counters: this machine offers no hardware counters, and has no Valgrind "
                      "to simulate them. Install valgrind, or lower the setting "
                      "kernel.perf_event_paranoid to 2")
    case = plan.cases[0]
    _count(plan, case.request(case.variants[0], gauge="simulated"))  # it cannot run every build
    return "simulated"


def add_counters(plan: Plan, results: Results, gauge: str) -> None:
    results.context.counters = gauge
    parts = {(part.key, part.backend, part.name): part for part in results.parts}
    coverage = 1.0
    with progress_bar(len(results.results)) as bar:
        for result in results.results:
            bar.set_description_str(f"counters of {result.workload} on {result.backend}")
            answer, counts = _count(plan, _request_for(plan, result, gauge))
            coverage = min(coverage, answer["meter"]["coverage"])
            if coverage < 0.99:
                results.context.counters = "partial"
            units = answer["timed_steps"] * result.entities
            for tally, totals in zip(answer["meter"]["tallies"], counts):
                shares = {name: total / units for name, total in totals.items()}
                for name, share in shares.items():
                    result.counters[name] = result.counters.get(name, 0) + share
                if part := parts.get((result.key, result.backend, _name_of(tally))):
                    part.counters = shares
            bar.update()
    if results.context.counters == "partial":
        results.notes.append(
            f"The counts are partial, and too low: a counter ran for only {int(coverage * 100)}% "
            "of the time. On a processor with two kinds of core, keep to the fast ones with "
            "`taskset`. Otherwise, stop whatever else uses the counters.")


def _count(plan: Plan, request: Request) -> tuple[Answer, list[dict[str, int]]]:
    """The worker's answer, and the counts of each of its tallies."""
    if request["gauge"] == "hardware":
        answer = plan.worker.time(request)
        meter = answer["meter"]
        return answer, [dict(zip(meter["names"], tally["totals"])) for tally in meter["tallies"]]
    if "steps" not in request:  # a simulation is some fifty times slower, and has no noise
        request = {"warm_up": 1, **request, "steps": 2}
    with tempfile.TemporaryDirectory(prefix="triptych-") as scratch:
        file = Path(scratch, "counts")
        # Callgrind has cachegrind's simulators, and can write its counts in the middle of a run.
        answer = plan.worker.time(request, [
            "valgrind", "--quiet", f"--log-file={file}.log", "--tool=callgrind", "--cache-sim=yes",
            "--branch-sim=yes", "--dump-before=triptychMeterMark", "--combine-dumps=yes",
            "--dump-line=no", f"--callgrind-out-file={file}"])
        return answer, _shared_out(answer["meter"], file.read_text("utf-8", "replace"))


def _shared_out(meter: Answer, dumps: str) -> list[dict[str, int]]:
    """Valgrind wrote a line of totals at each mark, and the worker said whose each is."""
    lines = re.findall(r"^totals: ?(.*)", dumps, re.MULTILINE)
    if len(lines) < len(meter["owners"]):
        raise Failure("Valgrind did not count every step; do not strip the program that it runs")
    names = re.findall(r"^events: (.*)", dumps, re.MULTILINE)[0].split()
    events: list[Counter[str]] = [Counter() for _ in meter["tallies"]]
    for owner, line in zip(meter["owners"], lines):
        if owner >= 0:
            events[owner].update(dict(zip(names, map(int, line.split()))))
    return [{counter: sum(each[name] for name in parts) for counter, parts in _SIMULATED.items()}
            for each in events]
