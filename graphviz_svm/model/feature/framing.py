"""A framing chooses which part of a plane to show, and lays its checkered ground.

A margin in feature space can be a thousandth of the points' extent. The picture then magnifies u. That keeps lines
straight, points on their sides, and the widest line the widest; only angles are no longer true.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.sheet.ground import Grid, round_step, stripes
from graphviz_svm.model.sheet.sheet import RubberSheet

_MARGINS_IN_VIEW = 2.5, 6.0  # at least and at most, on either side of the widest line
_LEAST_MARGIN, _CELL = 18, 15  # pixels
_ROOM = 1.15


class Framing(NamedTuple):
    box: Box
    magnification: float
    """The picture magnifies u by this much against s."""
    cell: float
    """One check of the ground is this wide."""

    @staticmethod
    def of(plane: Plane, width: float, height: float) -> "Framing":
        """Frame the plane for a picture of this many pixels."""
        heights, margin = np.abs(plane.points[:, 1:]), plane.margin
        reach = np.clip(_ROOM * heights.max() / margin, *_MARGINS_IN_VIEW) * margin
        # A point above or below the picture counts for less the further out it is.
        around = Box.around(plane.points * np.minimum(1, reach / heights))
        needed = float(2 * reach / height)
        unit = max(_ROOM * around.width / width, needed)
        magnification = 1.0
        if margin < _LEAST_MARGIN * unit:
            power = 10.0 ** math.floor(math.log10(unit / needed))
            magnification = power * max(
                step for step in (1, 1.5, 2, 3, 5, 7) if step == 1 or step * power * needed <= unit
            )
        middle = float(around.centre[0])
        box = Box(middle, 0.0, middle, 0.0).padded(unit * width / 2, unit * height / 2 / magnification)
        return Framing(box, magnification, round_step(_CELL * unit))

    def checks(self, sheet: RubberSheet | None) -> list[Floats]:
        """Return the ground's stripes, square in the picture before `sheet` moves them."""
        scale = np.array([1.0, self.magnification])
        pictured = sheet and _Magnified(**vars(sheet), magnification=self.magnification)
        box, grid = Box.around(self.box.corners * scale), Grid(self.cell, self.cell)
        return [family / scale for family in stripes(box, grid, pictured)]


@dataclass(frozen=True, eq=False)
class _Magnified(RubberSheet):
    """This sheet is the same map in the picture's coordinates. Its anchor has u = 0, so it is the same in both."""

    magnification: float = 1.0

    @property
    def _scale(self) -> Floats:
        return np.array([1.0, self.magnification])

    def forward(self, P: ArrayLike) -> Floats:
        return super().forward(np.asarray(P) / self._scale) * self._scale

    def inverse(self, P: ArrayLike) -> Floats:
        return super().inverse(np.asarray(P) / self._scale) * self._scale

    def level(self, t: Floats) -> tuple[Floats, Floats]:
        normals, heights = super().level(t)
        return normals / self._scale, heights
