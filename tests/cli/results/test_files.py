"""Stored results open whole, and an output replaces only a file of its own kind."""

import csv
import io
import json
import shutil
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import pytest
import runs

from cli import outputs
from cli.results.analysis import analyse
from cli.results.exports import to_csv
from cli.results.files import read_results, to_json

ROOT = Path(__file__).parents[3]
FIRST_RELEASE = sorted((ROOT / "tests/released/results").glob("*.json"))
STORED = ROOT / "tests/released/results/compare.json"


def holds(whole, part):
    """Whether every key and value of `part` is in `whole`, at any depth."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("file", [*FIRST_RELEASE, Path(__file__).with_name("version_0_2.json")],
                         ids=lambda file: file.stem)
def test_a_file_of_an_earlier_release_is_read_whole_and_shown(tool, file):
    stored = json.loads(file.read_bytes())
    assert holds(json.loads(to_json(read_results(file))), stored)
    status, shown = tool("show", file, "--details")
    assert status == 0 and stored["finding"] in " ".join(shown.split())


@pytest.mark.parametrize("winners, margin, outcome", [
    (["dod"], 2, "winner"), (["dod"], None, "alone"), (["dod", "doo"], 2, "none"),
    ([], None, "none")])
def test_a_case_of_the_first_release_gets_an_outcome(tmp_path, winners, margin, outcome):
    document = json.loads(STORED.read_bytes())
    document["cases"][0] |= {"winners": winners, "margin": margin}
    (tmp_path / "old.json").write_text(json.dumps(document))
    assert read_results(tmp_path / "old.json").cases[0].outcome == outcome


def test_show_loads_nothing_that_draws():
    done = subprocess.run([sys.executable, "-B", "-X", "importtime", "-m", "cli", "show", STORED],
                          cwd=ROOT, capture_output=True, text=True, check=True)
    assert "tabulate" in done.stderr
    assert [name for name in ("matplotlib", "numpy", "jinja2") if name in done.stderr] == []


@pytest.mark.parametrize("flags, message", [
    ("--pair dod", "--pair takes two different columns"),
    ("--pair dod,DOD", "--pair takes two different columns"),
    ("--relative-to flecs", "no column in this run 'flecs'; choose from archetype, dod"),
    ("--csv nowhere/o.csv", "cannot write 'nowhere/o.csv': there is no directory"),
    ("--csv o --latex ./o", "'./o' is named twice"),
])
def test_show_refuses_a_wrong_flag(tool, flags, message):
    status, printed = tool("show", STORED, *flags.split())
    assert status == 2 and message in printed and files() == {}


@pytest.mark.parametrize("arguments, kind", [
    ("show --csv old new.json", "a CSV of results"),
    ("show --latex old new.json", "a LaTeX table of results"),
    ("report new.json old", "a report"),
    ("report new.json --report mine", "a report"),
])
def test_a_file_of_another_kind_is_not_replaced(tool, arguments, kind):
    for name in ("old", "new.json"):
        shutil.copy(STORED, name)
    Path("mine").write_text("<!DOCTYPE html><title>My game</title>")
    before = files()
    status, printed = tool(*arguments.split())
    assert status == 2 and f"is not {kind}, and writing one there would lose" in printed
    assert files() == before


def test_a_table_replaces_an_earlier_table_or_an_empty_file_and_keeps_its_mode(tool):
    Path("o.csv").touch(mode=0o600)
    for _ in range(2):
        assert tool("show", STORED, "--csv", "o.csv", "--latex", "o.tex")[0] == 0
    assert Path("o.csv").stat().st_mode & 0o777 == 0o600


def test_a_name_is_never_a_formula_in_a_spreadsheet():
    run = runs.run_of("dod")
    for name in ("=1+1", 'a,"b"', "a;@b"):
        runs.add(run, name, [1])
    assert [row["workload"] for row in csv.DictReader(io.StringIO(to_csv(run)))] == [
        "'=1+1", 'a,"b"', "a;'@b"]


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves as `compare` does. A page is only its title, since drawing has tests of its own."""
    def write_report(results, path):
        Path(path).write_text(f"<!DOCTYPE html><title>Triptych: {results.finding}")

    def run(results, xray=None, **flags):
        analyse(results)
        outputs.Outputs("compare", Namespace(**flags)).save(results, xray=xray)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(outputs, "write_report", write_report)
    return run


def test_default_runs_keep_each_other_even_within_a_second(save):
    written = []
    for run in (runs.tie(), runs.no_verdict(), runs.winner()):
        save(run)
        written += [path.read_bytes() for path in Path("results").glob("compare.*")]
    assert len(written) == 6
    assert sorted(files().values()) == sorted(written)


def test_an_interrupted_run_replaces_nothing_and_draws_nothing(save, capsys):
    save(runs.tie(), json="run.json")
    for _ in range(2):
        save(runs.interrupted(), json="run.json", report="run.html")
    assert {path.name: read_results(path).complete for path in files()} == {
        "run.json": True, "run.partial.json": False, "run.partial2.json": False}
    assert "Interrupted. What was finished: run.partial2.json" in capsys.readouterr().out


def test_the_xray_runs_only_for_a_page_and_then_explains_the_result(save):
    def xray(results):
        return [runs.traffic("parallel", name, 1 + place).dict()
                for place, name in enumerate(results.columns)]

    for name, page in (("without.json", None), ("with.json", "page.html")):
        run = runs.run_of("archetype", "dod")
        runs.add(run, "parallel", [1, 2])
        save(run, xray, json=name, report=page)
    assert "xray" not in json.loads(Path("without.json").read_bytes())
    assert "2.00 cache lines fetched against 1.00" in read_results("with.json").cases[0].why


def test_ctrl_c_during_the_xray_keeps_the_results_and_says_how_to_draw_them(save, capsys):
    def xray(results):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save(runs.tie(), xray, json="my run.json", report="page.html")
    assert list(files()) == [Path("my run.json")] and read_results("my run.json").complete
    assert "For the page, use `report 'my run.json' page.html`." in capsys.readouterr().out


def test_a_name_that_is_not_utf8_is_saved_as_utf8(save):
    run = runs.tie()
    run.context.command_line = [b"caf\xe9".decode(errors="surrogateescape")]
    save(run, json="run.json")
    assert read_results("run.json").context.command_line == ["caf\N{REPLACEMENT CHARACTER}"]
