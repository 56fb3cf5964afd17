"""Colours and marks, for light and dark pages.

No two columns of a run share a shape, so a chart can be read in greyscale. Charts are drawn once,
in the light colours. A page names each colour by a CSS variable, which its dark theme redefines.
"""

import colorsys
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from markupsafe import Markup
from matplotlib.colors import to_hex, to_rgb
from matplotlib.markers import MarkerStyle

from ..results.schema import Column

INK, QUIET, RULE, BAND, PAPER = "#1b1b1b", "#595959", "#c9c9c9", "#f0f0ec", "#ffffff"
DARK = {INK: "#e8e8e8", QUIET: "#b0b0b0", RULE: "#505257", BAND: "#2a2c31", PAPER: "#17181b"}

# Okabe and Ito's colour-blind-safe set, then Tol's. A built-in column looks the same in every run.
KNOWN = {
    "archetype": ("#0072b2", "o"),
    "doo": ("#d55e00", "s"),
    "dod": ("#009e73", "^"),
    "dod-sparse": ("#e69f00", "D"),
    "hybrid": ("#cc79a7", "P"),
    "sparse-set": ("#8c510a", "v"),
    "entt-view": ("#777777", "v"),
    "entt-group": ("#332288", "<"),
    "entt-best": ("#aa4499", ">"),
    "doo-hand": ("#882255", "s"),
    "dod-hand": ("#999933", "^"),
    "objects": ("#117733", "D"),
    "virtual": ("#cc3311", "X"),
    "arrays": (INK, "o"),
}
SPARE_COLOURS = ["#7755cc", "#44aa99", "#cc6677", "#667700", "#3d9bd1"]
SPARE_SHAPES = ["X", "*", "D", "P", "d", "p", "<", ">", "v", "s", "^", "o"]

# Tol's light set, which takes black text. Fields never share a picture with backends.
FIELD_COLOURS = ["#77AADD", "#EE8866", "#44BB99", "#EEDD88", "#FFAABB", "#99DDFF", "#BBCC33",
                 "#AAAA00"]


def variable(colour: str) -> str:
    return f"var(--c{colour[1:]})"


def on_dark(colour: str) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*to_rgb(colour))
    return DARK.get(colour) or str(
        to_hex(colorsys.hls_to_rgb(hue, max(lightness, 0.62), min(saturation, 0.75))))


# Each colour that a chart may use, and what stands for it in the dark.
THEME = {colour: on_dark(colour)
         for colour in [*DARK, *(colour for colour, _ in KNOWN.values()), *SPARE_COLOURS]}


class Look(NamedTuple):
    colour: str
    shape: str
    is_reference: bool  # shown for scale: drawn hollow and dashed

    @property
    def swatch(self) -> Markup:
        """The mark, to stand beside the column's name in text."""
        marker = MarkerStyle(self.shape)
        (outline,) = marker.get_path().to_polygons(marker.get_transform().scale(9, -9))
        return Markup('<svg class="swatch" viewBox="-7 -7 14 14" aria-hidden="true">'
                      '<polygon points="{}" style="fill: {}; stroke: {}"/></svg>').format(
            " ".join(f"{x:.1f},{y:.1f}" for x, y in outline),
            variable(PAPER if self.is_reference else self.colour), variable(self.colour))


Looks = dict[str, Look]


def looks_of(columns: Sequence[Column]) -> Looks:
    """A look for each column, in their order. One that is not known gets a shape that is free."""
    hollow = {column.name: column.kind != "backend" for column in columns}
    looks = {name: Look(*KNOWN[name], hollow[name]) for name in hollow if name in KNOWN}
    for name, colour in zip([name for name in hollow if name not in KNOWN], cycle(SPARE_COLOURS)):
        taken = [look.shape for look in looks.values() if look.is_reference == hollow[name]]
        looks[name] = Look(colour, min(SPARE_SHAPES, key=taken.count), hollow[name])
    return {name: looks[name] for name in hollow}
