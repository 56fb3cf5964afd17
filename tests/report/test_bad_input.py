"""A refused or failed `report` names the cause, and harms no earlier file."""

import argparse
import json
import sys
from pathlib import Path

import made_up
import pytest

from cli.commands import report
from cli.errors import Failure
from cli.saving import Kind, check_outputs

SOUND = json.dumps(made_up.threads())
OFF_ITS_AXIS = json.dumps(made_up.sweep({(0,): ["dod"], (7,): ["dod"]}, churn=[0, 5]))
EARLIER = "<!DOCTYPE html><title>Triptych: earlier</title>"


def run_report(*words):
    parser = argparse.ArgumentParser()
    report.add_arguments(parser)
    report.run(parser.parse_args(words))


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """Runs in a folder that has an earlier page. Returns the message, once nothing has changed."""
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(EARLIER)

    def run(content, source="in", page="page.html", raises=Failure):
        Path("in").write_text(content)
        with pytest.raises(raises) as stop:
            run_report(source, page)
        files = {path.name: path.read_text() for path in tmp_path.iterdir()}
        assert files == {"in": content, "page.html": EARLIER}
        return str(stop.value)
    return run


@pytest.mark.parametrize("content, message", [
    ("", "'in' is damaged, or is not a results file"),
    (SOUND[:100], "'in' is damaged, or is not a results file"),
    ("[]", "it has no 'format'"),
    ('{"format": 2}', "'in' has format 2, which is newer than the format 1"),
    ('{"format": 1, "context": {}, "xray": []}', "it has no 'results'"),
    (SOUND.replace('"ns_per_entity"', '"other"'), "results[0].ns_per_entity: field required"),
    (SOUND.replace('"winners": ["dod"]', '"winners": 5'), "cases[1].winners: "),
    (SOUND.replace("32768", '"many"'), "context.caches[0].bytes: "),
    (OFF_ITS_AXIS, "'in' is damaged: 7 is not in list"),
], ids=range(9))
def test_a_bad_file_is_refused(refusal, content, message):
    assert message in refusal(content)


@pytest.mark.parametrize("paths, message", [
    ({"source": "absent.json"}, "cannot read 'absent.json': No such file"),
    ({"page": "./in"}, "'./in' is named twice"),
    ({"page": "page.PDF"}, "'page.PDF' would hold a web page"),
    ({"page": "."}, "it is not an ordinary file"),
    ({"page": "page.html/inside.html"}, "cannot write 'page.html/inside.html'"),
])
def test_a_bad_path_is_refused(refusal, paths, message):
    assert message in refusal(SOUND, **paths)


def test_ctrl_c_in_the_middle_of_writing_keeps_the_earlier_page(refusal, monkeypatch):
    def write_half(path, content):
        path.write_text("half")
        raise KeyboardInterrupt
    monkeypatch.setattr(Path, "write_bytes", write_half)
    refusal(SOUND, raises=KeyboardInterrupt)


@pytest.mark.parametrize("module", ["matplotlib", "jinja2"])
def test_a_python_without_the_libraries_says_what_to_install(refusal, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)  # which Python takes for a missing module
    (line,) = refusal(SOUND).splitlines()
    assert f"{sys.executable} has no module {module}" in line
    assert "Install matplotlib and Jinja2" in line


def test_a_chart_replaces_only_an_earlier_chart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.json").write_text(SOUND)
    run_report("in.json", "--figures", ".")
    page = Path("in.html").read_text(encoding="utf-8")
    assert "The advice." in page and "Who wins what." not in page  # worded afresh, as by `show`
    for chart in (min(Path().glob("*.svg")), min(Path().glob("*.pdf"))):
        check_outputs([(chart, Kind.CHART)])
        chart.write_text("my drawing")
        with pytest.raises(Failure, match="is not a chart of a report"):
            check_outputs([(chart, Kind.CHART)])
    with pytest.raises(Failure, match="is not a chart of a report"):
        run_report("in.json", "--figures", ".")
    assert chart.read_text() == "my drawing"
