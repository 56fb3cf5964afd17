"""Arranges the cases of a sweep on their axes, and finds where the winner changes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..words import listed
from .schema import FACTORS, Axis, Crossover, Point, Results, Sweep


def add_sweeps(results: Results, factors: Sequence[str]) -> None:
    results.sweeps = [_arrange(results, workload.name, factors) for workload in results.workloads]
    if len(results.contenders) > 1:
        results.finding = " ".join(_finding(sweep, results.contenders) for sweep in results.sweeps)


def _arrange(results: Results, workload: str, factors: Sequence[str]) -> Sweep:
    points = [Point(at=[case.settings.get(name, 0) for name in factors], winners=case.winners,
                    outcome=case.outcome, margin=case.margin)
              for case in results.cases if case.workload == workload]
    # The first factor varies fastest, so that each line of a map is contiguous.
    points.sort(key=lambda point: point.at[::-1])
    axes = [Axis(name=name, unit=FACTORS[name].unit if name in FACTORS else "",
                 values=sorted({point.at[place] for point in points}))
            for place, name in enumerate(factors)]
    return Sweep(workload=workload, factors=axes, points=points,
                 crossovers=list(_crossovers(workload, factors, points)))


def _crossovers(workload: str, factors: Sequence[str], points: list[Point]) -> Iterator[Crossover]:
    """A tie is no change of winner, so only points with one winner are compared."""
    for start, end in pairwise(point for point in points if len(point.winners) == 1):
        (before,), (after,) = start.winners, end.winners
        is_same_line = start.at[1:] == end.at[1:]
        if is_same_line and before != after:
            line = f" with {factors[1]} {end.at[1]:,}" if len(factors) == 2 else ""
            yield Crossover(start=start.at, end=end.at, before=before, after=after,
                            text=f"On {workload}{line}, the winner changes from {before} to {after}"
                                 f" between {factors[0]} {start.at[0]:,} and {end.at[0]:,}.")


def _finding(sweep: Sweep, contenders: Sequence[str]) -> str:
    if len(sweep.crossovers) == 1 and len(sweep.factors) == 1:
        return sweep.crossovers[0].text
    winners = [point.winners for point in sweep.points]
    outcomes = [point.outcome for point in sweep.points]
    shares = [f"{name} wins {wins}" for name in contenders if (wins := winners.count([name]))]
    if ties := outcomes.count("tie"):
        shares.append(f"{ties} {'is a tie' if ties == 1 else 'are ties'}")
    if undecided := outcomes.count("none"):
        shares.append(f"{undecided} {'has' if undecided == 1 else 'have'} no verdict")
    factors = [axis.name for axis in sweep.factors]
    return (f"Of {len(sweep.points)} points on {sweep.workload} as {listed(factors)} "
            f"{'varies' if len(factors) == 1 else 'vary'}, {listed(shares)}.")
