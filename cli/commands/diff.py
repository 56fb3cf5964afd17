"""Show what changed; exit 1 on a regression."""

import argparse

from ..errors import Failure
from ..results.diff import print_diff
from ..results.files import read_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", help="a results file")
    parser.add_argument("after", help="a later one")
    parser.add_argument("--threshold", type=float, default=5, metavar="PERCENT",
                        help="ignore changes below this percentage (default: %(default)s)")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.threshold >= 0:  # which refuses "nan" too
        raise Failure(f"--threshold cannot be {arguments.threshold:g}; give a percentage from 0 up")
    before, after = read_results(arguments.before), read_results(arguments.after)
    return 1 if print_diff(before, after, arguments.threshold / 100) else 0
