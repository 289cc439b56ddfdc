"""Probes are the places at which a sup over the domain is taken."""

from dataclasses import dataclass

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem

GRID = {1: 1025, 2: 49}
"""The grid has this many places along each axis, by dimension."""
_MAX_POINTS = 2000


@dataclass(frozen=True, eq=False)
class Probes:
    """A linear function is extreme at a corner, so there the corners give the exact sup.

    Other kernels get a grid, and the training points, by which a narrow Gaussian has its peaks. That can fall a little
    short of the sup, and is never above it.
    """

    box: Box
    """The box is the domain, measured from the origin like the problem's points."""
    axes: tuple[Floats, ...]
    points: Floats
    exact: bool

    @staticmethod
    def of(problem: Problem, domain: Box, origin: tuple[float, float]) -> "Probes":
        box, dimension = Box.around(domain.corners - origin), problem.X.shape[1]
        exact = isinstance(problem.kernel, Linear)
        axes = tuple(
            np.linspace(box[axis], box[axis + 2], 2 if exact else GRID[dimension]) for axis in range(dimension)
        )
        inside = problem.X[:0] if exact else problem.X[box.holds(problem.X)]
        return Probes(box, axes, inside[:: len(inside) // _MAX_POINTS + 1], exact)

    def values(self, function: Function) -> Floats:
        with np.errstate(all="ignore"):
            grid = function(self.axes[0][:, None]) if len(self.axes) == 1 else function.on_grid(*self.axes).ravel()
            return np.concatenate([grid, function(self.points)]) if len(self.points) else grid
