"""Runs a build under AddressSanitizer with our own options, and reads what its log says."""

import ctypes
import os
import re
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ...errors import Failure, quoted
from ..building import Build
from ..program import Program
from ..running import Run, run_build
from .findings import Place, first_in_program

# The last setting wins, so these overrule the user's, and the program's __asan_default_options.
_OPTIONS = (
    "halt_on_error=0",  # so that one run finds many faults
    "handle_abort=1", "handle_sigill=1", "abort_on_error=1",  # a stack and a signal for any crash
    "detect_leaks=0", "detect_odr_violation=0",  # nothing to do with layouts
    "detect_container_overflow=0", "verify_asan_link_order=0",  # other libraries are not sanitized
    "allow_addr2line=1", "color=never", "print_legend=0", "log_exe_name=0", "strip_path_prefix=''",
    "stack_trace_format='#%n\t%l\t%s\t%f'", "symbolize_inline_frames=1", "log_suffix=''",
    # These are the defaults. With any other value, some fault would go unseen or unexplained.
    "poison_heap=1", "poison_partial=1", "quarantine_size_mb=256", "quarantine_size=-1",
    "thread_local_quarantine_size_kb=-1", "max_free_fill_size=0", "malloc_context_size=30",
    "replace_str=1", "replace_intrin=1", "intercept_strlen=1", "intercept_strchr=1",
    "intercept_strstr=1", "intercept_intrin=1", "intercept_memcmp=1", "check_printf=1",
    "start_deactivated=0", "suppressions=''", "suppress_equal_pcs=1", "print_summary=1",
    "handle_segv=1", "handle_sigbus=1", "handle_sigfpe=1", "exitcode=1", "sleep_before_dying=0",
)
_READ_LATER = ("LSAN_OPTIONS", "UBSAN_OPTIONS")  # than ASAN_OPTIONS, with which they share settings
_ADDR_NO_RANDOMIZE = 0x40000
_MOST_STARTS = 12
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
    address: int | None


def run(program: Program, build: Build, env: Mapping[str, str], time_limit: float,
        *options: str) -> tuple[Run, list[Report]]:
    """Older sanitizers crash at random as they start, if the kernel scatters addresses widely. So
    that is switched off. A container may refuse, and then a run that did not start is tried again.
    """
    if "-fsanitize=address" not in build.variant.flags:
        return run_build(program, build, env, time_limit), []
    deadline = time.monotonic() + time_limit
    for _ in range(_MOST_STARTS):
        with tempfile.TemporaryDirectory(prefix="triptych-") as scratch, _fixed_addresses():
            started = Path(scratch, "started")  # made by planted.hpp
            settings = [os.environ.get("ASAN_OPTIONS", ""), *_OPTIONS, *options,
                        f'log_path="{scratch}/asan"']
            ours = {**dict.fromkeys(_READ_LATER, ""), "ASAN_OPTIONS": ":".join(settings),
                    "TRIPTYCH_CHECK_STARTED": str(started)}
            attempt = run_build(program, build, {**env, **ours}, time_limit)
            log = "".join(os.fsdecode(file.read_bytes()) for file in Path(scratch).glob("asan.*"))
            if started.exists():
                texts = log.split("ERROR: AddressSanitizer: ")[1:]
                return attempt, [_read(text, build) for text in texts]
        if time.monotonic() > deadline:
            break
    raise Failure(_cannot_start(program, attempt, log))


@contextmanager
def _fixed_addresses() -> Iterator[None]:
    """For the processes that this thread starts, as `setarch -R` would."""
    personality = ctypes.CDLL(None).personality
    before = personality(0xFFFF_FFFF)  # only asks
    personality(before | _ADDR_NO_RANDOMIZE)
    try:
        yield
    finally:
        personality(before)


def _cannot_start(program: Program, attempt: Run, log: str) -> str:
    lines = log.strip().splitlines()[:4] or attempt.last_lines(4)
    ending = attempt.trouble or f"exited with status {attempt.status}"
    return (f"{program.name} could not be started under AddressSanitizer, so it is unchecked. The "
            f"process {ending} before any of the program's own code had begun.\n{quoted(lines)}"
            "An older sanitizer needs `sysctl vm.mmap_rnd_bits=28` where `setarch -R` is refused; "
            "or name a newer compiler in $CXX. Every sanitizer needs `ulimit -v unlimited`, a "
            "valid $ASAN_OPTIONS, and `no_sanitize_address` on any malloc of the program's.")


def _read(text: str, build: Build) -> Report:
    stacks: list[list[Place]] = []  # of the use, and then of the free
    for number, line, file, _ in _FRAME.findall(text):
        if number == "0" or not stacks:
            stacks.append([])
        stacks[-1].append(Place(build.source_path(file), int(line)))
    used, freed, *_ = [*map(first_in_program, stacks), None, None]

    kind = re.split(r" on |[:(\n]", text, maxsplit=1)[0].strip()
    at = re.match(r".* on address (0x[0-9a-f]+)", text)
    address = int(at[1], 16) if at else None
    if verdict := _VERDICT.search(text):
        return Report(kind, used, freed, verdict[2], verdict[1], address)
    was_queued = kind == "heap-use-after-free" and "triptych::detail::Arena::nextBlock" in text
    return Report(kind, used, freed, "queued" if was_queued else "", "", address)
