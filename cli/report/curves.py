"""Charts along something: size, a swept factor, two factors, frames or rounds."""

import math
from collections.abc import Iterable, Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy
from numpy import interp

from ..results.schema import Axis, Cache
from .cases import Series, View
from .charts import TALLEST
from .drawing import (LANE, RIGHT, TEXT, TIME, WIDTH, LogScale, Mark, fitted, key_of, label,
                      lanes_of, marks, sheet, strokes, width_of)
from .looks import BAND, QUIET, RULE, Looks
from .style import count

HEIGHT = 170
STRIP = 44
MOST_FRAMES = 200  # about one for each point of the axis


def axis_title(factor: Axis) -> str:
    name, unit = factor.name, factor.unit
    if name in unit:
        return unit
    return f"{name} ({unit})" if unit else name


def length_across(axes: Axes) -> float:
    return float(axes.get_position().width * WIDTH)


def even_ticks(values: Sequence[int], length: float) -> dict[float, str]:
    """Labels for values at 0, 1, 2 and so on: every one that has room."""
    widest = max(width_of(count(value)) for value in values) + 4
    return {place: count(values[place])
            for place in range(0, len(values), math.ceil(widest * len(values) / length))}


def room_for(ticks: Iterable[str]) -> float:
    """The left margin for those labels and an axis's title."""
    return max(map(width_of, ticks), default=0) + 2.8 * TEXT


def time_curves(points: Mapping[float, View], looks: Looks) -> Axes:
    """A line per column. Marks that would cover each other step aside, and their lines do not."""
    times = {x: view.times() for x, view in points.items()}
    everything = [mark for row in times.values() for mark in row]
    scale = LogScale([end for mark in everything for end in (mark.low, mark.high)], HEIGHT)
    ticks = scale.ticks(lambda _: 2.2 * TEXT)
    axes = sheet(HEIGHT, room_for(ticks.values()),
                 key_of(looks, (mark.column for mark in everything)), top=1.6 * TEXT)
    axes.set(yscale="log", ylim=(10**scale.first, 10**scale.last))
    label(axes.yaxis, ticks, TIME)
    axes.grid(axis="y")
    for name, look in looks.items():
        line = {x: mark.value for x, row in times.items() for mark in row if mark.column == name}
        axes.plot(list(line), list(line.values()), **strokes(look))
    for x, row in times.items():
        axes.axvline(x, color=QUIET, linewidth=0.5, linestyle=":", zorder=1)
        lanes = lanes_of([Mark.exact(mark.column, mark.value) for mark in row], scale)
        for mark, lane in zip(row, lanes):
            aside = (lane + 1) // 2 * (LANE - 1) * (1 if lane % 2 else -1)
            axes.plot([x] * 3, [mark.low, mark.value, mark.high], markevery=[1], clip_on=False,
                      transform=offset_copy(axes.transData, axes.figure, aside, units="points"),
                      **marks(looks[mark.column]) | {"linestyle": "-", "linewidth": 0.9})
    return axes


def write_above(axes: Axes, x: float, text: str) -> None:
    axes.text(x, 1.01, text, transform=axes.get_xaxis_transform(), ha="center", va="bottom",
              color=QUIET)


def size_chart(series: Series, looks: Looks, caches: Sequence[Cache]) -> Figure:
    """Time against entities, with a band where the Worlds outgrow each cache."""
    sizes = {float(view.case.entities): view for view in series.views}
    axes = time_curves(sizes, looks)
    # The largest size is the one least coloured by a World's fixed costs.
    weights = [result.bytes_per_entity for result in series.views[-1].results
               if result.bytes_per_entity > 0 and not looks[result.backend].is_reference]
    ends = list(sizes)
    for cache in caches if weights else []:
        first, last = cache.bytes / max(weights), cache.bytes / min(weights)
        axes.axvspan(first, last, facecolor=BAND, edgecolor=RULE, linewidth=0.6, zorder=0)
        write_above(axes, (first * last) ** 0.5, f"L{cache.level}")
        ends += [first, last]
    LogScale(ends, length_across(axes), count).lay_across(axes, "entities")
    return axes.figure


def sweep_chart(series: Series, looks: Looks) -> Figure:
    """Time against one factor. Its values may start at 0, so they are spaced evenly."""
    (factor,) = series.factors
    values = factor.values
    axes = time_curves({values.index(view.at(factor)): view for view in series.views}, looks)
    for change in series.crossovers:
        axes.axvspan(values.index(change.start[0]), values.index(change.end[0]),
                     facecolor=BAND, edgecolor=RULE, linewidth=0.6, zorder=0)
    axes.set_xlim(-0.5, len(values) - 0.5)
    label(axes.xaxis, even_ticks(values, length_across(axes)), axis_title(factor))
    return axes.figure


