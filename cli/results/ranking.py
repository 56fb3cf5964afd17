"""Who is fastest: on one row, and on the geometric mean of several.

A mean can owe its winner to one lopsided workload. So it is taken again with each workload left out
in turn, and it names no winner if that changes the answer.
"""

from collections.abc import Mapping, Sequence
from statistics import geometric_mean, median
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


def mean_of_each_round(rows: Sequence[Samples]) -> list[float]:
    """The geometric mean, for each round that all the rows have."""
    return [geometric_mean(times) for times in zip(*rows)]


def means_of(results: Results, cases: Sequence[CaseKey], columns: Sequence[str]) -> Means:
    rows = {name: [own[case.key] for case in cases]
            for name in columns for own in [results.of_column(name)]}
    if len(cases) == 1:
        return Means({name: row[0].samples for name, row in rows.items()}, results.context.looks)
    # Every row has the first rounds whatever they showed, so these are looked at only once.
    return Means({name: mean_of_each_round([results.first_rounds(result) for result in row])
                  for name, row in rows.items()}, [])


def _times_over(results: Results, cases: Sequence[CaseKey],
                columns: Sequence[str]) -> dict[str, float]:
    if len(cases) == 1:  # as the table has them
        return {name: results.of_column(name)[cases[0].key].ns_per_entity.median
                for name in columns}
    return {name: median(times) for name, times in means_of(results, cases, columns).times.items()}


def _without_each(results: Results, cases: Sequence[CaseKey],
                  columns: Sequence[str]) -> dict[str, dict[str, float]]:
    """Each column's time, by the workload that is left out, or by the row if all are of one."""
    is_one = len({case.workload for case in cases}) == 1
    names = [label_of(results, case) if is_one else case.workload for case in cases]
    return {left_out: _times_over(results, rest, columns)
            for left_out in dict.fromkeys(names)
            if (rest := [case for case, name in zip(cases, names) if name != left_out])}


class Upset(NamedTuple):
    text: str
    challengers: list[str]


def _upset(verdict: Verdict, times: Mapping[str, float]) -> Upset | None:
    """None if those times fit the verdict: a winner still leads, and a tie is still close."""
    leading = [times[name] for name in verdict.winners]
    rest = sorted(times.keys() - verdict.winners, key=times.__getitem__)
    if rest and times[rest[0]] <= min(leading) * (1 + SMALLEST_LEAD):
        leads = times[rest[0]] * (1 + SMALLEST_LEAD) < min(leading)
        return Upset(f"{rest[0]} {'leads' if leads else 'is level'}", rest[:1])
    return Upset("they do not tie", []) if max(leading) > min(leading) * (1 + LARGEST_TIE) else None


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
    upsets = {workload: upset for workload in sorted(leads, key=leads.__getitem__)
              if verdict.outcome != "none" and (upset := _upset(verdict, without[workload]))}
    if upsets:
        verdict.hinges_on = list(upsets)
        workload, upset = next(iter(upsets.items()))
        verdict.text = f"{figures}, but {spread}, and without {workload} {upset.text}"
        verdict.winners += upset.challengers
        verdict.outcome, verdict.margin = "none", None
    elif verdict.outcome == "winner":
        verdict.text = f"{figures}, or {spread}"
    else:
        verdict.text += f"; {figures}, or {spread}"
    return verdict
