"""Sequential minimal optimisation (Platt 1998), with the maximal violating pair (Keerthi et al. 2001).

    maximise  W(α) = Σ αᵢ − ½‖h‖²    where h = Σ αᵢyᵢk(xᵢ, ·),  Σ αᵢyᵢ = 0  and  0 ≤ αᵢ ≤ Cᵢ

From α = 0, each step adds t to yᵢαᵢ and takes t from yⱼαⱼ. With uᵢ = yᵢ − h(xᵢ), W is largest at
t = (uᵢ − uⱼ) / (kᵢᵢ + kⱼⱼ − 2kᵢⱼ), which is then clipped to the room that the two have within their bounds.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.cancel import check, report
from graphviz_svm.model.svm.functions import Function, KernelExpansion, PolynomialFunction
from graphviz_svm.model.svm.gram_matrix import GramMatrix
from graphviz_svm.model.svm.kernels import RBF, Linear, gram
from graphviz_svm.model.svm.monomials import evaluate, feature_scales, monomials
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.training.run import MOST_STEPS, Ending, Run

TOLERANCE = 1e-3
"""The run ends when no pair has a larger uᵢ − uⱼ. It is LIBSVM's default."""
_TIE = 1e-12  # values this near are equal, so that rounding does not choose another pair than a hand would
_MOST_KEPT = 4_000_000  # entries of the kernel's rows


class Step(NamedTuple):
    pair: tuple[int, int]
    """These are i and j. Each of the next three fields has a value for either."""
    u: tuple[float, float]
    before: tuple[float, float]
    after: tuple[float, float]
    """These two are the pair's α."""
    curvature: float
    """This is kᵢᵢ + kⱼⱼ − 2kᵢⱼ."""
    wanted: float
    room: float
    picked: bool
    """The caller chose the pair."""

    @property
    def t(self) -> float:
        return min(self.wanted, self.room)

    @property
    def clipped(self) -> bool:
        return self.wanted > self.room * (1 + _TIE)


@dataclass(frozen=True, eq=False)
class SmoRun(Run):
    """Its objective is the primal one, ½‖h‖² + Σ Cᵢξᵢ.

    With a hard margin that is ½‖h‖² once f is scaled to a least y·f of 1, and infinite until f separates the classes.
    """

    dual: Floats
    steps: tuple[Step, ...]
    offsets: Floats
    """These are b, at the start and after each step, for x measured from `centre`."""
    centre: Floats

    @cached_property
    def largest_alpha(self) -> float:
        return max((max(step.after) for step in self.steps), default=0.0)

    def least(self, exact: Solution) -> float:
        return exact.objective / (2 * self.problem.lam) if self.problem.lam else exact.objective

    def gap(self, step: int) -> float:
        """Return the share of the primal objective by which the dual is below it, after so many steps."""
        return max(1 - float(self.dual[step] / self.objective[step]), 0.0)

    def at_rest(self, step: int) -> bool:
        """Say whether the run has converged with this step, and that was too small to see."""
        return self.ending == "converged" and step == self.length and self.steps[-1].t < self.largest_alpha / 100

    def picked(self, step: int) -> int:
        """Count the steps, up to this one, in which a picked pair moved."""
        return sum(each.picked and each.t > 0 for each in self.steps[:step])

    def alpha(self, step: int) -> Floats:
        """Return α after so many steps."""
        alpha = np.zeros(len(self.problem.y))
        for taken in self.steps[:step]:
            alpha[taken.pair[0]], alpha[taken.pair[1]] = taken.after
        return alpha

    def function(self, step: int) -> Function:
        X, y, kernel, *_ = self.problem
        rows = np.flatnonzero(alpha := self.alpha(step))
        sources, pushes, offset = X[rows] - self.centre, (alpha * y)[rows], float(self.offsets[step])
        if isinstance(kernel, RBF) and len(rows):
            return KernelExpansion(kernel, sources, pushes, offset, self.centre)
        kernel = Linear() if isinstance(kernel, RBF) else kernel  # h = 0 in any kernel
        terms = monomials(kernel, X.shape[1])
        features = evaluate(terms, sources)
        sums = features @ pushes
        sums[np.abs(sums) <= _TIE * (np.abs(features) @ alpha[rows])] = 0  # or rounding would draw a boundary
        return PolynomialFunction(terms, feature_scales(kernel, terms) ** 2 * sums, offset, self.centre)

    def u(self, step: int) -> tuple[float, float]:
        """Return the uᵢ and uⱼ from which this step, counted from 1, was worked out, with x measured from 0."""
        first, second = self.steps[step - 1].u
        return first - self._h_at_centre(step - 1), second - self._h_at_centre(step - 1)

    def offset(self, step: int) -> float:
        """Return b after so many steps, with x measured from 0."""
        return float(self.offsets[step]) - self._h_at_centre(step)

    def _h_at_centre(self, step: int) -> float:
        return float(self.function(step).gradient() @ self.centre) if self.centre.any() else 0.0


