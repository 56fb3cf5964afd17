"""Runs with made-up samples, as the lab hands them over: not yet analysed."""

import random

from cli.results.programs import ColumnSamples, PartSamples, program_results
from cli.results.schema import (Case, Column, Component, Context, Frames, LeftOut, Part, Program,
                                Result, Results, Traffic, Workload)

KINDS = {"arrays": "limit", "objects": "hand-written", "virtual": "hand-written",
         "entt-best": "peer"}
MACHINE = Context(cpu="Test CPU", cores=2, system="Linux", compiler="gcc 12", commit="abc1234",
                  flags="-O2 -march=x86-64 -O3 -DNDEBUG", repetitions=9, source_hash="5f" * 8)


def around(median, spread=0.004):
    """Nine samples within `spread` of the median, as a fraction of it."""
    return [median * (1 + spread * step / 4) for step in range(-4, 5)]


def noise(spread, count=9):
    """Like `around`, but skewed and in no order. Python promises the sequence of a seed."""
    generator = random.Random(1)
    return lambda time: [time * (1 + spread * generator.random()**2) for _ in range(count)]


def run_of(*columns):
    return Results(command="compare", context=MACHINE.copy(), backends=[
        Column(name=name, kind=KINDS.get(name, "backend"))
        for name in columns or ("archetype", "dod", "arrays")])


def add(run, workload, times, entities=1000, *, samples=around, variant_of="", built_in=False,
        **params):
    """Adds a case with a time for each of the first columns, and returns its results."""
    if all(known.name != workload for known in run.workloads):
        run.workloads.append(Workload(name=workload, variant_of=variant_of, built_in=built_in))
    run.cases.append(Case(workload=workload, entities=entities, params=params))
    results = [Result.of(run.cases[-1], column, samples(time), checksum="0123", steps=20, warm_up=3,
                         bytes_per_entity=32)
               for column, time in zip(run.columns, times) if time]
    run.results += results
    return results


def traffic(workload, backend, lines, hops=0, entities=1000):
    return Traffic(workload=workload, backend=backend, entities=entities, lines_per_entity=lines,
                   distinct_lines_per_entity=lines, fetched_bytes_per_entity=64 * lines,
                   useful_bytes_per_entity=16, bookkeeping_bytes_per_entity=8 * hops,
                   pointer_hops_per_entity=hops)


def winner():
    run, samples = run_of("archetype", "doo", "dod", "objects", "entt-best"), noise(0.05)
    for name, times in {"iterate": [0.25, 4, 0.5, 0.3, 0.7], "aged": [0.3, 9, 3, 0.4],
                        "one_field": [1.2, 5, 0.4, 2, 1.1]}.items():
        add(run, name, times, samples=samples, built_in=True)
    add(run, "iterate3d", [0.004, 1234.5], 900, samples=samples, variant_of="iterate")
    run.xray = [traffic("aged", "archetype", 0.25), traffic("aged", "doo", 3.5, 3),
                traffic("aged", "dod", 1.8)]
    return run


def tie():
    run = run_of("hybrid", "sparse-set", "pools", "arrays")
    add(run, "my_work & 50%", [2, 2.02, 5, 1], samples=noise(0.02, count=30))
    run.workloads[0].components = [Component(name="Position", split=True),
                                   Component(name="Name", split=False)]
    return run


def no_verdict():
    run = run_of("archetype", "doo", "dod")
    add(run, "parallel", [4, 4.1, 9], samples=noise(0.9, count=6), threads=1)
    add(run, "parallel", [2, 2.2, 8], samples=noise(0.8, count=6), threads=2)
    return run


def notes():
    run, samples = run_of("archetype", "sparse-set"), noise(0.03)
    for name, times in {"aged": [3, 4], "aged_optimized": [1, 4], "optimize": [50, 1],
                        "system_status": [90, 2]}.items():
        add(run, name, times, samples=samples, built_in=True)
    add(run, "life", [1, 2], 10_000, samples=samples, built_in=True)
    add(run, "mine", [1, 2], 10, samples=samples)
    for result in add(run, "mine", [1, 2], 2000, samples=samples):
        result.steps = 1500
    return run


