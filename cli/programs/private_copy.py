"""The copy of the user's files in which their project is built and their program runs.

    /home/ann/game/main.cpp   has its copy at   CACHE/copy/home/ann/game/main.cpp

So relative paths keep their meaning, and a message names the user's file once that prefix is gone.
Before each build, the copy takes the user's changes and loses what the program wrote. What a build
wrote stays, as it would in the user's own folder, so the next build does only what is new.
"""

import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import say
from ..places import cache, locked
from .originals import (ALTERNATES, FILE, FOLDER, SHARED, SYMLINK, Stamps, git_folder_named_in,
                        originals_of, stamps_below)
from .program import PROJECT_FILES, Program

CONFIGURED = "triptych-configured"  # a build folder without this file is made from nothing

_SLOW_TO_COPY = 500 << 20  # bytes


def has_copy(program: Program) -> bool:
    """We compile a single file ourselves, so it needs one only to run among its own files."""
    return program.kind != "file" or Path.cwd().is_relative_to(program.repository)


def copy_of(program: Program, path: Path) -> Path:
    return program.cache / "copy" / path.relative_to("/")


def working_folder(program: Program) -> Path:
    inside = Path.cwd().is_relative_to(program.repository)
    return copy_of(program, Path.cwd()) if inside else Path.cwd()


def redirected(program: Program, text: str) -> str:
    """With each absolute path into the user's repository leading into its copy."""
    if len(program.repository.parts) < 3:
        return text  # "/src" is as likely to be the end of a longer path
    path = rf"(?:(?<![\w./}}>])|(?<=-[IL])){re.escape(str(program.repository))}(?![\w.+-])"
    return re.sub(path, lambda _: str(copy_of(program, program.repository)), text)


def redirected_argument(program: Program, argument: str) -> str:
    """The same for FILE or --flag=FILE, which may also lead there from a folder outside."""
    flag = re.match(r"-[\w-]+=|", argument)
    start = flag.end() if flag else 0
    if "/" not in argument[start:] or not has_copy(program):
        return argument
    path = Path(os.path.realpath(argument[start:]))
    is_relative_to_copy = argument[start] != "/" and working_folder(program) != Path.cwd()
    if is_relative_to_copy or not path.is_relative_to(program.folder):
        return argument
    return argument[:start] + str(copy_of(program, path)) + "/" * argument.endswith("/")


def as_original(text: str) -> str:
    """With the user's own paths in place of those into any copy."""
    return re.sub(rf"{re.escape(str(cache()))}/[\w-]+/copy(?=/)", "", text)


def link_missing(source: Path, folder: Path) -> None:
    """Lets that folder offer all that the source has, beside what it has itself."""
    with suppress(OSError):
        for name in set(os.listdir(source)) - set(os.listdir(folder)):
            (folder / name).symlink_to(source / name)


