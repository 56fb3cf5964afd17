"""Verdicts between two columns of any kind, where a case's verdict ranks only the backends."""

import math
from collections.abc import Sequence
from itertools import combinations

from .phrases import ratio_text, scope_of
from .schema import CaseKey, Pair, Results
from .statistics import ratio_of

OBJECTS_AND_DATA = ("doo", "dod")  # judged case by case, unless another pair is asked for


def geometric_means(results: Results, cases: Sequence[CaseKey], column: str) -> list[float]:
    """A column's mean over the cases, once per repetition, so that it too has an interval."""
    own = results.of_column(column)
    # After an interruption some cases have fewer samples, and zip stops with those.
    repetitions = zip(*(own[case.key].samples for case in cases))
    return [math.prod(time ** (1 / len(cases)) for time in times) for times in repetitions]


def pairs_of(results: Results, chosen: Sequence[str]) -> list[Pair]:
    """Every two columns over all the cases that they share, then the chosen two on each case."""
    pairs = [_judge(results, first, second, cases)
             for first, second in combinations(results.columns, 2)
             if (cases := results.shared_cases([first, second]))]
    first, second = chosen or OBJECTS_AND_DATA
    for case in results.cases:
        if {first, second} <= results.of_case(case).keys():
            pairs.append(_judge(results, first, second, [case]))
            pairs[-1].case = CaseKey(**case.key_fields())
    return pairs


def _judge(results: Results, first: str, second: str, cases: Sequence[CaseKey]) -> Pair:
    above, below = (geometric_means(results, cases, name) for name in (first, second))
    ratio = ratio_of(above, below)
    match ratio.faster:
        case "first":
            text = f"{first} is {ratio_text(ratio_of(below, above))} as fast as {second}"
        case "second":
            text = f"{second} is {ratio_text(ratio)} as fast as {first}"
        case "tie":
            text = f"{first} and {second} tie, at {ratio_text(ratio)}"
        case "none":
            text = f"{first} takes {ratio_text(ratio)} the time of {second}, which is no verdict"
    pair = Pair(first=first, second=second, outcome=ratio.faster,
                text=f"{scope_of(results, cases)}, {text}.")
    pair.set_ratio(ratio)
    return pair
