"""A mapping converts between a pane's places, which are in the data's own values, and its pixels."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.scale import UNSCALED, Scales
from graphviz_svm.model.sheet.ground import Grid, round_step
from graphviz_svm.runtime.request import Viewport

_CELL_PIXELS = 22
_FAR = 1e7  # pixels; Qt's rasteriser is not safe much beyond this
_FEW = 1024  # numbers, up to which the cost of a conversion is in its calls
CROWD = 3000
"""Of more markers than this, those that would be hidden are not drawn."""

_ALTERNATING = np.arange(_FEW) % 2

Polygon = list[tuple[float, float]]
Complexes = NDArray[np.complex128]
"""Pixels or places as x + iy, because NumPy is slow along an axis of length 2."""


class Mapping(NamedTuple):
    """What a plotting area of this width and height has in view. Pixels count from its top left corner."""

    box: Box
    """Along a logarithmic axis its sides are in log₁₀. Every place that goes in or comes out is a true value."""
    width: float
    height: float
    logs: tuple[bool, bool] = False, False
    far: float = _FAR
    """A coordinate that lies more pixels out than this, an infinite one included, is drawn as if it lay here."""
    ticks: tuple[tuple[float, ...], tuple[float, ...]] = (), ()
    """The pixels of the ticks across, and of those up."""
    units: Scales = UNSCALED
    """They convert its places to the data's own units, in which the grid has round numbers."""

    @property
    def unit(self) -> float:
        """Return the width of one pixel. For any other direction, use `pixel_size` or `run`."""
        return self.box.width / self.width

    @property
    def pixel_size(self) -> Floats:
        """Return the width and the height of one pixel."""
        return np.array([self.unit, self.box.height / self.height])

    @property
    def to_scale(self) -> bool:
        """Say whether a right angle looks like one, to within a degree."""
        return math.isclose(self.unit, self.box.height / self.height, rel_tol=0.017)

    @property
    def grid(self) -> Grid:
        """Return the grid of the ground, which is also the one that points snap to."""
        return _grid(self)

    @property
    def _own_cell(self) -> Floats:
        return np.array(
            [round_step(_CELL_PIXELS * side) for side in (self.pixel_size * self.units.deviations).tolist()]
        )

    @property
    def viewport(self) -> Viewport:
        return Viewport(self.box, int(self.width), int(self.height), self.grid)

    @property
    def _scale(self) -> tuple[float, float]:
        left, bottom, right, top = self.box
        return self.width / (right - left), self.height / (bottom - top)

    @property
    def size(self) -> Floats:
        return np.array([self.width, self.height])

    def pixels(self, places: Floats) -> Floats:
        """Convert (..., 2) places to pixels."""
        places, count = scaled(places, self.logs), places.size
        if count <= _FEW:
            corner, scale, lowest, highest = _conversion(self.box, self.width, self.height, self.far, count)
            return ((np.minimum(np.maximum(places.ravel(), lowest), highest) - corner) * scale).reshape(places.shape)
        # As complex numbers, because NumPy is slow to broadcast along an axis of length 2.
        (across, up), box = self._scale, self.box
        points = np.ascontiguousarray(places, dtype=float).view(complex) - complex(box.left, box.top)
        with np.errstate(over="ignore"):
            points.real *= across
            points.imag *= up
        pixels = points.view(float)
        return np.minimum(np.maximum(pixels, -self.far, out=pixels), self.far, out=pixels)

    def pixel(self, x: float, y: float) -> Floats:
        return self.pixels(np.array([x, y]))

    def place(self, pixels: Floats) -> Floats:
        """Convert (..., 2) pixels to places."""
        places = pixels / self._scale + (self.box.left, self.box.top)
        return np.where(self.logs, 10 ** places.clip(-308, 308), places) if any(self.logs) else places

    def holds(self, pixels: Floats, beyond: float = 0.01) -> Mask:
        """Say which of the (..., 2) pixels are in view, or at most so far `beyond` its edge."""
        xs, ys = pixels[..., 0], pixels[..., 1]
        return (xs >= -beyond) & (xs <= self.width + beyond) & (ys >= -beyond) & (ys <= self.height + beyond)

    def thinned(self, pixels: Floats, radius: float) -> Indices:
        """Pick the (n, 2) markers worth drawing: those in view, and of a crowd a fair pick for each spot."""
        chosen = np.flatnonzero(self.holds(pixels, reach := radius + 2))
        if len(chosen) <= CROWD:
            return chosen
        chosen = np.random.default_rng(0).permutation(chosen)
        columns, rows = ((pixels[chosen] + reach) / max(1.0, 1.4 * radius)).astype(np.intp).T
        last = np.full((columns.max() + 1, rows.max() + 1), -1)
        last[columns, rows] = chosen
        return last[last >= 0]

    def snapped(self, places: Floats) -> Floats:
        """Round to the nearest crossing of the grid: in the data's own units 0.3 itself, not 3 × 0.1."""
        own = self.units.own(places)
        for axis, cell in enumerate(self._own_cell[: places.shape[-1]].tolist()):
            own[..., axis] = np.round(np.round(own[..., axis] / cell) * cell, 1 - math.floor(math.log10(cell))) + 0.0
        return self.units.coordinates(own)

    def run(self, steps: Floats) -> Floats:
        """Convert (..., 2) steps between places to steps in pixels."""
        return steps * self._scale

    def foot(self, line: Hyperplane, place: Floats) -> Floats:
        """Return the place of a line, or of a threshold, that is the fewest pixels from this one."""
        size = self.pixel_size[: len(place)]
        normal = line.normal * size
        length = math.hypot(*normal)
        return place - line.distances(place) / length * (normal / length) * size

    def side(self, line: Hyperplane, beyond: Hyperplane | None = None) -> Floats:
        """Return, in pixels, the part of the view on the positive side of `line` and the negative side of `beyond`."""
        polygon = self._cut(self._corners, line, 1)[0]
        return np.array(polygon if beyond is None else self._cut(polygon, beyond, -1)[0]).reshape(-1, 2)

    def segment(self, line: Hyperplane) -> Floats | None:
        """Return the `ends` of a line as (2, 2) pixels, or None if it is out of view."""
        return np.array(ends) if (ends := self.ends(line)) else None

    def ends(self, line: Hyperplane) -> Polygon:
        """Return, in pixels, the ends of the visible part of a line, if any. A threshold is an upright line."""
        ends = self._cut(self._corners, line, 1)[1]
        return ends if len(ends) == 2 else []

    @property
    def _corners(self) -> Polygon:
        return [(0.0, self.height), (self.width, self.height), (self.width, 0.0), (0.0, 0.0)]

    def gap(self, pixel: Floats, paths: Iterable[Floats]) -> float:
        """Return how many pixels lie between a pixel and the nearest of these polylines of places."""
        gaps = (float(distance_to_path(pixel, self.pixels(path)).min()) for path in paths if len(path) > 1)
        return min(gaps, default=math.inf)

    def _cut(self, polygon: Polygon, line: Hyperplane, sign: int) -> tuple[Polygon, Polygon]:
        """Return what is left of a polygon of pixels on one side of a line, and where the line crosses its edges."""
        x, y = line.place.tolist() if len(line.place) == 2 else (line.place.item(), 0.0)
        u, v = line.normal.tolist() if len(line.normal) == 2 else (line.normal.item(), 0.0)
        if any(self.logs):  # where only level and upright lines are straight
            x, y = scaled(np.array([x, y]), self.logs).tolist()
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


