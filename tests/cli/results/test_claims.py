"""What a comparison may claim, and that its first screen says it."""

import csv
import io
import json
from pathlib import Path

import pytest
import runs
from runs import add, run_of

from cli.results.analysis import analyse, explain
from cli.results.exports import to_csv, to_latex
from cli.results.files import to_json
from cli.results.pairs import overall_pair
from cli.results.printing import print_results
from cli.results.schema import Component


def judged(run):
    analyse(run)
    explain(run)
    return run


@pytest.fixture(scope="module")
def survey():
    return judged(runs.survey())


@pytest.fixture
def printed(capsys):
    def run(results):
        print_results(results)
        return capsys.readouterr().out
    return run


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("spread", [0.03, 2])
def test_the_first_screen_fits_forty_lines_and_answers_a_stranger(printed, spread):
    text = printed(judged(runs.survey(spread)))
    assert len(text.splitlines()) <= 40 - 2  # which name the files
    assert max(map(len, text.splitlines())) <= 100
    for answer in ("Tables (archetype) win", "because it keeps matching rows together",
                   "Arrays per field", "because it reads only the field in use",
                   "Heap objects (doo) win no row",
                   "a vector of objects clearly beats the backends on",
                   "Fastest at loops: archetype", "; lookups: ", "; changes: ", "; frames: ",
                   "-Decs_backend=archetype (Meson) or -DTRIPTYCH_BACKEND=archetype (CMake)",
                   "Over all 17 rows", "with one workload left out", "--layout-only"):
        assert answer in words(text)
    assert text.count("too noisy") == ("too noisy" in text.splitlines()[1]) == (spread > 1)


def test_so_does_one_with_no_overall_winner(printed):
    text = printed(judged(runs.survey(aged=[1, 9, 3, 1], frame=[9, 64, 69, 1])))
    assert "No backend is best overall" in text and len(text.splitlines()) <= 40 - 2


def test_a_reference_never_wins_and_its_layouts_go_wherever_it_does(survey, printed):
    assert all("hybrid" not in case.winners for case in survey.cases)
    for text in (words(printed(survey)), to_latex(survey),
                 overall_pair(survey, "archetype", "hybrid").text):
        assert "hand-picked layouts (fields: Wide; sparse: Boost, Burning, Tag" in text
    rows = {(row["workload"], row["backend"]): row
            for row in csv.DictReader(io.StringIO(to_csv(survey)))}
    fastest = rows["system_status", "hybrid"]
    assert (fastest["kind"], fastest["layouts"], fastest["verdict"]) == (
        "reference", "sparse: Burning", "")
    assert rows["system_status", "objects"]["shortcut"].startswith("toggles a flag")


def test_a_users_hybrid_competes_only_if_it_has_layouts(printed):
    def run(times, **layouts):
        results = run_of("archetype", "hybrid", "dod")
        results.backends[0].fast_paths = ["Prefetches"]
        add(results, "mine", times)[1].layouts = layouts
        return judged(results)

    plain, tuned = run([1, 1, 3]), run([2, 1, 3], Spark="fields")
    assert (plain.recommendation.outcome, plain.recommendation.winners) == ("winner", ["archetype"])
    assert "the same as archetype" in printed(plain)
    assert tuned.recommendation.text.startswith("Use -Decs_backend=hybrid")
    assert "your layouts (fields: Spark)" in words(printed(tuned))


def test_each_kind_of_work_has_its_verdict(survey):
    assert {verdict.work: verdict.winners for verdict in survey.by_work} == {
        "loops": ["archetype"], "lookups": ["archetype"], "frames": ["archetype"],
        "changes": ["dod-sparse", "archetype"]}


def test_a_mean_that_hinges_on_one_workload_is_no_recommendation():
    run = judged(runs.upset())
    for verdict in run.recommendation, overall_pair(run, "archetype", "dod"):
        assert (verdict.outcome, verdict.hinges_on) == ("none", ["walk"])
        assert "without walk dod leads" in verdict.text and "Use" not in verdict.text
    advice = run.recommendation
    assert (advice.range_low, advice.range_high) == pytest.approx((0.5**0.5, 6.75**0.5), rel=0.01)
    sure = overall_pair(run, "doo", "dod")  # dod's time over doo's
    assert sure.outcome == "first" and sure.range_low < sure.ratio < sure.range_high < 1


def test_sizes_with_opposite_winners_are_no_tie():
    advice = judged(runs.sizes()).recommendation
    assert advice.outcome == "none" and "with one row left out" in advice.text


def test_a_gap_is_the_product_of_layout_and_fast_paths():
    run = judged(runs.layout_only())
    (gap,) = (gap for gap in run.gaps
              if gap.case and (gap.case.workload, gap.slower) == ("system_create", "dod-sparse"))
    assert (gap.layout.ratio, gap.fast_paths) == pytest.approx((1.85 / 2.6, 2), rel=0.02)
    assert f"and fast paths {2**(7 / 17):.2f}×" in " ".join(run.summary)
    assert "--layout-only" not in " ".join(run.summary)


