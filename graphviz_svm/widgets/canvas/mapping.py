"""A mapping converts between a pane's coordinates and its pixels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.ground import round_step
from graphviz_svm.runtime.viewport import Viewport

_CELL_PIXELS = 22
_FAR = 1e7  # pixels; Qt's rasteriser is not safe much beyond this

Polygon = list[tuple[float, float]]


class Mapping(NamedTuple):
    """Pixels count from the top left of the plotting area."""

    box: Box
    width: float
    height: float

    @staticmethod
    def with_equal_aspect(wanted: Box, width: float, height: float) -> "Mapping":
        unit = max(wanted.width / width, wanted.height / height)
        return Mapping(
            wanted.padded((unit * width - wanted.width) / 2, (unit * height - wanted.height) / 2), width, height
        )

    @property
    def unit(self) -> float:
        """Return the width of one pixel."""
        return self.box.width / self.width

    @property
    def cell(self) -> float:
        """Return the side of one square of the ground, which is also the grid that points snap to."""
        return round_step(_CELL_PIXELS * self.unit)

    @property
    def viewport(self) -> Viewport:
        return Viewport(self.box, int(self.width), int(self.height), self.cell)

    @property
    def _scale(self) -> tuple[float, float]:
        return self.width / self.box.width, -self.height / self.box.height

    def pixels(self, places: Floats) -> Floats:
        """Convert (..., 2) places to pixels."""
        # As complex numbers, because NumPy is slow to broadcast along an axis of length 2.
        (across, up), box = self._scale, self.box
        pairs = np.ascontiguousarray(places, dtype=float).view(complex) - complex(box.left, box.top)
        with np.errstate(over="ignore"):
            pairs.real *= across
            pairs.imag *= up
        pixels = pairs.view(float)
        return np.minimum(np.maximum(pixels, -_FAR, out=pixels), _FAR, out=pixels)

    def pixel(self, x: float, y: float) -> Floats:
        across, up = self._scale
        pixel = (float(x) - self.box.left) * across, (float(y) - self.box.top) * up
        return np.array([min(max(each, -_FAR), _FAR) for each in pixel])

    def place(self, pixel: Floats) -> Floats:
        return pixel / self._scale + (self.box.left, self.box.top)

    def snapped(self, places: Floats) -> Floats:
        """Round to the nearest crossing of the grid: 0.3 itself, not 3 × 0.1."""
        digits = 1 - math.floor(math.log10(self.cell))
        return np.round(np.round(places / self.cell) * self.cell, digits) + 0.0

    def side(self, line: Hyperplane, beyond: Hyperplane | None = None) -> Floats:
        """Return, in pixels, the part of the view on the positive side of `line` and the negative side of `beyond`."""
        polygon = self._cut(self._corners, line, 1)[0]
        return np.array(polygon if beyond is None else self._cut(polygon, beyond, -1)[0]).reshape(-1, 2)

    def segment(self, line: Hyperplane) -> Floats | None:
        """Return, in pixels, the ends of the visible part of a line. A threshold is an upright line."""
        ends = self._cut(self._corners, line, 1)[1]
        return np.array(ends) if len(ends) == 2 else None

    @property
    def _corners(self) -> Polygon:
        return [(0.0, self.height), (self.width, self.height), (self.width, 0.0), (0.0, 0.0)]

    def gap(self, pixel: Floats, paths: Iterable[Floats]) -> float:
        """Return how many pixels lie between a pixel and the nearest of these polylines of places."""
        gaps = (float(distance_to_path(pixel, self.pixels(path)).min()) for path in paths if len(path) > 1)
        return min(gaps, default=math.inf)

    def _cut(self, polygon: Polygon, line: Hyperplane, sign: int) -> tuple[Polygon, Polygon]:
        """Return what is left of a polygon of pixels on one side of a line, and where the line crosses its edges."""
        (x, y), (u, v) = ([*part.tolist(), 0.0][:2] for part in line)
        across, up = self._scale
        corner = (self.box.left - x) * u + (self.box.top - y) * v
        heights = [sign * (corner + column / across * u + row / up * v) for column, row in polygon]
        kept, crossings = [], []
        for index, height in enumerate(heights):
            before = heights[index - 1]
            if (before > 0) != (height > 0):
                (x0, y0), (x1, y1), share = polygon[index - 1], polygon[index], before / (before - height)
                crossings.append((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))
                kept.append(crossings[-1])
            if height > 0:
                kept.append(polygon[index])
        return kept, crossings


class Pointer(NamedTuple):
    pixel: Floats
    place: Floats
    modifiers: Qt.KeyboardModifier


def distance_to_path(pixel: Floats, path: Floats) -> Floats:
    """Measure from one pixel to each segment of a (k, 2) polyline, or from (n, 2) pixels to a single segment."""
    start, run = path[:-1], np.diff(path, axis=0)
    share = (((pixel - start) * run).sum(axis=-1) / np.maximum((run * run).sum(axis=-1), 1e-12)).clip(0, 1)
    return np.linalg.norm(pixel - start - share[:, None] * run, axis=-1)
