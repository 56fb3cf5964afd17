"""Which of the user's files the private copy holds, and how. Nothing here writes.

A project's folder is copied whole. Other places where its build or its program may write are copied
as far as they are small: the rest of its repository, what its links and its `../` paths lead to,
and the folder of a single source file. Everything else is a link to the original, so a relative
path that leaves the project finds what it always did.
"""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..places import cache
from .program import PROJECT_FILES, Program

# What a path is, in words that change whenever the thing does. A link's are followed by its target.
Stamps = dict[str, str]
FOLDER, FILE, SYMLINK = "folder", "file ", "symlink "
SHARED = "shared"  # stands for the original, by a link
ALTERNATES = "alternates"  # the file by which Git borrows the original's objects

_SYSTEM = ("/dev", "/etc", "/nix", "/opt", "/proc", "/run", "/sys", "/usr")
_MOST_FILES, _MOST_BYTES = 5_000, 100 << 20  # in one small file or folder
_MOST_IN_ALL = 4  # times as much
_UPWARD_PATH = re.compile(r"(?:\.\./)+[\w.-]*")


def stamps_below(path: str) -> Iterator[tuple[str, str]]:
    """Of that path and all below it, parents first. It follows no link."""
    stamp = _stamp(path)
    if stamp:
        yield path, stamp
    if stamp == FOLDER:
        for child in _children(path):
            yield from stamps_below(child)


def originals_of(program: Program) -> Stamps:
    survey = _Survey(program)
    if program.kind != "file":
        survey.take(str(program.folder))
    survey.offers.append(str(program.repository))
    if Path.cwd().is_relative_to(program.repository):
        survey.offers.insert(0, os.getcwd())
    for path in survey.offers:  # which grows on the way
        survey.offer(path)
    survey.share_the_rest()
    return survey.stamps


def git_folder_named_in(file: str) -> Path:
    """A submodule or a second work tree has a file .git, with one line."""
    line = os.fsdecode(Path(file).read_bytes()).strip()
    return Path(file).parent.joinpath(line.removeprefix("gitdir: ")).resolve()


class _Survey:
    def __init__(self, program: Program) -> None:
        self.stamps: Stamps = {}
        self.offers: list[str] = []
        self._folder = program.folder
        self._whole: set[str] = set()  # the files and folders that were taken
        self._files, self._bytes = _MOST_IN_ALL * _MOST_FILES, _MOST_IN_ALL * _MOST_BYTES
        self._never = {*_SYSTEM, str(cache())}
        if not program.folder.is_relative_to(cache().parent):
            self._never.add(str(cache().parent))  # ./run's other builds

    def take(self, path: str, if_small: bool = False) -> None:
        if path in self._whole:
            return
        found: Stamps = {}
        size = 0
        for name, stamp in self._walk(path):
            found[name] = stamp
            size += int(stamp.split()[1]) if stamp.startswith(FILE) else 0
            if if_small and (len(found) > min(self._files, _MOST_FILES)
                             or size > min(self._bytes, _MOST_BYTES)):
                return
        if if_small:
            self._files, self._bytes = self._files - len(found), self._bytes - size
        self._whole.update(found)
        self.stamps |= found
        self._open(os.path.dirname(path))
        for name, stamp in found.items():
            self._follow(name, stamp)

    def offer(self, path: str) -> None:
        """Takes what is small of it, and its files first."""
        is_system = any(map(Path(path).is_relative_to, _SYSTEM))
        if path in self._whole or (is_system and not self._folder.is_relative_to(path)):
            return
        if not os.path.isdir(path):
            self.take(path, if_small=True)
            return
        self._open(path)
        for child in sorted(_children(path), key=os.path.isdir):
            if not (os.path.basename(child).startswith(".") and os.path.isdir(child)):
                self.take(child, if_small=True)

    def share_the_rest(self) -> None:
        for folder in self.stamps.keys() - self._whole:
            for child in _children(folder):
                stamp = _stamp(child)
                self.stamps.setdefault(child, stamp if stamp.startswith(SYMLINK) else SHARED)

    def _open(self, folder: str) -> None:
        """Makes it, and those above it, true folders of the copy."""
        for each in (Path(folder), *Path(folder).parents):
            if str(each) not in self.stamps:
                self.stamps[str(each)] = FOLDER
                self.take(str(each / ".git"))  # through a link, Git would change the user's files

    def _walk(self, path: str) -> Iterator[tuple[str, str]]:
        stamp = _stamp(path)
        if path.endswith("/objects") and "/.git/" in path and "/refs/" not in path:
            yield from [(path, FOLDER), (f"{path}/info", FOLDER),
                        (f"{path}/info/alternates", ALTERNATES)]
            return
        if path.endswith("/CMakeCache.txt"):
            return  # CMake refuses one that has moved, and makes it again if there is none
        if stamp and not stamp.startswith(SYMLINK) and (
                path in self._never or not os.access(path, os.R_OK)):
            stamp = SHARED
        if stamp:
            yield path, stamp
        if stamp == FOLDER:
            for child in _children(path):
                yield from self._walk(child)

    def _follow(self, path: str, stamp: str) -> None:
        name = os.path.basename(path)
        if stamp.startswith(SYMLINK) and Path(path).is_relative_to(self._folder):
            self.offers.append(os.path.realpath(path))
        elif stamp.startswith(FILE) and name == ".git":
            folder = git_folder_named_in(path)
            self.take(str(next((up for up in folder.parents if up.name == ".git"), folder)))
        elif stamp.startswith(FILE) and name in PROJECT_FILES and Path(path).is_relative_to(
                self._folder):
            for upward in _UPWARD_PATH.findall(os.fsdecode(Path(path).read_bytes())):
                self.offers += [os.path.realpath(os.path.join(start, upward))
                                for start in (os.path.dirname(path), str(self._folder))]


def _stamp(path: str) -> str:
    """Empty if there is nothing."""
    with suppress(OSError):
        facts = os.lstat(path)
        if stat.S_ISLNK(facts.st_mode):
            return SYMLINK + os.readlink(path)
        if stat.S_ISREG(facts.st_mode):
            return f"{FILE}{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
        return FOLDER if stat.S_ISDIR(facts.st_mode) else SHARED
    return ""


def _children(folder: str) -> list[str]:
    with suppress(OSError):
        return [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
    return []
