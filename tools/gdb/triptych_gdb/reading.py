"""Reading C++ values that gdb has no direct way to reach. Nothing here knows about Triptych."""

import re
import sys
from collections.abc import Iterator, Sequence

import gdb  # type: ignore[import]


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def pointer_to(kind: gdb.Type, address: int) -> gdb.Value:
    return gdb.Value(address).cast(kind.pointer())


def object_at(kind: gdb.Type, address: int) -> gdb.Value:
    """As an array's element. Through a pointer gdb would seek its dynamic type, and may warn."""
    return pointer_to(kind.array(0), address).dereference()[0]


def target_of(pointer: gdb.Value) -> gdb.Value:
    return object_at(pointer.type.strip_typedefs().target(), int(pointer))


def address_at(address: int, nth: int = 0) -> int:
    """The nth of the pointers that lie at `address`."""
    return int(pointer_to(gdb.lookup_type("void").pointer(), address)[nth])


def argument_of(value: gdb.Value) -> gdb.Type:
    """The T of a Something<T, ...>."""
    return value.type.strip_typedefs().template_argument(0)


class Vector:
    """A std::vector, which in libstdc++ and libc++ alike opens with its two ends."""

    def __init__(self, vector: gdb.Value) -> None:
        begin, end = (address_at(int(vector.address), nth) for nth in (0, 1))
        self.data = pointer_to(argument_of(vector), begin)
        if not argument_of(vector).sizeof:
            raise gdb.error(f"{argument_of(vector)} is not described")
        self.size: int = (end - begin) // argument_of(vector).sizeof

    def __getitem__(self, index: int) -> gdb.Value:
        if not 0 <= index < self.size:
            raise gdb.error("an index is out of range")
        return self.data[index]

    def __iter__(self) -> Iterator[gdb.Value]:
        return (self.data[index] for index in range(self.size))


def owned(unique_ptr: gdb.Value) -> gdb.Value:
    """The raw pointer in a std::unique_ptr, of one object or of an array."""
    kind = argument_of(unique_ptr)
    if kind.code == gdb.TYPE_CODE_ARRAY:
        kind = kind.target()
    return pointer_to(kind, address_at(int(unique_ptr.address)))


def mapped_addresses(hash_map: gdb.Value) -> Iterator[int]:
    """The values of a libstdc++ hash map from a size_t to a pointer."""
    node = int(hash_map["_M_h"]["_M_before_begin"]["_M_nxt"])
    while node:  # next, key, value
        yield address_at(node, 2)
        node = address_at(node)


def position_in(array: gdb.Value, length: int, wanted: int) -> int | None:
    """Where an array of integers holds `wanted`. One read, since it may have a million."""
    size: int = array.type.target().sizeof
    contents, pattern = read(int(array), length * size), wanted.to_bytes(size, sys.byteorder)
    at = contents.find(pattern)
    while at > 0 and at % size:
        at = contents.find(pattern, at + 1)
    return at // size if at >= 0 else None


def template_argument_of(function: gdb.Value, name: str) -> tuple[str, gdb.Type | None]:
    """The name of T, given a pointer to name<T>(), and the type if the program describes it."""
    address = int(function)
    # By its scope if possible, since a local type has no name that gdb can look up.
    try:
        block = gdb.block_for_pc(address)
        while block is not None and block.function is None:
            block = block.superblock
        if block is not None:
            kind = gdb.lookup_type("T", block).strip_typedefs()
            return kind.name or str(kind), kind
    except (gdb.error, RuntimeError):
        pass

    # The function was compiled without -g, but another file may describe its T.
    symbol = gdb.execute(f"info symbol {address}", to_string=True)
    found = re.search(rf"\b{name}<(.*?) ?>\(\) in section", symbol)
    if found is None:
        return f"type at {address:#x}", None
    try:
        return found[1], gdb.lookup_type(found[1])
    except gdb.error:
        return found[1], None


def data_members(kind: gdb.Type) -> list[gdb.Field]:
    return [field for field in kind.strip_typedefs().fields() if hasattr(field, "bitpos")]


def count_members(kind: gdb.Type) -> int:
    return sum(1 for field in data_members(kind) if field.name)


def base_offset(kind: gdb.Type, base: str) -> int | None:
    """Where the base class named `base` lies in a `kind`, if it has one."""
    if kind.name == base:
        return 0
    if kind.code == gdb.TYPE_CODE_STRUCT:
        for field in data_members(kind):
            if field.is_base_class:
                inner = base_offset(field.type.strip_typedefs(), base)
                if inner is not None:
                    return int(field.bitpos) // 8 + inner
    return None


def member_offset(struct: str, member: str) -> int | None:
    try:
        return int(gdb.lookup_type(struct)[member].bitpos) // 8
    except (gdb.error, KeyError):
        return None


def assemble(kind: gdb.Type, arrays: Sequence[int], row: int) -> gdb.Value:
    """A struct that exists nowhere, from one row of an array for each of its members."""
    bits = 0  # as on a little-endian machine
    for field, array in zip((field for field in data_members(kind) if field.name), arrays):
        size = field.type.sizeof
        member = int.from_bytes(read(array + row * size, size), "little")
        bits |= (member & ((1 << (field.bitsize or 8 * size)) - 1)) << field.bitpos
    return gdb.Value(bits.to_bytes(kind.sizeof, "little"), kind)
