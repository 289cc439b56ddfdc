"""A style says how a mark looks: a `Stroke` for lines, a `Marker` for dots and a `Fill` for areas.

A colour is a role from `roles.py`, or "#rrggbb". A mark is left out while one of its style's layers is hidden.
"""

from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats


class Stroke(NamedTuple):
    colour: str
    width: float = 1.0
    dashes: tuple[float, ...] = ()
    """The lengths of the dashes and gaps, in pixels."""
    opacity: float = 1.0
    layers: tuple[str, ...] = ()
    smooth: bool = True
    """Unset for a curve of the ground's own colour, whose jagged edge does not show. It then paints faster."""

    def on(self, *layers: str) -> "Stroke":
        """Return the same stroke, as a part of these layers only."""
        return self._replace(layers=layers)


Outline = Literal["circle", "square", "diamond", "cross", "triangle", "wedge", "plus", "saltire", "star"]


def _around(degrees: list[float], reaches: list[float], times: int, turn: float = 0.0) -> Floats:
    """Return corners at these angles from the top and these distances, repeated so many times round the centre."""
    angles = np.radians(np.add.outer(np.arange(times) * 360 / times + turn, degrees)).ravel()
    return np.tile(reaches, times)[:, None] * np.c_[np.sin(angles), -np.cos(angles)]


CORNERS: dict[Outline, Floats] = {
    "diamond": _around([0], [1], 4),
    "triangle": _around([0], [1], 3),
    "wedge": _around([0], [1], 3, 180),
    "plus": _around([-22, 22, 45], [0.95, 0.95, 0.5], 4),
    "saltire": _around([-22, 22, 45], [0.95, 0.95, 0.5], 4, 45),
    "star": _around([0, 36], [1.1, 0.52], 5),
}
"""The markers that are polygons have these (k, 2) corners, in pixels from their centre, at a radius of 1."""


class Marker(NamedTuple):
    shape: Outline
    radius: float
    edge: str | None
    fill: str | None = None
    width: float = 1.0
    opacity: float = 1.0
    """The opacity of the fill."""
    layers: tuple[str, ...] = ()
    edge_opacity: float = 1.0
    digit: str = ""
    """It is written inside the marker."""

    def on(self, *layers: str) -> "Marker":
        """Return the same marker, as a part of these layers only."""
        return self._replace(layers=layers)


class Fill(NamedTuple):
    colour: str
    opacity: float = 1.0
    layers: tuple[str, ...] = ()

    def on(self, *layers: str) -> "Fill":
        """Return the same fill, as a part of these layers only."""
        return self._replace(layers=layers)


Style = Stroke | Marker | Fill


def is_visible(style: Style) -> bool:
    """Say whether a style leaves any ink. A mark whose style does not is there only to be grabbed."""
    return bool(style.edge or style.fill) if isinstance(style, Marker) else style.opacity > 0
