"""The sequential rule keeps its error rate on a simulated machine, and peeking does not.

Run as a script, with the checkout in $PYTHONPATH, this prints the table of docs/method.md.
"""

import math
import random
from collections import Counter
from statistics import fmean

import pytest
from runs import add, around, run_of

from cli.results.analysis import analyse
from cli.results.sequential import compare, looks_for, more_samples
from cli.results.statistics import paired_ratio_of, ratio_of

LOOKS = looks_for(9)
WORST_GAP = 1.065  # as far as can be from both a sure lead of 3% and a sure tie within 10%


def machine(generator, drift=0.05):
    """Yields a function for each round, which times a column whose undisturbed time it is given.

    A process is slowed by 9% on average, and one in twenty by half as much again. The whole
    machine wanders from round to round, and slows down as it warms.
    """
    wander = 0
    for number in range(LOOKS[-1]):
        wander = 0.9 * wander + generator.gauss(0, drift)
        speed = math.exp(wander + drift * number / 50)
        yield lambda time: (time * speed * (1 + generator.expovariate(1 / 0.09))
                            * (1.5 if generator.random() < 0.05 else 1))


def sampled(rounds, **true_times):
    times, wanted = {name: [] for name in true_times}, dict.fromkeys(true_times, LOOKS[0])
    while wanted:
        for _, measure in zip(range(max(wanted.values())), rounds):
            for name in wanted:
                times[name].append(measure(true_times[name]))
        wanted = more_samples(times, LOOKS)
    return times


def by_the_rule(rounds, gap):
    times = sampled(rounds, slow=gap, fast=1)
    return compare(times["slow"], times["fast"], LOOKS), len(times["slow"])


def by_peeking(rounds, gap):
    """The same intervals at 95%, after every round."""
    slow, fast = [], []
    for measure in rounds:
        slow.append(measure(gap))
        fast.append(measure(1))
        if len(slow) >= LOOKS[0]:
            ratio = (ratio_of if len(slow) == LOOKS[0] else paired_ratio_of)(slow, fast)
            if ratio.faster != "none":
                break
    return ratio, len(slow)


def rates(rule, gap, trials):
    generator = random.Random(1)
    ends = [rule(machine(generator), gap) for _ in range(trials)]
    verdicts = Counter(ratio.faster for ratio, _ in ends)
    return {"missed": fmean(not ratio.interval.low <= gap <= ratio.interval.high
                            for ratio, _ in ends),
            "lead": verdicts["second"] / trials, "tie": verdicts["tie"] / trials,
            "none": verdicts["none"] / trials, "rounds": fmean(count for _, count in ends)}


@pytest.mark.parametrize("gap, false_verdict", [(1.03, "lead"), (1.1, "tie")])
def test_at_a_border_the_rule_keeps_its_error_rate_and_peeking_does_not(gap, false_verdict):
    kept, peeked = rates(by_the_rule, gap, 250), rates(by_peeking, gap, 250)
    assert kept["missed"] <= 0.05 < peeked["missed"]
    assert kept[false_verdict] <= 0.025 < peeked[false_verdict]


def test_even_the_hardest_gap_is_nearly_always_decided():
    assert rates(by_the_rule, WORST_GAP, 60)["none"] < 0.2


def test_only_the_undecided_are_sampled_further():
    times = sampled(machine(random.Random(1)), a=1, b=WORST_GAP, far=3)
    assert len(times["a"]) == len(times["b"]) > len(times["far"]) == 9


def test_a_tie_is_a_decision_and_the_last_look_is_the_last():
    assert more_samples({"a": around(1), "b": around(1.01)}, LOOKS) == {}
    scattered = {"a": [1, 2, 3] * 3, "b": [3, 1, 2] * 3}
    assert more_samples(scattered, LOOKS) == {"a": 9, "b": 9}
    assert more_samples(scattered, [9]) == more_samples(scattered, looks_for(4)) == {}


def test_columns_are_compared_on_the_rounds_that_they_share():
    run = run_of("archetype", "dod", "doo")
    run.context.looks = LOOKS
    first, second, _ = add(run, "move", [1, 1, 1.5])
    for result in first, second:  # the machine then halves its speed
        result.samples += around(2) * 3
    analyse(run)
    assert (run.cases[0].outcome, run.cases[0].winners) == ("tie", ["archetype", "dod"])
    assert run.cases[0].margin == pytest.approx(1.5)


def test_the_interval_of_a_time_does_not_depend_on_where_the_run_stopped():
    def interval(further):
        run = run_of()
        run.context.looks = LOOKS
        time = add(run, "move", [1, 2], samples=lambda time: around(time, 0.2) + [time] * further)
        analyse(run)
        return time[0].ns_per_entity.low, time[0].ns_per_entity.high

    assert interval(27) == interval(0) == pytest.approx((0.86, 1.14), abs=0.01)


def test_the_paired_interval_has_the_ends_of_wilcoxons_table():
    # For ten pairs at 5% the critical value is 8, so each end is the ninth mean from its side.
    logs = [2**power / 1000 for power in range(10)]
    means = sorted((one + other) / 2 for at, one in enumerate(logs) for other in logs[at:])
    interval = paired_ratio_of([math.exp(log) for log in logs], [1] * 10).interval
    assert [math.log(end) for end in interval] == pytest.approx([means[8], means[-9]])


if __name__ == "__main__":
    for each in 1, 1.03, WORST_GAP, 1.1, 1.5:
        for way in by_the_rule, by_peeking:
            print(each, way.__name__, rates(way, each, 2000))
