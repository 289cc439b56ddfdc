"""Every separating line is named by an angle and an offset. A threshold has an offset only, and its angle is 0.

The angle is the turn from the widest line, anticlockwise. The offset is the shift towards class +1 from the pivot,
which lies half-way between the nearest places of the two classes' convex hulls. So the widest line is (0, 0), and
every separating line has |angle| < π/2 and |offset| < the widest margin.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.svm.solution import Solution

_INSIDE = 1e-6  # a line that touches a point does not separate, so grids stop this share short of the edge
_TOUCHING = 1e-7  # points this near to the widest margin, as a share of it, are on it


class Spot(NamedTuple):
    """A spot names one line, which may lie outside the family."""

    angle: float
    offset: float


WIDEST = Spot(0.0, 0.0)


class LineGrid(NamedTuple):
    angles: Floats
    offsets: Floats
    """The offsets are (k, m): each of the k angles has a row that runs across its gap."""


@dataclass(frozen=True, eq=False)
class Separators:
    widest: Hyperplane
    """Its place is the pivot."""
    margin: float
    below: Floats
    above: Floats
    """`below` and `above` hold the (h, 2) points of class −1 and +1 that a separating line can touch. The columns are
    s, along the widest line from the pivot, and u, the signed distance from it. In 1-D, s is 0."""
    turns: tuple[float, float]
    """A separating line's angle lies between these two."""

    @staticmethod
    def of(solution: Solution) -> "Separators | None":
        """Build the family from the solved linear hard margin, or return None if no hyperplane separates."""
        line = boundary(solution)
        if line is None:
            return None
        X, y = solution.problem[:2]
        plane = X.shape[1] == 2
        places = np.c_[(X - line.place) @ line.direction if plane else np.zeros(len(y)), line.distances(X)]
        margin = float((y * places[:, 1]).min())
        if not margin > 0:
            return None
        below, above = _exposed(places[y < 0]), _exposed(places[y > 0])
        if not plane:
            return Separators(line, margin, below, above, (0.0, 0.0))
        touching = [side[np.abs(side[:, 1]) <= abs(side[0, 1]) * (1 + _TOUCHING), 0] for side in (below, above)]
        middle = (max(s.min() for s in touching) + min(s.max() for s in touching)) / 2
        below, above, mirror = below - (middle, 0), above - (middle, 0), np.array([-1, 1])
        turns = -_steepest(below * mirror, above * mirror), _steepest(below, above)
        return Separators(line._replace(place=line.place + middle * line.direction), margin, below, above, turns)

    @property
    def dimension(self) -> int:
        return len(self.widest.place)

    def normals(self, angles: Floats) -> Floats:
        """Return the (k, d) unit normals at these angles, which point towards class +1."""
        upright = np.outer(np.cos(angles), self.widest.normal)
        return upright if self.dimension == 1 else upright - np.outer(np.sin(angles), self.widest.direction)

    def line(self, spot: Spot) -> Hyperplane:
        return Hyperplane(self.widest.place, self.normals(np.array([spot.angle]))[0]).shifted(spot.offset)

    def spot(self, line: Hyperplane) -> Spot:
        """Return the spot of a line that faces either way."""
        line = line.facing(self.widest.normal)
        sine = -float(line.normal @ self.widest.direction) if self.dimension == 2 else 0.0
        return Spot(math.atan2(sine, line.normal @ self.widest.normal), -float(line.distances(self.widest.place)))

    def gaps(self, angles: Floats) -> tuple[Floats, Floats]:
        """At each angle, return the offsets between which a line separates."""
        normals = np.array([-np.sin(angles), np.cos(angles)])
        return (self.below @ normals).max(axis=0), (self.above @ normals).min(axis=0)

    def margins(self, grid: LineGrid) -> Floats:
        """Return the (k, m) margins of the lines. One that does not separate has a margin of 0 or less."""
        low, high = self.gaps(grid.angles)
        return np.minimum(grid.offsets - low[:, None], high[:, None] - grid.offsets)

    def at(self, turned: Floats, across: Floats) -> LineGrid:
        """Return a grid. From −1 to 1, `turned` goes from the least angle via 0 to the greatest, `across` the gap."""
        angles = (1 - _INSIDE) * turned * np.where(turned < 0, -self.turns[0], self.turns[1])
        low, high = self.gaps(angles)
        return LineGrid(angles, ((low + high)[:, None] + (1 - _INSIDE) * np.outer(high - low, across)) / 2)

    def axes(self, half: int) -> tuple[Floats, Floats]:
        """Return arguments for `at` that cover the family evenly, with the widest line in the very middle."""
        if self.dimension == 1:
            return np.zeros(1), np.arange(-4 * half, 4 * half + 1) / (4 * half)
        return np.arange(-2 * half, 2 * half + 1) / (2 * half), np.arange(-half, half + 1) / half

    def random(self, rng: Generator) -> Spot:
        """Draw a line uniformly in angle and offset, the one way that no turn or shift of the axes alters."""
        while True:
            spot = Spot(rng.uniform(*self.turns), rng.uniform(-self.margin, self.margin))
            if self.margins(only(spot)).item() > 0:
                return spot


def only(spot: Spot) -> LineGrid:
    return LineGrid(np.array([spot.angle]), np.array([[spot.offset]]))


def _exposed(places: Floats) -> Floats:
    """Return the places that reach further along the widest line, either way, than all nearer to it, nearest first."""
    ordered = places[np.argsort(np.abs(places[:, 1]))]
    s = ordered[:, 0]
    further = (s[1:] > np.maximum.accumulate(s)[:-1]) | (s[1:] < np.minimum.accumulate(s)[:-1])
    return ordered[np.r_[True, further]]


def _steepest(below: Floats, above: Floats) -> float:
    """Return the angle at which the gap closes, by turning back to the line through the pair that overlaps most."""
    angle = math.pi / 2
    while True:
        normal = np.array([-math.sin(angle), math.cos(angle)])
        along, up = above[(above @ normal).argmin()] - below[(below @ normal).argmax()]
        if (through := math.atan2(up, along)) >= angle:
            return angle
        angle = through
