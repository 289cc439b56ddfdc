"""Answers from outside the package."""

from fractions import Fraction

import clarabel
import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

import graphviz_svm as gs

KERNELS = [gs.Linear(), gs.Polynomial(3, 0.5, 1.0), gs.RBF(0.7)]


def gram(kernel, A, B):
    if isinstance(kernel, gs.RBF):
        return np.exp(-kernel.gamma * cdist(A, B, "sqeuclidean"))
    return (kernel.gamma * A @ B.T + kernel.coef0) ** kernel.degree


def sample(rng, n, dimension=2, noise=1.0, grid=False):
    X = rng.integers(-3, 4, (n, dimension)) / 2 if grid else rng.normal(size=(n, dimension))
    y = np.where(X.sum(axis=1) + noise * rng.normal(size=n) > 0.1, 1.0, -1.0)
    if abs(y.sum()) == n:
        y[0] = -y[0]
    return X, y


def quadratic_program(P, q, equalities, inequalities):
    """Minimise ½x'Px + q'x with Ax = a and Gx ≤ g, by Clarabel's interior-point method."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    (A, a), (G, g) = equalities, inequalities
    cones = [clarabel.ZeroConeT(len(a)), clarabel.NonnegativeConeT(len(g))]
    rows = sparse.csc_matrix(np.vstack([A, G]))
    return clarabel.DefaultSolver(sparse.triu(P, format="csc"), q, rows, np.r_[a, g], cones, settings).solve()


def box(n, C):
    return np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]


def dual_optimum(X, y, kernel, lam, offset, weights=1):
    """J, and h at the points."""
    n, K = len(y), gram(kernel, X, X)
    balance = (y[None], [0.0]) if offset is None else (np.zeros((0, n)), [])
    found = quadratic_program(K * np.outer(y, y), y * (offset or 0) - 1, balance, box(n, weights / (2 * lam * n)))
    return -2 * lam * found.obj_val, K @ (np.array(found.x) * y)


def exact_values(solution):
    return rational_values(solution).astype(float)


def rational_values(solution):
    """f at the points, from the KKT conditions in rational arithmetic. Raises unless they hold exactly.

    Only which points are on the margin or bound is taken from `solution`. For linear and polynomial kernels.
    """
    X, y, kernel, lam, offset, weights = solution.problem
    rational = np.frompyfunc(Fraction, 1, 1)
    X, y, (margin, bound) = rational(X), rational(y), solution.warm_start.sets
    K = (Fraction(kernel.gamma) * (X @ X.T) + Fraction(kernel.coef0)) ** kernel.degree
    C = Fraction(solution.problem.C) * (1 if weights is None else rational(weights)) if lam else 0
    beta, b, free = y * bound * C, Fraction(offset or 0), offset is None
    rows = [[*K[i, margin], *[1] * free, y[i] - b - K[i] @ beta] for i in margin]
    rows += [[1] * len(margin) + [0, -beta.sum()]] * free
    system = rational(np.array(rows, dtype=object).reshape(len(rows), len(rows) + 1))
    for step in range(len(system)):
        pivot = step + np.flatnonzero(system[step:, step])[0]
        system[[step, pivot]] = system[[pivot, step]]
        system[step] /= system[step, step]
        others = np.arange(len(system)) != step
        system[others] -= np.outer(system[others, step], system[step])
    beta[margin] = system[: len(margin), -1]
    f = K @ beta + (system[-1, -1] if free else b)
    alpha = beta * y
    assert all(alpha >= 0)
    assert not lam or all(alpha <= C)
    assert all((y * f)[bound] <= 1)
    assert all((y * f)[~bound] >= 1)
    times = 1 if weights is None else weights.astype(int)  # which must be whole numbers
    shifts = sorted((y - f).repeat(times))[int(((y > 0) * times).sum()) - 1 :][:2] if free and lam else [0, 0]
    return f + Fraction(sum(shifts), 2)


def heavy_tails(seed):
    """Return 24 points of uneven classes, whose scale depends much on which of them are left out."""
    y = np.resize([1.0, -1, -1], 24)
    return (np.random.default_rng(seed).standard_t(1.5, (24, 2)) + 0.7 * y[:, None]) * (1, 30) + (5, -200), y
