"""These tests build nothing, and start no worker."""

import runpy
import sys

import pytest


@pytest.fixture
def tool(tmp_path, monkeypatch, capfd):
    """Runs a command line in an empty folder. Returns its exit status, and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["triptych-bench", *map(str, words)])
        with pytest.raises(SystemExit) as end:
            runpy.run_module("cli", run_name="__main__")
        return end.value.code, "".join(capfd.readouterr())
    return run
