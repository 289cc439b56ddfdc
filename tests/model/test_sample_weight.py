import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.solve import solve_or_reuse
from tests.model.oracles import KERNELS, dual_optimum, exact_values, sample
from tests.model.test_solve import moons


def assert_as_repeated_rows(X, y, kernel, C, offset, times, earlier=None):
    found = gs.solve(X, y, kernel, 1 / (2 * C * len(y)), offset, earlier, sample_weight=times)
    rows = np.arange(len(y)).repeat(times)
    same = gs.solve(X[rows], y[rows], kernel, 1 / (2 * C * len(rows)), offset)
    assert found.status == same.status != "inaccurate"
    if found.sound:
        assert_allclose(found.values, same.decision_function(X), atol=1e-7)
        assert_allclose(found.offset_interval, same.offset_interval, atol=1e-7)
        assert found.objective == pytest.approx(same.objective * (len(rows) / len(y) if np.isfinite(C) else 1))
        assert np.all((found.alpha >= 0) & (found.alpha <= found.problem.caps))
        assert_array_equal(found.support, np.unique(rows[same.support]))
        assert_array_equal(found.mistakes[times[found.mistakes] > 0], np.unique(rows[same.mistakes]))
        shared = np.bincount(rows, least_norm_alpha(same)[0], len(y))
        assert np.isinf(C) or np.allclose(least_norm_alpha(found)[0], shared, rtol=0, atol=1e-6 * C)
    return found


