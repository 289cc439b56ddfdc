"""A guarantee is a bound of the stability paper that covers a rule. All are two-sided, like the measured deviations."""

from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.bounds import MAX_DELTA, Bounds
from graphviz_svm.model.stability.covering import Values
from graphviz_svm.model.stability.deviations import Learner

Equation = Literal["(6)", "(7)", "(8)"]


class Guarantee(NamedTuple):
    equation: Equation
    bounds: Bounds

    def deviation(self, n: Values, delta: float) -> Floats:
        """Return the deviation that at most a share δ of all samples exceed."""
        if self.equation == "(8)":
            return self.bounds.deviation("fixed", n, delta / 2)
        return self.bounds.deviation("closed" if self.equation == "(7)" else "inverted", n, delta)

    def first_useful(self, delta: float) -> int:
        """Return the first n at which `deviation` is below 1."""
        if self.equation == "(8)":
            return self.bounds.first_useful("fixed", delta / 2)
        return self.bounds.first_useful("closed" if self.equation == "(7)" else "inverted", delta)

    def tail(self, n: int, levels: Floats) -> Floats:
        """Return the bound on P(deviation > level). It is infinite up to K²/(λγn), where there is none."""
        epsilon = levels - self.bounds.base(n)
        beyond, tail = epsilon > 0, np.full(len(levels), np.inf)
        fixed = self.equation == "(8)"
        tail[beyond] = (1 + fixed) * self.bounds.tail("fixed" if fixed else "inverted", n, epsilon[beyond])
        return tail


def guarantees(learner: Learner, delta: float) -> list[Guarantee]:
    """Return the guarantees that hold for the learner, sharpest first."""
    equations: list[Equation] = ["(8)"] if learner.rule.name == "fixed" else []
    if learner.rule.about.bounded and learner.in_family:
        equations += ["(6)", "(7)"] if delta <= MAX_DELTA else ["(6)"]
    return [Guarantee(equation, learner.bounds) for equation in equations]
