"""Every way of using Triptych from outside the checkout builds a program and runs it.

What is tested is a commit of the working tree, made in a temporary repository. The installed
copies are built from that commit's `meson dist` archive.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CONSUMER = ROOT / "tests/install/consumer"
BACKENDS = ["archetype", "doo", "dod", "dod-sparse"]
LIBRARY_ALONE = ["-Dtests=false", "-Dbench=false", "-Dexamples=false"]
UNFUSED = "-ffp-contract=off"
QUICK = ["-Dbuildtype=plain", "-Dunity=on", "-Dunity_size=100"]


def run(
    *command: str | Path, cwd: Path | None = None, succeeds: bool = True, **variables: str | Path
) -> str:
    """Return what a command prints. Keyword arguments in capitals join its environment."""
    result = subprocess.run(
        [str(word) for word in command], cwd=cwd, text=True, check=False,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def assert_runs_on(backend: str, program: Path, libraries: str | Path = "") -> None:
    assert run(program, LD_LIBRARY_PATH=libraries) == f"{backend}: 0v1 is at 3\n"


def links_dynamically(program: Path) -> bool:
    return "libtriptych.so" in run("readelf", "--dynamic", program)


def assert_nothing_is_fused(build: Path) -> None:
    """Every file of a build is compiled with the public flag against fused multiply-add."""
    commands = run("ninja", "-C", build, "-t", "commands").splitlines()
    compiles = [command for command in commands if " -c " in command]
    assert compiles and all(UNFUSED in command for command in compiles)


def commit_all(folder: Path) -> None:
    run("git", "init", "--initial-branch=main", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org",
        "-c", "commit.gpgsign=false", "commit", "--message=Snapshot", cwd=folder)


class Installation:
    """The library alone, built and installed into a prefix of its own."""

    def __init__(self, source: Path, folder: Path, kind: str) -> None:
        self.kind = kind
        self.build = folder / "build"
        self.prefix = folder / "a prefix"
        run("meson", "setup", self.build, source, f"--prefix={self.prefix}", "--libdir=lib",
            f"-Ddefault_library={kind}", *LIBRARY_ALONE, *QUICK)
        run("meson", "install", "-C", self.build)

    @contextmanager
    def defaulting_to(self, backend: str) -> Iterator[None]:
        try:
            self.install(backend)
            yield
        finally:
            self.install(BACKENDS[0])

    def install(self, backend: str) -> None:
        run("meson", "configure", self.build, f"-Decs_backend={backend}")
        run("meson", "install", "-C", self.build)

    def pkg_config(self, *flags: str) -> list[str]:
        return shlex.split(
            run("pkg-config", *flags, "triptych", PKG_CONFIG_PATH=self.prefix / "lib/pkgconfig")
        )

    def check_consumer(self, backend: str, program: Path, *flags: str) -> None:
        run("c++", "-std=c++20", *flags, CONSUMER / "main.cpp", "-o", program,
            *self.pkg_config("--cflags", "--libs"))
        assert_runs_on(backend, program, self.prefix / "lib")


@pytest.fixture(scope="session")
def repository(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    commit_all(folder)
    return folder


@pytest.fixture(scope="session")
def unpacked_archive(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("archive")
    run("meson", "setup", folder / "build", repository, *LIBRARY_ALONE)
    run("meson", "dist", "-C", folder / "build", "--no-tests")
    (archive,) = folder.glob("build/meson-dist/*.tar.xz")
    shutil.unpack_archive(archive, folder)
    (source,) = folder.glob("triptych-*")
    return source


@pytest.fixture(scope="session")
def shared(unpacked_archive: Path, tmp_path_factory: pytest.TempPathFactory) -> Installation:
    return Installation(unpacked_archive, tmp_path_factory.mktemp("shared"), "shared")


@pytest.fixture(scope="session")
def static(unpacked_archive: Path, tmp_path_factory: pytest.TempPathFactory) -> Installation:
    return Installation(unpacked_archive, tmp_path_factory.mktemp("static"), "static")


@pytest.fixture(params=["shared", "static"])
def installed(request: pytest.FixtureRequest) -> Installation:
    installation: Installation = request.getfixturevalue(request.param)
    return installation


def test_pkg_config_links_the_default_backend(installed: Installation, tmp_path: Path) -> None:
    installed.check_consumer("archetype", tmp_path / "consumer")
    assert links_dynamically(tmp_path / "consumer") == (installed.kind == "shared")


def test_cmake_finds_a_copy_of_the_installed_tree(installed: Installation, tmp_path: Path) -> None:
    moved = tmp_path / "moved"
    shutil.copytree(installed.prefix, moved, symlinks=True)
    build = tmp_path / "build"
    choice = {"shared": "-DCMAKE_CXX_FLAGS=-DTRIPTYCH_BACKEND_DOD",
              "static": "-DTRIPTYCH_BACKEND=dod"}[installed.kind]
    run("cmake", "-S", CONSUMER, "-B", build, "-GNinja", f"-DCMAKE_PREFIX_PATH={moved}", choice)
    run("cmake", "--build", build)
    assert_runs_on("dod", build / "consumer")
    assert links_dynamically(build / "consumer") == (installed.kind == "shared")
    assert str(installed.prefix) not in (build / "build.ninja").read_text()
    assert_nothing_is_fused(build)
    run("cmake", build, "-DTRIPTYCH_FP_CONTRACT=ON")
    assert UNFUSED not in (build / "build.ninja").read_text()


def test_the_public_flags_keep_multiply_and_add_apart(shared: Installation, tmp_path: Path) -> None:
    source = tmp_path / "step.cpp"
    source.write_text("float step(float x, float v, float dt) { return x + v * dt; }\n")
    command = ["aarch64-linux-gnu-g++", "-std=c++20", "-O2", "-S", "-o-", str(source)]
    assert "fmadd" in run(*command)
    assert "fmadd" not in run(*command, *shared.pkg_config("--cflags"))


def test_an_option_drops_the_flag_against_fusing(repository: Path, tmp_path: Path) -> None:
    meson, cmake = tmp_path / "meson", tmp_path / "cmake"
    run("meson", "setup", meson, repository, *LIBRARY_ALONE, "-Dfp_contract=true")
    run("cmake", "-S", repository, "-B", cmake, "-GNinja", "-DTRIPTYCH_FP_CONTRACT=ON")
    for file in (meson / "build.ninja", meson / "meson-private/triptych.pc",
                 meson / "tools/cmake/triptychTargets.cmake", cmake / "build.ninja"):
        assert "-pthread" in file.read_text() and UNFUSED not in file.read_text()


def test_an_installed_copy_takes_a_layout_file(shared: Installation, tmp_path: Path) -> None:
    layout = tmp_path / "a layout.hpp"
    layout.write_text("#error the layout file was read\n")
    configure = ["cmake", f"-S{CONSUMER}", f"-B{tmp_path}", f"-DCMAKE_PREFIX_PATH={shared.prefix}"]
    assert "Only hybrid reads" in run(*configure, "-GNinja", f"-DTRIPTYCH_LAYOUT_FILE={layout}")
    assert '"hybrid",' in run(*configure, "-DTRIPTYCH_BACKEND=hybird", succeeds=False)
    assert "Warning" not in run(*configure, "-DTRIPTYCH_BACKEND=hybrid")
    assert "the layout file was read" in run("cmake", "--build", tmp_path, succeeds=False)


def test_cmake_accepts_only_a_compatible_version(shared: Installation, tmp_path: Path) -> None:
    (version,) = shared.pkg_config("--modversion")
    major, minor, patch = map(int, version.split("."))
    requests = {
        "": True,
        f"{version} EXACT": True,
        f"{major}.{minor}": True,
        f"0...<{major + 1}": True,
        f"0...{version}": True,
        f"0...<{version}": False,
        "0.1": True,
        "0.0.1": False,
        f"{major}.{minor}.{patch + 1}": False,
        f"{major}.{minor + 1}": False,
    }
    lines = ["cmake_minimum_required(VERSION 3.19)", "project(versions CXX)"]
    for request in requests:
        lines += [f"find_package(triptych {request} QUIET)",
                  f'message("[{request}] ${{triptych_FOUND}}")']
    (tmp_path / "CMakeLists.txt").write_text("\n".join(lines))
    output = run("cmake", "-S", tmp_path, "-B", tmp_path / "build", "-GNinja",
                 f"-DCMAKE_PREFIX_PATH={shared.prefix}")
    for request, found in requests.items():
        assert f"[{request}] {found:d}\n" in output


@pytest.mark.parametrize("backend", BACKENDS[1:])
def test_the_option_chooses_the_backend(shared: Installation, backend: str, tmp_path: Path) -> None:
    with shared.defaulting_to(backend):
        shared.check_consumer(backend, tmp_path / "consumer")


def test_a_macro_overrides_the_option(shared: Installation, tmp_path: Path) -> None:
    with shared.defaulting_to("doo"):
        shared.check_consumer("archetype", tmp_path / "consumer", "-DTRIPTYCH_BACKEND_ARCHETYPE")


def test_the_library_configures_when_only_cmake_knows_fmt(repository: Path, tmp_path: Path) -> None:
    run("meson", "setup", tmp_path / "build", repository, *LIBRARY_ALONE,
        PKG_CONFIG_LIBDIR=tmp_path)
    assert "fmt" in (tmp_path / "build/meson-private/triptych.pc").read_text()


def test_two_backend_macros_are_refused(shared: Installation) -> None:
    output = run("c++", "-std=c++20", "-E", "-o", os.devnull, "-DTRIPTYCH_BACKEND_DOO",
                 "-DTRIPTYCH_BACKEND_DOD", CONSUMER / "main.cpp", *shared.pkg_config("--cflags"),
                 succeeds=False)
    assert "Define only one of" in output


def test_a_subproject_builds_the_library_alone_with_only_fmt(
    repository: Path, tmp_path: Path
) -> None:
    project = shutil.copytree(CONSUMER, tmp_path / "project")
    (project / "subprojects").mkdir()
    (project / "subprojects/triptych.wrap").write_text(
        f"[wrap-git]\nurl = {repository.as_uri()}\nrevision = HEAD\n\n"
        "[provide]\ndependency_names = triptych\n"
    )
    build = tmp_path / "build"
    output = run("meson", "setup", build, project, "--force-fallback-for=triptych",
                 "-Dtriptych:ecs_backend=doo", *QUICK)
    looked_up = {line.split()[3] for line in output.splitlines() if "Run-time dependency" in line}
    assert looked_up == {"fmt", "threads"}
    assert "WARNING" not in output
    run("meson", "compile", "-C", build)
    assert_runs_on("doo", build / "consumer")
    assert_nothing_is_fused(build)
    targets = run("meson", "introspect", "--targets", build)
    assert targets.count('"defined_in"') == 2


class CMakeProject:
    """The consumer, with the CMake files of one of the folders beside it."""

    def __init__(self, kind: str, repository: Path, folder: Path) -> None:
        self.source = shutil.copytree(CONSUMER, folder / "a project")
        self.build = folder / "a build"
        self.lists = self.source / "CMakeLists.txt"
        shutil.copytree(CONSUMER.parent / kind, self.source, dirs_exist_ok=True)
        text = self.lists.read_text()
        self.lists.write_text(text.replace("file:///path/to/triptych", repository.as_uri()))
        if kind in ("vendoring", "exporting"):
            (self.source / "triptych").symlink_to(repository)

    def configure(self, *options: str, succeeds: bool = True, **variables: str) -> str:
        # Whatever goes wrong, git reaches no network.
        return run("cmake", "-S", self.source, "-B", self.build, "-GNinja",
                   "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", *options,
                   cwd=None, succeeds=succeeds, GIT_ALLOW_PROTOCOL="file", **variables)

    def commands(self) -> list[str]:
        return run("ninja", "-C", self.build, "-t", "commands").splitlines()


@pytest.fixture
def own_fmt(tmp_path: Path) -> Path:
    """A CMake project that stands in for fmt's, made of the installed headers."""
    folder = tmp_path / "own-fmt"
    includes = run("pkg-config", "--variable=includedir", "fmt").strip()
    shutil.copytree(Path(includes, "fmt"), folder / "fmt")
    (folder / "CMakeLists.txt").write_text(
        "add_library(fmt INTERFACE)\n"
        "add_library(fmt::fmt ALIAS fmt)\n"
        "target_include_directories(fmt INTERFACE .)\n"
        "target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY OWN_FMT)\n"
    )
    return folder


