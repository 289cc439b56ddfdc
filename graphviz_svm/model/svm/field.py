"""A field is a decision function sampled over the part of the plane, or of the number line, that is on screen."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.contours import crossed, lines, placed, rings
from graphviz_svm.model.svm.functions import Function, rounding_of
from graphviz_svm.model.svm.solution import Solution

Paths = list[Floats]
"""Each path is a (k, 2) polyline."""

_MAX_SLACK_SEGMENTS = 1500  # more would only be a smear
_MAX_MARGIN_VERTICES = 600  # of a margin, among which each point looks for its nearest


@dataclass(frozen=True, eq=False)
class Field:
    box: Box
    xs: Floats
    values: Floats
    """The values are (rows, len(xs)) from the bottom of the box to its top, or (len(xs),) in 1-D."""
    straight: bool
    """A field is straight if f is linear, so that each level is one segment."""
    rounding: float = 0.0
    """A value this near to a level is on neither side of it. Those that are this near to 0 are exactly 0."""

    @staticmethod
    def of(function: Function, origin: Floats, box: Box, shape: tuple[int, int], straight: bool) -> "Field":
        """Sample f(x - origin) at `shape` = (columns, rows) places. The dimension is that of `origin`."""
        xs = _even(box.left, box.right, shape[0])
        with np.errstate(all="ignore"):
            if len(origin) == 1:
                values = function(xs[:, None] - origin)
            else:
                values = function.on_grid(xs - origin[0], _even(box.bottom, box.top, shape[1]) - origin[1])
            if not np.vdot(values, values) < 1e300:
                values = np.nan_to_num(values).clip(-1e150, 1e150)
        if rounding := rounding_of(function):
            values[np.abs(values) <= rounding] = 0
        return Field(box, xs, values, straight, rounding)

    @staticmethod
    def blank(box: Box, dimension: int) -> "Field":
        """Return a field that shows nothing, for a function that cannot be sampled."""
        return Field(box, _even(box.left, box.right, 2), np.zeros((2,) * dimension), False, math.inf)

    @property
    def has_both_signs(self) -> bool:
        return bool(self.values.min() < 0 < self.values.max())

    def crossings(self, level: float) -> Floats:
        """In 1-D, return the x at which f passes the level."""
        excess = self.values - level
        at = np.flatnonzero((excess[:-1] > 0) != (excess[1:] > 0))
        if self.rounding:
            sure = crossed(self.values, level, self.rounding)
            at = at[sure[at] | sure[at + 1]]
        return self.xs[at] + (self.xs[at + 1] - self.xs[at]) * excess[at] / (excess[at] - excess[at + 1])

    def graph(self, limit: float) -> Floats:
        """In 1-D, return the polyline (x, f(x)), cut off at ±limit, with no more vertices than it needs."""
        path = np.c_[self.xs, self.values.clip(-limit, limit)]
        bends = np.abs(np.diff(path[:, 1], 2)) > 1e-9
        return path[np.r_[True, bends, True]]

    def between(self, low: float, high: float) -> Paths:
        """Return the rings round all the outlines that adding from `low` to `high` to f gives."""
        low, high = low + self.rounding, high - self.rounding
        if not low < high:
            return []
        if self.values.ndim == 1:
            below, above = (np.c_[self.xs, (self.values + shift).clip(-9, 9)] for shift in (low, high))
            return [np.r_[below, above[::-1]]]
        return placed(rings(self.values, -high, -low), self.box, self.values)

    def contours(self, *levels: float) -> list[Paths]:
        """In 2-D, return the curves on which f has each of these values."""
        rows, columns = self.values.shape
        values = self.values[:: rows - 1, :: columns - 1] if self.straight else self.values
        return [placed(paths, self.box, values) for paths in lines(values, *levels, rounding=self.rounding)]


@lru_cache(maxsize=16)
def _even(low: float, high: float, count: int) -> Floats:
    places = np.linspace(low, high, count)
    places.flags.writeable = False
    return places


def slack_segments(solution: Solution, origin: Floats, below: Paths, above: Paths) -> Floats:
    """Return (k, 2, 2) segments, from each point with slack to the nearest place where it would have none.

    `below` and `above` are the curves f = -1 and f = +1. In 1-D a segment runs from (x, y) to (x, f(x)).
    """
    short = np.flatnonzero(solution.slack)
    if len(short) > _MAX_SLACK_SEGMENTS or (len(origin) == 2 and solution.flat):
        return np.zeros((0, 2, 2))
    X, y, f = solution.problem.X.take(short, 0) + origin, solution.problem.y[short], solution.values[short]
    if len(origin) == 1:
        return np.stack([np.c_[X, y], np.c_[X, f.clip(-100, 100)]], axis=1)
    if solution.weights is not None:
        return np.stack([X, X + np.outer((y - f) / solution.norm, solution.weights / solution.norm)], axis=1)
    segments = X[:, None].repeat(2, axis=1)
    for label, paths in ((-1, below), (1, above)):
        if paths:
            vertices, own = np.concatenate(paths), (y == label).nonzero()[0]
            vertices = vertices[:: len(vertices) // _MAX_MARGIN_VERTICES + 1]
            # |v|² - 2x·v as one product, measured from the first vertex.
            left, right = np.ones((len(own), 3)), np.empty((3, len(vertices)))
            left[:, :2], right[:2] = -2 * (X.take(own, 0) - vertices[0]), (vertices - vertices[0]).T
            right[2] = right[0] * right[0] + right[1] * right[1]
            segments[own, 1] = vertices.take((left @ right).argmin(axis=1), 0)
    return segments
