"""Results from the runs of a user's whole program, which are one case of one "entity"."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from .schema import Case, Column, Context, Frames, Part, Program, Result, Results, Workload
from .statistics import Samples


@dataclass
class PartSamples:
    kind: str  # "system" or "query"
    name: str
    calls: int
    seconds: Samples  # its total in each run
    where: str = ""


@dataclass
class ColumnSamples:
    column: Column
    seconds: Samples  # of each run
    peak_bytes: Samples = ()
    checksum: str = ""
    frame_ms: Samples = ()
    parts: Sequence[PartSamples] = ()
    layouts: dict[str, str] = field(default_factory=dict)


def program_results(program: Program, context: Context,
                    columns: Sequence[ColumnSamples]) -> Results:
    """The caller sets `complete`, `left_out` and `notes`, and then has the results analysed."""
    case = Case(workload=program.name, entities=1)
    return Results(
        command="compare",
        context=context.copy(update={"repetitions": min(context.looks or [
            max(len(each.seconds) for each in columns)])}),
        program=program,
        backends=[each.column for each in columns],
        workloads=[Workload(name=program.name, description="a whole run of the program")],
        cases=[case],
        results=[Result.of(case, each.column.name, _scaled(each.seconds, 1e9), steps=1,
                           layouts=each.layouts,
                           checksum=each.checksum, bytes_per_entity=median(each.peak_bytes or [0]),
                           frame_ms=Frames.of(each.frame_ms) if each.frame_ms else None)
                 for each in columns],
        parts=[Part.of(case, each.column.name, _scaled(part.seconds, 1e3), kind=part.kind,
                       name=part.name, where=part.where, calls=part.calls)
               for each in columns for part in each.parts])


def _scaled(seconds: Samples, per_second: float) -> list[float]:
    """The clock may have seen no time pass in a short query, and a sample must be above zero."""
    return [max(each, 1e-9) * per_second for each in seconds]
