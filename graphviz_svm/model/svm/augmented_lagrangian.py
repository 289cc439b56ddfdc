"""The augmented Lagrangian method solves the dual in a kernel space, when many points are on the margin.

    minimise  ½βᵀKβ - levels·β     with  low ≤ β ≤ high,  and Σβ = 0 if the offset is free,

where β = αy, and the box keeps α in [0, Cs]. With g = levels - Kβ - b, each hinge is rounded off to β = clip(β₀ + σg).
Newton's method on that moves all the points at once, and does not need them to be independent. Each round takes
β₀ = β and a larger σ, which narrows the *zone* in which nothing is clipped. While the zone is wide, neighbours in it
share one row of Newton's system. Once it stands still, one step with no rounding off ends the run.

R. T. Rockafellar, "Augmented Lagrangians and applications of the proximal point algorithm in convex programming",
Mathematics of Operations Research 1 (1976), has the rounds. L. Qi and J. Sun, "A nonsmooth version of Newton's
method", Mathematical Programming 58 (1993), have the steps.
"""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices
from graphviz_svm.model.cancel import check, report
from graphviz_svm.model.svm.active_set import ActiveSet
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.neighbours import Groups
from graphviz_svm.model.svm.pivoting import pivot
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR
from graphviz_svm.model.svm.space import clip, kkt_violation, peak

_ROUNDS, _STEPS_IN_ALL, _STEPS_IN_A_ROUND = 60, 1500, 40
_SHARPEST = 1e8  # σ: beyond this, σg is mostly rounding
_NARROWEST = 1e-12  # C/σ, for the same reason
_SHARPENING, _EASY_STEPS = 4, 8
_RESIDUAL = 1e-12  # in g, at which to stop
_UNSEEN = 1e-9  # a change in g whose effect on the objective is lost in rounding
_CALM = 0.3  # a round may end when a step changes the side of only this share of the most points that one did
_SMALL_ZONE = 200  # which is not worth grouping
_FIRST_CELL = 0.7  # in units of the kernel's width
_ROUGH_GROUPS = 1200  # enough while σ is below 1
_FIRST_WIDTH, _FIRST_SIGMA = 0.15, 1e3  # of the zone, in g, unless the start is nearer; and the sharpest to begin with
_EXACT_SIGMA = 1e5  # from here on only repeated points are grouped
_ENDS = np.array([0.0, 1.0])


class Answer(NamedTuple):
    alpha: Floats
    b: float
    """This is the free offset, or 0."""
    is_face: bool
    """The answer is a face if its last step was that of the active-set method, with no rounding off."""


class _TooCrowded(Exception):
    """More points are on the margin than the space can hold."""


class _Start(NamedTuple):
    """A run can start from any h = Σ β Φ(x) and b, and from signed multipliers that need not be that β."""

    beta: Floats
    b: float
    centre: Floats
    width: float
    """The residuals have still to change by about this much, and the zone should be about as wide."""


def minimise(run: ActiveSet, space: KernelSpace, warm: bool) -> Answer | None:
    """Solve `run`'s problem, or return None on failure. `warm` starts from the run's h, if that is near enough."""
    method = _AugmentedLagrangian(run, space, (_warm_start(run, space) if warm else None) or _cold_start(run, space))
    K = space.matrix.small if space.width else None
    b = method.b if run.free else None
    if K is not None and (found := pivot(K, method.levels, method.low, method.high, method.centre, b)):
        return Answer(np.abs(found[0]), found[1], True)
    try:
        return method.solve()
    except (_TooCrowded, np.linalg.LinAlgError):
        return None
    finally:
        report(run.cancel, None)


