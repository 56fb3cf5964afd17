"""Builds a worker out of just the workloads and columns that a command runs.

Each compiler and list of flags has a folder. The workers in it share its objects: one for each set
of workloads on each backend, one for each backend's World, one for each file of baselines, and the
rest of the library. What is timed gets the same flags throughout, the library included.
"""

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .. import installation, machine, meson, ninja, toolchain
from ..backends import timed_backends
from ..errors import Failure, say
from ..ninja import Step
from ..places import CHECKOUT, ROOT, builds, fingerprint, locked, write_if_changed
from ..processes import need, run_tool
from . import catalogue

BENCH = ROOT / "bench"
# Vectorised loops are only there for speed, as the hooks are.
LAYOUT_ONLY_FLAGS = ("-DTRIPTYCH_LAYOUT_ONLY", "-DTRIPTYCH_NO_SIMD")
_RARELY_NEEDED = ("addons", "strict")
_WITHOUT_WORLDS = [f"-DTRIPTYCH_LIBRARY_OMITS_{name.upper().replace('-', '_')}"
                   for name in timed_backends()]
# It needs no second run of the preprocessor, and may take a precompiled header.
_CCACHE = {"CCACHE_DEPEND": "1", "CCACHE_SLOPPINESS": "pch_defines,time_macros",
           "CCACHE_PCH_EXTSUM": "1"}


@dataclass(frozen=True)
class UserFiles:
    workloads: Path | None = None
    backend: Path | None = None
    flags: tuple[str, ...] = ()  # $CXXFLAGS and -I, which reach these files alone

    def paths(self) -> list[Path]:
        return [path for path in (self.backend, self.workloads) if path]


@dataclass(frozen=True)
class Contents:
    """What a worker is to hold."""

    workloads: Sequence[str] = ()  # built-in ones
    columns: Sequence[str] = ()
    files: UserFiles = UserFiles()
    # For a column that needs no more of a set than these. Others get each set whole.
    only: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Built:
    program: Path
    flags: Sequence[str]  # as a results file records them
    user_hash: str = ""  # of all that the compiler read for the user's files


class _Library(NamedTuple):
    usual: list[Step]
    rare: list[Step]  # compiled only for a worker that does not link without them


def timing_flags(is_clang: bool) -> list[str]:
    """bench/flags.txt, with any processor to compile for."""
    lines = (BENCH / "flags.txt").read_text(encoding="utf-8").splitlines()
    ours = [line for line in lines
            if line.startswith("-") and not (is_clang and line.startswith("--param"))]
    arch = os.environ.get("TRIPTYCH_BENCH_ARCH") or installation.settings.arch
    return [*ours, *([f"-march={arch}"] if arch else []), *installation.settings.flags.split()]


def entt_folder() -> Path:
    """Where ./run puts EnTT's headers, unless Meson was given another folder."""
    folder = Path(installation.settings.entt or builds() / "entt/include")
    if not (folder / "entt/entt.hpp").exists():
        raise Failure("EnTT's columns need EnTT 3.16. Use `./run compare --peers`, or get it with "
                      "`micromamba create -p DIR -c conda-forge entt=3.16` and install Triptych "
                      "with -Dentt=DIR/include")
    return folder


