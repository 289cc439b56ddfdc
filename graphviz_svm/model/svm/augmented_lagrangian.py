"""The augmented Lagrangian method solves the dual in a kernel space from cold, when many points are on the margin.

    minimise  ½βᵀKβ - levels·β     with  low ≤ β ≤ high,  and Σβ = 0 if the offset is free,

where β = αy, and the box keeps α in [0, Cs]. With g = levels - Kβ - b, each hinge is rounded off to β = clip(β₀ + σg).
Newton's method on that moves all the points at once, and does not need them to be independent. Each round takes
β₀ = β and a larger σ, which narrows the *zone* in which nothing is clipped. While the zone is wide, neighbours in it
share one row of Newton's system.

R. T. Rockafellar, "Augmented Lagrangians and applications of the proximal point algorithm in convex programming",
Mathematics of Operations Research 1 (1976), has the rounds. L. Qi and J. Sun, "A nonsmooth version of Newton's
method", Mathematical Programming 58 (1993), have the steps.
"""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices
from graphviz_svm.model.cancel import check, report
from graphviz_svm.model.svm.active_set import ActiveSet
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.neighbours import Groups
from graphviz_svm.model.svm.pairs import PAIRS_SHARE, PAIRS_TOLERANCE, start_by_pairs
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR
from graphviz_svm.model.svm.space import RESIDUAL, clip, kkt_violation, peak

_ROUNDS = 60  # three times as many as σ needs to cross its whole range
_STEPS = 40  # in a round, after which σ is taken to be too sharp
_FIRST_WIDTH = 0.15  # of the zone, in g, tuned for the time of cold solves with a narrow kernel
_SHARPENING = 3  # of σ in each round, tuned likewise
_CALM = 0.3  # a round may end when a step moves only this share of the most points that one did, tuned likewise
_SHARPEST = 1e10  # σ·k: beyond this, the ridge is lost in the rounding of Newton's system
_ROUNDING = 1e-13  # a change in g that may be only rounding
_STAGNANT = 1e-10  # a violation of the KKT conditions that will do, if rounding keeps it from halving
_SAME_PLACE = 1e-9  # the side of a cell that holds only repeats of a point, in units of the kernel's width
_BALANCED = 8 * EPSILON  # the rounding of Σβ, as a share of Σ|β|
_SMALL_ZONE = 200  # points, whose Newton system costs less than grouping them
_ENDS = np.array([0.0, 1.0])

_Point = tuple[Floats, float, Floats]
"""An iterate is β, b and g, where h = Σ β Φ(x), and g = levels - h - b at the points."""


def minimise(run: ActiveSet, space: KernelSpace) -> Iterator[tuple[Floats, float]]:
    """Yield α and the free offset whenever the zone has settled somewhere new, and last the best that there is.

    Raises `LinAlgError` if more points are on the margin than the space can hold.
    """
    return _AugmentedLagrangian(run, space).answers()


def _guess(run: ActiveSet, space: KernelSpace) -> Floats:
    """Give each point the α that would put it on the margin if its neighbours were all like it."""
    count = len(run.y)
    crowd = space.matrix.times(np.ones(count), run.cancel) if space.width else count * space.largest
    return run.y * clip(run.targets / crowd, 0.0, run.caps())


