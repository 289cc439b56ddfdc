"""A classifier's true error comes from the scene's distribution, or is estimated on the points that it holds out."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.distributions.quadrature import Quadrature
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.truth import HeldOut

Decide = Callable[[Floats], Floats]
"""This maps (m, d) places in the scene's coordinates to (m,) values. Above 0 is class +1, and the rest is class −1."""

_Z = 1.96  # for 95 % confidence


class Risk(NamedTuple):
    value: float
    error: float
    """The value may be this far off: by quadrature, or for an estimate at 95 % confidence."""
    estimate: bool

    @property
    def text(self) -> str:
        value, error = 100 * self.value, 100 * self.error
        if self.estimate:
            places = 0 if error >= 1 else 1
            if error > value:  # an error is never negative
                return f"about {value:.{places}f} %, up to {value + error:.{places}f} %"
            return f"about {value:.{places}f} % ± {max(error, 0.1):.{places}f} %"
        if error >= 0.1:
            return f"{value:.1f} % ± {error:.1f} %"
        return "0 %" if value <= 1e-10 else "under 0.1 %" if value < 0.05 else f"{value:.1f} %"


class RiskEstimator(ABC):
    estimate: bool
    """This says whether the figures come from held-out points."""

    @property
    def bayes(self) -> float | None:
        """Return the least error that any classifier has, if that is known."""
        return None

    @abstractmethod
    def risk(self, decide: Decide) -> Risk:
        """Return the probability of a wrong class."""

    @abstractmethod
    def line_risks(self, normals: Floats, offsets: Floats) -> Floats:
        """Return the (k, m) risks of sign(normal·x − offset), for (k, d) normals and (k, m) offsets."""

    @abstractmethod
    def stated(self, value: float) -> Risk:
        """Return one of the `line_risks`, with its error."""

    def line_risk(self, line: Hyperplane) -> Risk:
        """Return the risk of a line that faces class +1."""
        return self.stated(float(self.line_risks(line.normal[None], np.array([[line.normal @ line.place]]))[0, 0]))


class ExactRisk(RiskEstimator):
    estimate = False

    def __init__(self, distribution: Distribution, cancel: Event | None = None) -> None:
        self.distribution = distribution
        self.quadrature = Quadrature.of(distribution, cancel)

    @property
    def bayes(self) -> float:
        return self.quadrature.bayes

    def risk(self, decide: Decide) -> Risk:
        positive = (decide(self.quadrature.nodes) > 0).astype(float)
        return Risk(*self.quadrature.mean(positive, 1 - positive), estimate=False)

    def line_risks(self, normals: Floats, offsets: Floats) -> Floats:
        return self.distribution.line_risks(normals, offsets)

    def stated(self, value: float) -> Risk:
        return Risk(value, self.distribution.line_error, estimate=False)


class HeldOutRisk(RiskEstimator):
    estimate = True

    def __init__(self, held_out: HeldOut, dimension: int) -> None:
        self.held_out, self.dimension = held_out, dimension
        self._X, self._y = held_out.places[:, :dimension], held_out.labels

    def risk(self, decide: Decide) -> Risk:
        return self.stated(float(np.mean((decide(self._X) > 0) != (self._y > 0))))

    def line_risks(self, normals: Floats, offsets: Floats) -> Floats:
        positives, negatives = self._X[self._y > 0], self._X[self._y < 0]
        wrong = np.zeros(offsets.shape)
        for row, normal in enumerate(normals):
            missed, right = (np.sort(X @ normal).searchsorted(offsets[row], "right") for X in (positives, negatives))
            wrong[row] = missed + len(negatives) - right
        return wrong / len(self._y)

    def stated(self, value: float) -> Risk:
        return estimated(value, len(self._y))


def estimated(share: float, count: int) -> Risk:
    """The error is the longer arm of Wilson's interval, which is not 0 even if none of the points is wrong."""
    pull = _Z**2 / count
    centre, half = (share + pull / 2) / (1 + pull), math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Risk(share, abs(centre - share) + half, estimate=True)


def risk_estimator(scene: Scene, context: JobContext) -> RiskEstimator | None:
    """Return None if the scene has nothing to measure against."""
    distribution, held_out = scene.truth.seen_in(scene.dimension), scene.truth.held_out
    if distribution is not None:
        return context.cache.get("exact risk", distribution, lambda: ExactRisk(distribution, context))
    if held_out is None:
        return None
    return context.cache.get("test risk", (held_out, scene.dimension), lambda: HeldOutRisk(held_out, scene.dimension))
