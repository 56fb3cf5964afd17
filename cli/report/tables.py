"""The report's tables, as text in cells. templates/parts.html draws them all the same way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..results.columns import layouts_text
from ..results.fast_paths import owners_of
from ..results.schema import COUNTERS, Compared, Key, MemoryStudy, Pair, Part, Result, Results
from .cases import View
from .drawing import Mark
from .style import number, size, time_unit

HEADINGS = {"instructions": "Instructions", "cycles": "Cycles", "cache_misses": "L1 misses",
            "last_level_misses": "Last-level misses", "branch_misses": "Branch misses"}


class Cell(NamedTuple):
    text: str
    small: str = ""  # a second line, such as the interval
    standing: str = ""  # "winner" or "undecided"


class Row(NamedTuple):
    title: str
    cells: Mapping[str, Cell | None]  # by heading
    link: str = ""
    group: str = ""  # named above the first of its rows


@dataclass
class Table:
    corner: str
    rows: Sequence[Row]

    @property
    def headings(self) -> list[str]:
        """Those with something under them, so that a file shows just what it has."""
        known = dict.fromkeys(heading for row in self.rows for heading in row.cells)
        return [heading for heading in known if any(row.cells.get(heading) for row in self.rows)]

    @property
    def width(self) -> float:
        """Roughly the rems that it needs. In less room, each row becomes a card."""
        def letters(heading: str) -> int:
            cells = [cell for row in self.rows if (cell := row.cells.get(heading))]
            texts = [text for cell in cells for text in (cell.text, *cell.small.split())]
            return max(map(len, texts + heading.replace("-", "- ").split()))
        first = min(max(len(row.title) for row in self.rows), 20)
        return sum(0.9 + 0.52 * length for length in [first, *map(letters, self.headings)])


def between(low: float, high: float) -> str:
    return f"{number(low)}–{number(high)}"


def figure(value: float | None) -> Cell | None:
    return None if value is None else Cell(number(value))


def ratio_cell(ratio: Compared, inverted: bool = False) -> Cell:
    power = -1 if inverted else 1
    low, high = ratio.ratio_low, ratio.ratio_high
    return Cell(number(ratio.ratio**power) + "×",
                between(*sorted([low**power, high**power])) if low and high and low < high else "")


def time_cell(result: Result, view: View, unit: float = 1) -> Cell:
    time = result.ns_per_entity
    covers = f" ({int(100 * result.confidence)}%)" if result.confidence < 0.95 else ""
    interval = between(time.low / unit, time.high / unit) + covers
    return Cell(number(time.median / unit), interval if len(result.samples) > 1 else "",
                view.standing(result.backend))


def frame_cells(result: Result) -> dict[str, Cell | None]:
    frames = result.frame_ms
    return {"Median frame, ms": figure(frames.median if frames else None),
            "p99 frame, ms": figure(frames.p99 if frames else None)}


def counter_cells(counters: Mapping[str, float]) -> dict[str, Cell | None]:
    return {HEADINGS[key]: figure(counters.get(key)) for key in COUNTERS}


def summary(rows: Sequence[tuple[str, View, str]], columns: Sequence[str],
            letters: Mapping[tuple[Key, str], str]) -> Table:
    """A row per case, as in the terminal. Each comes with its title and its link."""
    def cell(view: View, mark: Mark) -> Cell:
        letter = letters.get((view.case.key, mark.column), "")
        return Cell(number(mark.value) + letter, standing=view.standing(mark.column))

    return Table("Workload", [
        Row(title, dict.fromkeys(columns) | {mark.column: cell(view, mark)
                                             for mark in view.times()}, link, view.work)
        for title, view, link in rows])


def gaps(run: Results, rows: Sequence[tuple[str, View, str]]) -> Table:
    """Each backend's time over that of the fastest, and under it the two factors of that."""
    def row(title: str, key: Key | None, link: str = "") -> Row:
        own = [gap for gap in run.gaps if (gap.case.key if gap.case else None) == key]
        return Row(title, dict.fromkeys(run.contenders) | {
            gap.faster: Cell("1", standing="winner") for gap in own} | {
            gap.slower: Cell(f"{number(gap.ratio)}×",
                             f"{number(gap.layout.ratio)}×{number(gap.fast_paths)}")
            for gap in own}, link)

    every = [row("Geometric mean", None), *(row(title, view.case.key, link)
                                            for title, view, link in rows)]
    return Table("Workload", [each for each in every if any(each.cells.values())])


