"""Whatever a project's build and its program write, the user's own files stay as they were."""

import argparse
import hashlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from folders import commit, write
from cli.programs import originals, program
from cli.programs.private_copy import CONFIGURED, copy_of, fresh_copy, redirected_argument

# It fails without its assets, and writes beside itself, its sources and its working folder.
MAIN = """\
#include <cstdio>
#include <string>
#include <triptych/triptych.hpp>
#include "engine.hpp"
#include "version.hpp"
static_assert(engine == 2 && version == 3);
struct Fuel { int litres; };
int main(int, char** words) {
    const std::string self = words[0], beside = self.substr(0, self.rfind('/') + 1);
    for (const std::string& name : {beside + "level.txt", beside + "packed.txt"}) {
        if (!std::fopen(name.c_str(), "r")) return std::fprintf(stderr, "no %s", name.c_str());
    }
    for (const char* name : {"save.txt", "new.txt", "elsewhere/notes.txt"}) {
        std::fputs("played", std::fopen(name, "w"));
    }
    triptych::World world;
    world.spawn(Fuel{1});
    world.spawn(Fuel{2});
    world.query([](Fuel&) { return false; });  // the slip
    std::puts("played");
}
"""
CMAKE = """\
cmake_minimum_required(VERSION 3.16)
project(game CXX)
find_package(triptych REQUIRED)
include(FetchContent)
FetchContent_Declare(engine GIT_REPOSITORY "file://@UPSTREAM@" GIT_TAG main
  SOURCE_DIR "${CMAKE_SOURCE_DIR}/extern/engine")
FetchContent_Declare(sounds GIT_REPOSITORY "file://@UPSTREAM@" GIT_TAG main
  SOURCE_DIR "${CMAKE_SOURCE_DIR}/extern/sounds")
FetchContent_MakeAvailable(engine sounds)
configure_file(version.in "${CMAKE_SOURCE_DIR}/version.hpp")
file(WRITE "@PROJECT@/configured.txt" "by its full path")
execute_process(COMMAND git tag --force built WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_SOURCE_DIR}/bin")
add_executable(game main.cpp)
target_include_directories(game PRIVATE extern/engine)
target_link_libraries(game PRIVATE triptych::triptych)
add_custom_command(TARGET game POST_BUILD
  COMMAND cp $<TARGET_FILE:game> "${CMAKE_SOURCE_DIR}/game"
  COMMAND cp $<TARGET_FILE:game> "${CMAKE_SOURCE_DIR}/../releases/game")
add_custom_target(assets ALL
  COMMAND cp extern/sounds/engine.hpp bin/packed.txt WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
add_custom_target(publish COMMAND false)
"""
MESON = """\
project('game', 'cpp', default_options: ['cpp_std=c++20'])
run_command('cp', 'version.in', 'version.hpp', check: true)
engine = subproject('engine').get_variable('engine')
game = executable('game', 'main.cpp', dependencies: [engine, dependency('triptych')])
foreach name : ['level.txt', 'packed.txt']
  custom_target(output: name, command: ['touch', '@OUTPUT@'], build_by_default: true)
endforeach
custom_target(output: 'copied', command: ['cp', game, meson.project_source_root() / 'game'],
  build_by_default: true)
custom_target(output: 'published', command: 'false')
"""
OWN = {"main.cpp": MAIN, "version.in": "constexpr int version = 3;", "version.hpp": "mine",
       "game": "mine", "bin/game": "mine", "bin/level.txt": "mine", "save.txt": "mine",
       "results/compare.json": "mine"}


def project_in(home, files):
    project = write(home / "my game", OWN | files)
    write(home, {"releases/game": "mine", "papers/notes.txt": "mine"})
    (project / "elsewhere").symlink_to(home / "papers")
    return commit(project)


