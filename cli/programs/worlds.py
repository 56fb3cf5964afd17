"""Proof that a build uses the backend that was asked for.

A program that names a backend's World itself builds for every variant, and would have one backend
timed against itself. So its object files must mention a member of the variant's triptych::World.
The compiler spells that type for us; no demangler is needed, and stripping does no harm.
"""

import re
from fnmatch import fnmatch
from pathlib import Path

from ..errors import Failure, quoted
from ..places import write_if_changed
from ..processes import run_tool
from .library import Library
from .program import Program
from .variant import LIBRARY_OBJECTS

_PROBE = "#include <triptych/fwd.hpp>\nvoid probe(triptych::World*) {}\n"


def uses_its_world(program: Program, library: Library, launcher: Path, build: Path) -> bool:
    members = _prefix_of_members(program, library, launcher)
    return any(members in file.read_bytes() for file in objects_in(build)
               if not is_of_library(file))


def objects_in(build: Path) -> list[Path]:
    """A link there leads to a neighbour of the project, which this build did not make."""
    return [file for file in build.rglob("*.o") if not file.is_symlink()]


def is_of_library(object_file: Path) -> bool:
    return any(fnmatch(str(object_file), pattern) for pattern in LIBRARY_OBJECTS)


def _prefix_of_members(program: Program, library: Library, launcher: Path) -> bytes:
    source, output = launcher.with_name("probe.cpp"), launcher.with_name("probe.o")
    write_if_changed(source, _PROBE)
    standard_library = [flag for flag in program.toolchain.flags if flag.startswith("-stdlib=")]
    compiled, log = run_tool([launcher, program.toolchain.compiler, "-std=c++20", *standard_library,
                              *library.flags("--cflags"), "-c", source, "-o", output])
    # probe(triptych::BasicWorld<S>*) is _Z5probePN8triptych10BasicWorldI...EE, and the name of
    # each member has the same letters up to the last E.
    match = compiled and re.search(rb"_Z5probePN(\w+)E\0", output.read_bytes())
    if not match:
        raise Failure(f"Triptych's headers under {library.prefix} do not compile:\n"
                      f"{quoted(log.splitlines()[:10])}Name a C++20 compiler in $CXX.")
    return match[1]
