"""A hyperplane is a line of the plane, or a threshold on the number line."""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.svm.solution import Solution


class Hyperplane(NamedTuple):
    """A hyperplane is kept as a place on it, not as an offset, so that it stays precise far from (0, 0)."""

    place: Floats
    normal: Floats
    """The normal has length 1."""

    def distances(self, points: Floats) -> Floats:
        """Return signed distances, which are positive on the side that the normal points to."""
        return (points - self.place) @ self.normal

    def margins(self, X: Floats, y: Floats) -> Floats:
        """Return y·distance for the (n, d) points, made exactly 0 for one that is on the hyperplane up to rounding."""
        X = np.asfortranarray(X)  # NumPy is slow along rows of two
        steps = X - self.place
        margins = y * (steps @ self.normal)
        largest = np.abs(X).max(initial=0) + max(map(abs, self.place.tolist()))
        if np.abs(margins).min(initial=np.inf) > 10 * len(self.place) * EPSILON * largest:  # clear of any rounding
            return margins
        # The coordinates are rounded, and the rounding of the normal tilts the hyperplane about its place.
        sizes = (np.abs(X) + np.abs(self.place)) @ np.abs(self.normal) + np.abs(steps) @ np.full(len(self.normal), 4.0)
        return np.where(np.abs(margins) <= 2 * EPSILON * sizes, 0.0, margins)

    def coincides(self, other: "Hyperplane", X: Floats, share: float = 1e-3) -> bool:
        """Say whether the two differ, at these points, by at most this share of the way to the furthest."""
        distances = self.distances(X)
        return bool(np.abs(distances - other.distances(X)).max() <= share * np.abs(distances).max())

    def shifted(self, distance: float) -> "Hyperplane":
        return Hyperplane(self.place + distance * self.normal, self.normal)

    def nearest_to(self, point: Floats) -> "Hyperplane":
        """Return the same hyperplane, with its place at the foot of `point`."""
        return Hyperplane(point - self.distances(point) * self.normal, self.normal)

    def facing(self, direction: Floats) -> "Hyperplane":
        return Hyperplane(self.place, -self.normal) if self.normal @ direction < 0 else self

    def turned(self, angle: float) -> "Hyperplane":
        """Turn a line of the plane anticlockwise about its place."""
        return Hyperplane(self.place, math.cos(angle) * self.normal - math.sin(angle) * self.direction)

    @property
    def direction(self) -> Floats:
        """This unit vector runs along a line of the plane."""
        return np.array([self.normal[1], -self.normal[0]])


def boundary(solution: Solution | None) -> Hyperplane | None:
    """Return the line on which a linear SVM has f = 0, facing class +1, or None if there is none."""
    if solution is None or solution.status != "optimal" or solution.weights is None or solution.flat:
        return None
    nearest = int(np.abs(solution.values).argmin())
    normal = solution.weights / math.hypot(*solution.weights)
    return Hyperplane(solution.problem.X[nearest] - normal * solution.values[nearest] / solution.norm, normal)
