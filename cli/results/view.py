"""The flags that say how results are shown, whether they are new or come from a file."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import Failure
from ..words import choose_name


@dataclass(frozen=True)
class View:
    details: bool = False
    relative_to: str = ""  # empty for the fastest column
    pair: Sequence[str] = ()  # two columns, or none


def add_view_arguments(parser: argparse._ActionsContainer) -> None:
    """Those that choose_view reads, and the two tables that Outputs writes."""
    parser.add_argument("--details", action="store_true",
                        help="also print intervals, memory and systems")
    parser.add_argument("--relative-to", metavar="NAME", help="give ratios to this column")
    parser.add_argument("--pair", action="append", default=[], metavar="A,B",
                        help="judge two columns against each other, case by case")
    parser.add_argument("--csv", metavar="FILE", help="write the results as a spreadsheet")
    parser.add_argument("--latex", metavar="FILE.tex", help="write the table of times for LaTeX")


def choose_view(arguments: argparse.Namespace, columns: Sequence[str]) -> View:
    """Fails if the flags name a column that is not among these."""
    def choose(typed: str) -> str:
        return choose_name(typed, columns, "column in this run")

    relative_to = choose(arguments.relative_to) if arguments.relative_to else ""
    pair = dict.fromkeys(choose(name) for names in arguments.pair for name in names.split(","))
    if len(pair) not in (0, 2):
        raise Failure("--pair takes two different columns, as in --pair doo,dod")
    return View(arguments.details, relative_to, list(pair))
