"""From samples to verdicts and sentences. The terminal and the report only show these."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import median

from ..words import listed
from .causes import add_causes
from .columns import description_of, how_to_choose
from .notes import notes_on
from .pairs import geometric_means, pairs_of
from .phrases import describe, ratio_text, scope_of
from .schema import MemoryStudy, Results, Verdict
from .statistics import Interval, Ratio, Samples, is_clearly_faster, ratio_of, samples_needed
from .summary import summary_of
from .sweeps import add_sweeps


def analyse(results: Results, swept: Sequence[str] = ()) -> None:
    """Fills in the verdicts, the sweeps over those factors, the finding and the notes.

    A run does this once, and its file keeps them.
    """
    if results.memory:
        results.finding = _memory_finding(results.memory)
    if not results.cases:
        return
    for case in results.cases:
        verdict = _rank({name: result.samples
                         for name, result in results.of_contenders(case).items()})
        case.outcome, case.winners, case.margin = verdict.outcome, verdict.winners, verdict.margin
        case.finding = f"On {describe(results, case)}, {verdict.text}."
    _recommend(results)
    if swept:
        add_sweeps(results, swept)
    results.notes += notes_on(results)


def explain(results: Results, pair: Sequence[str] = ()) -> None:
    """Fills in what follows from the samples and the verdicts: ratios, pairs, causes and summary.

    It can be done again, and to a file of an earlier release. `pair` is two columns, or empty.
    """
    for column in results.backends:
        column.description = description_of(column)
    _add_ratios(results)
    results.pairs = pairs_of(results, pair)
    add_causes(results)
    results.summary = summary_of(results, pair)


def _rank(times: Mapping[str, Samples]) -> Verdict:
    """The verdict's text completes a sentence: "archetype is fastest, 2.1× as fast as dod"."""
    if not times:
        return Verdict(text="no backend ran")
    best, *others = sorted(times, key=lambda name: median(times[name]))
    if not others:
        return Verdict(outcome="alone", winners=[best], text=f"{best} ran alone")

    beaten = [name for name in others if is_clearly_faster(times[best], times[name])]
    leaders = [best] + [name for name in others if name not in beaten]
    if len(leaders) == 1:
        verdict = Verdict(outcome="winner", winners=leaders, text=f"{best} is fastest")
    elif all(ratio_of(times[one], times[other]).faster == "tie"
             for one, other in combinations(leaders, 2)):
        verdict = Verdict(outcome="tie", winners=leaders, text=f"{listed(leaders)} tie")
    else:
        verdict = Verdict(outcome="none", winners=leaders,
                          text=f"there is no verdict between {listed(leaders)}")

    # The margin is that of the slowest leader over the fastest of the rest.
    if beaten and all(is_clearly_faster(times[name], times[beaten[0]]) for name in leaders):
        lead = ratio_of(times[beaten[0]], times[leaders[-1]])
        each = "each at least " if len(leaders) > 1 else ""
        verdict.margin = lead.value
        verdict.text += f", {each}{ratio_text(lead)} as fast as {beaten[0]}"
    return verdict


def _recommend(results: Results) -> None:
    cases = results.shared_cases(results.contenders)
    if not cases:
        results.finding = "No case ran on every backend, so there is no overall verdict."
        return
    times = {name: geometric_means(results, cases, name) for name in results.contenders}
    verdict = _rank(times)
    results.finding = f"{scope_of(results, cases)}, {verdict.text}."
    if len(times) < 2:
        return
    if verdict.outcome != "none":
        use = "It is a tie: use" if verdict.outcome == "tie" else "Use"
        ways = listed([how_to_choose(results, name) for name in verdict.winners], "or")
        verdict.text = f"{use} {ways}. {results.finding}"
    elif len(times[results.contenders[0]]) < (needed := samples_needed()):
        verdict.text = f"{results.finding} A verdict needs --repetitions {needed} or more."
    else:
        verdict.text = f"{results.finding} More --repetitions may decide it."
    results.recommendation = verdict


def _add_ratios(results: Results) -> None:
    by_speed = sorted(results.results, key=lambda result: result.ns_per_entity.median)
    fastest = {result.key: result for result in reversed(by_speed)}
    for result in results.results:
        best = fastest[result.key]
        result.set_ratio(Ratio(1.0, Interval(1.0, 1.0)) if result is best
                         else ratio_of(result.samples, best.samples))


def _memory_finding(studies: Sequence[MemoryStudy]) -> str:
    """Growth is judged on the second half of the rounds: the first ones fill the free lists."""
    growing = {study.backend: study for study in studies
               if study.held_bytes[-1] > study.held_bytes[(len(study.held_bytes) - 1) // 2]}
    trend = f"grow on {listed(list(growing))}" if growing else "are flat on every backend"
    return f"Over the second half of {len(studies[0].held_bytes)} rounds, the bytes held {trend}."
