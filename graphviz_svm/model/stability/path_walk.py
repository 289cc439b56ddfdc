"""Follow the SVM's solution as the offset b, or the cost C, rises.

While each point stays clear of the margin (α = 0), on it, or bound (α = C), both h and α are linear in b and in
C. The walk goes from one change of these sets to the next. The margin points are kept linearly independent: when one
arrives that depends on them, α jumps along the dependence, which leaves h as it is, until some point can be let go.
Ties are taken one at a time in steps of length zero, least index first.
"""

from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.model.arrays import EPSILON, Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.active_set import Sets
from graphviz_svm.model.svm.feature_space import FeatureSpace
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.svm.space import Face, clip

MAX_ENTRIES = 20_000_000
"""A path's breakpoints times its points may be at most this."""
_NEGLIGIBLE = 1e-11  # a change of f, or of α as a share of the largest
_SAME_PLACE = 1e-13


class PathTooLong(ValueError):
    """The path has too many breakpoints, for this many points, to be kept in memory."""


class PathLost(Exception):
    """Rounding has thrown the walk off the path."""


@dataclass
class Knot:
    """A knot is a breakpoint. Its α and its sets are those of the piece that starts here."""

    place: float
    h: Floats
    shortfall: Floats
    """The shortfall is 1 - yf at each point."""
    arriving: Floats
    """The piece before ends with this α."""
    alpha: Floats
    side: NDArray[Any]
    """The side is 1 for a clear point, 0 for one on the margin and -1 for a bound one."""

    @property
    def sets(self) -> Sets:
        return Sets(np.flatnonzero(self.side == 0), self.side < 0)


