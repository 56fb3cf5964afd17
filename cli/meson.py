"""Meson builds of the checkout: the library, its tests, the demo and the lessons."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from . import ninja
from .errors import Failure, quoted
from .places import ROOT, builds, locked
from .processes import become, run_tool

LIBRARY_ONLY = ("-Dtests=false", "-Dbench=false", "-Dexamples=false")
GCC_JOINED_FLAGS = (
    "--param=ggc-min-heapsize=524288",  # the same code, with fewer pauses to collect garbage
    "-Wno-free-nonheap-object",  # on by default, and three passes over every function
    "-Wno-subobject-linkage")  # GCC takes joined files for headers


def folder_for(name: str) -> Path:
    """Each compiler gets a folder of its own, since Meson cannot change it later."""
    compiler = os.environ.get("CXX", "").replace(" ", "/").rpartition("/")[2]
    return builds() / (f"{name}-{compiler}" if compiler else name)


def configure(folder: Path, options: Sequence[str], env: Mapping[str, str] = {}) -> None:
    """Does nothing if the folder has those options already."""
    record, again = folder / "options.txt", (folder / "build.ninja").exists()
    if again and record.exists() and record.read_text(encoding="ascii") == ascii(options):
        return
    record.unlink(missing_ok=True)
    succeeded, log = run_tool(["meson", "setup", *["--reconfigure"] * again, folder, ROOT,
                               *options], env)
    if not succeeded:
        raise Failure(f"Meson cannot configure {folder}:\n{quoted(log.splitlines()[-25:])}"
                      "Install what it misses, name a C++20 compiler in $CXX, and check $CXXFLAGS.")
    record.write_text(ascii(options), encoding="ascii")


def joined(compiler: str, files_each: int) -> tuple[list[str], list[str]]:
    """The options and the flags that join a target's files, so that headers are parsed once."""
    flags = [] if "clang" in compiler else list(GCC_JOINED_FLAGS)
    return ["-Dunity=on", f"-Dunity_size={files_each}"], flags


def generated_headers() -> Path:
    """The folder with triptych/config.hpp, which Meson writes. This compiles nothing."""
    folder = builds() / "config"
    with locked(folder):
        configure(folder / "build", LIBRARY_ONLY, {"CXXFLAGS": "", "LDFLAGS": ""})
        run_tool(["ninja", "-C", folder / "build", "build.ninja"])
    return folder / "build/include"


def run_example(target: str, with_game: bool, arguments: Sequence[str] = ()) -> NoReturn:
    """The demo and the lessons share a folder, so that the library is compiled once."""
    folder = folder_for("examples")
    configure(folder, ["-Dtests=false", "-Dbench=false", f"-Dgame={str(with_game).lower()}"])
    succeeded, log = ninja.make(folder, [target], f"Building {target}")
    if not succeeded:
        messages = "\n".join(ninja.messages_in(log))
        raise Failure(f"{target} does not build:\n{messages}\nMend the first error, and run this "
                      "again.")
    become([folder / target, *arguments])
