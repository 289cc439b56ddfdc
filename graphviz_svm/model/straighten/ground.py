"""A straightening carries the ground's grid and the curve along, as closed paths."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.ground import Grid
from graphviz_svm.model.straighten.paths import clamped
from graphviz_svm.model.straighten.straightening import Straightening

_MAX_CELLS = 120  # along one axis


class Ground(NamedTuple):
    checks: list[Floats]
    """These paths run along the image of the grid."""
    left_hand: Floats
    """This path goes round the image of the curve's left-hand side. Within the view, it is the image of the curve."""


def carried_ground(straightening: Straightening, box: Box, grid: Grid) -> Ground:
    """Return what is seen in `box` of a ground that had this grid."""
    box = grid.around(box)
    outline = np.linspace(box.corners, np.roll(box.corners, 1, axis=0), 200).reshape(-1, 2)
    source = grid.around(Box.around(straightening.inverse(outline)), 2)
    # The tip of a thin tooth can slip between the samples of the outline, but it is never further than this.
    curve = straightening.curve
    if curve.scale < 100 * max(grid.across, grid.up):
        source = source.union(Box.around(curve.placed(curve.vertices)))
    xs, ys = grid.lines(source, _MAX_CELLS)
    paths = _comb(xs, ys), _comb(ys, xs)[:, ::-1], curve.left_hand(source)
    *checks, left_hand = (clamped(straightening.carried(path), box) for path in paths)
    return Ground(checks, left_hand)


def _comb(lines: Floats, other: Floats) -> Floats:
    """Return one closed path round the stripes between each pair of upright `lines`."""
    path = np.column_stack([lines.repeat(2), np.resize(other[[0, -1, -1, 0]], 2 * len(lines))])
    return np.vstack([path, path[0]])
