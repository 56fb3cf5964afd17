"""The turns, with made-up runs, for what a real clock could not show reliably."""

from contextlib import suppress
from dataclasses import replace

from cli.programs.running import Run
from cli.programs.timing import Timings, time_further, time_in_turns

GOOD = Run(("game",), 0, b"won\n", "", 1.0, 0, False, None, False)
SLOW = Run(("game",), -9, b"", "", 60.0, 0, True, "did not end within 60 s", False)


def giving(*runs):
    """Those runs, and then Ctrl-C."""
    waiting = list(runs)

    def run():
        if not waiting:
            raise KeyboardInterrupt
        return waiting.pop(0)

    return run


def test_a_backend_that_is_too_slow_is_left_out_early_or_late():
    timings = time_in_turns(
        {"a": giving(SLOW), "b": giving(GOOD, GOOD, SLOW), "c": giving(*[GOOD] * 4)}, 3)
    assert timings.complete and timings.runs == {"c": [GOOD] * 3}
    assert timings.left_out == dict.fromkeys(
        "ab", "It did not end within 60 s. Raise --time-limit.")


def test_an_interruption_keeps_the_whole_rounds():
    timings = time_in_turns({"a": giving(*[GOOD] * 9), "b": giving(*[GOOD] * 3)}, 5)
    assert not timings.complete and timings.runs == {"a": [GOOD] * 2, "b": [GOOD] * 2}


def test_further_runs_go_to_the_undecided_in_whole_rounds_within_the_budget():
    def further(budget, **more):
        timings = Timings({name: [replace(GOOD, seconds=scale * time) for time in (1, 2, 3) * 3]
                           for name, scale in {"a": 1, "b": 1, "slow": 9}.items()})
        with suppress(KeyboardInterrupt):
            time_further({name: giving(*more.get(name, [])) for name in timings.runs}, timings,
                         [9, 18], budget)
        return [len(runs) for runs in timings.runs.values()]

    assert further(600, a=[GOOD] * 20, b=[GOOD] * 20) == [18, 18, 9]
    assert further(600, a=[GOOD] * 3, b=[GOOD] * 2) == [11, 11, 9]
    assert further(0, a=[GOOD], b=[GOOD]) == [9, 9, 9]
    assert further(600, a=[GOOD], b=[SLOW]) == [9, 9]
