"""Runs the commands for someone's own program as a user would, with one cache for all tests.

Without $TRIPTYCH_PREFIX, the tool first builds the library. $TRIPTYCH_TEST_CACHE keeps the builds
from one run of pytest to the next.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    folder = Path(os.environ.get("TRIPTYCH_TEST_CACHE") or tmp_path_factory.mktemp("a cache"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRIPTYCH_BUILD_DIR", str(folder))
        patch.setenv("XDG_DATA_HOME", str(folder / "data"))
        patch.setenv("CXXFLAGS", "-O0")  # no test reads a time
        if "TRIPTYCH_PREFIX" in os.environ:
            patch.setenv("TRIPTYCH_PREFIX", os.path.abspath(os.environ["TRIPTYCH_PREFIX"]))
        yield folder


@pytest.fixture(scope="session")
def tool(tmp_path_factory):
    """tool(*arguments, cwd=an empty folder, status=any, VARIABLE=...) -> CompletedProcess."""
    def run(*arguments, cwd=None, status=None, **variables):
        done = subprocess.run(
            [*run.command, *map(str, arguments)], cwd=cwd or tmp_path_factory.mktemp("cwd"),
            env=os.environ | {name: str(value) for name, value in variables.items()},
            capture_output=True, text=True, errors="replace", check=False)
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    run.command = [sys.executable, "-IB", ROOT / "cli/start.py"]
    return run


@pytest.fixture
def compare(tool, tmp_path):
    """Compares in tmp_path. Returns the results file, with what was printed under "printed"."""
    def run(*arguments, repetitions=1, **options):
        done = tool("compare", "--repetitions", repetitions, "--json", "out.json", *arguments,
                    cwd=tmp_path, status=0, **options)
        results = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
        return results | {"printed": done.stdout, "progress": done.stderr}

    return run


@pytest.fixture
def untouched():
    """untouched(folder): the test fails if anything in that folder changes from now on."""
    def state(folder):
        return {path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes())
                for path in [folder, *folder.rglob("*")]}

    before = {}
    yield lambda folder: before.update({folder: state(folder)})
    assert {folder: state(folder) for folder in before} == before
