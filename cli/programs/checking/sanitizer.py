"""How AddressSanitizer is set up for a trial, and what its log says."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ..building import Build
from .findings import Place, first_in_program

_OPTIONS = (
    "halt_on_error=0",  # so that one run finds many faults
    "handle_abort=1", "handle_sigill=1", "abort_on_error=1",  # a stack and a signal for any crash
    "detect_leaks=0", "detect_odr_violation=0",  # nothing to do with layouts
    "detect_container_overflow=0", "verify_asan_link_order=0",  # other libraries are not sanitized
    "allow_addr2line=1", "color=never", "print_legend=0", "log_exe_name=0", "strip_path_prefix=''",
    "stack_trace_format='#%n\t%l\t%s\t%f'",
)
SLOW_TRACES = "fast_unwind_on_malloc=0"
_FRAME = re.compile(r"^#(\d+)\t(\d+)\t([^\t\n]*)\t(.*)$", re.MULTILINE)
_VERDICT = re.compile(r"^triptych: strict: (.*) \[(\w+)\] ", re.MULTILINE)


@dataclass(frozen=True)
class Report:
    kind: str  # the sanitizer's word, such as heap-use-after-free
    place: Place | None
    freed_at: Place | None
    fate: str  # strict's word for why it freed the memory, "queued", or empty
    type: str


def options(log: Path, with_lines: bool) -> str:
    return ":".join([os.environ.get("ASAN_OPTIONS", ""), *_OPTIONS, f'log_path="{log}"',
                     f"symbolize={with_lines:d}", f"detect_stack_use_after_return={with_lines:d}"])


def reports_in(log: str, build: Build) -> list[Report]:
    return [_read(text, build) for text in log.split("ERROR: AddressSanitizer: ")[1:]]


def _read(text: str, build: Build) -> Report:
    stacks: list[list[Place]] = []  # of the use, and then of the free
    for number, line, file, _ in _FRAME.findall(text):
        if number == "0" or not stacks:
            stacks.append([])
        stacks[-1].append(Place(build.source_path(file), int(line)))
    used, freed, *_ = [*map(first_in_program, stacks), None, None]

    kind = re.split(r" on |[:(\n]", text, maxsplit=1)[0].strip()
    if verdict := _VERDICT.search(text):
        return Report(kind, used, freed, verdict[2], verdict[1])
    was_queued = kind == "heap-use-after-free" and "triptych::detail::Arena::nextBlock" in text
    return Report(kind, used, freed, "queued" if was_queued else "", "")
