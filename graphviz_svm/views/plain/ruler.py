"""The arrow w and a ruler across the margin are drawn wherever the boundary is straight."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.shapes import Arrows, Label, Mark, Segments, beyond
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.ground import in_plane

_INK = Stroke(roles.INK, 1.8)
_SPOTS = 0.9, 0.12  # along the part of the boundary that is in view
_LABEL = 140  # pixels that the ruler's label may need


def ruler(mapping: Mapping, line: Hyperplane, svm: Solution, notation: Notation) -> Iterator[Mark]:
    """The arrow has its true length, unless that would be too short to see or would leave the picture."""
    if (ends := mapping.segment(line)) is None:
        return
    low, high = ends[np.argsort(-ends[:, 1], kind="stable")]
    run = mapping.run(in_plane(line.normal))
    pixels = math.hypot(*run)  # in a unit of length along w
    way = run / pixels
    tail, start = (low + share * (high - low) for share in _SPOTS)
    tip = tail + way * np.clip(svm.norm * pixels, 14, mapping.size.min() / 3)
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
