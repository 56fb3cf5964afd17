"""The page for a results file. Its templates call for the tables and charts as they need them."""

from collections.abc import Mapping, Sequence

from ..results.columns import key_text, reference_note
from ..results.phrases import rounds_note
from ..results.reasons import footnote_text, letters_of
from ..results.schema import Part, Results
from ..results.summary import is_survey, range_key
from . import charts, curves, style, tables
from .cases import Series, View, series_of
from .drawing import TIME, Mark
from .looks import looks_of
from .page import Page

MOST_PARTS = 12  # in a chart; the table beside it has them all


def references(run: Results) -> list[str]:
    return [note for name in run.columns if (note := reference_note(run, name))]


def credit(run: Results) -> str:
    """The machine and the method, for a chart that leaves the page."""
    context, program = run.context, run.program
    sentences = [f"{context.cpu}, {context.cores} logical cores",
                 f"{context.compiler} {context.flags}".strip(),
                 f"Triptych {context.commit}, {context.date[:10]}"]
    if counts := sorted({len(result.samples) for result in run.results}):
        samples = " to ".join(map(str, dict.fromkeys([counts[0], counts[-1]])))
        sentences.append(f"Fresh processes per result, interleaved: {samples}")
    if program and not program.equality_proven:
        sentences.append("Equal results are unproven")
    if not run.complete:
        sentences.append("The run was interrupted")
    if context.cold:
        sentences.append("Caches were emptied before each step")
    return " ".join([". ".join(sentences) + ".", *references(run)])


def largest_cases(series: Sequence[Series]) -> tuple[int, list[tuple[str, View]]]:
    """The usual size, and each series at its largest, under a title that says if that differs."""
    sizes = [each.views[-1].case.entities for each in series]
    usual = max(sizes, key=sizes.count, default=0)
    return usual, [(each.title + ("" if size == usual else f" ({size:,})"), each.views[-1])
                   for each, size in zip(series, sizes)]


def every_case(series: Sequence[Series], usual: int) -> list[tuple[str, View, str]]:
    """The rows of the first table: a title, a case, and a link to its section."""
    return [(each.title + ("" if len(each.views) == 1 and view.case.entities == usual
                           else f" ({view.case.entities:,})"), view, f"#workload-{place}")
            for place, each in enumerate(series, 1) if not each.factors for view in each.views]


def part_marks(groups: Mapping[str, Sequence[Part]]) -> list[tuple[str, list[Mark]]]:
    return [(name, [Mark.of(part.backend, part.ms) for part in group])
            for name, group in groups.items()][:MOST_PARTS]


def report_page(run: Results) -> Page:
    kinds = list(run.cases_by_work())
    workloads = [workload for work in kinds for workload in run.workloads if workload.work == work]
    series = [each for workload in workloads for each in series_of(workload, run)]
    usual, largest = largest_cases([each for each in series if not each.factors])
    page = Page(credit(run), looks_of(run.backends))
    return page.fill(
        "program.html" if run.program else "lab.html",
        run=run, series=series, usual=usual, largest=largest, answer=run.summary or [run.finding],
        rows=every_case(series, usual),
        times=[[(title, view.times()) for title, view in largest if view.work == work]
               for work in kinds],
        weights=[[(title, view.bytes()) for title, view in largest
                  if view.work == work and view.bytes()] for work in kinds],
        key={column.name: key_text(run, column) for column in run.backends},
        letters=letters_of(run), footnote=footnote_text(run), is_survey=is_survey(run),
        range_key=range_key(run), references=references(run),
        held={study.backend: study.held_bytes for study in run.memory},
        heap={study.backend: study.heap_bytes for study in run.memory},
        caches=[cache for cache in run.context.caches if cache.type != "Instruction"],
        charts=charts, curves=curves, tables=tables, part_marks=part_marks,
        rounds_note=rounds_note, time_unit=style.time_unit, TIME=TIME)
