"""The decision function f = h + b is kept in forms that keep their digits when evaluated."""

from dataclasses import dataclass

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.kernel_sums import blocks, grid_sum, kernel_sum
from graphviz_svm.model.svm.kernels import RBF, Kernel
from graphviz_svm.model.svm.monomials import Monomial, evaluate
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR, allowance


@dataclass(frozen=True, eq=False)
class PolynomialFunction:
    """The function is constant + Σ coefficients · terms((x - centre) / unit)."""

    terms: tuple[Monomial, ...]
    coefficients: Floats
    constant: float
    centre: Floats
    unit: float = 1.0

    def __call__(self, points: Floats) -> Floats:
        values = np.empty(len(points))
        for rows in blocks(len(points), len(self.terms)):
            values[rows] = self.coefficients @ evaluate(self.terms, (points[rows] - self.centre) / self.unit)
        return values + self.constant

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Return the (len(ys), len(xs)) values of a function of two variables."""
        powers = np.array([[term.count(axis) for term in self.terms] for axis in (0, 1)])
        across = ((xs - self.centre[0]) / self.unit) ** powers[0, :, None]
        up = ((ys - self.centre[1]) / self.unit) ** powers[1, :, None]
        return (up.T * self.coefficients) @ across + self.constant

    def gradient(self) -> Floats:
        """Return the gradient at the centre: w, if the function is linear."""
        known = dict(zip(self.terms, self.coefficients.tolist(), strict=True))
        return np.array([known.get((axis,), 0.0) for axis in range(len(self.centre))]) / self.unit


@dataclass(frozen=True, eq=False)
class KernelExpansion:
    """The function is constant + Σ coefficients · k(sources, x - centre)."""

    kernel: Kernel
    sources: Floats
    coefficients: Floats
    constant: float
    centre: Floats

    def __call__(self, points: Floats) -> Floats:
        return kernel_sum(self.kernel, self.sources, self.coefficients, points - self.centre) + self.constant

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Return the (len(ys), len(xs)) values of a function of two variables."""
        if not isinstance(self.kernel, RBF):
            return self(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(len(ys), len(xs))
        values = grid_sum(self.kernel, self.sources, self.coefficients, xs - self.centre[0], ys - self.centre[1])
        values += self.constant
        return values

    def gradient(self) -> Floats:
        """Return w, if the kernel is linear."""
        return self.coefficients @ self.sources


Function = PolynomialFunction | KernelExpansion


def rounding_of(function: Function | None) -> float:
    """Return how near to a level an RBF function must be for rounding to decide on which side it is.

    Away from its points it is its constant, all over a region. A polynomial only passes through a level, and has 0.
    """
    if not isinstance(function, KernelExpansion) or not isinstance(function.kernel, RBF):
        return 0.0
    return min(float(allowance(np.abs(function.coefficients).sum() + abs(function.constant))), MAX_VALUE_ERROR)
