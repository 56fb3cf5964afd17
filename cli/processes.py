"""Starts every process of the tool, from any thread, so that an interruption can stop them all."""

import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NoReturn

from .errors import Failure
from .places import builds

Command = Sequence[str | Path]
Stream = IO[bytes] | int | None

_DEBIAN_NAMES = {"ninja": "ninja-build", "pkg-config": "pkgconf"}
_running: set[int] = set()
_starting = threading.RLock()
_stopped = threading.Event()
_thread = threading.local()


def need(tool: str) -> str:
    if path := shutil.which(tool):
        return path
    raise Failure(f"{tool} is missing; install it (on Debian: apt-get install "
                  f"{_DEBIAN_NAMES.get(tool, tool)})")


@contextmanager
def started(command: Command, env: Mapping[str, str] = {}, folder: Path | None = None,
            stdout: Stream = subprocess.PIPE,
            stderr: Stream = subprocess.STDOUT) -> Iterator["subprocess.Popen[bytes]"]:
    """A process with no input, in a session of its own. It ends with the block, at the latest."""
    if "/" not in str(command[0]):
        need(str(command[0]))
    env = {**env, "PWD": str(folder)} if folder else env
    process = None
    try:
        with _starting, _holding_interruptions():
            if _stopped.is_set():
                raise KeyboardInterrupt
            # With no terminal, a download that wants a password fails instead of waiting.
            process = subprocess.Popen(command, env={**os.environ, **env}, cwd=folder,
                                       stdout=stdout, stderr=stderr, stdin=subprocess.DEVNULL,
                                       start_new_session=True)
            _running.add(process.pid)
        yield process
    finally:
        if process:
            _end(process)
            with _starting:
                _running.remove(process.pid)


def interrupt(error: BaseException) -> None:
    """For a signal's handler. Raises it, but not until a process that is starting can be ended."""
    held = getattr(_thread, "held", None)
    if held is None:
        raise error
    held.append(error)


@contextmanager
def _holding_interruptions() -> Iterator[None]:
    held: list[BaseException] = []
    _thread.held = held
    try:
        yield
    finally:
        _thread.held = None
    if held:
        raise held[0]


def _end(process: "subprocess.Popen[bytes]") -> None:
    # Ninja passes the first on to its compilers, and could not pass on the second.
    for ending in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, ending)
                process.wait(timeout=5)
    if process.stdout:
        process.stdout.close()


def tool_environment() -> dict[str, str]:
    """For compilers and build systems, whose messages we read."""
    return {"CCACHE_DIR": os.environ.get("CCACHE_DIR") or str(builds() / "ccache"),
            # Page faults are a quarter of a compiler's time.
            "GLIBC_TUNABLES": os.environ.get("GLIBC_TUNABLES") or "glibc.malloc.hugetlb=1",
            "LANGUAGE": "en"}


def run_tool(command: Command, env: Mapping[str, str] = {},
             folder: Path | None = None) -> tuple[bool, str]:
    """Whether it succeeded, and all that it printed."""
    with started(command, {**tool_environment(), **env}, folder) as process:
        output = process.communicate()[0]
    return process.returncode == 0, os.fsdecode(output)


def stop_all() -> None:
    """Ends what other threads are waiting for, and lets nothing more start until `resume`."""
    with _starting:
        _stopped.set()
        for group in _running:
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGTERM)


def resume() -> None:
    _stopped.clear()


def become(command: Command, env: Mapping[str, str] = {}) -> NoReturn:
    """Replaces the tool, so that the program has its terminal and gives its exit status."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # which Python ignores
        signal.signal(number, signal.SIG_DFL)
    os.execve(need(str(command[0])), [str(word) for word in command], {**os.environ, **env})


def name_of_signal(number: int) -> str:
    return next((known.name for known in signal.Signals if known == number), f"signal {number}")
