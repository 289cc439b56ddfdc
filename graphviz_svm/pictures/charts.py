"""Marks that many charts have."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import REACH, Pointer
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.shapes import Area, Curves, Dots, Label, Mark, Segments, Wash, fitted
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.scene.scene import Scene

NO_CHART = Wash(Fill(roles.DESK))
"""This greys a pane that has nothing to plot."""

_RUG = 5  # pixels
_GRIDLINE = Stroke(roles.RULE, 1.0, opacity=0.55)


def curve(xs: float | Floats, ys: float | Floats, style: Stroke, name: str = "") -> Curves:
    """Make one curve through these values."""
    return Curves([pairs(xs, ys)], style, name=name)


def span(left: float, right: float, style: Fill, name: str = "", bottom: float = -np.inf, top: float = np.inf) -> Area:
    """Shade the chart between two values of x, by default over its whole height."""
    return Area([Box(left, bottom, right, top).corners], style, name=name)


def bands(intervals: Floats, style: Fill, name: str = "", wider: float = 0, headroom: float = 0) -> Mark:
    """Shade (k, 2) intervals of x, each `wider` by so many pixels on both sides, with `headroom` pixels free above."""
    return fitted(_bands, intervals, style, name, wider, headroom)


def _bands(
    mapping: Mapping, intervals: Floats, style: Fill, name: str, wider: float, headroom: float
) -> Iterator[Mark]:
    for left, right in mapping.pixels(pairs(intervals, 1))[..., 0].tolist():
        corners = Box(left - wider, headroom, right + wider, mapping.height).corners
        yield Area([corners], style, name=name, in_pixels=True)


def short_upright(x: float, style: Stroke, name: str = "", headroom: float = 0, footroom: float = 0) -> Mark:
    """Return an upright line that leaves so many pixels free above and below it, as for labels."""
    return fitted(_short_upright, x, style, name, headroom, footroom)


def _short_upright(
    mapping: Mapping, x: float, style: Stroke, name: str, headroom: float, footroom: float
) -> Iterator[Mark]:
    ends = pairs(mapping.pixel(x, 1)[0], np.array([headroom, mapping.height - footroom]))
    yield Curves([ends], style, name=name, in_pixels=True)


def value_label(x: float, text: str, down: float = 0) -> Mark:
    """Label a value of x, `down` pixels from the top. If it is off the chart, an arrow says on which side."""
    return fitted(_value_label, x, text, down)


def _value_label(mapping: Mapping, x: float, text: str, down: float) -> Iterator[Mark]:
    across = mapping.pixel(x, 1)[0]
    text = f"← {text}" if across < 0 else f"{text} →" if across > mapping.width else text
    yield Label((x, np.inf), text, roles.ACCENT, offset=(0, down), bold=True)


def rug(xs: Floats, style: Stroke) -> Mark:
    """Return a short tick at the foot of the chart for each value of x."""
    return fitted(_rug, xs, style)


def _rug(mapping: Mapping, xs: Floats, style: Stroke) -> Iterator[Mark]:
    across = mapping.pixels(pairs(xs, 1))[:, 0]
    yield Segments(pairs(across, mapping.height - _RUG), pairs(across, mapping.height), style, in_pixels=True)


def stepped_up(value: float, steps: int) -> float:
    """Round up to one of so many `steps` per doubling, so that an axis that ends there is still during most drags."""
    return 2 ** (math.ceil(steps * math.log2(value)) / steps)


def gridlines() -> Mark:
    """Return a faint line at each tick."""
    return fitted(_gridlines)


def _gridlines(mapping: Mapping) -> Iterator[Mark]:
    xs, ys = map(np.array, mapping.ticks)
    yield Segments(pairs(xs, 0), pairs(xs, mapping.height), _GRIDLINE, in_pixels=True)
    yield Segments(pairs(0, ys), pairs(mapping.width, ys), _GRIDLINE, in_pixels=True)


def hover_over(spots: Floats, scene: Scene, context: Context) -> Callable[[Pointer], int | None]:
    """Return `Picture.hover` for a chart in which each point that takes part is at some of the (k, n, 2) spots."""

    def row_at(pointer: Pointer) -> int | None:
        distance, index = Dots(spots, roles.NO_MARKER).nearest(pointer.mapping, pointer.pixel)
        current = scene.points is context.scene.points
        return int(scene.points.rows[index % spots.shape[1]]) if current and distance <= REACH else None

    return row_at


def growing(xs: Floats, ys: Floats, stroke: Stroke, name: str) -> Iterator[Mark]:
    """Draw a curve with a dot at its tip. It is broken where it is infinite, and a lone value there has a dot too."""
    places, finite = pairs(xs, ys), np.flatnonzero(np.isfinite(ys))
    pieces = [places[rows] for rows in np.split(finite, np.flatnonzero(np.diff(finite) > 1) + 1) if len(rows)]
    yield Curves(pieces, stroke, name=name)
    if lone := [piece[0] for piece in pieces if len(piece) == 1]:
        yield Dots(np.array(lone), Marker("circle", stroke.width, None, stroke.colour))
    if np.isfinite(ys[-1]):
        yield Dots(places[-1], Marker("circle", 4.5, roles.PAPER, stroke.colour))
