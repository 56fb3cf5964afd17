"""Where charts put things, and what they say once they have left the page."""

import base64
import subprocess
from xml.etree import ElementTree

import made_up
import pytest
from browser import program

from cli.report import curves
from cli.report.cases import series_of
from cli.report.looks import KNOWN, looks_of
from cli.results.schema import Cache, Column, Results


def first_series(document):
    run = Results.parse(document)
    return series_of(run.workloads[0], run)[0], looks_of(run.backends)


def text_of(pdf):
    return " ".join(subprocess.check_output([program("pdftotext"), pdf, "-"], text=True).split())


def test_a_cache_band_spans_the_sizes_at_which_the_worlds_fill_it():
    cache = Cache(level=1, type="Data", bytes=9600)
    (axes,) = curves.size_chart(*first_series(made_up.sizes()), [cache]).axes
    (band,) = axes.patches
    corners = band.get_patch_transform().transform(band.get_path().vertices)
    assert (min(corners[:, 0]), max(corners[:, 0])) == (9600 / 96, 9600 / 32)


def test_a_map_has_each_winners_mark_in_its_cell():
    winners = {(100, 0): ["archetype"], (1000, 0): ["archetype", "dod"], (1000, 5): ["doo"]}
    document = made_up.sweep(winners, entities=[100, 1000], churn=[0, 5])
    (axes,) = curves.winner_map(*first_series(document)).axes
    assert [(*line.get_xydata()[0].round(), line.get_marker()) for line in axes.lines] == [
        (0, 0, "o"), (1, 0, "o"), (1, 0, "^"), (1, 1, "s")]


def test_a_backend_keeps_its_colour_whoever_else_ran(draw):
    document = made_up.run(backends=["dod"])
    made_up.add_case(document, "iterate", 1000, [1], ["dod"])
    chart = draw(document).with_name("overview.svg").read_text()
    # arrays has the colour of text.
    assert [name for name, (colour, _) in KNOWN.items() if colour in chart] == ["dod", "arrays"]


def test_twelve_unknown_columns_of_one_kind_differ_in_shape():
    looks = looks_of([Column(name=str(number), kind="peer") for number in range(12)])
    assert len({look.shape for look in looks.values()}) == 12


def test_an_exported_chart_carries_its_caption_machine_and_method(draw, browser):
    page = draw(made_up.program() | {"complete": False}, pdfs=1)
    svg = " ".join(" ".join(ElementTree.parse(page.with_name("time-battle.svg")).getroot()
                            .itertext()).split())
    for text in svg, text_of(page.with_name("time-battle.pdf")):
        for words in ("Median time of battle", "95% intervals", "Test CPU", "gcc 12 -O3", "abc1234",
                      "interleaved: 9", "unproven", "interrupted"):
            assert words in text

    browser.open(page)
    assert "Test CPU" not in " ".join(browser.texts("figure"))
    downloads = {link.get_attribute("download"): link.get_attribute("href").partition(",")[2]
                 for link in browser.all("a[download]")}
    assert len(downloads) == 2 * len(browser.all("figure")) == 10
    for name, content in downloads.items():
        assert base64.b64decode(content) == page.with_name(name).read_bytes()


@pytest.mark.parametrize("name", ["<img src=x>&amp;", r"$\frac{$ and $x^2$ #ffffff",
                                  "_é/../\"{{ 7 }}'"])
def test_a_users_name_stays_text(draw, browser, name):
    document = made_up.run(backends=["archetype", name])
    made_up.add_case(document, name, 1000, [1, 2], ["archetype"])
    document["summary"] = [name]
    page = draw(document, pdfs=1)
    browser.open(page)
    assert browser.texts("#finding, h3") == [name, name]
    assert browser.all("img") == []
    assert browser.texts("#figure-overview text").count(name) == 2  # its row, and the key
    assert name in text_of(page.with_name("overview.pdf"))
    assert f"Median time on {name} at" in next(
        text for text in ElementTree.parse(next(page.parent.glob("time*.svg"))).getroot().itertext()
        if "Median" in text)


def test_names_that_differ_only_in_odd_characters_get_sound_files_of_their_own(draw):
    document = made_up.run()
    for name in ("a\x01", "a\x02"):
        made_up.add_case(document, name, 1000, [1, 2, 3], ["archetype"])
    charts = list(draw(document).parent.glob("time-*.svg"))
    assert len(charts) == 2
    assert all(ElementTree.parse(chart).getroot().tag.endswith("svg") for chart in charts)
