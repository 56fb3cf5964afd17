"""The sequential rule: which columns need more samples, and what may be said after looking often.

Sampling until an interval happens to exclude 1 finds leads that are not there. So the samples are
judged only at a few looks that are fixed in advance, and the looks share the 5% chance of error
equally (Bonferroni's correction). The intervals of all the looks then hold together, and so the one
that is printed holds wherever the run stopped. docs/method.md has the simulated error rates.

A run uses it like this:

    context.looks = looks_for(repetitions)     # left empty if it will take no further samples
    take `repetitions` rounds of every row
    while time remains, for each row:
        wanted = more_samples({name: samples of each contender}, context.looks)
        take that many more rounds, each with one sample of every wanted column, back to back

Sample i of every column in a row must come from round i: two columns are compared on the rounds
that they share, so that a drift in the machine's speed cancels. The clock or Ctrl-C may stop the
run after any whole round. A column that was once left out is never asked for again.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from statistics import geometric_mean, median

from .statistics import CONFIDENCE, Ratio, Samples, paired_ratio_of, ratio_of, samples_needed

LOOKS = 5
# Unless the user says otherwise: the first rounds, and the seconds that further ones may take.
REPETITIONS = 9
BUDGET = 30


def looks_for(repetitions: int) -> list[int]:
    """The numbers of rounds after which a row is judged. Each is twice the last.

    Empty if the first could decide nothing: whoever asks for so few wants a quick run.
    """
    if repetitions < samples_needed(1 - (1 - CONFIDENCE) / LOOKS):
        return []
    return [repetitions << look for look in range(LOOKS)]


def confidence_at_each(looks: Sequence[int]) -> float:
    return 1 - (1 - CONFIDENCE) / max(len(looks), 1)


def compare(first: Samples, second: Samples, looks: Sequence[int]) -> Ratio:
    """The ratio of two columns of one row, with an interval that allows for the looks."""
    if not looks:
        return ratio_of(first, second)
    shared = min(len(first), len(second))
    # Pairing cancels drift, but among few rounds a single disturbed one would spoil its interval.
    estimate = ratio_of if shared <= looks[0] else paired_ratio_of
    return estimate(first[:shared], second[:shared], confidence_at_each(looks))


def levelled(times: Mapping[str, Samples], looks: Sequence[int]) -> dict[str, list[float]]:
    """A row's samples, with those of further rounds scaled to the machine's speed in the first.

    The columns that went on share each factor, so their ratios stay. Without it, a slow minute
    would set them back against the columns that had stopped.
    """
    scaled = {name: list(samples[:looks[0]]) for name, samples in times.items()}
    for start, end in pairwise(looks):
        later = {name: samples[start:end] for name, samples in times.items() if samples[start:]}
        if later:
            factor = geometric_mean(median(times[name][:looks[0]]) / median(samples)
                                    for name, samples in later.items())
            for name, samples in later.items():
                scaled[name] += [sample * factor for sample in samples]
    return scaled


def unbeaten(times: Mapping[str, Samples], looks: Sequence[int]) -> list[str]:
    """The columns that no other is clearly faster than."""
    beaten = set()
    for one, other in combinations(times, 2):
        faster = compare(times[one], times[other], looks).faster
        if faster in ("first", "second"):
            beaten.add(other if faster == "first" else one)
    # Pairs that were judged on different rounds could beat each other in a circle.
    return [name for name in times if name not in beaten] or list(times)


def undecided(times: Mapping[str, Samples], looks: Sequence[int]) -> list[str]:
    """The unbeaten columns that are not known to tie with all the other unbeaten ones."""
    pairs = [(one, other) for one, other in combinations(unbeaten(times, looks), 2)
             if compare(times[one], times[other], looks).faster != "tie"]
    return [name for name in times if any(name in pair for pair in pairs)]


def more_samples(times: Mapping[str, Samples], looks: Sequence[int]) -> dict[str, int]:
    """How many more samples each column of a row needs before the next look: the same for all.

    `times` holds only the contenders. Empty if the row is decided, or has had its last look.
    Call it again only once those samples are taken.
    """
    taken = max(map(len, times.values()), default=0)
    next_look = next((look for look in looks if look > taken), None)
    wanted = [name for name in undecided(times, looks) if len(times[name]) == taken]
    return dict.fromkeys(wanted, next_look - taken) if next_look and len(wanted) > 1 else {}
