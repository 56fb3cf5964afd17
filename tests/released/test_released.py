"""What the last release's manual shows works with the copy that is installed in $TRIPTYCH_PREFIX.

The release's sources come from git history. The files in results/ were written by the first
release's triptych-bench, and are never regenerated.
"""

import html
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest

RELEASE = "cf1bdbf8b735e840b45d2c85d9e9c17bc8e1927d"
HERE = Path(__file__).resolve().parent
PREFIX = Path(os.environ["TRIPTYCH_PREFIX"]).resolve()
ROOT = HERE.parents[1]
BENCH = PREFIX / "bin/triptych-bench"
SMALL = ["--entities", "100", "--repetitions", "1", "--json", "out.json"]


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    result = subprocess.run(
        command, cwd=cwd, text=True, check=False, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        env=os.environ | {"PKG_CONFIG_PATH": str(PREFIX / "lib/pkgconfig")},
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def read_json(file: Path) -> Any:
    return json.loads(file.read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def release(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The release without its library, so that no old header can stand in for a missing one."""
    folder = tmp_path_factory.mktemp("release")
    run("git", "archive", "--output", folder / "release.tar", RELEASE, "docs", "bench/examples")
    run("tar", "-xf", "release.tar", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def build(release: Path) -> Path:
    for name in ("meson.build", "meson_options.txt"):
        shutil.copy(HERE / name, release)
    # In a joined build, no lesson asks for single objects of the library's own build.
    run("meson", "setup", release / "build", release, "-Dbuildtype=plain", "-Dunity=on",
        "-Dunity_size=2")
    return release / "build"


def check_tests(build: Path, *selection: str) -> None:
    output = run("meson", "test", "-C", build, "--print-errorlogs", "--timeout-multiplier=3",
                 *selection)
    assert " OK " in output  # Meson also succeeds when it selects nothing


@pytest.mark.parametrize("suite", ["docs", "game"], ids=["examples", "game"])
def test_its_programs_build_and_pass(build: Path, suite: str) -> None:
    check_tests(build, "--suite", suite)


def test_its_lessons_build_and_run(build: Path) -> None:
    check_tests(build, *(f"lesson-{number}" for number in range(11)))


def test_its_workload_runs_on_every_backend_and_on_its_own(release: Path, tmp_path: Path) -> None:
    run(BENCH, "compare", "--workload-file", release / "bench/examples/particles.cpp",
        "--backend-file", release / "docs/backends/pools.hpp",
        "--flags=-O0", *SMALL, cwd=tmp_path)
    results = read_json(tmp_path / "out.json")["results"]
    backends = {result["backend"] for result in results}
    assert backends >= {"archetype", "doo", "dod", "dod-sparse", "pools"}
    assert len({result["checksum"] for result in results}) == 1


def test_its_workload_linked_against_the_package_takes_the_commands(release: Path,
                                                                    tmp_path: Path) -> None:
    run("c++", "-std=c++20", release / "bench/examples/particles.cpp", "-o", tmp_path / "mine",
        *shlex.split(run("pkg-config", "--cflags", "--libs", "triptych-bench")), "-O0")
    listing = run("./mine", "list", cwd=tmp_path)
    assert "particles" in listing and "fragmented" not in listing
    run("./mine", "compare", *SMALL, cwd=tmp_path)
    results = read_json(tmp_path / "out.json")["results"]
    assert {result["workload"] for result in results} == {"particles"} and len(results) >= 5


def test_the_installed_tool_compares_with_entt_and_says_why(tmp_path: Path) -> None:
    run(BENCH, "compare", "--peers", "--workloads", "iterate", "--backends", "archetype",
        "--flags=-O0", *SMALL, "--report", "page.html", cwd=tmp_path)
    assert "entt-view" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert read_json(tmp_path / "out.json")["xray"]


@pytest.mark.parametrize("command", ["compare", "sweep", "memory"])
def test_its_results_are_drawn(command: str, tmp_path: Path) -> None:
    file = HERE / "results" / f"{command}.json"
    run(BENCH, "report", file, "page.html", cwd=tmp_path)
    page = html.unescape((tmp_path / "page.html").read_text(encoding="utf-8"))
    results = read_json(file)
    assert results["finding"] in page
    assert [column for column in results["backends"] if column["name"] not in page] == []


@pytest.mark.parametrize("command", ["compare", "sweep"])
def test_its_results_are_compared(command: str) -> None:
    file = HERE / "results" / f"{command}.json"
    assert f"{len(read_json(file)['results'])} compared" in run(BENCH, "diff", file, file)
