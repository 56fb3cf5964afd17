"""Small results files with made-up times, in the format of docs/results-format.md."""

from itertools import combinations

BACKENDS = ["archetype", "doo", "dod"]
EVERY_COLUMN = ["archetype", "hybrid", "doo", "dod", "dod-sparse", "sparse-set", "pools", "objects",
                "virtual", "doo-hand", "dod-hand", "entt-view", "entt-group", "entt-best", "arrays"]
REFERENCES = EVERY_COLUMN[7:] + ["./original --entt"]


def run(command="compare", backends=BACKENDS):
    return {
        "format": 1, "command": command, "complete": True,
        "context": {
            "cpu": "Test CPU", "cores": 2, "system": "Linux", "compiler": "gcc 12", "flags": "-O3",
            "commit": "abc1234", "date": "2026-01-31T12:00:00Z", "repetitions": 9, "seed": 1,
            "command_line": ["triptych-bench", command, "--flags", "-O2 -g"],
            "source_hash": "5f" * 32, "counters": "simulated",
            "caches": [{"level": 1, "type": "Data", "bytes": 32768},
                       {"level": 1, "type": "Instruction", "bytes": 65536},
                       {"level": 2, "type": "Unified", "bytes": 1048576}]},
        "backends": [{"name": name, "kind": "peer" if name in REFERENCES else "backend",
                      "description": f"what {name} is"} for name in backends],
        "workloads": [], "results": [], "cases": [], "sweeps": [], "memory": [],
        "by_work": [], "finding": "The finding.", "notes": ["A note."],
        "summary": ["Who wins what.", "The advice."],
        "recommendation": {"winners": backends[:1], "margin": 2, "text": "The advice."},
    }


def interval(time):
    return {"median": time, "low": time * 0.9, "high": time * 1.2}


def ratio(value):
    return {"ratio": value, "ratio_low": value * 0.8, "ratio_high": value * 1.25}


def add_case(document, workload, entities, times, winners, **params):
    """Returns its results. No winners is no verdict."""
    if all(known["name"] != workload for known in document["workloads"]):
        document["workloads"].append({"name": workload, "description": f"About {workload}",
                                      "components": [{"name": "Position", "split": True}]})
    key = {"workload": workload, "entities": entities, "params": params}
    names = [backend["name"] for backend in document["backends"]]
    document["cases"].append(key | {
        "winners": winners or names, "margin": 2, "finding": "The case.", "why": "",
        "outcome": ["none", "winner", "tie"][min(len(winners), 2)]})
    results = [key | ratio(time / min(times)) | {
        "backend": name, "confidence": 0.96, "samples": [time] * 9, "ns_per_entity": interval(time),
        "checksum": "0123456789abcdef", "steps": 20, "warm_up": 3, "frame_ms": None, "form": "",
        "bytes_per_entity": 32 * (place + 1), "allocations_per_step": 0}
        for place, (name, time) in enumerate(zip(names, times))]
    document["results"] += results
    return results


def pair(first, second, value, outcome, case=None):
    return ratio(value) | {"first": first, "second": second, "outcome": outcome, "case": case}


def traffic(backend, lines, hops, workload="iterate", entities=100_000):
    return {"workload": workload, "backend": backend, "entities": entities,
            "lines_per_entity": lines, "distinct_lines_per_entity": lines,
            "fetched_bytes_per_entity": 64 * lines,
            "useful_bytes_per_entity": 16, "bookkeeping_bytes_per_entity": 8 * hops,
            "pointer_hops_per_entity": hops}


