"""A lift gives the points one more coordinate, in which the SVM's curved boundary is a flat cut.

| Name | Coordinates | The SVM |
|---|---|---|
| bowl | x, ‖x‖² | The linear one on these, whose kernel is x·z + ‖x‖²‖z‖² |
| products | x₁², √2·x₁x₂, x₂² | The linear one on these, whose kernel is (x·z)² |
| svm | x, h(x)/‖h‖ | Any. The height is the true coordinate along its normal in feature space |
"""

import math
from dataclasses import dataclass, replace
from threading import Event
from typing import Literal

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.functions import PolynomialFunction, rounding_of
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve_or_reuse

LiftName = Literal["bowl", "products", "svm"]

FURTHEST = 1e50
"""The squares of larger coordinates are more than the solver takes."""


def _features(name: LiftName, X: Floats) -> Floats:
    if name == "bowl":
        return np.column_stack([X, np.einsum("ij,ij->i", X, X)])
    return np.c_[X[:, 0] ** 2, math.sqrt(2) * X[:, 0] * X[:, 1], X[:, 1] ** 2]


@dataclass(frozen=True, eq=False)
class Lift:
    name: LiftName
    svm: Solution
    """This is the solver's own answer, which for the first two lifts is a linear SVM on the lifted points."""
    flattened: Solution
    """This is the same SVM, for drawing. Its `function` takes the points as they were, and its problem is lifted."""

    @staticmethod
    def of(name: LiftName, problem: Problem, earlier: "Lift | None", cancel: Event | None) -> "Lift":
        """Solve the lift's SVM. Only the last lift uses the problem's kernel. `earlier` is returned if it holds."""
        dimension, before = problem.X.shape[1], earlier.svm if earlier and earlier.name == name else None
        if name != "svm":
            problem = problem._replace(X=_features(name, problem.X), kernel=Linear())
        svm = solve_or_reuse(problem, before, cancel)
        if earlier and svm is before:
            return earlier
        if name == "svm" or (w := svm.weights) is None:
            return Lift(name, svm, svm)
        if name == "bowl":
            terms = tuple((axis,) * power for power in (1, 2) for axis in range(dimension))
            coefficients = np.r_[w[:-1], np.full(dimension, w[-1])]
        else:
            terms, coefficients = ((0, 0), (0, 1), (1, 1)), w * (1, math.sqrt(2), 1)
        function = PolynomialFunction(terms, coefficients, svm.offset, np.zeros(dimension))
        return Lift(name, svm, replace(svm, function=function, warm_start=None, derived=True))

    @property
    def cuts(self) -> bool:
        """Say whether there is a plane."""
        return self.svm.status == "optimal" and not self.svm.flat

    def __call__(self, X: Floats) -> Floats:
        """Return the lifted coordinates of (m, d) places. With no plane, the SVM's own height is 0."""
        if self.name != "svm":
            return _features(self.name, X)
        if not self.cuts or self.svm.function is None:
            return np.c_[X, np.zeros(len(X))]
        with np.errstate(all="ignore"):
            heights = (self.svm.function(X) - self.svm.offset) / self.svm.norm
        return np.c_[X, np.nan_to_num(heights).clip(-1e150, 1e150)]

    def scores(self, lifted: Floats) -> Floats:
        """Return f at (…, d + 1) lifted coordinates, of which it is an affine function. There must be a plane."""
        if self.name == "svm":
            scores = lifted[..., -1] * self.svm.norm + self.svm.offset
            return np.where(np.abs(scores) <= rounding_of(self.svm.function), 0.0, scores)
        return lifted @ np.asarray(self.svm.weights) + self.svm.offset
