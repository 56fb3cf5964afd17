"""What a results file records about the machine and the tool."""

import os
import time
from collections.abc import Sequence

from . import installation, machine
from .results.schema import Cache, Context


def describe_run(command_line: Sequence[str], compiler: str, flags: str,
                 user_hash: str = "") -> Context:
    kernel = os.uname()
    return Context(
        cpu=machine.processor_name(), cores=machine.usable_cores(),
        caches=[Cache(level=level, type=kind, bytes=size)
                for level, kind, size in machine.caches()],
        system=f"{kernel.sysname} {kernel.release} {kernel.machine}",
        compiler=compiler, flags=flags,
        version=installation.version(), commit=installation.commit(),
        source_hash=installation.source_hash(*filter(None, [user_hash])),
        date=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), command_line=list(command_line))
