"""A primal active-set method solves the problem

    minimise  ½‖h‖² + C Σ sᵢ max(0, rᵢ),     rᵢ = 1 - yᵢ(h(xᵢ) + b),     b free or fixed.

Each point is clear of the margin (α = 0), held on it (r = 0), or bound (α = Cs). For given sets the objective is a
quadratic, whose minimiser is the *face*. A step goes towards the face, with an exact line search across the
hinges that it meets, and holds the point at which it stops. At the face, a held point whose α is outside [0, Cs]
is let go. When there is none, the KKT conditions hold.

The code uses only what floats and Decimals share, so the same method runs in both.

J. Nocedal and S. J. Wright, "Numerical Optimization", second edition (2006), section 16.5, have the method for
constraints. Here those are hinges, which a step may cross.

Tiny shifts of the margins, which are removed afterwards, break ties.
"""

import math
from collections.abc import Callable
from enum import Enum, auto
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.rounding import MISFIT
from graphviz_svm.model.svm.space import Face, Number, Numbers, Space, Sum, peak

STEPS = 32
"""So many steps, of this method or another, cost about as much as a whole solve from cold."""
FEW_WRONG = 3
"""This method puts so many points right sooner than one that moves many at once."""
_CLEAR, _HELD, _BOUND = 1, 0, -1  # so that side · r > 0 is a point on the wrong side
_MAX_STALLS = 4  # steps of length zero in a row, before ties are broken
_NEAR = 1e-6  # a residual whose sign an approximate start may have got wrong
_COLD_REACH = 3  # the largest |h| at a cold start, in margins
_ROUNDING = 1e-14  # in a proof of overlap, a smaller share of a sum is 0
_CLEARLY = 1e-9  # and a larger share is surely not
_MAX_JUMP = 1e6  # a warm start that lands further than this from the margins is worse than none


class Sets(NamedTuple):
    """The sets say which points are held on the margin and which are bound. That is all that a warm start needs."""

    margin: Indices
    bound: Mask


class Outcome(Enum):
    OPTIMAL = auto()
    NOT_SEPARABLE = auto()
    STUCK = auto()
    """Rounding keeps the method from making progress."""
    UNFINISHED = auto()