class Builder:
    """Each method that ends in `_worker` builds one."""

    def __init__(self, chosen_flags: Sequence[str] = ()) -> None:
        self._compiler = toolchain.chosen_compiler()
        version = run_tool([*self._compiler, "--version"])[1]
        self._is_clang = "clang" in version
        self._own_flags = ["-std=c++20", *timing_flags(self._is_clang)]
        self._chosen_flags = list(chosen_flags)
        self._flags = [*self._own_flags, *chosen_flags]
        self._identity = fingerprint(self._compiler, version, machine.processor_features())
        self._folder = builds() / "lab" / fingerprint(ROOT, self._identity, self._flags)
        self._folder.mkdir(parents=True, exist_ok=True)
        includes = [BENCH, *installation.includes(),
                    *([meson.generated_headers()] if CHECKOUT else [])]
        self._command = [need("ccache"), *self._compiler, *(f"-I{folder}" for folder in includes),
                         "-pthread", *toolchain.package_flags("fmt", "--cflags")]
        if not self._is_clang:
            self._command += meson.GCC_JOINED_FLAGS
        self._precompiled: dict[str, Step] = {}

    def timing_worker(self, contents: Contents) -> Built:
        sources = [BENCH / f"worker/{name}.cpp" for name in ("main", "request", "measure", "meter")]
        untimed = self._joined("worker", sources, self._untimed_flags())
        heap = self._compile("heap", BENCH / "worker/heap.cpp", self._flags)
        return self._link("worker", contents, self._timed_steps(contents), [heap, untimed])

    def google_worker(self, contents: Contents) -> Built:
        flags = [*self._flags, *toolchain.package_flags("benchmark", "--cflags")]
        main = self._compile("google", BENCH / "google/main.cpp", flags)
        return self._link("google", contents, self._timed_steps(contents), [main],
                          _libraries_of("benchmark"))

    def xray_worker(self, contents: Contents, sees_library: bool = True) -> Built:
        """Everything again, with a call before each memory access. probe.cpp takes those calls.

        Unless it `sees_library`, it links the library that is timed, and has no tour. That is far
        quicker to build, and is enough for steps that run only code in headers.
        """
        # Vector loads would touch the same lines, but the instrumentation skips the wide ones.
        probed = ["-fsanitize=thread", "-fno-tree-vectorize", "-U_FORTIFY_SOURCE"]
        quick = []
        if self._is_clang:
            probed += ["-fno-slp-vectorize", "-mllvm=-tsan-instrument-func-entry-exit=0"]
        else:
            probed += ["--param=tsan-instrument-func-entry-exit=0", "-Wno-tsan"]
            # What gets inlined decides which columns a dod query touches, so inlining stays on.
            # The rest of GCC's -O2 takes long to compile, and changes no line touched.
            quick = ["-O1", "-fstrict-aliasing", "-finline-functions", "-finline-small-functions",
                     "-findirect-inlining", "-fno-tree-loop-optimize"]
        steps = self._workload_steps("xray-", contents, quick, probed,
                                     "triptych/xray/custom_backend.hpp")

        def sources(*names: str) -> list[Path]:
            return [BENCH / f"xray/{name}.cpp" for name in names]

        per_access = [*self._untimed_flags(), "-O2"]
        probe = self._joined("xray-probe", sources("cache_model", "probe", "traffic"), per_access)
        main = [*sources("main", "picture", "tour"), BENCH / "worker/request.cpp"]
        wrapping = ["-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"]
        if not sees_library:
            rest = self._joined("xray-quick-main", [*sources("layouts"), *main], [
                *self._untimed_flags(), *_WITHOUT_WORLDS, "-DTRIPTYCH_XRAY_WITHOUT_TOURS"])
            return self._link("xray-quick", contents, steps, [rest, probe], wrapping)
        # Compiled code touches the same heap at any level of optimisation.
        library = self._library("xray-", [*self._untimed_flags(), *probed], sources("layouts"))
        rest = self._joined("xray-main", main, self._untimed_flags())
        return self._link("xray", contents, steps, [probe, rest], wrapping, library)

    def _untimed_flags(self) -> list[str]:
        return [*self._flags, "-O0"]

    def _timed_steps(self, contents: Contents) -> list[Step]:
        steps = self._workload_steps("", contents)
        for name in catalogue.baseline_files(contents.workloads, contents.columns):
            entt = ["-isystem", str(entt_folder())] if name.startswith("entt") else []
            steps.append(self._after_headers(name, BENCH / f"baselines/{name}.cpp", self._flags,
                                             entt))
        return steps

    def _workload_steps(self, prefix: str, contents: Contents, quick: Sequence[str] = (),
                        last: Sequence[str] = (), before_backend: str = "") -> list[Step]:
        """The user's files come first, so that a mistake in them ends the build early."""
        files, steps = contents.files, []
        sets = {name: BENCH / f"workloads/{name}.cpp"
                for name in catalogue.sets_of(contents.workloads)}
        if files.paths():
            flags = [*self._own_flags, *quick, *files.flags, *self._chosen_flags, *last,
                     # One mistake in a template is reported again for each backend.
                     "-ferror-limit=1" if self._is_clang else "-fmax-errors=1"]
            if files.backend:
                flags += ["-DTRIPTYCH_BENCH_CUSTOM_BACKEND"]
                flags += ["-include", before_backend] if before_backend else []
                flags += ["-include", str(files.backend)]
            # One object, since a backend's file may define what a program can have only once.
            name = f"{prefix}user-{fingerprint(files, list(sets))}"
            steps.append(self._compile(name, files.workloads, [*flags, "-x", "c++"])
                         if files.workloads else self._joined(name, sets.values(), flags))

        flags = [*self._own_flags, *quick, *self._chosen_flags, *last]
        for column, name in itertools.product(_worlds_of(contents), sets):
            macros, output = _macros_of(column), f"{prefix}{name}-{column}"
            if column in contents.only:
                only = "".join(f"{each}," for each in contents.only[column]
                               if catalogue.WORKLOADS[each].set == name)
                macros.append(f'-DTRIPTYCH_BENCH_ONLY="{only}"')
                output += f"-{fingerprint(only)}"
            steps.append(self._after_headers(output, sets[name], flags, macros))
        return steps

    def _library(self, prefix: str, flags: Sequence[str], more: Sequence[Path] = (),
                 leaving: str = "") -> _Library:
        usual = [module for module in installation.modules() if module.name not in _RARELY_NEEDED]
        sources = [source for source in _sources_of(usual) if source.name != leaving]
        return _Library([self._joined(f"{prefix}library", [*sources, *more], flags)],
                        [self._joined(prefix + module.name, _sources_of([module]), flags)
                         for module in installation.modules() if module not in usual])

    def _timed_library(self, contents: Contents) -> _Library:
        library = self._library("", self._flags, leaving="world.cpp")
        baselines = catalogue.baseline_files(contents.workloads, contents.columns)
        needed = (timed_backends() if contents.files.workloads else
                  [*_worlds_of(contents), *catalogue.worlds_used_by(baselines)])
        for column in dict.fromkeys([*needed, *timed_backends()]):
            (library.usual if column in needed else library.rare).append(self._after_headers(
                f"world-{column}", BENCH / "worker/world.cpp", self._flags, _macros_of(column)))
        return library

    def _compile(self, name: str, source: Path, flags: Sequence[str]) -> Step:
        return ninja.compile_step([*self._command, *flags], source, f"{name}.o")

    def _after_headers(self, name: str, source: Path, flags: Sequence[str],
                       macros: Sequence[str] = ()) -> Step:
        """The same with the library's headers precompiled, once for each list of flags."""
        if self._is_clang:
            return self._compile(name, source, [*flags, *macros])
        header = self._including(f"headers-{fingerprint(flags)}.hpp",
                                 [BENCH / "workloads/precompiled.hpp"])
        output = f"{header.name}.gch"
        # Not through ccache, which would take a second to store it.
        self._precompiled[output] = ninja.compile_step([*self._command[1:], *flags], header, output)
        # ccache hashes this file in place of the 150 MB, and the headers that -fpch-deps lists.
        self._including(f"{output}.sum", [header])
        return ninja.compile_step(
            [*self._command, *flags, *macros, "-include", header.name, "-fpch-deps"], source,
            f"{name}.o", [output])

    def _joined(self, name: str, sources: Iterable[Path], flags: Sequence[str]) -> Step:
        """Most of a short file's time goes on its headers, which are now parsed once for all."""
        return self._compile(name, self._including(f"{name}.cpp", sources), flags)

    def _including(self, name: str, files: Iterable[Path]) -> Path:
        with locked(self._folder):
            write_if_changed(self._folder / name, "".join(f'#include "{file}"\n' for file in files))
        return self._folder / name

    def _link(self, kind: str, contents: Contents, workloads: list[Step], rest: list[Step],
              link_flags: Sequence[str] = (), library: _Library | None = None) -> Built:
        files = contents.files
        flags = [*self._own_flags, *(files.flags if files.paths() else ()), *self._chosen_flags]
        name = f"{kind}-{fingerprint([step.output for step in workloads])}"
        usual, rare = library or self._timed_library(contents)

        def attempt(more: list[Step]) -> tuple[bool, str]:
            # The linker keeps the first copy of an inline function, so what is measured is first.
            objects = [step.output for step in (*workloads, *usual, *more, *rest)]
            # The flags follow the objects, in case they name libraries.
            link = Step(name, [*self._compiler, "-o", name, *objects, *flags, *link_flags,
                               "-pthread", "-ldl", *_libraries_of("fmt")], objects)
            first = [ninja.tracked_here(self._folder, step) if files.paths() else step
                     for step in workloads[:1]]
            # The library takes longest, so it starts early.
            ninja.write_steps(self._folder, [*self._precompiled.values(), *first, *usual,
                                             *workloads[1:], *more, *rest, link])
            return ninja.make(self._folder, [name], f"Compiling {_subject(kind, files)}",
                              _CCACHE | {"CCACHE_NAMESPACE": self._identity},
                              [f"-j{machine.usable_cores()}"])

        with locked(self._folder):
            needs_all = self._folder / f"{name}.needs-all"
            succeeded, log = attempt(rare if needs_all.exists() else [])
            if not succeeded and _misses_library(log) and not needs_all.exists():
                needs_all.touch()
                succeeded, log = attempt(rare)
            read = ninja.files_listed(self._folder, workloads[0]) if files.paths() else []
        if messages := "\n".join(ninja.messages_in(log)):
            say(messages)
        if not succeeded:
            raise Failure(f"compiling {_subject(kind, files)} failed; {_remedy_for(messages)}")
        theirs = (file for file in read if not file.is_relative_to(self._folder))
        return Built(self._folder / name, flags, installation.digest_of(theirs) if read else "")


