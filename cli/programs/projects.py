"""Turns each kind of program into a Ninja build in a folder of ours, with the launcher in it."""

import json
import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import ninja
from ..errors import Failure, quoted
from ..places import locked
from ..processes import run_tool
from . import release
from .library import Library
from .private_copy import (CONFIGURED, PrivateCopy, as_original, copy_of, link_missing,
                           redirected, working_folder)
from .program import Program

_ADOPT = Path(__file__).with_name("adopt.cmake")


def environment(program: Program, library: Library) -> dict[str, str]:
    """For configuring, and for Ninja, which configures again when the project changes."""
    return library.environment() | {
        "CXX": program.toolchain.compiler,
        "CXXFLAGS": shlex.join(redirected(program, flag) for flag in program.toolchain.flags),
        "LDFLAGS": shlex.join(redirected(program, flag) for flag in program.toolchain.link_flags),
        "ASAN_OPTIONS": "detect_leaks=0",  # for a tool that the project builds, and then runs
    }


def configure(program: Program, copy: PrivateCopy | None, library: Library, launcher: Path,
              build: Path, is_release: bool) -> Path:
    """Returns the executable that Ninja can now make."""
    if program.kind == "file" or not copy:
        return _configure_file(program, library, launcher, build, is_release)
    settings = release.settings(program) if is_release else program.options
    options = [f"-D{redirected(program, setting)}" for setting in settings]
    if program.kind == "meson":
        return _configure_meson(program, library, launcher, build, options)
    _cmake(program, library, build, [f"-DTRIPTYCH_LAUNCHER={launcher}",
                                     *_download(program, copy, library), *options])
    return _cmake_executable(program, build)


def assets(program: Program, build: Path) -> list[str]:
    """The custom targets and plug-ins of the project's default build, which a game may load."""
    if program.kind == "meson":
        return [os.path.relpath(target["filename"][0], build) for target in _meson_targets(build)
                if target["type"] in ("custom", "shared module") and target["build_by_default"]]
    return sorted(file.name for file in build.glob("triptych-assets/*"))


def link_neighbours(program: Program, executable: Path, build: Path) -> None:
    """An executable that adopt.cmake moved out of the source tree finds what lies there."""
    moved = build / "triptych-output"
    for folder in executable.parents:
        if folder.is_relative_to(moved):
            link_missing(copy_of(program, Path("/", folder.relative_to(moved))), folder)


def _configure_file(program: Program, library: Library, launcher: Path, build: Path,
                    is_release: bool) -> Path:
    compiler = [str(launcher), program.toolchain.compiler, "-std=c++20",
                *(release.FILE_FLAGS if is_release else ()), *program.toolchain.flags]
    macros = [f"-D{macro}" for macro in program.options]
    link_it = [*compiler, "-o", "program", "main.o", *program.toolchain.link_flags,
               *library.flags("--libs")]
    archives = [*map(str, library.folder.glob("libtriptych.[as]*")),
                *(flag for flag in program.toolchain.link_flags if os.path.isfile(flag))]
    build.mkdir(exist_ok=True)
    ninja.write_steps(build, [
        ninja.compile_step([*compiler, *macros, *library.flags("--cflags")], program.path,
                           "main.o"),
        ninja.Step("program", link_it, ["main.o", *sorted(archives)])])
    return build / "program"


def _download(program: Program, copy: PrivateCopy, library: Library) -> list[str]:
    """Lets FetchContent download once, and returns the options that share that with a variant."""
    build = program.cache / "downloads/build"
    with locked(build.parent):
        if not all(folder.exists() for folder in _fetched(program).values()):
            shutil.rmtree(build)
        _cmake(program, library, build,
               [f"-D{redirected(program, setting)}" for setting in release.settings(program)])
        # A new build downloads over the user's own checkout, and their edits to it.
        theirs = fetched_by_the_user(program)
        if copy.restore(theirs.values()):
            _must(program, environment(program, library), build, ["cmake", build, *(
                f"-D{option}={copy_of(program, folder)}" for option, folder in theirs.items())])
        _cmake_executable(program, build)
    return [f"-D{option}={folder}" for option, folder in _fetched(program).items()]


