"""A contour map is a quantity over all separating lines, cut into bands to draw."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import contourpy
import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.separators.family import LineGrid


class ContourMap(NamedTuple):
    grid: LineGrid
    values: Floats
    """The values are (k, m), one for each line of the grid."""
    levels: Sequence[float]
    """The levels ascend."""
    regions: list[list[Floats]]
    """Each level has polygons of (degrees, offset), whose even-odd fill is where the value is no greater."""

    @staticmethod
    def of(grid: LineGrid, values: Floats, levels: Sequence[float], pole: bool = False) -> "ContourMap":
        """Cut the bands. Set `pole` for positive values that grow like an inverse square. Thresholds get no regions."""
        if len(grid.angles) == 1:
            return ContourMap(grid, values, [], [])
        heights, cuts = (-(values**-0.5), [-(level**-0.5) for level in levels]) if pole else (values, levels)
        degrees = np.broadcast_to(np.degrees(grid.angles)[:, None], values.shape)
        contours = contourpy.contour_generator(degrees, grid.offsets, heights, fill_type="OuterOffset")
        regions = []
        for cut in cuts:
            outlines, starts = cast(tuple[list[Floats], list[Indices]], contours.filled(-np.inf, cut))
            regions.append(
                [ring for one in zip(outlines, starts, strict=True) for ring in np.split(one[0], one[1][1:-1])]
            )
        return ContourMap(grid, values, levels, regions)

    @property
    def outline(self) -> Floats:
        """Return the edge of the family, closed, in (degrees, offset)."""
        degrees, offsets = np.degrees(self.grid.angles), self.grid.offsets
        edge = np.r_[np.c_[degrees, offsets[:, 0]], np.c_[degrees, offsets[:, -1]][::-1]]
        return np.r_[edge, edge[:1]]


def round_levels(least: float, rises: Sequence[float]) -> list[float]:
    """Return `least` plus each of the ascending positive `rises`, rounded to the digits that tell them apart."""
    steps = np.diff(rises, prepend=0)
    return [round(least + rise, -int(np.floor(np.log10(0.6 * step)))) for rise, step in zip(rises, steps, strict=True)]
