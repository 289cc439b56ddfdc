"""The dual of the SVM finds the nearest points of the two classes' reduced convex hulls.

Let s be the sum of α over one class, and c± = Σ αᵢxᵢ / s over each. Then w = s (c₊ − c₋), and no point's share αᵢ/s is
above its cap over s. A plane of feature space that holds w keeps c₊ − c₋ whole, so a picture in one is exact.
"""

from dataclasses import dataclass

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.directions import across
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Solution

_ANCHORS = 64  # so many points span the second direction of a kernel's plane
_FEW = 50  # the hull of more points can have thousands of vertices, and is found only to within a pixel
_EXACT, _FINE = 1e-12, 1e-3  # as shares of the points' extent
_COMPASS = np.exp(2j * np.pi * (np.arange(24) + 0.1) / 24).view(float).reshape(-1, 2)


def reduced_hull(places: Floats, share: float) -> Floats:
    """Return, anticlockwise, the vertices of all the means of (n, 2) places in which none has more than this share."""
    full = int(1 / share)
    if full >= len(places):
        return places.mean(axis=0)[None]
    low, extent = places.min(axis=0), np.ptp(places, axis=0)
    extent[extent == 0] = 1
    scaled = (places - low) / extent

    shares = np.append(np.full(full, share), 1 - full * share)

    def furthest(directions: Floats) -> Floats:
        """Give the full share to each of the points that lie furthest along a direction, and the rest to the next."""
        scores = -directions @ scaled.T
        if share == 1:
            return scaled[scores.argmin(axis=1)]
        return shares @ scaled.take(scores.argpartition(full, axis=1)[:, : full + 1], axis=0)

    directions, vertices = [_COMPASS], [furthest(_COMPASS)]
    starts, ends = vertices[0], np.roll(vertices[0], -1, axis=0)
    while len(starts):  # each edge is pushed outwards, until none moves
        outwards = (ends - starts)[:, ::-1] * (1, -1)
        found = furthest(outwards)
        room = _EXACT + (_FINE if len(places) > _FEW else 0) * np.hypot(*outwards.T)
        moved = ((found - starts) * outwards).sum(axis=1) > room
        directions.append(outwards[moved])
        vertices.append(found := found[moved])
        starts, ends = np.concatenate([starts[moved], found]), np.concatenate([found, ends[moved]])
    right, up = np.concatenate(directions).T
    return low + extent * np.concatenate(vertices)[np.arctan2(up, right).argsort()]


def in_plane(solution: Solution) -> Floats:
    """Return the points' (n, 2) coordinates in a plane of feature space: along h from the boundary, and across h.

    The second direction is a difference of the points' images that follows an axis, so it turns smoothly in a drag.
    """
    X, along = solution.problem.X, solution.values / solution.norm
    anchors = X[:: 1 + len(X) // _ANCHORS]
    for column in anchors.T:
        shares = (column - column[0]) / (np.ptp(column) or 1)
        if second := across(solution, (anchors, shares - shares.mean())):
            sideways = second.function(X) - second.lean * along
            return np.c_[along, sideways - sideways.mean()]
    return np.c_[along, np.zeros(len(X))]


@dataclass(frozen=True, eq=False)
class Hulls:
    """Each pair has class −1 first."""

    places: Floats
    """These are the (n, 2) points: as they are for the linear kernel, and otherwise `in_plane`."""
    whole: tuple[Floats, ...]
    reduced: tuple[Floats, ...]
    shares: tuple[float, ...]
    """No point has a larger share than this in its class's reduced hull."""
    nearest: Floats
    distance: float
    """This is ‖h‖/s. Measuring between `nearest` would lose it where the hulls are far larger than their gap."""

    @staticmethod
    def of(solution: Solution) -> "Hulls | None":
        """The weights must be equal within a class. With a kernel there is a plane only if there is an h."""
        X, y, alpha = solution.problem.X, solution.problem.y, solution.alpha
        linear, solved = isinstance(solution.problem.kernel, Linear), solution.status == "optimal"
        if not (solved and not solution.flat) and not (linear and (solved or solution.status == "not_separable")):
            return None
        places = np.pad(X, ((0, 0), (0, 2 - X.shape[1]))) if linear else in_plane(solution)
        classes = y < 0, y > 0
        whole = tuple(reduced_hull(places[own], 1.0) for own in classes)
        if not solved:  # the hulls meet
            return Hulls(places, whole, whole, (1.0, 1.0), np.zeros((2, 2)), 0.0)
        shares = tuple(min(1.0, float(2 * solution.problem.caps[own][0] / alpha.sum())) for own in classes)
        reduced = tuple(
            hull if share == 1 else reduced_hull(places[own], share)
            for own, share, hull in zip(classes, shares, whole, strict=True)
        )
        nearest = np.array([np.average(places[own], axis=0, weights=alpha[own]) for own in classes])
        if not linear:  # c₊ − c₋ lies along h, so any difference across it is rounding
            nearest[:, 1] = nearest[:, 1].mean()
        return Hulls(places, whole, reduced, shares, nearest, 2 * solution.norm / float(alpha.sum()))

    @property
    def shrunk(self) -> bool:
        return min(self.shares) < 1 - 1e-9
