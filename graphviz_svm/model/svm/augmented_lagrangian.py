"""The augmented Lagrangian method solves the dual in a kernel space, when many points are on the margin.

    minimise  ½βᵀKβ - levels·β     with  low ≤ β ≤ high,  and Σβ = 0 if the offset is free,

where β = αy, and the box keeps α in [0, Cs]. With g = levels - Kβ - b, each hinge is rounded off to β = clip(β₀ + σg).
Newton's method on that moves all the points at once, and does not need them to be independent. Each round takes
β₀ = β and a larger σ, which narrows the *zone* in which nothing is clipped. While the zone is wide, neighbours in it
share one row of Newton's system. As it narrows, the points that are far from it are frozen, and looked at again when
the others are solved. Once it stands still, one step with no rounding off ends the run.

R. T. Rockafellar, "Augmented Lagrangians and applications of the proximal point algorithm in convex programming",
Mathematics of Operations Research 1 (1976), has the rounds. L. Qi and J. Sun, "A nonsmooth version of Newton's
method", Mathematical Programming 58 (1993), have the steps.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices, Mask
from graphviz_svm.model.cancel import check, report
from graphviz_svm.model.svm.active_set import ActiveSet
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.neighbours import Groups
from graphviz_svm.model.svm.pairs import PAIRS_SHARE, start_by_pairs
from graphviz_svm.model.svm.pivoting import pivot
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR
from graphviz_svm.model.svm.space import clip, kkt_violation, peak

_ROUNDS, _STEPS_IN_ALL, _STEPS_IN_A_ROUND = 60, 1500, 40
_SHARPEST = 1e8  # σ: beyond this, σg is mostly rounding
_NARROWEST = 1e-12  # C/σ, for the same reason
_SHARPENING = 3  # of σ, in each round
_RESIDUAL = 1e-12  # in g, at which to stop
_UNSEEN = 1e-9  # a change in g whose effect on the objective is lost in rounding
_CALM = 0.3  # a round may end when a step changes the side of only this share of the most points that one did
_SMALL_ZONE, _FEW_POINTS = 200, 1000  # which are not worth grouping, and freezing
_FIRST_CELL = 0.7  # in units of the kernel's width
_FIRST_WIDTH, _FIRST_SIGMA = 0.15, 1e3  # of the zone, in g, unless the start is nearer; and the sharpest to begin with
_EXACT_SIGMA = 1e5  # from here on only repeated points are grouped
_FEW_FOR_PAIRS = 300  # points, for which a start by pairs gains nothing
_ENDS = np.array([0.0, 1.0])


class Answer(NamedTuple):
    alpha: Floats
    b: float
    """This is the free offset, or 0."""
    is_face: bool
    """The answer is a face if its last step was that of the active-set method, with no rounding off."""


class _TooCrowded(Exception):
    """More points are on the margin than the space can hold."""


@dataclass
class _Schedule:
    """The whole problem shares this schedule of σ, and its budget of steps, with its parts."""

    C: float
    gentlest: float
    sharpest: float
    cell: float
    """Points of the zone in one cell of this side share a row."""
    cancel: Event | None
    progress_before: float
    steps_left: int = _STEPS_IN_ALL
    crowded_failures: int = 0
    share: float = 0.0
    ended_on_face: bool = False

    def announce(self, sigma: float) -> None:
        """Report how far σ has risen, on a logarithmic scale."""
        self.share = max(self.share, math.log(sigma / self.gentlest) / math.log(self.sharpest / self.gentlest))
        report(self.cancel, self.progress_before + (1 - self.progress_before) * self.share)


class _Start(NamedTuple):
    """A run can start from any h = Σ β Φ(x) and b, and from signed multipliers that need not be that β."""

    beta: Floats
    b: float
    centre: Floats
    width: float
    """The residuals have still to change by about this much, and the zone should be about as wide."""
    progress: float = 0.0
    """The search for this start has reported so much."""


def minimise(run: ActiveSet, space: KernelSpace, warm: bool) -> Answer | None:
    """Solve `run`'s problem, or return None on failure. `warm` starts from the run's h, if that is near enough."""
    y, C, count = run.y, run.C, len(run.y)
    ends = C * run.pulls
    box, sigma = (np.minimum(ends, 0), np.maximum(ends, 0)), min(C / 2, 100 / count / space.largest)
    start = (_warm_start(run, space) if warm else None) or _cold_start(run, space)
    centre, levels = clip(start.centre, *box), y * run.targets
    K = space.matrix.small if space.width else None
    if K is not None and (found := pivot(K, levels, *box, centre, start.b if run.free else None)):
        return Answer(np.abs(found[0]), found[1], True)
    sigma = max(sigma, min(peak(np.abs(centre)) / start.width, _FIRST_SIGMA / space.largest))
    sharpest = min(_SHARPEST / space.largest, C / _NARROWEST)
    if not 0 < (sigma := min(sigma, sharpest / 2)) < math.inf:
        return None
    schedule = _Schedule(C, sigma, sharpest, _FIRST_CELL * space.width, run.cancel, start.progress)
    method = _AugmentedLagrangian(schedule, space, *box, levels, 0.0 if run.free else None)
    method.start(start.beta, start.b, centre)
    method.offer = lambda beta, b: run.offer(lambda: (space.sum(beta(), None, run.cancel).h, b), False)
    try:
        method.solve(sigma)
    except (_TooCrowded, np.linalg.LinAlgError):
        return None
    finally:
        report(run.cancel, None)
    return Answer(np.abs(method.centre), method.b, schedule.ended_on_face)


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
    """In many dimensions, start by pairs. In one or two, a Gaussian has a cheaper guess.

    That gives each point the α that would put it on the margin if its neighbours were all like it.
    """
    beta = np.zeros(len(run.y))
    if space.points.shape[1] > 2 and len(beta) > _FEW_FOR_PAIRS:
        beta, b, violation = start_by_pairs(run, space)
        return _Start(beta, b, beta, min(max(violation, 1e-4), _FIRST_WIDTH), PAIRS_SHARE)
    if space.width:
        beta = run.y * clip(run.targets / space.matrix.times(np.ones(len(beta)), run.cancel), 0.0, run.caps())
    return _Start(beta, 0.0, beta, _FIRST_WIDTH)


_Point = tuple[Floats, float, Floats]
"""An iterate is β, b and g, where h = Σ β Φ(x), and g = levels - h - b at the points."""


class _AugmentedLagrangian:
    """One run solves the problem with `low` ≤ β ≤ `high`, and Σβ = `balance` if the offset is free."""

    def __init__(
        self, schedule: _Schedule, space: KernelSpace, low: Floats, high: Floats, levels: Floats, balance: float | None
    ) -> None:
        self.schedule, self.space, self.levels, self.balance = schedule, space, levels, balance
        self.low, self.high = low, high
        self.offer: Callable[[Callable[[], Floats], float], None]
        """This takes each step's β, which is worked out only if it is wanted, and b."""

    def start(self, beta: Floats, b: float, centre: Floats, sides: Floats | None = None) -> None:
        self.beta, self.b, self.centre = beta, b, centre
        self.g = self.levels - b - self.space.matrix.times(beta, self.schedule.cancel)
        self.sides = sides
        """A point's side is -1 below the zone, 0 in it and 1 above it, at the end of the last round."""

    def solve(self, sigma: float, is_part: bool = False) -> bool:
        """Leave β in `centre`, and return whether the method got to the end."""
        schedule, caution, violation, tried = self.schedule, 1.5, math.inf, None
        for _ in range(_ROUNDS):
            schedule.announce(sigma)
            g = self.g
            exact = self._round(sigma, is_part)
            if self.space.rounding(self.centre, 0)[0] > MAX_VALUE_ERROR:
                return False  # α has grown past what any certificate allows
            if self.sides is None:
                if schedule.steps_left <= 0 or is_part:  # a part that fails may have lost points that it needs
                    return False
                sigma /= _SHARPENING
                continue
            last, violation = violation, math.inf
            if exact:
                # Every step has added its rounding to g.
                self.start(self.centre, self.b, self.centre, self.sides)
                if (key := self.sides.tobytes()) != tried and self._jump_to_face((self.sides == 0).nonzero()[0]):
                    return True
                tried, violation = key, peak(kkt_violation(self.centre, self.g, self.low, self.high))
            if violation <= _RESIDUAL or last / 2 < violation <= 100 * _RESIDUAL:
                return True
            sigma = min(sigma * _SHARPENING, schedule.sharpest)
            if len(g) > _FEW_POINTS:
                moves = np.abs(self.g - g)
                near = (self.sides == 0) | (np.abs(self.g) <= caution * (moves + moves.mean()))
                if 0 < np.count_nonzero(near) < len(near) / 2:
                    if self._solve_part(near, sigma):
                        return True
                    caution *= 3
        return False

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
        self.b, self.centre, self.schedule.ended_on_face = b, centre, True
        return True

    def _solve_part(self, chosen: Mask, sigma: float) -> bool:
        """Solve for these points while the others keep their α. Return whether that solves the whole."""
        assert self.sides is not None
        space, near, beta = self.space, chosen.nonzero()[0], self.centre * ~chosen
        levels = self.levels[near] - space.matrix.times(beta, self.schedule.cancel)[near]
        balance = None if self.balance is None else self.balance - beta.sum()
        part = _AugmentedLagrangian(
            self.schedule, space.restricted(near), self.low[near], self.high[near], levels, balance
        )
        part.start(self.beta[near], self.b, self.centre[near], self.sides[near])

        def merged(own: Floats) -> Floats:
            beta[near] = own
            return beta.copy()

        part.offer = lambda own, b: self.offer(lambda: merged(own()), b)
        if not part.solve(sigma, is_part=True):
            return False
        beta = merged(part.centre)
        self.start(beta, part.b, beta)
        solved = peak(kkt_violation(beta, self.g, self.low, self.high)[~chosen]) <= _RESIDUAL
        self.schedule.ended_on_face &= solved
        return solved

    def _round(self, sigma: float, is_part: bool) -> bool:
        """Minimise at this σ, roughly while much is changing. Return whether the minimum is exact.

        If σ is too sharp for that, `sides` is left as None.
        """
        schedule, low, high, centre = self.schedule, self.low, self.high, self.centre
        loose = centre + sigma * self.g
        clipped = clip(loose, low, high)
        # The first step keeps the last round's sides, which say more than its own starting point does.
        inherited, most = self.sides is not None, 0
        sides, self.sides = np.sign(loose - clipped) if self.sides is None else self.sides, None
        for _ in range(min(_STEPS_IN_A_ROUND, schedule.steps_left)):
            check(schedule.cancel)
            schedule.steps_left -= 1
            self.offer(lambda: self.beta, self.b)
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
                slope = self.beta.dot(values) + (self.balance or 0) * shift + clipped.dot(change)
                t = _step_length(slope, direction.dot(values), loose, clipped, far_clipped, sigma, change)
                if t < (0.5 if inherited else 1):
                    beta, b, g = self.beta + t * direction, self.b + t * shift, self.g + t * change
                    far = centre + sigma * g
                    far_clipped = clip(far, low, high)
                    sides = np.sign(far - far_clipped)
                    crossed = np.count_nonzero(sides != before)
            self.beta, self.b, self.g = beta, b, g
            inherited, most, loose, clipped = False, max(most, int(crossed)), far, far_clipped
            if not most and not exact and sigma > min(1 / self.space.largest, 100 * schedule.C):
                schedule.cell /= 2  # the zone is not narrowing, so its points will need rows of their own
            if t > 0.5 and crossed <= _CALM * most and sigma < schedule.sharpest:
                self.centre, self.sides = clipped, sides
                return False
        # A part that fails may only have lost points that it needs.
        schedule.crowded_failures += int(not is_part and np.count_nonzero(sides == 0) > self.space.capacity)
        if schedule.crowded_failures > 1:
            raise _TooCrowded
        return False

    def _nearest_to_zone(self, beyond: Floats, beta: Floats) -> Indices:
        """Return the point that a free offset brings into an empty zone first, or none if β is balanced already."""
        if self.balance is None or abs(excess := beta.sum() - self.balance) <= 8 * EPSILON * np.abs(beta).sum():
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
            self.schedule.cell /= math.sqrt(2)
        base[zone] += ((beta[heads] - loose[heads]) / sizes)[groups.group_of]
        return (beta, b, g), base

    def _newton(self, beta: Floats, heads: Indices, wanted: Floats | float, ridge: Floats | float) -> _Point:
        """Add to `beta`, at the heads, the δ that makes their g equal to `wanted` + ridge·δ."""
        space, cancel = self.space, self.schedule.cancel
        g = self.g - space.matrix.times(beta - self.beta, cancel)
        if not len(heads):
            return beta, self.b, g
        rest = None if self.balance is None else self.balance - np.add.reduce(beta)
        change, shift = space.solve(heads, ridge, g[heads] - wanted, rest, cancel)
        beta[heads] += change
        return beta, self.b + shift, g - shift - space.matrix.product(heads, change, cancel, keep=True)

    def _groups(self, zone: Indices, sigma: float) -> Groups | None:
        """Group the points of the zone, if that makes Newton's system much smaller, or small enough."""
        space = self.space
        if len(zone) > min(_SMALL_ZONE, space.capacity) and space.width:
            side = self.schedule.cell if sigma < _EXACT_SIGMA else 1e-9 * space.width
            most = space.capacity if sigma < _EXACT_SIGMA else math.inf
            groups = Groups.by_cell(space.points, zone, side)
            while len(groups.heads) > most:
                groups = Groups.by_cell(space.points, zone, side := side * 1.5)
            if len(groups.heads) <= space.capacity and (
                len(groups.heads) < 0.7 * len(zone) or len(zone) > space.capacity
            ):
                return groups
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