class _AugmentedLagrangian:
    """This is one run of the method. β₀ is its `centre`."""

    def __init__(self, run: ActiveSet, space: KernelSpace) -> None:
        self.run, self.space, self.balance = run, space, 0.0 if run.free else None
        self.low, self.high = run.box()
        self.cell = space.width
        """Points of the zone in one cell of this side share a row."""
        self.sides: Floats | None = None
        """A point's side is -1 below the zone, 0 in it and 1 above it, at the end of the last round."""
        self.was_crowded = False
        """A round has failed with more points in the zone than the space can hold. A gentler σ gets one more try."""
        by_pairs = space.points.shape[1] > 2
        self.centre, self.b = start_by_pairs(run, space) if by_pairs else (_guess(run, space), 0.0)
        self.progress = PAIRS_SHARE if by_pairs else 0.0
        self.first_width = PAIRS_TOLERANCE if by_pairs else _FIRST_WIDTH
        """The residuals have still to change by about this much, and the zone should be about as wide."""
        self.sharpest = min(_SHARPEST / space.largest, run.C / RESIDUAL)
        self._go_to_centre()

    def _go_to_centre(self) -> None:
        self.beta, run = self.centre, self.run
        self.g = run.y * run.targets - self.b - self.space.matrix.times(self.beta, run.cancel)

    def answers(self) -> Iterator[tuple[Floats, float]]:
        # A multiplier that goes from 0 to the largest crosses the zone, which is therefore that over σ wide.
        gentlest = min((peak(np.abs(self.centre)) or self.run.C) / self.first_width, self.sharpest / 2)
        if not 0 < gentlest < math.inf:
            raise np.linalg.LinAlgError
        sigma, share, violation, tried = gentlest, 0.0, math.inf, None
        for _ in range(_ROUNDS):
            share = max(share, math.log(sigma / gentlest, self.sharpest / gentlest))
            report(self.run.cancel, self.progress + (1 - self.progress) * share)
            is_exact = self._round(sigma)
            if self.space.rounding(self.centre, 0)[0] > MAX_VALUE_ERROR:
                break  # α has grown past what any certificate allows
            last, violation = violation, math.inf
            if is_exact and self.sides is not None:
                self._go_to_centre()  # every step has added its rounding to g
                violation = peak(kkt_violation(self.centre, self.g, self.low, self.high))
                if violation <= RESIDUAL or last / 2 < violation <= _STAGNANT:
                    break
                if (sides := self.sides.tobytes()) != tried:
                    tried = sides
                    yield np.abs(self.centre), self.b
            sigma = sigma / _SHARPENING if self.sides is None else min(sigma * _SHARPENING, self.sharpest)
        yield np.abs(self.centre), self.b

    def _round(self, sigma: float) -> bool:
        """Minimise at this σ, roughly while much is changing, and move the centre there. Return whether that is exact.

        If σ is too sharp for a minimum to be found, `sides` is left as None.
        """
        run, low, high, centre, most = self.run, self.low, self.high, self.centre, 0
        loose = centre + sigma * self.g
        clipped = clip(loose, low, high)
        # The first step keeps the last round's sides, which say more than its own starting point does.
        inherited = self.sides is not None
        sides, self.sides = np.sign(loose - clipped) if self.sides is None else self.sides, None
        for _ in range(_STEPS):
            check(run.cancel)
            run.offer(lambda: (self.space.sum(self.beta, None, run.cancel).h, self.b), False)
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
            crossed = np.count_nonzero(sides != before)
            # A point with α at a bound and g = 0 can be thrown from side to side for ever, by rounding alone.
            if (groups is None or groups.exact) and (not crossed or peak(np.abs(change)) <= _ROUNDING):
                # This is `far_clipped`, but σ has not magnified the rounding of g.
                self.b, self.centre, self.sides = b, clip(answer, low, high), before
                return True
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
            if t > 0.5 and crossed <= _CALM * most and sigma < self.sharpest:
                self.centre, self.sides = clipped, sides
                return False
        if np.count_nonzero(sides == 0) > self.space.capacity:
            if self.was_crowded:
                raise np.linalg.LinAlgError
            self.was_crowded = True
        return False

    def _nearest_to_zone(self, beyond: Floats, beta: Floats) -> Indices:
        """Return the point that a free offset brings into an empty zone first, or none if β is balanced already."""
        if not self.run.free or abs(excess := beta.sum()) <= _BALANCED * np.abs(beta).sum():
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
        # If the heads saw under half of the step's curvature, they need to be twice as many.
        if curvature + sigma * true > 2 * (curvature + sigma * seen):
            self.cell /= math.sqrt(2)
        base[zone] += ((beta[heads] - loose[heads]) / sizes)[groups.group_of]
        return (beta, b, g), base

    def _newton(self, beta: Floats, heads: Indices, wanted: Floats, ridge: Floats | float) -> _Point:
        """Add to `beta`, at the heads, the δ that makes their g equal to `wanted` + ridge·δ."""
        g = self.g - self.space.matrix.times(beta - self.beta, self.run.cancel)
        if not len(heads):
            return beta, self.b, g
        g[heads] -= wanted
        shift, g = self.space.step(beta, g, heads, ridge, self.balance, self.run.cancel)
        g[heads] += wanted
        return beta, self.b + shift, g

    def _groups(self, zone: Indices, sigma: float) -> Groups | None:
        """Group the points of the zone, if that halves Newton's system or makes it small enough.

        At the sharpest σ only repeated points are grouped, so that the last rounds are exact.
        """
        space, is_exact = self.space, sigma >= self.sharpest
        if len(zone) > min(_SMALL_ZONE, space.capacity) and space.width:
            side = _SAME_PLACE * space.width if is_exact else self.cell
            groups = Groups.by_cell(space.points, zone, side)
            while len(groups.heads) > space.capacity and not is_exact:
                groups = Groups.by_cell(space.points, zone, side := side * math.sqrt(2))
            if len(groups.heads) <= (space.capacity if len(zone) > space.capacity else len(zone) / 2):
                return groups
        if len(zone) > space.capacity:
            raise np.linalg.LinAlgError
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
