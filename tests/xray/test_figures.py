"""The x-ray's figures, against what each layout implies, and its answers to bad input."""

import json
import subprocess
from pathlib import Path

import pytest
from pytest import approx

BACKENDS = ["archetype", "doo", "dod", "dod-sparse", "hybrid", "sparse-set"]


@pytest.fixture(scope="module")
def rows(figures):
    return figures("--workloads", "iterate,one_field,aged", "--entities", "20k")


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_useful_bytes_are_the_fields_that_the_callback_uses(rows, backend):
    assert rows["iterate", backend]["useful_bytes_per_entity"] == approx(16, rel=0.01)
    assert rows["one_field", backend]["useful_bytes_per_entity"] == approx(4, rel=0.01)


@pytest.mark.parametrize("workload, backend, lines", [
    ("iterate", "archetype", 16 / 64), ("iterate", "dod", 16 / 64), ("aged", "archetype", 16 / 64),
    ("one_field", "archetype", 1), ("one_field", "dod", 4 / 64),
    ("one_field", "dod-sparse", 4 / 64), ("iterate", "hybrid", 16 / 64),
    ("one_field", "hybrid", 4 / 64),  # its source gives the wide struct the layout `fields`
])
def test_a_column_costs_its_own_lines_and_no_pointer(rows, workload, backend, lines):
    assert rows[workload, backend]["lines_per_entity"] == approx(lines, rel=0.05)
    assert rows[workload, backend]["pointer_hops_per_entity"] < 0.01


def test_doo_follows_a_pointer_to_its_slots_and_one_to_each_component(rows):
    assert rows["iterate", "doo"]["pointer_hops_per_entity"] == approx(3, rel=0.01)
    assert rows["one_field", "doo"]["pointer_hops_per_entity"] == approx(2, rel=0.01)


def test_age_makes_doo_fetch_lines_again(rows):
    fresh, aged = rows["iterate", "doo"], rows["aged", "doo"]
    assert fresh["lines_per_entity"] == approx(fresh["distinct_lines_per_entity"], rel=0.01)
    assert aged["lines_per_entity"] > 1.2 * aged["distinct_lines_per_entity"]


def test_hash_nodes_count(figures):
    found = figures("--workload", "random_get", "--backends", "dod,dod-sparse", "--entities", "20k")
    hashed, paged = found["random_get", "dod"], found["random_get", "dod-sparse"]
    assert hashed["pointer_hops_per_entity"] > paged["pointer_hops_per_entity"] + 1
    assert hashed["lines_per_entity"] > paged["lines_per_entity"] + 1


def test_a_comparison_sees_the_same_without_watching_the_library(figures, tmp_path):
    what = ["--workloads", "iterate,aged,one_field,random_get,wide_get", "--entities", "20k",
            "--backends", ",".join(BACKENDS[:4])]
    subprocess.run([Path(__file__).parents[2] / "run", "compare", *what, "--repetitions", "1",
                    "--frames", "1"], cwd=tmp_path, check=True)
    quick = json.loads((tmp_path / "results/compare.json").read_text())["xray"]
    whole = figures(*what)
    assert len(quick) == len(whole) == 20
    for row in quick:
        expected = whole[row.pop("workload"), row.pop("backend")]
        assert row == approx({key: expected[key] for key in row}, rel=0.02, abs=0.02)


def test_a_workload_that_uses_up_its_world_is_seen_on_its_first_step(figures):
    (row,) = figures("--workload", "create", "--backends", "doo", "--entities", "1k").values()
    assert row["entities"] == 1000
    assert row["useful_bytes_per_entity"] >= 16


def test_the_table_takes_names_in_any_case(xray):
    table = xray("--workload", "One-Field", "--backends", "ARCHETYPE", "--entities", "2e4").stdout
    assert "one_field: one step of 20,000 entities" in table
    row = next(line.split() for line in table.splitlines() if "archetype" in line)
    assert (row[1], row[4], row[5]) == ("1.00", "4.00", "6%")


@pytest.mark.parametrize("arguments, message", [
    (["--workload", "itrate"], "'itrate'"),
    (["--backends", "entt"], "dod-sparse"),
    (["--entities", "lots"], "'lots'"),
    (["--entities", "0"], "--entities cannot be 0"),
    (["--entities", "4000M", "--backends", "doo"], "will not fit in memory"),
    (["--workload-file", "absent.cpp"], "there is no file 'absent.cpp'"),
    (["--report", "earlier.json"], "named twice"),
    (["--colour"], "--colour"),
])
def test_bad_input_is_named_and_harms_no_file(xray, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    earlier = '{"format": 1, "model": {"line_bytes": 64}}'
    (tmp_path / "earlier.json").write_text(earlier)
    refused = xray("--json", "earlier.json", *arguments, status=2)
    assert message in refused.stderr
    assert refused.stdout == ""
    assert [path.read_text() for path in tmp_path.iterdir()] == [earlier]


@pytest.mark.parametrize("flag", ["--json", "--report"])
def test_a_results_file_is_not_replaced(xray, tmp_path, flag):
    file, text = tmp_path / "run", '{"format": 1, "context": {}, "results": [], "xray": []}'
    file.write_text(text)
    assert "is not an x-ray's" in xray(flag, file, status=2).stderr and file.read_text() == text
