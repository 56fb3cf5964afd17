"""What changed between two runs."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..errors import Failure
from .columns import mark_references, reference_note
from .phrases import describe, ratio_text, time_text, unit_of
from .schema import Context, Result, Results
from .statistics import CONFIDENCE, LARGEST_TIE, Ratio, ratio_of, samples_needed
from .terminal import print_table, print_wrapped

Outcome = Literal["slower", "faster", "unchanged", "suspected", "unknown"]
SHOWN_AS = {"slower": "regression", "faster": "improvement", "suspected": "no verdict"}


class Change(NamedTuple):
    before: Result
    after: Result
    ratio: Ratio  # with a 95% interval
    strict: Ratio  # with one that allows for the number of comparisons

    def outcome(self, threshold: float) -> Outcome:
        if _shows_change(self.strict, threshold):
            return "slower" if self.strict.value > 1 else "faster"
        if _shows_change(self.ratio, threshold):
            return "suspected"
        interval = self.ratio.interval
        is_close = interval and interval.is_within(max(threshold, LARGEST_TIE))
        return "unchanged" if is_close else "unknown"


def _shows_change(ratio: Ratio, threshold: float) -> bool:
    if ratio.interval is None:
        return False
    return ((ratio.interval.low > 1 and ratio.value > 1 + threshold)
            or (ratio.interval.high < 1 and ratio.value < 1 / (1 + threshold)))


def _caches(context: Context) -> str:
    return "emptied before each step (--cold)" if context.cold else "warm"


def _fixed_part(results: Results) -> list[Result]:
    """Further rounds were taken because of what the first showed, so they would bias a test."""
    return [Result.of(result, result.backend, results.first_rounds(result),
                      checksum=result.checksum, layouts=result.layouts)
            if results.context.looks else result for result in results.results]


def print_changes_of_context(before: Context, after: Context) -> None:
    for what, old, new in (("processor", before.cpu, after.cpu),
                           ("compiler", before.compiler, after.compiler),
                           ("list of flags", before.flags, after.flags),
                           ("state of the caches", _caches(before), _caches(after)),
                           ("hash of the sources", before.source_hash, after.source_hash)):
        if old and new and old != new:
            print(f"Note: the {what} changed from '{old}' to '{new}'.")


def print_diff(before: Results, after: Results, threshold: float) -> bool:
    """Ignores changes below that fraction. Returns whether anything is surely slower."""
    earlier = {(result.key, result.backend): result for result in _fixed_part(before)}
    shared = [(old, new) for new in _fixed_part(after)
              if (old := earlier.get((new.key, new.backend)))]
    if not shared:
        raise Failure("the two files have no workload, backend and size in common"
                      if before.results and after.results else
                      "it compares times, and a file from `memory` has none; use `show` on each")

    # Bonferroni's correction: the results share one 5% chance of a false alarm.
    confidence = 1 - (1 - CONFIDENCE) / len(shared)
    changes = [Change(old, new, ratio_of(new.samples, old.samples),
                      ratio_of(new.samples, old.samples, confidence)) for old, new in shared]
    remedy = (f"with {len(shared)} compared, both runs need "
              f"--repetitions {samples_needed(confidence)}")
    if not any(change.ratio.interval for change in changes):
        raise Failure(f"no result has enough samples to show a change; {remedy}")

    print_changes_of_context(before.context, after.context)
    mark_references(after)
    _print_changes(after, changes, threshold)
    for what, count in {
        "only in the first file": len(before.results) - len(shared),
        "only in the second file": len(after.results) - len(shared),
        f"with too few samples to prove a change ({remedy})":
            sum(change.strict.interval is None for change in changes),
        "whose checksum changed, so that the work may differ":
            sum(old.checksum != new.checksum for old, new in shared),
        "whose layouts changed":
            sum(bool(old.layouts) and old.layouts != new.layouts for old, new in shared),
    }.items():
        if count:
            print(f"Results {what}: {count}.")
    counts = Counter(change.outcome(threshold) for change in changes)
    print(f"{len(shared)} compared: {counts['slower']} slower, {counts['faster']} faster, "
          f"{counts['unchanged']} unchanged, {counts['suspected'] + counts['unknown']} with no "
          "verdict.")
    return counts["slower"] > 0


def _print_changes(results: Results, changes: Sequence[Change], threshold: float) -> None:
    rows = [[describe(results, change.after), change.after.backend,
             time_text(results, change.before.ns_per_entity.median),
             time_text(results, change.after.ns_per_entity.median),
             ratio_text(change.ratio), f"{change.ratio.value - 1:+.1%}", SHOWN_AS[outcome]]
            for change in changes if (outcome := change.outcome(threshold)) in SHOWN_AS]
    if rows:
        print(f"Median {unit_of(results)}")
        print_table([["case", "backend", "before", "after", "ratio (95%)", "change", ""], *rows],
                    numbers=slice(2, 6))
    for name in dict.fromkeys(row[1] for row in rows):
        if name in results.columns and (note := reference_note(results, name)):
            print_wrapped(note)