@lru_cache(maxsize=32)
def _grid(mapping: Mapping) -> Grid:
    """Every request asks each pane for this."""
    units = mapping.units
    across, up = (mapping._own_cell / units.deviations).tolist()
    return Grid(across, up, (units.x.coordinate(0.0), units.y.coordinate(0.0)))


@lru_cache(maxsize=256)
def _conversion(box: Box, width: float, height: float, far: float, count: int) -> tuple[Floats, ...]:
    """Return the top left corner, the pixels in a unit, and the least and greatest coordinates that are not too far.

    Each pair is repeated to make so many numbers.
    """
    across, up = width / box.width, height / box.height
    rows = np.array(
        [
            (box.left, box.top),
            (across, -up),
            (box.left - far / across, box.top - far / up),
            (box.left + far / across, box.top + far / up),
        ]
    )
    return tuple(rows.take(_ALTERNATING[:count], axis=1))


def scaled(places: Floats, logs: tuple[bool, bool]) -> Floats:
    """Take log₁₀ of those coordinates of (..., 2) places that lie along a logarithmic axis. Zero lands far out."""
    return np.where(logs, np.log10(np.maximum(places, 1e-308)), places) if any(logs) else places


def pairs(xs: float | Floats, ys: float | Floats) -> Floats:
    """Join coordinates into places of the shape (..., 2). A single number goes with each of the other's."""
    places = np.empty((*np.broadcast(xs, ys).shape, 2))
    places[..., 0], places[..., 1] = xs, ys
    return places


def as_complex(pixels: Floats) -> Complexes:
    """Read (..., 2) pixels or places as x + iy, with no copy if their rows are contiguous."""
    return np.ascontiguousarray(pixels, dtype=float).view(np.complex128)[..., 0]


def distance_to_path(pixel: Floats, path: Floats) -> Floats:
    """Measure from one pixel to each segment of a (k, 2) polyline, or from (n, 2) pixels to a single segment."""
    start, run = path[:-1], np.diff(path, axis=0)
    share = (((pixel - start) * run).sum(axis=-1) / np.maximum((run * run).sum(axis=-1), 1e-12)).clip(0, 1)
    return np.linalg.norm(pixel - start - share[:, None] * run, axis=-1)
