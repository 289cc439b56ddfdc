"""Which of the stability paper's bounds cover a rule. All are two-sided, as the experiment's deviations are."""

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
        """At most a share δ of all samples deviate by more."""
        if self.equation == "(8)":
            return self.bounds.deviation("fixed", n, delta / 2)
        return self.bounds.deviation("closed" if self.equation == "(7)" else "inverted", n, delta)

    def first_useful(self, delta: float) -> int:
        """The first n at which `deviation` is below 1."""
        if self.equation == "(8)":
            return self.bounds.first_useful("fixed", delta / 2)
        return self.bounds.first_useful("closed" if self.equation == "(7)" else "inverted", delta)

    def tail(self, n: int, levels: Floats) -> Floats:
        """The bound on P(deviation > level). It is infinite up to K²/(λγn), where there is none."""
        epsilon = levels - self.bounds.base(n)
        beyond, tail = epsilon > 0, np.full(len(levels), np.inf)
        fixed = self.equation == "(8)"
        tail[beyond] = (1 + fixed) * self.bounds.tail("fixed" if fixed else "inverted", n, epsilon[beyond])
        return tail


def guarantees(learner: Learner, delta: float) -> list[Guarantee]:
    """Those that hold, sharpest first."""
    equations: list[Equation] = ["(8)"] if learner.rule.name == "fixed" else []
    if learner.rule.about.bounded and learner.in_family:
        equations += ["(6)", "(7)"] if delta <= MAX_DELTA else ["(6)"]
    return [Guarantee(equation, learner.bounds) for equation in equations]
