"""A style says how a mark looks: a `Stroke` for lines, a `Marker` for dots and a `Fill` for areas.

A colour is a role from `roles.py`, or "#rrggbb". A mark is left out while one of its style's layers is hidden.
"""

from typing import Literal, NamedTuple


class Stroke(NamedTuple):
    colour: str
    width: float = 1.0
    dashes: tuple[float, ...] = ()
    """The lengths of the dashes and gaps, in pixels."""
    opacity: float = 1.0
    layers: tuple[str, ...] = ()

    def on(self, *layers: str) -> "Stroke":
        """Return the same stroke, as a part of these layers only."""
        return self._replace(layers=layers)


class Marker(NamedTuple):
    shape: Literal["circle", "square", "diamond", "cross"]
    radius: float
    edge: str | None
    fill: str | None = None
    width: float = 1.0
    opacity: float = 1.0
    """The opacity of the fill. The edge is opaque."""
    layers: tuple[str, ...] = ()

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
