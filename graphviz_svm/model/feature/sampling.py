"""A sampling holds a plane's coordinates over a part of the input space, and traces classifiers' boundaries there."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.contours import lines, placed, rings, undecided
from graphviz_svm.model.feature.induced import InducedSvm
from graphviz_svm.model.feature.plane import Plane
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR

_HUGE = 1e100
_HALVINGS = 8  # of a grid step, in finding where a boundary crosses it
_QUICK_HALVINGS = 3  # which find it to within a sixteenth of the step


class Outline(NamedTuple):
    """An outline shows a classifier over a box. In 1-D a boundary is an upright stroke across it, a region a bar."""

    values: Floats
    """The classifier's values have the shape (rows, columns)."""
    boundary: Paths
    positive: Paths
    """The even-odd fill of these polygons is class +1."""
    undecided: Paths
    """The ground inside these polygons is of neither class, because the values are 0 to within rounding."""

    @property
    def faded(self) -> bool:
        """Say whether both classes' ground is here, but the values fade to 0 between them."""
        return not self.boundary and bool(self.values.min() < 0 < self.values.max())


@dataclass(frozen=True, eq=False)
class Sampling:
    plane: Plane
    origin: Floats
    box: Box
    xs: Floats
    ys: Floats
    """In 1-D the ys are just the bottom and the top of the box, and the two rows are alike."""
    coordinates: Floats
    """The values of s and u have the shape (rows, columns, 2)."""

    @staticmethod
    def of(plane: Plane, origin: Floats, box: Box, shape: tuple[int, int]) -> "Sampling":
        """Sample the plane at `shape` = (columns, rows) places, which the kernel measures from `origin`."""
        xs = np.linspace(box.left, box.right, shape[0])
        ys = np.linspace(box.bottom, box.top, shape[1] if len(origin) == 2 else 2)
        return Sampling(plane, origin, box, xs, ys, _sampled(plane.coordinates, plane.on_grid, xs, ys, origin))

    def sampled(self, function: Function) -> Floats:
        return _sampled(function, function.on_grid, self.xs, self.ys, self.origin)

    def outline(self, line: Hyperplane) -> Outline:
        """Return the outline of a hyperplane that is given as a line of the plane."""
        values, rounding = line.distances(self.coordinates), self.plane.rounding
        values[np.abs(values) <= rounding] = 0
        shapes = *lines(values, 0, rounding=rounding), rings(values, rounding, np.inf), undecided(values, rounding)
        return Outline(values, *(placed(paths, self.box, values) for paths in shapes))

    def induced_outline(self, svm: InducedSvm, quick: bool = False) -> Outline:
        """Return the outline of the induced SVM, without its regions.

        Ψ has a fold on this very boundary, so interpolating f̃ would misplace it. What f̃ is made from is smooth:
        that is interpolated instead, and each crossing of a grid step is found by bisection.
        """
        values = svm.completed(plain := self.sampled(svm.plain), self.coordinates)
        (paths,) = lines(values, 0, rounding=MAX_VALUE_ERROR if self.plane.rounding else 0.0)
        if not paths:
            return Outline(values, [], [], [])
        vertices = np.concatenate(paths).round(9)
        first, last = np.floor(vertices).astype(np.intp), np.ceil(vertices).astype(np.intp)
        start, end = (np.c_[plain[ys, xs], self.coordinates[ys, xs]] for xs, ys in (first.T, last.T))
        positive, share = values[first[:, 1], first[:, 0]] > 0, np.full((len(vertices), 1), 0.5)
        for halving in range(_QUICK_HALVINGS if quick else _HALVINGS):
            trial = start + share * (end - start)
            further = (svm.completed(trial[:, 0], trial[:, 1:]) > 0) == positive
            share += np.where(further, 1, -1)[:, None] / 2 ** (halving + 2)
        refined = np.split(first + share * (last - first), np.cumsum([len(path) for path in paths[:-1]], dtype=int))
        return Outline(values, placed(refined, self.box, values), [], [])


def _sampled(
    at: Callable[[Floats], Floats], on_grid: Callable[[Floats, Floats], Floats], xs: Floats, ys: Floats, origin: Floats
) -> Floats:
    with np.errstate(all="ignore"):
        values = (
            on_grid(xs - origin[0], ys - origin[1]) if len(origin) == 2 else np.array([at(xs[:, None] - origin)] * 2)
        )
        is_moderate = np.vdot(values, values) < _HUGE
    return values if is_moderate else np.nan_to_num(values).clip(-_HUGE, _HUGE)
