"""What a run prints and records for its reader, and the commands that take its file."""

import json
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DEFAULT = """iterate fragmented tag_query aged one_field one_field_opaque random_get wide_get create
    destroy add_remove system_create system_destroy system_status status_visited frame
    small_game""".split()
FRAMES = ["compare", "--workloads", "frame", "--backends", "doo,dod", "--entities", "200",
          "--repetitions", "4", "--frames", "7", "--warm-up", "2"]


@pytest.fixture(scope="module")
def frames(shared_bench):
    return shared_bench.results(*FRAMES, "--details", "--latex=out.tex")


def test_a_default_run_fits_the_first_screen_and_explains_each_column(bench):
    results = bench.results("compare", "--entities", 300, "--repetitions", 1, "--frames", 1)
    assert [workload["name"] for workload in results["workloads"]] == DEFAULT
    lines = results["printed"].splitlines()
    assert max(map(len, lines)) <= 100 and len(lines) <= 40
    for column in results["backends"]:
        assert any(line.startswith(column["name"] + " ") or f"{column['name']}: " in line
                   for line in lines)


def test_frames_and_warm_up_are_as_asked(frames):
    for result in frames["results"]:
        assert (result["steps"], result["warm_up"]) == (9, 2)
        assert len(result["frame_ms"]["samples"]) == 4 * 7
    assert "over 4 processes of 9 steps, 2 of them warm-up" in frames["printed"]


def test_every_ratio_has_an_interval_and_objects_are_judged_against_data(frames):
    for row in frames["results"] + frames["pairs"]:
        assert row["ratio_low"] <= row["ratio"] <= row["ratio_high"]
    assert {(pair["first"], pair["second"]) for pair in frames["pairs"]} == {("doo", "dod")}


def test_the_latex_table_has_each_time_with_its_interval(shared_bench, frames):
    table = (shared_bench.directory / "out.tex").read_text(encoding="utf-8")
    assert r"Workload & doo & dod \\" in table
    row, = re.findall(r"^frame \(200 entities\) & (.*) \\\\$", table, re.MULTILINE)
    for cell, result in zip(row.split(" & "), frames["results"], strict=True):
        median = float(re.search(r"[\d.]+", cell)[0])
        assert median == pytest.approx(result["ns_per_entity"]["median"], rel=0.01)


def test_show_prints_what_the_run_printed(shared_bench, frames):
    shown = shared_bench.run("show", "out.json", "--details").stdout
    assert frames["summary"][-1] in " ".join(shown.split())
    assert frames["printed"].startswith(shown)


def test_the_version_is_that_of_the_results_and_of_the_citation(bench, frames):
    context = frames["context"]
    assert re.fullmatch("[0-9a-f]{16}", context["source_hash"])
    assert bench.run("--version").stdout == (
        "triptych-bench {version} (commit {commit}, sources {source_hash})\n".format(**context))
    assert f"\nversion: {context['version']}\n" in (ROOT / "CITATION.cff").read_text()


def test_rerun_does_the_same_work_and_keeps_the_first_files(shared_bench, frames):
    assert frames["context"]["command_line"][:len(FRAMES)] == FRAMES
    before = [(shared_bench.directory / name).read_bytes() for name in ("out.json", "out.tex")]
    shared_bench.run("rerun", "out.json", "--json", "again.json")
    again = shared_bench.read("again.json")
    assert [(r["backend"], r["steps"], r["checksum"]) for r in again["results"]] == [
        (r["backend"], r["steps"], r["checksum"]) for r in frames["results"]]
    assert before == [(shared_bench.directory / n).read_bytes() for n in ("out.json", "out.tex")]
    assert "'out.json'" in shared_bench.refusal("rerun", "out.json", "--json", "out.json")


@pytest.mark.parametrize("words, message", [
    ([], "does not record its command line"),
    (["report", "x.json"], "no measuring command 'report'"),
    (["compare", "--program", "a.cpp", "--versus", "./other"], "If you trust it, type"),
    (["compare", "--flags", "-O2 -fplugin=mine"], "If you trust it, type"),
    (["compare", "--flags=-wrapper mine"], "If you trust it, type"),
])
def test_rerun_runs_no_command_that_a_file_chooses(bench, frames, words, message):
    changed = frames | {"context": {"command_line": words}}
    (bench.directory / "theirs.json").write_text(json.dumps(changed))
    assert message in bench.refusal("rerun", "theirs.json")


def test_counters_are_labelled_and_shared_out_among_the_systems(bench):
    results = bench.results("compare", "--workloads", "frame", "--backends", "archetype",
                            "--entities", 500, "--repetitions", 1, "--counters")
    kind = results["context"]["counters"]
    assert kind in ("hardware", "partial", "simulated") and f"{kind} counters" in results["printed"]
    total = results["results"][0]["counters"]["instructions"]
    shares = [part["counters"]["instructions"] for part in results["parts"]]
    assert len(shares) > 3 and sum(shares) == pytest.approx(total) and total > 10
    assert kind != "simulated" or "cycles" not in results["results"][0]["counters"]


def test_counters_that_ran_for_part_of_the_time_are_labelled_and_not_scaled(bench):
    kernel = bench.directory / "kernel.so"
    subprocess.run(["c++", "-shared", "-fPIC", Path(__file__).with_name("partial_counters.cpp"),
                    "-o", kernel], check=True)
    results = bench.results("compare", "--workloads", "iterate", "--backends", "arrays",
                            "--entities", 500, "--repetitions", 1, "--frames", 1, "--counters",
                            "--report", "page.html", env={"LD_PRELOAD": str(kernel)})
    assert results["context"]["counters"] == "partial" and "partial counters" in results["printed"]
    assert results["results"][0]["counters"]["instructions"] == 1000 / 500
    assert any("only 25% of the time" in note for note in results["notes"])
    assert "Partial: " in (bench.directory / "page.html").read_text(encoding="utf-8")
