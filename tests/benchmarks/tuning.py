"""The map of cross-validated error over C and gamma, against `GridSearchCV` with the same folds, on one core.

C runs from 0.01 to 1,000 and gamma from 0.01 to 100. The counts are checked against one cold solve for each fold.
"""

import numpy as np
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.svm.cross_validation import stratified_folds
from tests.benchmarks.rows import Row, moons, timed
from tests.benchmarks.solver import certified

_COSTS, _GAMMAS, _FOLDS = np.logspace(-2, 3, 11), np.logspace(-2, 2, 9), 5


def _counted_by_cold_solves(X, y, folds):
    wrong = np.zeros((len(_GAMMAS), len(_COSTS)))
    for row, column, fold in np.ndindex(*wrong.shape, _FOLDS):
        out, kernel = folds == fold, gs.RBF(_GAMMAS[row])
        found = certified(gs.solve(X[~out], y[~out], kernel, 1 / (2 * _COSTS[column] * np.sum(~out))))
        wrong[row, column] += np.sum(y[out] * found.decision_function(X[out]) <= 0)
    return wrong


def error_map(count, turns):
    """The whole map, by turns. The peer is not asked to refit, and our counts must be those of cold solves."""
    (X, y), ours, theirs = moons(count), [], []
    folds = stratified_folds(y, _FOLDS)
    peer = GridSearchCV(SVC(), {"C": _COSTS, "gamma": _GAMMAS}, cv=PredefinedSplit(folds), refit=False)
    expected = _counted_by_cold_solves(X, y, folds) / count
    for _ in range(turns):
        theirs.append(timed(peer.fit, X, y)[0])
        seconds, errors = timed(gs.cross_validate, X, y, map(gs.RBF, _GAMMAS), _COSTS, folds)
        ours.append(seconds)
        assert_allclose(errors, expected, rtol=0, atol=1e-12)
    assert np.median(np.abs(1 - peer.cv_results_["mean_test_score"] - errors.T.ravel())) < 1e-9
    work = f"Map of 11 C by 9 gamma, five folds, n = {count:,}"
    return Row(work, "GridSearchCV", np.median(ours), np.median(theirs), 4)


def rows():
    yield error_map(200, 7)
    yield error_map(1000, 3)
