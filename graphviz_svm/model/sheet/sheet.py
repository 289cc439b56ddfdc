"""The map Ψ has one formula for parallel and for crossing hyperplanes.

Only the plane of the two normals moves. In it, u is the signed distance from the maximal-margin hyperplane, s the
coordinate along it, and the chosen hyperplane is u cos α - s sin α = c. The lines through their crossing point are
numbered by t: 0 for the maximal-margin one, 1 for the chosen one. Ψ turns each point about the crossing point so
that t becomes φ(t). Polar coordinates would lose every digit as that point runs off to infinity; the form here
passes smoothly into a shift.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import Floats, as_floats, as_number, as_points, as_sample
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.sheet.stretch import displacement
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.svm.solve import solve

_PARALLEL = 1e-100  # an angle below this is 0, so that π/(2α) stays finite


def _sinc(z: float) -> float:
    """Return sin(z)/z."""
    return math.sin(z) / z if z else 1.0


@dataclass(frozen=True, eq=False)
class RubberSheet:
    """Ψ is a homeomorphism that moves no training point. `forward` and `inverse` are public."""

    anchor: Floats
    """The anchor is the place with s = u = 0."""
    normal: Floats
    along: Floats
    angle: float
    """The angle between the two hyperplanes is α."""
    shift: float
    """The shift is c in the chosen hyperplane's equation."""
    low: float
    high: float
    """The wedge low < t < high holds no training point, and is all that moves."""
    smooth: bool = False
    start: float = 1.0
    goal: float = 0.0
    """φ takes t = start to t = goal."""

    def forward(self, P: ArrayLike) -> Floats:
        """Return Ψ of each of the (m, d) points."""
        return self._move(as_points(P, "P", len(self.anchor)), self.start, self.goal)

    def inverse(self, P: ArrayLike) -> Floats:
        """Return Ψ⁻¹ of each of the (m, d) points."""
        return self._move(as_points(P, "P", len(self.anchor)), self.goal, self.start)

    def morphed(self, share: float) -> "RubberSheet":
        """Return the stage of the morph from the identity (0) to this map (1)."""
        return replace(self, goal=self.start + share * (self.goal - self.start))

    def equals(self, other: "RubberSheet") -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def reversed(self) -> "RubberSheet":
        return replace(self, start=self.goal, goal=self.start)

    def phi(self, t: Floats) -> Floats:
        return t + displacement(t, self.low, self.start, self.goal, self.high, self.smooth)

    def fan(self, count: int) -> Floats:
        """Return about 2·count rising t across the wedge, folds included, that lie close both before and after φ."""
        if self.smooth:
            even = np.linspace(self.low, self.high, count + 1)
            return np.sort(np.concatenate([even, self.reversed().phi(even), [self.start]]))
        below = np.linspace(self.low, self.start, count, endpoint=False)
        return np.concatenate([below, np.linspace(self.start, self.high, count + 1)])

    def line(self, t: float) -> Hyperplane:
        turn = self.angle * t
        normal = math.cos(turn) * self.normal - math.sin(turn) * self.along
        return Hyperplane(self.anchor + self.shift * t * _sinc(turn) / _sinc(self.angle) * normal, normal)

    def image(self, t: float) -> Hyperplane:
        """Return the image of the hyperplane with this t."""
        return self.line(float(self.phi(np.array([t]))[0]))

    @property
    def pivot(self) -> Floats:
        """Return the place where the hyperplanes cross. They must not be parallel."""
        return self.anchor - self.along * (self.shift / math.sin(self.angle))

    def arc(self, place: Floats, t: Floats) -> Floats:
        """Turn (…, d) places on the maximal-margin hyperplane about the pivot to each t, giving (…, len(t), d)."""
        u, q = self.heights(place)
        return place[..., None, :] + np.stack(self._steps(u[..., None], q[..., None], t), axis=-1)

    def level(self, t: Floats) -> tuple[Floats, Floats]:
        """Return the hyperplanes with these t: their (k, d) unit normals and (k,) values of normal·(x - anchor)."""
        turn = self.angle * t
        normals = np.cos(turn)[:, None] * self.normal - np.sin(turn)[:, None] * self.along
        return normals, self.shift * (np.sin(turn) / math.sin(self.angle) if self.angle else t)

    def heights(self, points: Floats) -> tuple[Floats, Floats]:
        """Return u, and q = s sin α + c, which grows with the distance from the pivot."""
        relative = np.subtract(points, self.anchor, order="F")  # NumPy is slow along rows of two
        return relative @ self.normal, (relative @ self.along) * math.sin(self.angle) + self.shift

    def coordinates(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Return u, q and t. Where q = 0, t is infinite: outside the wedge."""
        u, q = self.heights(points)
        with np.errstate(all="ignore"):
            t = np.arctan(u * math.sin(self.angle) / q) / self.angle if self.angle else u / q
        t[q == 0] = np.inf
        return u, q, t

    def _move(self, points: Floats, start: float, end: float) -> Floats:
        """Move these private points in place. Most are outside the wedge, and stay."""
        u, q, t = self.coordinates(points)
        if len(rows := ((t > self.low) & (t < self.high)).nonzero()[0]):
            d = displacement(t[rows], self.low, start, end, self.high, self.smooth)
            for axis, step in enumerate(self._steps(u[rows], q[rows], d)):
                points[:, axis][rows] += step
        return points

    def _steps(self, u: Floats, q: Floats, d: Floats) -> list[Floats]:
        """Return, axis by axis, the steps that add d to each point's t. NumPy would be slow along rows of two."""
        tangent = np.tan(self.angle / 2 * d)  # of half the turn, which gives its sine and 1 - cos with no cancelling
        sine = 2 * tangent / (1 + tangent * tangent)
        g = q * (sine / math.sin(self.angle) if self.angle else d)
        up, sideways = g - u * sine * tangent, -g * tangent - u * sine
        axes = zip(self.normal.tolist(), self.along.tolist(), strict=True)
        return [up * normal + sideways * along for normal, along in axes]


def rubber_sheet(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, smooth: bool = False) -> RubberSheet:
    """Return the map that takes the separating hyperplane w·x + b = 0, facing either way, to the maximal-margin one.

    With `smooth`, φ has a continuous derivative. Raises `ValueError` if the hyperplane does not separate.
    """
    points, labels = as_sample(X, y)
    weights, offset = np.atleast_1d(as_floats(w, "w")), as_number(b, "b")
    if weights.shape != (points.shape[1],):
        raise ValueError(
            f"w must have shape ({points.shape[1]},), one weight for each column of X, not {weights.shape}"
        )
    length = math.hypot(*weights)
    if length == 0:
        raise ValueError("w is zero, so w·x + b = 0 is not a hyperplane")
    if abs(labels.sum()) == len(labels):
        raise ValueError("y has only one class, so there is no maximal-margin hyperplane")
    normal = weights / length
    margins = Hyperplane(-offset / length * normal, normal).margins(points, labels)
    side = 1 if np.count_nonzero(margins > 0) >= np.count_nonzero(margins < 0) else -1
    if wrong := np.count_nonzero(side * margins <= 0):
        raise ValueError(
            f"w·x + b = 0 does not separate the classes: {wrong} of {len(labels)} points are on it or on the wrong side"
        )
    widest = solve(points, labels, lam=0)
    sheet = None
    if widest.status == "optimal":
        sheet = sheet_between(widest, side * normal, points[0], labels[0] * side * margins[0])
    if sheet is None:
        raise ValueError("the hyperplane passes too close to a point for double precision to tell that it separates")
    return replace(sheet, smooth=bool(smooth))


def sheet_between(widest: Solution, normal: Floats, place: Floats, height: float = 0.0) -> RubberSheet | None:
    """Return Ψ for the hyperplane with this unit normal, towards class +1, from which `place` is at this height.

    `widest` is the solved hard margin. The result is None if the hyperplane does not separate its points.
    """
    line = boundary(widest)
    return line and sheet_onto(line, *widest.problem[:2], normal, place, height)


def sheet_onto(
    widest: Hyperplane, points: Floats, labels: Floats, normal: Floats, place: Floats, height: float = 0.0
) -> RubberSheet | None:
    """Do what `sheet_between` does, given the maximal-margin hyperplane itself."""
    anchor, up = widest
    cosine = float(up @ normal)
    along = cosine * up - normal
    along -= (along @ up) * up  # again, because the first subtraction leaves only rounding when α is tiny
    sine = math.hypot(*along)
    angle = math.atan2(sine, cosine) if sine > _PARALLEL else 0.0
    shift = float((place - anchor) @ normal - height)
    limit = math.pi / (2 * angle) if angle else math.inf
    sheet = RubberSheet(anchor, up, along / sine if angle else 0 * along, angle, shift, -limit, limit)
    if not angle and not shift:
        return replace(sheet, low=-1.0, high=2.0)  # the identity: every t is infinite
    t = sheet.coordinates(points)[2]
    margins = Hyperplane(place, normal).shifted(-height).margins(points, labels)
    if cosine <= 0 or margins.min() <= 0 or ((t >= 0) & (t <= 1)).any():
        return None
    return replace(sheet, low=float(t[t < 0].max(initial=-limit)), high=float(t[t > 0].min(initial=limit)))