def test_fetchcontent_builds_the_library_alone_with_the_installed_fmt(
    repository: Path, tmp_path: Path
) -> None:
    project = CMakeProject("fetching", repository, tmp_path)
    with (project.source / "main.cpp").open("a") as source:  # a World that the library leaves out
        source.write("#include <triptych/dod/world.hpp>\n"
                     "auto other() { return triptych::dod::SparseWorld().count({}); }\n")
    assert "Warning" not in project.configure("-DTRIPTYCH_BACKEND=dod")
    run("cmake", "--build", project.build)
    assert_runs_on("dod", project.build / "consumer")
    assert "libfmt.so" in run("readelf", "--dynamic", project.build / "consumer")
    assert len(project.commands()) == 4  # the library and the program, each compiled and linked
    assert_nothing_is_fused(project.build)
    run("cmake", "--install", project.build, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()


def test_a_parent_exports_a_library_that_a_third_project_links(
    repository: Path, shared: Installation, tmp_path: Path
) -> None:
    engine = CMakeProject("exporting", repository, tmp_path / "engine")
    engine.lists.write_text(engine.lists.read_text() + "export(EXPORT engineTargets)\n")
    assert "Warning" not in engine.configure("-DTRIPTYCH_BACKEND=dod", "-DCMAKE_INSTALL_LIBDIR=lib")
    run("cmake", "--build", engine.build)
    run("cmake", "--install", engine.build, "--prefix", tmp_path / "installed")
    prefix = (tmp_path / "installed").rename(tmp_path / "a moved prefix")
    shutil.rmtree(engine.build)

    def headers(root: Path) -> set[Path]:
        return {file.relative_to(root) for file in root.glob("include/**/*.*")}

    assert headers(prefix) == headers(shared.prefix)

    game = CMakeProject("consumer", repository, tmp_path / "game")
    game.lists.write_text(game.lists.read_text().replace("triptych", "engine"))
    game.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", game.build)
    assert_runs_on("dod", game.build / "consumer")
    assert_nothing_is_fused(game.build)
    assert str(repository) not in "".join(game.commands())


@pytest.mark.parametrize("kind, line", [("consumer", "find_package("),
                                        ("fetching", "FetchContent_MakeAvailable(")])
def test_a_choice_that_would_be_ignored_is_reported(
    kind: str, line: str, repository: Path, shared: Installation, tmp_path: Path
) -> None:
    project = CMakeProject(kind, repository, tmp_path)
    text = project.lists.read_text()
    layout = project.source / "own.hpp"
    layout.touch()

    def configure(*options: str, succeeds: bool = True) -> str:
        return " ".join(project.configure(f"-DCMAKE_PREFIX_PATH={shared.prefix}", *options,
                                          succeeds=succeeds).split())

    choices = "set(TRIPTYCH_BACKEND hybrid)\nset(TRIPTYCH_LAYOUT_FILE own.hpp)\n"
    project.lists.write_text(text + choices)
    assert configure().count("is ignored, because it is set after") == 2

    project.lists.write_text(text.replace(line, choices + line))
    assert "Warning" not in configure()
    configure("-DTRIPTYCH_BACKEND=HYBRID", f"-DTRIPTYCH_LAYOUT_FILE={layout}")
    for hidden in ("-DTRIPTYCH_LAYOUT_FILE=tuned.hpp", "-DTRIPTYCH_BACKEND=dod"):
        assert f"hides {hidden}" in configure(hidden, succeeds=False)
    configure("-UTRIPTYCH_BACKEND", "-UTRIPTYCH_LAYOUT_FILE")


def test_the_command_line_overrules_a_projects_default(repository: Path, tmp_path: Path) -> None:
    project = CMakeProject("vendoring", repository, tmp_path)
    project.configure("-DTRIPTYCH_BACKEND=dod")
    config = project.build / "triptych/include/triptych/config.hpp"
    assert "#define TRIPTYCH_BACKEND_DOD\n" in config.read_text()


def test_add_subdirectory_fetches_fmt_where_there_is_none(
    repository: Path, own_fmt: Path, tmp_path: Path
) -> None:
    wanted = re.search(r"GIT_REPOSITORY (\S+) GIT_TAG (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert wanted
    commit_all(own_fmt)
    run("git", "-c", "tag.gpgsign=false", "tag", wanted[2], cwd=own_fmt)
    project = CMakeProject("vendoring", repository, tmp_path)
    project.configure("-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON", "-DBUILD_SHARED_LIBS=ON",
                      GIT_CONFIG_COUNT="1", GIT_CONFIG_KEY_0=f"url.{own_fmt.as_uri()}.insteadOf",
                      GIT_CONFIG_VALUE_0=wanted[1])
    commands = project.commands()  # tests/platforms builds and runs a program by this route
    assert "-DOWN_FMT" in commands[0] and "libtriptych.so" in commands[-1]
    config = project.build / "triptych/include/triptych/config.hpp"
    assert "#define TRIPTYCH_BACKEND_DOO\n" in config.read_text()
    assert run("git", "status", "--porcelain", "--ignored", cwd=repository) == ""


def test_the_parents_fmt_is_preferred_to_the_installed_one(
    repository: Path, own_fmt: Path, tmp_path: Path
) -> None:
    project = CMakeProject("vendoring", repository, tmp_path)
    project.lists.write_text(project.lists.read_text().replace(
        "add_subdirectory(", f'add_subdirectory("{own_fmt}" fmt)\nadd_subdirectory('))
    project.configure()
    compiles = [command for command in project.commands() if " -c " in command]
    assert len(compiles) == 2 and all("-DOWN_FMT" in command for command in compiles)
    assert "fmt_DIR" not in (project.build / "CMakeCache.txt").read_text()


def test_cmake_and_meson_agree_on_the_config_header_and_the_sources(
    repository: Path, tmp_path: Path
) -> None:
    meson, cmake = tmp_path / "meson", tmp_path / "cmake"
    header = "include/triptych/config.hpp"

    def sources(build: Path) -> set[Path]:
        entries = json.loads((build / "compile_commands.json").read_text())
        files = {(build / entry["file"]).resolve() for entry in entries}
        joined = {file for file in files if file.is_relative_to(build.resolve())}
        return files - joined | {Path(name).resolve() for file in joined
                                 for name in re.findall(r'#include "(.*)"', file.read_text())}

    run("meson", "setup", meson, repository, *LIBRARY_ALONE)
    run("cmake", "-S", repository, "-B", cmake, "-GNinja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert (cmake / header).read_text() == (meson / header).read_text()
    assert sources(cmake) == sources(meson) != set()

    layout = "tests/hybrid/format-1.hpp"
    run("meson", "setup", "--reconfigure", meson, repository, "-Decs_backend=hybrid",
        f"-Decs_layout={layout}")
    run("cmake", cmake, "-DTRIPTYCH_BACKEND=hybrid", f"-DTRIPTYCH_LAYOUT_FILE={layout}")
    assert (cmake / header).read_text() == (meson / header).read_text()
    assert f'_FILE "{repository / layout}"\n' in (cmake / header).read_text()

    run("cmake", cmake, "-DTRIPTYCH_BACKEND=dod-sparse")
    assert "#define TRIPTYCH_BACKEND_DOD_SPARSE\n" in (cmake / header).read_text()
    assert "there is none" in " ".join(
        run("cmake", cmake, "-DTRIPTYCH_LAYOUT_FILE=nowhere.hpp", succeeds=False).split())


def test_cmake_answers_an_unknown_backend_with_the_choices(
    repository: Path, tmp_path: Path
) -> None:
    project = CMakeProject("fetching", repository, tmp_path)
    output = project.configure("-DTRIPTYCH_BACKEND=ecs", succeeds=False)
    assert all(f'"{name}"' in output for name in ["ecs", *BACKENDS])


def reached_from(header: Path, include: Path) -> set[Path]:
    """The header, and those of ours that it includes, directly or not."""
    reached, waiting = set(), [header]
    while waiting:
        if (file := waiting.pop()) not in reached and file.is_file():
            reached.add(file)
            names = re.findall(r"^#include <(triptych/.*)>", file.read_text(encoding="utf-8"), re.M)
            waiting += [include / name for name in names]
    return reached


def in_chains(headers: list[Path], include: Path) -> list[list[Path]]:
    """Lists in which each header includes all those before it, and none after it.

    A header learns nothing from one that it includes anyway, so one compile tries a whole chain.
    """
    reached = {header: reached_from(header, include) for header in headers}
    chains: list[list[Path]] = []
    for header in sorted(headers, key=lambda header: len(reached[header])):
        fitting = [chain for chain in chains if reached[chain[-1]] < reached[header]]
        if fitting:
            max(fitting, key=lambda chain: len(reached[chain[-1]])).append(header)
        else:
            chains.append([header])
    return chains


def test_every_installed_header_compiles_alone(shared: Installation) -> None:
    include = shared.prefix / "include"
    headers = sorted(include.glob("**/*.hpp"))
    assert include / "triptych/triptych.hpp" in headers
    command = ["c++", "-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
               *shared.pkg_config("--cflags"), "-xc++", os.devnull, "-o", os.devnull]

    def check(chain: list[Path]) -> None:
        run(*command, "-fsyntax-only", *(f"-include{header}" for header in chain))

    chains = in_chains(headers, include)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(check, chains))
