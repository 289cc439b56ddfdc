import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

import graphviz_svm as gs
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from tests.model.oracles import KERNELS, box, gram, quadratic_program, sample


def test_the_corners_of_a_square_share_equally():
    alpha, chosen = least_norm_alpha(gs.solve([[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, 1, -1, -1], lam=0))
    assert_allclose(alpha, 0.25)
    assert chosen


def test_repeated_points_share_equally_with_an_rbf_kernel():
    alpha, chosen = least_norm_alpha(gs.solve([[0], [0], [0], [1]], [1, 1, 1, -1], gs.RBF(), lam=0))
    assert_allclose(alpha * (1 - np.exp(-1)), [1 / 3, 1 / 3, 1 / 3, 1])
    assert chosen


@pytest.mark.parametrize("seed", range(90))
def test_agrees_with_a_quadratic_program(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, rng.integers(6, 60), rng.integers(1, 3), rng.choice([0, 0.5, 5]), grid=True)
    kernel, offset = KERNELS[seed % 3 * (seed % 2)], [None, 0.0, 1.0, None, -1.0][seed % 5]
    found = gs.solve(X, y, kernel, 10.0 ** rng.integers(-3, 0), offset)
    alpha, tied, C = least_norm_alpha(found)[0], found.on_margin, found.problem.C
    K = gram(kernel, X, X)
    assert_allclose(K @ (alpha * y), K @ (found.alpha * y), atol=1e-8)
    assert_allclose(alpha[~tied], found.alpha[~tied])
    assert 0 <= alpha.min() <= alpha.max() <= C
    if tied.any():
        left, values, _ = np.linalg.svd(y[tied, None] * (K[np.ix_(tied, tied)] + (offset is None)))
        rows, count = left[:, values > 1e-10 * values[0]].T, tied.sum()
        best = quadratic_program(np.eye(count), np.zeros(count), (rows, rows @ found.alpha[tied] / C), box(count, 1))
        assert_allclose(alpha[tied] / C, best.x, atol=1e-4)


@pytest.mark.parametrize("seed", range(150))
def test_alpha_is_called_unique_when_a_linear_program_finds_no_other(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, rng.integers(4, 24), rng.integers(1, 3), rng.choice([0, 1, 9]), grid=True)
    kernel, offset = KERNELS[seed % 3 * (seed % 2)], [None, 0.0, 1.0, None, -1.0][seed % 5]
    lam = 2.0 ** rng.integers(-4, 2) / len(y)
    found = gs.solve(X, y, kernel, lam, offset)
    tied, width = found.on_margin, 0
    if tied.any():
        left, values, _ = np.linalg.svd(y[tied, None] * (gram(kernel, X[tied], X[tied]) + (offset is None)))
        rows, direction = left[:, values > 1e-12 * values[0]].T, rng.normal(size=tied.sum())
        limits = {"A_eq": rows, "b_eq": rows @ found.alpha[tied], "bounds": (0, found.problem.C)}
        width = -sum(linprog(sign * direction, **limits).fun for sign in (1, -1))
    for order in (rng.permutation(len(y)) for _ in range(3)):
        assert least_norm_alpha(gs.solve(X[order], y[order], kernel, lam, offset))[1] == (width > 1e-6)
