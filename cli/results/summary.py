"""The few sentences that answer a run. The terminal and the report's first screen both show them.

They say what each layout is good at and why, who wins each kind of work, and last what to use.
"""

from collections.abc import Iterator, Sequence

from ..words import listed, rounded
from .causes import clearest_cause
from .columns import how_to_choose
from .fast_paths import share_text
from .pairs import OBJECTS_AND_DATA, overall_pair
from .phrases import range_text
from .reasons import footnote_text
from .schema import Results, WorkVerdict
from .strengths import LAYOUTS, strength_of, without_ecs


def summary_of(results: Results, pair: Sequence[str]) -> list[str]:
    sentences = []
    if results.program and not results.program.equality_proven:
        sentences.append("Equality is unproven: only exit statuses were compared, so the backends "
                         "may have done different work.")
    if pair:
        sentences.append(_head_to_head(results, *pair))
    elif len(results.columns) == 2 > len(results.contenders):
        sentences.append(_overall(results, *results.columns))
    advice = None if results.sweeps else results.recommendation
    if advice and advice.winners:
        sentences += _evidence(results, advice.winners[0], pair)
    elif results.sweeps and len(results.contenders) > 1:
        sentences.append(f"Choose with {how_to_choose(results, [])}.")
    sentences.append(advice.text if advice else results.finding)
    return [sentence for sentence in dict.fromkeys(sentences) if sentence]


def is_survey(results: Results) -> bool:
    """Whether the summary goes through the layouts, which takes several rows and some verdicts."""
    return (len(results.cases) > 1 and not results.sweeps and results.recommendation is not None
            and any(case.margin or case.outcome == "tie" for case in results.cases))


def range_key(results: Results) -> str:
    """What the summary's brackets mean, if it has any."""
    has_brackets = is_survey(results) and any(" [" in sentence for sentence in results.summary)
    return "( ): 95% interval. [ ]: one workload left out." if has_brackets else ""


def _evidence(results: Results, leader: str, pair: Sequence[str]) -> Iterator[str]:
    if is_survey(results):
        for layout, backends in LAYOUTS.items():
            versus = _objects_against_data(results) if "doo" in backends else ""
            yield f"{strength_of(results, layout)} {versus}".strip()
        yield f"{without_ecs(results)} {footnote_text(results, 'it')}".strip()
    elif len(results.cases) == 1 and not pair:
        yield _overall(results, *OBJECTS_AND_DATA)
    # A program meets each of its rivals, and a workload the best that EnTT can do.
    for column in results.backends:
        if (column.kind == "peer" and (results.program or column.name == "entt-best")
                or column.name == "objects" and len(results.cases) == 1):
            yield _overall(results, leader, column.name)
    has_reasons = any(workload.strengths for workload in results.workloads)
    if not (is_survey(results) and has_reasons) and (cause := clearest_cause(results)):
        yield f"Why: {cause}"
    by_work = results.by_work if is_survey(results) else None
    fastest = f"Fastest at {'; '.join(map(_in_brief, by_work))}." if by_work else ""
    has_gap = any(case.margin for case in results.cases) or results.gaps
    yield f"{fastest} {share_text(results) if has_gap else ''}".strip()


def _in_brief(verdict: WorkVerdict) -> str:
    """As in "loops: archetype, 1.31× dod [1.10–1.62]"."""
    low, high = verdict.range_low, verdict.range_high
    if verdict.outcome == "winner":
        margin = f", {rounded(verdict.margin)}× {verdict.rival}".rstrip() if verdict.margin else ""
        spread = f" [{range_text(low, high)}]" if low and high else ""
        return f"{verdict.work}: {verdict.winners[0]}{margin}{spread}"
    if verdict.outcome == "tie":
        return f"{verdict.work}: {listed(verdict.winners)} tie"
    doubt = "by workload" if verdict.hinges_on else "undecided"
    return f"{verdict.work}: {listed(verdict.winners, 'or')}, {doubt}"


def _overall(results: Results, one: str, other: str) -> str:
    pair = overall_pair(results, one, other)
    return pair.text if pair else ""


def _head_to_head(results: Results, first: str, second: str) -> str:
    text = _overall(results, first, second)
    shared = {case.key for case in results.shared_cases([first, second])}
    if len(shared) < 2:
        return text
    outcomes = [pair.outcome for pair in results.pairs if pair.case and pair.case.key in shared]
    return (f"{text} {first} wins {outcomes.count('first')} of those rows, "
            f"and {second} {outcomes.count('second')}.")


def _objects_against_data(results: Results) -> str:
    pair = overall_pair(results, *OBJECTS_AND_DATA)
    if not pair or not pair.range_low or not pair.range_high:
        return ""
    power = 1 if pair.ratio > 1 else -1
    faster, slower = (pair.first, pair.second)[::-power]
    low, high = sorted([pair.range_low**power, pair.range_high**power])
    doubt = {"tie": ": a tie", "none": ": no verdict"}.get(pair.outcome, "")
    return (f"Overall {faster} is {rounded(pair.ratio**power)}× [{range_text(low, high)}] "
            f"as fast as {slower}{doubt}.")
