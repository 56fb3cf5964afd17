"""The x-ray: each workload on each backend, in a fresh process of its own.

As in the benchmark, that keeps one case's heap and type ids from shaping the next.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ..errors import Failure, say
from ..results.schema import Results
from . import catalogue
from .building import Builder, Contents, UserFiles
from .worker import USUAL_SIZE, Request, Worker

Row = dict[str, Any]

_FIGURES = ("lines", "distinct_lines", "fetched_bytes", "useful_bytes", "bookkeeping_bytes",
            "pointer_hops")


def start_worker(builder: Builder, files: UserFiles, workloads: Sequence[str],
                 backends: Sequence[str], sizes: Collection[int],
                 sees_library: bool = True) -> Worker:
    contents = Contents(files=files) if files.workloads else Contents(workloads, backends, files)
    if not files.workloads and set(workloads) <= set(catalogue.DEFAULT):
        # Few of them are ever asked for at once. The usual ones share an object.
        only = sorted({*catalogue.EXPLAINED_BY_TRAFFIC, *workloads})
        contents = replace(contents, only=dict.fromkeys(catalogue.WORLDS, only))
    return Worker(builder.xray_worker(contents, sees_library).program, sizes)


def row_of(request: Request, answer: Row) -> Row:
    """The figures of one answer to the task `probe`, as docs/xray.md lists them."""
    return dict(request) | {f"{figure}_per_entity": answer[figure] / request["entities"]
                            for figure in _FIGURES}


def explain_comparison(results: Results, timed: Worker, builder: Builder,
                       files: UserFiles) -> list[Row]:
    """The rows with which a report says why a winner won. It can do without them."""
    # It watches every access, so it takes only sizes that it can finish in seconds. It knows no
    # factor but the size.
    cases = [case for case in results.cases if case.entities <= USUAL_SIZE and not case.params
             and _is_worth_it(case.workload, results, timed)]
    if not cases or not results.contenders:
        return []
    say("The x-ray now tells the report why. Ctrl-C skips it.")
    try:
        workloads, backends = [case.workload for case in cases], results.contenders
        # The library's part of such a step is a dozen lines, which only a small World would show.
        in_headers = not files.paths() and all(
            case.workload in catalogue.EXPLAINED_BY_TRAFFIC and case.entities >= 10_000
            for case in cases)
        worker = start_worker(builder, files, workloads, backends, [], sees_library=not in_headers)
        requests: list[Request] = [
            {"workload": case.workload, "backend": backend, "entities": case.entities}
            for case in cases for backend in backends]
        return [row_of(request, worker.ask("probe", request)) for request in requests]
    except Failure as failure:
        say(f"The report goes without the x-ray: {failure}.")
        return []


def _is_worth_it(name: str, results: Results, timed: Worker) -> bool:
    workload = timed.workloads[name]
    if workload.sizes:  # `xray --entities`, given the size that it chose, would not repeat it
        return False
    if not results.workloads[0].built_in:
        return True
    # It spends a second or two on a workload. In a long run of built-in ones, it keeps to those
    # that the traffic to memory decides.
    is_short_run = len(results.workloads) <= len(catalogue.EXPLAINED_BY_TRAFFIC)
    return workload.group != "features" and (is_short_run or name in catalogue.EXPLAINED_BY_TRAFFIC)
