"""A `Plane` of the feature space holds the widest hyperplane's normal, and is known through the kernel alone.

With n₀ that unit normal and e a unit vector at right angles to it, a place x has the coordinates

    u = n₀·Φ(x) + b₀        s = e·Φ(x) - s₀.

Every hyperplane whose normal lies in the plane is a straight line there, with its true distances to the points.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.sheet import RubberSheet, sheet_onto
from graphviz_svm.model.svm.directions import Direction, across
from graphviz_svm.model.svm.functions import Function, rounding_of
from graphviz_svm.model.svm.kernels import Kernel
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.solution import Solution

WIDEST = Hyperplane(np.zeros(2), np.array([0.0, 1.0]))
"""In its own plane, the widest hyperplane is the line u = 0."""

_SOURCES, _SPARE_SOURCES, _WAVES = 200, 6, 4


def seeded_direction(X: Floats, seed: int) -> Direction:
    """Return a direction whose weights vary smoothly with place, so moving, adding or deleting a point barely turns it.

    A few places beside the points give a second direction even where there are just two points.
    """
    rng, centre = np.random.default_rng(seed), X.mean(axis=0)
    spread = float(np.abs(X - centre).mean()) or 1.0
    spare = centre + spread * rng.normal(size=(_SPARE_SOURCES, X.shape[1]))
    places = np.concatenate([X[:: math.ceil(len(X) / _SOURCES) | 1], spare])
    frequencies, phases = rng.normal(size=(X.shape[1], _WAVES)), rng.uniform(0, 2 * np.pi, _WAVES)
    weights = np.cos((places - centre) / spread @ frequencies + phases).sum(axis=1)
    return places, weights - weights.mean()


def direction_at(place: Floats) -> Direction:
    """Return the direction Φ(place) = k(place, ·)."""
    return place[None], np.ones(1)


@dataclass(frozen=True, eq=False)
class Plane:
    """A plane takes places from the same origin as the points of `widest`."""

    widest: Solution
    """This solution is the hard margin's."""
    second: Function | None
    """The function is v·Φ(x), where e = v - lean·n₀. It is None if there is no second direction, and s is then 0."""
    direction: Direction | None = None
    """This is v."""
    lean: float = 0.0
    centre: float = 0.0
    """The centre s₀ puts s = 0 where the two classes' convex hulls are nearest."""

    @staticmethod
    def of(widest: Solution, direction: Direction) -> "Plane":
        if (second := across(widest, direction)) is None:
            return Plane(widest, None)
        plane, (X, y) = Plane(widest, second.function, second.direction, second.lean), widest.problem[:2]
        alpha = least_norm_alpha(widest)[0]
        support = np.flatnonzero(alpha * y > 0)
        return replace(plane, centre=float(np.average(plane.coordinates(X[support])[:, 0], weights=alpha[support])))

    @property
    def kernel(self) -> Kernel:
        return self.widest.problem.kernel

    @property
    def labels(self) -> Floats:
        return self.widest.problem.y

    @property
    def margin(self) -> float:
        """Return the widest margin, ρ."""
        return 1 / self.widest.norm

    @cached_property
    def rounding(self) -> float:
        """A place that is this near to a line of the plane is on neither side of it."""
        return rounding_of(self.widest.function) * self.margin + rounding_of(self.second)

    @property
    def zero(self) -> Floats:
        """Return (s, u) of the feature space's zero vector, which is (-s₀, b₀)."""
        return np.array([-self.centre, self.widest.offset * self.margin])

    def coordinates(self, places: Floats) -> Floats:
        """Return the (m, 2) values of s and u at (m, d) places."""
        assert self.widest.function is not None
        return self._combined(self.widest.function(places), self.second(places) if self.second else None)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Return the (len(ys), len(xs), 2) values of s and u over a grid of the input plane."""
        assert self.widest.function is not None
        second = self.second.on_grid(xs, ys) if self.second else None
        return self._combined(self.widest.function.on_grid(xs, ys), second)

    def _combined(self, f: Floats, v: Floats | None) -> Floats:
        s = 0 * f if v is None else v - self.lean * self.margin * (f - self.widest.offset) - self.centre
        return np.stack([s, f * self.margin], axis=-1)

    @cached_property
    def points(self) -> Floats:
        """Return the (n, 2) values of s and u at the training points."""
        return self.coordinates(self.widest.problem.X)

    @cached_property
    def _slopes(self) -> tuple[float, float]:
        """Return how steeply a line through (0, 0) can fall, and rise, before it meets a point, up to a slope of 1."""
        s, u = self.points.T
        return 1 / float((-s / u).max(initial=1)), 1 / float((s / u).max(initial=1))

    def line(self, shift: float, tilt: float) -> Hyperplane:
        """Return the line that is `shift` margins above (0, 0), with `tilt` of the slope that the points allow there.

        The separating lines are a convex set, so it separates whenever |shift| + |tilt| < 1.
        """
        slope = tilt * self._slopes[1 if tilt > 0 else 0]
        return Hyperplane(np.array([0.0, shift * self.margin]), np.array([-slope, 1.0]) / math.hypot(slope, 1))

    def shift_and_tilt(self, line: Hyperplane) -> tuple[float, float]:
        """Return the arguments for which `line` gives this line. An upright line counts as a very steep one."""
        sideways, up = line.facing(WIDEST.normal).normal.tolist()
        slope = -sideways / max(up, 1e-9)
        return float(line.place[1] - slope * line.place[0]) / self.margin, slope / self._slopes[slope > 0]

    def sheet(self, line: Hyperplane) -> RubberSheet | None:
        """Return the plane's Ψ for a line that faces class +1, or None if the line does not separate."""
        return sheet_onto(WIDEST, self.points, self.widest.problem.y, line.normal, line.place)
