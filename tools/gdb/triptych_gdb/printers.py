"""What gdb shows for an Entity, an EntityId, a dod handle and a FixedString."""

import re
from collections.abc import Iterator

import gdb  # type: ignore[import]
import gdb.printing  # type: ignore[import]

from . import layout

Child = tuple[str, gdb.Value | str]


def label(entity: int) -> str:
    return f"{layout.index_of(entity)} (version {layout.version_of(entity)})"


def short_name(component: layout.Component) -> str:
    clutter = r"\(anonymous namespace\)::|\btriptych::(components|systems)::"
    return re.sub(clutter, "", component.name)


class EntityIdPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.entity = int(value)

    def to_string(self) -> str:
        return "nullEntity" if self.entity == layout.NULL_ENTITY else f"id {label(self.entity)}"


class Nesting:
    """Entities can name each other in a circle, so one inside a component shows no components."""

    is_inside = False
    met_entity = False

    @classmethod
    def flatten(cls, value: gdb.Value) -> gdb.Value | str:
        """As text if it holds an Entity. Otherwise as it is, so that an IDE can unfold it."""
        cls.is_inside, cls.met_entity = True, False
        try:
            text: str = value.format_string()
        finally:
            cls.is_inside = False
        return text if cls.met_entity else value


def shown(component: layout.Component, found: gdb.Value | bytes) -> gdb.Value | str:
    if component.is_tag:
        return "{}"
    if not isinstance(found, bytes):
        return Nesting.flatten(found)
    if component.name == "triptych::components::Name":  # create("name") alone does not describe it
        return '{value = "%s"}' % found.partition(b"\0")[0].decode(errors="replace")
    return f"<no debug information: {found[:32].hex(' ')}{' ...' if len(found) > 32 else ''}>"


class EntityPrinter:
    def __init__(self, value: gdb.Value) -> None:
        Nesting.met_entity = True
        self.entity, self.world = layout.parts_of(value)
        self.has_contents = False
        if self.entity == layout.NULL_ENTITY or not self.world:
            self.title = "Entity INVALID"
            return
        try:
            notes = self.notes()
        except gdb.error as error:
            notes = [f"unreadable: {explain(error)}"]
        self.title = ", ".join([f"Entity {label(self.entity)}", *notes])

    def notes(self) -> list[str]:
        stage = layout.stage_of(self.world, self.entity)
        notes = [] if stage == "live" else [stage]
        if stage == "destroyed":
            return notes
        if layout.is_doomed(self.world, self.entity):
            notes.append("doomed")
        if layout.reader_for(self.world) is None:
            notes.append("on a backend that these printers cannot read")
        self.has_contents = not Nesting.is_inside
        return notes

    def to_string(self) -> str:
        return self.title

    def children(self) -> list[Child]:
        if not self.has_contents:
            return []
        try:
            return [*self.stored(layout.components(self.world)), *self.waiting()]
        except gdb.error as error:
            return [("unreadable", explain(error))]

    def stored(self, components: dict[int, layout.Component]) -> Iterator[Child]:
        reader = layout.reader_for(self.world)
        if reader is None or layout.stage_of(self.world, self.entity) != "live":
            return
        for component in sorted(components.values(), key=short_name):
            found = reader(self.world, self.entity, component)
            if found is not None:
                yield short_name(component), shown(component, found)

    def waiting(self) -> Iterator[Child]:
        for verb, component, address in layout.waiting(self.world, self.entity):
            if verb == "destroy":
                yield "waiting to destroy", "true"
            elif component is not None and verb == "add":
                value = shown(component, component.at(address))
                yield f"waiting to add {short_name(component)}", value
            elif component is not None:
                yield "waiting to remove", short_name(component)


def explain(error: gdb.error) -> str:
    """Tells memory that makes no sense from a type whose members gdb was not told."""
    if isinstance(error, gdb.MemoryError) or "out of range" in str(error):
        return "it is uninitialised, or its World is gone"
    return f"{str(error).rstrip('.')} (with Clang, compile with -fstandalone-debug)"


class HandlePrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.handle = value

    def to_string(self) -> str:
        try:
            value, is_lent = layout.pointee_of(self.handle)
        except gdb.error as error:
            return f"handle, unreadable: {explain(error)}"
        if value is None:
            return "null handle"
        return f"handle to {'the lent copy ' if is_lent else ''}{value.format_string()}"


class FixedStringPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.text = layout.text_of(value)

    def to_string(self) -> str:
        letters = bytes(int(self.text[i]) & 0xFF for i in range(self.text.type.sizeof))
        return letters.partition(b"\0")[0].decode(errors="replace")

    def display_hint(self) -> str:
        return "string"


def register() -> None:
    printers = gdb.printing.RegexpCollectionPrettyPrinter("triptych")
    printers.add_printer("Entity", r"^triptych::BasicEntity<.*>$", EntityPrinter)
    printers.add_printer("EntityId", r"^triptych::EntityId$", EntityIdPrinter)
    printers.add_printer("handle", r"^triptych::dod::SplitPointer<.*>$", HandlePrinter)
    printers.add_printer("FixedString", r"^triptych::components::FixedString<.*>$",
                         FixedStringPrinter)
    gdb.printing.register_pretty_printer(None, printers, replace=True)
