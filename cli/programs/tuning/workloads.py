"""--workload-file: workload_main.cpp makes a program of the file, which times its own steps."""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from ...errors import Failure
from ...installation import bench_includes
from ...lab.building import timing_flags
from ...places import CHECKOUT
from ...sizes import parse_count
from .. import program as programs
from ..running import Run

MAIN = Path(__file__).with_name("workload_main.cpp")
ARGUMENTS_FOR_CHECK = ("1000", "10")  # entities and steps: strict, with its sanitizer, is slow


def entities(text: str) -> int:
    """An argparse type."""
    return parse_count(text, "--entities", 10**9)


def as_program(options: argparse.Namespace, arguments: list[str]) -> programs.Program:
    file = Path(options.workload_file).expanduser().absolute()
    if not file.is_file():
        raise Failure(f"--workload-file: there is no file '{options.workload_file}'")
    if re.search(r'["\n]', str(file)):
        raise Failure("--workload-file: #include cannot take a path with a double quote or a line "
                      "break; rename the file")
    if arguments or options.target:
        raise Failure("a workload has no target and no arguments; give its size with --entities")
    headers = map(str, bench_includes()) if CHECKOUT else []
    wrapped = argparse.Namespace(**vars(options) | {
        "program": str(MAIN), "includes": [*options.includes, *headers],
        "options": [*options.options, f'TRIPTYCH_WORKLOAD_FILE="{file}"']})
    return replace(programs.describe(wrapped, [str(options.entities or 100_000)]), target=file.stem)


def flags_for(program: programs.Program) -> tuple[str, ...]:
    """Those of `compare --workload-file`: the benchmark's, and then the user's."""
    return (*timing_flags("clang" in program.toolchain.version()), *program.toolchain.flags)


def seconds_of_a_step(run: Run) -> float:
    found = re.findall(r"^seconds per step: (\S+)$", run.stderr, re.MULTILINE)
    if not found:
        raise Failure(f"the workload was not timed, since it {run.explain()}")
    return float(found[-1])
