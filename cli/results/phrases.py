"""How cases, times and ratios are put into words, alike in every sentence and table."""

from collections.abc import Sequence

from ..words import counted, rounded
from .schema import FACTORS, CaseKey, Context, Result, Results, Standing
from .statistics import Ratio

LEGEND = "* fastest backend, = tie, ? no verdict"


def mark_of(standing: Standing, column: str) -> str:
    """What follows a column's time in a table: a sign from the legend, or a space."""
    marks = {"winner": "*", "tie": "=", "none": "?", "alone": " "}
    return marks[standing.outcome] if column in standing.winners else " "


def describe(results: Results, case: CaseKey) -> str:
    """As in "parallel (100,000 entities, threads 2)", or a program's name."""
    if results.program:
        return case.workload
    settings = [counted(case.entities, "entity", "entities")]
    for name, value in sorted(case.params.items()):
        is_clutter = len(case.params) > 2 and name in FACTORS and value == FACTORS[name].default
        if not is_clutter:
            settings.append(f"{name} {value}")
    return f"{case.workload} ({', '.join(settings)})"


def label_of(results: Results, case: CaseKey) -> str:
    """A case's workload, and only those of its factors that differ among that workload's cases."""
    others = [other.settings for other in results.cases if other.workload == case.workload]
    differing = [f"{value:,}" if name == "entities" else f"{name}={value}"
                 for name, value in case.settings.items()
                 if any(other.get(name, 0) != value for other in others)]
    return " ".join([case.workload, *differing])


def scope_of(results: Results, cases: Sequence[CaseKey]) -> str:
    if len(cases) == 1:
        return f"On {describe(results, cases[0])}"
    if len(cases) < len(results.cases):
        return f"Over {len(cases)} of the {len(results.cases)} rows"
    return "Over both rows" if len(cases) == 2 else f"Over all {len(cases)} rows"


def ratio_text(ratio: Ratio) -> str:
    """As in "2.10× (2.04–2.21)"."""
    if ratio.interval is None:
        return f"{rounded(ratio.value)}×"
    return f"{rounded(ratio.value)}× ({rounded(ratio.interval.low)}–{rounded(ratio.interval.high)})"


def range_text(low: float, high: float) -> str:
    """As in "0.86–1.21"."""
    return "–".join(f"{end:.2f}" if 0.1 < end < 1 else rounded(end) for end in (low, high))


def samples_text(results: Sequence[Result], one: str, many: str) -> str:
    """As in "9 runs", or "9 to 36 runs"."""
    counts = [len(result.samples) for result in results] or [0]
    least = f"{min(counts)} to " if min(counts) < max(counts) else ""
    return least + counted(max(counts), one, many)


def rounds_note(row: Sequence[Result]) -> str:
    """Why a ratio may not be that of the two medians beside it."""
    is_unequal = len({len(result.samples) for result in row}) > 1
    return "Each ratio is over the rounds that both columns ran." if is_unequal else ""


def unit_of(results: Results) -> str:
    return "ms per run" if results.program else "ns per entity"


def time_text(results: Results, ns: float) -> str:
    """A time in the unit of these results."""
    return rounded(ns / 1e6 if results.program else ns)


def flags_in_effect(context: Context) -> list[str]:
    """Of those that choose the optimisation and the instructions, the last of each."""
    return [flag for prefix in ("-O", "-march=", "-mcpu=", "-mavx")
            for flag in [each for each in context.flags.split() if each.startswith(prefix)][-1:]]


def machine_text(context: Context) -> str:
    """As in "AMD EPYC, 2 cores; gcc 12.2.0 -O2"."""
    words = [context.compiler, *flags_in_effect(context)]
    return f"{context.cpu}, {counted(context.cores, 'core', 'cores')}; {' '.join(words)}"
