"""Stochastic subgradient descent, for the linear kernel and a soft margin.

    minimise  J(w, b) = λ‖w‖² + (1/n) Σ sᵢ max(0, 1 − yᵢ(w·xᵢ + b))

From w = 0 and b = 0, each step draws one point and shrinks w by the factor 1 − 2λη. If the point's y·f was below 1,
it also adds η s y x to w, and η s y to b. The rate η is constant, or decays as 1/√step.
"""

import math
from dataclasses import dataclass
from threading import Event
from typing import Literal

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.functions import Function, PolynomialFunction
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.training.run import MOST_STEPS, Ending, Run

SEED = 0
_SETTLED = 0.05  # a run has settled if its last quarter stays within this share of the least objective
_LARGEST = 1e100  # of ‖w‖, so that its square and its product with any coordinate stay finite
_BLOCK = 60_000  # entries, which stay in the processor's cache


@dataclass(frozen=True, eq=False)
class SgdRun(Run):
    """Its objective is J."""

    lines: Floats
    """Each row is w and then b, at the start and after each step."""
    drawn: Indices
    rates: Floats
    margins: Floats
    """Each step has the point that it drew, its η, and that point's y·f before it."""

    def trend(self, least: float) -> Literal["settled", "slow", "noisy"]:
        """Tell a rate that is too small from one that is too large, by the last two quarters of the run."""
        quarter = self.length // 4
        earlier, last = self.objective[-2 * quarter : -quarter], self.objective[-quarter:]
        if last.max() <= (1 + _SETTLED) * least:
            return "settled"
        falling, stalled = earlier.mean() - last.mean() > 2 * last.std(), np.ptp(last) < (last.min() - least) / 2
        return "slow" if falling or stalled else "noisy"

    def function(self, step: int) -> Function:
        weights, offset = self.lines[step, :-1], float(self.lines[step, -1])
        return PolynomialFunction(((0,), (1,))[: len(weights)], weights, offset, np.zeros(len(weights)))


def sgd(problem: Problem, rate: float, decay: bool, cancel: Event | None = None) -> SgdRun:
    """Run on points with one or two coordinates. The draws depend only on how many points there are."""
    X, y, _, lam, *_ = problem
    count, dimension = X.shape
    weights = np.ones(count) if problem.sample_weight is None else problem.sample_weight
    drawn = np.random.default_rng(SEED).integers(count, size=MOST_STEPS)
    rates = rate / np.sqrt(np.arange(1, MOST_STEPS + 1)) if decay else np.full(MOST_STEPS, rate)
    signed = y[:, None] * np.c_[X, np.zeros((count, 2 - dimension)), np.ones(count)]
    w1 = w2 = b = 0.0
    lines, margins = [(w1, w2, b)], []
    for (yx1, yx2, label), weight, eta in zip(
        signed[drawn].tolist(), weights[drawn].tolist(), rates.tolist(), strict=True
    ):
        margin = w1 * yx1 + w2 * yx2 + b * label
        shrink, push = 1 - 2 * lam * eta, eta * weight if margin < 1 else 0.0
        w1, w2, b = shrink * w1 + push * yx1, shrink * w2 + push * yx2, b + push * label
        if math.hypot(w1, w2) > _LARGEST:
            break
        lines.append((w1, w2, b))
        margins.append(margin)
    path, length = np.array(lines), len(margins)
    objective = lam * np.square(path[:, :2]).sum(axis=1) + _mean_losses(path, signed, weights, cancel)
    ending: Ending = "capped" if length == MOST_STEPS else "overflow"
    path = path[:, [*range(dimension), 2]]
    return SgdRun(problem, objective, ending, path, drawn[:length], rates[:length], np.array(margins))


def _mean_losses(lines: Floats, signed: Floats, weights: Floats, cancel: Event | None) -> Floats:
    """Return the mean weighted hinge loss of each (w, b), given each point's y·(x, 1)."""
    losses, rows = np.empty(len(lines)), max(1, _BLOCK // len(signed))
    left, right = np.c_[-lines, np.ones(len(lines))], np.vstack([signed.T, np.ones(len(signed))])
    for start in range(0, len(lines), rows):
        check(cancel)
        shortfall = left[start : start + rows] @ right
        losses[start : start + rows] = np.maximum(shortfall, 0, out=shortfall) @ weights
    return losses / len(signed)
