"""Reads GCC's and Clang's errors for the line of the program, and the component, behind each."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from ..building import BuildFailure
from .findings import Place, first_in_program

_LINE = re.compile(r"(.+?):(\d+):(?:\d+:)? +(?:fatal )?(error:|warning:|note:|required from) ?(.*)")
_ALIAS = re.compile(r"['‘][^'’]*['’] [({]aka (['‘][^'’]*['’])[)}]")
_HANDLE = re.compile(r"\b(?:SplitPointer|Handle)<(?!(?:triptych::)?(?:Basic)?World\b|T>)")
_CALL = re.compile(r"\b(?:get|add|getOrAdd)\s*<")
_DEREFERENCE = re.compile(r"\*[\w.>-]+[.>]get\s*<")
# What compilers say of a write to `*handle`, of `.` on a handle, and of a reference to its copy.
_ABOUT_ACCESS = re.compile(
    r"\b(const|read-only|pointer|temporary|rvalue|stack memory|not assignable)\b")
_CONST_TYPE = re.compile(r"['‘]const ((?!char\b)[^'’&*]+?) ?&?['’]|member ['‘]([^'’]+)::\w+['’] in")


@dataclass
class Error:
    message: str
    places: list[Place]  # where it is, and then the calls that led there
    notes: list[str] = field(default_factory=list)

    @property
    def place(self) -> Place | None:
        return first_in_program(self.places)

    def component(self) -> str:
        """The type whose handle the program took for a T* or a T&, or else empty."""
        if re.match(r"static.assert", self.message):
            return ""
        for text in (self.message, *self.notes):
            if handle := _HANDLE.search(text):
                return _argument_at(text, handle.end())
        source = self.place.source() if self.place else ""
        for text in filter(_ABOUT_ACCESS.search, (self.message, *self.notes[:1])):
            if named := _CONST_TYPE.search(text):
                return named[1] or named[2]
        if _ABOUT_ACCESS.search(self.message):
            for text in (self.message, source):
                if call := _CALL.search(text):
                    return _argument_at(text, call.end())
        if self.message.startswith("no matching") and (call := _DEREFERENCE.search(source)):
            return _argument_at(source, call.end())
        return ""


def errors_of(failure: BuildFailure) -> list[Error]:
    errors: list[Error] = []
    callers: list[Place] = []  # GCC lists them before an error, and Clang in its notes
    current = None
    for match in filter(None, map(_LINE.fullmatch, failure.log.splitlines())):
        file, line, kind, message = match.groups()
        message = _ALIAS.sub(r"\1", message)
        place = Place(Path(os.path.normpath(failure.directory / file)), int(line))
        if kind == "required from":
            callers.append(place)
        elif kind != "note:":
            current = Error(message, [place, *callers]) if kind == "error:" else None
            errors += [current] if current else []
            callers = []
        elif current:
            current.notes.append(message)
            current.places.append(place)
    return errors


def _argument_at(text: str, start: int) -> str:
    """The template argument that begins there."""
    depth = 0
    for end in range(start, len(text)):
        depth += (text[end] == "<") - (text[end] == ">")
        if depth < 0 or (depth == 0 and text[end] == ","):
            return text[start:end].strip().removeprefix("const ")
    return ""


def own_name(name: str) -> str:
    """A type's name without its scope and template arguments, as strict/handle.hpp takes it."""
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    return name.rpartition("::")[2].strip()
