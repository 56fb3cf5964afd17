"""Starts a worker, a fresh process for each question. bench/README.md has what it can be asked."""

import json
import os
import shlex
import signal
import subprocess
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import Failure
from ..machine import available_bytes
from ..processes import name_of_signal, started
from ..results.schema import ColumnKind
from ..words import counted, readable_bytes, same_name
from .catalogue import Workload

Request = Mapping[str, str | int]
Answer = dict[str, Any]

USUAL_SIZE = 100_000  # which always fits in memory
TRIAL_SIZE = 20_000  # for judging whether a larger one does


@dataclass(frozen=True)
class Variant:
    """One workload on one column."""

    workload: str
    backend: str
    kind: ColumnKind = "backend"
    form: str = ""  # tells apart the versions of a column that has several

    def request(self) -> dict[str, str | int]:
        return {"workload": self.workload, "backend": self.backend, "form": self.form}


@dataclass(frozen=True)
class CompiledWorkload(Workload):
    variant_of: str = ""
    times_frames: bool = False
    sizes: Mapping[int, int] | None = None  # if it chooses its own: by the size asked for

    def size_for(self, asked: int) -> int:
        size = self.sizes[asked] if self.sizes else asked
        if size == 0:
            raise Failure(f"workload '{self.name}' chose a size of 0; have its `.size` give at "
                          "least 1")
        return size


class Worker:
    def __init__(self, program: Path, sizes: Collection[int] = (USUAL_SIZE,),
                 time_limit: int | None = None) -> None:
        """`sizes` are all that its workloads will be asked to take."""
        self.program, self._time_limit = program, time_limit
        # By this name, the program is found even if a later build has replaced its file.
        self._same_program = f"/proc/{os.getpid()}/fd/{os.open(program, os.O_RDONLY)}"
        asked = [*sizes, TRIAL_SIZE]
        listing = self.ask("list", {"sizes": ",".join(map(str, asked))})
        self.compiler: str = listing["compiler"]
        self.variants = [Variant(row["workload"], row["backend"], row["kind"], row["form"])
                         for row in listing["variants"]]
        self.fast_paths: dict[str, list[str]] = {
            row["backend"]: row["fast_paths"] for row in listing["variants"]}
        self.workloads = {row["workload"]: CompiledWorkload(
            row["workload"], row["description"], row["group"], row["factors"],
            work=row["work"], variant_of=row["variant_of"], times_frames=row["times_frames"],
            sizes=dict(zip(asked, row["sizes"])) if row["chooses_size"] else None)
            for row in listing["variants"] if row["kind"] == "backend"}
        self._check_names()

    def _check_names(self) -> None:
        if not self.workloads:
            raise Failure("there is no workload; end your file with TRIPTYCH_WORKLOAD(Name);")
        if "" in self.workloads:
            raise Failure("a workload has no name; set `.name` in its WorkloadInfo")
        ours = [variant for variant in self.variants if variant.kind == "backend"]
        for place, one in enumerate(ours):
            if any(one.backend == other.backend and same_name(one.workload, other.workload)
                   for other in ours[:place]):
                raise Failure(f"workload '{one.workload}' is registered twice on backend "
                              f"'{one.backend}'; give each workload and each backend a name of "
                              "its own")

    def command(self, task: str, request: Request) -> list[str]:
        return [str(self.program), "--worker", task,
                *(f"{name}={value}" for name, value in request.items())]

    def ask(self, task: str, request: Request = {}, simulator: Sequence[str] = ()) -> Answer:
        """Fails if it crashes or hangs. What a workload prints goes to our standard error."""
        command = self.command(task, request)
        limit = self._time_limit or _usual_time_limit(request) * (1 if task == "time" else 20)
        words = [*simulator, *command] if simulator else [self._same_program, *command[1:]]
        debugger = shlex.join(["gdb", "--args", *command])
        with started(words, stderr=None) as process:
            try:
                output = process.communicate(timeout=min(limit, _LONGEST_WAIT))[0]
            except subprocess.TimeoutExpired:
                raise Failure(f"{_subject(request)} did not end within {limit} s. If it is only "
                              "slow, raise --time-limit. To see where it hangs, interrupt this:\n"
                              f"  {debugger}") from None
        status = process.returncode
        if simulator and status == -signal.SIGILL:
            raise Failure(f"{_subject(request)} uses instructions that Valgrind lacks, such as "
                          "AVX-512; build for -march=x86-64-v3 at most")
        if status != 0 or not output:
            ending = name_of_signal(-status) if status < 0 else f"exit status {status}"
            raise Failure(f"{_subject(request)} stopped early with {ending}. To see where, add "
                          f"--flags='-g -O0' for line numbers, and run:\n  {debugger}")
        last_line = output.splitlines()[-1]  # a constructor may have printed before main()
        # A name in a user's source may be in any encoding, and a listed one is sent back.
        return dict(json.loads(last_line.decode(
            errors="surrogateescape" if task == "list" else "replace")))

    def time(self, request: Request, simulator: Sequence[str] = ()) -> Answer:
        answer = self.ask("time", request, simulator)
        if answer.get("ignored_world"):
            raise Failure(f"workload '{request['workload']}' put nothing in the World that it was "
                          "given, so every column would time the same code. Use the `World&` that "
                          "its constructor takes, in place of a World of its own, or time a whole "
                          "program with `compare --program`")
        return answer

    def check_memory(self, task: str, request: Request) -> None:
        """Fails if a large case would not fit, judging by a small trial of it."""
        entities, workload = int(request["entities"]), str(request["workload"])
        if entities <= USUAL_SIZE:
            return
        small = self.workloads[workload].size_for(TRIAL_SIZE)
        trial = self.ask(task, {**request, "entities": small, "warm_up": 1, "steps": 1})
        needed, available = trial["peak_bytes"] / small * entities, available_bytes()
        if needed > available:
            raise Failure(f"{entities:,} entities will not fit in memory: '{workload}' on "
                          f"{request['backend']} would need about {readable_bytes(needed)}, and "
                          f"{readable_bytes(available)} is available; use a smaller --entities")


_LONGEST_WAIT = 2_000_000  # seconds; poll() takes no more


def _usual_time_limit(request: Request) -> int:
    """Far more than any built-in workload takes, even unoptimised on a slow machine."""
    size = max(int(request.get("entities", 0)) // USUAL_SIZE, 1)
    length = (int(request.get("steps", 0)) + int(request.get("warm_up", 0))) // 100
    return 120 * size * (length + 1) * (20 if request.get("gauge") == "simulated" else 1)


def _subject(request: Request) -> str:
    if "workload" not in request:
        return f"the small world on {request['backend']}" if "backend" in request else "the worker"
    return (f"workload '{request['workload']}' on {request['backend']}, with "
            f"{counted(int(request['entities']), 'entity', 'entities')},")


def linked_program() -> Path | None:
    """The user's program, linked against the triptych-bench package, if that started the tool."""
    program = os.environ.get("TRIPTYCH_WORKER")
    return Path(program) if program else None
