"""Results as text for the terminal.

By default that is one table of times, a line on each column and the summary: within 40 lines of
100 characters for the default run.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from ..words import listed, readable_bytes, rounded
from .columns import description_of
from .details import print_details
from .phrases import LEGEND, label_of, machine_text, mark_of, ratio_text
from .schema import Case, Column, MemoryStudy, Result, Results, Sweep
from .statistics import ratio_of
from .terminal import print_table, print_wrapped
from .view import View


def print_results(results: Results, view: View = View()) -> None:
    print_wrapped(machine_text(results.context))
    if results.memory:
        _print_memory(results.memory)
    if results.cases:
        if not results.program:
            _print_times(results)
            if view.relative_to and not view.details:
                _print_ratios(results, view.relative_to)
        print_details(results, view)
        print()
        print_columns(results.backends)
    for sweep in results.sweeps:
        if len(sweep.factors) == 2:
            _print_winner_map(sweep)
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


def _print_grid(results: Results, cell_of: Callable[[Case, Result], str]) -> None:
    """A row for each case. A cell ends in its mark, or a space."""
    table = [["workload", *(f"{name} " for name in results.columns)]]
    for case in results.cases:
        cells = {name: cell_of(case, result) for name, result in results.of_case(case).items()}
        table.append([label_of(results, case), *(cells.get(name, "") for name in results.columns)])
    print_table(table, gap=" ")


def _print_times(results: Results) -> None:
    print_wrapped(f"Median ns per entity{_size_text(results.cases)}. {LEGEND}")
    _print_grid(results, lambda case, result:
                rounded(result.ns_per_entity.median) + mark_of(case, result.backend))


def _print_ratios(results: Results, relative_to: str) -> None:
    bases = results.of_column(relative_to)

    def cell_of(case: Case, result: Result) -> str:
        if (base := bases.get(case.key)) is None:
            return ""
        return "1 " if base is result else f"{ratio_text(ratio_of(result.samples, base.samples))} "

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
    across, down = sweep.factors
    undecided = {"tie": "tie", "none": "no verdict"}
    cells = {tuple(point.at): undecided.get(point.outcome, listed(point.winners))
             for point in sweep.points}
    table = [[f"{down.name} \\ {across.name}", *(f"{x:,}" for x in across.values)]]
    table += [[f"{y:,}", *(cells.get((x, y), "") for x in across.values)] for y in down.values]
    print(f"\nThe winner on {sweep.workload}")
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
    lines += [crossover.text for sweep in results.sweeps for crossover in sweep.crossovers]
    return lines + [line for line in dict.fromkeys(results.summary) if line not in lines]
