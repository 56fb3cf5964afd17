"""tools/figures.py, on made-up runs and pages in a temporary folder."""

import json
import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

TOOL = Path(__file__).parents[2] / "tools/figures.py"
CHART_ROWS = runpy.run_path(str(TOOL))["CHART_ROWS"]


def run_of(times: dict[str, dict[str, float]], **params: int) -> dict[str, Any]:
    key = {"entities": 2000, "params": params}
    return {
        "format": 1, "complete": True, "context": {"cpu": "Abacus", "command_line": ["compare"]},
        "memory": [], "notes": [], "backends": [], "summary": ["dod wins."],
        "workloads": [{"name": name} for name in times],
        "cases": [key | {"workload": name, "winners": ["dod"]} for name in times],
        "results": [key | {"workload": name, "backend": column, "samples": [time],
                           "ns_per_entity": {"median": time, "low": time, "high": time}}
                    for name, columns in times.items() for column, time in columns.items()],
    }


def tool(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, TOOL, "--results", "results", *arguments], cwd=folder,
                          capture_output=True, text=True)


@pytest.fixture
def page(tmp_path: Path) -> Path:
    times = {name: {"dod": 1.0} for name in (*CHART_ROWS, "frame")}
    times |= {
        "iterate": {"doo": 12.34, "dod": 0.5},
        "mixed": {"archetype": 9, "doo": 40, "dod": 8, "dod-sparse": 6, "hybrid": 3},
    }
    memory = {"backend": "dod", "held_bytes": [1, 4096], "heap_bytes": [1, 8192],
              "steady_frame_allocations": 0, "overhead_bytes_per_entity": 20.0}
    (tmp_path / "1.json").write_text(json.dumps(run_of(times)))
    (tmp_path / "2.json").write_text(
        json.dumps(run_of({"parallel": {"doo": 80}}, threads=2) | {"memory": [memory]}))
    (tmp_path / "O0.txt").write_text("heading\niterate dod 100 3.0 - -\niterate entt 100 12 - -\n")
    costs = tmp_path / "costs"
    costs.mkdir()
    (costs / "lab.json").write_text(json.dumps(
        run_of({"iterate": {"dod": 2.0, "entt-view": 3.0}, "iterate_range": {"dod": 3.0}})))
    (costs / "compile.json").write_text(json.dumps([
        {"file": "dod", "flag": "-O2", "seconds": 1.0},
        {"file": "entt.hpp", "flag": "-O2", "seconds": 4.0},
    ]))
    assert tool(tmp_path, "--gather", ".").returncode == 0
    return tmp_path / "page.md"


def table(figures: str, *rows: str) -> str:
    return "\n".join([f"<!-- figures: {figures} -->", "| Head |", "|---|", *rows, ""])


def targets(*rows: str, run: str = "") -> str:
    return table("", *rows).replace("figures: ", f"targets: {run}" if run else "targets")


def updated(page: Path, text: str) -> str:
    page.write_text(text)
    assert tool(page.parent, page.name, "--update").stderr == ""
    assert tool(page.parent, page.name).returncode == 0
    return page.read_text()


def test_update_fills_the_last_columns_and_leaves_the_rest(page: Path) -> None:
    figures = "doo dod doo/dod dod.us O0:dod/entt"
    stale = table(figures, "| Move (`iterate`) | kept | 1 | | | | |", "| `frame` | | 1 | | | | |")
    fresh = table(figures,
                  "| Move (`iterate`) | kept | 12.3 | **0.50** | 24.7 | **1.00** | 0.25 |",
                  "| `frame` | | | **1.00** | | **2.00** | |")
    assert updated(page, f"Prose\n\n{stale}\n| 7 |\n") == f"Prose\n\n{fresh}\n| 7 |\n"


def test_rows_can_be_a_thread_count_or_a_figure_of_memory(page: Path) -> None:
    text = table("doo dod", "| `parallel`, 2 threads | | |", "| `held_bytes` | | |")
    assert updated(page, text) == table(
        "doo dod", "| `parallel`, 2 threads | 80.0 | |", "| `held_bytes` | | 4,096 |")


