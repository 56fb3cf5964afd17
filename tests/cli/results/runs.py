"""Runs with made-up samples, as the lab hands them over: not yet analysed."""

import random

from cli.results.programs import ColumnSamples, PartSamples, program_results
from cli.results.schema import (Case, Column, Component, Context, Frames, LeftOut, Part, Program,
                                Result, Results, Traffic, Workload)

KINDS = {"arrays": "limit", "objects": "hand-written", "entt-best": "peer"}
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
                         bytes_per_entity=32) for column, time in zip(run.columns, times)]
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