def _margin_text(view: View, room: float) -> str:
    """As in "2.4×", or "2.4?" where the leaders are undecided. A narrow cell gets less."""
    margin, sign = view.case.margin, "?" if view.undecided else ""
    texts = [f"{margin:.{2 if margin < 1.1 else int(margin < 9.95)}f}{sign or '×'}",
             f"{margin:.{int(margin < 9.95)}f}{sign}"] if margin else []
    return next((text for text in texts if width_of(text) <= room), sign)


def winner_map(series: Series, looks: Looks) -> Figure:
    """A cell per point of a two-factor sweep: the marks of its leaders, and their margin."""
    across, up = series.factors
    left = room_for(map(count, up.values))
    width = (WIDTH - left - RIGHT) / len(across.values)
    abreast = max(1, int(width // LANE))
    most = max(len(view.case.winners) for view in series.views)
    height = max(LANE * (math.ceil(most / abreast) + 0.8) + TEXT, HEIGHT / len(up.values))
    axes = sheet(height * len(up.values), left,
                 key_of(looks, (name for view in series.views for name in view.case.winners)))
    for view in series.views:
        x, y = across.values.index(view.at(across)), up.values.index(view.at(up))
        leaders = [name for name in looks if name in view.case.winners]
        axes.add_patch(Rectangle((x - 0.48, y - 0.47), 0.96, 0.94, linewidth=0, alpha=0.25,
                                 color=looks[leaders[0]].colour if len(leaders) == 1 else RULE))
        lines = math.ceil(len(leaders) / abreast)
        axes.text(x, y - (lines * LANE / 2 + 1) / height, _margin_text(view, width), ha="center",
                  va="center")
        for place, name in enumerate(leaders):
            column = place % abreast - (min(len(leaders), abreast) - 1) / 2
            row = place // abreast - (lines - 1) / 2 - 0.6
            axes.plot(x + column * LANE / width, y - row * LANE / height, **marks(looks[name]))
    axes.set(xlim=(-0.5, len(across.values) - 0.5), ylim=(-0.5, len(up.values) - 0.5))
    label(axes.xaxis, even_ticks(across.values, length_across(axes)), axis_title(across))
    label(axes.yaxis, dict(enumerate(map(count, up.values))), axis_title(up), HEIGHT)
    return axes.figure


def count_across(axes: Axes, title: str) -> None:
    axes.set_xlabel(title)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda value, _: count(value))
    axes.grid(axis="y")


def frames_per_point(frames: Mapping[str, Sequence[float]]) -> int:
    return math.ceil(max(map(len, frames.values())) / MOST_FRAMES)


def frames_chart(frames: Mapping[str, Sequence[float]], looks: Looks) -> Figure:
    """Frame times in order of play: a strip per column, since such lines are too ragged to share.

    A long run is thinned to the slowest of every few frames, so that no spike is lost.
    """
    stride = frames_per_point(frames)
    lines = {name: {at + 1: max(times[at:at + stride]) for at in range(0, len(times), stride)}
             for name, times in frames.items()}
    strip = min(STRIP, TALLEST / len(lines) - 1.6 * TEXT)
    scale = LogScale([time for line in lines.values() for time in line.values()], strip)
    ticks = scale.ticks(lambda _: 1.4 * TEXT)
    pitch = strip + 1.6 * TEXT
    floors = {name: pitch * place for place, name in enumerate(reversed(lines))}
    axes = sheet(pitch * len(lines), room_for(ticks.values()), {})
    for name, line in lines.items():
        axes.axhspan(floors[name], floors[name] + strip, color=BAND, linewidth=0, zorder=0)
        axes.text(0.01, floors[name] + strip + 2.5, fitted(name, length_across(axes)),
                  transform=axes.get_yaxis_transform())
        axes.plot(list(line), [floors[name] + scale.place(time) for time in line.values()],
                  color=looks[name].colour, linewidth=0.9, marker="." if len(line) == 1 else "")
    axes.set_ylim(0, pitch * len(lines))
    label(axes.yaxis, {floor + scale.place(value): text for floor in floors.values()
                       for value, text in ticks.items()}, "ms per frame")
    count_across(axes, "frame")
    return axes.figure


def rounds_chart(rounds: Mapping[str, Sequence[int]], looks: Looks, title: str) -> Figure:
    """Equal lines are common here, so each has its two marks at places that no other uses."""
    axes = sheet(HEIGHT, 44, key_of(looks, rounds))
    for index, (name, values) in enumerate(rounds.items()):
        numbers, sizes = range(1, len(values) + 1), [value / 2**20 for value in values]
        places = [1 + (len(values) - 1) * (half + (index + 0.5) / len(rounds)) / 2
                  for half in range(2)]
        axes.plot(numbers, sizes, **strokes(looks[name]))
        axes.plot(places, interp(places, numbers, sizes), zorder=3, **marks(looks[name]))
    most = max(max(values) for values in rounds.values())
    axes.set(ylabel=f"MiB {title}", ylim=(0, 1.08 * most / 2**20 or 1))
    count_across(axes, "round")
    return axes.figure
