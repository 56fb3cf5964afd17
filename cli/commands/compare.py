"""Time workloads on every backend. For a program of your own, see `compare --program P --help`."""

import argparse

from ..lab.measuring import time_workloads
from ..lab.options import add_timing_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_timing_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return time_workloads("compare", arguments)
