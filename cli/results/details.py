"""Prints one case at a time: intervals, memory, frames, counters, and its systems and queries.

Unless the view asks for details, that is only the tables of a user's own code, and the counters.
"""

from ..words import counted, readable_bytes, rounded
from .columns import reference_note
from .phrases import (LEGEND, describe, label_of, mark_of, ratio_text, rounds_note, samples_text,
                      time_text, unit_of)
from .schema import COUNTERS, Case, Part, Result, Results
from .statistics import CONFIDENCE
from .terminal import print_table, print_wrapped
from .view import View

FEW_PARTS = 8
LONGEST_NAME = 36


def print_details(results: Results, view: View) -> None:
    context = results.context
    for case in results.cases:
        row = results.of_case(case)
        if row and (view.details or results.program):
            _print_figures(results, case, list(row.values()), row.get(view.relative_to))
        if row:
            _print_counters(results, case, list(row.values()))
        if view.details or not results.sweeps:
            for kind in ("system", "query"):
                _print_parts(results, case, kind, view)
        if case.why and len(results.cases) > 1 and (view.details or context.counters):
            print_wrapped(f"Why: {case.why}")
    if view.details:
        sources = f", sources {context.source_hash}" if context.source_hash else ""
        print()
        print_wrapped(f"Flags: {context.flags}")
        print_wrapped(f"Commit {context.commit}{sources}, on {context.system}")


def _print_figures(results: Results, case: Case, row: list[Result], base: Result | None) -> None:
    first = row[0]
    base = base or min(row, key=lambda result: result.ns_per_entity.median)
    title = f"{describe(results, case)}: {unit_of(results)}, over"
    heading = ["", "median ", "range" if first.confidence < CONFIDENCE else "95%",
               f"to {base.backend}"]
    if results.program:
        print_wrapped(f"{title} {samples_text(row, 'run', 'runs')}. {LEGEND}")
        heading += ["peak memory"]
    else:
        print()
        print_wrapped(f"{title} {samples_text(row, 'process', 'processes')} of "
                      f"{counted(first.steps, 'step', 'steps')}, {first.warm_up:,} of them warm-up")
        heading += ["bytes", "allocs/step"]
    if any(result.frame_ms for result in row):
        heading += ["frame ms / p99"]
    print_table([heading, *(_figures(results, case, result, base) for result in row)])
    if note := rounds_note(row):
        print(note)
    for result in row if not results.program else []:
        if note := reference_note(results, result.backend, [case]):
            print_wrapped(note)


def _figures(results: Results, case: Case, result: Result, base: Result) -> list[str]:
    time = result.ns_per_entity
    cells = [result.backend, time_text(results, time.median) + mark_of(case, result.backend),
             f"{time_text(results, time.low)}–{time_text(results, time.high)}",
             "1" if base is result else ratio_text(results.ratio(result, base))]
    if results.program:
        cells += [readable_bytes(result.bytes_per_entity) if result.bytes_per_entity > 0 else ""]
    else:
        cells += [f"{result.bytes_per_entity:.0f}", f"{result.allocations_per_step:.0f}"]
    if result.frame_ms:
        cells += [f"{rounded(result.frame_ms.median)} / {rounded(result.frame_ms.p99)}"]
    return cells


def _print_counters(results: Results, case: Case, row: list[Result]) -> None:
    names = [name for name in COUNTERS if name in row[0].counters]
    if not names:
        return
    table = [["", *names]]
    for result in row:
        cells = {name: rounded(count) for name, count in result.counters.items()}
        table.append([result.backend, *(cells.get(name, "") for name in names)])
    print(f"\n{label_of(results, case)}: {results.context.counters} counters, per entity and step")
    print_table(table)


def _costliest_first(results: Results, case: Case, kind: str) -> list[Part]:
    """One of each system or query, from the backend on which it takes longest."""
    parts = [part for part in results.parts if part.kind == kind and part.key == case.key]
    distinct: dict[object, Part] = {}
    for part in sorted(parts, key=lambda part: -part.ms.median):
        distinct.setdefault(part.identity, part)
    return list(distinct.values())


def _print_parts(results: Results, case: Case, kind: str, view: View) -> None:
    parts = _costliest_first(results, case, kind)
    if not parts:
        return
    shown = parts if view.details else parts[:FEW_PARTS]
    table = [[kind, "calls", *results.contenders]]
    for part in shown:
        title = part.where if kind == "query" and part.where else part.name
        if len(title) > LONGEST_NAME:  # the end of a path says most
            title = "…" + title[1 - LONGEST_NAME:]
        cells = {name: rounded(each.ms.median) for name, each in results.of_part(part).items()}
        table.append([title, f"{part.calls:,}",
                      *(cells.get(name, "") for name in results.contenders)])
    rest = f" (--details has all {len(parts)})" if len(shown) < len(parts) else ""
    print(f"\n{label_of(results, case)}: median ms in each {kind}, over all its calls{rest}")
    print_table(table)
    for part in shown:
        if part.why:
            print_wrapped(f"In {part.name}: {part.why}")
