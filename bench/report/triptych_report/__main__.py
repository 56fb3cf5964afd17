"""The command line: one JSON file in, one self-contained page out."""

import argparse
import sys
from pathlib import Path
from typing import cast

from .files import ReportError, check_figure, read_document, write_atomically
from .schema import Results, Xray

MISSING_MODULE = 3  # an exit status of its own, so that the caller can try another Python


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="triptych_report", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    report = commands.add_parser("report", help="draw the results of triptych-bench")
    xray = commands.add_parser("xray", help="draw what triptych-xray --report hands over")
    for command in (report, xray):
        command.add_argument("input", type=Path, metavar="IN.json")
        command.add_argument("output", type=Path, metavar="OUT.html")
        command.add_argument("--figures", type=Path, metavar="DIR",
                             help="also write each chart there, as SVG and PDF")
    return parser.parse_args()


def draw(arguments: argparse.Namespace) -> None:
    # Here, so that main() can put a missing library into words.
    from jinja2 import UndefinedError

    from .report_page import report_page
    from .xray_page import xray_page

    if arguments.output.resolve() == arguments.input.resolve():
        raise ReportError(f"{arguments.output} is the input: give the page another name")
    try:
        if arguments.command == "xray":
            page = xray_page(cast(Xray, read_document(arguments.input, "tour")))
        else:
            page = report_page(cast(Results, read_document(arguments.input, "results")))
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError,
            UndefinedError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ReportError(f"{arguments.input} is damaged: {cause}. Measure again") from error

    if arguments.figures:
        figures = {arguments.figures / f"{chart.name}.{kind}": content for chart in page.charts
                   for kind, content in (("svg", chart.svg), ("pdf", chart.pdf))}
        for path in figures:
            check_figure(path)
        for path, content in figures.items():
            write_atomically(path, content)
    write_atomically(arguments.output, page.html.encode(errors="replace"))


def main() -> None:
    try:
        draw(parse_arguments())
    except ReportError as error:
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        print(f"error: {sys.executable} has no module {error.name}. Install matplotlib and Jinja2 "
              "for it (Debian: python3-matplotlib python3-jinja2)", file=sys.stderr)
        sys.exit(MISSING_MODULE)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
