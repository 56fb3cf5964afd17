"""From samples to verdicts and sentences. The terminal and the report only show these."""

from collections.abc import Iterator, Sequence
from statistics import median

from ..words import listed
from .causes import add_causes
from .columns import description_of, how_to_choose, mark_references
from .conditions import noise_text, warnings_on
from .fast_paths import gaps_of
from .notes import notes_on
from .pairs import pairs_of
from .phrases import describe, scope_of
from .ranking import rank, rank_overall
from .schema import Estimate, MemoryStudy, Results, WorkVerdict
from .sequential import levelled
from .statistics import Interval, Ratio, coverage, median_interval, samples_needed
from .summary import summary_of
from .sweeps import add_sweeps


def analyse(results: Results, swept: Sequence[str] = ()) -> None:
    """Fills in the verdicts, the sweeps over those factors, the finding and the notes.

    A run does this once, and its file keeps them.
    """
    mark_references(results)
    results.by_work = []
    if results.memory:
        results.finding = _memory_finding(results.memory)
    if not results.cases:
        return
    _allow_for_looks(results)
    _judge_cases(results)
    _recommend(results)
    if swept:
        add_sweeps(results, swept)
    results.notes += notes_on(results)


def explain(results: Results, pair: Sequence[str] = ()) -> None:
    """Fills in what follows from the samples and the verdicts: ratios, pairs, causes and summary.

    It can be done again, and to a file of an earlier release. `pair` is two columns, or empty.
    """
    if results.by_work is None:
        _judge_again(results)
    for column in results.backends:
        column.description = description_of(column)
    _add_ratios(results)
    results.pairs = pairs_of(results, pair)
    results.gaps = list(gaps_of(results))
    add_causes(results)
    results.warnings = list(warnings_on(results))
    results.summary = summary_of(results, pair)


def _judge_again(results: Results) -> None:
    """An earlier release let references win, and recommended on a mean alone.

    Its samples are as good as ever, so they are judged by today's rules, and its finding is quoted.
    """
    results.by_work = []
    if results.program:
        return
    earlier, contenders = results.finding, results.contenders
    mark_references(results)
    if not results.cases:
        return
    if results.contenders != contenders:
        _judge_cases(results)
    if not results.sweeps:
        _recommend(results)
    elif results.contenders != contenders:
        _recommend(results)
        add_sweeps(results, [axis.name for axis in results.sweeps[0].factors])
    if earlier and earlier != results.finding:
        results.earlier_finding = earlier


def _allow_for_looks(results: Results) -> None:
    """Makes a row's times comparable, though its columns ran different numbers of rounds.

    Their level then rests on the first rounds, and so does each interval.
    """
    for case in results.cases if results.context.looks else ():
        row = results.of_case(case)
        times = levelled({name: result.samples for name, result in row.items()},
                         results.context.looks)
        for name, result in row.items():
            first, time = results.first_rounds(result), median(times[name])
            low, high = median_interval(first)
            result.ns_per_entity = Estimate(median=time, low=min(low, time), high=max(high, time))
            result.confidence = coverage(len(first))


def _judge_cases(results: Results) -> None:
    for case in results.cases:
        verdict = rank({name: result.samples for name, result in
                        results.of_contenders(case).items()}, results.context.looks)
        case.outcome, case.winners, case.margin = verdict.outcome, verdict.winners, verdict.margin
        case.finding = f"On {describe(results, case)}, {verdict.text}."


def _recommend(results: Results) -> None:
    results.recommendation = None
    cases = results.shared_cases(results.contenders)
    if not cases:
        results.finding = "No case ran on every backend, so there is no overall verdict."
        return
    verdict = rank_overall(results, cases, results.contenders)
    results.finding = f"{scope_of(results, cases)}, {verdict.text}."
    if len(results.contenders) < 2:
        return
    samples = min(len(result.samples) for result in results.of_contenders(cases[0]).values())
    if verdict.outcome != "none":
        use = "It is a tie: use" if verdict.outcome == "tie" else "Use"
        verdict.text = f"{use} {how_to_choose(results, verdict.winners)}. {results.finding}"
    elif verdict.hinges_on:
        verdict.text = (f"No backend is best overall: choose by your work, with "
                        f"{how_to_choose(results, [])}. {results.finding}")
    elif samples < (needed := samples_needed()):
        verdict.text = f"{results.finding} A verdict needs --repetitions {needed} or more."
    else:
        is_sequential = results.context.looks and len(cases) == 1
        more = "A larger --budget" if is_sequential else "More --repetitions"
        remedy = "" if noise_text(results) else f" {more} may decide it."
        verdict.text = (f"{results.finding}{remedy} "
                        f"Choose with {how_to_choose(results, verdict.winners)}.")
    results.recommendation = verdict
    results.by_work = list(_by_work(results))


def _by_work(results: Results) -> Iterator[WorkVerdict]:
    shared = results.shared_cases(results.contenders)
    for work in results.cases_by_work():
        if work and (cases := [case for case in shared if results.workload_of(case).work == work]):
            verdict = rank_overall(results, cases, results.contenders)
            yield WorkVerdict(**verdict.dict() | {"text": f"At {work}, {verdict.text}."}, work=work)


def _add_ratios(results: Results) -> None:
    by_speed = sorted(results.results, key=lambda result: result.ns_per_entity.median)
    fastest = {result.key: result for result in reversed(by_speed)}
    for result in results.results:
        best = fastest[result.key]
        result.set_ratio(Ratio(1.0, Interval(1.0, 1.0)) if result is best
                         else results.ratio(result, best))


def _memory_finding(studies: Sequence[MemoryStudy]) -> str:
    """Growth is judged on the second half of the rounds: the first ones fill the free lists."""
    growing = {study.backend: study for study in studies
               if study.held_bytes[-1] > study.held_bytes[(len(study.held_bytes) - 1) // 2]}
    trend = f"grow on {listed(list(growing))}" if growing else "are flat on every backend"
    return f"Over the second half of {len(studies[0].held_bytes)} rounds, the bytes held {trend}."
