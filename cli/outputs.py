"""The files that a run writes: chosen and checked before it starts, and saved when it ends."""

import argparse
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from .errors import even_if_unread
from .report import write_report
from .results.analysis import explain
from .results.exports import to_csv, to_latex
from .results.files import to_json
from .results.schema import Results, Traffic
from .results.view import View
from .saving import Kind, check_outputs, keep_earlier, make_folder, unused_name, write_atomically

# Runs the x-ray on the cases of these results, and returns the `xray` rows of its document.
Xray = Callable[[Results], Iterable[dict[str, Any]]]


class Outputs:
    def __init__(self, command: str, arguments: argparse.Namespace,
                 inputs: Iterable[Path | str | None] = (), folder: Path = Path("results")) -> None:
        """Reads whichever of --json, --csv, --latex and --report the command has.

        No output may replace one of `inputs`. A file that the user did not name goes to `folder`.
        """
        self.command = command
        self.json: str | None = getattr(arguments, "json", None)
        self.csv: str | None = getattr(arguments, "csv", None)
        self.latex: str | None = getattr(arguments, "latex", None)
        self.page: str | None = getattr(arguments, "report", None)
        # `report` can draw again only from the results, so they are kept unless only tables are.
        only_tables = not self.page and (self.csv or self.latex)
        if not self.json and not only_tables and command != "show":
            make_folder(folder)
            self.json = str(folder / f"{command}.json")
            if not self.page and command != "memory":
                self.page = str(folder / f"{command}.html")
        check_outputs([(self.json, Kind.RESULTS), (self.csv, Kind.CSV), (self.latex, Kind.LATEX),
                       (self.page, Kind.REPORT)], inputs)

    def save(self, results: Results, view: View = View(), xray: Xray | None = None) -> None:
        """The x-ray's figures let a page say why the winner won, so it runs only for a page."""
        if self.json:
            has_more = results.cases and not view.details
            self._store(self.json, to_json(results), results,
                        " (`show FILE --details` prints the rest)" if has_more else "")
        if self.csv:
            self._store(self.csv, to_csv(results), results)
        if self.latex:
            self._store(self.latex, to_latex(results), results)
        # After Ctrl-C the user is waiting to leave, and `report` can draw what was saved.
        if not self.json or not self.page or not results.complete:
            return
        try:
            if xray and (rows := list(xray(results))):
                results.xray = [Traffic.parse_obj(row) for row in rows]
                explain(results, view.pair)
                write_atomically(self.json, to_json(results))
            keep_earlier(self.page)
            write_report(results, self.page)
        except KeyboardInterrupt:
            print(f"For the page, use `{shlex.join(['report', self.json, self.page])}`.")
            raise

    def _store(self, wanted: str, text: str, results: Results, hint: str = "") -> None:
        """Unfinished results replace nothing: they go to run.partial.json if run.json exists."""
        is_whole = results.complete or self.command == "show"
        path = wanted
        if not is_whole and (file := Path(wanted)).exists():
            path = str(unused_name(file.parent, f"{file.stem}.partial", "", file.suffix))
        keep_earlier(path)
        write_atomically(path, text)
        with even_if_unread():
            print(f"{'Results' if is_whole else 'Interrupted. What was finished'}: {path}{hint}")
