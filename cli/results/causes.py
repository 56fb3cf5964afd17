"""Why one backend beats another.

A count is offered as a cause only if it follows the order of the times. Where a clearly slower
backend has clearly less of it, the text says that instead.
"""

from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from ..words import listed, rounded
from .phrases import label_of, ratio_text
from .schema import Case, Part, Results
from .statistics import Samples, is_clearly_faster, ratio_of


class Cost(NamedTuple):
    """Something that is counted per entity, and takes time."""

    key: str
    name: str
    negligible: float  # a difference this small takes a few cycles at most


COSTS = [
    Cost("cache_misses", "cache misses", 0.01),
    Cost("instructions", "instructions", 0.1),
    Cost("lines", "cache lines fetched", 0.01),
    Cost("pointer_hops", "pointer hops", 0.5),
    Cost("allocations", "allocations", 0.01),
    Cost("last_level_misses", "misses of the last cache", 0.01),
    Cost("branch_misses", "branch misses", 0.01),
]
CLEARLY_MORE = 1.15


class Measured(NamedTuple):
    """One backend, on a case or on a part of it."""

    name: str
    times: Samples
    counts: dict[str, float]

    def has_more(self, other: "Measured", cost: Cost) -> bool:
        if cost.key not in self.counts or cost.key not in other.counts:
            return False
        ours, theirs = self.counts[cost.key], other.counts[cost.key]
        return ours > theirs * CLEARLY_MORE and ours - theirs > cost.negligible


@dataclass
class Cause:
    gap: float = 0  # the ratio of times that `account` is about
    account: str = ""  # completes "On iterate, "; empty if no count explains any gap
    doubts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join([self.account, *self.doubts]).strip()


def add_causes(results: Results) -> None:
    for part in results.parts:
        if part.counters:
            part.why = _cause_in_part(results, part).text
    for case in results.cases:
        cause = "" if results.program else _cause_in_case(results, case).text
        case.why = f"{_place_of_gap(results, case)} {cause}".strip()


def clearest_cause(results: Results) -> str:
    """The widest gap between backends that a count accounts for. Empty if there is none."""
    if len(results.cases) == 1:
        return results.cases[0].why
    text, widest = "", 0.0
    for case in results.shared_cases(results.contenders):
        if (cause := _cause_in_case(results, case)).gap > widest:
            text, widest = f"On {label_of(results, case)}, {cause.account}", cause.gap
    return text


def _comparable(results: Results, counters: dict[str, float]) -> dict[str, float]:
    """Partial counts cover another share of each run, so they cannot be compared."""
    return {} if results.context.counters == "partial" else dict(counters)


def _cause_in_case(results: Results, case: Case) -> Cause:
    backends, traffic = [], results.traffic_of(case)
    for name, result in results.of_contenders(case).items():
        counts = _comparable(results, result.counters)
        counts["allocations"] = result.allocations_per_step / case.entities
        if name in traffic:
            counts["lines"] = traffic[name].lines_per_entity
            counts["pointer_hops"] = traffic[name].pointer_hops_per_entity
        backends.append(Measured(name, result.samples, counts))
    return _find_cause(results, backends)


def _cause_in_part(results: Results, like: Part) -> Cause:
    return _find_cause(results, [Measured(name, part.samples, _comparable(results, part.counters))
                                 for name, part in results.of_part(like).items()])


def _find_cause(results: Results, backends: list[Measured]) -> Cause:
    """Accounts for the widest gap that it can."""
    ranked = sorted(backends, key=lambda backend: median(backend.times))
    objections = {cost: _objection_to(cost, ranked) for cost in COSTS}
    cause = Cause(doubts=[text for text in objections.values() if text])
    simulated = " (simulated)" if results.context.counters == "simulated" else ""
    unexplained = []
    for rival in ranked[1:]:
        best = ranked[0]
        if not is_clearly_faster(best.times, rival.times):
            continue
        more = [f"{rounded(rival.counts[cost.key])} {cost.name} against "
                f"{rounded(best.counts[cost.key])}"
                for cost in COSTS if not objections[cost] and rival.has_more(best, cost)]
        if more:
            gap = ratio_of(rival.times, best.times)
            cause.gap = gap.value
            cause.account = (f"{rival.name} takes {ratio_text(gap)} the time of {best.name}. "
                             f"Per entity it has {listed(more[:2])}{simulated}.")
        else:
            unexplained.append(rival.name)
    if unexplained:
        cause.doubts.append(f"No count taken here explains the lead of {ranked[0].name} over "
                            f"{listed(unexplained, 'or')}.")
    return cause


def _objection_to(cost: Cost, ranked: list[Measured]) -> str:
    """Empty if the count never runs against the order. `ranked` has the fastest first."""
    for slower in reversed(ranked):
        for faster in ranked:
            if faster.has_more(slower, cost) and is_clearly_faster(faster.times, slower.times):
                return (f"The {cost.name} do not explain the order: {slower.name} has fewer than "
                        f"{faster.name}, and is slower.")
    return ""


def _place_of_gap(results: Results, case: Case) -> str:
    """Names the system, or failing that the query, where the fastest of the beaten loses most."""
    beaten = [result for name, result in results.of_contenders(case).items()
              if name not in case.winners]
    if not beaten or not case.winners:
        return ""
    loser, winner = min(beaten, key=lambda result: result.ratio).backend, case.winners[0]
    losses = [(slow, fast) for slow in results.parts
              if slow.backend == loser and slow.key == case.key
              and (fast := results.of_part(slow).get(winner))
              and is_clearly_faster(fast.samples, slow.samples)]
    if not losses:
        return ""
    slow, fast = max(losses, key=lambda loss: (loss[0].kind == "system",
                                               loss[0].ms.median - loss[1].ms.median))
    return (f"{loser} loses most to {winner} in the {slow.kind} {slow.name}: "
            f"{rounded(slow.ms.median)} ms against {rounded(fast.ms.median)}.")
