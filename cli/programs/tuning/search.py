"""Chooses among the proposals, with a fixed number of builds. It builds and times nothing itself.

A step is the layouts of one type, or of several. It is tried on top of the best so far, and kept if
that is measurably faster. So the search can be stopped at any moment, and has an answer.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .layout_file import Choice
from .proposals import Proposal

MOST_TRIALS = 8
_FIRST_TRIALS = 6  # the rest are second chances

Layouts = frozenset[Choice]


@dataclass(frozen=True)
class Gain:
    """How many times as fast, with its 95% interval."""

    factor: float
    low: float
    high: float
    is_measurable: bool


@dataclass(frozen=True)
class Outcome:
    step: Layouts
    result: Gain | str  # or why it could not be timed

    @property
    def factor(self) -> float:
        return self.result.factor if isinstance(self.result, Gain) else 0

    @property
    def is_kept(self) -> bool:
        return isinstance(self.result, Gain) and self.result.is_measurable


# Takes a step, and the layouts that it is added to and timed against.
Trial = Callable[[Layouts, Layouts], Gain | str]


def kept_in(outcomes: Iterable[Outcome]) -> Layouts:
    return frozenset(choice for each in outcomes if each.is_kept for choice in each.step)


def first_steps(proposals: list[Proposal]) -> list[Layouts]:
    """The largest stakes are tried alone, and the others together with their kind."""
    for alone in range(min(len(proposals), _FIRST_TRIALS), -1, -1):
        groups: dict[str | int, list[Proposal]] = {}
        for rank, proposal in enumerate(proposals):
            is_alone = rank < alone and proposal.kind != "tags"  # one tag is seldom the trouble
            groups.setdefault(rank if is_alone else proposal.kind, []).append(proposal)
        if len(groups) <= _FIRST_TRIALS:
            break
    # Splitting makes a row dearer to move, so it is judged once the rows have stopped moving.
    ordered = sorted(groups.values(), key=lambda group: (
        group[0].choice.layout == "fields", -sum(proposal.stake for proposal in group)))
    return [frozenset(proposal.choice for proposal in group) for group in ordered]


def search(proposals: list[Proposal], trial: Trial, outcomes: list[Outcome],
           most_trials: int = MOST_TRIALS) -> None:
    """Adds to the outcomes as it goes, so that an interruption loses none."""
    tried: set[Layouts] = set()

    def attempt(step: Layouts) -> None:
        best = kept_in(outcomes)
        if best | step != best and best | step not in tried and len(tried) < most_trials:
            tried.add(best | step)
            outcomes.append(Outcome(step - best, trial(step - best, best)))

    for step in first_steps(proposals):
        attempt(step)
    first = list(outcomes)
    timed = [each for each in first if not each.is_kept and each.factor]

    # A split may pay only if no row moves, and stopping the moves only if it allows that split.
    lost = {choice for each in timed for choice in each.step}
    moving = [each.choice for each in proposals if each.kind == "changes" and each.choice in lost]
    split = [each.choice for each in proposals if each.kind == "loops" and each.choice in lost]
    if moving and split:
        attempt(frozenset([*moving, split[0]]))
    # Gains too small to measure can add up, or count for more now that the rest is faster.
    attempt(frozenset(choice for each in timed if each.factor > 1 for choice in each.step))
    # One type can spoil its group.
    for each in first:
        if len(each.step) > 1 and each.factor < 1:
            ranked = [proposal.choice for proposal in proposals if proposal.choice in each.step]
            attempt(frozenset(ranked[:len(ranked) // 2]))
            attempt(frozenset(ranked[len(ranked) // 2:]))
    # A loop may be vectorised only when all of its types are split.
    attempt(frozenset(split))
