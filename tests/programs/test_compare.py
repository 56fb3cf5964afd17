"""`compare --program` on one file: what it measures, and what it says when it cannot."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from cli.backends import timed_backends

SOURCE = Path(__file__).with_name("actor.cpp")
THREE = ["archetype", "doo", "dod"]


@pytest.fixture(scope="module")
def actor(cache):
    file = cache / "my $games (old)" / "the actor.cpp"
    file.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(SOURCE, file)
    return file


@pytest.fixture
def play(actor):
    return ["--program", actor, "--backends", ",".join(THREE), "--totals-only", "--"]


def timed(results):
    return [result["backend"] for result in results["results"]]


def reasons(results):
    return {entry["backend"]: entry["reason"] for entry in results["left_out"]}


def wait_until(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return "(zombie)" in Path(f"/proc/{process}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_every_backend_runs_in_turns(compare, actor, tmp_path, untouched):
    untouched(actor.parent)
    results = compare("--program", actor, "--totals-only", "--", "log", "all", repetitions=2)
    names = timed_backends()
    assert "strict" not in names and timed(results) == names
    assert (tmp_path / "log").read_text().split() == names + names + names[1:] + names[:1]
    assert all(len(result["samples"]) == 2 for result in results["results"])
    assert results["program"] == {"name": "the actor", "equality_proven": True}


def test_frames_systems_and_queries_are_timed(compare, actor):
    results = compare("--program", actor, "--backends", "dod", repetitions=2)
    lines = SOURCE.read_text().splitlines()
    inner, last = (f"the actor.cpp:{number}" for number, line in enumerate(lines, 1)
                   if line.endswith("query"))
    assert {(part["kind"], part["name"], part["calls"], len(part["samples"]))
            for part in results["parts"]} == {
        ("system", "Climb", 5, 2), ("query", inner, 5, 2), ("query", last, 1, 2),
        ("system", "(applying queued changes)", 5, 2)}
    assert results["workloads"][0]["components"] and "dod split" in " ".join(results["notes"])
    assert len(results["results"][0]["frame_ms"]["samples"]) == 10


def test_peak_memory_is_the_programs_own(compare, play):
    peaks = [result["bytes_per_entity"] for result in compare(*play, "grow", "doo")["results"]]
    assert peaks[1] > 64 << 20 and max(peaks[0], peaks[2]) < 32 << 20


def test_arguments_arrive_as_typed(compare, play, tmp_path):
    words = ["two words", "it's", '"$HOME"', "", "--", "--help", "--program", "*"]
    compare(*play, "echo", "doo", *words)
    assert (tmp_path / "arguments").read_text().splitlines() == words * 2


@pytest.mark.parametrize("part, reason", [
    ("disagree", 'disagrees with doo: line 1 is "sum 96", not "sum 95"'),
    ("fail", "the exit status is 3, not 0"),
    ("crash", "crashed with SIGABRT"),
    ("vary", "varies from run to run: line 2"),
])
def test_the_odd_one_out_is_left_out_even_if_it_comes_first(compare, play, actor, part, reason):
    results = compare(*play, part, "archetype")
    assert timed(results) == ["doo", "dod"]
    assert reason in reasons(results)["archetype"]
    assert reasons(results)["archetype"].endswith(
        shlex.join(["check", "--program", str(actor), "--", part, "archetype"]))
    command = reasons(results)["archetype"].partition(", run: ")[2]
    assert f"run:\n    {command}\n" in results["printed"]  # on one line, to be pasted


def test_a_backend_that_does_not_compile_is_left_out(compare, play):
    results = compare("-DBROKEN_ON_DOO", *play)
    assert timed(results) == ["archetype", "dod"]
    assert "the actor.cpp:" in reasons(results)["doo"] and "not on doo" in reasons(results)["doo"]


def test_printing_the_backends_name_is_recognised(compare, play):
    assert "print that to stderr" in reasons(compare(*play, "name", "all"))["dod"]


def test_equality_is_unproven_without_output(compare, play):
    for arguments in ["--ignore-output", *play, "vary"], [*play, "silent"]:
        results = compare(*arguments, "all")
        assert timed(results) == THREE and not results["program"]["equality_proven"]


def test_a_failure_on_every_backend_is_pointed_out(compare, play):
    assert "exits with status 3" in " ".join(compare(*play, "fail", "all")["notes"])


@pytest.mark.parametrize("part, flags, cause, last_words", [
    ("crash", [], "crashed with SIGABRT", "program crash all"),
    ("vary", [], "varies from run to run", "or pass --ignore-output."),
    ("hang", ["--time-limit", "0.5"], "did not end within 0.5 s", "or raise --time-limit."),
    ("prompt", ["--time-limit", "600"], "gets no input", "or raise --time-limit."),
])
def test_with_no_result_it_ends_in_the_next_step(tool, play, part, flags, cause, last_words):
    error = tool("compare", *flags, *play, part, "all", status=2).stderr
    assert cause in error and error.rstrip().replace("'", "").endswith(last_words)


def test_the_program_cannot_read_our_input(tool, play, tmp_path):
    done = subprocess.run([*tool.command, "compare", "--repetitions=1", "--json=out.json", *play,
                           "read", "all"], cwd=tmp_path, input=b"abcdef", capture_output=True)
    assert done.returncode == 0 and b"varies" not in done.stdout


def test_the_programs_children_end_with_it(compare, play, tmp_path):
    compare(*play, "fork", "doo")
    children = (tmp_path / "child").read_text().split()
    assert len(children) == 2
    wait_until(lambda: all(map(is_gone, children)))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_the_program_and_a_shell_loop(tool, play, tmp_path, ending):
    child = tmp_path / "child"
    with subprocess.Popen([*tool.command, "compare", "--time-limit=600", *play, "hang", "all"],
                          cwd=tmp_path,
                          preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL)) as process:
        wait_until(lambda: child.exists() and child.read_text() or process.poll() is not None)
        process.send_signal(ending)
    assert process.returncode == -ending
    wait_until(lambda: is_gone(child.read_text().strip()))


def test_other_executables_run_in_the_same_turns(compare, play, tmp_path):
    original = tmp_path / "the original"
    original.write_text('#!/bin/sh\necho "$1" >>log\necho "sum 95"\n')
    original.chmod(0o755)
    results = compare("--versus", "'./the original' \"it's\"", "--versus", "echo sum 1",
                      "--versus", "false", *play, "log", "all")
    assert (tmp_path / "log").read_text().split() == [*THREE, "it's"] * 2
    assert [column["name"] for column in results["backends"] if column["kind"] == "peer"] == [
        "the original", "echo"]
    assert [note for note in results["notes"] if "may be doing other work" in note] == [
        'The output of echo differs, so it may be doing other work: line 1 is "sum 1", '
        'not "sum 95".']
    assert "exited with status 1, not 0" in reasons(results)["false"]


def test_unnamed_results_stay_out_of_the_programs_folder(tool, play, actor, cache, untouched):
    untouched(actor.parent)
    done = tool("compare", "--repetitions=1", *play, cwd=actor.parent, status=0)
    page, = cache.glob("data/triptych/the-actor-*/results/compare.html")
    assert str(page) in done.stdout + done.stderr and "the actor" in page.read_text()


def test_only_a_change_is_compiled(compare, tmp_path):
    (tmp_path / "headers").mkdir()
    header, source = tmp_path / "headers/level.hpp", tmp_path / "game.cpp"
    header.write_text("constexpr int level = 1;")
    source.write_text('#include <level.hpp>\n#include <triptych/triptych.hpp>\n'
                      'int main() { triptych::World world; return level + BONUS; }')

    def outcome():
        results = compare("--program=game.cpp", "-I", "headers", "--backends=doo", "--totals-only",
                          CXXFLAGS="-O0 -DBONUS=10")
        return "Building game" in results["progress"], " ".join(results["notes"])

    built, notes = outcome()
    assert built and "status 11" in notes
    assert not outcome()[0]
    header.write_text("constexpr int level = 2;")
    built, notes = outcome()
    assert built and "status 12" in notes


@pytest.mark.parametrize("source, cause, last_words", [
    ("int main() { oops; }", "game.cpp:1:14: error", "run this again."),
    ("#include <SDL_missing.h>", "SDL_missing.h", "with -I."),
    ("void f(); int main() { f(); }", "f()", "CMake or Meson project."),
    ("#include <triptych/triptych.hpp>\n#include <triptych/doo/world.hpp>\n"
     "int main() { triptych::doo::World world; }", "does not use that backend's", "project has."),
])
def test_a_program_that_cannot_be_built_is_explained(tool, tmp_path, source, cause, last_words):
    (tmp_path / "game.cpp").write_text(source)
    error = tool("compare", "--program", tmp_path / "game.cpp", "--backends=archetype,doo",
                 status=2).stderr
    assert cause in error and error.rstrip().endswith(last_words)


@pytest.mark.parametrize("flags, cause", [
    (["--program", "nowhere.cpp"], "there is no 'nowhere.cpp'"),
    (["--program", "."], "has no CMakeLists.txt or meson.build"),
    (["--program", shutil.which("true")], "is not C++ source"),
    (["--target", "game"], "leave out --target"),
    (["--backends", "strict"], "choose from: archetype"),
    (["-I", "nowhere"], "no folder 'nowhere'"),
    (["--time-limit", "soon"], "give seconds"),
    (["--repetitions", "0"], "cannot be 0; choose from 1 to"),
    (["--relative-to", "entt"], "no column in this run 'entt'"),
    (["--versus", "./nowhere"], "build it first"),
    (["--versus", "true | false"], "sh -c"),
    (["--versus", "true 'open"], "open quote"),
    (["--frames", "9"], "after --"),
    (["--json", os.devnull + "/out.json"], "out.json"),
])
def test_bad_input_is_refused_before_anything_is_built(tool, tmp_path, flags, cause):
    done = tool("compare", "--program", SOURCE, *flags, status=2, TRIPTYCH_BUILD_DIR=tmp_path)
    assert cause in done.stderr and not list(tmp_path.rglob("*.ninja"))
