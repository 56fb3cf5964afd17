"""What the user is told along the way. Standard output is kept for findings."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Failure(Exception):
    """Ends the command. Its text names the cause, and ends in the next thing to do."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def even_if_unread() -> Iterator[None]:
    """For printing while files are still to be saved, which `| head` must not prevent."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def quoted(lines: list[str]) -> str:
    """Another program's words, set off from ours, without terminal codes or endless lines."""
    return "".join(f"  | {printable(line, 300)}\n" for line in lines)


def printable(text: str, width: int) -> str:
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:width + 1].expandtabs())
    return text if len(text) <= width else text[:width] + "..."
