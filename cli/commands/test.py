"""Run the test suite."""

import argparse
import os
import shlex
from pathlib import Path

from .. import meson
from ..errors import Failure
from ..processes import become, tool_environment

# Each costs over half a minute. CI runs them all, most with another compiler or a sanitizer.
_FURTHER_WORLDS = ("dod-sparse", "strict", "hybrid-apart", "sparse-set")
# GCC's warnings that follow the flow of values. They take a twentieth of its time, and see little
# without the optimiser.
_WITHOUT_FLOW_WARNINGS = [f"-Wno-{name}" for name in (
    "format-overflow", "format-truncation", "infinite-recursion", "maybe-uninitialized",
    "mismatched-dealloc", "mismatched-new-delete", "nonnull-compare", "uninitialized")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true",
                        help="also run the conformance suite on dod-sparse, strict and two more "
                        "mixes of layouts")
    parser.add_argument("--long", action="store_true",
                        help="ten million random operations per backend, in its place")
    parser.add_argument("--backend-file", metavar="FILE", help="the same on a backend of your own")


def run(arguments: argparse.Namespace) -> int:
    compiler = os.environ.get("CXX", "")
    joining, flags = meson.joined(compiler, files_each=100)
    options, selection = ["-Doptimization=0"], []
    if arguments.long:
        options, selection = ["-Doptimization=2", "-Dexamples=false"], ["--setup", "long"]
    elif "clang" not in compiler:
        options.append("-Dlibrary_flags=-Og")  # GCC compiles it as fast, and it runs in a third
        flags += _WITHOUT_FLOW_WARNINGS
    backend = ""
    if arguments.backend_file is not None:
        if not Path(arguments.backend_file).is_file():
            raise Failure(f"--backend-file: there is no file '{arguments.backend_file}'")
        backend = str(Path(arguments.backend_file).resolve())
    if backend or arguments.long:
        selection += ["--suite", "custom" if backend else "model"]
    elif not arguments.all:
        selection += [f"--no-suite={world}" for world in _FURTHER_WORLDS]

    folder = meson.folder_for("long" if arguments.long else "test")
    meson.configure(folder, [*joining, *options, "-Db_ndebug=false", "-Dbench=false",
                             "-Db_staticpic=false",  # or they could not use the precompiled header
                             f"-Dcustom_backend={backend}"],
                    {"CXXFLAGS": f"{os.environ.get('CXXFLAGS', '')} {shlex.join(flags)}"})
    become(["meson", "test", "-C", folder, "--print-errorlogs", *selection], tool_environment())