def _fetched(program: Program) -> dict[str, Path]:
    """FetchContent's source folders, each by the option that makes it take one as it is."""
    return _paths_in(program.cache / "downloads/build/triptych-fetched")


def fetched_by_the_user(program: Program) -> dict[str, Path]:
    """Those that the user's own folders hold already."""
    originals = {option: Path(as_original(str(folder)))
                 for option, folder in _fetched(program).items()}
    return {option: folder for option, folder in originals.items()
            if not folder.is_relative_to(program.cache) and any(folder.glob("*"))}


def _paths_in(folder: Path) -> dict[str, Path]:
    """As adopt.cmake lists them: a file for each, which holds the path."""
    return {file.name: Path(os.fsdecode(file.read_bytes())) for file in sorted(folder.glob("*"))}


def _cmake(program: Program, library: Library, build: Path, options: list[str]) -> None:
    _set_up(program, environment(program, library), build, [
        "cmake", "-S", copy_of(program, program.path), "-B", build, "-G", "Ninja",
        "--no-warn-unused-cli", f"-DCMAKE_PROJECT_INCLUDE={_ADOPT}",
        f"-DTRIPTYCH_COPY={copy_of(program, Path('/'))}", "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF",
        *options])


def _cmake_executable(program: Program, build: Path) -> Path:
    return _choose(program, _paths_in(build / "triptych-executables"))


def _configure_meson(program: Program, library: Library, launcher: Path, build: Path,
                     options: list[str]) -> Path:
    env = environment(program, library)
    env["CXX"] = shlex.join([str(launcher), program.toolchain.compiler])
    # Clang's sanitizers need undefined symbols.
    _set_up(program, env, build, ["meson", "setup", build, copy_of(program, program.path),
                                  "-Db_lundef=false", *options])
    return _choose(program, {target["name"]: Path(target["filename"][0])
                             for target in _meson_targets(build) if target["type"] == "executable"})


def _meson_targets(build: Path) -> list[dict[str, Any]]:
    return list(json.loads((build / "meson-info/intro-targets.json").read_bytes()))


def _set_up(program: Program, env: dict[str, str], build: Path,
            command: Sequence[str | Path]) -> None:
    """Configures from nothing the first time. Later it only follows the project's changes."""
    done = build / CONFIGURED
    if done.exists() and done.read_text(encoding="ascii") == ascii(command):
        _must(program, env, build, ["ninja", "-C", build, "build.ninja"])
        return
    shutil.rmtree(build, ignore_errors=True)
    _must(program, env, build, command)
    done.write_text(ascii(command), encoding="ascii")


def _must(program: Program, env: dict[str, str], build: Path,
          command: Sequence[str | Path]) -> None:
    succeeded, output = run_tool(command, env, working_folder(program))
    if succeeded:
        return
    output = as_original(output)
    log = build.parent / "configure.log"
    log.write_bytes(os.fsencode(output))
    lines = [line for line in output.splitlines() if line.strip() and not line.startswith("-- ")]
    raise Failure(f"the project {program.path} cannot be configured (all of the output is in "
                  f"{log}):\n{quoted(lines[-15:])}"
                  "Mend that, or give the project the option that it needs with -D NAME=VALUE.")


def _choose(program: Program, executables: dict[str, Path]) -> Path:
    if program.target in executables:
        return executables[program.target]
    if not executables:
        raise Failure(f"the project {program.path} builds no executable; name the folder of the "
                      "project that does, or switch the executable on with -D NAME=VALUE")
    if program.target is None and len(executables) == 1:
        return next(iter(executables.values()))
    problem = f"no executable '{program.target}'" if program.target else "several executables"
    raise Failure(f"the project has {problem}; give --target one of: "
                  f"{', '.join(sorted(executables))}")
