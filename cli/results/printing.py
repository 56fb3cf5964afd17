"""Results as text for the terminal.

By default that is one table of times, a key to its columns and the summary: within 40 lines of 100
characters for the default run.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest

from ..words import readable_bytes, rounded
from .columns import BRIEF, description_of, key_text
from .details import print_details
from .fast_paths import owners_of, product_text
from .phrases import LEGEND, label_of, machine_text, mark_of, ratio_text
from .reasons import footnote_text, letters_of
from .schema import Case, Column, MemoryStudy, Point, Result, Results, Sweep
from .strengths import LAYOUTS
from .summary import is_survey, range_key
from .terminal import print_table, print_wrapped
from .view import View


def print_results(results: Results, view: View = View()) -> None:
    print_wrapped(machine_text(results.context))
    if not results.complete:
        print("This run was interrupted, and has fewer samples or rows than were asked for.")
    for warning in results.warnings:
        print_wrapped(warning)
    if results.memory:
        _print_memory(results.memory)
    if results.cases and not results.program:
        _print_times(results)
        if view.relative_to and not view.details:
            _print_ratios(results, view.relative_to)
        if results.gaps:
            _print_gaps(results)
        if results.gaps or view.details:
            _print_fast_paths(results)
    if results.cases:
        print_details(results, view)
    _print_key(results, view)
    for sweep in results.sweeps:
        if len(sweep.factors) == 2:
            _print_winner_map(sweep)
    # A warning, or the longer answer of an upset, takes this line's place among the 40.
    is_upset = results.recommendation and results.recommendation.hinges_on
    if not (is_survey(results) and (results.warnings or is_upset)):
        print()
    for sentence in _sentences(results, view):
        # One that ends in a command keeps that on one line, to be pasted.
        words, lead, command = sentence.partition(", run:")
        print_wrapped(words + lead)
        if lead:
            print(f"   {command}")


def print_columns(columns: Sequence[Column]) -> None:
    width = max((len(column.name) for column in columns), default=0) + 2
    for column in columns:
        print_wrapped(column.name.ljust(width) + description_of(column), width)


def _print_key(results: Results, view: View) -> None:
    """A line on each column, or if the summary introduces most of them, a paragraph on the rest."""
    columns = [column.copy(update={"description": key_text(results, column)})
               for column in results.backends if results.cases or column.kind == "reference"]
    if view.details or not is_survey(results):
        if columns:
            print()
            print_columns(columns)
        return
    introduced = {"objects", *(name for names in LAYOUTS.values() for name in names)}
    entries = [f"{column.name}: {BRIEF.get(column.name, column.description)}."
               for column in columns if column.name not in introduced]
    if text := " ".join([*entries, range_key(results)]).strip():
        print_wrapped(text)


def _print_grid(results: Results, cell_of: Callable[[Case, Result], str],
                columns: Sequence[str] = ()) -> None:
    """A row for each case, by kind of work. A cell ends in its mark, or a space."""
    columns = columns or results.columns
    groups = results.cases_by_work()
    table = [["work", "workload", *(f"{name} " for name in columns)]]
    for work, cases in groups.items():
        for case in cases:
            cells = {name: cell_of(case, result) for name, result in results.of_case(case).items()}
            table.append([(work or "other") if case is cases[0] else "", label_of(results, case),
                          *(cells.get(name, "") for name in columns)])
    if len(groups) == 1:
        print_table([row[1:] for row in table], gap=" ")
    else:
        print_table(table, numbers=slice(2, None), gap=" ")


def _print_times(results: Results) -> None:
    letters = letters_of(results)

    def cell_of(case: Case, result: Result) -> str:
        name = result.backend
        width = max((len(each) for (_, column), each in letters.items() if column == name),
                    default=1)
        mark = letters.get((case.key, name)) or mark_of(case, name)
        return rounded(result.ns_per_entity.median) + mark.ljust(width)

    print_wrapped(f"Median ns per entity{_size_text(results.cases)}. {LEGEND}")
    _print_grid(results, cell_of)
    if letters and not is_survey(results):
        print_wrapped(footnote_text(results))


def _print_gaps(results: Results) -> None:
    gaps = {(gap.case.key, gap.slower): gap for gap in results.gaps if gap.case}

    def cell_of(case: Case, result: Result) -> str:
        if gap := gaps.get((case.key, result.backend)):
            return f"{product_text(gap)} "
        return "1 " if case.winners[:1] == [result.backend] else ""

    print("\nTime over that of the fastest backend, as two factors: layout × fast paths")
    _print_grid(results, cell_of, results.contenders)


def _print_fast_paths(results: Results) -> None:
    if owners := owners_of(results):
        worlds = [column.name for column in results.backends
                  if column.kind in ("backend", "reference")]
        print()
        print_table([["fast path", *worlds]] + [
            [path, *("yes" if name in names else "-" for name in worlds)]
            for path, names in owners.items()])


def _print_ratios(results: Results, relative_to: str) -> None:
    bases = results.of_column(relative_to)

    def cell_of(case: Case, result: Result) -> str:
        if (base := bases.get(case.key)) is None:
            return ""
        return "1 " if base is result else f"{ratio_text(results.ratio(result, base))} "

    print(f"\nRatio of time to {relative_to}, with its 95% interval")
    _print_grid(results, cell_of)


def _size_text(cases: Sequence[Case]) -> str:
    """The usual size and the exceptions, as in " at 100,000 (life 900)". Rows show two sizes."""
    sizes = {case.workload: case.entities for case in cases}
    if any(case.entities != sizes[case.workload] for case in cases):
        return ""
    [(usual, _)] = Counter(sorted(sizes.values())).most_common(1)
    others = [f"{name} {size:,}" for name, size in sorted(sizes.items()) if size != usual]
    return f" at {usual:,}" + (f" ({', '.join(others)})" if others else "")


def _print_winner_map(sweep: Sweep) -> None:
    def lines_of(point: Point) -> list[str]:
        lines = [name + mark_of(point, name).strip(" *") for name in point.winners]
        if not point.margin:
            return lines
        return [*lines, f"{rounded(point.margin)}×" + " the rest" * (len(lines) > 1)]

    across, down = sweep.factors
    cells = {tuple(point.at): lines_of(point) for point in sweep.points}
    heading = [f"{down.name} \\ {across.name}", *(f"{x:,}" for x in across.values)]
    table: list[Sequence[str]] = [heading]
    for y in down.values:
        table += zip_longest([f"{y:,}"], *(cells.get((x, y), []) for x in across.values),
                             fillvalue="")
    print(f"\nThe fastest on {sweep.workload}, and the lead over the rest. = tie, ? no verdict")
    print_table(table, numbers=slice(0))


def _print_memory(studies: Sequence[MemoryStudy]) -> None:
    def stages(rounds: list[int]) -> str:
        return " / ".join(readable_bytes(rounds[at]) for at in (0, (len(rounds) - 1) // 2, -1))

    print("\nAfter the first / middle / last round of create, query and destroy")
    print_table([["backend", "entities", "held by the World", "taken from the system"]] + [
        [study.backend, f"{study.entities:,}", stages(study.held_bytes), stages(study.heap_bytes)]
        for study in studies])
    print()
    print_table([["backend", "entities", "allocations per steady frame",
                  "bytes per entity beyond its data, after shrinkToFit()"]] + [
        [study.backend, f"{study.entities:,}", rounded(study.steady_frame_allocations),
         rounded(study.overhead_bytes_per_entity)] for study in studies])


def _sentences(results: Results, view: View) -> list[str]:
    lines = [f"{absent.backend} is left out. {absent.reason}" for absent in results.left_out]
    if view.pair and len(results.cases) > 1:
        lines += [pair.text for pair in results.pairs if pair.case]
    # In a long run of built-in workloads, the notes would bury the answer.
    is_long = len(results.workloads) > 8 and results.workloads[0].built_in
    if view.details or not is_long:
        lines += results.notes
    if view.details:
        lines += [verdict.text for verdict in results.by_work or []]
    lines += [crossover.text for sweep in results.sweeps for crossover in sweep.crossovers]
    return lines + [line for line in dict.fromkeys(results.summary) if line not in lines]
