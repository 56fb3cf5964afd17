"""What the report shows for each kind of run, and that it can be read on any screen."""

import json
from pathlib import Path

import made_up
import pytest

from cli.report import style, tables
from cli.results.schema import Part

RELEASED = Path(__file__).parents[1] / "released/results"


@pytest.fixture
def show(draw, browser):
    """Opens a document's page, in which nothing may be cut off, covered, tiny or faint."""
    def run(document):
        browser.open(draw(document))
        assert browser.faults() == []
        return browser
    return run


def test_several_sizes_give_a_curve_and_a_row_each(show):
    page = show(made_up.sizes())
    assert page.texts("#finding, #answer li") == ["The advice.", "Who wins what."]
    assert page.texts(".summary tbody tr") == ["iterate (1,000) 0.25 4.00 0.50",
                                               "iterate (100,000) 0.25 4.00 0.50",
                                               "create 20.0 80.0 21.0"]
    assert page.texts(".summary .winner") == ["0.25", "0.25", "20.0", "21.0"]
    assert "question mark" not in page.texts(".summary caption")[0]
    assert {"L1", "L2", "1k", "100k"} <= set(page.texts("#figure-size-iterate text"))
    assert {"4.00 3.60–4.80", "16.0× 12.8–20.0"} <= set(page.texts("#workload-1 td"))
    assert page.texts(".why") == ["Why. The reason."]
    assert "160" in page.texts("#figure-traffic-iterate text")
    assert page.texts(".counters td") == ["21.0", "2.12", "0.50"]
    assert "Simulated" in page.texts(".counters caption")[0]
    assert page.texts(".pair td") == ["8.00× 6.40–10.0", "dod"]
    assert page.texts(".pairs td") == [
        "", "0.12× 0.10–0.16", "1.00× 0.80–1.25 no verdict",
        "8.00× 6.40–10.0", "", "5.00× 4.00–6.25",
        "1.00× 0.80–1.25 no verdict", "0.20× 0.16–0.25", ""]
    assert page.texts(".pairs .winner") == ["0.12× 0.10–0.16", "0.20× 0.16–0.25"]
    assert {"Test CPU, 2 logical cores", "triptych-bench compare --flags '-O2 -g'"} <= set(
        page.texts("dd"))


def test_the_first_screen_has_the_answer_the_times_and_what_each_column_is(show):
    document = made_up.run(backends=made_up.EVERY_COLUMN[:5] + ["objects", "arrays"])
    document["notes"] *= 9
    document["summary"][:1] = ["Who wins what, by how much, and why. " * 4] * 3
    made_up.add_case(document, "iterate", 1000, range(1, 8), ["archetype"])
    page = show(document)
    assert page.texts("#columns li")[2] == "doo: what doo is"
    # With the rows of a default run, which would take long to draw.
    (row,), (key,), (notes,) = map(page.all, (".summary tbody tr", "#columns", "#notes"))
    assert key.rect["y"] + key.rect["height"] + 14 * row.rect["height"] < 900 < notes.rect["y"]


def test_two_thread_counts_are_two_rows_and_no_curve(show):
    page = show(made_up.threads())
    rows = ["parallel, threads 1", "parallel, threads 2"]
    assert page.texts(".summary tbody th") == page.texts("section h3") == rows
    assert page.texts(".summary .winner") == ["2.00", "1.00"]
    assert page.all("section [id^=figure-size]") == []
    assert "5.00" in page.texts("#figure-time-parallel-threads-2 text")


def test_every_column_at_once_has_a_mark_of_its_own(show):
    page = show(made_up.peers())
    assert set(made_up.EVERY_COLUMN) <= set(page.texts("#figure-overview text"))
    assert "0.00042" in page.texts(".summary td")
    assert page.texts(".summary tbody th") == ["iterate", "one_field_opaque_unaliased (520)"]
    in_greyscale = {(mark.get_attribute("points"), mark.value_of_css_property("fill")
                     == "rgb(255, 255, 255)") for mark in page.all("#columns polygon")}
    assert len(in_greyscale) == len(made_up.EVERY_COLUMN)


def test_a_program_shows_its_totals_frames_systems_and_who_is_left_out(show):
    page = show(made_up.program())
    assert page.texts(".summary thead th")[1:4] == ["Total time, s", "Against hybrid",
                                                    "Peak memory"]
    assert page.texts(".summary tr:nth-child(2) > *") == [
        "hybrid", "1.50 1.35–1.80", "1.00× 0.80–1.25", "24 MiB", "3.00", "4.20", "9"]
    assert page.texts(".summary .winner") == ["1.50 1.35–1.80"]
    assert page.texts(".left-out") == ["dod is left out. It does not compile: run check."]
    assert page.texts(".system-times tbody th") == ["Attack", "Movement"]
    assert page.texts(".query-times td") == ["250 225–300", "500 450–600", "750 675–900", "1,000"]
    assert page.texts(".why") == ["Attack. Attack's reason."]
    assert "slowest of 5 frames" in page.texts("#figure-frames-battle figcaption")[0]
    assert "100" in page.texts("#figure-frames-battle text")  # the one slow frame sets the scale
    (text,) = page.texts("body")
    assert page.texts("#answer li") == ["Equality is unproven."] and "same output" not in text
    assert page.all("#notes")[0].rect["y"] < page.all("h2")[0].rect["y"]
    assert "per entity" not in text and "checksum" not in text


