"""These marks make the sheet read as rubber: its shading, its nails, and the way that the line was pulled."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Curves, Dots, Mark, Segments, arrowhead, fitted
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.scene import layers

_HEAD, _GLINT = Marker("circle", 4.5, roles.INK, roles.FAINT, 1.2), Marker("circle", 1.4, None, roles.PAPER)
_SHAFT, _SHADOW = Stroke(roles.INK, 2.0), Stroke(roles.INK, 3.0, opacity=0.2)
_LEAN = np.array([7.0, -15.0])  # pixels from a nail's tip to its head
_PULL = Stroke(roles.YOURS, 1.6)
_MOST_NAILS = 12
_ALONG, _STEPS = np.linspace(0.16, 0.84, 5)[:, None], 12


def holding(sheet: RubberSheet, X: Floats) -> Mask:
    """Mark the points at the two edges of the wedge, which hold all that stretches."""
    t = sheet.coordinates(X)[2]
    return (np.abs(t - sheet.low) <= 1e-9 * abs(sheet.low)) | (np.abs(t - sheet.high) <= 1e-9 * abs(sheet.high))


def nails(places: Floats) -> Mark:
    return fitted(_nails, places[:_MOST_NAILS]).on(layers.NAILS)


def _nails(mapping: Mapping, places: Floats) -> Iterator[Mark]:
    tips = mapping.pixels(places)
    yield Segments(tips, tips + np.array([15, -3]), _SHADOW, in_pixels=True)
    yield Segments(tips, tips + _LEAN, _SHAFT, in_pixels=True)
    yield Dots(tips + _LEAN, _HEAD, name="nail", in_pixels=True)
    yield Dots(tips + _LEAN - 1.2, _GLINT, in_pixels=True)


def thickness(factor: float) -> Fill:
    """Rubber pales where it is stretched thin, and darkens where it bunches up."""
    fill = Fill(roles.PAPER, 0.75 * (1 - 1 / factor)) if factor > 1 else Fill(roles.INK, 0.2 * (1 - factor))
    return fill.on(layers.SHADING)


@lru_cache(maxsize=1)
def tracks(mapping: Mapping, sheet: RubberSheet) -> Floats:
    """Return (k, steps, 2) pixels: the paths of some places of the line, from where it was to where it is.

    The first is at the end of the line that is further from the pivot, where the pull is longest.
    """
    ends = mapping.segment(widest := sheet.line(0))
    if ends is None:
        return np.zeros((0, _STEPS, 2))
    ends = np.array([mapping.foot(widest, mapping.place(end)) for end in ends])
    reaches = np.abs(sheet.coordinates(ends)[1])
    first, last = ends if reaches[0] >= reaches[1] else ends[::-1]
    places = first + _ALONG * (last - first)
    return mapping.pixels(sheet.arc(places, np.linspace(sheet.start, sheet.goal, _STEPS)))


def pull_arrows(mapping: Mapping, sheet: RubberSheet) -> Iterator[Mark]:
    return arrows_along(tracks(mapping, sheet))


def arrows_along(paths: Iterable[Floats]) -> Iterator[Mark]:
    """Yield an arrow along each of these paths of pixels that is long enough for one."""
    for path in paths:
        if (length := math.dist(path[0], path[-1])) > 22:
            along = (path[-1] - path[-2]) / math.dist(path[-1], path[-2])
            tip = path[-1] - 8 * along
            shaft = np.vstack([path[: int(len(path) * (1 - 14 / length))], tip - 5 * along])
            yield Curves([shaft], _PULL, in_pixels=True)
            yield arrowhead(tip, along, 9, 4.5, roles.YOURS)
