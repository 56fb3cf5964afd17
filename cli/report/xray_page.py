"""The x-ray's page: the lines that each workload fetched, and the tour of a small world."""

from collections.abc import Iterable
from itertools import cycle, groupby

from ..results.schema import Column, Model, Traffic
from .charts import traffic_chart
from .looks import FIELD_COLOURS, looks_of
from .page import Page
from .style import size

# The corners of a field's cells, so that neighbouring colours differ in greyscale too.
CORNERS = ["0", "6px", "8px 0", "8px 8px 0 0", "0 8px", "0 0 8px 8px", "9px 0 0 0"]


class Span(Model):
    """Neighbouring bytes of one cache line that hold the same thing."""

    offset: int
    size: int
    kind: str  # "field", "pointer" or "index"
    field: str
    owner: str
    text: str
    touched: bool
    written: bool


class Line(Model):
    address: str
    spans: list[Span]


class SampledTraffic(Traffic):
    sample: list[Line]


class Block(Model):
    title: str
    lines: list[Line]


class Step(Model):
    name: str
    blocks: list[Block]


class Tour(Model):
    backend: str
    steps: list[Step]


class CacheModel(Model):
    line_bytes: int
    cache_bytes: int
    ways: int
    sample_entities: int


class Xray(Model):
    model: CacheModel
    xray: list[SampledTraffic]
    tour: list[Tour]


def field_styles(lines: Iterable[Line]) -> dict[str, str]:
    """The CSS of each field. Those that were touched choose first, in case colours run out."""
    spans = [span for line in lines for span in line.spans if span.kind == "field"]
    # By length first, so that field 2 comes before field 10.
    spans.sort(key=lambda span: (not span.touched, span.field.rpartition(".")[0],
                                 len(span.field), span.field))
    return {name: f"--colour: {colour}; --corners: {corners}" for name, colour, corners
            in zip(dict.fromkeys(span.field for span in spans), cycle(FIELD_COLOURS),
                   cycle(CORNERS))}


def xray_page(xray: Xray) -> Page:
    model = xray.model
    page = Page(f"Triptych's x-ray: accesses are observed, and fetches are modelled by a "
                f"{size(model.cache_bytes)}, {model.ways}-way cache that never prefetches.",
                looks_of([Column(name=tour.backend) for tour in xray.tour]))
    cases = []
    for _, group in groupby(xray.xray, lambda row: (row.workload, row.entities)):
        rows = list(group)
        lines = [line for row in rows for line in row.sample]
        styles = field_styles(lines)
        touched = {span.field for line in lines for span in line.spans if span.touched}
        cases.append({"rows": rows, "chart": traffic_chart(rows, page.looks), "styles": styles,
                      "touched": [name for name in styles if name in touched]})
    tour_styles = field_styles(line for tour in xray.tour for step in tour.steps
                               for block in step.blocks for line in block.lines)
    return page.fill("xray.html", xray=xray, cases=cases, tour_styles=tour_styles)
