"""The flags that say what to print and save. They are the runner's, and are passed on to it."""

import argparse
from collections.abc import Collection

from ..errors import Failure
from ..program import Program

_FILES = {
    "json": ("FILE", "write the results here"),
    "csv": ("FILE", "write them as a spreadsheet"),
    "latex": ("FILE", "write them as a table for a paper"),
    "report": ("FILE.html", "write them as a web page"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "the results", "With no file named, the results and the page go to results/, or to the "
        "cache if that would be in the program's folder.")
    for name, (value, text) in _FILES.items():
        group.add_argument(f"--{name}", metavar=value, help=text)
    group.add_argument("--relative-to", metavar="NAME", help="give ratios to this column")
    group.add_argument("--pair", action="append", default=[], metavar="A,B",
                       help="also judge these two columns against each other")
    group.add_argument("--details", action="store_true", help="print every figure")


def check_columns(options: argparse.Namespace, columns: Collection[str]) -> None:
    named = [name for pair in options.pair for name in pair.split(",")]
    for name in named + ([options.relative_to] if options.relative_to else []):
        if name not in columns:
            raise Failure(f"there is no column '{name}'; choose from: {', '.join(columns)}")


def flags_for(program: Program, options: argparse.Namespace, columns: Collection[str]) -> list[str]:
    """A flag about a column that was left out is dropped, and costs the user no results."""
    files = {name: getattr(options, name) for name in _FILES if getattr(options, name)}
    if not files or ("report" in files and "json" not in files):  # the page is drawn from that
        folder = program.output_folder()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Failure(f"cannot make the folder '{folder}': {error.strerror}; "
                          "name the files with --json and --report") from error
        files = {"json": folder / "compare.json", "report": folder / "compare.html"} | files
    flags = [f"--{name}={file}" for name, file in files.items()]
    flags += [f"--relative-to={options.relative_to}"] if options.relative_to in columns else []
    flags += [f"--pair={pair}" for pair in options.pair if set(pair.split(",")) <= set(columns)]
    return flags + (["--details"] if options.details else [])
