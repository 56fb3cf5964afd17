"""Sorts the flat lists of a results file into what a page shows.

A View is one case with everything that was measured of it. A Series is the cases of one workload
that differ only in what a chart has on its axes: the size, or the factors that were swept. So two
thread counts are two series, and never two points of one curve.
"""

from dataclasses import dataclass

from ..results.columns import reference_note
from ..results.schema import (Axis, Case, Crossover, Pair, Part, Result, Results, Traffic,
                              Workload)
from .drawing import Mark

SIZE = Axis(name="entities", unit="", values=[])


def worded(values: dict[str, int]) -> list[str]:
    return [f"{value:,} entities" if name == "entities" else f"{name} {value:,}"
            for name, value in values.items()]


@dataclass
class View:
    case: Case
    results: list[Result]  # in the order of the columns
    traffic: list[Traffic]
    parts: list[Part]
    pairs: list[Pair]
    work: str
    references: list[str]  # a sentence on each column with layouts

    @property
    def winners(self) -> list[str]:
        return self.case.winners if self.case.outcome in ("winner", "tie") else []

    @property
    def undecided(self) -> list[str]:
        """The leaders, if the samples can neither rank them nor show that they are close."""
        return self.case.winners if self.case.outcome == "none" else []

    @property
    def frames(self) -> dict[str, list[float]]:
        return {result.backend: result.frame_ms.samples for result in self.results
                if result.frame_ms and result.frame_ms.samples}

    @property
    def fastest(self) -> str:
        """The column that the ratios are to, which need not be a backend."""
        return min(self.results, key=lambda result: result.ratio).backend

    @property
    def conditions(self) -> str:
        return ", ".join(worded(self.case.settings))

    def standing(self, column: str) -> str:
        return "winner" if column in self.winners else "undecided" * (column in self.undecided)

    def at(self, factor: Axis) -> int:
        return self.case.settings[factor.name]

    def times(self, unit: float = 1) -> list[Mark]:
        return [Mark.of(result.backend, result.ns_per_entity, unit)
                for result in self.results]

    def bytes(self, unit: float = 1) -> list[Mark]:
        return [Mark.exact(result.backend, result.bytes_per_entity / unit)
                for result in self.results if result.bytes_per_entity > 0]


@dataclass
class Series:
    workload: Workload
    title: str  # the workload, and whatever tells this series from its others
    factors: list[Axis]  # empty unless the run is a sweep
    views: list[View]  # ascending
    crossovers: list[Crossover]


def view_of(case: Case, run: Results) -> View:
    results, traffic = run.of_case(case), run.traffic_of(case)
    return View(case, list(results.values()),
                [traffic[column] for column in results if column in traffic],
                [part for part in run.parts if part.key == case.key],
                [pair for pair in run.pairs if pair.case and pair.case.key == case.key],
                run.workload_of(case).work,
                [note for column in results if (note := reference_note(run, column, [case]))])


def happens_in(views: list[View], factors: list[Axis], change: Crossover) -> bool:
    winners = {tuple(map(view.at, factors)): view.winners for view in views}
    return (winners.get(tuple(change.start)) == [change.before]
            and winners.get(tuple(change.end)) == [change.after])


def series_of(workload: Workload, run: Results) -> list[Series]:
    sweeps = [sweep for sweep in run.sweeps if sweep.workload == workload.name]
    factors = sweeps[0].factors if sweeps else []
    axes = factors or [SIZE]
    views = [view for case in run.cases if case.workload == workload.name
             and (view := view_of(case, run)).results]
    varying = {name for view in views for name, value in view.case.settings.items()
               if value != views[0].case.settings.get(name)} - {axis.name for axis in axes}
    groups: dict[str, list[View]] = {}
    for view in views:
        own = {name: value for name, value in view.case.settings.items() if name in varying}
        groups.setdefault(", ".join([workload.name, *worded(own)]), []).append(view)
    return [Series(workload, title, factors,
                   sorted(group, key=lambda view: [view.at(axis) for axis in axes]),
                   [change for sweep in sweeps for change in sweep.crossovers
                    if happens_in(group, factors, change)])
            for title, group in groups.items()]
