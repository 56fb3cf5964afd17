"""A page under construction: it fills a template, and numbers and exports the charts in it."""

import base64
import io
import re
import shlex
import textwrap
from dataclasses import dataclass, field
from xml.etree import ElementTree

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from . import looks, style
from .drawing import WIDTH

ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")

SMALL_PRINT = 5.5  # points
BLANK_METADATA = {"svg": ["Creator", "Date", "Format", "Type"], "pdf": ["CreationDate"]}


@dataclass(frozen=True)
class Chart:
    name: str  # safe as a file name, and unique on its page
    number: int
    svg: bytes
    pdf: bytes
    inline: Markup


def sign(figure: Figure, paragraphs: list[str]) -> Bbox:
    """Writes small print under the figure. Returns the sheet that holds both."""
    lines = [line for text in paragraphs for line in textwrap.wrap(style.printable(text), 72)]
    figure.text(4 / WIDTH, 0, "\n".join(lines), va="top", fontsize=SMALL_PRINT, color=looks.QUIET,
                gid="small-print")
    width, height = figure.get_size_inches()
    return Bbox([[0, -(1.25 * len(lines) + 1) * SMALL_PRINT / 72], [width, height]])


def export(figure: Figure, sheet: Bbox, kind: str) -> bytes:
    # Without dates, the same results give the same file.
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, bbox_inches=sheet,
                   metadata=dict.fromkeys(BLANK_METADATA[kind]))
    return buffer.getvalue()


def for_page(svg: bytes, height: float) -> Markup:
    """The chart in the page's theme, and without the small print, which the page has elsewhere."""
    root = ElementTree.fromstring(svg)
    root.attrib = {"viewBox": f"0 0 {WIDTH} {height:.1f}"}
    for group in root.findall(".//*[@id='small-print']"):
        group.clear()
    for element in root.iter():
        if element.tag.endswith("}g"):
            element.attrib.pop("id", None)  # every chart has the same ones
        for key in element.attrib.keys() & {"style", "fill"}:
            element.attrib[key] = re.sub(
                "|".join(looks.THEME), lambda found: looks.variable(found[0]), element.attrib[key])
    return Markup(ElementTree.tostring(root, encoding="unicode"))


@dataclass
class Page:
    credit: str  # what an exported chart says of where it came from
    looks: looks.Looks
    charts: list[Chart] = field(default_factory=list)
    html: str = ""

    def add(self, title: str, figure: Figure, caption: str) -> Chart:
        number = len(self.charts) + 1
        name = re.sub(r"[^a-z0-9_]+", "-", title.lower())[:60].strip("-")
        if any(chart.name == name for chart in self.charts):
            name += f".{number}"
        sheet = sign(figure, [caption, self.credit])
        svg = export(figure, sheet, "svg")
        self.charts.append(Chart(name, number, svg, export(figure, sheet, "pdf"),
                                 for_page(svg, 72 * figure.get_figheight())))
        return self.charts[-1]

    def fill(self, template: str, **values: object) -> "Page":
        environment = Environment(loader=PackageLoader(__package__), autoescape=True,
                                  undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        environment.filters.update(
            number=style.number, size=style.size, useful=style.useful_share, shell=shlex.join,
            sentence=style.sentence,
            grouped="{:,}".format, base64=lambda data: base64.b64encode(data).decode())
        # Globals, because imported macros see nothing else.
        environment.globals.update(values, page=self, looks=self.looks, palette=looks)
        self.html = environment.get_template(template).render()
        return self
