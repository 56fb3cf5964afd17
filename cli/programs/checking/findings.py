"""What `check` has to say about a line of the program, and how it is printed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...errors import printable, quoted
from ...words import plain_name

_NOT_THE_PROGRAMS = re.compile(
    r"/include/(triptych|fmt|c\+\+)/|^/usr/(include|lib)/|/(libsanitizer|compiler-rt)/")


@dataclass(frozen=True, order=True)
class Place:
    path: Path
    line: int

    def __str__(self) -> str:
        path = self.path
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())
        return f"{printable(str(path), 4096)}:{self.line}"

    def source(self) -> str:
        try:
            line = self.path.read_bytes().splitlines()[self.line - 1]
        except (OSError, IndexError):
            return ""
        return line.decode("utf-8-sig", errors="replace").strip()

    def is_the_programs(self) -> bool:
        if self.line == 0 or _NOT_THE_PROGRAMS.search(str(self.path)) or not self.path.is_file():
            return False
        # The library's compiled files lie in MODULE/src, beside MODULE/include/triptych.
        return not any(folder.name == "src" and (folder.parent / "include/triptych").is_dir()
                       for folder in self.path.parents)


def first_in_program(places: Iterable[Place]) -> Place | None:
    return next((place for place in places if place.is_the_programs()), None)


@dataclass(frozen=True)
class Finding:
    place: Place | None
    text: str  # {type} stands for the component
    remedy: str
    type: str = ""  # the component at fault, if there is one
    evidence: str = ""
    is_fault: bool = True

    @property
    def spelling(self) -> str:
        """Of the type, in source."""
        return plain_name(self.type)

    @property
    def sentence(self) -> str:
        return self.text.replace("{type}", self.spelling)


# A remedy that ends in this is followed by those lines.
KEEP_WHOLE = "keep the type whole, with these lines after its definition, outside any namespace:"


def distinct(findings: list[Finding]) -> list[Finding]:
    """Faults first, and by place. Many runs may have seen the same."""
    first: dict[tuple[Place | None, str], Finding] = {}
    for finding in findings:
        first.setdefault((finding.place, finding.sentence), finding)
    return sorted(first.values(), key=lambda f: (not f.is_fault, f.place or Place(Path(), 0)))


def print_findings(findings: list[Finding]) -> None:
    """As a compiler would print them, but those with one remedy come together."""
    groups: dict[str, list[Finding]] = {}
    for finding in distinct(findings):
        groups.setdefault(finding.remedy, []).append(finding)
    for remedy, group in groups.items():
        for finding in group:
            _print(finding)
        print(f"  Remedy: {remedy}")
        if remedy.endswith(KEEP_WHOLE):
            print("    #include <triptych/soa/fields.hpp>")
            for name in dict.fromkeys(finding.spelling or "T" for finding in group):
                print(f"    template <> inline constexpr bool soa::keep_whole<{name}> = true;")
        print()


def _print(finding: Finding) -> None:
    where = f"{finding.place}: " if finding.place else ""
    print(f"{where}{'fault' if finding.is_fault else 'warning'}: {finding.sentence}")
    if finding.place and (source := finding.place.source()):
        print(quoted([source]), end="")
    if finding.evidence:
        print(f"  {finding.evidence}")