def sweep():
    run, samples = run_of("archetype", "dod"), noise(0.02)
    for churn, times in {0: [1, 2], 5: [3, 3], 50: [9, 4]}.items():
        add(run, "mix", times, samples=samples, churn=churn, match=100, payload=16)
    return run


def two_factors():
    run, samples = run_of("archetype", "dod"), noise(0.02)
    for (entities, churn), times in {(10, 0): [1, 2], (2000, 0): [1, 1], (10, 9): [2, 1],
                                     (2000, 9): [1, 2]}.items():
        add(run, "mix", times, entities, samples=samples, churn=churn)
    return run


def counters():
    run, samples = run_of("archetype", "dod", "doo"), noise(0.04)
    run.context.counters = "simulated"
    for scale, result in enumerate(add(run, "frame", [1, 2, 4], samples=samples), 1):
        result.counters = {"instructions": 60 / scale, "cache_misses": scale / 8}
        result.frame_ms = Frames.of(samples(scale))
        result.allocations_per_step = 250 * (scale - 1)
        for name, ms in {"Move": 4 + scale, "Attack": 3**scale}.items():
            run.parts.append(Part.of(result, result.backend, samples(ms), kind="system", name=name,
                                     calls=1200, counters={"cache_misses": ms / 10}))
    return run


def interrupted():
    run = run_of()
    run.complete = False
    add(run, "iterate", [1, 8, 0.5], samples=noise(0.1, count=3))
    add(run, "aged", [1, 8], samples=noise(0.1, count=2))
    add(run, "create", [20], samples=noise(0.1, count=1))
    return run


def program_columns():
    samples = noise(0.05, count=7)

    def column(seconds, **identity):
        parts = [PartSamples("system", "Move", 60, samples(seconds / 2)),
                 PartSamples("query", "src/game/systems/combat/melee_attack.cpp:112", 9, [0] * 7)]
        return ColumnSamples(Column(**identity), samples(seconds), samples(seconds * 2**20), "ab12",
                             samples(16 * seconds), [] if "kind" in identity else parts)

    return [column(3, name="archetype"), column(1, name="dod", advice="-DMINE=dod"),
            column(2, name="./original", kind="peer", description="./original --entt")]


def program():
    run = program_results(Program(name="game", equality_proven=False), MACHINE, program_columns())
    run.left_out = [LeftOut(backend="doo", reason="It does not build.")]
    run.notes = ["To build dod as it was timed, run: c++ -O2 game.cpp"]
    return run


# The work, the times of SURVEYED, and the layouts that hybrid is given.
SURVEYED = ["archetype", "doo", "dod", "dod-sparse", "hybrid", "objects", "virtual", "arrays"]
SURVEY = {
    "iterate": ("loops", [0.34, 3, 0.33, 0.335, None, 1.1, 2.4, 0.31], {}),
    "fragmented": ("loops", [0.53, 17, 0.37, 0.35, 0.36, 1.06, 9, 0.3],
                   {f"Tag<{number}>": "sparse" for number in range(8)}),
    "tag_query": ("loops", [0.3, 14, 4.1, 1.9, 3.9, 1.2, 8, 0.2], {"Tag<0>": "sparse"}),
    "aged": ("loops", [0.38, 7.4, 2.1, 1.9, None, 1.1, 4, 0.3], {}),
    "one_field": ("loops", [1.16, 3.3, 0.085, 0.093, 0.095, 1.3, 3, 0.08], {"Wide": "fields"}),
    "one_field_opaque": ("loops", [1.4, 4.5, 15.3, 15.2, 15.4, 1.5, 3, 1], {"Wide": "fields"}),
    "random_get": ("lookups", [8.8, 17, 30, 11, None, 1.8, 5, 1.1], {}),
    "wide_get": ("lookups", [14, 21, 95, 70, 66, 6, 9, 5], {"Wide": "fields"}),
    "create": ("changes", [34, 68, 73, 25, None, 6.2, 21, 2], {}),
    "destroy": ("changes", [10, 40, 85, 26, None, 3, 14], {}),
    "add_remove": ("changes", [37, 30, 50, 16, 14, 2, 5], {"Boost": "sparse"}),
    "system_create": ("changes", [1.3, 2.9, 12, 1.85, None, 0.16, 0.6], {}),
    "system_destroy": ("changes", [0.84, 5, 21, 3.1, None, 0.066, 0.4], {}),
    "system_status": ("changes", [2.2, 3, 1.6, 0.72, 0.47, 0.1, 0.3], {"Burning": "sparse"}),
    "status_visited": ("changes", [2.5, 9, 4, 1.6, 1.4, 1.2, 3], {"Burning": "sparse"}),
    "frame": ("frames", [5.9, 64, 69, 33, None, 7.2, 12], {}),
    "small_game": ("frames", [6.7, 32, 30, 21, None, 8.8, 11], {}),
}


