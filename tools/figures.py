#!/usr/bin/python3
"""Check that the figures in README.md and docs/ are those of docs/results.json.

The line before a table names the figures in its last columns. The first `name` in each row is the
workload, and the rest of the table is written by hand. In a sentence, a figure names both:

    <!-- figures: archetype archetype/entt-view O0:archetype.us -->
    It is <!-- figure: iterate entt-view/archetype -->...<!-- /figure --> times as fast,
    on <!-- figure: cpu -->...<!-- /figure -->.

    archetype       median ns per entity in that column; in a table, bold if no backend beats it
    archetype.us    median microseconds per step
    best-pure       the fastest of archetype, doo, dod and dod-sparse on that row
    A/B             a ratio of times
    O2:A, O0:A/B    the same from bench/standalone, built at that level
    costs:A/B       the same from the run that prices the features, which has baselines of its own

A row may also be "`parallel`, 2 threads", or a key of the results of `memory`. A figure of one word
is a key of their context.

A table of targets divides one time by another, each named by workload and column. Its fourth and
sixth cells are filled. With `targets: costs`, both times are of that run:

    <!-- targets -->
    | Work | Time of | Divided by | Measured | At most | Target is |
    |---|---|---|--:|--:|---|
    | A range | `iterate_range` on `dod` | `iterate` on `entt-view` | ... | 1.3 | ... |

A name that docs/workloads.md describes and the results lack is "not measured", so that a new row or
column can wait for a quiet machine. tools/measure.sh takes all the figures again.
"""

import argparse
import difflib
import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from cli.errors import Failure  # noqa: E402
from cli.results.files import read_results  # noqa: E402
from cli.results.schema import CaseKey, Model, Results  # noqa: E402
from cli.saving import write_atomically  # noqa: E402

RESULTS = ROOT / "docs/results.json"
MARKED = re.compile(
    r"^(?P<head><!-- (?:figures: (?P<columns>.+?)|targets(?:: (?P<run>\w+))?) -->\n\|.*\n\|.*\n)"
    r"(?P<rows>(?:\|.*\n)+)"
    r"|(?<=[^\n])<!-- figure: (?P<figure>[^>]+?) -->[^<\n]*<!-- /figure -->"
    r"|<!-- (?:/?figure|targets)",
    re.MULTILINE,
)
ROW = re.compile(r"`(?P<name>\w+)`(?:, (?P<threads>\d+) thread)?")
TIME = re.compile(r"`(?P<workload>\w+)` on `(?P<column>[\w.-]+)`")
NOT_MEASURED = "not measured"
PURE = ("archetype", "doo", "dod", "dod-sparse")
DESCRIBED = set(re.findall(r"`([\w-]+)`", (ROOT / "docs/workloads.md").read_text(encoding="utf-8")))
CHART_COLUMNS = (*PURE, "hybrid", "objects", "entt-view", "entt-best", "arrays")
CHART_ROWS = ("system_create", "system_status", "system_destroy", "system_get", "small_game",
              "iterate", "one_field", "add_remove_wide", "mixed")


class UserFileTime(Model):
    build: str
    workload: str
    backend: str
    entities: int
    us_per_step: float


class Cost(Model):
    workload: str
    backend: str
    seconds: float


class ManualResults(Results):
    user_file: list[UserFileTime]
    costs: list[Cost] = []


def number(value: float) -> str:
    """About three significant digits, never an exponent."""
    if value >= 99.95 or value == 0:
        return f"{value:,.0f}"
    return f"{value:.{1 if value >= 9.995 else 2 if value >= 0.0995 else 3}f}"


def row_name(workload: str, threads: object) -> str:
    return f"{workload}:{threads}" if threads else workload


def row_of(case: CaseKey) -> str:
    return row_name(case.workload, case.params.get("threads"))


def cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip()[1:-1].split("|")]


def line_of(cells: list[str]) -> str:
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells) + "\n"


