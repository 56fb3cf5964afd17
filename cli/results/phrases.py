"""How cases, times and ratios are put into words, alike in every sentence and table."""

from collections.abc import Sequence

from ..words import counted, rounded
from .schema import FACTORS, CaseKey, Context, Results, Standing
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
    return f"By the geometric mean of {len(cases)} cases"


def ratio_text(ratio: Ratio) -> str:
    """As in "2.10× (2.04–2.21)"."""
    if ratio.interval is None:
        return f"{rounded(ratio.value)}×"
    return f"{rounded(ratio.value)}× ({rounded(ratio.interval.low)}–{rounded(ratio.interval.high)})"


def unit_of(results: Results) -> str:
    return "ms per run" if results.program else "ns per entity"


def time_text(results: Results, ns: float) -> str:
    """A time in the unit of these results."""
    return rounded(ns / 1e6 if results.program else ns)


def machine_text(context: Context) -> str:
    """As in "AMD EPYC, 2 cores; gcc 12.2.0 -O3 -march=native": of the flags, the two in effect."""
    words = [context.compiler]
    for prefix in ("-O", "-march="):
        words += [flag for flag in context.flags.split() if flag.startswith(prefix)][-1:]
    return f"{context.cpu}, {counted(context.cores, 'core', 'cores')}; {' '.join(words)}"
