"""Calls triptych-bench back. It alone owns statistics, verdicts, results files and reports."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .errors import Failure


def call_runner(words: Sequence[str], document: object = None) -> None:
    """Runs COMMAND [DOCUMENT.json] FLAGS. If that fails it has said why, and we end with it."""
    runner = os.environ.get("TRIPTYCH_RUNNER")
    if not runner:
        raise Failure("this package is a part of triptych-bench; start it through that, or ./run")
    with tempfile.TemporaryDirectory(prefix="triptych-") as scratch:
        inputs = []
        if document is not None:
            inputs = [Path(scratch, "samples.json")]
            # A file's name need not be UTF-8, and JSON must.
            inputs[0].write_bytes(json.dumps(document, ensure_ascii=False).encode(errors="replace"))
        sys.stdout.flush()
        if subprocess.run([runner, words[0], *inputs, *words[1:]], check=False).returncode != 0:
            sys.exit(2)