def survey(spread=0.03, **other_times):
    """Like a default run, in which archetype is the clear winner."""
    run, samples = run_of(*SURVEYED), noise(spread)
    run.context.flags, run.context.looks = "-O2 -DNDEBUG", [9, 18, 36, 72, 144]
    run.backends[0].fast_paths = run.backends[4].fast_paths = ["Prefetches", "ChangesAlike"]
    run.backends[3].fast_paths = ["ChangesAlike"]
    for name, (work, times, layouts) in SURVEY.items():
        results = add(run, name, other_times.get(name, times), 100_000, samples=samples,
                      built_in=True)
        for result in results:
            result.layouts = layouts if result.backend == "hybrid" else {}
        run.workloads[-1].work = work
        spared = ("toggles a flag and checks no handle" if "status" in name or "add" in name else
                  "checks no handle" + " and queues nothing" * ("destroy" in name))
        run.workloads[-1].shortcuts = {} if work in ("loops", "frames") else dict.fromkeys(
            ["objects", "virtual"], spared)
    about = {workload.name: workload for workload in run.workloads}
    about["aged"].strengths = {"archetype": "keeps matching rows together, whatever the churn"}
    about["one_field"].strengths = dict.fromkeys(["dod", "dod-sparse"],
                                                 "reads only the field in use")
    about["add_remove"].weaknesses = {"archetype": "moves each row to another table"}
    about["system_destroy"].strengths = {"objects": "frees one slot, and moves nothing"}
    return run


def layout_only():
    """Without their fast paths, archetype takes twice as long over changes."""
    run = survey()
    for result in run.results:
        is_slowed = result.backend == "archetype" and run.workload_of(result).work == "changes"
        if result.backend in SURVEYED[:5]:
            result.layout_only = [time * (1 + is_slowed) for time in result.samples]
    return run


def upset():
    """archetype leads on the mean, but only by one lopsided workload."""
    run = run_of("archetype", "dod", "doo")
    for name, times in {"walk": [1, 9, 20], "field": [2, 1.5, 20], "churn": [3, 2, 20]}.items():
        add(run, name, times, samples=noise(0.03))
        run.workloads[-1].work = "changes" if name == "churn" else "loops"
    return run


def sizes():
    run = run_of("archetype", "dod")
    for entities, times in {1000: [1, 2], 30_000: [2, 2], 1_000_000: [6, 3]}.items():
        add(run, "iterate", times, entities, samples=noise(0.03))
    return run


def toggles_and_visits():
    """Each outcome that a cell can have."""
    run = run_of("archetype", "dod", "dod-sparse")
    for toggles in 0, 1, 2, 5, 20, 50:
        for visits in 0, 1, 4:
            times = [1 + toggles + visits, 9 + toggles + 9 * visits, 2 + toggles / 2 + 2.5 * visits]
            add(run, "status", times, samples=noise(0.4 if visits == 1 else 0.02), toggles=toggles,
                visits=visits)
    return run


def equals():
    run = run_of("archetype", "dod", "doo")
    for name in "walk", "churn":
        add(run, name, [1, 1.01, 5], samples=noise(0.02))
    return run