class ActiveSet:
    """This is one run of the method. Use it inside `space.arithmetic()`. Any weights must be positive."""

    def __init__(
        self, space: Space, y: Floats, C: float, weights: Floats | None, offset: float | None, cancel: Event | None
    ) -> None:
        self.space, self.cancel = space, cancel
        self.hard, self.free = math.isinf(C), offset is None
        self.C = space.hard_C if self.hard else space.number(C)
        self.offset = space.number(offset or 0.0)
        self.y = space.numbers(y)
        self.weights = None if weights is None or self.hard else space.numbers(weights)
        self.pulls = self.y if self.weights is None else self.y * self.weights
        """A bound point has αy = C times this."""
        self.targets = 1 - self.y * self.offset
        """The residuals are r = targets - y(h + b), where b is the free offset or 0."""
        self._targets = self.targets
        self._perturbations = list(space.perturbations)
        self._stalls, self._unbound = 0, False
        self.wrong = 0
        """The last face had this many points on the wrong side, or else this many with α outside its bounds."""
        self._visits: dict[frozenset[int], int] = {}
        self.bound_sum: Sum | None = None
        """This is Σ sy Φ(x) over the bound points."""
        self.offer: Callable[[Callable[[], tuple[Numbers, Number]], bool], None] = lambda iterate, now: None
        """Every long loop offers its h and free offset to this, which asks for them now and then, or else `now`."""
        self.margin: list[int] = []
        self.side = np.empty_like(self.y)
        self.h: Numbers
        self.r: Numbers
        self.face: Face
        """This is the last face that was solved."""
        self.face_values: Numbers
        """The last face's h has these values at the points."""
        self.rounding: tuple[Number, Number]
        """These are the likely rounding error in its residuals, and a safe ceiling for it."""

    @property
    def sets(self) -> Sets:
        return Sets(np.array(self.margin, dtype=np.intp), self.side < 0)

    def iterate(self) -> tuple[Numbers, Number]:
        """Return the present h and free offset."""
        return self.h, (self.y[0] * (self._targets[0] - self.r[0]) - self.space.values(self.h)[0]) * self.free

    def caps(self, among: Indices | list[int] | slice = slice(None)) -> Number | Numbers:
        """Return the upper bounds on these points' α, as one number if there are no weights."""
        return self.C if self.weights is None else self.C * self.weights[among]

    def box(self) -> tuple[Floats, Floats]:
        """Return the lower and upper bounds on β = αy."""
        ends = self.C * self.pulls
        return np.minimum(ends, 0), np.maximum(ends, 0)

    def start_cold(self) -> None:
        """Start from the difference of the class means, scaled to put the points near the margins."""
        positive = self.y > 0
        counts = [abs(self.pulls @ members) or 1 for members in (positive, ~positive)]
        h = self.space.sum(self.pulls / np.where(positive, *counts), None, self.cancel).h
        values = self.space.values(h)
        scale, largest = self.C * min(counts), peak(np.abs(values))
        if largest * scale > _COLD_REACH:
            scale = _COLD_REACH / largest
        self.h, self.r = h * scale, self._targets - self.y * values * scale
        self.margin = []
        self.side[:] = _sides(self.r > 0)
        if self.free:
            self._best_offset()

    def start_from(self, sets: Sets, earlier: Face | None = None) -> Outcome:
        """Jump to the face of these sets, whatever problem they came from, or else start cold.

        `earlier` is their face in that problem. If it still fits them, as when only C has changed, step from there.
        """
        self.margin = sets.margin.tolist()
        self.side[:] = _sides(sets.bound)
        self.side[sets.margin] = _HELD
        if self.free and not self.margin:
            self.start_cold()  # which holds a point, to fix b
        if solved := self._solve_face():
            r, wrong = solved
            if self._proves_overlap():
                return Outcome.NOT_SEPARABLE
            if len(wrong) and earlier is not None and self._stand_on(earlier):
                self._line_search(r, wrong)
                return Outcome.UNFINISHED
            if len(wrong) == 0 or peak(np.abs(r)) < _MAX_JUMP * (1 + float(abs(self.offset))):
                self.h, self.r = self.face.h, r
                if len(wrong):
                    self.side[wrong] *= -1
                return Outcome.UNFINISHED if len(wrong) or self._release() else Outcome.OPTIMAL
        self.start_cold()
        return Outcome.UNFINISHED

    def start_near(self, h: Numbers, b: Number, sets: Sets) -> None:
        """Start from an h and a free offset that nearly fit these sets. The first face takes up the difference."""
        self.restart()
        self.h, self.r = h, self.targets - self.y * (self.space.values(h) + b)
        self.side[:] = _sides((self.r >= _NEAR) | (sets.bound & (self.r > -_NEAR)))
        self.margin, self.side[sets.margin] = sets.margin.tolist(), _HELD
        if self.free and not self.margin:
            self._best_offset()

    def _stand_on(self, face: Face) -> bool:
        """Move to this h and b if that leaves every point on its side, and return whether it does."""
        r = self._targets - self.y * (self.space.values(face.h) + face.b * self.free)
        tolerance = self.space.rounding(face.h, 1 + abs(face.b))[1]
        if fits := bool(peak(np.abs(r[self.margin])) <= tolerance and peak(self.side * r) <= tolerance):
            self.h, self.r = face.h, r
        return fits

    def run(self, steps: int) -> Outcome:
        """Take up to this many steps."""
        for _ in range(steps):
            check(self.cancel)
            self.offer(self.iterate, False)
            solved = self._solve_face()
            if solved is None:
                return Outcome.STUCK
            r, wrong = solved
            if self._proves_overlap():
                return Outcome.NOT_SEPARABLE
            if len(wrong):
                self._line_search(r, wrong)
            else:
                self.h, self.r = self.face.h, r
                if not self._release():
                    if self._targets is self.targets:
                        return Outcome.OPTIMAL
                    # The sets that solve the perturbed problem solve the true one, or nearly.
                    self._targets = self.targets
                    if (outcome := self.start_from(self.sets)) is not Outcome.UNFINISHED:
                        return outcome
            if self._stalls > _MAX_STALLS and not self._break_ties():
                return Outcome.STUCK
        return Outcome.UNFINISHED

    def adopt(self, alpha: Numbers, b: Number) -> None:
        """Take multipliers and a free offset from elsewhere, as if they were the last face."""
        self.side[:] = np.where(alpha <= 0, _CLEAR, np.where(alpha < self.caps(), _HELD, _BOUND))
        self.margin, beta = np.flatnonzero(self.side == _HELD).tolist(), alpha * self.y
        self.h = self.space.sum(beta, None, self.cancel).h
        self._take_face(Face(self.h, b, beta[self.margin]))
        self.r = self.targets - self.y * (self.face_values + b)
        self.restart()

    def restart(self) -> None:
        """Forget the ties that were met and broken so far."""
        self._targets, self._perturbations, self._stalls = self.targets, list(self.space.perturbations), 0
        self._visits.clear()

    def settle(self) -> bool:
        """After a run that did not finish, make `face` and `r` belong to the present sets and the true problem."""
        self._targets = self.targets
        if solved := self._solve_face():
            self.h, self.r = self.face.h, solved[0]
        return solved is not None

    def _solve_face(self) -> tuple[Numbers, Indices] | None:
        """Return the face's residuals and the points on the wrong side there, or None if there is no face."""
        margin = np.array(self.margin, dtype=np.intp)
        if len(margin) > self.space.capacity + self.free:
            return None
        signs = self.pulls * (self.side < 0)
        self.bound_sum = self.space.sum(signs, self.bound_sum, self.cancel)
        balance = -self.C * np.add.reduce(signs) if self.free else None
        try:
            targets = self.y[margin] * self._targets[margin]
            self._take_face(self.space.face(margin, self.C * self.bound_sum.h, targets, balance, self.cancel))
        except np.linalg.LinAlgError:
            return None
        r = self._targets - self.y * (self.face_values + self.face.b if self.free else self.face_values)
        tolerance = self.rounding[1] + MISFIT * peak(np.abs(r[margin]))
        if not tolerance < math.inf:
            return None
        wrong = (self.side * r > tolerance).nonzero()[0]
        self.wrong = len(wrong)
        return r, wrong

    def _take_face(self, face: Face) -> None:
        self.face, self.rounding = face, self.space.rounding(face.h, 1 + abs(face.b) + abs(self.offset))
        self.face_values = self.space.values(face.h)

    def _line_search(self, r: Numbers, wrong: Indices) -> None:
        """Minimise exactly on the segment from the present h (t = 0) to the face (t = 1)."""
        side = self.side[wrong]
        room = np.maximum(-side * self.r[wrong], 0)
        speed = side * r[wrong] + room
        times = room / speed
        order = times.argsort()
        times = times[order]
        direction = self.face.h - self.h
        # The slope is -(1 - t)·curvature, and each hinge that is passed adds Cs·speed to it.
        curvature = self.space.square(direction)
        added = np.add.accumulate((self.caps(wrong) * speed)[order])
        # A slope that is zero but for rounding stops the step: a shorter one is always safe.
        rising = added >= (1 - times) * curvature * (1 - self.space.relative_tolerance)
        passed = int(rising.argmax()) if rising[-1] else len(times)
        if passed and (passed == len(times) or added[passed - 1] > (1 - times[passed]) * curvature):
            t = max(1 - added[passed - 1] / curvature, times[passed - 1])
        else:
            t = times[passed]
            self.margin.append(int(wrong[order[passed]]))
            self.side[self.margin[-1]] = _HELD
        if passed:
            self.side[wrong[order[:passed]]] *= -1
        move = t * (r - self.r)
        self._stalls = self._stalls + 1 if peak(np.abs(move[wrong])) <= self.space.relative_tolerance else 0
        self.h, self.r = self.h + t * direction, self.r + move

    def _release(self) -> bool:
        """At the face: let go of the held point whose α is furthest outside [0, Cs], if there is one."""
        if self.hard and self._unbind_touching():
            return True
        if not self.margin:
            return False
        alpha = self.y.take(self.margin) * self.face.beta
        excess = np.maximum(-alpha, alpha - self.caps(self.margin))
        worst = int(excess.argmax())
        if excess[worst] <= 0:
            return False
        if self.weights is None:
            scale = self.C if self.side[self.side.argmin()] < 0 else peak(np.abs(alpha))
        else:
            scale = max(self.C * peak(self.weights * (self.side < 0)), peak(np.abs(alpha)))
        if excess[worst] <= self.space.relative_tolerance * scale:
            return False
        self.wrong = int(np.count_nonzero(excess > 0))
        # In exact arithmetic no face is reached twice, so coming back again and again is a cycle.
        held = frozenset(self.margin)
        self._visits[held] = self._visits.get(held, 0) + 1
        if self._visits[held] > _MAX_STALLS:
            self._stalls = _MAX_STALLS + 1
        self.side[self.margin.pop(worst)] = _CLEAR if alpha[worst] < 0 else _BOUND
        if self.free and not self.margin:
            self._best_offset()
        return True

    def _unbind_touching(self) -> bool:
        """Clear the bound points if their slack is only rounding, as at the very last offset with a hard margin."""
        bound = self.side < 0
        if not bound.any() or self.r[bound].max() > self.rounding[1] or self._unbound:
            return False
        self.side[bound], self._unbound = _CLEAR, True
        return True

    def _best_offset(self) -> None:
        """With no point held, nothing fixes b: move it to a best place for this h, which holds one point."""
        shifts = self.y * self.r
        order, first, _ = best_shifts(shifts, self.y, self.weights, 0)
        held = int(order[first])
        self.side[:] = self.y
        self.side[order[first + 1 :]] *= -1
        self.side[held], self.margin = _HELD, [held]
        self.r = self.r - self.y * shifts[held]

    def _break_ties(self) -> bool:
        """Move each point's margin a little away from it, by different amounts, so that no two hinges coincide."""
        if not self._perturbations:
            return False
        amounts = self._perturbations.pop(0) * np.random.default_rng(0).uniform(1, 2, len(self.y))
        perturbation = self.side * self.space.numbers(amounts)
        self._targets, self.r = self._targets - perturbation, self.r - perturbation
        self._stalls = 0
        self._visits.clear()
        return True

    def _proves_overlap(self) -> bool:
        """Apply Farkas' lemma: no hard margin exists if some α ≥ 0 has Σ αy Φ(x) = 0 and Σ α(1 - yb) > 0."""
        if not self.hard or not (bound := self.side < 0).any():
            return False
        alpha = bound.astype(float)
        held = np.asarray(self.y[self.margin] * self.face.beta / self.C, dtype=float)
        if held.min(initial=0) < -_CLEARLY * np.abs(held).max(initial=1):
            return False
        alpha[self.margin] = np.where(held > _ROUNDING * held.max(initial=1), held, 0)
        y, offset, total = np.asarray(self.y, dtype=float), float(self.offset), alpha.sum()
        balanced = not self.free or abs(alpha @ y) <= _ROUNDING * total
        gains = alpha @ (1 - y * offset) > _CLEARLY * total * (1 + abs(offset))
        return balanced and gains and self.space.cancels(alpha * y)


def _sides(bound: Mask) -> Indices:
    """Return each point's side if none is held. On a mask with no pattern, `np.where` is far slower."""
    return _CLEAR + (_BOUND - _CLEAR) * bound


def best_shifts(shifts: Numbers, y: Numbers, weights: Numbers | None, tie: Number) -> tuple[Indices, int, int]:
    """Return an order of the points' hinges in b, and the places in it between which the loss is least.

    There the negative points to the left weigh as much as the positive ones to the right, to within the share `tie`.
    """
    if weights is None:
        positives = int(np.count_nonzero(y > 0))
        return shifts.argpartition((positives - 1, positives)), positives - 1, positives
    order = shifts.argsort()
    positive, weights = y[order] > 0, weights[order]
    left, right = (weights * ~positive).cumsum()[:-1], (weights * positive)[::-1].cumsum()[-2::-1]
    return order, int(np.count_nonzero(left < right * (1 - tie))), int(np.count_nonzero(left <= right * (1 + tie)))
