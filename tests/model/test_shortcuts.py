"""Pivoting, the smooth hinge, low rank and widening only shorten the way. Each is taken, and changes no answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import graphviz_svm as gs
from graphviz_svm.model.svm import smoothing, strategies
from graphviz_svm.model.svm.active_set import ActiveSet
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.low_rank import low_rank_features
from graphviz_svm.model.svm.pivoting import pivot
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.widening import widened
from tests.model.oracles import dual_optimum, gram, sample
from tests.model.test_solve import assert_certified, moons


@pytest.fixture
def faces(monkeypatch):
    """This gets an entry for each step of the active-set method."""
    steps, solve_face = [], ActiveSet._solve_face
    monkeypatch.setattr(ActiveSet, "_solve_face", lambda run: steps.append(1) or solve_face(run))
    return steps


@pytest.mark.parametrize("offset", [None, 0.3])
@pytest.mark.parametrize(("gamma", "C"), [(1, 0.25), (10, 3), (100, 100)])
def test_pivoting_alone_reaches_clarabels_optimum(gamma, C, offset):
    (X, y), kernel = moons(120), gs.RBF(gamma)
    K, ends = gram(kernel, X, X), C * y
    start = y * np.minimum(C / 2, 1 / K.sum(axis=1))
    g, box = y - (offset or 0) - K @ start, (ends.clip(max=0), ends.clip(min=0))
    beta = pivot(KernelSpace(kernel, X, False), start, g, *box, None if offset else 0.0, 120, True, None)
    assert_allclose(K @ beta, dual_optimum(X, y, kernel, 1 / (240 * C), offset)[1], atol=1e-5)


@pytest.mark.parametrize("seed", range(12))
def test_small_problems_have_the_same_answer_without_low_rank_or_pivoting(monkeypatch, seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, rng.integers(50, 300), 1 + seed % 2, grid=seed % 4 == 3)
    problem = X, y, gs.RBF(10 ** rng.uniform(-1, 2)), 10 ** rng.uniform(-4, -1), [None, None, -0.4][seed % 3]
    found = gs.solve(*problem)
    assert_certified(found, *problem[:4])
    monkeypatch.setattr(strategies, "low_rank_features", lambda *_: None)
    assert_allclose(found.values, gs.solve(*problem).values, atol=1e-7)
    earlier = gs.solve(*problem[:3], 3 * problem[3], problem[4])
    assert_allclose(found.values, gs.solve(*problem, earlier).values, atol=1e-7)
    monkeypatch.setattr(strategies, "pivot_from", lambda *_: None)
    assert_allclose(found.values, gs.solve(*problem, earlier).values, atol=1e-7)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("slider", ["offset", "C", "gamma"])
def test_a_slider_among_many_points_takes_few_steps_and_gives_the_cold_answer(faces, slider, weighted):
    (X, y), found, steps = moons(1500), None, []
    weights = np.where(y > 0, 1.7, 0.6) if weighted else None
    for turn in range(7):
        kernel, lam = gs.RBF(1.1**turn if slider == "gamma" else 1), 0.01 * (1.1**turn if slider == "C" else 1)
        problem = X, y, kernel, lam, 0.08 * turn if slider == "offset" else None
        faces.clear()
        found = gs.solve(*problem, found, sample_weight=weights)
        steps.append(len(faces))
        assert found.status == "optimal"
        assert_allclose(found.values, gs.solve(*problem, sample_weight=weights).values, atol=1e-7)
    assert 0 < np.median(steps[1:]) <= 5


@pytest.mark.parametrize("gamma", [30, 100])
def test_a_leap_in_c_with_a_narrow_kernel_needs_only_pivoting(monkeypatch, gamma):
    (X, y), kernel = moons(400), gs.RBF(gamma)
    found = gs.solve(X, y, kernel, 1e-3)
    monkeypatch.delattr(strategies, "minimise")
    for lam in (3e-4, 1e-4, 3e-5, 1e-5, 1e-4):
        found = gs.solve(X, y, kernel, lam, None, found)
        assert_certified(found, X, y, kernel, lam)


def test_sets_that_outlast_a_leap_in_c_are_kept_among_repeated_points(faces):
    (X, y), kernel = sample(np.random.default_rng(0), 400, 2, grid=True), gs.RBF(3)
    earlier = gs.solve(X, y, kernel, 1e-6)
    faces.clear()
    found = gs.solve(X, y, kernel, 1e-7, None, earlier)
    assert_certified(found, X, y, kernel, 1e-7)
    assert found.warm_start.sets.bound.any()
    assert len(faces) == 1


def test_a_leap_to_a_free_offset_can_start_with_no_point_held():
    (X, y), kernel = moons(400), gs.RBF(100)
    earlier = gs.solve(X, y, kernel, 1, 0.0)
    assert not len(earlier.warm_start.sets.margin)
    assert_certified(gs.solve(X, y, kernel, 1e-3, None, earlier), X, y, kernel, 1e-3)


def test_a_free_offset_with_every_point_bound_is_one_face_from_a_larger_c(faces):
    (X, y), kernel = moons(400), gs.RBF(100)
    earlier = gs.solve(X, y, kernel, 1)
    faces.clear()
    found = gs.solve(X, y, kernel, 0.3, None, earlier)
    assert_certified(found, X, y, kernel, 0.3)
    assert len(earlier.warm_start.sets.margin) == len(faces) == 1


@pytest.mark.parametrize(("offset", "weighted"), [(None, False), (None, True), (0.4, False)])
def test_the_smooth_hinge_halves_the_steps_of_a_cold_solve(monkeypatch, faces, offset, weighted):
    X, y = moons(800)
    weights = np.random.default_rng(0).uniform(0.2, 3, 800) if weighted else None
    found, steps = gs.solve(X, y, offset=offset, sample_weight=weights), len(faces)
    monkeypatch.setattr(strategies, "smooth_sets", lambda *_: None)
    assert_allclose(found.values, gs.solve(X, y, offset=offset, sample_weight=weights).values, atol=1e-9)
    assert steps <= (len(faces) - steps) / 2


@pytest.mark.parametrize(("offset", "weighted"), [(None, False), (None, True), (0.4, False)])
@pytest.mark.parametrize(("n", "gamma", "C"), [(200, 1, 1), (200, 1, 100), (200, 0.01, 1000), (2000, 1, 100)])
def test_a_wide_rbf_kernel_needs_only_the_smooth_hinge_and_a_few_faces(
    monkeypatch, faces, n, gamma, C, offset, weighted
):
    monkeypatch.delattr(strategies, "minimise")
    (X, y), kernel, lam = moons(n), gs.RBF(gamma), 1 / (2 * C * n)
    weights = np.random.default_rng(0).uniform(0.2, 3, n) if weighted else np.ones(n)
    found = gs.solve(X, y, kernel, lam, offset, sample_weight=weights)
    beta = found.alpha * y
    h = gram(kernel, X, X) @ beta
    primal = lam * beta @ h + np.mean(weights * np.maximum(0, 1 - y * (h + found.offset)))
    dual = 2 * lam * found.alpha @ (1 - y * found.offset) - lam * beta @ h
    assert (found.status, primal) == ("optimal", pytest.approx(dual, rel=1e-9))
    assert len(faces) <= 20


@pytest.mark.parametrize(("dimension", "gamma", "C"), [(1, 5, 1), (2, 0.01, 1000), (2, 1, 1), (2, 1, 100)])
def test_low_rank_features_nearly_give_the_kernel(dimension, gamma, C):
    X = moons(500)[0][:, :dimension]
    rows, metric, _ = low_rank_features(KernelSpace(gs.RBF(gamma), X, True), C, None)
    error = gram(gs.RBF(gamma), X, X) - rows[1:].T @ np.linalg.solve(metric, rows[1:])
    assert len(rows) < 80
    assert 0 <= C * error.trace() < 3


@pytest.mark.parametrize(("dimension", "gamma"), [(2, 30), (30, 0.03)])
def test_a_narrow_kernel_or_many_dimensions_have_no_low_rank(dimension, gamma):
    X, _ = sample(np.random.default_rng(0), 500, dimension)
    assert low_rank_features(KernelSpace(gs.RBF(gamma), X, True), 1, None) is None


@pytest.mark.parametrize("seed", range(16))
def test_widening_any_separating_hyperplane_gives_the_widest(seed):
    rng = np.random.default_rng(seed)
    X, _ = sample(rng, rng.integers(20, 400), 1 + seed % 2, grid=seed % 4 == 3)
    heights = X @ rng.normal(size=X.shape[1]) + 0.01
    X, y = (X + [0, 1e6][seed % 3 == 0]) * 10.0 ** rng.integers(-6, 7), np.sign(heights)
    found, cold = widened(Problem(X, y, gs.Linear(), 0.0, None), heights, None), gs.solve(X, y, lam=0)
    assert (found.status, found.margin) == ("optimal", pytest.approx(cold.margin, rel=1e-7))
    assert np.array_equal(found.support, cold.support)


@pytest.mark.parametrize("offset", [None, 0.8])
def test_after_a_leap_the_smooth_hinge_starts_from_the_last_f(monkeypatch, offset):
    (X, y), kernel, steps = moons(3000), gs.RBF(1.0), []
    last = gs.solve(X, y, kernel, 0.01)
    monkeypatch.setattr(smoothing, "clip", lambda *given: steps.append(1) or np.clip(*given))
    cold, cold_steps = gs.solve(X, y, kernel, 0.003, offset), len(steps)
    warm = gs.solve(X, y, kernel, 0.003, offset, last)
    assert 0 < len(steps) - cold_steps < cold_steps
    assert_certified(warm, X, y, kernel, 0.003)
    assert_allclose(warm.values, cold.values, atol=1e-8)


@pytest.mark.parametrize("seed", range(4))
def test_a_rare_class_that_lies_among_the_other_is_given_up(monkeypatch, seed):
    """The whole common class is then on the margin, in a kernel matrix whose rank is about ten."""
    rng, sizes, step = np.random.default_rng(seed), [], KernelSpace.step
    X, y = rng.normal(size=(1500, 1 + seed % 2)), np.where(rng.random(1500) < 0.25, 1.0, -1.0)
    monkeypatch.setattr(KernelSpace, "step", lambda *given: sizes.append(len(given[3])) or step(*given))
    found = gs.solve(X, y, gs.RBF(0.04), 1 / (3000 * [850, 10][seed % 2]))
    assert found.status == "optimal"
    assert found.objective == pytest.approx(2 * np.mean(y > 0), rel=1e-3)  # that of f = -1
    if X.shape[1] == 2:
        assert sum(size > 500 for size in sizes) < 10
