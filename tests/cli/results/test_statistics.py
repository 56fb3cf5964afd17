"""Medians, ratios and their intervals, on made-up samples."""

import random
from statistics import mean

import pytest
from runs import around

from cli.results.schema import Estimate
from cli.results.statistics import coverage, median_interval, percentile, ratio_of, samples_needed


def one_to(count):
    return list(range(count, 0, -1))


def skewed(generator, median):
    """Nine samples with a long tail, and that true median."""
    return [median / 2 / (1 - generator.random()) for _ in range(9)]


def test_the_median_is_the_middle_sample_or_the_mean_of_the_middle_two():
    assert Estimate.of([9, 1, 2]).median == 2
    assert Estimate.of([9, 1, 2, 4]).median == 3


def test_a_percentile_is_a_sample_by_nearest_rank():
    assert percentile(one_to(200), 0.99) == 198
    assert percentile(one_to(10), 0.99) == 10


def test_fewer_than_six_samples_give_their_range_and_say_how_little_it_covers():
    assert median_interval(one_to(5)) == (1, 5)
    assert (coverage(5), coverage(6)) == (0.9375, 0.95)


@pytest.mark.parametrize("count, rank", [(6, 1), (9, 2), (20, 6), (100, 40), (2000, 956)])
def test_an_intervals_ends_lie_just_inside_the_ranks_of_the_binomial_distribution(count, rank):
    low, high = median_interval(one_to(count))
    assert rank <= low < rank + 1
    assert low + high == pytest.approx(count + 1)


def test_one_more_sample_of_the_same_spread_widens_an_interval_by_under_one_percent():
    before = 1
    for count in range(6, 61):
        low, high = median_interval(one_to(count))
        width = (high - low) / (count + 1)
        assert width < before * 1.01, count
        before = width


def test_the_interval_covers_the_true_median_of_skewed_samples_as_often_as_it_claims():
    generator = random.Random(7)
    intervals = [median_interval(skewed(generator, 2)) for _ in range(4000)]
    assert mean(low <= 2 <= high for low, high in intervals) == pytest.approx(0.95, abs=0.01)


def test_a_ratios_interval_covers_the_true_ratio_as_often_as_it_claims():
    generator = random.Random(8)
    intervals = [ratio_of(skewed(generator, 6), skewed(generator, 2)).interval for _ in range(2000)]
    # 96% is the nearest level that 9 and 9 samples allow.
    assert mean(low <= 3 <= high for low, high in intervals) == pytest.approx(0.96, abs=0.015)


def test_a_ratios_interval_ends_at_the_ranks_in_a_table_of_mann_and_whitneys_u():
    # For 5 and 5 samples the critical value is 2, so two of the 25 ratios fall off each end.
    ratio = ratio_of([100, 200, 300, 400, 500], [1, 10, 100, 1000, 10000])
    assert ratio.value == 3
    assert ratio.interval == pytest.approx((0.03, 300))
    assert samples_needed() == 4


@pytest.mark.parametrize("first, second, faster", [
    (around(1), around(1.1), "first"),
    (around(1.1), around(1), "second"),
    (around(1), around(1.02), "tie"),
    (around(1, 0.4), around(1.1), "none"),
    ([1] * 3, [5] * 3, "none"),
    ([0.5] * 5, [8.3] * 5, "first"),
])
def test_a_lead_a_tie_and_no_verdict_are_three_things(first, second, faster):
    assert ratio_of(first, second).faster == faster