@pytest.mark.parametrize("seed", range(6))
def test_whole_weights_are_repeated_rows_from_any_warm_start(seed):
    rng, found = np.random.default_rng(seed), None
    for trial in range(24):
        if trial % 6 == 0:
            X, y = sample(rng, rng.integers(4, 40), rng.integers(1, 3), rng.choice([0, 0.5, 5]), grid=seed % 2)
        times = np.r_[1, rng.integers(trial % 2, 4, len(y) - 1)]
        C, offset = rng.choice([0.01, 1, 100, np.inf if seed % 2 else 3]), rng.choice([None, None, 0.0, 1.0])
        found = assert_as_repeated_rows(X, y, KERNELS[trial // 2 % 3], C, offset, times, found)


@pytest.mark.parametrize(("n", "gamma", "C", "digits"), [(1200, 1, 1, 9), (300, 100, 10, 9), (1500, 3, 1, 0)])
def test_weights_among_many_points_and_on_a_crowded_margin(n, gamma, C, digits):
    (X, y), times = moons(n), np.random.default_rng(0).integers(0, 4, n)
    assert_as_repeated_rows((2 * X).round(digits) / 2, y, gs.RBF(gamma), C, None, times)


@pytest.mark.parametrize("seed", range(18))
def test_any_weights_agree_with_clarabel(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, 30, grid=seed % 2)
    kernel, offset, weights = KERNELS[seed % 3], [None, None, 0.3][seed // 3 % 3], 10 ** rng.uniform(-4, 2, 30)
    found = gs.solve(X, y, kernel, 0.02, offset, sample_weight=weights)
    objective, h = dual_optimum(X, y, kernel, 0.02, offset, weights)
    assert (found.status, found.objective) == ("optimal", pytest.approx(objective, rel=1e-8))
    assert_allclose(found.h_values, h, atol=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_weights_on_unscaled_and_far_off_data_are_exact(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, 16)
    found = gs.solve(X * [1, 1e4] + 1e5, y, gs.Polynomial(2), 1 / 32, sample_weight=rng.integers(1, 5, 16))
    assert found.status == "optimal"
    assert_allclose(found.values, exact_values(found), rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize(("n", "minority"), [(50, 7), (91, 13), (3000, 233)])
@pytest.mark.parametrize("kernel", [gs.Linear(), gs.RBF()])
def test_balanced_classes_have_an_interval_of_offsets_whatever_the_rounding_of_their_weights(n, minority, kernel):
    X, y = np.random.default_rng(n).normal(size=(n, 2)), np.where(np.arange(n) < minority, 1, -1)
    found = gs.solve(X, y, kernel, 10, sample_weight=n / (2 * np.where(y > 0, minority, n - minority)))
    assert found.status == "optimal"
    assert_allclose(found.offset_interval, (-1 - found.h_values[y < 0].min(), 1 - found.h_values[y > 0].max()))


def test_class_weights_agree_with_scikit_learn():
    X, y = moons(150)
    peer = SVC(C=2, gamma=1, class_weight={1: 6.5}, tol=1e-8).fit(X, y)
    found = gs.solve(X, y, gs.RBF(), 1 / (4 * len(y)), sample_weight=np.where(y > 0, 6.5, 1))
    assert_allclose(found.values, peer.decision_function(X), atol=1e-4)


def test_a_point_of_weight_zero_takes_no_part_but_can_be_a_mistake():
    X, y = [[-1], [1], [1], [1e200]], [-1, 1, -1, 1]
    found = gs.solve(X, y, lam=0, sample_weight=[3, 0.5, 0, 0])
    assert (found.status, found.weights, found.offset) == ("optimal", [1], 0)
    assert (found.support.tolist(), found.mistakes.tolist()) == ([0, 1], [2])
    assert found.problem.caps.tolist() == [np.inf, np.inf, 0, 0]
    alone = gs.solve(X, y, sample_weight=[0, 1, 0, 2])
    assert (alone.status, alone.optimal_offsets, alone.mistakes.tolist()) == ("one_class", (1, np.inf), [0, 2])
    assert gs.solve(X, y, lam=0, sample_weight=[1, 1, 1, 0]).status == "not_separable"


def test_a_solution_is_reused_only_for_equal_weights():
    weights = np.array([1.0, 2, 0])
    found = gs.solve([[1], [-1], [0]], [1, -1, 1], lam=2, sample_weight=weights)
    assert solve_or_reuse(found.problem._replace(sample_weight=weights), found, None) is found
    for other in (None, weights + 1):
        assert solve_or_reuse(found.problem._replace(sample_weight=other), found, None).objective > found.objective


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -2], "not be negative, but has -2 at index 1"),
        ([1, np.nan], "NaN or infinity at index 1"),
        ([np.inf, 1], "NaN or infinity at index 0"),
        ([1], "one weight for each row"),
        (2, "one weight for each row"),
        ([0, 0], "0 for every point"),
        ([1e99, 1], "largest sample_weight"),
        ("balanced", "real numbers"),
    ],
)
def test_bad_weights_name_the_cause(weights, cause):
    with pytest.raises(ValueError, match=cause):
        gs.solve([[1], [2]], [1, -1], sample_weight=weights)


def assert_certifies_its_own_function(found, X):
    assert_allclose(found.decision_function(X), found.values, rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize("seed", [0, 1, 8])
def test_a_heavy_point_that_was_once_at_its_bound_leaves_no_rounding_in_f(seed):
    y = np.resize([1.0, -1], 30)
    X, weights = np.random.default_rng(seed).normal(size=(30, 2)) + y[:, None] + 1000, np.where(y > 0, 1e6, 1)
    found = gs.solve(X, y, gs.RBF(0.001), 1 / (2e6 * 30), 1.0, sample_weight=weights)
    assert_certifies_its_own_function(found, X)
    loss = np.mean(weights * np.maximum(0, 1 - y * found.decision_function(X)))
    assert found.problem.lam * found.norm**2 + loss == pytest.approx(found.objective, rel=0.01)


@pytest.mark.parametrize("seed", range(6))
def test_optimal_speaks_for_the_function_that_is_returned(seed):
    """Sweep the kernels, C, weights, offsets and far-off data. Each solve starts from one with other weights."""
    rng, certified = np.random.default_rng(seed), 0
    for trial in range(20):
        y = np.resize([1.0, -1, -1], rng.choice([12, 30, 60]))
        X = rng.normal(size=(len(y), 2)) + rng.choice([0.3, 1]) * y[:, None] + rng.choice([0, 0, 2000])
        kernel = (gs.Linear(), gs.Polynomial(3), *map(gs.RBF, 10 ** rng.uniform(-4, 1, 3)))[trial % 5]
        lam, offset, found = 10 ** rng.uniform(-9, 0), rng.choice([None, 0, 1, -30]), None
        for weights in (np.where(y > 0, 1e6, 1), None, 10 ** rng.uniform(-6, 6, len(y))):
            found = gs.solve(X, y, kernel, lam, offset, found, sample_weight=weights)
            if found.status == "optimal":
                assert_certifies_its_own_function(found, X)
                certified += 1
    assert certified >= 48
