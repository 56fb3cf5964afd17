"""How much of a gap between backends is their layout, and how much their fast paths.

A run with --layout-only times each case again with every fast path off. The gap that remains is the
layout's, and the rest of the whole gap, as a factor, is that of the fast paths.
"""

from collections.abc import Iterator, Sequence

from ..words import rounded
from .phrases import ratio_text
from .ranking import mean_of_each_round, means_of
from .schema import Case, CaseKey, Compared, Gap, Results
from .sequential import compare
from .statistics import ratio_of


def gaps_of(results: Results) -> Iterator[Gap]:
    """From the overall leader to each other backend, and then from the fastest of each case."""
    overall = results.recommendation
    cases = results.shared_cases(results.contenders)
    if overall and overall.winners and len(cases) > 1:
        yield from _gaps(results, cases, overall.winners[0], None)
    for case in results.cases:
        if case.winners:
            yield from _gaps(results, [case], case.winners[0], CaseKey(**case.key_fields()))


def _gaps(results: Results, cases: Sequence[Case], faster: str,
          key: CaseKey | None) -> Iterator[Gap]:
    rows = [results.of_contenders(case) for case in cases]
    names = [name for name in results.contenders
             if all(name in row and row[name].layout_only for row in rows)]
    if faster not in names:
        return
    times, looks = means_of(results, cases, names)
    bare = {name: mean_of_each_round([row[name].layout_only for row in rows]) for name in names}
    for slower in names:
        if slower != faster:
            gap = Gap(case=key, faster=faster, slower=slower, layout=Compared())
            gap.set_ratio(compare(times[slower], times[faster], looks))
            gap.layout.set_ratio(ratio_of(bare[slower], bare[faster]))
            gap.fast_paths = gap.ratio / gap.layout.ratio
            yield gap


def product_text(gap: Gap) -> str:
    """The layout's factor, times that of the fast paths."""
    return f"{rounded(gap.layout.ratio)} × {rounded(gap.fast_paths)}"


def share_text(results: Results) -> str:
    """The narrowest overall gap, or how to measure it. Empty where that cannot be done."""
    gaps = [gap for gap in results.gaps if not gap.case or len(results.cases) == 1]
    if gaps:
        gap = min(gaps, key=lambda gap: gap.ratio)
        return (f"Of {gap.faster}'s {rounded(gap.ratio)}× over {gap.slower}, layout gives "
                f"{ratio_text(gap.layout.get_ratio())} and fast paths {rounded(gap.fast_paths)}×.")
    if results.gaps or results.program or results.sweeps or len(results.contenders) < 2:
        return ""
    return "A gap is part layout and part fast paths, like prefetching: --layout-only shows each."


def owners_of(results: Results) -> dict[str, list[str]]:
    """Each fast path, and the columns that have it."""
    owners: dict[str, list[str]] = {}
    for column in results.backends:
        for path in column.fast_paths:
            owners.setdefault(path, []).append(column.name)
    return owners
