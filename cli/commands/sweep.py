"""Vary a factor, and find where the winner changes."""

import argparse

from ..lab.measuring import time_workloads
from ..lab.options import add_timing_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("swept", nargs="+", metavar="FACTOR",
                        help="one or two of the factors that are options below")
    add_timing_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return time_workloads("sweep", arguments, arguments.swept)