def test_no_command_changes_a_cmake_project(tool, tmp_path, untouched):
    upstream = commit(write(tmp_path / "upstream", {"engine.hpp": "constexpr int engine = 1;"}))
    home = tmp_path / "home"
    lists = CMAKE.replace("@UPSTREAM@", str(upstream)).replace("@PROJECT@", f"{home}/my game")
    project = project_in(home, {
        "CMakeLists.txt": lists,
        "extern/engine/engine.hpp": "constexpr int engine = 2;  // an edit, which must count"})
    untouched(home)

    def run(command, *flags):
        done = tool(command, "--program", ".", "--time-limit=600", *flags, cwd=project, status=0)
        assert "xits with status" not in done.stdout and "/copy/" not in done.stdout
        return done

    compare = ["compare", "--backends=archetype", "--totals-only", "--repetitions=1"]
    printed = run(*compare, "--report", tmp_path / "page.html").stdout
    assert f"-DFETCHCONTENT_SOURCE_DIR_ENGINE={project}/extern/engine" in printed  # spares the edit
    assert "Building" not in run(*compare, "--json", tmp_path / "out.json").stderr
    line = MAIN[:MAIN.rindex("// the slip")].count("\n") + 1
    assert run("check", "--seeds=1").stdout.startswith(f"main.cpp:{line}: warning")
    run("tune", "--output", tmp_path / "layout.hpp", "--repetitions=4")


def test_downloads_that_the_users_own_build_made_are_used_until_they_are_deleted(tool, tmp_path):
    upstream = commit(write(tmp_path / "upstream", {"status.hpp": "1"}))
    project = write(tmp_path / "game", {
        "main.cpp": "#include <triptych/fwd.hpp>\nvoid play(triptych::World*) {}\n"
                    'int main() { return\n#include ".deps/status-src/status.hpp"\n; }',
        "CMakeLists.txt": f"""cmake_minimum_required(VERSION 3.16)
            project(game CXX)
            find_package(triptych QUIET)
            set(FETCHCONTENT_BASE_DIR "${{CMAKE_SOURCE_DIR}}/.deps" CACHE PATH "")
            include(FetchContent)
            FetchContent_Declare(status GIT_REPOSITORY "file://{upstream}" GIT_TAG main)
            FetchContent_MakeAvailable(status)
            add_executable(game main.cpp)
            target_link_libraries(game $<TARGET_NAME_IF_EXISTS:triptych::triptych>)"""})
    subprocess.run(["cmake", "-B", "build"], cwd=project, check=True)
    write(project, {".deps/status-src/status.hpp": "2"})

    def run():
        return tool("compare", "--program", project, "--backends=doo,dod", "--totals-only",
                    "--repetitions=1", "--json=out.json", status=0)

    assert "exits with status 2" in run().stdout and "Building" not in run().stderr
    shutil.rmtree(project / ".deps")
    assert "exits with status 1" in run().stdout and not (project / ".deps").exists()


def test_a_meson_project_downloads_and_builds_its_assets_elsewhere(tool, tmp_path, untouched):
    write(tmp_path / "engine", {
        "engine.hpp": "constexpr int engine = 2;",
        "meson.build": "project('engine')\nengine = declare_dependency(include_directories: '.')"})
    archive = Path(shutil.make_archive(tmp_path / "engine", "tar", tmp_path, "engine"))
    project = project_in(tmp_path / "home", {"meson.build": MESON, "subprojects/engine.wrap": f"""\
[wrap-file]
source_url = {archive.as_uri()}
source_filename = engine.tar
source_hash = {hashlib.sha256(archive.read_bytes()).hexdigest()}
"""})
    untouched(project.parent)
    done = tool("compare", "--program", ".", "--backends=archetype", "--totals-only",
                "--repetitions=1", "--json", tmp_path / "out.json", cwd=project, status=0)
    assert "exits with status" not in done.stdout


@pytest.mark.parametrize("name, text", [
    ("CMakeLists.txt", "project(x CXX)\nadd_executable(x main.cpp)"),
    ("meson.build", "project('x', 'cpp')\nexecutable('x', 'main.cpp')"),
])
def test_an_error_names_the_users_own_file(tool, tmp_path, name, text):
    write(tmp_path, {name: text, "main.cpp": "int main() { oops; }"})
    error = tool("compare", "--program", tmp_path, "--backends=doo", status=2).stderr
    assert f"| {tmp_path}/main.cpp:1:14: error" in error


