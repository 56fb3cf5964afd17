"""All the statistics, as docs/method.md describes them.

Timings are skewed by whatever else the machine does, so nothing here assumes a distribution:
everything comes from the order of the samples. Nothing is random, either. A list of samples is
never empty, and all are above zero.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations_with_replacement, count
from statistics import median
from typing import Literal, NamedTuple

Samples = Sequence[float]

# "none" is no verdict: the data would fit a lead as well as a tie.
Faster = Literal["first", "second", "tie", "none"]

CONFIDENCE = 0.95
# A lead must be surely larger than this: moving a loop in the executable changes its time as much.
SMALLEST_LEAD = 0.03
# A tie is a finding too: the difference must be surely smaller than this.
LARGEST_TIE = 0.10

_MOST_PAIRS_COUNTED_EXACTLY = 625


class Interval(NamedTuple):
    low: float
    high: float

    def is_within(self, fraction: float) -> bool:
        """Whether it lies within that fraction of 1, in both directions."""
        return self.low >= 1 / (1 + fraction) and self.high <= 1 + fraction


class Ratio(NamedTuple):
    """The first median over the second."""

    value: float
    interval: Interval | None  # None if the samples are too few for any

    @property
    def faster(self) -> Faster:
        if self.interval is None:
            return "none"
        if self.interval.high < 1 / (1 + SMALLEST_LEAD):
            return "first"
        if self.interval.low > 1 + SMALLEST_LEAD:
            return "second"
        return "tie" if self.interval.is_within(LARGEST_TIE) else "none"


def percentile(samples: Samples, fraction: float) -> float:
    """The smallest sample that at least `fraction` of all samples do not exceed."""
    return sorted(samples)[max(math.ceil(fraction * len(samples)), 1) - 1]


def coverage(size: int) -> float:
    """The chance that median_interval, given that many samples, holds the true median."""
    return min(CONFIDENCE, 1 - 2 * 0.5**size)


def median_interval(samples: Samples) -> Interval:
    """Samples too few to reach the confidence, as five are for 95%, give their whole range."""
    ordered, size = sorted(samples), len(samples)
    if 1 - 2 * 0.5**size < CONFIDENCE:
        return Interval(ordered[0], ordered[-1])

    # Each sample falls below the true median like a fair coin. The interval from the rank-th
    # smallest to the rank-th largest misses if fewer than `rank` fall on one side.
    covers = 1 - 2 * 0.5**size
    for rank in count(1):
        lost_at_next_rank = 2 * math.comb(size, rank) / (1 << size)
        if covers - lost_at_next_rank < CONFIDENCE:
            break
        covers -= lost_at_next_rank

    # That covers anything from 95 to 99%, so one more sample could widen it. Moving each end part
    # of the way to the next sample gives 95% for every size (Hettmansperger and Sheather's rule).
    spare = (covers - CONFIDENCE) / lost_at_next_rank
    inward = (size - rank) * spare / (rank + (size - 2 * rank) * spare)
    low, high = ordered[rank - 1], ordered[-rank]
    return Interval(low + inward * (ordered[rank] - low),
                    high + inward * (ordered[-rank - 1] - high))


def ratio_of(first: Samples, second: Samples, confidence: float = CONFIDENCE) -> Ratio:
    """The interval holds each factor that a Mann-Whitney test would not reject."""
    value = median(first) / median(second)
    rank = _rank_of_ends(len(first), len(second), confidence)
    if rank == 0:
        return Ratio(value, None)
    ratios = sorted(above / below for above in first for below in second)
    # With many lopsided samples, the ratio of the medians can lie just outside.
    return Ratio(value, Interval(min(ratios[rank - 1], value), max(ratios[-rank], value)))


def paired_ratio_of(first: Samples, second: Samples, confidence: float = CONFIDENCE) -> Ratio:
    """For samples taken in pairs: the factors that Wilcoxon's signed-rank test would not reject."""
    value = median(first) / median(second)
    rank = _rank_of_paired_ends(len(first), confidence)
    if rank == 0:
        return Ratio(value, None)
    roots = [math.sqrt(above / below) for above, below in zip(first, second, strict=True)]
    means = sorted(one * other for one, other in combinations_with_replacement(roots, 2))
    return Ratio(value, Interval(min(means[rank - 1], value), max(means[-rank], value)))


def samples_needed(confidence: float = CONFIDENCE) -> int:
    """The fewest samples on each side with which ratio_of gives an interval."""
    return next(size for size in count(1) if _rank_of_ends(size, size, confidence) > 0)


@cache
def _rank_of_ends(n: int, m: int, confidence: float) -> int:
    """An interval runs from the k-th smallest of the n × m ratios to the k-th largest.

    Returns k, or 0 if even their whole range falls short of the confidence.
    """
    return _ranks_in_tail(_distribution_of_u(n, m), confidence)


@cache
def _rank_of_paired_ends(n: int, confidence: float) -> int:
    """The same among the geometric means of every two of n ratios."""
    return _ranks_in_tail(_distribution_of_w(n), confidence)


def _ranks_in_tail(weights: Sequence[float], confidence: float) -> int:
    total = sum(weights)
    return sum(2 * tail / total <= 1 - confidence for tail in accumulate(weights))


def _distribution_of_u(n: int, m: int) -> list[float]:
    """Take n and m samples of one thing, and count the pairs in which the first is the smaller.

    Element u is in proportion to the chance that this count, Mann and Whitney's U, is u.
    """
    pairs = n * m
    if pairs > _MOST_PAIRS_COUNTED_EXACTLY:  # by now it follows a bell curve
        return _bell_curve(pairs, variance=pairs * (n + m + 1) / 12)
    # The coefficients of the product of (1 - q^(m + i)) / (1 - q^i), for i from 1 to n.
    ways = [1.0] + [0.0] * pairs
    for i in range(1, n + 1):
        for u in reversed(range(m + i, pairs + 1)):
            ways[u] -= ways[u - m - i]
        for u in range(i, pairs + 1):
            ways[u] += ways[u - i]
    return ways


def _distribution_of_w(n: int) -> list[float]:
    """The same for Wilcoxon's W: the sum of those of 1 to n that a coin picks."""
    pairs = n * (n + 1) // 2
    if pairs > _MOST_PAIRS_COUNTED_EXACTLY:
        return _bell_curve(pairs, variance=pairs * (2 * n + 1) / 12)
    ways = [1.0] + [0.0] * pairs
    for i in range(1, n + 1):
        for w in reversed(range(i, pairs + 1)):
            ways[w] += ways[w - i]
    return ways


def _bell_curve(most: int, variance: float) -> list[float]:
    return [math.exp(-(each - most / 2)**2 / (2 * variance)) for each in range(most + 1)]
