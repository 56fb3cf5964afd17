"""Time a program on every backend, as a release build, and say which to build it with."""

import argparse
import hashlib
import shlex
import statistics
from functools import partial
from typing import Any

from .backends import macro_of, timed_backends
from .building import Build, BuildFailure, Variant, build_all
from .comparing import outputs
from .comparing.parts import Parts, measure_parts
from .comparing.versus import peers_of
from .errors import Failure, say
from .program import Program, count
from .runner import call_runner
from .running import Run, run_build, run_command
from .timing import Timings, time_in_turns

_BRIEF = 0.05  # seconds; starting a process takes a millisecond or two


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the comparison")
    group.add_argument("--versus", action="append", default=[], metavar="'COMMAND'",
                       help="time another executable too, with arguments of its own")
    group.add_argument("--backends", action="append", metavar="A,B",
                       help=f"only these, of {', '.join(timed_backends())}")
    group.add_argument("--repetitions", type=count, default=9, metavar="N",
                       help="timed runs of each build (default: %(default)s)")
    group.add_argument("--totals-only", action="store_true",
                       help="skip the second build, which times frames, systems and queries")
    outputs.add_arguments(parser)


def run(program: Program, options: argparse.Namespace) -> int:
    backends = _chosen(options.backends)
    peers = peers_of(options.versus, timed_backends())
    outputs.check_columns(options, [*backends, *peers])
    call_runner(["judge", "--dry-run", *outputs.flags_for(program, options, [*backends, *peers])])

    builds, left_out = _build(program, backends)
    say("Timing the builds in turns")
    timings = time_in_turns(
        {name: partial(run_build, program, built) for name, built in builds.items()}
        | {name: partial(run_command, program, words) for name, words in peers.items()},
        options.repetitions, peers)
    left_out |= timings.left_out
    expected = {name: runs[0] for name, runs in timings.runs.items() if name in builds}
    reference = next(iter(expected))
    notes = _doubts(timings, expected[reference])
    notes += filter(None, [builds[reference].doubt()])
    fastest = min(expected, key=lambda name: statistics.median(
        run.seconds for run in timings.runs[name]))
    notes.append(f"To build {fastest} as it was timed, run: "
                 f"{builds[fastest].line(program, fastest)}")
    if "hybrid" in expected:
        notes.append("hybrid ran with the layouts that the program names, or else with tables. "
                     f"To find better ones, run: {program.command_line('tune')}")
    sample = {
        "compiler": program.toolchain.version(), "flags": builds[reference].flags(),
        "source_hash": builds[reference].source_hash(program.folder),
    }

    parts: dict[str, Parts] = {}
    if timings.complete and not options.totals_only:
        try:
            measure_parts(program, expected, options.repetitions, parts, notes)
        except KeyboardInterrupt:
            timings.complete = False

    columns = []
    for name, runs in timings.runs.items():
        kind = ({"kind": "peer", "description": shlex.join(peers[name])} if name in peers else
                {"kind": "backend", "advice": _advice(program, builds[name])})
        columns.append(_totals(name, runs) | kind
                       | (parts[name].for_the_runner() if name in parts else {}))
    check = f" To find the cause, run: {program.command_line('check')}"
    call_runner(["judge", *outputs.flags_for(program, options, timings.runs)], sample | {
        "command": "compare", "command_line": options.typed, "complete": timings.complete,
        "program": {"name": program.name,
                    "equality_proven": bool(expected[reference].result[1].strip())},
        "columns": columns,
        "left_out": [{"backend": name, "reason": reason + ("" if name in peers else check)}
                     for name, reason in left_out.items()],
        "notes": notes,
    })
    if not timings.complete:
        raise KeyboardInterrupt
    return 0


def _chosen(lists: list[str] | None) -> list[str]:
    known = timed_backends()
    names = [name.lower() for text in lists or known for name in text.replace(",", " ").split()]
    for name in names or [""]:
        if name not in known:
            raise Failure(f"--backends: '{name}' is not a backend that is timed; "
                          f"choose from: {', '.join(known)}")
    return [name for name in known if name in names]


def _build(program: Program, backends: list[str]) -> tuple[dict[str, Build], dict[str, str]]:
    """The builds, and why there are none for the other backends."""
    builds, failures = {}, {}
    variants = [Variant(backend, release=True) for backend in backends]
    for variant, built in build_all(program, variants).items():
        if isinstance(built, BuildFailure):
            failures[variant.backend] = built
        else:
            builds[variant.backend] = built
    unportable = [failure for failure in failures.values() if not failure.log]
    if not builds:
        raise next(iter(failures.values()))
    if len(builds) == 1 and unportable:
        raise unportable[0]  # it names the one backend that is left
    return builds, {
        name: f"It does not build: {failure.summary} (see {failure.log_file})." if failure.log else
        f"{failure}" for name, failure in failures.items()}


def _totals(name: str, runs: list[Run]) -> dict[str, Any]:
    status, output = runs[0].result
    return {"name": name, "seconds": [run.seconds for run in runs],
            "peak_bytes": [run.peak_bytes for run in runs],
            "checksum": hashlib.sha256(b"%d\n" % status + output).hexdigest()[:16]}


def _advice(program: Program, built: Build) -> str:
    """How this program would choose that backend."""
    backend, macro = built.variant.backend, macro_of(built.variant.backend)
    own_copy = built.has_own_library()
    return {
        "file": f"-D{macro}",
        "cmake": f"-DTRIPTYCH_BACKEND={backend}" if own_copy or built.finds_package() else
                 f"add_compile_definitions({macro})",
        "meson": f"-Dtriptych:ecs_backend={backend}" if own_copy else f"-Dcpp_args=-D{macro}",
    }[program.kind]


def _doubts(timings: Timings, expected: Run) -> list[str]:
    """What a reader should know before trusting the times."""
    notes = []
    if expected.status != 0:
        words = "".join(f' after printing "{line[:200]}"' for line in expected.last_lines(1))
        notes.append(f"The program exits with status {expected.status}{words}. If that is a "
                     "failure, these times mean nothing: give it what it needs after --.")
    if not expected.ignore_output and not expected.stdout.strip():
        notes.append("The program prints nothing that could differ. Print its final state to "
                     "stdout, to prove that every backend does the same work.")
    for name, runs in timings.runs.items():
        if runs[0].result != expected.result:
            notes.append(f"The output of {name} differs, so it may be doing other work: "
                         f"{runs[0].difference(expected)}.")
    if min(run.seconds for runs in timings.runs.values() for run in runs) < _BRIEF:
        notes.append(f"A run takes under {_BRIEF * 1000:g} ms, so starting the process hides part "
                     "of any difference. Give the program more frames or entities.")
    return notes