@np.errstate(all="ignore")
def smo(problem: Problem, picks: Mapping[int, tuple[int, int]], cancel: Event | None = None) -> SmoRun:
    """Run on points of both classes. `picks` has the caller's own pair for any step, counted from 1."""
    X, y, kernel, *_ = problem
    # Σαy = 0, so a linear kernel can measure x from any place. From among the points it keeps its digits.
    centre = X[0] if isinstance(kernel, Linear) else np.zeros(X.shape[1])
    X, caps = np.asfortranarray(X - centre), problem.caps
    farthest = X[np.square(X).sum(axis=1).argmax(), None]
    rounding = EPSILON * gram(kernel, farthest, farthest).item()

    whole = GramMatrix(kernel, X).small

    @cache
    def kept_row(index: int) -> Floats:
        return gram(kernel, X[index, None], X)[0] if whole is None else whole[index]

    # These are y·α, and its bounds. A point whose y·α cannot rise, or cannot fall, has an infinite bar.
    signed, low, high = np.zeros(len(y)), np.where(y > 0, 0, -caps), np.where(y > 0, caps, 0)
    bar_rise, bar_fall = np.where(high > 0, 0, np.inf), np.where(low < 0, 0, np.inf)
    u, total, squared_norm = y.copy(), 0.0, 0.0
    steps: list[Step] = []
    states: list[tuple[float, float, float]] = []
    ending: Ending = "capped"
    while True:
        check(cancel)
        i, j = _first_largest(u - bar_rise), _first_largest(-bar_fall - u)
        offset = (u.item(i) + u.item(j)) / 2
        states.append((_primal(problem, caps, y * (u - offset), squared_norm), total - squared_norm / 2, offset))
        if u[i] - u[j] <= TOLERANCE:
            ending = "converged"
            break
        if len(steps) == MOST_STEPS:
            break
        if picked := picks.get(len(steps) + 1):
            i, j = picked if u[picked[0]] >= u[picked[1]] else picked[::-1]
        if kept_row.cache_info().currsize * len(y) > _MOST_KEPT:
            kept_row.cache_clear()
            report(cancel, len(steps) / MOST_STEPS)
        change = kept_row(i) - kept_row(j)
        curvature, slope = max(change.item(i) - change.item(j), 0.0), u.item(i) - u.item(j)
        wanted = slope / curvature if curvature else math.inf if slope else 0.0
        rooms = high.item(i) - signed.item(i), signed.item(j) - low.item(j)
        t = min(wanted, *rooms)
        if not rounding * (total + 2 * t) < TOLERANCE:
            ending = "overflow"
            break
        before = abs(signed.item(i)), abs(signed.item(j))
        signed[i] = high[i] if rooms[0] <= t * (1 + _TIE) else signed[i] + t
        signed[j] = low[j] if rooms[1] <= t * (1 + _TIE) else signed[j] - t
        after = abs(signed.item(i)), abs(signed.item(j))
        steps.append(Step((i, j), (u.item(i), u.item(j)), before, after, curvature, wanted, min(rooms), bool(picked)))
        for moved in (i, j):
            bar_rise[moved] = 0 if signed[moved] < high[moved] else np.inf
            bar_fall[moved] = 0 if signed[moved] > low[moved] else np.inf
        u -= t * change
        total = float(signed @ y)
        squared_norm = max(total - float(signed @ u), 0.0)
    report(cancel, None)
    primal, dual, offsets = np.array(states).T
    return SmoRun(problem, primal, ending, dual, tuple(steps), offsets, centre)


def _first_largest(values: Floats) -> int:
    return int((values >= values[values.argmax()] - _TIE).argmax())


def _primal(problem: Problem, caps: Floats, shortfall: Floats, squared_norm: float) -> float:
    """Return the primal objective, given each point's 1 − y·f."""
    if problem.lam:
        return squared_norm / 2 + float(caps @ np.maximum(shortfall, 0))
    least = 1 - shortfall.item(shortfall.argmax())
    return squared_norm / 2 / least**2 if least > _TIE else math.inf
