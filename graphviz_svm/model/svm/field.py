"""A decision function sampled over the part of the plane, or of the number line, that is on screen."""

from dataclasses import dataclass

import numpy as np
from contourpy import LineType, contour_generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import is_flat
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.solution import Solution

Paths = list[Floats]
"""Polylines, each (k, 2)."""

_MAX_SLACK_SEGMENTS = 1500  # more would only be a smear
_MAX_MARGIN_VERTICES = 600


@dataclass(frozen=True, eq=False)
class Field:
    box: Box
    xs: Floats
    values: Floats
    """(rows, len(xs)) from the bottom of the box to its top, or (len(xs),) in 1-D."""
    straight: bool
    """Whether f is linear, so that each level is one segment."""

    @staticmethod
    def of(function: Function, origin: Floats, box: Box, shape: tuple[int, int], straight: bool) -> "Field":
        """Sample f(x - origin) at `shape` = (columns, rows) places. The dimension is that of `origin`."""
        xs = np.linspace(box.left, box.right, shape[0])
        with np.errstate(all="ignore"):
            if len(origin) == 1:
                values = function(xs[:, None] - origin)
            else:
                values = function.on_grid(xs - origin[0], np.linspace(box.bottom, box.top, shape[1]) - origin[1])
        return Field(box, xs, np.nan_to_num(values).clip(-1e150, 1e150), straight)

    def crossings(self, level: float) -> Floats:
        """In 1-D: the x at which f passes the level."""
        excess = self.values - level
        at = np.flatnonzero((excess[:-1] > 0) != (excess[1:] > 0))
        return self.xs[at] + (self.xs[at + 1] - self.xs[at]) * excess[at] / (excess[at] - excess[at + 1])

    def graph(self, limit: float) -> Floats:
        """In 1-D: the polyline (x, f(x)), cut off at ±limit, with no more vertices than it needs."""
        path = np.c_[self.xs, self.values.clip(-limit, limit)]
        bends = np.abs(np.diff(path[:, 1], 2)) > 1e-9
        return path[np.r_[True, bends, True]]

    def contours(self, *levels: float) -> list[Paths]:
        """In 2-D: the curves on which f has each of these values."""
        values = self.values[np.ix_([0, -1], [0, -1])] if self.straight else self.values
        steps = np.array([self.box.width, self.box.height]) / (np.array(values.shape[::-1]) - 1)
        generator = contour_generator(z=values, line_type=LineType.Separate)
        return [[np.asarray(path) * steps + self.box[:2] for path in generator.lines(level)] for level in levels]


def slack_segments(solution: Solution, origin: Floats, below: Paths, above: Paths) -> Floats:
    """(k, 2, 2): from each point with slack to the nearest place where it would have none.

    `below` and `above` are the curves f = -1 and f = +1. In 1-D a segment runs from (x, y) to (x, f(x)).
    """
    short = np.flatnonzero(solution.problem.y * solution.values < 1 - 1e-9)
    if len(short) > _MAX_SLACK_SEGMENTS or (len(origin) == 2 and is_flat(solution)):
        return np.zeros((0, 2, 2))
    X, y, f = solution.problem.X[short] + origin, solution.problem.y[short], solution.values[short]
    if len(origin) == 1:
        return np.stack([np.c_[X, y], np.c_[X, f.clip(-100, 100)]], axis=1)
    if solution.weights is not None:
        return np.stack([X, X + np.outer((y - f) / solution.norm, solution.weights / solution.norm)], axis=1)
    ends = X.copy()
    for label, paths in ((-1, below), (1, above)):
        if paths:
            vertices = np.concatenate(paths)
            vertices = vertices[:: len(vertices) // _MAX_MARGIN_VERTICES + 1]
            centred, own = vertices - vertices[0], X[y == label] - vertices[0]
            ends[y == label] = vertices[((centred * centred).sum(axis=1) - 2 * own @ centred.T).argmin(axis=1)]
    return np.stack([X, ends], axis=1)
