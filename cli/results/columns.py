"""What each column is, where it stands in a table, and how a user chooses it."""

from collections.abc import Iterable
from typing import get_args

from .schema import Column, ColumnKind, Results

DESCRIPTIONS = {
    "archetype": "a table for each set of components, with whole structs in its columns",
    "doo": "an object for each entity, which points to a heap object for each component",
    "dod": "an array for each field of each component, with rows found by hashing",
    "dod-sparse": "the arrays of dod, with rows found through a sparse array",
    "hybrid": "a layout chosen for each component: table, sparse set, or array per field",
    "sparse-set": "a sparse set of whole structs for each component",
    "objects": "no ECS: a vector of whole game objects, each updated in place",
    "virtual": "no ECS: a class hierarchy of game objects on the heap, with a virtual update",
    "doo-hand": "doo's layout written by hand, with no World",
    "dod-hand": "dod's layout written by hand, with no World",
    "entt-view": "EnTT, through views",
    "entt-group": "EnTT, through owning groups",
    "entt-best": "EnTT, as its best user would write each workload",
    "arrays": "no ECS: the same loop over plain arrays, which shows the machine's limit",
}


def in_table_order(columns: Iterable[Column]) -> list[Column]:
    """By kind, and then as above. A user's own column is the last of its kind."""
    places = {name: place for place, name in enumerate(DESCRIPTIONS)}
    return sorted(columns, key=lambda column: (get_args(ColumnKind).index(column.kind),
                                               places.get(column.name, len(places))))


def description_of(column: Column) -> str:
    unknown = "a backend of your own" if column.kind == "backend" else "another program"
    return column.description or DESCRIPTIONS.get(column.name, unknown)


def how_to_choose(results: Results, name: str) -> str:
    """Completes "Use …"."""
    if advice := results.backends[results.columns.index(name)].advice:
        return advice
    if name == "hybrid" and results.workloads[0].built_in:
        # It won with the layouts that the workloads give it. With none, it is archetype.
        return "-Decs_backend=hybrid (`tune` finds its layouts)"
    if name == "sparse-set":
        return "triptych::hybrid::SparseSetWorld"
    if name not in DESCRIPTIONS:
        return f"your own backend, {name}"
    if results.program:
        return f"-Decs_backend={name} (CMake: -DTRIPTYCH_BACKEND={name})"
    return f"-Decs_backend={name}"
