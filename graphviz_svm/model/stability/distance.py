"""The distance between two solved SVMs is ‖h - h′‖. It comes with an estimate of its rounding error.

‖h‖² - 2⟨h, h′⟩ + ‖h′‖² loses the small difference that is wanted, so the difference is always taken first:
of the weight vectors where the features are explicit, and of the multipliers otherwise.
"""

import math
from decimal import Decimal, localcontext
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.svm.functions import PolynomialFunction
from graphviz_svm.model.svm.kernel_sums import kernel_sum
from graphviz_svm.model.svm.kernels import RBF, feature_radius
from graphviz_svm.model.svm.monomials import Monomial, feature_scales, monomials, recentre
from graphviz_svm.model.svm.solution import Problem, Solution

_TOLERANCE = 1e-6


class Distance(NamedTuple):
    value: float
    error: float

    @staticmethod
    def from_square(square: float, rounding: float) -> "Distance":
        """Take the root of a square that has this rounding error. One that is lost in its rounding gives 0."""
        value = math.sqrt(square) if square > rounding else 0.0
        return Distance(value, rounding / (value + math.sqrt(rounding)) if rounding else 0.0)

    def times(self, factor: float) -> "Distance":
        return Distance(factor * self.value, factor * self.error)

    def holds_for(self, solution: Solution) -> bool:
        """Say whether it is good to six digits of itself, of ‖h‖, or of the least move that matters to the margins."""
        radius = sample_radius(solution.problem) or 1.0
        return self.error <= _TOLERANCE * max(self.value, solution.norm, min(solution.problem.C * radius, 1 / radius))


def sample_radius(problem: Problem) -> float:
    """Return the largest √k(x, x) of a training point."""
    return feature_radius(problem.kernel, float(np.hypot.reduce(problem.X, axis=1, initial=0).max()))


def distance(first: Solution, second: Solution, missing: int | None = None) -> Distance:
    """Return ‖h - h′‖ for two SVMs with the same kernel and points, except that `second` lacks the point `missing`."""
    with np.errstate(all="ignore"):
        if (one := _weights(first)) and (other := _weights(second)):
            return Distance(math.hypot(*(one[0] - other[0])), one[1] + other[1])
        problem, theirs = first.problem, second.alpha * second.problem.y
        change = first.alpha * problem.y - (theirs if missing is None else np.insert(theirs, missing, 0))
        # Multipliers at one place can be huge and cancel, so they are added up before anything is squared.
        places, place_of = np.unique(problem.X[change != 0], axis=0, return_inverse=True)
        change = np.bincount(place_of.ravel(), change[change != 0]).astype(float)
        if not (size := float(np.abs(change).max(initial=0))):
            return Distance(0.0, 0.0)
        change /= size  # its square may be beyond a double's range
        square = float(change @ kernel_sum(problem.kernel, places, change, places))
        unit = Distance.from_square(square, 4 * EPSILON * float(np.square(sample_radius(problem)) * (change @ change)))
        return unit.times(size)


def _weights(solution: Solution) -> tuple[Floats, float] | None:
    """Return h in explicit features and its rounding error, or None if h is known only through the kernel."""
    kernel, function = solution.problem.kernel, solution.function
    if solution.weights is not None:
        return solution.weights, EPSILON * solution.norm
    if isinstance(kernel, RBF) or not isinstance(function, PolynomialFunction):
        return None
    terms = monomials(kernel, solution.problem.X.shape[1])
    known = dict(zip(function.terms, function.coefficients.tolist(), strict=True))
    sizes = {term: abs(value) for term, value in known.items()}
    if function.centre.any() or function.unit != 1 or () not in known:
        known[()] = known.get((), 0.0) + function.constant - solution.offset
        sizes[()] = abs(function.constant) + abs(solution.offset)
        known = _about_zero(known, function.centre, function.unit)
        sizes = _about_zero(sizes, -np.abs(function.centre), function.unit)
    if solution.problem.offset is None:
        known[()] = sizes[()] = 0.0  # Σαy = 0 leaves h no constant part
    scales = feature_scales(kernel, terms)
    weights, errors = (np.array([table.get(term, 0.0) for term in terms]) / scales for table in (known, sizes))
    return weights, EPSILON * math.hypot(*errors)


def _about_zero(polynomial: dict[Monomial, float], centre: Floats, unit: float) -> dict[Monomial, float]:
    """Rewrite a polynomial in (x - centre) / unit as one in x."""
    if not centre.any() and unit == 1:
        return polynomial
    with localcontext(prec=60):
        step = 1 / Decimal(unit)
        exact = {term: Decimal(value) for term, value in polynomial.items()}
        moved = recentre(exact, [-Decimal(place) * step for place in centre.tolist()], step)
    return {term: float(value) for term, value in moved.items()}
