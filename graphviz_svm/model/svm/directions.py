"""A direction of feature space, together with an SVM's h, spans a plane in which the points can be drawn."""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.functions import Function, KernelExpansion, PolynomialFunction
from graphviz_svm.model.svm.kernels import RBF, gram
from graphviz_svm.model.svm.monomials import evaluate, feature_scales, monomials
from graphviz_svm.model.svm.solution import Solution

Direction = tuple[Floats, Floats]
"""A direction is the vector Σ gⱼ Φ(zⱼ), given as its places zⱼ and its weights gⱼ."""

_LEAST_SQUARE = 1e-9  # of a direction's part at right angles to h, as a share of the terms that it is summed from


class Across(NamedTuple):
    """The unit vector e = v − lean·h/‖h‖ is at right angles to h."""

    function: Function
    """This is v·Φ(x)."""
    lean: float
    direction: Direction
    """This is v."""


def across(solution: Solution, direction: Direction) -> Across | None:
    """Return the direction's part at right angles to h, or None if rounding is all there is of it. h must not be 0.

    A polynomial's features are added up before they are squared. Far from the origin, its Gram matrix would lose
    twice as many digits.
    """
    (places, weights), kernel = direction, solution.problem.kernel
    zero = np.zeros(places.shape[1])
    lean = float(weights @ (solution.decision_function(places) - solution.offset)) / solution.norm
    if isinstance(kernel, RBF):
        matrix = gram(kernel, places, places)
        length = _length_across(weights @ matrix @ weights, lean, np.abs(weights) @ matrix @ np.abs(weights))
        if not length:
            return None
        unit = places, weights / length
        return Across(KernelExpansion(kernel, *unit, 0.0, zero), lean / length, unit)
    terms = monomials(kernel, places.shape[1])
    scales = feature_scales(kernel, terms)
    features = evaluate(terms, places) * scales[:, None]
    vector = features @ weights
    length = _length_across(vector @ vector, lean, np.abs(vector) @ np.abs(features) @ np.abs(weights))
    if not length:
        return None
    function = PolynomialFunction(terms, scales * (vector / length), 0.0, zero)
    return Across(function, lean / length, (places, weights / length))


def _length_across(square: Floats, lean: float, size: Floats) -> float:
    """Return √(square − lean²), or 0 if that is lost in the rounding of terms of this size."""
    rest = float(square) - lean * lean
    return math.sqrt(rest) if rest > _LEAST_SQUARE * float(size) else 0.0
