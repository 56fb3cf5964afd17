"""Runs build tools, from any thread, so that an interruption can stop them all."""

import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .errors import Failure
from .places import cache

_DEBIAN_NAMES = {"ninja": "ninja-build", "pkg-config": "pkgconf"}
_running: set[int] = set()
_starting = threading.RLock()
_stopped = threading.Event()


def need(tool: str) -> str:
    if path := shutil.which(tool):
        return path
    raise Failure(f"{tool} is missing; install it (on Debian: apt-get install "
                  f"{_DEBIAN_NAMES.get(tool, tool)})")


def run_tool(command: Sequence[str | Path], env: Mapping[str, str] = {},
             folder: Path | None = None) -> tuple[bool, str]:
    """Whether it succeeded, and all that it printed."""
    if "/" not in str(command[0]):
        need(str(command[0]))
    defaults = {"CCACHE_DIR": str(cache() / "ccache")}
    env = {**env, "PWD": str(folder)} if folder else env
    with _starting:
        if _stopped.is_set():
            raise KeyboardInterrupt
        # With no terminal, a download that wants a password fails instead of waiting.
        process = subprocess.Popen(
            command, env={**defaults, **os.environ, "LANGUAGE": "en", **env}, cwd=folder,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            start_new_session=True)
        _running.add(process.pid)
    output = process.communicate()[0]
    with _starting:
        _running.remove(process.pid)
    return process.returncode == 0, os.fsdecode(output)


def stop_all() -> None:
    with _starting:
        _stopped.set()
        for group in _running:
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGTERM)  # Ninja passes it on to its compilers