def test_a_program_with_equal_output_and_no_systems_says_only_that(show):
    document = made_up.program() | {"parts": [], "left_out": []}
    document["program"]["equality_proven"] = True
    page = show(document)
    assert page.all(".warning") == []
    assert "Systems" not in page.texts("h2")
    assert "same output" in page.texts("body")[0]


def test_a_flag_and_an_interval_are_not_cut_by_the_end_of_a_line():
    assert style.sentence("Use -Da=dod-sparse. <b> is 2× (1.9–2.1), and dod-sparse") == (
        'Use <span class="whole">-Da=dod-sparse</span>. &lt;b&gt; is 2× '
        '<span class="whole">(1.9–2.1),</span> and dod-sparse')


def test_systems_of_one_name_in_two_places_keep_a_row_each():
    first = made_up.program()["parts"][0]
    groups = tables.by_name([Part(**first, where=at) for at in ("a.cpp:1", "b.cpp:2")], "system")
    assert list(groups) == ["Movement at a.cpp:1", "Movement at b.cpp:2"]


def test_leaders_without_a_verdict_are_marked_apart_from_a_tie(draw, browser):
    document = made_up.threads()
    document["cases"][0] |= {"outcome": "none", "winners": ["archetype", "dod"]}
    document["cases"][1] |= {"outcome": "tie", "winners": ["dod", "archetype"]}
    browser.open(draw(document))
    assert browser.texts(".summary .undecided") == ["2.00?", "4.00?"]
    assert browser.texts(".summary .winner") == ["3.00", "1.00"]
    assert "no verdict" in browser.texts(".summary caption")[0]


def test_an_interrupted_run_says_so_and_names_no_winner(show):
    page = show(made_up.interrupted())
    assert "interrupted" in page.texts(".warning")[0]
    assert page.texts(".summary td") == ["1.00?", "2.00?", "3.00?", "5.00?", "", ""]
    assert page.all(".winner") == []
    (text,) = page.texts("body")
    assert "95% intervals" not in text and "up to 9" in text


@pytest.mark.parametrize("extra", [{}, {"program": {"name": "battle", "equality_proven": True}}])
def test_a_run_interrupted_before_its_first_result_is_drawn(show, extra):
    page = show(made_up.run() | {"complete": False} | extra)
    assert "interrupted" in page.texts(".warning")[0]


def test_a_sweep_marks_where_the_winner_changes_at_that_size_alone(show):
    change = {"from": [0], "to": [5], "before": "archetype", "after": "dod", "text": "It flips."}
    document = made_up.sweep({(0,): ["archetype"], (5,): ["dod"]}, [change], churn=[0, 5])
    for churn in (0, 5):
        made_up.add_case(document, "synthetic", 9000, [1, 2, 3], ["archetype"], churn=churn)
    page = show(document)
    assert page.texts("h3") == ["synthetic, 1,000 entities", "synthetic, 9,000 entities"]
    assert ["It flips." in text for text in page.texts("section")] == [True, False]
    assert "churn (units)" in page.texts("#workload-1 text")


def test_a_map_tells_a_tie_from_no_verdict(show):
    winners = {(100, 0): ["archetype"], (1000, 0): ["archetype", "dod"], (1000, 5): []}
    page = show(made_up.sweep(winners, entities=[100, 1000], churn=[0, 5]))
    texts = page.texts("#figure-map-synthetic text")
    assert texts.count("2.0?") == 1 and texts.count("2.0×") == 2
    assert {"archetype", "doo", "dod"} <= set(texts)  # the undecided are in the key


@pytest.mark.parametrize("command, figures", [
    ("compare", {"overview", "memory", "time-iterate", "time-frame", "frames-frame"}),
    ("sweep", {"size-iterate"}),
    ("memory", {"rounds", "rounds-heap"})])
def test_a_file_of_the_first_release_is_drawn_whole(show, command, figures):
    document = json.loads((RELEASED / f"{command}.json").read_text())
    page = show(document)
    assert {figure.get_attribute("id").removeprefix("figure-")
            for figure in page.all("figure")} >= figures
    assert document["finding"] in page.texts("#finding")[0]
    assert len(page.all(".case tbody tr")) == len(document["results"])
    assert len(page.all(".memory tbody tr")) == len(document["memory"])
    leaders = [len(case["winners"]) for case in document["cases"]]
    assert len(page.all(".case .winner")) == leaders.count(1)
    assert len(page.all(".case .undecided")) == sum(leaders) - leaders.count(1)


def test_the_check_of_legibility_can_fail(draw, browser):
    browser.open(draw(made_up.threads()))
    browser.execute_script("""
        document.querySelector("figure").style = "max-width: 150px";
        document.querySelector("#finding").style = "color: #777; white-space: pre; width: 200vw";
        const mark = document.querySelector("figure g[clip-path] use");
        mark.after(mark.cloneNode());""")
    faults = " ".join(browser.faults())
    for fault in ("small: doo", "faint: The advice", "scrolls sideways", "marks cover each other"):
        assert fault in faults
