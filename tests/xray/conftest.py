"""Runs `./run xray`. Its builds are kept where any other run keeps them."""

import json
import subprocess
from pathlib import Path

import pytest

pytest_plugins = ["browser"]
RUN = Path(__file__).resolve().parents[2] / "run"


@pytest.fixture(scope="session", autouse=True)
def environment():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("CXX", "CXXFLAGS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def xray():
    def run(*arguments, status=0):
        finished = subprocess.run([RUN, "xray", *arguments], capture_output=True, text=True)
        assert finished.returncode == status, finished.stderr
        return finished
    return run


@pytest.fixture(scope="session")
def figures(xray):
    """Maps (workload, backend) to its row of --json."""
    def run(*arguments):
        document = json.loads(xray(*arguments, "--json").stdout)
        assert document["format"] == 1
        return {(row["workload"], row["backend"]): row for row in document["xray"]}
    return run
