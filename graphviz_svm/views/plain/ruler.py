"""The arrow w and a ruler across the margin are drawn wherever the boundary is straight."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.shapes import Arrows, Label, Mark, Segments, beyond
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.ground import in_plane

_INK = Stroke(roles.INK, 1.8)
# These are shares of the part of the boundary that is in view. The arrow takes the first at which it has room.
_RULER_SPOT, _ARROW_SPOTS = 0.12, np.linspace(0.9, 0.3, 13)[:, None]
_CLEAR = 22  # pixels between the arrow's tip and the edge, for its label
_LABEL = 140  # pixels that the ruler's label may need


def ruler(mapping: Mapping, line: Hyperplane, svm: Solution, notation: Notation) -> Iterator[Mark]:
    """The arrow has its true length, unless that would be too short to see or would leave the picture."""
    if (ends := mapping.segment(line)) is None:
        return
    low, high = ends[np.argsort(-ends[:, 1], kind="stable")]
    run = mapping.run(in_plane(line.normal))
    pixels = math.hypot(*run)  # in a unit of length along w
    way = run / pixels
    start = low + _RULER_SPOT * (high - low)
    length = np.clip(svm.norm * pixels, 14, mapping.size.min() / 3)
    tail, tip = _arrow(mapping, low + _ARROW_SPOTS * (high - low), way, length)
    yield Arrows(tail[None], tip[None], _INK, in_pixels=True)
    parts = ", ".join(notation.brief(part) for part in (() if svm.weights is None else svm.weights))
    text = "w" if not parts else f"w = ({parts})" if len(line.normal) == 2 else f"w = {parts}"
    yield Label(tip + 5 * way, text, roles.INK, beyond(way), bold=True, in_pixels=True)

    end, tick = start + way * min(svm.margin * pixels, 1e5), 5 * (high - low) / (math.dist(low, high) or 1)
    starts, stops = np.array([start, start - tick, end - tick]), np.array([end, start + tick, end + tick])
    yield Segments(starts, stops, _INK, in_pixels=True)
    spot, out = (end, way) if mapping.holds(end + way * (_LABEL, 20)) else (start, -way)
    text = f"margin 1/‖w‖ = {notation.brief(svm.margin)}"
    yield Label(spot + 5 * out, text, roles.INK, beyond(out), bold=True, in_pixels=True)


def _arrow(mapping: Mapping, tails: Floats, way: Floats, length: float) -> tuple[Floats, Floats]:
    """Return the first of the tails that leaves room for the arrow, and its tip. Where none does, it is shortened."""
    with np.errstate(divide="ignore"):
        rooms = (np.where(way > 0, mapping.size - tails, tails) / np.abs(way)).min(axis=1)
    lengths = np.minimum(length, np.maximum(rooms - _CLEAR, rooms / 2))
    best = int(lengths.argmax())
    return tails[best], tails[best] + way * lengths[best]
