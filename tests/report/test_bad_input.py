"""A refused or failed run names the cause, and harms no earlier file."""

import json
import subprocess
import sys
from pathlib import Path

import made_up
import pytest
import triptych_report
from triptych_report.__main__ import main
from triptych_report.files import ReportError, check_figure

SOUND = json.dumps(made_up.threads())


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """Runs in a folder that has an earlier page. Returns the message, once nothing has changed."""
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text("earlier")

    def run(content, source="in.json", page="page.html"):
        Path("in.json").write_text(content)
        monkeypatch.setattr(sys, "argv", ["triptych_report", "report", source, page])
        with pytest.raises(SystemExit) as stop:
            main()
        files = {path.name: path.read_text() for path in tmp_path.iterdir()}
        assert files == {"in.json": content, "page.html": "earlier"}
        return stop.value.code
    return run


@pytest.mark.parametrize("content, message", [
    ("", "in.json is damaged, or is not JSON"),
    (SOUND[:100], "in.json is damaged, or is not JSON"),
    ("[]", 'it has no "format"'),
    ('{"format": 2}', "in.json has format 2, and this version reads format 1"),
    ('{"format": 1, "xray": []}', 'it has no "results" list'),
    (SOUND.replace('"sweeps"', '"other"'), "in.json is damaged: 'sweeps' is missing"),
    (SOUND.replace('"finding"', '"other"'), "no attribute 'finding'"),
    (SOUND.replace("32768", '"many"'), "in.json is damaged"),
], ids=range(8))
def test_a_bad_file_is_refused(refusal, content, message):
    assert message in refusal(content)


@pytest.mark.parametrize("paths, message", [
    ({"source": "absent.json"}, "cannot read absent.json: No such file"),
    ({"page": "./in.json"}, "in.json is the input"),
    ({"page": "."}, "it is not an ordinary file"),
    ({"page": "page.html/inside.html"}, "cannot write page.html/inside.html"),
])
def test_a_bad_path_is_refused(refusal, paths, message):
    assert message in refusal(SOUND, **paths)


def test_ctrl_c_in_the_middle_of_writing_keeps_the_earlier_page(refusal, monkeypatch):
    def write_half(path, content):
        path.write_text("half")
        raise KeyboardInterrupt
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert refusal(SOUND) == 130


def test_a_python_without_the_libraries_says_what_to_install(tmp_path):
    # -S leaves out every installed package, as a new virtual environment does.
    stopped = subprocess.run(
        [sys.executable, "-BS", "-m", "triptych_report", "report", "in.json", "page.html"],
        env={"PYTHONPATH": Path(triptych_report.__file__).parents[1]}, cwd=tmp_path, text=True,
        capture_output=True)
    assert stopped.returncode == 3
    (line,) = stopped.stderr.splitlines()
    assert sys.executable in line and "Install matplotlib and Jinja2" in line


def test_a_chart_replaces_only_an_earlier_chart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.json").write_text(SOUND)
    monkeypatch.setattr(sys, "argv", ["triptych_report", "report", "in.json", "page.html",
                                      "--figures", "."])
    main()
    for chart in (min(Path().glob("*.svg")), min(Path().glob("*.pdf"))):
        check_figure(chart)
        chart.write_text("my drawing")
        with pytest.raises(ReportError, match="is not a chart of a report"):
            check_figure(chart)
    with pytest.raises(SystemExit, match="is not a chart of a report"):
        main()
    assert chart.read_text() == "my drawing"
