"""The checkered ground, and its image under Ψ, as polygons.

A checkerboard is its upright stripes and its level stripes filled by the even-odd rule. Their outlines are mapped
forward, with a vertex wherever one crosses a fold of Ψ: far quicker than mapping pixels back, and sharp at any size.
"""

import math

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.sheet import RubberSheet

_MAX_CELLS = 160  # along one axis; a view zoomed into a squeezed part of the sheet would otherwise need millions
_FAN = 10  # vertices across each of the two wedges
_ALONG = 20  # further vertices along each grid line


def round_step(rough: float) -> float:
    """The nearest of 1, 2, 2.5 and 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(rough))
    return power * min((1, 2, 2.5, 5, 10), key=lambda factor: abs(math.log(factor * power / rough)))


def grid_lines(low: float, high: float, cell: float) -> Floats:
    """An even number of multiples of `cell` that reach past both ends, so that each pair bounds one stripe."""
    first = 2 * math.floor(low / cell / 2)
    return (float(first) + np.arange(2 * math.ceil((high / cell - first) / 2) + 2)) * cell


def stripes(box: Box, cell: float, sheet: RubberSheet | None = None) -> list[Floats]:
    """Two (stripes, vertices, 2) arrays of polygons whose even-odd fill covers `box`."""
    if sheet is not None:
        outline = np.linspace(box.corners, np.roll(box.corners, 1, axis=0), 32).reshape(-1, 2)
        box = Box.around(sheet.inverse(outline)).union(box).padded(2 * cell, 2 * cell)
    while max(box.width, box.height) > _MAX_CELLS * cell:
        cell *= 2
    grid = grid_lines(box.left, box.right, cell), grid_lines(box.bottom, box.top, cell)
    return [_family(grid, axis, sheet) for axis in (0, 1)]


def _family(grid: tuple[Floats, Floats], axis: int, sheet: RubberSheet | None) -> Floats:
    """The stripes between the lines on which coordinate `axis` is constant."""
    fixed, other = grid[axis][:, None], 1 - axis
    low, high = grid[other][0], grid[other][-1]
    running = np.tile(np.linspace(low, high, 2 if sheet is None else _ALONG), (len(fixed), 1))
    if sheet is not None:
        normals, heights = sheet.level(sheet.fan(_FAN * (1 + sheet.smooth)))
        with np.errstate(all="ignore"):
            crossing = (heights - (fixed - sheet.anchor[axis]) * normals[:, axis]) / normals[:, other]
        crossing = np.nan_to_num(crossing + sheet.anchor[other], nan=low).clip(low, high)
        running = np.sort(np.concatenate([running, crossing], axis=1), axis=1)
    lines = np.empty((*running.shape, 2))
    lines[..., axis], lines[..., other] = fixed, running
    there, back = lines[0::2], lines[1::2, ::-1]
    if sheet is None:
        return np.concatenate([there, back], axis=1)
    ends = [np.linspace(a[:, -1], b[:, 0], 5, axis=1)[:, 1:-1] for a, b in ((there, back), (back, there))]
    polygons = np.concatenate([there, ends[0], back, ends[1]], axis=1)
    return sheet.forward(polygons.reshape(-1, 2)).reshape(polygons.shape)