def test_every_win_of_objects_says_what_it_was_spared(survey, printed):
    text = printed(survey)
    assert "it (a) checks no handle, (b) queues nothing, (c) toggles a flag." in words(text)
    rows = {line[8:].split()[0]: line.split() for line in text.splitlines()[3:20]}
    assert rows["system_status"][-2].endswith("ac") and rows["destroy"][-2].endswith("ab")
    assert not rows["destroy"][-1].endswith("b")  # virtual does not win there
    assert "objects is spared work here: it toggles a flag and" in survey.cases[13].why


def test_a_reason_is_given_only_where_the_times_agree_and_then_in_its_section_too(survey):
    assert "archetype and doo, because it reads only the field in use" in survey.cases[4].why
    assert survey.cases[4].why.endswith("explains the lead of dod over dod-sparse.")
    upset = judged(runs.survey(one_field=[1, 3, 9, 9]))
    assert "field in use" not in " ".join([*upset.summary, upset.cases[4].why])


def test_a_layouts_example_is_a_lead_that_all_its_backends_have():
    run = runs.survey(one_field=[1.3, 3, 1, 1], add_remove=[37, 30, 50, 2])
    run.workloads[10].strengths = {"dod-sparse": "finds a row by index"}
    assert "On one_field dod" in judged(run).summary[1]


@pytest.mark.parametrize("flags, is_usual", [
    ("-O3 -O2 -DNDEBUG", True), ("-O2 -march=native", False), ("-O2 -mavx2", False),
    ("-O0", False)])
def test_a_build_that_users_do_not_have_is_pointed_out(flags, is_usual):
    run = runs.upset()
    run.context.flags = flags
    assert (judged(run).warnings == []) == is_usual


def test_cold_caches_are_said_and_diff_notices_them(tool):
    for name in "warm", "cold":
        run = runs.upset()
        run.context.cold = name == "cold"
        Path(name).write_text(to_json(judged(run)))
        assert ("--cold" in tool("show", name)[1]) == run.context.cold
    assert "caches changed from 'warm' to 'emptied" in tool("diff", "warm", "cold")[1]


def test_an_old_file_that_recommended_hybrid_is_judged_again_and_quoted(tool):
    run = run_of("archetype", "hybrid", "dod")
    add(run, "one_field", [8, 1, 16], built_in=True)
    run.cases[0].outcome, run.cases[0].winners = "winner", ["hybrid"]
    run.finding = "hybrid is fastest."
    old = json.loads(to_json(run)) | {"summary": ["Use -Decs_backend=hybrid."]}
    del old["by_work"]
    Path("old.json").write_text(json.dumps(old))
    shown = words(tool("show", "old.json")[1])
    assert "judged again. It said: “hybrid is fastest.”" in shown
    assert "layouts that this file does not name" in shown
    assert "Use -Decs_backend=archetype" in shown and "Use -Decs_backend=hybrid" not in shown


def test_a_program_is_told_why_dod_kept_a_type_whole():
    run = runs.program()
    run.workloads[0].components = [Component(name="Body", split=False, why_whole="is too large")]
    assert judged(run).notes[-1].endswith("kept Body whole. Body is too large.")


def test_a_range_holds_the_figure_that_it_stands_beside():
    run = run_of("archetype", "dod")
    # Each row is disturbed in other rounds, so the median of their means is below both rows'.
    for name, dod in {"one": [2] * 5 + [1.1] * 4, "two": [1.1] * 4 + [2] * 5}.items():
        add(run, name, [[1] * 9, dod], samples=list)
    verdict = judged(run).recommendation
    assert verdict.range_low <= verdict.margin < 2 == pytest.approx(verdict.range_high)


def test_a_drift_in_further_rounds_moves_neither_the_table_nor_a_sentence():
    run = run_of("archetype", "dod", "dod-sparse")
    run.context.looks = [9, 18, 36]
    slowed = [1] * 9 + [1.5] * 27  # in the rounds that only these two ran
    row = add(run, "one", [[4] * 9, slowed, [1.02 * time for time in slowed]], samples=list)
    add(run, "two", [[1] * 9, [3] * 9, [3] * 9], samples=list)
    assert "On one dod is 4.00× as fast as archetype" in " ".join(judged(run).summary)
    assert [result.ns_per_entity.median for result in row] == pytest.approx([4, 1, 1.02])


def test_a_tie_that_hinges_on_a_workload_names_who_would_lead():
    run = run_of("archetype", "dod", "dod-sparse")
    add(run, "walk", [1, 1.2, 1.2])
    add(run, "narrow", [20, 1, 1])
    for workload in run.workloads:
        workload.work = "loops"
    assert "without narrow archetype leads" in judged(run).finding
    assert "Fastest at loops: dod, dod-sparse or archetype, by workload." in " ".join(run.summary)


def test_wins_of_one_backend_of_a_layout_get_their_own_reason():
    run = run_of("archetype", "dod", "dod-sparse")
    add(run, "narrow", [9, 1, 1])
    add(run, "toggle", [3, 4, 1])
    narrow, toggle = run.workloads
    narrow.work, narrow.strengths = "loops", dict.fromkeys(["dod", "dod-sparse"], "reads less")
    toggle.work, toggle.strengths = "changes", {"dod-sparse": "moves no row"}
    assert ("because it reads less. The changes go to dod-sparse alone, which on toggle moves no "
            "row.") in " ".join(judged(run).summary)