def _warm_start(run: ActiveSet, space: KernelSpace) -> _Start | None:
    """Start from the run's h, unless it is so far off as to be worse than none."""
    count = len(run.y)
    width = max(np.abs(space.values(run.face.h - run.h)).sum(), run.wrong / 2) / count + 1e-4
    beta, b = run.h[:count], run.iterate()[1]
    if run.continued:
        # It is near the last solution, however far off the face is. Most α follow a change of C only part of the way.
        last = run.continued.h[:count]
        return _Start(beta, b, last * np.sqrt(run.C / peak(last / run.pulls)), min(width, _FIRST_WIDTH))
    centre = np.where(run.side < 0, run.C * run.pulls, beta * (run.side == 0))
    return _Start(beta, b, centre, width) if width < 1 else None


def _cold_start(run: ActiveSet, space: KernelSpace) -> _Start:
    """With a Gaussian, give each point the α that would put it on the margin if its neighbours were all like it."""
    beta = np.zeros(len(run.y))
    if space.width:
        beta = run.y * clip(run.targets / space.matrix.times(np.ones(len(beta)), run.cancel), 0.0, run.caps())
    return _Start(beta, 0.0, beta, _FIRST_WIDTH)


_Point = tuple[Floats, float, Floats]
"""An iterate is β, b and g, where h = Σ β Φ(x), and g = levels - h - b at the points."""


