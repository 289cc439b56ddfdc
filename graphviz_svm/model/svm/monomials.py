"""Monomials are the explicit features of the linear and polynomial kernels: k(x, z) = Σₑ cₑ xᵉ zᵉ."""

import math
from bisect import bisect_left
from collections import Counter
from decimal import Decimal
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.kernels import Linear, Polynomial

Monomial = tuple[int, ...]
"""A monomial lists the axes that are multiplied: () is 1, and (0, 0, 1) is x₁²x₂."""

Number = TypeVar("Number", float, Decimal)


def monomial_count(kernel: Linear | Polynomial, dimension: int) -> int:
    return math.comb(dimension + kernel.degree - (kernel.coef0 == 0), kernel.degree)


@lru_cache(maxsize=32)
def monomials(kernel: Linear | Polynomial, dimension: int) -> tuple[Monomial, ...]:
    lowest = 0 if kernel.coef0 else kernel.degree
    return tuple(
        term
        for degree in range(lowest, kernel.degree + 1)
        for term in combinations_with_replacement(range(dimension), degree)
    )


def coefficient(term: Monomial, degree: int, gamma: Number, coef0: Number) -> Number:
    """Return cₑ of the multinomial expansion of (gamma x·z + coef0) ** degree."""
    rest = degree - len(term)
    ways = math.factorial(degree) // math.prod(map(math.factorial, [rest, *Counter(term).values()]))
    return ways * gamma ** len(term) * (coef0**rest if rest else 1)


def feature_scales(kernel: Linear | Polynomial, terms: tuple[Monomial, ...]) -> Floats:
    """Return the factors √cₑ that turn the monomials of x into Φ(x)."""
    gamma, coef0 = np.float64(kernel.gamma), np.float64(kernel.coef0)
    return np.sqrt([coefficient(term, kernel.degree, gamma, coef0) for term in terms])


def evaluate(terms: tuple[Monomial, ...], points: NDArray[Any]) -> NDArray[Any]:
    """Return the (len(terms), n) values at (n, d) points, in the points' own number type."""
    known: dict[Monomial, Any] = {(): 1}
    table = np.empty((len(terms), len(points)), dtype=points.dtype)
    for row, term in enumerate(terms):
        table[row] = _value(term, points, known)
        known[term] = table[row]
    return table


def _value(term: Monomial, points: NDArray[Any], known: dict[Monomial, Any]) -> Any:
    if term not in known:
        known[term] = _value(term[:-1], points, known) * points[:, term[-1]]
    return known[term]


def recentre(polynomial: dict[Monomial, Decimal], centre: list[Decimal], unit: Decimal) -> dict[Monomial, Decimal]:
    """Return the same polynomial in the variable (x - centre) / unit."""
    for axis, shift in enumerate(centre):
        result: dict[Monomial, Decimal] = {}
        for term, weight in polynomial.items():
            start, power = bisect_left(term, axis), term.count(axis)
            for dropped in range(power + 1):
                part = term[:start] + term[start + dropped :]
                result[part] = result.get(part, 0) + math.comb(power, dropped) * weight
                weight *= shift
        polynomial = result
    return {term: weight * unit ** len(term) for term, weight in polynomial.items()}
