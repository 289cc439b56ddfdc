"""`gs.SVC`, against scikit-learn's own checks and its `SVC`."""

import math
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

import graphviz_svm as gs
from graphviz_svm.model import multiclass

CODES = np.resize([2, 0, 1, 0, 3], 50)
X = np.random.default_rng(0).normal(size=(50, 4)) + 1.5 * np.eye(4)[CODES]
TREES = np.array(["ash", "elm", "fir", "oak"])[CODES]


def test_scikit_learns_own_checks():
    results = check_estimator(gs.SVC(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 50


@pytest.mark.parametrize("y", [CODES % 2, TREES], ids=["two", "four"])
@pytest.mark.parametrize(
    "options", [{"class_weight": "balanced"}, {"kernel": "linear", "C": 5}, {"kernel": "poly", "gamma": "auto"}]
)
def test_it_agrees_with_svc(y, options):
    ours, peer = gs.SVC(**options).fit(X, y), SVC(**options, tol=1e-10).fit(X, y)
    assert_array_equal(ours.predict(X + 0.3), peer.predict(X + 0.3))
    assert_allclose(ours.decision_function(X), peer.decision_function(X), atol=1e-4)
    for name in "support_", "support_vectors_", "n_support_", "dual_coef_", "intercept_", "class_weight_", "coef_":
        assert hasattr(ours, name) == hasattr(peer, name)
        assert_allclose(getattr(ours, name, 0), getattr(peer, name, 0), atol=1e-3, err_msg=name)


def test_a_hard_margin_and_a_fixed_offset():
    hard = gs.SVC(C=math.inf, kernel="linear").fit([[3, 3], [4, 3], [1, 1]], ["b", "b", "a"])
    assert_allclose([*hard.coef_[0], *hard.intercept_], [0.5, 0.5, -2])
    fixed = gs.SVC(C=math.inf, kernel="linear", offset=-3).fit([[1], [4]], [0, 1])
    assert_allclose([fixed.coef_.item(), fixed.intercept_.item()], [1, -3])
    assert gs.SVC(offset=0.5).fit(X, TREES).intercept_.tolist() == [0.5] * 6
    with pytest.raises(ValueError, match="No hard margin separates the classes 'a' and 'b'"):
        hard.fit([[0], [1], [2]], ["a", "b", "a"])


def test_an_uncertified_answer_warns(monkeypatch):
    exact = multiclass.solve_problem
    monkeypatch.setattr(multiclass, "solve_problem", lambda *given: replace(exact(*given), status="inaccurate"))
    with pytest.warns(ConvergenceWarning, match="cannot certify"):
        assert gs.SVC().fit(X, CODES % 2).fit_status_ == 1


@pytest.mark.parametrize("options", [{"C": 0}, {"kernel": "sigmoid"}, {"gamma": "wide"}, {"offset": math.nan}])
def test_a_bad_parameter_is_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must"):
        gs.SVC(**options).fit(X, TREES)


@pytest.mark.parametrize(
    ("y", "options"), [([0, 1], {}), (["a", "b"], {}), ([-1, 1], {"C": 1}), ([-1, 1], {"kernel": "rbf"})]
)
def test_solve_points_to_it(y, options):
    with pytest.raises((ValueError, TypeError), match=r"gs\.SVC"):
        gs.solve([[0], [1]], y, **options)


def test_solve_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(gs.solve)) is gs.solve


def test_only_it_needs_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; from graphviz_svm import *; from graphviz_svm import SVC"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert run.stderr.strip().endswith("pip install 'graphviz-svm[sklearn]'")