class _AugmentedLagrangian:
    """This is one run of the method."""

    def __init__(self, run: ActiveSet, space: KernelSpace, start: _Start) -> None:
        self.run, self.space, self.levels, ends = run, space, run.y * run.targets, run.C * run.pulls
        self.low, self.high = np.minimum(ends, 0), np.maximum(ends, 0)
        self.beta, self.b, self.centre = start.beta, start.b, clip(start.centre, self.low, self.high)
        self.g: Floats
        self.sides: Floats | None = None
        """A point's side is -1 below the zone, 0 in it and 1 above it, at the end of the last round."""
        self._sharpest = min(_SHARPEST / space.largest, run.C / _NARROWEST)
        gentlest = min(run.C / 2, 100 / len(ends) / space.largest)
        fitting = min(peak(np.abs(self.centre)) / start.width, _FIRST_SIGMA / space.largest)
        self._first_sigma = min(max(gentlest, fitting), self._sharpest / 2)
        self._cell, self._scattered = _FIRST_CELL * space.width, float(_SMALL_ZONE)
        """Points of the zone in one cell of this side share a row, unless the zone has only so many."""
        self._steps_left, self._crowded_failures = _STEPS_IN_ALL, 0

    def solve(self) -> Answer | None:
        """Return the best multipliers that the rounds reach."""
        if not 0 < (sigma := self._first_sigma) < math.inf:
            return None
        self._stand_at(self.beta)
        violation, tried, share = math.inf, None, 0.0
        for _ in range(_ROUNDS):
            share = max(share, math.log(sigma / self._first_sigma, self._sharpest / self._first_sigma))
            report(self.run.cancel, share)
            sides, steps = self.sides, self._steps_left
            exact = self._round(sigma)
            if self.space.rounding(self.centre, 0)[0] > MAX_VALUE_ERROR:
                break  # α has grown past what any certificate allows
            if self.sides is None:
                if self._steps_left <= 0:
                    break
                sigma /= _SHARPENING
                continue
            last, violation = violation, math.inf
            if exact:
                self._stand_at(self.centre)  # every step has added its rounding to g
                if (key := self.sides.tobytes()) != tried and self._jump_to_face((self.sides == 0).nonzero()[0]):
                    return Answer(np.abs(self.centre), self.b, True)
                tried, violation = key, peak(kkt_violation(self.centre, self.g, self.low, self.high))
            if violation <= _RESIDUAL or last / 2 < violation <= 100 * _RESIDUAL:
                break
            taken, settled = steps - self._steps_left, exact and sides is not None and sides.tobytes() == tried
            boldness = 2 if settled else 1.5 if taken <= 2 else 1 if taken < _EASY_STEPS else 0.5
            sigma = min(sigma * _SHARPENING**boldness, self._sharpest)
        return Answer(np.abs(self.centre), self.b, False)

    def _stand_at(self, beta: Floats) -> None:
        self.beta, self.g = beta, self.levels - self.b - self.space.matrix.times(beta, self.run.cancel)

    def _iterate(self) -> tuple[Floats, float]:
        return np.concatenate([self.beta, self.levels - self.b - self.g]), self.b

    def _jump_to_face(self, zone: Indices) -> bool:
        """Hold the zone on the margin, with no rounding off, if that is the solution. Return whether it is."""
        space = self.space
        if len(zone) > space.capacity:
            return False
        try:
            beta, b, g = self._newton(self.centre.copy(), zone, 0.0, 0.0)
        except np.linalg.LinAlgError:
            return False
        centre = clip(beta, self.low, self.high)
        clipping = 100 * space.largest * peak(np.abs(beta - centre))
        violation = peak(kkt_violation(centre, g, self.low, self.high))
        if not (clipping <= _RESIDUAL and violation <= _RESIDUAL + space.rounding(beta, 0)[0]):
            return False
        self.b, self.centre = b, centre
        return True

    def _round(self, sigma: float) -> bool:
        """Minimise at this σ, roughly while much is changing. Return whether the minimum is exact.

        If σ is too sharp for that, `sides` is left as None.
        """
        low, high, centre = self.low, self.high, self.centre
        loose = centre + sigma * self.g
        clipped = clip(loose, low, high)
        # The first step keeps the last round's sides, which say more than its own starting point does.
        inherited, most = self.sides is not None, 0
        sides, self.sides = np.sign(loose - clipped) if self.sides is None else self.sides, None
        for _ in range(min(_STEPS_IN_A_ROUND, self._steps_left)):
            check(self.run.cancel)
            self._steps_left -= 1
            self.run.offer(self._iterate, False)
            base, zone = (centre if inherited else clipped).copy(), (sides == 0).nonzero()[0]
            if not len(zone):
                zone = self._nearest_to_zone(loose - clipped, base)
            groups = self._groups(zone, sigma)
            if groups is None:
                base[zone] = own = self.beta[zone]
                beta, b, g = self._newton(base, zone, (own - centre[zone]) / sigma, 1 / sigma)
                answer = beta
            else:
                (beta, b, g), answer = self._grouped_step(sigma, base, loose, zone, groups)
            far = centre + sigma * g
            far_clipped = clip(far, low, high)
            before, sides, change = sides, np.sign(far - far_clipped), g - self.g
            crossed, size, t = np.count_nonzero(sides != before), peak(np.abs(change)), 1.0
            exact = groups is None or groups.exact
            # A point with α at a bound and g = 0 can be thrown from side to side for ever, by rounding alone.
            if exact and (not crossed or size <= _RESIDUAL / 10):
                # This is `far_clipped`, but σ has not magnified the rounding of g.
                self.b, self.centre, self.sides = b, clip(answer, low, high), before
                return True
            if size > _UNSEEN:
                direction, shift = beta - self.beta, b - self.b
                values = -shift - change
                slope = self.beta.dot(values) + clipped.dot(change)
                t = _step_length(slope, direction.dot(values), loose, clipped, far_clipped, sigma, change)
                if t < (0.5 if inherited else 1):
                    beta, b, g = self.beta + t * direction, self.b + t * shift, self.g + t * change
                    far = centre + sigma * g
                    far_clipped = clip(far, low, high)
                    sides = np.sign(far - far_clipped)
                    crossed = np.count_nonzero(sides != before)
            self.beta, self.b, self.g = beta, b, g
            inherited, most, loose, clipped = False, max(most, int(crossed)), far, far_clipped
            if not most and not exact and sigma > min(1 / self.space.largest, 100 * self.run.C):
                self._cell /= 2  # the zone is not narrowing, so its points will need rows of their own
            if t > 0.5 and crossed <= _CALM * most and sigma < self._sharpest:
                self.centre, self.sides = clipped, sides
                return False
        self._crowded_failures += int(np.count_nonzero(sides == 0) > self.space.capacity)
        if self._crowded_failures > 1:
            raise _TooCrowded
        return False

    def _nearest_to_zone(self, beyond: Floats, beta: Floats) -> Indices:
        """Return the point that a free offset brings into an empty zone first, or none if β is balanced already."""
        if not self.run.free or abs(excess := beta.sum()) <= 8 * EPSILON * np.abs(beta).sum():
            return np.zeros(0, dtype=np.intp)
        return np.where(beyond * excess < 0, np.inf, np.abs(beyond)).argmin(0, keepdims=True)

    def _grouped_step(
        self, sigma: float, base: Floats, loose: Floats, zone: Indices, groups: Groups
    ) -> tuple[_Point, Floats]:
        """Take Newton's step with each head changing β for its whole group. Also return that β, shared out."""
        heads, sizes = groups.heads, groups.sizes
        base[zone] = loose[zone]
        beta, b, g = self._newton(base.copy(), heads, self.g[heads], 1 / (sizes * sigma))
        change = g - self.g
        curvature = (beta - self.beta) @ (self.b - b - change)
        true, seen = change[zone] @ change[zone], sizes @ change[heads] ** 2
        if curvature + sigma * true > 2 * (curvature + sigma * seen):
            self._cell /= math.sqrt(2)
        base[zone] += ((beta[heads] - loose[heads]) / sizes)[groups.group_of]
        return (beta, b, g), base

    def _newton(self, beta: Floats, heads: Indices, wanted: Floats | float, ridge: Floats | float) -> _Point:
        """Add to `beta`, at the heads, the δ that makes their g equal to `wanted` + ridge·δ."""
        space, cancel = self.space, self.run.cancel
        g = self.g - space.matrix.times(beta - self.beta, cancel)
        if not len(heads):
            return beta, self.b, g
        rest = -np.add.reduce(beta) if self.run.free else None
        change, shift = space.solve(heads, ridge, g[heads] - wanted, rest, cancel)
        beta[heads] += change
        return beta, self.b + shift, g - shift - space.matrix.product(heads, change, cancel, keep=True)

    def _groups(self, zone: Indices, sigma: float) -> Groups | None:
        """Group the points of the zone, if that makes Newton's system much smaller, or small enough."""
        space = self.space
        if len(zone) > min(self._scattered, space.capacity) and space.width:
            side = self._cell if sigma < _EXACT_SIGMA else 1e-9 * space.width
            most = _ROUGH_GROUPS if sigma < 1 else space.capacity if sigma < _EXACT_SIGMA else math.inf
            groups = Groups.by_cell(space.points, zone, side)
            while len(groups.heads) > most:
                groups = Groups.by_cell(space.points, zone, side := side * 1.5)
            if len(groups.heads) <= space.capacity and (
                len(groups.heads) < 0.7 * len(zone) or len(zone) > space.capacity
            ):
                return groups
            self._scattered = 1.3 * len(zone)
        if len(zone) > space.capacity:
            raise _TooCrowded
        return None


def _step_length(
    slope: float, curvature: float, loose: Floats, first: Floats, last: Floats, sigma: float, change: Floats
) -> float:
    """Find the minimiser in [0, 1] of the smoothed objective, along a direction in which g has this `change`.

    The derivative starts as `slope`, and is piecewise linear: a point adds to its rise while it is in the zone, where
    its clipped β goes from `first` to `last`.
    """
    gained = last - first
    if slope + curvature + gained.dot(change) <= 0:
        return 1.0
    moving = (gained != 0).nonzero()[0]
    change, loose = change[moving], loose[moving]
    rate = sigma * change
    rises = rate * change
    knots = np.concatenate([(first[moving] - loose) / rate, (last[moving] - loose) / rate, _ENDS])
    order = knots.argsort()
    knots, rises = knots[order], np.add.accumulate(np.concatenate([rises, -rises, curvature * _ENDS[::-1]])[order])
    gains = np.add.accumulate(rises[:-1] * (knots[1:] - knots[:-1]))
    piece = min(int(gains.searchsorted(-slope)), len(gains) - 1)
    return min(max(float(knots[piece + 1] - (slope + gains[piece]) / rises[piece]), 0.0), 1.0)