class Figures:
    def __init__(self, results: ManualResults) -> None:
        self.context = results.context.dict()
        self.values: dict[tuple[str, str], float] = {}
        self.winners = {row_of(case): case.winners for case in results.cases}
        for result in results.results:
            self.add_time(row_of(result), result.backend, result.ns_per_entity.median,
                          result.entities)
        for row in self.winners:
            if all((row, column) in self.values for column in PURE):
                self.values[row, "best-pure"] = min(self.values[row, column] for column in PURE)
        for time in results.user_file:
            self.add_time(time.workload, f"{time.build}:{time.backend}",
                          time.us_per_step * 1000 / time.entities, time.entities)
        for cost in results.costs:
            self.values[cost.workload, f"costs:{cost.backend}"] = cost.seconds
        for study in results.memory:
            self.values["held_bytes", study.backend] = study.held_bytes[-1]
            for key in ("steady_frame_allocations", "overhead_bytes_per_entity"):
                self.values[key, study.backend] = getattr(study, key)
        self.measured = {name for key in self.values for name in key}

    def add_time(self, row: str, column: str, ns_per_entity: float, entities: int) -> None:
        self.values[row, column] = ns_per_entity
        self.values[row, f"{column}.us"] = ns_per_entity * entities / 1000

    def lacks(self, *names: str) -> bool:
        """Whether any of these rows and columns waits to be measured."""
        missing = [name for name in names if name not in self.measured]
        for name in missing:
            if name.rpartition(":")[2].removesuffix(".us") not in DESCRIBED:
                raise Failure(f"the results have nothing named {name}")
        return bool(missing)

    def cell(self, row: str, figure: str) -> str:
        """Empty where a column has no version of the workload."""
        run, colon, names = figure.rpartition(":")
        columns = [run + colon + name for name in names.split("/", 1)]
        if self.lacks(row, *columns):
            return NOT_MEASURED
        if not all((row, column) in self.values for column in columns):
            return ""
        above, *below = (self.values[row, column] for column in columns)
        return number(above / below[0] if below else above)

    def table_row(self, line: str, figures: list[str]) -> str:
        cells = cells_of(line)
        label = ROW.search(cells[0])
        if label is None or len(cells) <= len(figures):
            raise Failure(f"a row needs a `workload` and then {len(figures)} cells: {line}")
        row = row_name(label["name"], label["threads"])
        winners = self.winners.get(row, [])
        for at, figure in enumerate(figures, len(cells) - len(figures)):
            text = self.cell(row, figure)
            cells[at] = f"**{text}**" if text and figure.removesuffix(".us") in winners else text
        return line_of(cells)

    def target_row(self, line: str, run: str | None) -> str:
        cells = cells_of(line)
        times = [(time["workload"], f"{run}:{time['column']}" if run else time["column"])
                 for cell in cells[1:3] if (time := TIME.fullmatch(cell))]
        if len(cells) != 6 or len(times) != 2 or not re.fullmatch(r"\d+(\.\d+)?", cells[4]):
            raise Failure("a target needs six cells, with `workload` on `column` in the second"
                          f" and third, and a number in the fifth: {line}")
        if (run and not any(name.startswith(f"{run}:") for name in self.measured)
                or self.lacks(*times[0], *times[1])):
            return line_of([*cells[:3], "", cells[4], NOT_MEASURED])
        for workload, column in times:
            if (workload, column) not in self.values:
                raise Failure(f"the results have no {workload} on {column}")
        ratio = self.values[times[0]] / self.values[times[1]]
        verdict = "met" if ratio <= float(cells[4]) else "**missed**"
        return line_of([*cells[:3], number(ratio), cells[4], verdict])

    def in_sentence(self, figure: str) -> str:
        row, _, column = figure.partition(" ")
        text = self.cell(row, column) if column else str(self.context.get(row, ""))
        if not text:
            raise Failure(f"the results have no figure for {figure}")
        return text

    def fill(self, marked: re.Match[str]) -> str:
        if figure := marked["figure"]:
            return f"<!-- figure: {figure} -->{self.in_sentence(figure)}<!-- /figure -->"
        if not marked["rows"]:
            # Markdown takes a line that starts with a comment for HTML, to its end.
            raise Failure("a marker goes directly above a table, or after the start of a line")
        rows = marked["rows"].splitlines()
        if not marked["columns"]:
            return marked["head"] + "".join(self.target_row(row, marked["run"]) for row in rows)
        figures = marked["columns"].split()
        return marked["head"] + "".join(self.table_row(row, figures) for row in rows)


