"""What is timed is a release build, and the printed line makes the same one."""

import os
import subprocess

import pytest
from folders import write
from cli import toolchain
from cli.programs.library import library_for

# It mentions the World and no more, so that it compiles at once. Its record has what shaped it.
MAIN = """\
#include <cstdio>
#include <triptych/config.hpp>
#include <triptych/fwd.hpp>
#include <mine.hpp>
#define TEXT(macro) #macro
#define VALUE(macro) TEXT(macro)
#ifdef TRIPTYCH_BACKEND_DOO
const char* backend = "doo";
#endif
void play(triptych::World*) {}
int main() {
    std::fprintf(std::fopen("seen", "w"), "%s %s %s %s", backend,
                 VALUE(NDEBUG), VALUE(__OPTIMIZE__), VALUE(__OPTIMIZE_SIZE__));
}
"""
CMAKE = """\
cmake_minimum_required(VERSION 3.16)
project(game CXX)
set(CMAKE_CXX_STANDARD 20)
find_package(PkgConfig)
pkg_check_modules(t IMPORTED_TARGET triptych)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE PkgConfig::t)
"""
MESON = """\
project('game', 'cpp', default_options: ['cpp_std=c++20'])
executable('game', 'game.cpp', dependencies: dependency('triptych'))
"""
RELEASE, DEBUG = "1 1 __OPTIMIZE_SIZE__", "NDEBUG __OPTIMIZE__ __OPTIMIZE_SIZE__"


@pytest.mark.parametrize("name, flags, options, expected", [
    ("game.cpp", "", [], RELEASE),
    ("CMakeLists.txt", "", [], RELEASE),
    ("meson.build", "", [], RELEASE),
    ("CMakeLists.txt", "-Os", [], "1 1 1"),
    ("meson.build", "-Os", [], "1 1 1"),
    ("CMakeLists.txt", "", ["-DCMAKE_BUILD_TYPE=Debug"], DEBUG),
    ("meson.build", "", ["-Dbuildtype=debug"], DEBUG),
])
def test_the_printed_line_builds_what_was_timed(compare, tmp_path, name, flags, options, expected):
    write(tmp_path, {"my game/game.cpp": MAIN, "my game/CMakeLists.txt": CMAKE,
                     "my game/meson.build": MESON, "my headers/mine.hpp": ""})
    library = library_for(toolchain.from_environment(), 2)
    notes = compare("--program", f"my game/{name}", "-I", "my headers", *options, "--backends=doo",
                    "--totals-only", CXXFLAGS=flags, TRIPTYCH_PREFIX=library.prefix)["notes"]
    assert (tmp_path / "seen").read_text() == f"doo {expected}"
    assert ("without optimisation and with assertions" in " ".join(notes)) == (expected == DEBUG)

    (tmp_path / "seen").unlink()
    line, = (note.partition(", run: ")[2] for note in notes if note.startswith("To build doo"))
    env = os.environ | library.environment() | {"LD_LIBRARY_PATH": str(library.folder)}
    del env["CXXFLAGS"]
    executable = "./game" if name == "game.cpp" else "build-doo/game"
    subprocess.run(f"{line} && {executable}", shell=True, cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "seen").read_text() == f"doo {expected}"
