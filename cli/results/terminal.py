"""Tables and paragraphs on standard output."""

import textwrap
from collections.abc import Sequence

import tabulate

WIDTH = 100

tabulate.PRESERVE_WHITESPACE = True  # a time with no mark ends in a space, to keep digits aligned


def print_table(rows: Sequence[Sequence[str]], numbers: slice = slice(1, None),
                gap: str = "  ") -> None:
    """The first row is the heading. The columns in `numbers` align to the right."""
    places = range(len(rows[0]))
    print(tabulate.tabulate(
        [[*row] + [""] * (len(places) - len(row)) for row in rows], disable_numparse=True,
        tablefmt=tabulate.simple_separated_format(gap),
        colalign=["right" if place in places[numbers] else "left" for place in places]))


def print_wrapped(text: str, indent: int = 2) -> None:
    """Indents all lines but the first. A flag or a path stays whole."""
    print(textwrap.fill(text, WIDTH, subsequent_indent=" " * indent, replace_whitespace=False,
                        break_long_words=False, break_on_hyphens=False))
