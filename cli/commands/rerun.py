"""Run the command of a results file again."""

import argparse
import re
import shlex
from pathlib import Path

from ..__main__ import carry_out, normalised
from ..errors import Failure, say
from ..results.files import read_results
from ..saving import Kind, check_outputs, make_folder
from ..words import choose_name

_OUTPUTS = ("--json", "--csv", "--latex", "--report")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", help="a results file")
    parser.add_argument("--json", metavar="FILE", help="by default, results/rerun.json")
    parser.add_argument("--report", metavar="FILE.html", help="write a web page")


def run(arguments: argparse.Namespace) -> int:
    file = arguments.results
    typed = read_results(file).context.command_line
    if not typed:
        raise Failure(f"'{file}' does not record its command line; type the command again, and "
                      "`diff` the files")
    name = choose_name(typed[0], ["compare", "sweep", "memory", "tune"], "measuring command")
    end = typed.index("--") if "--" in typed else len(typed)

    kept = []
    flags = normalised(typed[1:end])
    for before, word in zip(["", *flags], flags):
        flag, _, value = word.partition("=")
        if flag == "--versus" or (flag == "--flags" and not _are_plain(value)):
            raise Failure(f"with its {flag}, '{file}' could run any program. If you trust it, "
                          f"type:\n  {shlex.join(typed)}")
        if flag not in _OUTPUTS and (before not in _OUTPUTS or word.startswith("--")):
            kept.append(word)

    json, page = arguments.json, arguments.report
    if not json:
        make_folder(Path("results"))
        json = "results/rerun.json"
        page = page or (None if name == "memory" else "results/rerun.html")
    check_outputs([(json, Kind.RESULTS), (page, Kind.REPORT)], [file])
    kept += [f"--json={json}", *([f"--report={page}"] if page else [])]
    say(f"Running again: {shlex.join(typed)}")
    return carry_out([name, *kept, *typed[end:]], repeats=file)


def _are_plain(flags: str) -> bool:
    """True for flags that only steer the code made. Others can name a plug-in or a wrapper."""
    return "plugin" not in flags and all(re.fullmatch(r"-[ODUgmf][-\w=,+]*", flag, re.ASCII)
                                         for flag in flags.split())
