"""Findings that compare one row with another, where the table compares only columns."""

from collections.abc import Iterator

from ..words import counted, listed, rounded
from .phrases import describe, ratio_text
from .schema import CaseKey, Result, Results
from .statistics import CONFIDENCE, Ratio, ratio_of


def notes_on(results: Results) -> Iterator[str]:
    if any(result.confidence < CONFIDENCE for result in results.results):
        yield "With fewer than six repetitions, a time has only its range, and no 95% interval."
    if results.contenders and not results.program:
        for notes in (_variants, _threads, _optimize, _published_claim, _steps):
            yield from notes(results)
    yield from _components(results)


def _across_rows(results: Results, above: Result, below: Result) -> Ratio:
    return ratio_of(results.first_rounds(above), results.first_rounds(below))


def _ratios(results: Results, above: CaseKey, below: CaseKey) -> str:
    """Each backend's time on one case over its time on another: "dod 1.02× (0.99–1.04), doo …"."""
    top, bottom = results.of_contenders(above), results.of_contenders(below)
    return listed([f"{name} {ratio_text(_across_rows(results, top[name], bottom[name]))}"
                   for name in top if name in bottom])


def _variants(results: Results) -> Iterator[str]:
    originals = {workload.name: workload.variant_of for workload in results.workloads}
    for case in results.cases:
        # The original at the same size, with the same values of the factors that it reads.
        for plain in results.cases:
            if (plain.workload == originals.get(case.workload)
                    and plain.settings.items() <= case.settings.items()):
                yield (f"Time of {describe(results, case)} against {plain.workload}: "
                       f"{_ratios(results, case, plain)}.")
                break


def _threads(results: Results) -> Iterator[str]:
    for case in results.cases:
        if case.params.get("threads", 1) == 1:
            continue
        serial = case.copy(update={"params": case.params | {"threads": 1}})
        if speed_ups := _ratios(results, serial, case):
            yield f"Speed-up of {describe(results, case)} over one thread: {speed_ups}."


def _optimize(results: Results) -> Iterator[str]:
    for result in results.results:
        if result.workload != "optimize":
            continue
        before, after = (
            results.of_case(CaseKey(workload=name, entities=result.entities)).get(result.backend)
            for name in ("aged", "aged_optimized"))
        if before and after and _across_rows(results, after, before).faster == "first":
            cost = result.ns_per_entity.median
            gain = before.ns_per_entity.median - after.ns_per_entity.median
            yield (f"On {result.backend} at {result.entities:,} entities, optimize() costs "
                   f"{rounded(cost)} ns per entity and saves {rounded(gain)} in each pass, so it "
                   f"pays for itself in {rounded(cost / gain)} passes.")


def _published_claim(results: Results) -> Iterator[str]:
    """Cox et al. (CGVC 2025) timed frames of the Game of Life at 100 to 50,000 cells.

    They found archetypes faster than sparse sets at the larger sizes. Only that claim is judged, at
    those sizes.
    """
    for case in results.cases:
        row = results.of_case(case) if case.workload == "life" else {}
        tables, sets = row.get("archetype"), row.get("sparse-set") or row.get("dod-sparse")
        if not tables or not sets:
            continue
        ratio = results.ratio(tables, sets)
        if 10_000 <= case.entities <= 50_000:
            outcome = {"first": "agrees", "second": "disagrees"}.get(ratio.faster, "cannot tell")
        else:
            outcome = "is no test of that, as --entities 50k would be"
        yield ("Cox et al. found archetypes faster than sparse sets on the larger of their boards, "
               f"up to 50,000 cells. {describe(results, case)} {outcome}: archetype's time is "
               f"{ratio_text(ratio)} that of {sets.backend}.")


def _steps(results: Results) -> Iterator[str]:
    """How many steps run depends on the size, which matters if a user's steps are not all alike."""
    for workload in results.workloads:
        runs = dict.fromkeys((result.steps, result.entities) for result in results.results
                             if result.workload == workload.name)
        if not workload.built_in and len({steps for steps, _ in runs}) > 1:
            counts = [f"{steps:,} at {counted(size, 'entity', 'entities')}" for steps, size in runs]
            yield (f"{workload.name} ran different numbers of steps: {listed(counts)}. "
                   "If its work changes over time, give --frames.")


def _components(results: Results) -> Iterator[str]:
    """For a user's own code. The built-in workloads would bury the table under their tags."""
    for workload in results.workloads:
        if workload.components and not workload.built_in:
            split = listed([each.name for each in workload.components if each.split])
            whole = [each for each in workload.components if not each.split]
            reasons = [f" {each.name} {each.why_whole}." for each in whole if each.why_whole]
            yield (f"In {workload.name}, dod split {split or 'no component'} by field, "
                   f"and kept {listed([each.name for each in whole]) or 'none'} whole."
                   + "".join(reasons))
