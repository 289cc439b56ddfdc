"""Where several α give the same solution, this module finds the one of least norm.

The solver's α is a vertex: of four points that limit a margin equally, it may use two. The least-norm α is the
one that does not depend on the order of the points, and it treats alike the points that are alike. With weights s
the norm is that of α/√s, so a point of weight 2 has the α of two copies of it.
"""

from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.kernels import RBF, Linear, Polynomial
from graphviz_svm.model.svm.monomials import evaluate, monomials
from graphviz_svm.model.svm.solution import Solution

_SAME_ALPHA = 1e-9  # as a share of the largest on the margin
_NEWTON_STEPS = 100  # at most, in the search for the least norm


def least_norm_alpha(solution: Solution, cancel: Event | None = None) -> tuple[Floats, bool]:
    """Return the optimal α of least Euclidean norm, and whether any other α is optimal too."""
    X, y, kernel, lam, offset, weights = solution.problem
    if solution.part is not None:
        alpha, caps = solution.alpha.copy(), solution.problem.caps
        alpha[caps > 0], chosen = least_norm_alpha(solution.part, cancel)
        return np.minimum(alpha, caps), chosen
    if solution.status != "optimal" or solution.warm_start is None:
        return solution.alpha, False
    tied = np.flatnonzero(solution.on_margin)
    if len(tied) <= len(solution.warm_start.sets.margin):
        return solution.alpha, False
    alpha, caps = solution.alpha.copy(), solution.problem.caps[tied]
    weights = weights[tied] / weights[tied].max() if lam and weights is not None else np.ones(len(tied))
    # All the α on the margin can be 0, or only the rounding of the bound ones, and still have room to move.
    scale = max(alpha[tied].max(), 1e-3 * alpha.max()) or min(caps.max(), 1.0)
    if isinstance(kernel, RBF):
        # Distinct places have independent features, so only repeated points can share.
        group = np.unique(X[tied], axis=0, return_inverse=True)[1].ravel()
        sizes = np.bincount(group)
        alpha[tied] = np.minimum(weights * (np.bincount(group, alpha[tied]) / np.bincount(group, weights))[group], caps)
        return alpha, bool((sizes[group] > 1)[_inward(alpha[tied] / scale, caps / scale) == 0].any())
    basis = _constraints(kernel, X[tied], offset is None) * y[tied, None]
    if basis.shape[1] == len(tied):
        return alpha, False
    units = scale * np.sqrt(weights)
    basis, vertex, box = np.linalg.qr(basis * np.sqrt(weights)[:, None]).Q, alpha[tied] / units, caps / units
    shares = _project(np.zeros(len(tied)), basis, vertex, box, cancel)
    alpha[tied] = np.where(shares > 1e-11 * vertex.max(), np.minimum(units * shares, caps), 0)
    return alpha, bool(np.abs(shares - vertex).max() > _SAME_ALPHA) or _can_move(basis, vertex, box, cancel)


def _inward(shares: Floats, C: Floats) -> Floats:
    """Return the way into the box [0, C]: 1 at its lower end, -1 at its upper end and 0 inside."""
    return np.subtract(shares <= _SAME_ALPHA, shares >= C - _SAME_ALPHA, dtype=float)


def _can_move(basis: Floats, shares: Floats, C: Floats, cancel: Event | None) -> bool:
    """Say whether any other a in the box has basisᵀa = basisᵀshares.

    Such an a either differs only inside the box, or leaves an end of it, and then a push inwards moves the projection.
    """
    inward = _inward(shares, C)
    inside = basis[inward == 0]
    if len(inside) and np.linalg.matrix_rank(inside, _SAME_ALPHA) < len(inside):
        return True
    return bool(np.abs(_project(shares + inward, basis, shares, C, cancel) - shares).max() > _SAME_ALPHA)


def _constraints(kernel: Linear | Polynomial, points: Floats, free: bool) -> Floats:
    """Return orthonormal columns that span the values of the features (and of a free offset) at these points."""
    if kernel.coef0 or (free and kernel.degree == 1):
        points = points - points[0]  # all polynomials up to the degree are in the span, wherever it is measured from
    sizes = np.abs(points).max(axis=0)
    table = evaluate(monomials(kernel, points.shape[1]), points / np.where(sizes > 0, sizes, 1)).T
    left, values, _ = np.linalg.svd(np.c_[table, np.full(len(points), float(free))], full_matrices=False)
    return left[:, values > 1e-11 * values[0]]


def _project(point: Floats, basis: Floats, alpha: Floats, C: Floats, cancel: Event | None) -> Floats:
    """Minimise ‖a - point‖ with basisᵀa = basisᵀalpha and 0 ≤ a ≤ C.

    This is Newton's method on the dual, in which a = clip(point + basis ν).
    """
    wanted = alpha @ basis
    level = point + basis @ (wanted - point @ basis)
    for _ in range(_NEWTON_STEPS):
        check(cancel)
        found = level.clip(0, C)
        missing = wanted - found @ basis
        if np.abs(missing).max(initial=0) <= 1e-13 * (np.linalg.norm(alpha) + np.linalg.norm(point)):
            return found
        loose = basis[(level >= 0) & (level <= C)]
        step = np.linalg.solve(loose.T @ loose + 1e-10 * np.eye(len(wanted)), missing)
        change, goal = basis @ step, wanted @ step
        t = 1.0
        while t > 1e-20 and (level + t * change).clip(0, C) @ change > goal + 1e-3 * (missing @ step):
            t /= 2
        level = level + t * change
    return alpha
