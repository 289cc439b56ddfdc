"""This module writes the boundary of a linear or polynomial SVM as an equation.

It has as many digits as it takes to give f to four, and is left out beyond 100 terms or where double precision is too
few.
"""

import math
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal, localcontext

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.functions import PolynomialFunction
from graphviz_svm.model.svm.kernels import Polynomial
from graphviz_svm.model.svm.monomials import Monomial, evaluate, recentre
from graphviz_svm.model.svm.preparation import Transform
from graphviz_svm.model.svm.solution import Solution

_USUAL_DIGITS = 6
_MOST_TERMS = 100
_TOLERANCE = 1e-4  # of f at the points, or of 1 where f is smaller


def boundary_equation(solution: Solution) -> str | None:
    """Return f(x) = 0 in x, or in x1, x2 and so on, with as many digits as it takes to give f at the points.

    There is none for another kernel, for a constant f, or where the terms cancel beyond double precision.
    """
    function, X = solution.function, solution.problem.X
    if not isinstance(solution.problem.kernel, Polynomial) or not isinstance(function, PolynomialFunction):
        return None
    names = [f"x{axis + 1}" for axis in range(X.shape[1])] if X.shape[1] > 1 else ["x"]
    return _equation(_about_zero(function), X, solution, names)


def own_units_equation(solution: Solution, transform: Transform, X: Floats, names: Sequence[str]) -> str | None:
    """Return f(x) = 0 in the named columns of the points `X`, which the SVM saw through `transform`.

    There is none for an RBF kernel, nor for a polynomial of principal components.
    """
    components = transform.components
    if solution.weights is not None:
        w, b = solution.weights, solution.offset
        if components is not None:
            w = w @ components.directions
            b -= float(w @ components.mean)
        scaled: dict[Monomial, Decimal] = {(axis,): Decimal(weight) for axis, weight in enumerate(w.tolist())}
        scaled[()] = Decimal(b)
    elif isinstance(solution.function, PolynomialFunction) and components is None:
        scaled = _about_zero(solution.function)
    else:
        return None
    if len(scaled) > _MOST_TERMS:
        return None
    with localcontext(prec=60):
        one = [Decimal(value) for value in transform.one.tolist()]
        centred = {term: value / math.prod(one[axis] for axis in term) for term, value in scaled.items()}
        exact = recentre(centred, [-Decimal(value) for value in transform.zero.tolist()], Decimal(1))
    return _equation(exact, X, solution, [name if name.isidentifier() else f"[{name}]" for name in names])


def _equation(exact: dict[Monomial, Decimal], X: Floats, solution: Solution, names: Sequence[str]) -> str | None:
    terms = tuple(sorted(exact, key=lambda term: (-len(term), term)))
    with np.errstate(all="ignore"):
        table, coefficients = evaluate(terms, X), np.array([float(exact[term]) for term in terms])
        coefficients[np.abs(coefficients) * np.abs(table).max(axis=1) <= max(solution.h_rounding, 1e-11)] = 0
        for digits in range(_USUAL_DIGITS, 18):
            rounded = [float(f"{value:.{digits}g}") for value in coefficients]
            if (np.abs(rounded @ table - solution.values) <= _TOLERANCE * np.maximum(abs(solution.values), 1)).all():
                kept = {term: value for term, value in zip(terms, rounded, strict=True) if value}
                return _written(kept, digits, names) if any(kept) else None
    return None


def _about_zero(function: PolynomialFunction) -> dict[Monomial, Decimal]:
    with localcontext(prec=60):
        own = dict(zip(function.terms, map(Decimal, function.coefficients.tolist()), strict=True))
        own[()] = own.get((), Decimal()) + Decimal(function.constant)
        unit = Decimal(function.unit)
        return recentre(own, [-Decimal(value) / unit for value in function.centre.tolist()], 1 / unit)


def _written(polynomial: dict[Monomial, float], digits: int, names: Sequence[str]) -> str:
    words = []
    for term, value in polynomial.items():
        words += ["-" if value < 0 else "+", f"{abs(value):.{digits}g}"]
        words += (names[axis] + (f"^{power}" if power > 1 else "") for axis, power in Counter(term).items())
    return f"{words[0].strip('+')}{' '.join(words[1:])} = 0"
