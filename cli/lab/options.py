"""The flags that the lab's commands share."""

import argparse
from pathlib import Path

from .. import toolchain
from ..errors import Failure
from ..results.schema import FACTORS
from ..results.view import add_view_arguments
from .building import UserFiles


def names(text: str) -> list[str]:
    """An argparse type, for a list with commas."""
    return [name for name in text.split(",") if name.strip()]


def add_list(parser: argparse.ArgumentParser, *flags: str, help: str) -> None:
    parser.add_argument(*flags, type=names, nargs="+", action="extend", default=[], metavar="A,B",
                        help=help)


def flattened(lists: list[list[str]]) -> list[str]:
    return [name for each in lists for name in each]


def add_factor(parser: argparse.ArgumentParser, factor: str) -> None:
    parser.add_argument(f"--{factor}", nargs="+", action="extend", default=[], metavar="N",
                        help="how many: 100000, 100k, 1M or 1e6" if factor == "entities" else
                        f"a factor: {FACTORS[factor].unit}".replace("%", "%%"))


def add_build_arguments(parser: argparse.ArgumentParser, takes_workloads: bool = True) -> None:
    add_list(parser, "--backends", help="columns to run (see `list`)")
    if takes_workloads:
        parser.add_argument("--workload-file", metavar="FILE.cpp",
                            help="run your own workloads instead")
    parser.add_argument("--backend-file", metavar="FILE.hpp", help="also run your own backend")
    parser.add_argument("-I", dest="includes", action="append", default=[], metavar="DIR",
                        help="where your file's headers are")
    parser.add_argument("--flags", default="", help="compile what is measured with these too: -O3")


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    """What `compare`, `sweep` and `memory` share."""
    parser.add_argument("--seed", default="1", metavar="N",
                        help="of every workload (default: %(default)s)")
    parser.add_argument("--time-limit", metavar="SECONDS",
                        help="for each process; 120 at 100k entities")
    parser.add_argument("--json", metavar="FILE", help="write the results here")


def add_timing_arguments(parser: argparse.ArgumentParser) -> None:
    """What `compare` and `sweep` share."""
    add_list(parser, "--workloads", help="workloads or groups (see `list`)")
    add_build_arguments(parser)
    parser.add_argument("--peers", action="store_true", help="also run EnTT")
    for factor in FACTORS:
        add_factor(parser, factor)
    parser.add_argument("--repetitions", metavar="N",
                        help="fresh processes per result (default: 9)")
    parser.add_argument("--budget", metavar="SECONDS",
                        help="for more repetitions of undecided rows (default: 30, or 0 if you "
                        "give --repetitions)")
    parser.add_argument("--layout-only", action="store_true",
                        help="also time each backend with its fast paths turned off")
    parser.add_argument("--cold", action="store_true", help="empty the caches before each step")
    parser.add_argument("--frames", metavar="N", help="timed steps in each process")
    parser.add_argument("--warm-up", metavar="N", help="untimed steps before those")
    parser.add_argument("--counters", action="store_true",
                        help="count instructions, cache and branch misses")
    add_run_arguments(parser)
    add_view_arguments(parser)
    parser.add_argument("--report", metavar="FILE.html", help="write the results as a web page")
    parser.epilog = "If no file is named, the results and the page go to results/."


def user_files(arguments: argparse.Namespace) -> UserFiles:
    def existing(typed: str | None, option: str) -> Path | None:
        if typed is not None and not Path(typed).is_file():
            raise Failure(f"{option}: there is no file '{typed}'")
        return Path(typed).absolute() if typed else None

    for folder in arguments.includes:
        if not Path(folder).is_dir():
            raise Failure(f"-I: there is no folder '{folder}'")
    return UserFiles(existing(arguments.workload_file, "--workload-file"),
                     existing(arguments.backend_file, "--backend-file"),
                     (*toolchain.flags_in_variable("CXXFLAGS"),
                      *(f"-I{Path(folder).absolute()}" for folder in arguments.includes)))


def chosen_flags(arguments: argparse.Namespace) -> tuple[str, ...]:
    return toolchain.flags_in(arguments.flags, "--flags")
