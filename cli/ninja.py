"""Builds that we describe ourselves. Ninja knows what is out of date, and ccache does the rest."""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .errors import say
from .places import write_if_changed
from .processes import run_tool, started, tool_environment
from .progress import progress_bar

_STATUS = re.compile(r"\[\d+/(\d+)\] ")


@dataclass(frozen=True)
class Step:
    output: str
    command: Sequence[str]
    inputs: Sequence[str] = ()
    dependency_file: str = ""  # where a compiler lists what it read


def compile_step(compiler: Sequence[str], source: Path | str, output: str,
                 inputs: Sequence[str] = ()) -> Step:
    return Step(output, [*compiler, "-MD", "-MF", f"{output}.d", "-o", output, "-c", str(source)],
                inputs, f"{output}.d")


def tracked_here(folder: Path, step: Step) -> Step:
    """For a user's files, since Ninja misreads a list of them that has `;`, `&` or a quote.

    Deletes the output if it is out of date, and leaves the list for `files_listed`.
    """
    output, read = folder / step.output, files_listed(folder, step)
    if output.exists():
        built = output.stat().st_mtime_ns
        if not read or any(not file.exists() or file.stat().st_mtime_ns > built for file in read):
            output.unlink()
    return replace(step, dependency_file="")


def files_listed(folder: Path, step: Step) -> list[Path]:
    """In a step's dependency file, which is a rule for Make."""
    rule = folder / step.dependency_file
    text = os.fsdecode(rule.read_bytes()) if rule.exists() else ""
    names = re.findall(r"(?:\\[ #]|\S)+", text.replace("\\\n", " "))[1:]
    return [folder / re.sub(r"\\([ #])", r"\1", name).replace("$$", "$") for name in names]


def write_steps(folder: Path, steps: Iterable[Step]) -> None:
    def paths(*names: str) -> str:
        return " ".join(re.sub("[$ :]", r"$\g<0>", name) for name in names)

    lines = ["rule run", "  command = $line", "  description = $out"]
    for step in steps:
        lines += [f"build {paths(step.output)}: run {paths(*step.inputs)}",
                  f"  line = {shlex.join(step.command).replace('$', '$$')}"]
        if step.dependency_file:
            lines += [f"  depfile = {paths(step.dependency_file)}", "  deps = gcc"]
    write_if_changed(folder / "build.ninja", "\n".join([*lines, ""]))


def is_up_to_date(folder: Path, targets: Sequence[str], env: Mapping[str, str] = {}) -> bool:
    return "no work to do" in run_tool(["ninja", "-C", folder, *targets, "-n"], env)[1]


def run(folder: Path, targets: Sequence[str], env: Mapping[str, str] = {},
        flags: Sequence[str] = (),
        on_line: Callable[[str], None] | None = None) -> tuple[bool, str]:
    """Whether it succeeded, and all that it printed."""
    lines = []
    with started(["ninja", "-C", folder, *targets, *flags],
                 {**tool_environment(), **env, "NINJA_STATUS": "[%f/%t] "}) as ninja:
        for line in map(os.fsdecode, ninja.stdout or ()):
            lines.append(line)
            if on_line:
                on_line(line)
        return ninja.wait() == 0, "".join(lines)


def make(folder: Path, targets: Sequence[str], announcement: str, env: Mapping[str, str] = {},
         flags: Sequence[str] = ()) -> tuple[bool, str]:
    """The same with a progress bar. It says nothing if there is nothing to do."""
    def show_progress(line: str) -> None:
        if status := _STATUS.match(line):
            bar.total = int(status[1])
            bar.update()

    if is_up_to_date(folder, targets, env):
        return True, ""
    say(announcement)
    with progress_bar(None) as bar:
        return run(folder, targets, env, flags, show_progress)


def messages_in(log: str) -> list[str]:
    """What the compilers said, without Ninja's own lines."""
    lines = re.sub(r"\x1b\[[0-9;]*[mK]", "", log).splitlines()
    # Ninja repeats the command that failed, on the line after this word.
    return [line for before, line in zip(["", *lines], lines)
            if not before.startswith("FAILED: ")
            and not re.match(r"FAILED: |\[\d+/\d+\] |ninja: (Entering|build stopped)", line)]


def files_read(folder: Path) -> list[str]:
    """By the compiler, as it spelt them."""
    listing = run_tool(["ninja", "-C", folder, "-t", "deps"])[1]
    return [line[4:] for line in listing.splitlines() if line.startswith("    ")]
