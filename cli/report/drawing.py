"""What all charts share: the sheet, its key, logarithmic axes, and keeping marks apart.

Every chart is 3.5 inches wide. That is one column of a paper, and on a phone its text is still as
large as a page's small print. Lengths here are in points. Margins are worked out from the text,
which is several times quicker than matplotlib's own layout.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import NullLocator

from ..results.schema import Estimate
from .looks import INK, PAPER, QUIET, RULE, Look, Looks
from .style import printable

WIDTH = 252
RIGHT = 12  # room for half of the last tick's label
TEXT = 8
MARK = 4.5
LANE = 7.5  # the room that the widest mark needs
TIME = "ns per entity (lower is better)"

matplotlib.rcdefaults()  # a user's matplotlibrc may turn on TeX
matplotlib.rcParams.update({
    "text.parse_math": False,  # a $ in a name is a dollar sign
    "svg.fonttype": "none",  # labels stay text
    "svg.hashsalt": "triptych",
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": TEXT,
    "text.color": INK,
    "axes.labelcolor": INK,
    "xtick.color": QUIET,
    "ytick.color": QUIET,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": QUIET,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "grid.linewidth": 0.4,
})


class Mark(NamedTuple):
    """One column's figure, with the ends of its interval."""

    column: str
    value: float
    low: float
    high: float

    @staticmethod
    def of(column: str, time: Estimate, unit: float = 1) -> "Mark":
        return Mark(column, time.median / unit, time.low / unit, time.high / unit)

    @staticmethod
    def exact(column: str, value: float) -> "Mark":
        return Mark(column, value, value, value)


def width_of(text: str) -> float:
    return float(text_to_path.get_text_width_height_descent(text, FontProperties(), False)[0])


def fitted(text: str, room: float) -> str:
    """A user's text, cut in the middle if it must be: similar names differ at one end."""
    text = shown = printable(text)
    keep = min(len(text) // 2, int(room))
    while keep > 0 and width_of(shown) > room:
        shown, keep = f"{text[:keep]}…{text[-keep:]}", keep - 1
    return shown


def marks(look: Look) -> dict[str, Any]:
    """The arguments that make a plotted point look like this column."""
    return {"color": look.colour, "marker": look.shape, "linestyle": "", "markeredgewidth": 0.8,
            "markersize": MARK * (1.4 if look.shape == "*" else 1),
            "markerfacecolor": PAPER if look.is_reference else look.colour}


def strokes(look: Look) -> dict[str, Any]:
    return {"color": look.colour, "linewidth": 0.9, "linestyle": "--" if look.is_reference else "-"}


def key_of(looks: Looks, shown: Iterable[str]) -> dict[str, Artist]:
    names = set(shown)
    return {name: Line2D([], [], **marks(look)) for name, look in looks.items() if name in names}


def sheet(height: float, left: float, key: Mapping[str, Artist], top: float = 4) -> Axes:
    """Axes of that height, under a key. `left` and `top` are room for their labels."""
    names = [fitted(name, WIDTH - 30) for name in key]
    across = max(1, int(WIDTH // (max(map(width_of, names), default=0) + 2.4 * TEXT)))
    bottom = 30
    whole = bottom + height + top + math.ceil(len(key) / across) * 1.5 * TEXT + 2
    figure = Figure(figsize=(WIDTH / 72, whole / 72))
    if key:
        # Names go in afterwards, because matplotlib drops an entry that starts with an underscore.
        box = figure.legend(list(key.values()), ["-"] * len(key), ncol=across, frameon=False,
                            loc="upper left", borderpad=0, borderaxespad=0.3, handlelength=1,
                            handletextpad=0.4, columnspacing=0.9, labelspacing=0.45)
        for text, name in zip(box.get_texts(), names):
            text.set_text(name)
    return figure.add_axes((left / WIDTH, bottom / whole, 1 - (left + RIGHT) / WIDTH,
                            height / whole))


def plain(value: float) -> str:
    return f"{value:,.9f}".rstrip("0").rstrip(".")


class LogScale:
    """A logarithmic axis of a known length, on which distances can be judged before drawing."""

    def __init__(self, values: Iterable[float], length: float,
                 text: Callable[[float], str] = plain) -> None:
        logs = [math.log10(value) for value in values if value > 0] or [0]
        margin = max(0.06 * (max(logs) - min(logs)), 0.2 - (max(logs) - min(logs)) / 2)
        self.first, self.last = min(logs) - margin, max(logs) + margin
        self.length, self.text = length, text

    def place(self, value: float) -> float:
        """Points from the start of the axis."""
        log = math.log10(value) if value > 0 else self.first
        return (log - self.first) / (self.last - self.first) * self.length

    def ticks(self, room: Callable[[str], float]) -> dict[float, str]:
        """The finest round values whose labels all have room."""
        decades = range(math.floor(self.first), math.ceil(self.last) + 1)
        ticks: dict[float, str] = {}
        for steps, stride in [((1, 1.5, 2, 3, 5, 7), 1), ((1, 2, 5), 1), ((1, 3), 1), ((1,), 1),
                              ((1,), 2), ((1,), 3), ((1,), 6)]:
            values = [step * 10.0**decade for decade in decades if decade % stride == 0
                      for step in steps]
            ticks = {value: self.text(value) for value in values
                     if 0 <= self.place(value) <= self.length}
            if all(self.place(b) - self.place(a) >= (room(ticks[a]) + room(ticks[b])) / 2
                   for a, b in zip(ticks, list(ticks)[1:])):
                break
        return ticks

    def lay_across(self, axes: Axes, title: str) -> None:
        axes.set(xscale="log", xlim=(10**self.first, 10**self.last))
        label(axes.xaxis, self.ticks(lambda text: width_of(text) + TEXT), title)


def label(axis: Axis, ticks: Mapping[float, str], title: str, room: float = WIDTH - 50) -> None:
    axis.set_ticks(list(ticks), list(ticks.values()))
    axis.set_minor_locator(NullLocator())
    axis.set_label_text(fitted(title, room))


def lanes(extents: Sequence[tuple[float, float]]) -> list[int]:
    """A lane for each stretch of an axis, such that no two in one lane meet."""
    ends: list[float] = []
    chosen = [0] * len(extents)
    for index in sorted(range(len(extents)), key=lambda index: extents[index]):
        start, end = extents[index]
        chosen[index] = next((lane for lane, last in enumerate(ends) if last <= start), len(ends))
        ends[chosen[index]:chosen[index] + 1] = [end]
    return chosen


def lanes_of(row: Sequence[Mark], scale: LogScale) -> list[int]:
    """Lanes in which no mark covers another, or another's interval."""
    return lanes([(min(scale.place(mark.low), scale.place(mark.value) - LANE / 2),
                   max(scale.place(mark.high), scale.place(mark.value) + LANE / 2))
                  for mark in row])
