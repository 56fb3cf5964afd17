#!/usr/bin/env python3
"""Judge `./run tune` against an exhaustive search, and write the table in docs/tune.md.

The search covers every valid combination of layouts for each program's four hottest types. It
shares no code with the tuner, which it runs as a user would. Building takes most of the time and
needs no quiet machine, so do that first with --build-only. A run that was stopped goes on from
where it was. $CXX chooses the compiler, and $TRIPTYCH_PREFIX a library that is installed already.
"""

import argparse
import itertools
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/tune.md"
WORKLOAD_MAIN = ROOT / "bench/programs/triptych_programs/tuning/workload_main.cpp"
COMPILER = shlex.split(os.environ.get("CXX", "c++"))
FLAGS = "-O3 -march=native -ffp-contract=off -fno-math-errno -falign-loops=32 -DNDEBUG"
WORLDS_OWN = re.compile(r"triptych::components::(Name|Parent|Destroy|Disabled)")
SCREENING_RUNS, FINALISTS, FINAL_RUNS = 3, 8, 21

Layouts = tuple[tuple[str, str], ...]  # type and layout, sorted, without those that are `table`
Json = dict[str, Any]


@dataclass(frozen=True)
class Program:
    name: str
    character: str
    source: str
    types: str  # a header that defines its components, and uses none in a World
    entities: int = 0  # for a workload file


_BUILTIN = "bench/include/triptych/bench/builtin"
PROGRAMS = [
    Program("game", "the demo: few entities, nested queries", "tools/judged/game.cpp",
            "docs/game/pieces.hpp"),
    Program("mixed", "statuses, and one field of 16", "bench/examples/mixed.cpp",
            f"{_BUILTIN}/games/mixed.hpp", 100_000),
    Program("boids", "mostly arithmetic", "bench/examples/boids.cpp",
            f"{_BUILTIN}/games/boids.hpp", 10_000),
    Program("tower_defence", "births, deaths and lookups", "bench/examples/tower_defence.cpp",
            f"{_BUILTIN}/games/tower_defence.hpp", 50_000),
    Program("life_tags", "one tag that comes and goes", "tools/judged/life_tags.cpp",
            f"{_BUILTIN}/simulations.hpp", 100_000),
]


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def output_of(command: Sequence[str | Path], **variables: str) -> str:
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True,
                          check=False)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def is_newer(path: Path, others: Iterable[Path]) -> bool:
    return path.exists() and all(path.stat().st_mtime > each.stat().st_mtime for each in others)


def install_library(folder: Path) -> Path:
    build, prefix = folder / "library", folder / "prefix"
    say("Building the library")
    if not (build / "build.ninja").exists():
        output_of(["meson", "setup", build, ROOT, f"--prefix={prefix}", "--libdir=lib",
                   "-Dtests=false", "-Dbench=false", "-Dexamples=false"])
    output_of(["meson", "install", "-C", build, "--only-changed", "--quiet"])
    return prefix


def hottest(profile: Json, count: int) -> list[Json]:
    """A query's time is shared among its types, and that of the changes by adds and removes."""
    types = {each["name"]: each for each in profile["components"]
             if not WORLDS_OWN.fullmatch(each["name"])}
    heat = dict.fromkeys(types, 0.0)
    for query in profile["queries"]:
        for name in types.keys() & query["types"]:
            heat[name] += query["seconds"] / len(query["types"])
    changes = Counter({name: each["adds"] + each["removes"] for name, each in types.items()})
    for name, number in changes.items():
        heat[name] += profile["changes_seconds"] * number / max(1, changes.total())
    return [types[name] for name in sorted(heat, key=heat.__getitem__, reverse=True)[:count]]


def combinations(choices: dict[str, list[str]]) -> list[Layouts]:
    return [tuple(sorted(pair for pair in zip(choices, layouts) if pair[1] != "table"))
            for layouts in itertools.product(*choices.values())]


