"""Equation (13) of the stability paper bounds how far the fixed-offset SVM moves when one point is left out.

If the other points keep their weight 1/n, which is the same C, h moves by at most K/(2λn). With the weight 1/(n - 1)
that is false, and twice as much is sharp.

A point with α = 0 needs no refit. Up to 2,500 points, each other α follows its exact path to 0 (`unlearning.py`), and
failures are solved separately. A move is right to about 1e-6 of the largest of itself, ‖h‖ and min(CK, 1/K).
"""

from collections.abc import Callable, Iterator
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import EPSILON, Floats, Indices, as_number
from graphviz_svm.model.stability.distance import Distance, distance
from graphviz_svm.model.stability.unlearning import unlearn
from graphviz_svm.model.svm.functions import Function, KernelExpansion, PolynomialFunction
from graphviz_svm.model.svm.kernels import RBF, Kernel, Linear, gram
from graphviz_svm.model.svm.monomials import evaluate, feature_scales, monomial_count, monomials
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve, solve_problem

_MAX_GRAM_POINTS = 2500  # their Gram matrix takes 50 MB
_BATCH_ENTRIES = 400_000
_MAX_FEATURES = 100
_LINEAR = Linear()


class Refit(NamedTuple):
    """A refit is the SVM without one point. If that cannot be certified it has no function, and its move is NaN."""

    row: int
    function: Function | None
    move: float
    """The move is ‖h - h without the point‖."""
    change: Function | None = None
    """The change is the function less the whole sample's. It is given where it has far fewer terms."""


_Measured = Iterator[tuple[Function, Distance, Function | None]]


def leave_one_out(
    X: ArrayLike, y: ArrayLike, kernel: Kernel = _LINEAR, lam: float = 0.01, offset: float = 0.0
) -> Floats:
    """Return ‖h - h without point i‖ in the kernel's norm, for each of the (n, d) points `X` with labels `y` of ±1.

    The offset is fixed and the other points keep their weight 1/n, so each move is at most K/(2λn), where K is the
    largest √k(x, x). `lam=0` is the hard margin, which has no such bound. Raises `ValueError` if there is no
    solution, or if double precision cannot certify one.
    """
    whole = solve(X, y, kernel, lam, as_number(offset, "offset"))
    if whole.status == "not_separable":
        raise ValueError(f"these points have no hard margin at the offset {whole.offset:g}: use a lam above 0")
    advice = "cannot be certified in double precision: use a larger lam, or centre and scale X"
    if whole.status != "optimal":
        raise ValueError(f"the SVM on all the points {advice}")
    moves = np.zeros(len(whole.alpha))
    for refit in refits(whole, whole, np.arange(len(moves)), None):
        if refit.function is None:
            raise ValueError(f"the move without the point at index {refit.row} {advice}")
        moves[refit.row] = refit.move
    return moves


def reweighted(problem: Problem) -> Problem:
    """Give all n points the weight 1/(n - 1). Leaving one out of that at the same C is the paper's convention."""
    count = len(problem.y)
    return problem._replace(lam=problem.lam * (count - 1) / count) if count > 1 else problem


def without(problem: Problem, row: int) -> Problem:
    """Return the problem of the other points, at the same C."""
    count = len(problem.y)
    X, y = np.delete(problem.X, row, axis=0), np.delete(problem.y, row)
    return problem._replace(X=X, y=y, lam=problem.lam * count / (count - 1))


def refits(whole: Solution, base: Solution, rows: Indices, cancel: Event | None) -> Iterator[Refit]:
    """Leave each of `rows` out of `base`, and measure from `whole`. The quickest come first.

    Both are optimal at one fixed offset. `base` is `whole` itself, or the solution of its `reweighted` problem.
    """
    problem = base.problem
    if len(problem.y) == 1:
        yield Refit(0, PolynomialFunction((), np.zeros(0), base.offset, np.zeros(problem.X.shape[1])), whole.norm)
        return
    idle, rows = rows[base.alpha[rows] == 0], rows[base.alpha[rows] > 0]
    if len(idle):
        shift = Distance(0.0, 0.0) if base is whole else distance(whole, base)
        shared = _checked(0, base.function, shift, whole)
        yield from (shared._replace(row=row) for row in idle.tolist())
    left = rows.tolist()
    if left and problem.lam and len(problem.y) <= _MAX_GRAM_POINTS:
        left = []
        for refit in _together(whole, base, rows, cancel):
            if refit.function is None:
                left.append(refit.row)
            else:
                yield refit
    for row in left:
        part = solve_problem(without(problem, row), base, cancel)
        if part.status == "optimal":
            yield _checked(row, part.function, distance(whole, part, row), whole)
        else:
            yield Refit(row, None, np.nan)


def _checked(row: int, function: Function | None, move: Distance, whole: Solution) -> Refit:
    return Refit(row, function, move.value) if move.holds_for(whole) else Refit(row, None, np.nan)


def _together(whole: Solution, base: Solution, rows: Indices, cancel: Event | None) -> Iterator[Refit]:
    X, y, kernel = base.problem[:3]
    assert base.warm_start is not None
    with np.errstate(all="ignore"):
        matrix = gram(kernel, X, X)
    measure = _measure(whole, matrix)
    size = max(1, _BATCH_ENTRIES // (len(y) + len(base.warm_start.sets.margin) ** 2))
    for start in range(0, len(rows), size):
        batch = rows[start : start + size]
        alpha, certain = unlearn(base, matrix, batch, cancel)
        yield from (Refit(row, None, np.nan) for row in batch[~certain].tolist())
        for row, (function, move, change) in zip(batch[certain].tolist(), measure(alpha[certain] * y), strict=True):
            yield _checked(row, function, move, whole)._replace(change=change)


def _measure(whole: Solution, matrix: Floats) -> Callable[[Floats], _Measured]:
    """Return a map from rows of signed multipliers to each one's function, distance and change from `whole`."""
    X, y, kernel = whole.problem[:3]
    centre, largest, own = np.zeros(X.shape[1]), float(matrix.diagonal().max()), whole.alpha * y
    unit = float(whole.alpha.max()) or 1.0  # the square of an α may be beyond a double's range

    def expansion(beta: Floats, constant: float) -> Function:
        return KernelExpansion(kernel, X[beta != 0], beta[beta != 0], constant, centre)

    def by_kernel(betas: Floats) -> _Measured:
        changes = (betas - own) / unit
        squares = ((changes @ matrix) * changes).sum(axis=1)
        roundings = 4 * EPSILON * largest * (changes * changes).sum(axis=1)
        for beta, square, rounding in zip(betas, squares.tolist(), roundings.tolist(), strict=True):
            yield (
                expansion(beta, whole.offset),
                Distance.from_square(square, rounding).times(unit),
                expansion(beta - own, 0.0),
            )

    if isinstance(kernel, RBF) or monomial_count(kernel, X.shape[1]) > _MAX_FEATURES:
        return by_kernel
    terms = monomials(kernel, X.shape[1])

    def by_features(betas: Floats) -> _Measured:
        scales = feature_scales(kernel, terms)
        features, changes = evaluate(terms, X).T * scales, betas - own
        moves = np.hypot.reduce(changes @ features, axis=1, initial=0)
        errors = 4 * EPSILON * largest**0.5 * np.abs(changes).sum(axis=1)
        for weights, move, error in zip(betas @ features, moves.tolist(), errors.tolist(), strict=True):
            yield PolynomialFunction(terms, weights * scales, whole.offset, centre), Distance(move, error), None

    return by_features
