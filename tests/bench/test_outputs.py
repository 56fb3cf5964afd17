"""An output replaces only a file of its own kind, and a default run keeps the one before it."""

import subprocess

import pytest

QUICK = ["compare", "--workloads", "iterate", "--entities", "100", "--repetitions", "1"]


@pytest.mark.parametrize("arguments, kind", [
    ("compare --json mine", "a results file"),
    ("compare --json out.json --report mine", "a report"),
    ("sweep entities --csv mine", "a CSV of results"),
    ("memory --json mine", "a results file"),
])
def test_a_file_of_another_kind_is_not_replaced(bench, arguments, kind):
    (bench.directory / "mine").write_text("<!DOCTYPE html><title>My game</title>")
    before = {path: path.read_bytes() for path in bench.directory.iterdir()}
    assert f"is not {kind}, and writing one there would lose" in bench.refusal(*arguments.split())
    assert {path: path.read_bytes() for path in bench.directory.iterdir()} == before


def test_default_runs_keep_each_other(bench):
    # Without a backend, no x-ray delays the page.
    results, runs = bench.directory / "results", []
    for seed in (1, 2):
        bench.run(*QUICK, "--backends", "arrays", "--seed", seed)
        assert bench.read("results/compare.json")["context"]["seed"] == seed
        runs.append({path.read_bytes() for path in results.glob("compare.*")})
    assert len(runs[0]) == 2
    assert {path.read_bytes() for path in results.glob("earlier/*")} == runs[0]


def test_a_reader_that_leaves_early_costs_no_file(bench):
    command = [*bench.command, *QUICK, "--backends=arrays", "--flags=-O0", "--json=out.json",
               "--csv=out.csv"]
    with subprocess.Popen(command, cwd=bench.directory, stdout=subprocess.PIPE) as run:
        run.stdout.close()
    assert bench.read("out.json")["results"][0]["backend"] == "arrays"
    assert "arrays" in (bench.directory / "out.csv").read_text()