class PrivateCopy:
    """All of its paths are the originals'."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._root = str(program.cache / "copy")
        self._record = program.cache / "copy.json"
        record = json.loads(self._record.read_bytes()) if self._record.exists() else {}
        self._given: Stamps = record.get("given", {})  # the originals, when they were copied
        self._left: Stamps = record.get("left", {})  # the copies, as we or a build left them
        self._built = set(record.get("built", []))  # what a build wrote or removed
        if record.get("building"):  # and was killed
            self._note_writes()

    @contextmanager
    def building(self) -> Iterator[None]:
        self._refresh()
        self._save(building=True)
        try:
            yield
        finally:
            self._note_writes()
            self._save(building=False)

    def is_written_by_builds(self) -> bool:
        self._note_writes()
        return bool(self._built)

    def restore(self, folders: Collection[Path]) -> bool:
        """Makes those of the folders that were just written to as the user has them, if any."""
        just_written = self._note_writes() if folders else set()
        undone = {path for folder in folders
                  if any(Path(path).is_relative_to(folder) for path in just_written)
                  for path in self._built if Path(path).is_relative_to(folder)}
        self._built -= undone
        self._copy_again(undone)
        return bool(undone)

    def _note_writes(self) -> set[str]:
        before, self._left = self._left, self._stamps()
        written = _differences(before, self._left)
        self._built |= written
        return written

    def _refresh(self) -> None:
        Path(self._root).mkdir(mode=0o700, exist_ok=True)
        before, self._given = self._given, originals_of(self._program)
        edited = _differences(before, self._given)
        deleted = edited - self._given.keys()
        if any(path in deleted or os.path.dirname(path) in deleted for path in self._built):
            # The user has cleaned up where builds write too, and no build would notice.
            for mark in self._program.cache.glob(f"*/build/{CONFIGURED}"):
                mark.unlink()
            edited |= self._built
        overruled = edited & self._built
        self._built -= overruled
        by_runs = _differences(self._left, self._stamps())
        self._copy_again((edited | by_runs) - self._built)
        if overruled:  # the user's own build wrote them too, perhaps with other settings
            for name in PROJECT_FILES:
                with suppress(FileNotFoundError):
                    os.utime(copy_of(self._program, self._program.folder / name))
            self._left = self._stamps()

    def _copy_again(self, paths: set[str]) -> None:
        stamps = [self._given.get(path, "") for path in paths]
        size = sum(int(stamp.split()[1]) for stamp in stamps if stamp.startswith(FILE))
        if size > _SLOW_TO_COPY:
            say(f"Copying {size >> 20:,} MB of {self._program.repository} to {self._root}")
        present = self._stamps() if paths else {}
        for path in sorted(paths & present.keys(), reverse=True):
            if present[path] != FOLDER:
                os.unlink(self._root + path)
            elif path not in self._given:
                with suppress(OSError):  # it still holds what a build wrote
                    os.rmdir(self._root + path)
            elif self._given[path] != FOLDER:
                shutil.rmtree(self._root + path)
        for path in sorted(paths & self._given.keys()):
            with suppress(FileNotFoundError):  # the original has just been deleted
                self._copy(path, is_new=path not in present)
        if paths:
            self._left = self._stamps()

    def _copy(self, path: str, is_new: bool) -> None:
        stamp, copy = self._given[path], Path(self._root + path)
        self._make_folder(copy if stamp == FOLDER else copy.parent)
        if stamp == ALTERNATES:
            copy.write_bytes(os.fsencode(Path(path).parents[1]))
        elif stamp == SHARED:
            copy.symlink_to(path)
        elif stamp.startswith(SYMLINK):
            copy.symlink_to(self._root + os.path.realpath(path))
        elif stamp != FOLDER:
            self._copy_file(path, copy)
            if not is_new:
                os.utime(copy)  # Ninja would pass over a file that was put back with its old date

    def _copy_file(self, path: str, copy: Path) -> None:
        if copy.name == ".git":
            copy.write_bytes(os.fsencode(f"gitdir: {self._root}{git_folder_named_in(path)}\n"))
        elif copy.name in PROJECT_FILES or copy.suffix == ".cmake":
            text = os.fsdecode(Path(path).read_bytes())
            copy.write_bytes(os.fsencode(redirected(self._program, text)))
        else:
            shutil.copyfile(path, copy)
        shutil.copystat(path, copy)

    def _make_folder(self, folder: Path) -> None:
        """With no link on the way to it, through which we would write to an original."""
        if str(folder) != self._root:
            self._make_folder(folder.parent)
            if folder.is_symlink() or folder.is_file():
                folder.unlink()
            folder.mkdir(exist_ok=True)

    def _stamps(self) -> Stamps:
        return {path.removeprefix(self._root) or "/": stamp
                for path, stamp in stamps_below(self._root)}

    def _save(self, building: bool) -> None:
        draft = self._record.with_suffix(".new")
        draft.write_text(json.dumps({"given": self._given, "left": self._left, "building": building,
                                     "built": sorted(self._built)}), encoding="ascii")
        draft.replace(self._record)


def _differences(before: Stamps, after: Stamps) -> set[str]:
    return {path for path, _ in before.items() ^ after.items()}


@contextmanager
def fresh_copy(program: Program) -> Iterator[PrivateCopy | None]:
    """For the time of one or more builds. Another command on the same program waits."""
    if not has_copy(program):
        yield None
        return
    with locked(program.cache):
        copy = PrivateCopy(program)
        with copy.building():
            yield copy