def check(page: Path, figures: Figures, update: bool) -> list[str]:
    """Return the page's faults. With `update`, a stale figure is rewritten and is no fault."""
    text = page.read_text(encoding="utf-8")
    faults = []

    def fill(marked: re.Match[str]) -> str:
        try:
            return figures.fill(marked)
        except Failure as error:
            line = text.count("\n", 0, marked.start()) + 1
            faults.append(f"{page}:{line}: {error}")
            return marked[0]

    fresh = MARKED.sub(fill, text)
    if fresh != text and update:
        write_atomically(page, fresh)
    elif fresh != text:
        diff = difflib.unified_diff(text.splitlines(True), fresh.splitlines(True), n=0)
        faults.append(f"{page}: stale; run tools/figures.py --update\n{''.join(diff)}")
    return faults


def gather(folder: Path) -> ManualResults:
    """Join a folder's results files, the standalone program's output in BUILD.txt, and costs/."""
    runs = [read_results(path) for path in sorted(folder.glob("*.json"))]
    if not runs or not all(run.complete for run in runs):
        raise Failure(f"{folder} must hold results files, all of finished runs")
    lists = {key: [entry for run in runs for entry in getattr(run, key)]
             for key in ("workloads", "results", "cases", "memory", "notes")}
    joined = ManualResults(
        **lists, command=runs[0].command, finding="The figures in the manual.",
        context=runs[0].context.copy(update={"command_line": []}),
        backends=max((run.backends for run in runs), key=len),
        user_file=[
            UserFileTime(build=path.stem, workload=work, backend=side, entities=entities,
                         us_per_step=time)
            for path in sorted(folder.glob("*.txt"))
            for work, side, entities, time, *_ in map(str.split, path.read_text().splitlines()[1:])
        ],
        costs=gather_costs(folder / "costs"))
    for result in joined.results:
        if result.frame_ms:
            result.frame_ms.samples = []
    return joined


def gather_costs(folder: Path) -> list[Cost]:
    """Read the lab's lab.json and compile_time.py's compile.json, as seconds per step or file."""
    run = read_results(folder / "lab.json")
    if not run.complete:
        raise Failure(f"{folder / 'lab.json'} must be of a finished run")
    steps = [Cost(workload=result.workload, backend=result.backend,
                  seconds=result.ns_per_entity.median * result.entities / 1e9)
             for result in run.results]
    return steps + [Cost(workload=entry["flag"].replace("-", "compile_"), backend=entry["file"],
                         seconds=entry["seconds"])
                    for entry in json.loads((folder / "compile.json").read_bytes())]


def for_chart(results: Results) -> Results:
    named = {workload.name: workload for workload in results.workloads}
    return results.copy(update={
        "workloads": [named[name] for name in CHART_ROWS],
        "results": [result for result in results.results if result.backend in CHART_COLUMNS],
        "memory": [],
    })


def entry_per_line(results: Results) -> str:
    """JSON that gives a readable diff, with five digits to a number."""
    def dump(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(json.dumps(entry) for entry in value) + "\n]"
        return json.dumps(value)

    keys = json.loads(results.json(by_alias=True, sort_keys=True),
                      parse_float=lambda text: float(f"{float(text):.5g}"))
    return "{\n" + ",\n".join(f'"{key}": {dump(value)}' for key, value in keys.items()) + "\n}\n"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pages", nargs="*", type=Path, help="default: README.md and all of docs/")
    parser.add_argument("--update", action="store_true", help="rewrite the stale figures")
    parser.add_argument("--results", type=Path, default=RESULTS, help="default: docs/results.json")
    parser.add_argument("--gather", type=Path, metavar="FOLDER", help="for tools/measure.sh: write "
                        "the results, and FOLDER/chart/results.json, from the runs there")
    arguments = parser.parse_args()
    pages = arguments.pages or sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")])
    try:
        if arguments.gather:
            results = gather(arguments.gather)
            write_atomically(arguments.results, entry_per_line(results))
            (arguments.gather / "chart").mkdir(exist_ok=True)
            write_atomically(arguments.gather / "chart/results.json",
                             entry_per_line(for_chart(results)))
            return 0
        if not arguments.results.is_file():
            raise Failure(f"there is no file {arguments.results}; run tools/measure.sh")
        figures = Figures(ManualResults.parse_raw(arguments.results.read_bytes()))
        faults = [fault for page in pages for fault in check(page, figures, arguments.update)]
    except (Failure, OSError) as error:
        faults = [str(error)]
    except (ValueError, KeyError) as error:
        faults = [f"the results are damaged or incomplete ({error!r}); run tools/measure.sh"]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
