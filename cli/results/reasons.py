"""What the catalogue says of a workload, given only where the measurement agrees with it."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from string import ascii_lowercase
from typing import NamedTuple

from ..words import listed
from .schema import Case, Key, Results


class Reason(NamedTuple):
    clause: str
    is_strength: bool  # of the faster column; or else it is a weakness of the slower

    def after(self, slower: Sequence[str]) -> str:
        """Completes "dod beats "."""
        link = ("because it" if self.is_strength else
                "which" if len(slower) == 1 else "each of which")
        return f"{listed(slower)}, {link} {self.clause}"


def beats(results: Results, case: Case, faster: str, slower: str) -> bool:
    row = results.of_case(case)
    return (faster in row and slower in row
            and results.ratio(row[faster], row[slower]).faster == "first")


def reason_for(results: Results, case: Case, faster: str, slower: str,
               strength_first: bool = False) -> Reason | None:
    """None unless `faster` is clearly the faster.

    A weakness is the surer reason, since the slower column may share the other's strength.
    """
    if not beats(results, case, faster, slower):
        return None
    workload = results.workload_of(case)
    strengths, weaknesses = workload.strengths, workload.weaknesses
    reasons = []
    if slower in weaknesses and weaknesses[slower] != weaknesses.get(faster):
        reasons.append(Reason(weaknesses[slower], is_strength=False))
    if faster in strengths and (slower not in strengths
                                or strength_first and strengths[slower] != strengths[faster]):
        reasons.append(Reason(strengths[faster], is_strength=True))
    return reasons[-1 if strength_first else 0] if reasons else None


def shortcuts_in(results: Results, case: Case) -> Iterator[tuple[str, str]]:
    """Each column that is spared some work and has a lower time than any backend, with how."""
    row = results.of_case(case)
    times = [result.ns_per_entity.median for result in results.of_contenders(case).values()]
    for name, shortcut in results.workload_of(case).shortcuts.items():
        if name in row and times and row[name].ns_per_entity.median < min(times):
            yield name, shortcut


def footnotes_of(results: Results) -> dict[str, str]:
    """A letter for each way in which a column was spared work on a row that it won."""
    ways = dict.fromkeys(way for cases in results.cases_by_work().values() for case in cases
                         for _, shortcut in shortcuts_in(results, case)
                         for way in shortcut.split(" and "))
    return dict(zip(ways, cycle(ascii_lowercase)))


def letters_of(results: Results) -> dict[tuple[Key, str], str]:
    """By case and column, the letters that follow its time in a table."""
    letters = footnotes_of(results)
    return {(case.key, name): "".join(sorted(letters[way] for way in shortcut.split(" and ")))
            for case in results.cases for name, shortcut in shortcuts_in(results, case)}


def footnote_text(results: Results, subject: str = "a column") -> str:
    notes = [f"({letter}) {way}" for way, letter in footnotes_of(results).items()]
    return f"Where lettered, {subject} {', '.join(notes)}." if notes else ""