@pytest.fixture
def described(tmp_path, monkeypatch):
    """described(files, P) -> the program, as seen from tmp_path/game. Nothing is compiled."""
    def describe(files, name="."):
        monkeypatch.chdir(write(tmp_path / "game", {"meson.build": "", **files}))
        parser = argparse.ArgumentParser()
        program.add_arguments(parser)
        return program.describe(parser.parse_args(["--program", name]), [])

    return describe


def texts_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != "meson.build"}


def test_the_copy_follows_the_user_keeps_what_was_built_and_forgets_runs(described):
    game = described(dict.fromkeys(["edited", "deleted", "same", "save", "generated"], "old"))
    copy = copy_of(game, game.folder)
    with fresh_copy(game):
        write(copy, {"generated": "built", "download": "built"})
    dates = {name: (copy / name).stat().st_mtime_ns for name in ("same", "edited")}
    write(copy, {"save": "run", "log": "run"})
    write(game.folder, {"edited": "new", "added": "new"})
    os.utime("edited", ns=(0, dates["edited"]))
    os.remove("deleted")
    with fresh_copy(game):
        assert texts_in(copy) == {"edited": "new", "added": "new", "same": "old", "save": "old",
                                  "generated": "built", "download": "built"}
    assert (copy / "same").stat().st_mtime_ns == dates["same"]
    assert (copy / "edited").stat().st_mtime_ns > dates["edited"]


def test_cleaning_where_a_build_wrote_starts_every_build_afresh(described):
    game = described({"bin/game": "the user's build"})
    copy = copy_of(game, game.folder)
    with fresh_copy(game):
        write(copy, {"bin/level": "built", "download": "built"})
        write(game.cache, {f"doo/build/{CONFIGURED}": ""})
    shutil.rmtree("bin")
    with fresh_copy(game):
        assert texts_in(copy) == {} and not (game.cache / "doo/build" / CONFIGURED).exists()


def test_files_outside_are_found_and_no_link_leads_back_in(described, tmp_path, untouched):
    game = described({"data/a": "mine"})
    write(tmp_path, {"common/b": "theirs"})
    for link, target in {"game/full": tmp_path / "game/data", "game/round": "../alias",
                         "alias": tmp_path / "game/data", "game/dangling": "data/new"}.items():
        (tmp_path / link).symlink_to(target)
    untouched(tmp_path)
    with fresh_copy(game):
        copy = write(copy_of(game, game.folder),
                     dict.fromkeys(["full/a", "round/a", "../alias/a", "dangling"], "built"))
    assert (copy / "../common/b").read_text() == "theirs"
    assert texts_in(copy / "data") == {"a": "built", "new": "built"}


def test_git_in_the_copy_of_a_second_work_tree_changes_neither(described, tmp_path, untouched):
    first = commit(write(tmp_path / "first", {"a": "mine"}))
    subprocess.run(["git", "worktree", "add", "../game"], cwd=first, check=True)
    game = described({})
    untouched(tmp_path)
    with fresh_copy(game):
        for command in (["rm", "a"], ["tag", "--force", "built"], ["checkout", "built", "a"]):
            subprocess.run(["git", *command], cwd=copy_of(game, game.folder), check=True)


def test_of_a_single_files_folder_only_the_small_is_copied(described, monkeypatch):
    monkeypatch.setattr(originals, "_MOST_BYTES", 10)
    game = described({"a.cpp": "", "saves/1": "small", "films/1": "far too large"}, "a.cpp")
    with fresh_copy(game):
        copy = copy_of(game, game.folder)
    assert not (copy / "saves").is_symlink() and (copy / "films").resolve() == game.folder / "films"


def test_an_argument_that_leads_into_the_project_leads_into_the_copy(described, monkeypatch):
    game = described({})
    monkeypatch.chdir("..")
    save = copy_of(game, game.folder / "save")
    words = ["game/save", f"--to={game.folder}/save", "game", "1/2", "/game/save"]
    assert [redirected_argument(game, word) for word in words] == [
        str(save), f"--to={save}", *words[2:]]
