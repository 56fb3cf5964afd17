"""Who is fastest: on one row, and on the geometric mean of several.

A mean can owe its winner to one lopsided workload. So it is taken again with each workload left out
in turn, and it names no winner if that changes the answer.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from ..words import listed
from .phrases import label_of, range_text, ratio_text
from .schema import CaseKey, Results, Verdict
from .sequential import compare, unbeaten, undecided
from .statistics import LARGEST_TIE, SMALLEST_LEAD, Samples


class Means(NamedTuple):
    """By column, one time for each round, so that a mean too has an interval."""

    times: dict[str, Samples]
    looks: Sequence[int]


def rank(times: Mapping[str, Samples], looks: Sequence[int]) -> Verdict:
    """The verdict's text completes a sentence: "archetype is fastest, 2.1× as fast as dod"."""
    if not times:
        return Verdict(text="no backend ran")
    by_speed = sorted(times, key=lambda name: median(times[name]))
    if len(times) == 1:
        return Verdict(outcome="alone", winners=by_speed, text=f"{by_speed[0]} is the only backend")

    leaders = sorted(unbeaten(times, looks), key=by_speed.index)
    if len(leaders) == 1:
        verdict = Verdict(outcome="winner", winners=leaders, text=f"{leaders[0]} is fastest")
    elif undecided(times, looks):
        verdict = Verdict(outcome="none", winners=leaders,
                          text=f"there is no verdict between {listed(leaders)}")
    else:
        verdict = Verdict(outcome="tie", winners=leaders, text=f"{listed(leaders)} tie")

    # The margin is that of the slowest leader over the fastest of the rest.
    if rival := next((name for name in by_speed if name not in leaders), None):
        leads = [compare(times[rival], times[name], looks) for name in leaders]
        if all(lead.faster == "second" for lead in leads):
            least = min(leads, key=lambda lead: lead.value)
            each = "each at least " if len(leaders) > 1 else ""
            verdict.margin = least.value
            verdict.text += f", {each}{ratio_text(least)} as fast as {rival}"
    return verdict


def geometric_mean(rows: Sequence[Samples]) -> list[float]:
    """For each round that all the rows have."""
    return [math.exp(fmean(map(math.log, times))) for times in zip(*rows)]


def means_of(results: Results, cases: Sequence[CaseKey], columns: Sequence[str]) -> Means:
    rows = {name: [own[case.key] for case in cases]
            for name in columns for own in [results.of_column(name)]}
    if len(cases) == 1:
        return Means({name: row[0].samples for name, row in rows.items()}, results.context.looks)
    # Every row has the first rounds whatever they showed, so these are looked at only once.
    return Means({name: geometric_mean([results.first_rounds(result) for result in row])
                  for name, row in rows.items()}, [])


def _without_each(results: Results, cases: Sequence[CaseKey],
                  columns: Sequence[str]) -> dict[str, dict[str, float]]:
    """Each column's time, by the workload that is left out, or by the row if all are of one."""
    is_one = len({case.workload for case in cases}) == 1
    names = [label_of(results, case) if is_one else case.workload for case in cases]
    return {left_out: {column: median(times) for column, times in
                       means_of(results, rest, columns).times.items()}
            for left_out in dict.fromkeys(names)
            if (rest := [case for case, name in zip(cases, names) if name != left_out])}


def _holds(verdict: Verdict, times: Mapping[str, float]) -> bool:
    """Whether those times fit the verdict: a winner still leads, and a tie is still close."""
    leading = [times[name] for name in verdict.winners]
    rest = [time for name, time in times.items() if name not in verdict.winners]
    return (max(leading) <= min(leading) * (1 + LARGEST_TIE)
            and all(time > min(leading) * (1 + SMALLEST_LEAD) for time in rest))


def rank_overall(results: Results, cases: Sequence[CaseKey], columns: Sequence[str]) -> Verdict:
    """The verdict on the geometric mean of cases that all these columns ran."""
    means = means_of(results, cases, columns)
    verdict = rank(*means)
    if len(columns) < 2 or not (without := _without_each(results, cases, columns)):
        return verdict
    best = verdict.winners[0]
    rival = min((name for name in columns if name != best),
                key=lambda name: median(means.times[name]))
    leads = {workload: times[rival] / times[best] for workload, times in without.items()}
    verdict.rival = rival
    whole = compare(means.times[rival], means.times[best], means.looks)
    # Medians of noisy means need not surround the median of the whole.
    ends = [whole.value, *leads.values()]
    verdict.range_low, verdict.range_high = min(ends), max(ends)
    lead = ratio_text(whole)
    unit = "workload" if cases[0].workload in leads else "row"
    figures = f"{best} is {lead} as fast as {rival}"
    spread = f"{range_text(verdict.range_low, verdict.range_high)}× with one {unit} left out"
    if verdict.outcome != "none":
        verdict.hinges_on = [workload for workload in sorted(leads, key=leads.__getitem__)
                             if not _holds(verdict, without[workload])]
    if verdict.hinges_on:
        times = without[verdict.hinges_on[0]]
        fastest = min(times, key=times.__getitem__)
        others = [name for name in sorted(times, key=times.__getitem__) if name != best]
        change = f"{others[0]} is level" if fastest == best else f"{fastest} leads"
        if verdict.outcome == "tie":
            change = "they do not tie"
        verdict.text = f"{figures}, but {spread}, and without {verdict.hinges_on[0]} {change}"
        verdict.winners = list(dict.fromkeys([*verdict.winners, others[0]]))
        verdict.outcome, verdict.margin = "none", None
    elif verdict.outcome == "winner":
        verdict.text = f"{figures}, or {spread}"
    else:
        verdict.text += f"; {figures}, or {spread}"
    return verdict
