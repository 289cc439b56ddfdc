import math
import threading
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.svm.cross_validation import CrossValidation, stratified_folds
from graphviz_svm.model.svm.kernels import RBF, Linear
from graphviz_svm.model.svm.preparation import Preparation
from graphviz_svm.model.svm.solve import solve_problem
from tests.model.oracles import KERNELS, heavy_tails, sample
from tests.model.test_solve import moons


def one_solve_for_each_fold(X, y, kernel, C, folds, weights=None):
    wrong = np.full(len(y), math.nan)
    for fold in set(folds):
        out = folds == fold
        own = None if weights is None else weights[~out]
        found = gs.solve(X[~out], y[~out], kernel, 1 / (2 * C * (~out).sum()), sample_weight=own)
        if found.sound:
            wrong[out] = y[out] * found.decision_function(X[out]) <= 1e-12
    return wrong


@pytest.mark.parametrize("seed", range(12))
def test_the_mistakes_are_those_of_one_solve_for_each_fold(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, 40, 1 + seed % 2, grid=seed // 2 % 2)
    folds, weights = stratified_folds(y, 4, seed), rng.integers(0, 4, 40) / 2 if seed > 5 else None
    kernel, costs = KERNELS[seed % 3], [3, 0.01, 100, 0.3]
    expected = [one_solve_for_each_fold(X, y, kernel, C, folds, weights) for C in costs]
    assert_array_equal(CrossValidation(X, y, folds, weights).mistakes(kernel, costs), expected)


def test_the_shares_agree_with_scikit_learn():
    (X, y), gammas, costs = moons(120), [0.3, 30], [0.5, 5, 50]
    split = PredefinedSplit(stratified_folds(y, 5, 3))
    peers = [[SVC(C=C, gamma=gamma, tol=1e-8) for C in costs] for gamma in gammas]
    expected = [[np.mean(cross_val_predict(peer, X, y, cv=split) != y) for peer in row] for row in peers]
    assert_allclose(gs.cross_validate(X, y, map(gs.RBF, gammas), costs, seed=3), expected)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("folds", [4, 24])
def test_the_scale_and_the_balanced_weights_belong_to_the_fold(seed, folds):
    X, y = heavy_tails(seed)
    if seed == 3:
        X[:, 1] = 0.7 * (np.arange(24) == 5)  # without that point, the axis does not vary
    split = LeaveOneOut() if folds == 24 else PredefinedSplit(stratified_folds(y, folds))
    kernels = {gs.RBF(1): "rbf", gs.Polynomial(2): "poly", gs.Linear(): "linear"}
    costs = [1, 2, 3]  # at a smaller C every α is at its bound, and SVC may take any of the optimal offsets
    expected = np.zeros((3, 3))
    for (row, name), (column, C) in product(enumerate(kernels.values()), enumerate(costs)):
        peer = SVC(C=C, kernel=name, gamma=1, degree=2, coef0=1, class_weight="balanced", tol=1e-8)
        expected[row, column] = np.mean(cross_val_predict(make_pipeline(StandardScaler(), peer), X, y, cv=split) != y)
    assert_allclose(gs.cross_validate(X, y, kernels, costs, folds, standardise=True, class_weight="balanced"), expected)


def test_a_class_weight_multiplies_the_sample_weights():
    (X, y), weights = moons(40), np.arange(40) % 3
    both = gs.cross_validate(X, y, [gs.Linear()], [0.1], class_weight=9, sample_weight=weights)
    assert both == gs.cross_validate(X, y, [gs.Linear()], [0.1], sample_weight=weights * np.where(y > 0, 9, 1))
    assert both != gs.cross_validate(X, y, [gs.Linear()], [0.1], sample_weight=weights)


def test_leave_one_out_gets_the_only_point_of_a_class_wrong():
    assert gs.cross_validate([[0], [1], [2], [9]], [1, 1, 1, -1], [gs.Linear()], [1], 4) == 1 / 4


def test_neither_the_order_of_the_calls_nor_a_cancelled_one_changes_anything():
    class SetLater(threading.Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 7

    (X, y), costs = moons(150), [0.01, 0.3, 10, 300]
    folds = stratified_folds(y, 3)
    used = CrossValidation(X, y, folds)
    for kernel in (gs.RBF(3), gs.Polynomial(3), gs.RBF(0.1)):
        used.mistakes(kernel, costs[::-2])
        with pytest.raises(gs.Cancelled):
            used.mistakes(kernel, costs, SetLater())
        assert_array_equal(used.mistakes(kernel, costs), CrossValidation(X, y, folds).mistakes(kernel, costs))


def test_a_fold_with_no_hard_margin_is_not_a_number():
    X, y = np.array([[0.0], [1], [2], [3], [4], [5]]), np.array([-1.0, -1, 1, -1, 1, 1])
    folds = np.array([0, 1, 0, 1, 2, 2])
    found = CrossValidation(X, y, folds).mistakes(gs.Linear(), [math.inf])
    assert_array_equal(found, [[0, 1, 1, 1, math.nan, math.nan]])  # the second point is on the boundary
    shares = gs.cross_validate(X, y, [gs.Linear(), gs.RBF()], [1, math.inf], 7 * folds - 1)
    assert np.isnan(shares).tolist() == [[False, True], [False, False]]


def test_a_fold_that_holds_a_whole_class_is_all_mistakes():
    assert gs.cross_validate([[0], [1], [2]], [1, 1, -1], [gs.RBF()], [1], [0, 0, 1]) == 1


def test_folds_are_even_in_each_class_and_follow_the_seed():
    y = np.where(np.arange(103) % 9, -1.0, 1.0)
    folds = stratified_folds(y, 5, 1)
    assert [np.ptp(np.bincount(folds[rows])) for rows in (y > 0, y < 0, y != 0)] == [1, 1, 1]
    assert_array_equal(folds, stratified_folds(y, 5, 1))
    assert (folds != stratified_folds(y, 5, 2)).any()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kernels": gs.RBF()}, "kernels must be a sequence"),
        ({"kernels": ["rbf"]}, "each of kernels must be"),
        ({"C": 1}, "C must be a sequence"),
        ({"C": [0]}, "each C must be"),
        ({"C": [math.nan]}, "each C must be finite"),
        ({"folds": 1}, "at least 2 folds"),
        ({"folds": 3}, r"class \+1 has 2"),
        ({"folds": 2.5}, "whole numbers"),
        ({"folds": [0, 1]}, "one for each row"),
        ({"folds": [4] * 5}, "same fold number"),
        ({"standardise": "yes"}, "True or False"),
        ({"class_weight": {1: 2}}, "class_weight must be"),
        ({"class_weight": 0}, "class_weight must be"),
        ({"seed": -1}, "seed must be"),
        ({"sample_weight": [1, -1, 1, 1, 1]}, "negative"),
        ({"sample_weight": [1, 0, 0, 0, 0]}, "in one fold"),
    ],
)
def test_bad_arguments_name_the_cause(change, cause):
    good = {"X": np.arange(5)[:, None], "y": [1, 1, -1, -1, -1], "kernels": [gs.Linear()], "C": [1], "folds": 2}
    with pytest.raises(ValueError, match=cause):
        gs.cross_validate(**(good | change))


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.05), RBF(2.0)])
@pytest.mark.parametrize("weight", [None, 3.0])
def test_leave_one_out_spares_solves_and_agrees_with_a_solve_for_each_point(kernel, weight):
    y = np.repeat([-1.0, 1.0], 12)
    X, costs = np.random.default_rng(3).normal(size=(24, 2)) + y[:, None], [0.01, 1.0, 100.0]
    validation = CrossValidation(X, y, np.arange(24), preparation=Preparation(class_weight=weight))
    for cost, found in zip(costs, validation.mistakes(kernel, costs), strict=True):
        for row, split in enumerate(validation.split(kernel, fold) for fold in range(24)):
            alone = solve_problem(split.problem(cost), None, None)
            assert found[row] == (y[row] * split.scores(alone)[0] <= 0)
