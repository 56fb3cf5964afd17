"""Verdicts between two columns of any kind, where a case's verdict ranks only the backends."""

from collections.abc import Sequence
from itertools import combinations

from .columns import reference_note
from .phrases import ratio_text, scope_of
from .ranking import means_of, rank_overall
from .schema import CaseKey, Pair, Results
from .sequential import compare

OBJECTS_AND_DATA = ("doo", "dod")  # judged case by case, unless another pair is asked for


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


def overall_pair(results: Results, one: str, other: str) -> Pair | None:
    """None if the two share no case."""
    return next((pair for pair in results.pairs
                 if not pair.case and {pair.first, pair.second} == {one, other}), None)


def _judge(results: Results, first: str, second: str, cases: Sequence[CaseKey]) -> Pair:
    times, looks = means_of(results, cases, [first, second])
    ratio = compare(times[first], times[second], looks)
    match ratio.faster:
        case "first":
            lead = compare(times[second], times[first], looks)
            text = f"{first} is {ratio_text(lead)} as fast as {second}"
        case "second":
            text = f"{second} is {ratio_text(ratio)} as fast as {first}"
        case "tie":
            text = f"{first} and {second} tie, at {ratio_text(ratio)}"
        case "none":
            text = f"{first} takes {ratio_text(ratio)} the time of {second}, which is no verdict"
    pair = Pair(first=first, second=second, outcome=ratio.faster)
    pair.set_ratio(ratio)

    verdict = rank_overall(results, cases, [first, second])
    if verdict.range_low and verdict.range_high:
        ends = verdict.range_low, verdict.range_high
        pair.range_low, pair.range_high = sorted(
            end if verdict.rival == first else 1 / end for end in ends)
        pair.hinges_on, text = verdict.hinges_on, verdict.text
        if pair.hinges_on:
            pair.outcome, text = "none", f"there is no verdict between {first} and {second}: {text}"
    notes = [reference_note(results, name, cases) for name in (first, second)]
    pair.text = " ".join([f"{scope_of(results, cases)}, {text}.", *filter(None, notes)])
    return pair