class Walk:
    """A walk starts from a certified solution. Use it inside `space.arithmetic()`."""

    def __init__(self, start: Solution, space: FeatureSpace | KernelSpace, in_cost: bool, cancel: Event | None) -> None:
        assert start.warm_start is not None
        problem, (margin, bound) = start.problem, start.warm_start.sets
        self._space, self._in_cost, self._cancel = space, in_cost, cancel
        self._y, self._C, self._free = problem.y, problem.C, problem.offset is None
        self._place = problem.C if in_cost else start.offset
        self._margin: list[int] = margin.tolist()
        self._side = np.where(bound, -1.0, 1.0)
        self._side[margin] = 0
        self._alpha = start.alpha.copy()
        self._bound_sum = space.sum(self._y * bound, None, cancel)
        self._zero = np.zeros_like(self._bound_sum.h)
        self._sizes = np.abs(space.features).max(axis=1) if isinstance(space, FeatureSpace) else 0.0
        offset = problem.offset or 0.0
        face = self._face(
            margin, self._C * self._bound_sum.h, self._y[margin] - offset, -self._C * self._y[bound].sum()
        )
        self._h, self._shortfall = face.h, 1 - self._y * (space.values(face.h) + face.b + offset)

    def to(self, end: float) -> list[Knot]:
        count, stalls = len(self._y), 0
        knots = [Knot(self._place, self._h, self._shortfall, self._alpha.copy(), self._alpha, self._side)]
        while self._place < end:
            check(self._cancel)
            last = knots[-1]
            last.side = self._side.astype(np.int8)
            last.alpha = last.arriving if (last.arriving == self._alpha).all() else self._alpha.copy()
            point, rising = self._advance(end)
            scale = self._place if self._in_cost else 1 + abs(self._place)
            if self._place - last.place > _SAME_PLACE * scale or point is None:
                knots.append(Knot(self._place, self._h, self._shortfall, self._alpha.copy(), self._alpha, self._side))
                stalls = 0
            elif (stalls := stalls + 1) > 100 + 20 * count:
                raise PathLost
            if len(knots) * count > MAX_ENTRIES:
                raise PathTooLong(f"The exact path of {count:,} points has too many breakpoints to follow.")
            if len(knots) > 1000 + 200 * count:
                raise PathLost
            if point is not None and self._side[point]:
                self._hold(point)
            elif point is not None:
                self._let_go(point, rising)
        return knots

    def _face(self, margin: Indices, bound_sum: Floats, targets: Floats, balance: float) -> Face:
        try:
            return self._space.face(margin, bound_sum, targets, balance if self._free else None, self._cancel)
        except np.linalg.LinAlgError:
            raise PathLost from None

    def _advance(self, end: float) -> tuple[int | None, bool]:
        """Go on to the next change of the sets. Return the point that changes, and whether its α meets C."""
        space, y, side, margin = self._space, self._y, self._side, np.array(self._margin, dtype=np.intp)
        if self._in_cost:
            signs = y * (side < 0)
            self._bound_sum = space.sum(signs, self._bound_sum, self._cancel)
            face = self._face(margin, self._bound_sum.h, np.zeros(len(margin)), -signs.sum())
            shift, growth = face.b, 1.0
        else:
            face = self._face(margin, self._zero, np.full(len(margin), -1.0), 0.0)
            shift, growth = 1.0, 0.0
        drift = -y * (space.values(face.h) + shift)
        noise = space.rounding(face.h, abs(shift))[1] + 4 * np.abs(drift[margin]).max(initial=0)
        if not noise < np.inf:
            raise PathLost

        # A point counts only if it would be noticeably wrong by the end, so that rounding alone changes no set.
        left = end - self._place
        speed, room = side * drift, np.maximum(-side * self._shortfall, 0)
        times = np.where((speed > noise) & (speed * left > room + _NEGLIGIBLE), room / speed, np.inf)
        rates, alpha = y[margin] * face.beta, self._alpha[margin]
        least = _NEGLIGIBLE * max(np.abs(rates).max(initial=0), growth)
        rising = rates - growth > least
        times[margin] = np.where(
            rising, (self._C - alpha) / (rates - growth), np.where(rates < -least, alpha / -rates, np.inf)
        )
        point = int(times.argmin())
        step = min(float(times[point]), left)

        self._place = end if step == left else min(self._place + step, end)
        self._h, self._shortfall = self._h + step * face.h, self._shortfall + step * drift
        if self._in_cost:
            self._C = self._alpha[side < 0] = self._place
        self._alpha[margin] = clip(alpha + step * rates, 0, self._C)
        if self._place == end:
            return None, False
        return point, not side[point] and bool(rising[self._margin.index(point)])

    def _let_go(self, point: int, bound: bool) -> None:
        self._margin.remove(point)
        self._side[point], self._alpha[point] = (-1, self._C) if bound else (1, 0)

    def _hold(self, point: int) -> None:
        space, y, margin = self._space, self._y, np.array(self._margin, dtype=np.intp)
        # How h and the margin's α answer when this point's α moves into the box and the margin points stay there.
        unit = np.zeros(len(y))
        unit[point] = sign = self._side[point] * y[point]
        own = space.sum(unit, None, self._cancel).h
        face = self._face(margin, own, np.zeros(len(margin)), -sign)
        spread = 1 + face.beta @ face.beta
        if isinstance(space, FeatureSpace):
            # Feature by feature, for their sizes can differ by many orders.
            dependent = bool((np.abs(face.h) <= 64 * EPSILON * spread**0.5 * self._sizes).all())
        else:
            dependent = sign * (space.values(face.h)[point] + face.b) <= 4 * EPSILON * spread * space.largest
        inwards, self._side[point] = self._side[point], 0
        self._margin.append(point)
        if not dependent:
            return
        members, rates = np.append(margin, point), np.append(y[margin] * face.beta, inwards)
        alpha = self._alpha[members]
        times = np.where(rates > 0, self._C - alpha, alpha) / np.abs(rates)
        times[np.abs(rates) <= _NEGLIGIBLE * spread**0.5] = np.inf
        first = np.lexsort((members, times))[0]
        self._alpha[members] = (alpha + times[first] * rates).clip(0, self._C)
        if isinstance(space, KernelSpace):
            self._h = self._h + times[first] * face.h
            self._shortfall = self._shortfall - times[first] * y * (space.values(face.h) + face.b)
        self._let_go(int(members[first]), rates[first] > 0)
