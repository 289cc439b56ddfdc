import numpy as np
import pytest
from numpy.testing import assert_allclose

import graphviz_svm as gs
from graphviz_svm.model.svm import strategies
from graphviz_svm.model.svm.offset_curve import Sample, first_curve, refined
from tests.model.oracles import KERNELS, dual_optimum, sample
from tests.model.test_solve import moons


def finished(standard, window, earlier=None):
    curve = first_curve(standard, window, earlier)
    while not curve.finished:
        curve, coarser = refined(curve), curve
        assert set(coarser.samples) <= set(curve.samples)
    return curve


def test_two_points_give_the_worked_curve():
    # h = x/2 while |b| ≤ 1/2, so J = 1/4 + 1/2 there.
    standard = gs.solve([[1], [-1]], [1, -1], lam=1)
    offsets, objective, penalty = finished(standard, (-2.0, 2.0)).outline()
    flat = np.abs(offsets) <= 0.5
    assert_allclose(objective[flat], 0.75)
    assert_allclose(penalty[flat], 0.25)
    assert objective[np.abs(offsets) > 0.51].min() > 0.75


@pytest.mark.parametrize("seed", range(9))
def test_the_drawn_curve_is_within_a_pixel_or_two_of_the_truth(seed):
    X, y = sample(np.random.default_rng(seed), 25, noise=0.5)
    kernel = KERNELS[seed % 3]
    offsets, objective, penalty = finished(gs.solve(X, y, kernel, 0.02), (-3.0, 3.0)).outline()
    for b in np.linspace(-2.95, 2.95, 41):
        exact = gs.solve(X, y, kernel, 0.02, b)
        assert np.interp(b, offsets, objective) == pytest.approx(exact.objective, abs=0.005 * objective.max())
        assert np.interp(b, offsets, penalty) == pytest.approx(0.02 * exact.norm**2, abs=0.005 * objective.max())


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_slope_is_the_derivative(kernel):
    X, y = sample(np.random.default_rng(3), 20)
    above, below = (dual_optimum(X, y, kernel, 0.05, 0.7 + step)[0] for step in (1e-4, -1e-4))
    assert Sample.of(gs.solve(X, y, kernel, 0.05, 0.7)).slope == pytest.approx((above - below) / 2e-4, abs=1e-5)


def test_the_offsets_with_no_hard_margin_are_found():
    # w + b ≤ -1 and 3w + b ≥ 1 can both hold only for b ≤ -2.
    curve = finished(gs.solve([[1], [3]], [-1, 1], lam=0), (-5.1, 1.0))
    assert curve.feasible == (-np.inf, pytest.approx(-2, abs=1e-4))
    offsets, objective, _ = curve.outline()
    assert_allclose(objective, ((1 - offsets) / 3) ** 2 / 2, rtol=1e-4)


def test_with_one_class_a_half_line_is_optimal():
    standard = gs.solve([[1], [3]], [1, 1])
    assert standard.optimal_offsets == (1, np.inf)
    offsets, objective, _ = finished(standard, (-2.0, 3.0)).outline()
    assert_allclose(objective[offsets >= 1], 0, atol=1e-15)


def test_a_crowd_needs_few_samples_to_be_within_a_pixel_or_two():
    (X, y), kernel = moons(3000), gs.RBF(1)
    curve = finished(gs.solve(X, y, kernel, 0.01), (-2.5, 2.5))
    offsets, objective, penalty = curve.outline()
    assert len(curve.samples) < 40
    for b in np.linspace(-2.45, 2.45, 23):
        exact = gs.solve(X, y, kernel, 0.01, b)
        assert np.interp(b, offsets, objective) == pytest.approx(exact.objective, abs=0.005 * objective.max())
        assert np.interp(b, offsets, penalty) == pytest.approx(0.01 * exact.norm**2, abs=0.005 * objective.max())


def test_after_an_edit_every_sample_starts_from_the_last_curve(monkeypatch):
    (X, y), kernel = moons(3000), gs.RBF(1)
    before = finished(gs.solve(X, y, kernel, 0.01), (-2.5, 2.5))
    X[0] = 0.5, 0.25
    standard = gs.solve(X, y, kernel, 0.01, warm_start=before.standard)
    cold = finished(standard, before.window)
    monkeypatch.setattr(strategies, "smooth_sets", lambda *_: pytest.fail("a sample was solved afresh"))
    assert_allclose(finished(standard, before.window, before).samples, cold.samples, atol=1e-7)
