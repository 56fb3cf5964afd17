"""`tune` from end to end. The builds and the runs are real, and their times are made up."""

import itertools
import os
import re
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from cli.__main__ import carry_out
from cli.errors import Failure
from cli.programs.library import library_for
from cli.toolchain import from_environment
from cli.programs.tuning import layout_file, trials

HERE = Path(__file__).resolve().parent
SOURCE = HERE / "tunable.cpp"
OLD = 'TRIPTYCH_LAYOUT_FORMAT(1)\nTRIPTYCH_LAYOUT_OF("Burning", sparse, "I said so")\n'


def by_gains(**gains):
    """A clock on which each type with a layout makes the program that many times as fast."""
    def seconds(names):
        total = 1.0
        for name in names:
            total /= gains.get(name, 1)
        return total

    return seconds


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my layout.hpp"


@pytest.fixture
def tune(monkeypatch, capsys, file):
    """tune(clock, *flags) -> what it printed. The clock gets the names in the layout file."""
    run_build = trials.run_build

    def run(clock, *flags, source=("--program", SOURCE)):
        def timed(program, build):
            names = set(re.findall(r'_OF\("(\w+)"', build.variant.layout or ""))
            seconds = clock(names)
            done = run_build(program, build)
            stderr = re.sub(r"(?<=seconds per step: ).*", str(seconds), done.stderr)
            return replace(done, seconds=seconds, stderr=stderr)

        monkeypatch.setattr(trials, "run_build", timed)
        words = ["tune", *source, "--output", file, "--repetitions", 4, "--time-limit", 600, *flags]
        assert carry_out(list(map(str, words))) == 0
        return capsys.readouterr()

    return run


def layouts_in(file):
    return {choice.type: choice.layout for choice in layout_file.choices_in(file)}


def line_of(name, text):
    return re.search(rf"^{name} +(.*)", text, re.MULTILINE)[1]


def test_it_keeps_what_is_sound_and_faster_and_says_how_to_build_with_it(tune, file, untouched):
    untouched(HERE)
    out, err = tune(by_gains(Burning=2, Stats=1.5, Anchor=9, Telltale=9, Brittle=9))
    assert layouts_in(file) == {"Burning": "sparse", "Stats": "fields"}
    assert '"added or removed 20 times a frame"' in file.read_text()
    assert line_of("Burning", out) == "sparse   2.00×  added or removed 20 times a frame"
    assert line_of("Stats", out).startswith("fields   1.50×  visited 40 times a frame")
    kept = 1 + next(n for n, line in enumerate(SOURCE.read_text().splitlines()) if "kept p" in line)
    assert f"not split: tunable.cpp:{kept}: a reference into Anchor" in line_of("Anchor", out)
    assert 'another result: line 6 is "telltale 1"' in line_of("Telltale", out)
    assert re.search("does not compile: .*must stay in its table", line_of("Brittle", out))
    assert "promises nothing" in line_of("Idle", out)
    assert "fresh run against archetype: tunable is 3.00× as fast" in out
    assert "Trial 4 of at most 8: Stats as fields" in err

    toolchain = from_environment()
    library = library_for(toolchain, 1)
    done = subprocess.run(
        f"{out.splitlines()[-1]} && ./tunable", shell=True, cwd=file.parent, capture_output=True,
        env=os.environ | library.environment() | {"LD_LIBRARY_PATH": str(library.folder)},
        text=True, check=True)
    assert done.stdout.endswith("5\ntelltale 0\n") and done.stderr == ""


def test_it_says_when_nothing_helps(tune, file):
    file.write_text(OLD + 'TRIPTYCH_LAYOUT_OF("Burnign", sparse, "")\n')
    out, err = tune(lambda names: 1 if "Burning" not in names else 0.99)
    assert "Nothing helps" in out and "had Burning as sparse is now a comment" in out
    assert '"Burnign" matches no component type' in err
    assert layouts_in(file) == {"Burnign": "sparse"} and "I said so" in file.read_text()


