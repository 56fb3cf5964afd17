"""The turns, with made-up runs, for what a real clock could not show reliably."""

from cli.programs.running import Run
from cli.programs.timing import time_in_turns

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
