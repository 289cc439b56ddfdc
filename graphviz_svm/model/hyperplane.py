"""A line of the plane, or a threshold on the number line."""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.solution import Solution


class Hyperplane(NamedTuple):
    """Kept as a place on it, not as an offset, so that it stays precise far from (0, 0)."""

    place: Floats
    normal: Floats
    """Of length 1."""

    def distances(self, points: Floats) -> Floats:
        """Signed: positive on the side that the normal points to."""
        return (points - self.place) @ self.normal

    def shifted(self, distance: float) -> "Hyperplane":
        return Hyperplane(self.place + distance * self.normal, self.normal)

    def nearest_to(self, point: Floats) -> "Hyperplane":
        """The same hyperplane, with its place at the foot of `point`."""
        return Hyperplane(point - self.distances(point) * self.normal, self.normal)

    def facing(self, direction: Floats) -> "Hyperplane":
        return Hyperplane(self.place, -self.normal) if self.normal @ direction < 0 else self

    def turned(self, angle: float) -> "Hyperplane":
        """A line of the plane, turned anticlockwise about its place."""
        return Hyperplane(self.place, math.cos(angle) * self.normal - math.sin(angle) * self.direction)

    @property
    def direction(self) -> Floats:
        """Along a line of the plane."""
        return np.array([self.normal[1], -self.normal[0]])


def is_flat(solution: Solution) -> bool:
    """Whether h = 0, as far as any picture or number could show."""
    return bool(abs(solution.values[0] - solution.offset) <= 1e-10 and np.ptp(solution.values) <= 1e-10)


def boundary(solution: Solution | None) -> Hyperplane | None:
    """Where a solved linear SVM has f = 0, facing class +1. None if there is no such line."""
    if solution is None or solution.status != "optimal" or solution.weights is None or is_flat(solution):
        return None
    nearest = int(np.abs(solution.values).argmin())
    normal = solution.weights / math.hypot(*solution.weights)
    return Hyperplane(solution.problem.X[nearest] - normal * solution.values[nearest] / solution.norm, normal)
