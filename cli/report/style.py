"""How numbers and names are written, the same in every chart and table."""

import math
import re
from collections.abc import Iterable

from markupsafe import Markup

from ..results.schema import Traffic


def number(value: float) -> str:
    """About three significant digits, never an exponent, and never 0 for what is not."""
    if value >= 99.95 or value <= 0:
        return f"{value:,.0f}"
    if value >= 0.0995:
        return f"{value:.{1 if value >= 9.995 else 2}f}"
    return f"{value:.{1 - math.floor(math.log10(value))}f}"


def scaled(value: float, base: int, units: list[str]) -> str:
    while value >= base and len(units) > 1:
        value, units = value / base, units[1:]
    return f"{value:.4g}{units[0]}"


def count(value: float) -> str:
    return scaled(value, 1000, ["", "k", "M", "G"])


def size(value: float) -> str:
    return scaled(value, 1024, [" B", " KiB", " MiB", " GiB"])


def time_unit(nanoseconds: Iterable[float]) -> tuple[str, float]:
    """One unit for all these times, and the nanoseconds in it."""
    return ("s", 1e9) if min(nanoseconds) >= 1e9 else ("ms", 1e6)


def useful_share(row: Traffic) -> str:
    fetched = row.fetched_bytes_per_entity
    return f"{row.useful_bytes_per_entity / fetched if fetched else 0:.0%}"


def sentence(text: str) -> Markup:
    """The file's own words. A line may not end inside a flag or an interval, as it would at "-"."""
    pieces = re.split(r"(`[^`]+`|(?<![^ (])--?[A-Za-z][\w=-]*|[(\[]?[\d.,]+–[\d.,]+[×)\]][.,;:]?)",
                      text)
    return Markup("").join(_unbroken(piece) if place % 2 else piece
                           for place, piece in enumerate(pieces))


def _unbroken(piece: str) -> Markup:
    if piece.startswith("`"):
        return Markup("<code>{}</code>").format(piece.strip("`"))
    return Markup('<span class="whole">{}</span>').format(piece)


def printable(text: str) -> str:
    """SVG forbids control characters."""
    return "".join(char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text)
