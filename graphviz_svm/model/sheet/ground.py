"""The ground's grid and its image under Ψ are drawn as polygons.

The grid is the outlines of upright stripes and of level stripes. They are mapped
forward, with a vertex wherever one crosses a fold of Ψ: far quicker than mapping pixels back, and sharp at any size.
"""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.sheet import RubberSheet

_MAX_CELLS = 160  # along one axis; a view zoomed into a squeezed part of the sheet would otherwise need millions
_FAN = 10  # vertices across each of the two wedges
_ALONG = 20  # further vertices along each grid line
_EVEN, _END_SHARES, _SIDE_SHARES = np.linspace(0, 1, _ALONG), np.linspace(0, 1, 5)[1:-1, None], np.linspace(0, 1, 32)


def round_step(rough: float) -> float:
    """Return the nearest of 1, 2, 2.5 and 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(rough))
    return power * min((1, 2, 2.5, 5, 10), key=lambda factor: abs(math.log(factor * power / rough)))


def grid_lines(low: float, high: float, cell: float) -> Floats:
    """Return an even number of multiples of `cell` that reach past both ends, so that each pair bounds one stripe."""
    first = 2 * math.floor(low / cell / 2)
    return (float(first) + np.arange(2 * math.ceil((high / cell - first) / 2) + 2)) * cell


class Grid(NamedTuple):
    """A grid's cells have these sides, and four of them meet at the `corner`."""

    across: float
    up: float
    corner: tuple[float, float] = 0.0, 0.0

    def times(self, factor: float) -> "Grid":
        return Grid(factor * self.across, factor * self.up, self.corner)

    def xs(self, left: float, right: float) -> Floats:
        """Return the `grid_lines` that are upright."""
        return self.corner[0] + grid_lines(left - self.corner[0], right - self.corner[0], self.across)

    def ys(self, bottom: float, top: float) -> Floats:
        return self.corner[1] + grid_lines(bottom - self.corner[1], top - self.corner[1], self.up)

    def around(self, box: Box, cells: float = 1) -> Box:
        """Return the box with so many more cells on every side."""
        return box.padded(cells * self.across, cells * self.up)

    def lines(self, box: Box, most: int) -> tuple[Floats, Floats]:
        """Return the xs and the ys over a box, of a coarser grid if there would be more than `most` along an axis."""
        grid = self
        while box.width > most * grid.across or box.height > most * grid.up:
            grid = grid.times(2)
        return grid.xs(box.left, box.right), grid.ys(box.bottom, box.top)


def stripes(box: Box, cells: Grid, sheet: RubberSheet | None = None) -> list[Floats]:
    """Return two (stripes, vertices, 2) arrays of polygons whose outlines are a grid over `box`."""
    if sheet is not None:
        corners = box.corners
        outline = (corners + _SIDE_SHARES[:, None, None] * (corners[[3, 0, 1, 2]] - corners)).reshape(-1, 2)
        box = cells.around(Box.around(sheet.inverse(outline)).union(box), 2)
    grid = cells.lines(box, _MAX_CELLS)
    if sheet is None:
        return [_flat_family(grid, axis) for axis in (0, 1)]
    folds = sheet.level(sheet.fan(_FAN * (1 + sheet.smooth)))
    upright, level = (_family(grid, axis, sheet.anchor, *folds) for axis in (0, 1))
    polygons = np.concatenate([upright, level])
    moved = sheet.forward(polygons.reshape(-1, 2)).reshape(polygons.shape)
    return [moved[: len(upright)], moved[len(upright) :]]


def _sides(fixed: Floats, running: Floats, axis: int) -> tuple[Floats, Floats]:
    """Return the way along one side of each stripe, and the way back along the other."""
    lines = np.empty((len(fixed), running.shape[-1], 2))
    lines[..., axis], lines[..., 1 - axis] = fixed, running
    return lines[0::2], lines[1::2, ::-1]


def _flat_family(grid: tuple[Floats, Floats], axis: int) -> Floats:
    return np.concatenate(_sides(grid[axis][:, None], grid[1 - axis][[0, -1]], axis), axis=1)


def _family(grid: tuple[Floats, Floats], axis: int, anchor: Floats, normals: Floats, heights: Floats) -> Floats:
    """Return the stripes between the lines of constant coordinate `axis`, with a vertex on each of these folds."""
    fixed, other = grid[axis][:, None], 1 - axis
    low, high = grid[other][0], grid[other][-1]
    running = np.empty((len(fixed), _ALONG + len(heights)))
    with np.errstate(all="ignore"):
        crossing = (heights - (fixed - anchor[axis]) * normals[:, axis]) / normals[:, other] + anchor[other]
    running[:, :_ALONG], running[:, _ALONG:] = low + _EVEN * (high - low), np.fmin(np.fmax(crossing, low), high)
    running.sort(axis=1)
    there, back = _sides(fixed, running, axis)
    ends = [a[:, -1:] + _END_SHARES * (b[:, :1] - a[:, -1:]) for a, b in ((there, back), (back, there))]
    return np.concatenate([there, ends[0], back, ends[1]], axis=1)
