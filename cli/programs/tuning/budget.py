"""--budget: when the time is up, the work in hand is interrupted as if by Ctrl-C."""

import argparse
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ...processes import interrupt

_A_YEAR = 365 * 24 * 60


class OutOfTime(KeyboardInterrupt):
    pass


def minutes(text: str) -> float:
    """An argparse type."""
    try:
        if (number := float(text.removesuffix("min").removesuffix("m"))) > 0:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a time; give minutes, such as 10 or 0.5")


class Budget:
    def __init__(self, length: float | None) -> None:
        self._end = time.monotonic() + 60 * min(length or _A_YEAR, _A_YEAR)

    @contextmanager
    def spending(self, reserve: float = 0) -> Iterator[None]:
        """Raises OutOfTime while that many seconds are still left, or half of what is left now."""
        def expire(_: int, __: FrameType | None) -> None:
            interrupt(OutOfTime())

        left = self._end - time.monotonic()
        before = signal.signal(signal.SIGALRM, expire)
        try:
            signal.setitimer(signal.ITIMER_REAL, max(left - reserve, left / 2, 1e-6))
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)
