"""Why one backend beats another.

A count is offered as a cause only if it follows the order of the times. Where a clearly slower
backend has clearly less of it, the text says that instead. A reason from the catalogue comes first.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from ..words import listed, rounded
from .phrases import label_of, ratio_text
from .reasons import Reason, reason_for, shortcuts_in
from .schema import Case, Part, Results
from .sequential import compare
from .statistics import Ratio, Samples, ratio_of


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
    looks: Sequence[int] = ()

    def over(self, other: "Measured") -> Ratio:
        return compare(self.times, other.times, self.looks)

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
        reasons = [f"{case.winners[0]} beats {reason.after(rivals)}."
                   for reason, rivals in _reasons_in(results, case).items()]
        spared = [f"{name} is spared work here: it {how}."
                  for name, how in shortcuts_in(results, case)]
        case.why = " ".join(filter(None, [*reasons, _place_of_gap(results, case), cause, *spared]))


def _reasons_in(results: Results, case: Case) -> dict[Reason, list[str]]:
    """The catalogue's reasons for the leader's lead, each with the backends that it speaks of."""
    reasons: dict[Reason, list[str]] = {}
    for rival in results.contenders if case.winners else []:
        if reason := reason_for(results, case, case.winners[0], rival):
            reasons.setdefault(reason, []).append(rival)
    return reasons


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
        backends.append(Measured(name, result.samples, counts, results.context.looks))
    return _find_cause(results, backends, sum(_reasons_in(results, case).values(), []))


def _cause_in_part(results: Results, like: Part) -> Cause:
    return _find_cause(results, [Measured(name, part.samples, _comparable(results, part.counters))
                                 for name, part in results.of_part(like).items()])


def _find_cause(results: Results, backends: list[Measured],
                explained: Collection[str] = ()) -> Cause:
    """Accounts for the widest gap that it can. Those in `explained` have a reason already."""
    ranked = sorted(backends, key=lambda backend: median(backend.times))
    objections = {cost: _objection_to(cost, ranked) for cost in COSTS}
    cause = Cause(doubts=[text for text in objections.values() if text])
    simulated = " (simulated)" if results.context.counters == "simulated" else ""
    unexplained = []
    for rival in ranked[1:]:
        best = ranked[0]
        if (gap := rival.over(best)).faster != "second":
            continue
        more = [f"{rounded(rival.counts[cost.key])} {cost.name} against "
                f"{rounded(best.counts[cost.key])}"
                for cost in COSTS if not objections[cost] and rival.has_more(best, cost)]
        if more:
            cause.gap = gap.value
            cause.account = (f"{rival.name} takes {ratio_text(gap)} the time of {best.name}. "
                             f"Per entity it has {listed(more[:2])}{simulated}.")
        elif rival.name not in explained:
            unexplained.append(rival.name)
    if unexplained:
        cause.doubts.append(f"No count taken here explains the lead of {ranked[0].name} over "
                            f"{listed(unexplained, 'or')}.")
    return cause


def _objection_to(cost: Cost, ranked: list[Measured]) -> str:
    """Empty if the count never runs against the order. `ranked` has the fastest first."""
    for slower in reversed(ranked):
        for faster in ranked:
            if faster.has_more(slower, cost) and faster.over(slower).faster == "first":
                return (f"The {cost.name} do not explain the order: {slower.name} has fewer than "
                        f"{faster.name}, and is slower.")
    return ""


def _place_of_gap(results: Results, case: Case) -> str:
    """Where the fastest of the beaten loses the most time, and where it gains more than that."""
    beaten = [result for name, result in results.of_contenders(case).items()
              if name not in case.winners]
    if not beaten or not case.winners:
        return ""
    loser, winner = min(beaten, key=lambda result: result.ratio).backend, case.winners[0]
    parts = [(own, other) for own in results.parts if own.backend == loser and own.key == case.key
             and (other := results.of_part(own).get(winner))]

    def loss(pair: tuple[Part, Part]) -> float:
        return pair[0].ms.median - pair[1].ms.median

    def place(own: Part, other: Part) -> str:
        is_clear = ratio_of(own.samples, other.samples).faster in ("first", "second")
        return (f"in the {own.kind} {own.name}: {rounded(own.ms.median)} ms against "
                f"{rounded(other.ms.median)}{'' if is_clear else ', an uncertain gap'}.")

    if not parts or loss(worst := max(parts, key=loss)) <= 0:
        return ""
    text = f"{loser} loses most to {winner} {place(*worst)}"
    best = min(parts, key=loss)
    return f"{text} It gains {place(*best)}" if -loss(best) > loss(worst) else text
