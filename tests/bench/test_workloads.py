"""What docs/workloads.md promises about the built-in workloads and the columns."""

import re
from collections import defaultdict
from pathlib import Path

import pytest
from cli.lab import catalogue
from cli.lab.building import Builder, Contents
from cli.lab.worker import Worker

PAGE = Path(__file__).resolve().parents[2] / "docs/workloads.md"
NINE = "create destroy iterate fragmented aged one_field random_get add_remove frame".split()
IN_SYSTEM = "system_create system_spawn system_status system_destroy system_get small_game".split()
GAMES = ["mixed", "boids", "tower_defence"]


def checksums_of(results):
    """By workload, then by column."""
    checksums = defaultdict(dict)
    for result in results["results"]:
        checksums[result["workload"]][result["backend"]] = result["checksum"]
    return checksums


@pytest.fixture(scope="module")
def everything(shared_bench):
    return shared_bench.results(
        "compare", "--workloads", "all", "--backends", "archetype,objects,virtual",
        "--entities", 403, "--repetitions", 1, "--threads", 1, "--frames", 3)


def test_a_variant_that_does_the_same_work_reaches_its_baselines_checksum(everything):
    checksum = {name: columns["archetype"] for name, columns in checksums_of(everything).items()}
    baselines = {
        name: name.rpartition("_")[0] for name in checksum
        if name.endswith(("_immediate", "_ordered", "_range", "_unaliased", "_optimized"))
    } | {"sorted": "sorted_by_hand", "iterate_parallel": "iterate"}
    assert len(baselines) >= 13
    for variant, baseline in baselines.items():
        assert checksum[variant] == checksum[baseline], variant


def test_objects_run_every_workload_that_suits_them(everything):
    others = ["iterate3d", "life", "sparse_match", "add_remove_wide", "nbody"]
    for column in ("objects", "virtual"):
        run = {name for name, columns in checksums_of(everything).items() if column in columns}
        assert run == {*NINE, *IN_SYSTEM, *GAMES, *others}


def test_the_manual_describes_every_workload(everything):
    first_cells = re.findall(r"^\| ([^|]*)", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    described = set(re.findall(r"`(\w+)`", " ".join(first_cells)))
    assert {workload["name"] for workload in everything["workloads"]} <= described


def test_a_game_follows_its_seed_alike_on_every_column(bench, peers):
    first, second = (
        checksums_of(bench.results("compare", "--workloads", "games", "--seed", seed,
                                   "--entities", 2500, "--repetitions", 1, "--frames", 8, *peers))
        for seed in (2, 3)
    )
    for game in GAMES:
        assert ("entt-best" in first[game]) == bool(peers)
        assert len({*first[game].values(), *second[game].values()}) == 2


def worker_of(workloads, columns):
    return Worker(Builder().timing_worker(Contents(workloads, columns)).program)


def test_the_catalogue_says_what_the_sources_say(peers):
    def facts(workloads):
        return {each.name: (each.description, each.group, each.factors) for each in workloads}

    columns = [name for name in catalogue.COLUMNS if peers or name not in catalogue.PEERS]
    whole = worker_of(list(catalogue.WORKLOADS), columns)
    assert {variant.backend for variant in whole.variants} == set(columns)
    for source in (PAGE.parents[1] / "bench/workloads").glob("*.cpp"):
        listed = {each.name: each for each in catalogue.WORKLOADS.values()
                  if each.set == source.stem}
        small = worker_of(list(listed), columns)
        assert facts(small.workloads.values()) == facts(listed.values())
        assert ({variant for variant in small.variants if variant.workload in listed}
                == {variant for variant in whole.variants if variant.workload in listed})


def test_a_default_run_is_the_same_as_those_rows_of_the_whole_lab(bench, everything):
    default = checksums_of(bench.results("compare", "--entities", 403, "--repetitions", 1,
                                         "--frames", 3))
    assert list(default) == NINE + IN_SYSTEM and "hybrid" in default["iterate"]
    for name, columns in default.items():
        assert checksums_of(everything)[name].items() <= columns.items()
