"""More classes, components, gamma by scale and balanced error, against scikit-learn."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA
from sklearn.metrics import balanced_accuracy_score, confusion_matrix
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.components import principal_components
from graphviz_svm.model.multiclass import MulticlassSettings, held_out_mistakes, train
from graphviz_svm.model.scores import confusion, error_rate
from graphviz_svm.model.svm.cross_validation import CrossValidation, dealt
from graphviz_svm.model.svm.preparation import Preparation, scale_gamma

RNG = np.random.default_rng(0)
CLASSES = np.resize([0, 1, 2, 3, 0, 0, 1], 56)
X = (RNG.standard_t(3, (56, 4)) + 2 * np.eye(4)[CLASSES]) * [1, 30, 0.1, 4] + 5
EVERYTHING = Preparation(True, components=2, gamma_by_scale=True)


def test_components_and_their_shares():
    ours, peer = principal_components(X), PCA(2).fit(X)
    assert_allclose(ours.project(X), peer.transform(X), atol=1e-9)
    assert_allclose(ours.shares, peer.explained_variance_ratio_)


def test_rounding_is_no_component():
    on_a_line = 1000 + np.outer(X[:, 0], [0.1, 0.2, 0.3])
    found = principal_components(on_a_line)
    assert_allclose(found.shares, [1, 0])
    assert not found.project(on_a_line)[:, 1].any()


def test_gamma_by_scale():
    assert scale_gamma(X) == pytest.approx(1 / (4 * X.var()))
    assert scale_gamma(X, CLASSES * 1.0) == pytest.approx(scale_gamma(X.repeat(CLASSES, axis=0)))
    assert scale_gamma(np.full((3, 2), 0.1)) == 1


def test_scores():
    guesses = np.where(RNG.random(56) < 0.6, CLASSES, 1)
    assert error_rate(guesses != CLASSES, CLASSES, "balanced") == pytest.approx(
        1 - balanced_accuracy_score(CLASSES, guesses)
    )
    assert_array_equal(confusion(CLASSES, guesses, 4), confusion_matrix(CLASSES, guesses))


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
@pytest.mark.parametrize("weight", [None, "balanced"])
def test_each_fold_fits_everything_itself(scheme, weight):
    svm, folds = SVC(C=3, class_weight=weight, tol=1e-9), dealt(CLASSES, 4)
    peer = make_pipeline(StandardScaler(), PCA(2), svm if scheme == "ovo" else OneVsRestClassifier(svm))
    found = held_out_mistakes(
        X, CLASSES, folds, MulticlassSettings(scheme, gs.RBF(), 3, balanced=bool(weight)), EVERYTHING
    )
    assert_array_equal(found, cross_val_predict(peer, X, CLASSES, cv=PredefinedSplit(folds)) != CLASSES)


def test_so_does_each_fold_of_two_classes():
    y, folds, costs = np.where(CLASSES, 1.0, -1.0), dealt(CLASSES, 4), [0.5, 3, 20]
    found = CrossValidation(X, y, folds, preparation=EVERYTHING).mistakes(gs.RBF(), costs)
    for wrong, cost in zip(found, costs, strict=True):
        peer = make_pipeline(StandardScaler(), PCA(2), SVC(C=cost, tol=1e-9))
        assert_array_equal(wrong, cross_val_predict(peer, X, y, cv=PredefinedSplit(folds)) != y)


def test_a_tie_of_votes_goes_to_the_first_class():
    machines = train(np.array([[0.0], [1], [2]]), np.arange(3), MulticlassSettings("ovo", gs.Linear(), math.inf))
    found = machines.verdicts(np.array([[1.0, -1, 1], [1, 1, -1]]))
    assert found.votes.tolist() == [[1, 1, 1], [0, 2, 1]]
    assert (found.winners.tolist(), found.tied.tolist(), found.unclaimed.any()) == ([0, 1], [True, False], False)


def test_against_the_rest_a_place_can_have_no_claim_or_several():
    corners = np.array([[0, 1], [-(0.75**0.5), -0.5], [0.75**0.5, -0.5]])
    machines = train(corners, np.array([0, 2, 3]), MulticlassSettings("ovr", gs.Linear(), math.inf))
    found = machines.at(np.array([[0, 0], [0, -5], [3, -1.0]]))
    assert (found.unclaimed.tolist(), found.tied.tolist()) == ([True, False, False], [False, True, False])
    assert found.winners.tolist() == [0, 2, 3]
