"""A step's pointers become marks over any pane. They are found anew in each picture, so they follow a drag."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.pointers import LessonPointer, Target
from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Arrows, Curves, Dots, Label, Mark, Segments, beyond, fitted
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures.ground import in_plane
from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.scene.numbers import show

INK = Stroke(roles.SECOND, 2.4)
_LEADER, _GUIDE = Stroke(roles.SECOND, 1.6), Stroke(roles.SECOND, 2.2, (4, 2))
_DOT = Marker("circle", 5.5, roles.SECOND, roles.PAPER, 2.4)
_WAYS = {"above": (0.0, -1.0), "below": (0.0, 1.0), "left": (-1.0, 0.0), "right": (1.0, 0.0)}
_GAP, _REACH = 10, 40  # pixels from a target to the tip of its leader, and to its label
_MOST = 12  # points of one set get a leader
_ALONG = 0.72  # a line is pointed at this far up the part of it that is in view

Found = Hyperplane | Floats
"""A target is found as a line, or as (k, 2) places."""


def pointer_marks(
    pointers: Iterable[LessonPointer], picture: Picture, view: View, frame: BaseFrame, values: Values
) -> Iterator[Mark]:
    """Leave out whatever has no place just now, such as the mistakes when there are none."""
    for pointer in pointers:
        found = [
            each for target in pointer.targets if (each := _find(target, picture, view, frame, values)) is not None
        ]
        if len(found) == len(pointer.targets):
            yield fitted(_single if len(found) == 1 else _between, pointer, found, dict(values))


def _find(target: Target, picture: Picture, view: View, frame: BaseFrame, values: Values) -> Found | None:
    if isinstance(target, tuple):
        places = np.array([[values.get(part, math.nan) if isinstance(part, str) else part for part in target]])
    elif (points := picture.scatter) is None:
        return None
    elif isinstance(target, int):
        places = points.places[target : target + 1]
    elif points.scene is not frame.scene:  # it shows a sketch
        return None
    else:
        found = next(each for each in view.landmarks if each.name == target).read(frame)
        if found is None:
            return None
        if isinstance(found, Hyperplane):  # a threshold is an upright line
            return Hyperplane(*map(in_plane, found))
        places = points.active[found[:_MOST]]
    places = places[~np.isnan(places).any(axis=1)]
    return places if len(places) else None


def _spots(mapping: Mapping, found: Found, facing: Found | None = None) -> Floats:
    """Return its pixels. A line's is the nearest to what it is `facing`, or else one that is well in view."""
    if not isinstance(found, Hyperplane):
        return mapping.pixels(found)
    if facing is not None and not isinstance(facing, Hyperplane):
        return mapping.pixels(found.nearest_to(facing[0]).place)[None]
    if (ends := mapping.segment(found)) is None:
        return np.zeros((0, 2))
    low, high = ends[np.argsort(-ends[:, 1], kind="stable")]
    return (low + _ALONG * (high - low))[None]


def _label(pixel: Floats, way: Floats, text: str) -> Label:
    return Label(pixel, text, roles.SECOND, beyond(way), bold=True, in_pixels=True)


def _single(mapping: Mapping, pointer: LessonPointer, found: list[Found], values: Values) -> Iterator[Mark]:
    way, text = np.array(_WAYS[pointer.side or "above"]), pointer.text(values, "")
    spots = _spots(mapping, found[0])
    for spot in spots[mapping.holds(spots)]:
        if pointer.kind == "dot":
            yield Dots(spot, _DOT, in_pixels=True)
            yield _label(spot + _GAP * way, way, text)
        else:
            out = way if mapping.holds(spot + (_REACH + 16) * way) else -way
            yield Arrows((spot + _REACH * out)[None], (spot + _GAP * out)[None], _LEADER, in_pixels=True)
            yield _label(spot + _REACH * out, out, text)


def _between(mapping: Mapping, pointer: LessonPointer, found: list[Found], values: Values) -> Iterator[Mark]:
    if not len(starts := _spots(mapping, found[0], found[1])):
        return
    start, end = ends = np.array([starts[0], _spots(mapping, found[1], mapping.place(starts))[0]])
    length = math.dist(start, end)
    along = (end - start) / length if length else np.array([1.0, 0.0])
    across = along[::-1] * (1, -1) * (1 if along[0] >= 0 else -1)
    way = np.array(_WAYS[pointer.side]) if pointer.side else along if pointer.kind == "arrow" else across
    if pointer.kind == "arrow":
        yield Arrows(start[None], end[None], INK, in_pixels=True)
    elif pointer.kind == "line":
        yield Curves([ends], _GUIDE, in_pixels=True)
    else:
        yield Curves([ends], INK, in_pixels=True)
        yield Segments(ends - 6 * across, ends + 6 * across, INK, in_pixels=True)
    spot = (start + end) / 2 if pointer.kind == "ruler" else end
    measured = show(math.dist(*mapping.place(ends)), 3, mapping.box.width)
    if mapping.holds(np.array([start, spot, end])).any():
        yield _label(spot + 7 * way, way, pointer.text(values, measured))
