"""Pages of runs that were judged from their samples, where test_report.py gives the verdicts."""

import json

import pytest
import runs
from selenium.webdriver.common.keys import Keys

from cli.report import charts, write_xray_page
from cli.report.drawing import Mark
from cli.report.looks import looks_of
from cli.results.analysis import analyse, explain
from cli.results.files import to_json


@pytest.fixture
def show(draw, browser):
    def run(results, *swept):
        analyse(results, swept)
        explain(results)
        browser.open(draw(json.loads(to_json(results))))
        assert browser.faults() == []
        return browser
    return run


def test_a_clear_winner_is_explained_on_the_first_screen(show):
    page = show(runs.layout_only())
    assert "-Decs_backend=archetype (Meson) or -DTRIPTYCH_BACKEND=archetype (CMake)" in (
        page.texts("#finding")[0])
    assert page.all(".summary tbody tr")[8].rect["y"] < 900  # under the whole answer
    assert "hybrid: a reference, with hand-picked layouts (fields: Wide;" in " ".join(
        page.texts("#columns li"))
    assert {"0.066ab", "0.10ac"} <= set(page.texts(".summary td"))
    assert len(page.all("#by-work li")) == 4
    assert page.texts(".fast-paths tbody tr")[0] == "Prefetches yes – – – yes"
    assert page.texts(".gaps tbody th")[0] == "Geometric mean"
    assert {"iterate", "one_field"} <= set(page.texts("#figure-overview text"))
    assert page.all("[id^=figure-size]") == []
    assert page.texts("#workload-5 .reference") == [
        "hybrid is a reference, with hand-picked layouts (fields: Wide)."]
    assert "Against arrays" in page.texts("#workload-1 .case thead th")


@pytest.mark.parametrize("name, finding", [
    ("upset", "No backend is best overall"), ("sizes", "with one row left out"),
    ("equals", "It is a tie"), ("program", "Use -DMINE=dod"), ("interrupted", "no verdict")])
def test_each_kind_of_answer_heads_its_page(show, name, finding):
    page = show(getattr(runs, name)())
    assert finding in page.texts("#finding")[0] and "`" not in page.texts("main")[0]
    assert bool(page.all("[id^=figure-size]")) == (name == "sizes")


def test_a_map_gives_margins_and_says_between_whom_it_cannot_decide(show):
    page = show(runs.toggles_and_visits(), "toggles", "visits")
    assert {"2.0×", "3.7×", "3.2?"} <= set(page.texts("#figure-map-status text"))


def test_no_chart_is_taller_than_a_page():
    looks = looks_of(runs.survey().backends)
    rows = [(str(number), [Mark.exact(name, 1) for name in looks]) for number in range(20)]
    figures = charts.dot_plots([rows[:3], rows[3:]], looks, "ns")
    assert sum(len(figure.axes[0].texts) for figure in figures) == 20
    assert max(figure.get_figheight() for figure in figures) < 8


def test_the_tour_keeps_the_layout_in_view_and_the_focus(browser, tmp_path):
    def block(lines):
        span = {"offset": 0, "size": 8, "kind": "field", "field": "Position.x", "owner": "A",
                "text": "1", "touched": True, "written": True}
        return {"title": "rows", "lines": [{"address": "0x0", "spans": [span]}] * lines}

    steps = [{"name": "create", "blocks": [block(9)]}, {"name": "query", "blocks": [block(19)]}]
    write_xray_page({
        "model": {"line_bytes": 64, "cache_bytes": 32768, "ways": 8, "sample_entities": 8},
        "xray": [], "tour": [{"backend": name, "steps": steps}
                             for name in ("archetype", "doo", "dod")]}, tmp_path / "tour.html")
    browser.open(tmp_path / "tour.html")
    browser.screen(360)
    in_view = "document.querySelector('.step:not(.away) [data-backend=doo]')"
    browser.execute_script(f"{in_view}.scrollIntoView(); scrollBy(0, -100)")
    (forward,) = browser.all("#next")
    forward.send_keys(Keys.ENTER)
    assert browser.all(".step")[1].is_displayed() and browser.switch_to.active_element == forward
    assert browser.execute_script(f"return {in_view}.getBoundingClientRect().top") == pytest.approx(
        100, abs=2)
    assert {"t0 r0", "manager", "owned"} <= set(browser.texts("#words dt"))