def fast_paths(run: Results) -> Table:
    worlds = [column.name for column in run.backends if column.kind in ("backend", "reference")]
    return Table("Fast path", [
        Row(path, {name: Cell("yes" if name in names else "–") for name in worlds})
        for path, names in owners_of(run).items()])


def case(view: View) -> Table:
    return Table("Column", [Row(result.backend, {
        "ns per entity": time_cell(result, view),
        f"Against {view.fastest}": ratio_cell(result),
        "Samples": Cell(str(len(result.samples))),
        **frame_cells(result),
        "Bytes per entity": figure(result.bytes_per_entity),
        "Allocations per step": figure(result.allocations_per_step),
        "Layouts": Cell("", layouts_text(result.layouts)) if result.layouts else None,
        "Form": Cell("", result.form) if result.form else None,
    }) for result in view.results])


def program(view: View) -> Table:
    """A program's one case: its "entity" is the whole run."""
    name, unit = time_unit(mark.value for mark in view.times())
    return Table("Column", [Row(result.backend, {
        f"Total time, {name}": time_cell(result, view, unit),
        f"Against {view.fastest}": ratio_cell(result),
        "Peak memory": Cell(size(peak)) if (peak := result.bytes_per_entity) else None,
        **frame_cells(result),
        "Runs": Cell(str(len(result.samples))),
    }) for result in view.results])


def counters(view: View) -> Table:
    return Table("Column", [Row(result.backend, counter_cells(result.counters))
                            for result in view.results if result.counters])


def by_name(parts: Sequence[Part], kind: str) -> dict[str, list[Part]]:
    """The systems or the queries, each with what every column measured. The costliest is first."""
    groups: dict[str, list[Part]] = {}
    for part in parts:
        if part.kind == kind:
            title = part.name if part.where in part.name else f"{part.name} at {part.where}"
            groups.setdefault(title, []).append(part)
    return dict(sorted(groups.items(), key=lambda group: -max(part.ms.median for part in group[1])))


def part_times(groups: Mapping[str, Sequence[Part]], kind: str, columns: Sequence[str]) -> Table:
    def calls(group: Sequence[Part]) -> Cell:
        counts = sorted({part.calls for part in group})
        return Cell("–".join(f"{each:,}" for each in dict.fromkeys([counts[0], counts[-1]])))

    return Table(kind.title(), [
        Row(name, dict.fromkeys(columns) | {
            part.backend: Cell(number(part.ms.median), between(part.ms.low, part.ms.high))
            for part in group} | {"Calls in a run": calls(group)})
        for name, group in groups.items()])


def part_counters(groups: Mapping[str, Sequence[Part]], kind: str) -> Table:
    return Table(kind.title(), [
        Row(f"{name} on {part.backend}", counter_cells(part.counters))
        for name, group in groups.items() for part in group if part.counters])


def verdict(pair: Pair) -> str:
    return {"first": pair.first, "second": pair.second, "tie": "tie",
            "none": "no verdict"}[pair.outcome]


def pair_by_case(rows: Sequence[tuple[str, View, str]]) -> Table:
    """The pair that the run was asked to judge on every case."""
    return Table("Workload", [
        Row(title, {f"{pair.first}’s time over {pair.second}’s": ratio_cell(pair),
                    "Faster": Cell(verdict(pair))}, link)
        for title, view, link in rows for pair in view.pairs])


def pair_matrix(pairs: Sequence[Pair], columns: Sequence[str]) -> Table:
    """Each row's time over each column's. A file holds a pair once, and this shows it both ways."""
    cells: dict[str, dict[str, Cell | None]] = {name: dict.fromkeys(columns) for name in columns}
    for pair in pairs:
        for row, column, side in ((pair.first, pair.second, "first"),
                                  (pair.second, pair.first, "second")):
            cell = ratio_cell(pair, inverted=side == "second")
            undecided = verdict(pair) if pair.outcome in ("tie", "none") else ""
            ends = sorted(end**(1 if side == "first" else -1)
                          for end in (pair.range_low, pair.range_high) if end)
            small = [cell.small, f"[{between(*ends)}]" if len(ends) == 2 else "", undecided]
            cells[row][column] = Cell(cell.text, " ".join(filter(None, small)),
                                      "winner" * (pair.outcome == side))
    return Table("Column", [Row(name, row) for name, row in cells.items() if any(row.values())])


def memory(studies: Sequence[MemoryStudy]) -> Table:
    return Table("Backend", [Row(study.backend, {
        "Held after the last round": Cell(size(study.held_bytes[-1])),
        "Bytes per entity beyond components": figure(study.overhead_bytes_per_entity),
        "Allocations in a steady frame": figure(study.steady_frame_allocations),
    }) for study in studies])
