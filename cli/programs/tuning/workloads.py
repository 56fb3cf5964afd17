"""--workload-file: workload_main.cpp makes a program of the file, which times its own steps."""

import argparse
import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

from .. import program as programs
from ..errors import Failure
from ..places import CHECKOUT
from ..running import Run

MAIN = Path(__file__).with_name("workload_main.cpp")
ARGUMENTS_FOR_CHECK = ("1000", "10")  # entities and steps: strict, with its sanitizer, is slow


def entities(text: str) -> int:
    """An argparse type."""
    match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)([km]?)", re.sub("[,_]", "", text).lower())
    number = float(match[1]) * {"": 1, "k": 1e3, "m": 1e6}[match[2]] if match else 0
    if not 1 <= number <= 1e9:
        raise argparse.ArgumentTypeError(f"'{text}' is not a count, such as 5000, 20k or 1M")
    return round(number)


def as_program(options: argparse.Namespace, arguments: list[str]) -> programs.Program:
    file = Path(options.workload_file).expanduser().absolute()
    if not file.is_file():
        raise Failure(f"--workload-file: there is no file '{options.workload_file}'")
    if re.search(r'["\n]', str(file)):
        raise Failure("--workload-file: #include cannot take a path with a double quote or a line "
                      "break; rename the file")
    if arguments or options.target:
        raise Failure("a workload has no target and no arguments; give its size with --entities")
    headers = [str(CHECKOUT / "bench/include")] if CHECKOUT else []
    wrapped = argparse.Namespace(**vars(options) | {
        "program": str(MAIN), "includes": [*options.includes, *headers],
        "options": [*options.options, f'TRIPTYCH_WORKLOAD_FILE="{file}"']})
    return replace(programs.describe(wrapped, [str(options.entities or 100_000)]), target=file.stem)


def flags_for(program: programs.Program) -> tuple[str, ...]:
    """Those of `compare --workload-file`: the benchmark's, and then the user's."""
    ours = shlex.split(os.environ.get("TRIPTYCH_BENCH_FLAGS", ""))
    return (*(flag for flag in ours if not flag.startswith("-std=")), *program.toolchain.flags)


def seconds_of_a_step(run: Run) -> float:
    found = re.findall(r"^seconds per step: (\S+)$", run.stderr, re.MULTILINE)
    if not found:
        raise Failure(f"the workload was not timed, since it {run.explain()}")
    return float(found[-1])
