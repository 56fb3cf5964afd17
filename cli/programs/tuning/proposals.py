"""Guesses from a profile which layouts could help, and how much is at stake in each.

The guesses only decide what is worth a build. They come from counts, not from times, so one
program always gets the same ones. The unit of work is a loop's visit to 8 bytes.
"""

from collections.abc import Collection
from dataclasses import dataclass, fields

from ...words import plain_name
from ..profiles import Profile
from .layout_file import Choice, key_of

_MOVE = 30  # of a row between tables, or into its first one
_LOOKUP = 5
_LEAST_SHARE = 0.01  # of all the work
_MANY_TAGS = 4  # which can make 16 tables of one

_WORLDS_OWN = {f"triptych::components::{name}"
               for name in ("Name", "Parent", "Destroy", "Disabled")}


@dataclass
class Type:
    """What a component type underwent. docs/api/profile.md explains the members."""

    name: str
    layout: str = "table"
    size: int = 0
    fields: int = 1
    splittable: bool = False
    tag: bool = False
    births: int = 0
    adds: int = 0
    removes: int = 0
    gets: int = 0
    tests: int = 0
    rows: int = 0
    filtered: int = 0

    @property
    def changes(self) -> int:
        return self.adds + self.removes

    @property
    def lookups(self) -> int:
        return self.gets + self.tests

    @property
    def visits(self) -> int:
        return self.rows + self.filtered

    @property
    def work(self) -> float:
        return (_MOVE * (self.births + self.changes) + _LOOKUP * self.lookups
                + self.rows * max(1, self.size / 8) + self.filtered)


@dataclass(frozen=True)
class Proposal:
    choice: Choice
    kind: str  # those of one kind can be tried together
    stake: float


def types_in(profile: Profile) -> list[Type]:
    """Those whose layout can be chosen. Two of one name are one, as they are to a layout file."""
    types: dict[str, Type] = {}
    for entry in profile["components"]:
        new = Type(**{member.name: entry[member.name] for member in fields(Type)})
        new.name = plain_name(new.name)
        known = types.setdefault(key_of(new.name), new)
        if known is not new:
            known.splittable &= new.splittable
            for count in ("births", "adds", "removes", "gets", "tests", "rows", "filtered"):
                setattr(known, count, getattr(known, count) + getattr(new, count))
    return [each for each in types.values() if each.name not in _WORLDS_OWN]


def propose(types: list[Type], frames: int, whole: Collection[str] = ()) -> list[Proposal]:
    """At most one for each type, the largest stake first. Those in `whole` are not split."""
    least = _LEAST_SHARE * sum(each.work for each in types)
    tags = [each for each in types if each.tag and each.births + each.adds > 0]
    # Small tables slow every loop, whatever it names.
    fragmentation = sum(each.rows for each in types) / 10 if len(tags) >= _MANY_TAGS else 0

    def often(count: int) -> str:
        if count < frames or not frames:
            return f"{_rounded(count)} in a run"
        return f"{_rounded(count / frames)} a frame"

    def ideas(it: Type) -> list[tuple[float, str, str, str]]:
        found: list[tuple[float, str, str, str]]  # the stake, kind, layout and reason
        found = [(_MOVE * it.changes - it.visits, "changes", "sparse",
                  f"added or removed {often(it.changes)}"),
                 (it.lookups - it.visits, "lookups", "sparse",
                  f"looked up by entity {often(it.lookups)}")]
        if it in tags:
            found.append((min(fragmentation, 2 * least) - it.visits / 10, "tags", "sparse",
                          f"one of {len(tags)} tags, each of which can double the tables"))
        if it.splittable and it.name not in whole:
            skipped = it.rows * it.size / 8 * (1 - 1 / it.fields)
            found.append((skipped - it.fields * (it.gets + it.changes), "loops", "fields",
                          f"visited {often(it.rows)}, by loops that may not need all "
                          f"{it.fields} fields"))
        found = [idea for idea in found if idea[2] != it.layout]
        if it.layout != "table":
            found.append((it.work / 10, "source", "table", f"the source makes it {it.layout}"))
        return found

    proposals = []
    for each in types:
        stake, kind, layout, reason = max(ideas(each))
        if stake > least:
            proposals.append(Proposal(Choice(each.name, layout, reason), kind, stake))
    return sorted(proposals, key=lambda proposal: (-proposal.stake, proposal.choice))


def _rounded(count: float) -> str:
    count = round(float(f"{count:.2g}"))
    return "once" if count == 1 else f"{count:,} times"