def test_a_sentence_can_hold_a_figure_and_the_machine(page: Path) -> None:
    text = ("It is <!-- figure: iterate doo/dod -->{}<!-- /figure -->x,"
            " on <!-- figure: cpu -->{}<!-- /figure -->.\n")
    assert updated(page, text.format("9", "")) == text.format("24.7", "Abacus")


def test_the_joined_results_keep_nothing_that_is_true_of_one_run_alone(page: Path) -> None:
    joined = json.loads((page.parent / "results").read_text())
    assert joined["context"]["cpu"] == "Abacus"
    assert joined["context"]["command_line"] == joined["summary"] == []


def test_a_stale_figure_fails_and_is_left_alone(page: Path) -> None:
    text = table("doo", "| `iterate` | 12.4 |")
    page.write_text(text)
    done = tool(page.parent, page.name)
    assert done.returncode == 1 and "+| `iterate` | 12.3 |" in done.stderr
    assert page.read_text() == text


@pytest.mark.parametrize("text, cause", [
    (table("doo", "| `iterat` | |"), "nothing named iterat"),
    (table("dod/O2", "| `iterate` | |"), "nothing named O2"),
    (table("doo", "| iterate | |"), "needs a `workload`"),
    (table("doo dod", "| `iterate` | |"), "then 2 cells"),
    (targets("| A | `iterate` on `dod` | `iterate` | | 1 | |"), "a target needs six cells"),
    (targets("| A | `iterate` on `dod` | `iterate` on `doo` | | 2x | |"), "a number in the fifth"),
    (targets("| A | `frame` on `dod` | `frame` on `doo` | | 1 | |"), "have no frame on doo"),
    ("<!-- targets -->\n\nProse\n", "directly above a table"),
    ("<!-- figures: doo -->\n\nProse\n", "directly above a table"),
    ("<!-- figure: cpu --><!-- /figure -->\n", "after the start of a line"),
    ("A <!-- figure: frame doo --><!-- /figure -->\n", "no figure for frame doo"),
    ("A <!-- figure: gpu --><!-- /figure -->\n", "no figure for gpu"),
])
def test_a_marker_that_cannot_be_filled_is_a_fault(page: Path, text: str, cause: str) -> None:
    page.write_text(text)
    done = tool(page.parent, page.name, "--update")
    assert done.returncode == 1 and "page.md:1: " in done.stderr and cause in done.stderr
    assert page.read_text() == text


@pytest.mark.parametrize("file", ["3.json", "costs/lab.json"])
def test_an_interrupted_run_does_not_replace_the_results(page: Path, file: str) -> None:
    before = (page.parent / "results").read_text()
    (page.parent / file).write_text(json.dumps(run_of({}) | {"complete": False}))
    assert "finished run" in tool(page.parent, "--gather", ".").stderr
    assert (page.parent / "results").read_text() == before


def test_a_target_is_judged_by_the_baseline_of_its_own_run(page: Path) -> None:
    text = targets("| Slower | `iterate_range` on `dod` | `iterate` on `dod` | {} | 1.3 | {} |",
                   "| Equal | `iterate_range` on `dod` | `iterate` on `entt-view` | {} | 1 | {} |",
                   "| Build | `compile_O2` on `dod` | `compile_O2` on `entt.hpp` | {} | 0.6 | {} |",
                   run="costs")
    untouched = table("dod", "| `iterate` | **0.50** |")
    assert updated(page, text.format(*"??????") + untouched) == text.format(
        "1.50", "**missed**", "1.00", "met", "0.25", "met") + untouched


def test_the_best_pure_backend_is_the_fastest_but_for_hybrid(page: Path) -> None:
    text = targets("| A | `mixed` on `hybrid` | `mixed` on `best-pure` | {} | 0.666 | {} |")
    assert updated(page, text.format(*"??")) == text.format("0.50", "met")


def test_a_row_or_column_of_the_manual_claims_nothing_until_it_is_measured(page: Path) -> None:
    text = targets("| A | `boids` on `dod` | `iterate` on `doo` |{}| 1 | {} |")
    text += table("dod virtual.us", "| `iterate` | **0.50** | {} |")
    assert updated(page, text.format(" 0.5 ", "met", "7")) == text.format(
        " ", "not measured", "not measured")
