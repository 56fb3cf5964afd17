"""Print a results file, without measuring again."""

import argparse

from ..outputs import Outputs
from ..results.analysis import explain
from ..results.files import read_results
from ..results.printing import print_results
from ..results.view import add_view_arguments, choose_view


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", help="a results file")
    add_view_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    outputs = Outputs("show", arguments, [arguments.results])
    results = read_results(arguments.results)
    view = choose_view(arguments, results.columns)
    explain(results, view.pair)
    print_results(results, view)
    outputs.save(results, view)
    return 0
