"""What each layout is good at, by how much and why: a short paragraph each, from a table's rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..words import listed, rounded
from .phrases import label_of
from .reasons import Reason, beats, reason_for
from .schema import Case, Result, Results

# Each layout, and how a sentence introduces the backends that have it.
LAYOUTS = {
    "Tables": {"archetype": "archetype"},
    "Arrays per field": {"dod": "dod, found by hash", "dod-sparse": "dod-sparse, by index"},
    "Heap objects": {"doo": "doo"},
}


class Lead(NamedTuple):
    case: Case
    faster: str
    slower: str
    factor: float
    reason: Reason | None = None


def strength_of(results: Results, layout: str) -> str:
    """Empty unless the layout ran, and had a rival."""
    own = [name for name in LAYOUTS[layout] if name in results.contenders]
    rivals = [name for name in results.contenders if name not in own]
    if not own or not rivals:
        return ""
    won = [case for case in results.cases if case.winners and set(case.winners) <= set(own)
           and case.outcome != "alone"]
    names = "; ".join(LAYOUTS[layout][name] for name in own) if len(own) > 1 else own[0]
    text = f"{layout} ({names}) win {_tally(results, won)}."
    # Where it wins no row, it may still escape the weakness of one rival.
    leads = ([lead for case in won for lead in _leads(results, case, own, rivals)[:1]]
             or [lead for case in results.cases for lead in _leads(results, case, own, rivals)
                 if lead.reason])
    if not leads:
        return text if won else f"{text} {_closest(results, own)}".strip()

    def merit(lead: Lead) -> tuple[bool, bool, bool, bool, float]:
        """The best example is of a strength that all the layout's backends have, and no rival."""
        strong = set(results.workload_of(lead.case).strengths) & set(results.contenders)
        return (lead.reason is not None, lead.faster in strong, strong == set(own),
                all(beats(results, lead.case, name, lead.slower) for name in own), lead.factor)

    lead = max(leads, key=merit)
    text += f" {_lead_text(results, lead, lead.faster if len(own) > 1 else 'it')}"
    # What only one of its backends wins, it owes to something else than that example's reason.
    work = results.workload_of(lead.case).work
    others = [each for each in leads if each.reason and each.case.winners == [each.faster]
              and results.workload_of(each.case).work not in (work, "")]
    if len(own) > 1 and len({each.faster for each in others}) == 1:
        other = max(others, key=merit)
        workload = results.workload_of(other.case)
        if clause := workload.strengths.get(other.faster):
            text += (f" The {workload.work} go to {other.faster} alone, which on "
                     f"{label_of(results, other.case)} {clause}.")
    return text


def _as_in_table(slower: Result, faster: Result) -> float:
    """A reader checks a sentence against the two medians, which may be of unequal rounds."""
    return slower.ns_per_entity.median / faster.ns_per_entity.median


def _lead_text(results: Results, lead: Lead, name: str) -> str:
    slower = lead.reason.after([lead.slower]) if lead.reason else lead.slower
    return (f"On {label_of(results, lead.case)} {name} is {rounded(lead.factor)}× as fast as "
            f"{slower}.")


def _closest(results: Results, own: Sequence[str]) -> str:
    rows = [(case, results.of_contenders(case)) for case in results.cases if case.winners]
    gaps = [Lead(case, case.winners[0], name, _as_in_table(row[name], row[case.winners[0]]))
            for case, row in rows for name in own if name in row and case.winners != [name]]
    if not gaps:
        return ""
    gap = min(gaps, key=lambda gap: gap.factor)
    if gap.slower in gap.case.winners:
        return f"{gap.slower} is among the leaders on {label_of(results, gap.case)}."
    return (f"They come closest on {label_of(results, gap.case)}, at {rounded(gap.factor)}× the "
            f"time of {gap.faster}.")


def _leads(results: Results, case: Case, own: Sequence[str], rivals: Sequence[str]) -> list[Lead]:
    """Of the fastest of `own` over each rival that it clearly beats, the narrowest first."""
    row = results.of_case(case)
    if not (ran := [name for name in own if name in row]):
        return []
    best = min(ran, key=lambda name: row[name].ns_per_entity.median)
    wins = all(beats(results, case, best, rival) for rival in rivals if rival in row)
    return sorted((Lead(case, best, rival, _as_in_table(row[rival], row[best]),
                        reason_for(results, case, best, rival, wins))
                   for rival in rivals if beats(results, case, best, rival)),
                  key=lambda lead: lead.factor)


def _tally(results: Results, won: Sequence[Case]) -> str:
    """As in "2/7 loops and 3/8 changes"."""
    def shares() -> Iterator[str]:
        for work, cases in results.cases_by_work().items():
            if wins := sum(results.workload_of(case).work == work for case in won):
                yield f"{wins}/{len(cases)} {work or 'rows'}"
    return listed(list(shares())) or "no row"


def without_ecs(results: Results) -> str:
    """The plain vector of objects against the best backend of each row."""
    ran = [case for case in results.cases if case.winners and "objects" in results.of_case(case)]
    if not ran:
        return ""
    won = [leads[0] for case in ran
           if len(leads := _leads(results, case, ["objects"], results.contenders))
           == len(results.of_contenders(case))]
    text = ("With no ECS, a vector of objects clearly beats the backends on "
            f"{_tally(results, [lead.case for lead in won])}.")
    if not won:
        return text
    return f"{text} {_lead_text(results, max(won, key=lambda lead: lead.factor), 'it')}"
