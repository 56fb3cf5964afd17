"""Look for memory creep and for allocations."""

import argparse
from functools import partial

from ..lab import options
from ..lab.experiment import MEMORY_WORKLOADS, study_memory
from ..lab.measuring import Run
from ..sizes import parse_count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_factor(parser, "entities")
    parser.add_argument("--rounds", default="200", metavar="N",
                        help="rounds of create, query and destroy (default: %(default)s)")
    options.add_build_arguments(parser, takes_workloads=False)
    options.add_run_arguments(parser)
    # What the flags of `compare` would say.
    parser.set_defaults(workloads=[["turnover"]], workload_file=None, peers=False, repetitions="1",
                        budget=None, layout_only=False, cold=False, frames=None, warm_up=None,
                        details=False, relative_to=None, pair=[])


def run(arguments: argparse.Namespace) -> int:
    rounds = parse_count(arguments.rounds, "--rounds", 100_000)
    planned = Run("memory", arguments, also_runs=MEMORY_WORKLOADS)
    return planned.carry_out(partial(study_memory, rounds=rounds))
