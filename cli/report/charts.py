"""Charts that compare columns at one size: dots for many rows, bars for one."""

from collections.abc import Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..results.schema import Traffic
from .drawing import (LANE, RIGHT, TEXT, WIDTH, LogScale, Mark, fitted, key_of, lanes_of, marks,
                      plain, sheet, width_of)
from .looks import BAND, INK, PAPER, QUIET, Looks
from .style import number

TALLEST = 460  # with its key and caption, a chart then fits a page

Rows = Sequence[tuple[str, Sequence[Mark]]]


def dot_plots(groups: Sequence[Rows], looks: Looks, unit: str) -> list[Figure]:
    """As few charts as will each fit a page, on one scale. A group is split only if it must be."""
    groups = [[(name, [mark for mark in row if mark.value > 0]) for name, row in rows]
              for rows in groups]
    scale = LogScale([end for rows in groups for _, row in rows for mark in row
                      for end in (mark.low, mark.high)], WIDTH - 2 * RIGHT)

    def height(rows: Rows) -> float:
        return sum(_band_height(lanes_of(row, scale)) for _, row in rows)

    pages: list[Rows] = []
    for rows in groups:
        for piece in [rows] if height(rows) <= TALLEST else [[row] for row in rows]:
            if pages and height([*pages[-1], *piece]) <= TALLEST:
                pages[-1] = [*pages[-1], *piece]
            elif piece:
                pages.append(piece)
    return [_dot_plot(rows, scale, looks, unit) for rows in pages]


def _band_height(lanes: Sequence[int]) -> float:
    return TEXT + (max(lanes, default=0) + 1.8) * LANE


def _dot_plot(rows: Rows, scale: LogScale, looks: Looks, unit: str) -> Figure:
    """A band per row: its name, and under that as many lanes as its marks need."""
    tops, placed = [0.0], []
    for _, row in rows:
        lanes = lanes_of(row, scale)
        placed += [(mark, tops[-1] + TEXT + (lane + 1) * LANE) for mark, lane in zip(row, lanes)]
        tops.append(tops[-1] + _band_height(lanes))

    axes = sheet(tops[-1], RIGHT, key_of(looks, (mark.column for mark, _ in placed)))
    scale.lay_across(axes, unit)
    axes.set(ylim=(tops[-1], 0), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    for index, (name, _) in enumerate(rows):
        ground = PAPER if index % 2 else BAND
        axes.axhspan(tops[index], tops[index + 1], color=ground, linewidth=0, zorder=0)
        axes.text(0.01, tops[index] + TEXT + 1, fitted(name, scale.length - 4),
                  transform=axes.get_yaxis_transform(),
                  bbox={"color": ground, "pad": 0.5, "linewidth": 0})
    for name, look in looks.items():
        own = [(mark, y) for mark, y in placed if mark.column == name]
        heights = [y for _, y in own]
        axes.hlines(heights, [mark.low for mark, _ in own], [mark.high for mark, _ in own],
                    color=look.colour, linewidth=1)
        axes.plot([mark.value for mark, _ in own], heights, **marks(look))
    return axes.figure


def bar_sheet(bars: Sequence[Mark], unit: str, key: Mapping[str, Artist]) -> Axes:
    """A named row per bar, with its value written after it. The caller draws the bars."""
    names = [fitted(bar.column, 90) for bar in bars]
    left = max(map(width_of, names)) + 6
    axes = sheet(13 * len(bars), left, key)
    axes.set_yticks(range(len(bars)), names)
    axes.tick_params(axis="y", length=0)
    for row, bar in enumerate(bars):
        axes.annotate(number(bar.value), (bar.high, row), (3, 0), textcoords="offset points",
                      va="center")
    length = WIDTH - left - RIGHT
    written = max(width_of(number(bar.value)) for bar in bars)
    axes.set(xlim=(0, max(bar.high for bar in bars) * length / (length - written) or 1),
             ylim=(len(bars) - 0.5, -0.5), xlabel=unit)
    axes.xaxis.set_major_locator(MaxNLocator(4 if written < 30 else 2, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: plain(value)))
    return axes


def bar_chart(bars: Sequence[Mark], looks: Looks, unit: str) -> Figure:
    axes = bar_sheet(bars, unit, {})
    own = [looks[bar.column] for bar in bars]
    axes.barh(range(len(bars)), [bar.value for bar in bars], 0.66, linewidth=0.8,
              edgecolor=[look.colour for look in own],
              color=[PAPER if look.is_reference else look.colour for look in own])
    axes.hlines(range(len(bars)), [bar.low for bar in bars], [bar.high for bar in bars], color=INK,
                linewidth=1.2)
    return axes.figure


def traffic_chart(traffic: Sequence[Traffic], looks: Looks) -> Figure:
    """Each bar is drawn whole and pale, then overdrawn by the parts that were touched."""
    fetched = [Mark.exact(row.backend, row.fetched_bytes_per_entity) for row in traffic]
    axes = bar_sheet(fetched, "bytes fetched per entity", {
        "useful": Patch(color=QUIET),
        "bookkeeping": Patch(fill=False, edgecolor=QUIET, hatch="/////", linewidth=0),
        "unused": Patch(color=QUIET, alpha=0.25, linewidth=0)})
    rows = range(len(traffic))
    colours = [looks[row.backend].colour for row in traffic]
    useful = [row.useful_bytes_per_entity for row in traffic]
    axes.barh(rows, [bar.value for bar in fetched], 0.66, color=colours, alpha=0.25)
    axes.barh(rows, [row.bookkeeping_bytes_per_entity for row in traffic], 0.66, useful,
              color=PAPER, edgecolor=colours, hatch="/////", linewidth=0)
    axes.barh(rows, useful, 0.66, color=colours)
    return axes.figure
