"""A deviation is true minus empirical clipped risk. It is measured under a rule, at fixed offsets, and over samples.

The family is b + h_b, with Lemma 3.2's pseudometric. For the least 0–1 error it is b + the standard h, with |b₁ −
b₂|/γ.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.stability.bounds import Bounds
from graphviz_svm.model.stability.covering import covering_number
from graphviz_svm.model.stability.risk_curve import empirical_risk
from graphviz_svm.model.stability.rules import Rule, Trained, train
from graphviz_svm.model.stability.true_risk import TrueRisk
from graphviz_svm.model.svm.kernels import Kernel
from graphviz_svm.model.svm.solution import Problem, Solution, shifted
from graphviz_svm.model.svm.solve import solve_problem

PROBES = 21
"""Each trial is measured at no more than this many offsets of the net."""
_RUNGS, _LARGEST_EXTRA = 5, 256


class Net(NamedTuple):
    """This is a smallest ε-net of U_λ = [−limit, limit]. Its centres are evenly spaced."""

    limit: float
    size: float

    def centres(self, most: int) -> Floats:
        """Return all the centres, or if they are more than `most`, that many spread evenly among them."""
        count = int(min(self.size, most))
        indices = np.floor((np.arange(count) + 0.5) * (self.size / count))
        return self.limit * ((2 * indices + 1) / self.size - 1)


class Measured(NamedTuple):
    offset: float
    true: float
    empirical: float
    error: float
    """The true risk may be off by this much."""

    @property
    def deviation(self) -> float:
        return self.true - self.empirical


@dataclass(frozen=True)
class Learner:
    """A learner is an SVM with a rule for its offset, and the loss that it is judged by. λ and γ are positive."""

    kernel: Kernel
    lam: float
    K: float
    origin: tuple[float, ...]
    rule: Rule
    clip: float

    @property
    def limit(self) -> float:
        return 1 + self.K / math.sqrt(self.lam)

    @property
    def bounds(self) -> Bounds:
        return Bounds(self.lam, self.K, self.clip)

    @property
    def keeps_h(self) -> bool:
        """Say whether the family is Remark 2.5's, b + the standard h, and not b + h_b."""
        return self.rule.name == "least-error"

    @property
    def in_family(self) -> bool:
        """Say whether the rule's b is always in U_λ, as Theorems 2.4 and 2.8 need."""
        return self.rule.name != "fixed" or abs(self.rule.offset) <= self.limit

    def net(self, epsilon: float) -> Net:
        if self.keeps_h:  # d = |b₁ − b₂|/γ
            return Net(self.limit, max(1.0, float(np.ceil(self.limit / (self.clip * epsilon) * (1 - 1e-15)))))
        return Net(self.limit, float(covering_number(epsilon, self.limit - 1, self.clip)))

    def train(self, X: Floats, y: Floats, warm: Trained | None, cancel: Event | None) -> Trained:
        return train(Problem(X - self.origin, y, self.kernel, self.lam, None), self.rule, self.limit, warm, cancel)

    def measure(self, solution: Solution, truth: TrueRisk, values: Floats | None = None) -> Measured | None:
        """Measure the true and the empirical risk, or return None for a solve that is not certified.

        The `values` are those of `truth.at_nodes`, if they are known.
        """
        if not (function := solution.function) or not solution.sound:
            return None
        values = truth.at_nodes(function) if values is None else values
        true, error = truth.risk_and_error(values, self.clip)
        return Measured(solution.offset, true, self._empirical(solution), error)

    def deviations(self, solution: Solution, offsets: Floats, truth: TrueRisk, cancel: Event | None) -> Iterator[float]:
        """Yield the deviation of the family's member at each offset on this sample, or NaN where a solve fails."""
        assert solution.function is not None
        if self.keeps_h:
            at_nodes = truth.at_nodes(solution.function)
            for offset in offsets.tolist():
                check(cancel)
                true = truth.risk(at_nodes + (offset - solution.offset), self.clip)
                yield true - self._empirical(shifted(solution, offset))
            return
        for offset in offsets.tolist():
            solution = solve_problem(solution.problem._replace(offset=offset), solution, cancel)
            if solution.function is None or solution.status != "optimal":
                yield math.nan
            else:
                yield truth.risk(truth.at_nodes(solution.function), self.clip) - self._empirical(solution)

    def _empirical(self, solution: Solution) -> float:
        return float(empirical_risk(solution.margins, self.clip))


def ladder(size: int) -> tuple[int, ...]:
    """Return sample sizes that double, with `size` among them. Larger ones are used only while they are quick."""
    up = min(_RUNGS - 1, max(0, math.floor(math.log2(_LARGEST_EXTRA / size))))
    return tuple(round(size * 2.0**power) for power in range(up - _RUNGS + 1, up + 1))


class Trial(NamedTuple):
    measured: Floats
    """Each of the (sizes, 4) rows has the fields of `Measured`, for a new sample of one size of the ladder."""
    fixed: Floats
    """The sample of the chosen size has these deviations at the probed offsets."""


def trial(
    learner: Learner,
    distribution: Distribution,
    truth: TrueRisk,
    size: int,
    offsets: Floats,
    rng: Generator,
    cancel: Event | None,
) -> Trial | None:
    """Train and measure on a new sample of each size of the ladder. Return None if any solve cannot be certified."""
    rows, fixed = [], np.zeros(0)
    for count in ladder(size):
        solution = learner.train(*distribution.sample(count, rng), None, cancel).solution
        if (measured := learner.measure(solution, truth)) is None:
            return None
        rows.append(measured)
        if count == size:
            fixed = np.fromiter(learner.deviations(solution, offsets, truth, cancel), float)
    return Trial(np.array(rows), fixed) if np.isfinite(fixed).all() else None


@dataclass(frozen=True, eq=False)
class Tally:
    """A tally holds the absolute deviations of the trials so far."""

    by_size: Floats
    """The shape is (trials, sizes), with a column for each size of the ladder."""
    chosen: Floats
    """These (trials,) deviations are at the chosen size."""
    fixed: Floats
    """The shape is (trials, offsets), with a column for each probed offset."""
    risk: float
    """The true risk at the chosen size has this mean."""
    error: float
    """A true risk at the chosen size is off by at most this much."""
    left_out: int

    @staticmethod
    def of(trials: Sequence[Trial | None], size: int) -> "Tally | None":
        """Gather the trials, or return None while none has succeeded."""
        kept = [each for each in trials if each is not None]
        if not kept:
            return None
        _, true, empirical, errors = np.array([each.measured for each in kept]).transpose(2, 0, 1)
        sizes, rung = np.abs(true - empirical), ladder(size).index(size)
        fixed = np.abs([each.fixed for each in kept])
        risk, error = float(true[:, rung].mean()), float(errors[:, rung].max())
        return Tally(sizes, sizes[:, rung], fixed, risk, error, len(trials) - len(kept))
