"""The least-norm α, where several give the same solution.

The solver's α is a vertex: of four points that limit a margin equally, it may use two. The least-norm α is the
one that does not depend on the order of the points, and it treats alike the points that are alike.
"""

from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.kernels import RBF, Linear, Polynomial
from graphviz_svm.model.svm.monomials import evaluate, monomials
from graphviz_svm.model.svm.solution import Solution

_ON_MARGIN = 1e-9
_NEWTON_STEPS = 100


def on_margin(solution: Solution) -> Mask:
    """The points with yf = 1."""
    return np.abs(solution.problem.y * solution.values - 1) <= _ON_MARGIN


def least_norm_alpha(solution: Solution, cancel: Event | None = None) -> tuple[Floats, bool]:
    """The optimal α of least Euclidean norm, and whether the margin points leave any choice."""
    X, y, kernel, _, offset = solution.problem
    if solution.status != "optimal" or solution.warm_start is None:
        return solution.alpha, False
    tied = np.flatnonzero(on_margin(solution))
    if len(tied) <= len(solution.warm_start.sets.margin):
        return solution.alpha, False
    alpha = solution.alpha.copy()
    if isinstance(kernel, RBF):
        # Distinct places have independent features, so only repeated points can share.
        group = np.unique(X[tied], axis=0, return_inverse=True)[1].ravel()
        sizes = np.bincount(group)
        alpha[tied] = (np.bincount(group, alpha[tied]) / sizes)[group]
        return alpha, bool((sizes[group] > 1)[alpha[tied] > 0].any())
    basis = _constraints(kernel, X[tied], offset is None) * y[tied, None]
    if basis.shape[1] == len(tied) or not (scale := alpha[tied].max()):
        return alpha, False
    shares = _project(basis, alpha[tied] / scale, solution.problem.C / scale, cancel)
    alpha[tied] = np.where(shares > 1e-11, np.minimum(scale * shares, solution.problem.C), 0)
    return alpha, bool(np.abs(alpha - solution.alpha).max() > 1e-9 * scale)


def _constraints(kernel: Linear | Polynomial, points: Floats, free: bool) -> Floats:
    """Orthonormal columns that span the values of the features (and of a free offset) at these points."""
    if kernel.coef0 or (free and kernel.degree == 1):
        points = points - points[0]  # all polynomials up to the degree are in the span, wherever it is measured from
    sizes = np.abs(points).max(axis=0)
    table = evaluate(monomials(kernel, points.shape[1]), points / np.where(sizes > 0, sizes, 1)).T
    left, values, _ = np.linalg.svd(np.c_[table, np.full(len(points), float(free))], full_matrices=False)
    return left[:, values > 1e-11 * values[0]]


def _project(basis: Floats, alpha: Floats, C: float, cancel: Event | None) -> Floats:
    """Minimise ‖a‖ with basisᵀa = basisᵀalpha and 0 ≤ a ≤ C: Newton's method on the dual, where a = clip(basis ν)."""
    wanted = alpha @ basis
    level = basis @ wanted
    for _ in range(_NEWTON_STEPS):
        check(cancel)
        found = level.clip(0, C)
        missing = wanted - found @ basis
        if np.abs(missing).max(initial=0) <= 1e-13 * np.linalg.norm(alpha):
            return found
        loose = basis[(level >= 0) & (level <= C)]
        step = np.linalg.solve(loose.T @ loose + 1e-10 * np.eye(len(wanted)), missing)
        change, goal = basis @ step, wanted @ step
        t = 1.0
        while t > 1e-20 and (level + t * change).clip(0, C) @ change > goal + 1e-3 * (missing @ step):
            t /= 2
        level = level + t * change
    return alpha
