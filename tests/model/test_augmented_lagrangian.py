import numpy as np
import pytest
from numpy.testing import assert_allclose

import graphviz_svm as gs
from graphviz_svm.model.cancel import Monitor
from graphviz_svm.model.svm import kernel_space
from graphviz_svm.model.svm.cholesky import solve_definite
from tests.model.oracles import gram, sample
from tests.model.test_solve import assert_certified, moons


@pytest.mark.parametrize(("gamma", "lam"), [(1, 0.01), (1, 1e-6), (20, 0.01), (0.01, 10)])
def test_large_and_small_moves_of_the_offset_among_many_points(gamma, lam):
    (X, y), kernel, found = moons(1500), gs.RBF(gamma), None
    for offset in (None, 0.6, 0.62, -3.0, None):
        found = gs.solve(X, y, kernel, lam, offset, found)
        assert_certified(found, X, y, kernel, lam)


@pytest.mark.parametrize(("dimension", "offset"), [(1, None), (2, None), (2, 0.3), (3, None)])
def test_repeats_on_the_margin_need_no_room_of_their_own(monkeypatch, dimension, offset):
    monkeypatch.setattr(kernel_space, "MAX_MARGIN_POINTS", 400)
    X, y = sample(np.random.default_rng(dimension), 3000, dimension, grid=True)
    found = gs.solve(X, y, gs.RBF(3), 1e-4, offset)
    assert_certified(found, X, y, gs.RBF(3), 1e-4)
    assert np.count_nonzero(np.abs(y * found.values - 1) < 1e-9) > 400


@pytest.mark.parametrize("one_call", [0, 10**9])
@pytest.mark.parametrize(("n", "dimension"), [(500, 2), (1600, 2), (500, 3)])
def test_a_narrow_kernel_has_a_banded_system_in_one_call_or_in_blocks(monkeypatch, one_call, n, dimension):
    monkeypatch.setattr(kernel_space, "_ONE_CALL", one_call)
    X, y = sample(np.random.default_rng(n), n, dimension)
    found = gs.solve(X, y, gs.RBF(60), 1e-4)
    assert_certified(found, X, y, gs.RBF(60), 1e-4)
    assert len(found.warm_start.sets.margin) > 200


@pytest.mark.parametrize("gamma", [0.01, 1, 30])
def test_a_slider_of_c_goes_on_from_each_solution(gamma):
    (X, y), kernel, found = moons(160), gs.RBF(gamma), None
    for lam in (1, 0.3, 0.01, 0.009, 1e-4, 3e-6, 1e-3, 1):
        found = gs.solve(X, y, kernel, lam, None, found)
        assert_certified(found, X, y, kernel, lam)


@pytest.mark.parametrize("seed", range(6))
def test_a_tiny_h_is_found_among_nearly_dependent_points(seed):
    (X, y), kernel = sample(np.random.default_rng(seed), 400, 1), gs.RBF(10)
    weights = np.where(y > 0, 3e-6, 1)
    found = gs.solve(X, y, kernel, 0.2, sample_weight=weights)
    assert found.status == "optimal"
    beta = found.alpha * y
    h = gram(kernel, X, X) @ beta
    primal = 0.2 * beta @ h + np.mean(weights * np.maximum(0, 1 - y * (h + found.offset)))
    assert primal == pytest.approx(0.4 * found.alpha.sum() - 0.2 * beta @ h, rel=1e-8, abs=0)


def test_a_zone_in_thirty_dimensions_can_be_grouped_however_its_points_are_scattered():
    X, y = sample(np.random.default_rng(0), 1300, 30, noise=3)
    assert_certified(gs.solve(X, y, gs.RBF(1 / 30), 1 / 2600), X, y, gs.RBF(1 / 30), 1 / 2600)


def test_more_places_on_the_margin_than_there_is_room_for_is_inaccurate(monkeypatch):
    monkeypatch.setattr(kernel_space, "MAX_MARGIN_POINTS", 80)
    assert gs.solve(*moons(400), gs.RBF(300), 1e-4).status == "inaccurate"


def test_a_hard_margin_through_many_overlapping_points_is_given_up():
    assert gs.solve(*moons(1000), gs.RBF(), 0).status == "inaccurate"


def test_progress_rises_and_is_withdrawn_at_the_end():
    class Watched(Monitor):
        def is_set(self):
            shares.append(self.progress)
            return False

    shares, flag = [], Watched()
    gs.solve(*moons(3000), gs.RBF(), cancel=flag)
    told = [share for share in shares if share is not None]
    assert told == sorted(told)
    assert 0 == told[0] < 0.3 < told[-1] <= 1
    assert flag.progress is None


def test_the_blocked_solve_is_as_good_as_a_plain_one_on_a_nearly_singular_matrix():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(333, 2))
    matrix = gram(gs.RBF(), X, X) + 1e-8 * np.eye(333)
    right = matrix @ rng.normal(size=(333, 2))
    found = solve_definite(lambda *block: matrix[block], np.full(333, 333), right, None)
    assert_allclose(matrix @ found, right, rtol=0, atol=2e-13)