def sizes():
    document = run()
    for entities in (1000, 100_000):
        results = add_case(document, "iterate", entities, [0.25, 4, 0.5], ["archetype"])
    document["cases"][-1]["why"] = "The reason."
    results[1]["counters"] = {"instructions": 21, "cache_misses": 2.125, "last_level_misses": 0.5}
    add_case(document, "create", 100_000, [20, 80, 21], ["archetype", "dod"])
    document["xray"] = [traffic("archetype", 0.25, 0), traffic("doo", 2.5, 3),
                        traffic("dod", 0.25, 0)]
    case = {"workload": "iterate", "entities": 100_000, "params": {}}
    document["pairs"] = [pair("archetype", "doo", 0.125, "first"), pair("doo", "dod", 5, "second"),
                         pair("archetype", "dod", 1, "none"), pair("doo", "dod", 8, "second", case)]
    return document


def threads():
    document = run()
    add_case(document, "parallel", 100_000, [2, 8, 4], ["archetype"], threads=1)
    add_case(document, "parallel", 100_000, [3, 5, 1], ["dod"], threads=2)
    return document


def peers():
    """Every column, with times that are equal, close, and many decades apart."""
    document = run(backends=EVERY_COLUMN)
    add_case(document, "iterate", 1000, [1] * 8 + [1.05, 1.1, 1.2, 2, 2, 30, 0.9], EVERY_COLUMN[:7])
    add_case(document, "one_field_opaque_unaliased", 520, [0.00042, 3, 52_000], ["archetype"])
    document["pairs"] = [pair(*names, 1.01, "tie") for names in combinations(EVERY_COLUMN, 2)]
    return document


def program():
    document = run(backends=["archetype", "hybrid", "doo", "./original --entt"])
    results = add_case(document, "battle", 1, [2e9, 1.5e9, 9e9, 2.5e9], ["hybrid"])
    document["parts"] = []
    for place, result in enumerate(results):
        result["bytes_per_entity"] = (place + 1) * 12 * 2**20
    for scale, result in enumerate(results[:3], 1):
        frames = [scale * (1 + at / 1000 + at % 7 / 50) for at in range(1000)]
        frames[503] = 40 * scale
        result["frame_ms"] = {"median": 1.5 * scale, "p99": 2.1 * scale, "samples": frames}
        for kind, name, time in [("system", "Movement", 20), ("system", "Attack", 300),
                                 ("query", "src/game/systems/combat/melee_attack.cpp:112", 250)]:
            document["parts"].append({
                "workload": "battle", "entities": 1, "params": {}, "backend": result["backend"],
                "kind": kind, "name": name, "calls": 1000, "ms": interval(time * scale),
                "samples": [time * scale] * 9,
                "counters": {"instructions": 4e9 * scale} if name == "Attack" else {},
                "why": "Attack's reason." if name == "Attack" else ""})
    return document | {
        "program": {"name": "battle", "equality_proven": False},
        "summary": ["Equality is unproven.", "The advice."],
        "left_out": [{"backend": "dod", "reason": "It does not compile: run `check`."}]}


def interrupted():
    """One sample of the first case, and of the second only the first column's."""
    document = run() | {"complete": False, "recommendation": None, "summary": []}
    add_case(document, "iterate", 1000, [1, 2, 3], [])
    add_case(document, "aged", 1000, [5], [])
    document["workloads"].append({"name": "never run", "description": "", "components": []})
    for result in document["results"]:
        time = result["samples"][0]
        result |= {"samples": [time], "confidence": 0, "ratio_low": None, "ratio_high": None,
                   "ns_per_entity": dict.fromkeys(["median", "low", "high"], time)}
    return document


def sweep(winners, crossovers=(), **factors):
    """`winners` maps each point, a tuple with a value per factor, to its winners."""
    document = run("sweep")
    for at, names in winners.items():
        params = dict(zip(factors, at))
        add_case(document, "synthetic", params.pop("entities", 1000),
                 [1 if name in names else 3 for name in BACKENDS], names, **params)
    document["sweeps"] = [{
        "workload": "synthetic", "crossovers": list(crossovers),
        "factors": [{"name": name, "unit": "units", "values": values}
                    for name, values in factors.items()],
        "points": [{"at": list(at), "winners": names} for at, names in winners.items()]}]
    return document
