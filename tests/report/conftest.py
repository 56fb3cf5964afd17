import pytest

from cli.report import page, write_report
from cli.results.schema import Results

pytest_plugins = ["browser"]


@pytest.fixture
def draw(tmp_path, monkeypatch):
    """Draws a document as it is, and returns the page. Figures go beside it.

    Embedding a font takes most of a chart's time, so only the first `pdfs` charts get a real PDF.
    """
    export = page.export

    def run(document, pdfs=0):
        made = []

        def export_some(figure, sheet, kind):
            made.append(kind)
            is_wanted = kind == "svg" or made.count("pdf") <= pdfs
            return export(figure, sheet, kind) if is_wanted else b"left out"
        monkeypatch.setattr(page, "export", export_some)
        write_report(Results.parse(document), tmp_path / "report.html", figures=tmp_path)
        return tmp_path / "report.html"
    return run