def _worlds_of(contents: Contents) -> list[str]:
    """A baseline takes its schedule from a backend's version of the workload, so there is one."""
    columns = [name for name in catalogue.WORLDS if name in contents.columns]
    return columns or ([] if contents.files.backend else ["archetype"])


def _macros_of(column: str) -> list[str]:
    header, world = catalogue.WORLDS[column]
    return [f'-DTRIPTYCH_BENCH_COLUMN="{column}"', f"-DTRIPTYCH_BENCH_HEADER=<{header}>",
            f"-DTRIPTYCH_BENCH_WORLD={world}"]


def _sources_of(modules: Iterable[Path]) -> list[Path]:
    """Without the parts in a folder such as saving/, which saving.cpp beside it includes."""
    return [source for module in modules for source in sorted(module.glob("src/**/*.cpp"))
            if not source.parent.with_suffix(".cpp").exists()]


def _libraries_of(package: str) -> list[str]:
    flags = toolchain.package_flags(package, "--libs")
    return flags + [f"-Wl,-rpath,{flag[2:]}" for flag in flags if flag.startswith("-L")]


def _subject(kind: str, files: UserFiles) -> str:
    subject = " and ".join(path.name for path in files.paths()) or "the workloads"
    return subject + " for the x-ray" * kind.startswith("xray")


def _misses_library(log: str) -> bool:
    return any("undefined" in line and "triptych" in line for line in ninja.messages_in(log))


def _remedy_for(messages: str) -> str:
    if any(sign in messages for sign in (
            "missing-template-keyword", "'template' keyword",
            "expected primary-expression before ‘>’", "expected primary-expression before '>'")):
        return ("inside a template, write `e.template add<T>()` for `e.add<T>()`, and likewise for "
                "get, has and remove")
    if "No such file" in messages or "file not found" in messages:
        return "name the folder of the missing header with -I DIR"
    if "undefined reference" in messages or "undefined symbol" in messages:
        return ("define or #include in your file everything that the linker misses, or name the "
                "library in $CXXFLAGS")
    return "mend the error above, and run this again"
