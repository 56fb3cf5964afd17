"""What a reader must know before the table: a noisy machine, an unusual build, and so on."""

from collections.abc import Iterator
from statistics import median, quantiles

from .phrases import flags_in_effect
from .schema import Results
from .statistics import CONFIDENCE, SMALLEST_LEAD

USUAL_FLAGS = ["-O2"]
MOST_UNDECIDED = 1 / 5


def warnings_on(results: Results) -> Iterator[str]:
    if noise := noise_text(results):
        yield noise
    flags = flags_in_effect(results.context)
    if results.cases and not results.program and flags and flags != USUAL_FLAGS:
        yield (f"Built with {' '.join(flags)}. The usual build is -O2 with no -march, and may rank "
               "them otherwise.")
    if results.context.cold:
        yield "The caches were emptied before each step (--cold)."
    if results.earlier_finding:
        yield ("This file is from an earlier release, and its samples were judged again. It said: "
               f"“{results.earlier_finding}”")


def noise_text(results: Results) -> str:
    """Empty unless many rows are undecided, and their samples are scattered."""
    undecided = [case for case in results.cases if case.outcome == "none" and case.winners]
    leaders = [result for case in undecided for name, result in results.of_case(case).items()
               if name in case.winners and result.confidence >= CONFIDENCE
               and len(result.samples) > 1]
    if not leaders or len(undecided) <= MOST_UNDECIDED * len(results.cases):
        return ""
    spread = median((high - low) / 2 / middle for low, middle, high in
                    (quantiles(result.samples) for result in leaders))
    if spread <= SMALLEST_LEAD:
        return ""
    rows = f"{len(undecided)} of {len(results.cases)} rows" if len(results.cases) > 1 else "this"
    return (f"The machine was too noisy to decide {rows}: times vary by ±{spread:.0%}. "
            "Close other programs.")