def relative_times(seconds_of: Callable[[Path], float], executables: list[Path], default: Path,
                   rounds: int) -> dict[Path, float]:
    """Each one's median time, as a multiple of the default's.

    A shared machine changes speed for seconds at a time, by more than most layouts do. So a run is
    compared only with the default's runs just before and after it.
    """
    ratios: dict[Path, list[float]] = {each: [] for each in executables}
    after = seconds_of(default)
    for executable in [*ratios] * rounds:
        before, seconds, after = after, seconds_of(executable), seconds_of(default)
        ratios[executable].append(seconds / statistics.geometric_mean([before, after]))
    return {each: statistics.median(samples) for each, samples in ratios.items()}


class Subject:
    """A program, and its builds. Each is one file, compiled on top of a precompiled header."""

    def __init__(self, program: Program, options: argparse.Namespace, prefix: Path) -> None:
        self.program, self.options, self.prefix = program, options, prefix
        self.folder: Path = options.folder / program.name
        self.folder.mkdir(parents=True, exist_ok=True)
        self.entities = program.entities and (options.entities or program.entities)
        self.targets: dict[str, str] = {}  # Ninja's rules for each
        self.hot: list[str] = []
        self.candidates: list[Layouts] = []

        source = ROOT / program.source
        self.main = (f'#define TRIPTYCH_WORKLOAD_FILE "{source}"\n#include "{WORKLOAD_MAIN}"\n'
                     if self.entities else f'#include "{source}"\n')
        headers = ["<triptych/triptych.hpp>", f'"{ROOT / program.types}"',
                   "<triptych/bench/workload.hpp>" if self.entities else "<fmt/format.h>"]
        write_if_changed(self.folder / "common.hpp", "#define TRIPTYCH_BACKEND_HYBRID\n"
                         + "".join(f"#include {header}\n" for header in headers))

    def _target(self, name: str, text: str, rule: str = "plain") -> Path:
        write_if_changed(self.folder / f"{name}.cpp", text + self.main)
        self.targets[name] = f"build {name}: {rule} {name}.cpp" + " | common.hpp.gch" * (
            rule == "hybrid")
        return self.folder / name

    def on_default(self) -> Path:
        return self._target("archetype", "#define TRIPTYCH_BACKEND_ARCHETYPE\n")

    def with_layouts(self, layouts: Layouts) -> Path:
        # A layout file would have to come before the precompiled header. The assertion proves that
        # a choice made after it still counts.
        text = "".join(f"TRIPTYCH_LAYOUT({name}, {layout})\nstatic_assert(triptych::hybrid::"
                       f"ChosenLayouts::of<{name}>() == triptych::Layout::{layout});\n"
                       for name, layout in layouts)
        name = re.sub(r"\W+", "-", short(layouts))
        return self._target(f"hybrid-{name}", text, "hybrid")

    def make(self, *executables: Path, must: bool = True) -> None:
        search = ":".join(map(str, self.prefix.glob("lib*/**/pkgconfig")))
        cflags, libs = (output_of(["pkg-config", which, "triptych"], PKG_CONFIG_PATH=search).strip()
                        for which in ("--cflags", "--libs"))
        start = (f"{shlex.join([*COMPILER, f'-I{ROOT}/bench/include'])} -std=c++20 "
                 f"{self.options.flags} {cflags} -MD -MF $out.d -o $out")
        end = "$in " + re.sub(r"(?<!\S)-L(\S+)", r"-L\1 -Wl,-rpath,\1", libs)
        commands = {"header": f"{start} -x c++-header $in", "plain": f"{start} {end}",
                    "hybrid": f"{start} -Winvalid-pch -include common.hpp {end}"}
        rules = [f"rule {name}\n  command = {command}\n  depfile = $out.d\n  description = $out"
                 for name, command in commands.items()]
        write_if_changed(self.folder / "build.ninja", "\n".join(
            [*rules, "build common.hpp.gch: header common.hpp", *self.targets.values(), ""]))
        ninja = ["ninja", "-C", str(self.folder), f"-j{self.options.jobs}", "-k0",
                 *(each.name for each in executables)]
        failed = subprocess.run(ninja, stdout=sys.stderr if must else subprocess.DEVNULL,
                                check=False).returncode
        if failed and must:
            sys.exit(f"{self.program.name} does not build; mend the first error above")

    def run(self, executable: Path, **variables: str) -> tuple[str | None, float]:
        """What it prints, or None if it fails, and the seconds of a step or else of the run."""
        if not executable.exists():
            return None, 0
        start = time.perf_counter()
        done = subprocess.run([executable, str(self.entities)], env=os.environ | variables,
                              capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        step = re.search(r"seconds per step: (\S+)", done.stderr)
        return None if done.returncode else done.stdout, float(step[1]) if step else seconds

    def build_all(self) -> None:
        say(f"{self.program.name}: finding the hottest types, and the layouts that they can have")
        recorder = self._target("profiled", "#define TRIPTYCH_PROFILE\n")
        self.make(recorder, self.on_default(), self.with_layouts(()))
        profile = self.folder / f"profile-{self.entities}.json"
        if not is_newer(profile, [recorder]):
            self.run(recorder, TRIPTYCH_PROFILE_FILE=str(profile))
        types = hottest(json.loads(profile.read_text()), self.options.types)
        self.hot = [each["name"] for each in types]

        alone = {(each["name"], layout): self.with_layouts(((each["name"], layout),))
                 for each in types for layout in ("sparse", "fields")
                 if layout == "sparse" or each["splittable"]}
        self.make(*alone.values(), must=False)
        expected = self.run(self.on_default())[0]
        choices = {name: ["table"] for name in self.hot}
        for (name, layout), executable in alone.items():
            if self.run(executable)[0] == expected:
                choices[name].append(layout)
            else:
                say(f"{name} cannot be {layout}: it does not compile, or gives another result")
        self.candidates = combinations(choices)
        say(f"{self.program.name}: building {len(self.candidates)} combinations")
        self.make(*map(self.with_layouts, self.candidates))

    def tune(self) -> Layouts:
        file = self.folder / "layout.hpp"
        file.unlink(missing_ok=True)
        source = str(ROOT / self.program.source)
        named = (["--workload-file", source, f"--entities={self.entities}"] if self.entities else
                 ["--program", source])
        say(f"{self.program.name}: tuning")
        printed = output_of([self.options.tool, "tune", *named, "--output", file],
                            CXXFLAGS=self.options.flags, TRIPTYCH_PREFIX=str(self.prefix))
        (self.folder / "tune.txt").write_text(printed)
        return tuple(sorted(re.findall(r'_OF\("(.*?)", (\w+),', file.read_text())))

    def time_against_default(self, executables: list[Path], rounds: int) -> dict[Path, float]:
        expected = self.run(self.on_default())[0]

        def seconds_of(executable: Path) -> float:
            printed, seconds = self.run(executable)
            if printed is None or printed != expected:
                sys.exit(f"{executable} does not give the result of archetype")
            return seconds

        return relative_times(seconds_of, executables, self.on_default(), rounds)

    def judge(self) -> Json:
        saved = self.folder / f"verdict-{self.entities}-{self.options.types}.json"
        builds = {self.with_layouts(layouts): layouts for layouts in self.candidates}
        if is_newer(saved, [*builds, Path(__file__), *WORKLOAD_MAIN.parent.glob("*.py")]):
            return dict(json.loads(saved.read_text()))
        tuned = self.tune()
        # When nothing helps, the tuner's advice is to stay on the default.
        ours = self.with_layouts(tuned) if tuned else self.on_default()
        self.make(ours)

        say(f"{self.program.name}: timing")
        screened = self.time_against_default(list(builds), SCREENING_RUNS)
        finalists = sorted(screened, key=screened.__getitem__)[:FINALISTS]
        times = self.time_against_default([*finalists, ours, self.on_default()], FINAL_RUNS)
        best = min(finalists, key=times.__getitem__)
        verdict = {"entities": self.entities, "hot": self.hot, "tried": len(builds),
                   "tuned": tuned, "best": builds[best], "tuned_time": times[ours] if tuned else 1,
                   "best_time": times[best], "control_time": times[self.on_default()]}
        saved.write_text(json.dumps(verdict))
        return verdict


def own_name(name: str) -> str:
    return name.rpartition("::")[2]


def short(layouts: Iterable[Sequence[str]]) -> str:
    return ", ".join(f"`{own_name(name)}` {layout}" for name, layout in layouts) or "none"


def table_of(verdicts: dict[Program, Json], conditions: str) -> str:
    lines = ["| Program | Hottest types (combinations) | `tune` chose | The search's best "
             "| Gain of `tune` | Gain of the best | `tune`'s time over the best's |",
             "|---|---|---|---|--:|--:|--:|"]
    far, slower = [], []
    for program, it in verdicts.items():
        tuned, best = it["tuned_time"], it["best_time"]
        size = f"; {it['entities']:,} entities" if it["entities"] else ""
        hot = ", ".join(f"`{own_name(name)}`" for name in it["hot"])
        lines.append(f"| `{program.name}` ({program.character}{size}) | {hot} ({it['tried']}) "
                     f"| {short(it['tuned'])} | {short(it['best'])} | {1 / tuned:.2f}× "
                     f"| {1 / best:.2f}× | {tuned / best:.2f} |")
        far += [f"`{program.name}`"] * (tuned > 1.1 * best)
        slower += [f"`{program.name}`"] * (tuned > 1)
    near = f"more than 10% from the best on {', '.join(far)}" if far else (
        "within 10% of the best on every program")
    safe = f"slower than the default on {', '.join(slower)}" if slower else (
        "never slower than the default")
    error = max(abs(it["control_time"] - 1) for it in verdicts.values())
    control = f"Timed against itself, as a control, `archetype` was off by {error:.1%} at most."
    return "\n".join([*lines, "", f"`tune` was {near}, and {safe}.", control, conditions, ""])


def conditions_of(options: argparse.Namespace) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = output_of([*COMPILER, "--version"]).partition("\n")[0]
    return (f"The search covered the hottest {options.types} of each program's types. It ran on "
            f"{processor[1] if processor else os.uname().machine}, with {compiler} and\n"
            f"`{options.flags}`.")


def with_table(page: str, table: str) -> str:
    return re.sub(r"(?s)(?<=<!-- judged -->\n).*(?=<!-- /judged -->)", lambda _: table, page)


def main() -> None:
    names = [program.name for program in PROGRAMS]
    builds = Path(os.environ.get("TRIPTYCH_BUILD_DIR") or ROOT / "build-run").resolve()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-only", action="store_true", help="time nothing")
    parser.add_argument("--programs", nargs="+", choices=names, default=names)
    parser.add_argument("--types", type=int, default=4, help="how many of the hottest to search")
    parser.add_argument("--entities", type=int, help="in place of each workload's own size")
    parser.add_argument("--flags", default=FLAGS, help="for the compiler (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--tool", default=str(ROOT / "run"), help="or a triptych-bench")
    parser.add_argument("--folder", type=lambda text: Path(text).resolve(),
                        default=builds / "judge", help="for the builds")
    options = parser.parse_args()

    prefix = Path(os.environ.get("TRIPTYCH_PREFIX") or install_library(options.folder)).resolve()
    subjects = [Subject(each, options, prefix) for each in PROGRAMS
                if each.name in options.programs]
    for subject in subjects:
        subject.build_all()
    if options.build_only:
        # Only to fill the tuner's cache. Its choices are made again when the machine is quiet.
        output_of([options.tool, "tune", "--help"])  # builds the tool, which two cannot do at once
        with ThreadPoolExecutor(options.jobs) as pool:
            list(pool.map(Subject.tune, subjects))
        return

    verdicts = {each.program: each.judge() for each in subjects}
    table = table_of(verdicts, conditions_of(options))
    print(table)
    if len(subjects) == len(PROGRAMS) and not options.entities:
        PAGE.write_text(with_table(PAGE.read_text(), table))
    else:
        say(f"{PAGE.relative_to(ROOT)} is rewritten only for every program, at its own size.")


if __name__ == "__main__":
    main()