def test_a_winner_that_was_only_lucky_is_not_written(tune, file):
    runs = itertools.count()

    def clock(names):  # the luck lasts until every trial is over
        is_lucky = names != {"Burning"} or next(runs) < 9
        return by_gains(Burning=2)(names) if is_lucky else 1

    out, _ = tune(clock)
    assert "In a fresh run" in out and "Nothing helps" in out and layouts_in(file) == {}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGALRM])
def test_ctrl_c_and_the_budget_keep_the_best_so_far(tune, file, capsys, how):
    def clock(names):
        if "Stats" in names and how == signal.SIGINT:
            raise KeyboardInterrupt
        if "Stats" in names:
            signal.raise_signal(how)
        return by_gains(Burning=2, Stats=2)(names)

    if how == signal.SIGINT:
        with pytest.raises(KeyboardInterrupt):
            tune(clock)
        assert "this is the best so far.\nIt was not confirmed" in capsys.readouterr().out
    else:
        assert "ran out, so this is the best so far.\nConfirmed" in tune(clock, "--budget=99").out
    assert layouts_in(file) == {"Burning": "sparse"}


def test_a_budget_that_allows_no_trial_leaves_the_file(tool, file):
    file.write_text(OLD)
    done = tool("tune", "--program", SOURCE, "--output", file, "--budget", "0.0000001", status=0)
    assert "Raise --budget" in done.stdout and file.read_text() == OLD


def test_an_earlier_file_stays_if_the_search_finds_nothing_as_good(tune, file):
    file.write_text('TRIPTYCH_LAYOUT_FORMAT(1)\nTRIPTYCH_LAYOUT_OF("Stats", fields, "I said so")\n'
                    'TRIPTYCH_LAYOUT_OF("Anchor", fields, "but check objects")\n')
    tune(lambda names: 0.8 if "Burning" in names else 0.5 if "Stats" in names else 1)
    assert layouts_in(file) == {"Stats": "fields"}
    assert "I said so" in file.read_text()


@pytest.mark.parametrize("part, message", [("vary", "varies from run to run"),
                                           ("leave", "it made no World")])
def test_a_program_that_cannot_be_tuned_is_told_why(tune, file, part, message):
    with pytest.raises(Failure, match=message):
        tune(by_gains(), "--", part)
    assert not file.exists()


def test_a_workload_file_is_tuned_by_its_steps(tune, file):
    workload = file.with_name("flicker.cpp")
    workload.write_text("""#include <triptych/bench/workload.hpp>
        struct Lit {};
        template <class World> struct Flicker {
            static constexpr triptych::bench::WorkloadInfo info{.name = "flicker", .steps = 1};
            Flicker(World& world, const triptych::bench::Params& params)
                : world(world), lamp(world.create()), size(params.entities) {}
            void step() {
                for (std::size_t i = 0; i < size; ++i) lamp.template add<Lit>();
                world.update(1);
            }
            std::uint64_t checksum() { return lamp.template has<Lit>(); }
            World& world;
            typename World::Entity lamp;
            std::size_t size;
        };
        TRIPTYCH_WORKLOAD(Flicker);""")
    out, _ = tune(by_gains(Lit=3), "--entities", "0.3k", source=("--workload-file", workload))
    assert layouts_in(file) == {"Lit": "sparse"}
    assert line_of("Lit", out) == "sparse   3.00×  added or removed 300 times a frame"
    assert f"compare --workload-file {workload} --entities=300" in out and "unproven" not in out


@pytest.mark.parametrize("flags, message", [
    (["--output", "missing/layout.hpp"], "there is no folder"),
    (["--output", "."], "is not a file"),
    (["--output", SOURCE], "is not a layout file"),
    (["--output", 'a"b'], "double quote"),
    (["--output", "x", "--budget", "soon"], "give minutes"),
    (["--output", "x", "--repetitions", "3"], "fewer than 4"),
    (["--output", "x", "--entities", "9"], "is for --workload-file"),
    (["--output", "x", "--workload-file", SOURCE], "not allowed with"),
    ([], "--output"),
])
def test_bad_input_is_refused_before_any_build(tool, flags, message):
    done = tool("tune", "--program", SOURCE, *flags, status=2)
    assert message in done.stderr and "Building" not in done.stderr
