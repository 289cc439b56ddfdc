"""The hulls, logistic regression, the lifts and the error counts, against independent references."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.spatial import ConvexHull
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.ordinary import faces
from graphviz_svm.model.ordinary.hulls import Hulls, reduced_hull
from graphviz_svm.model.ordinary.lifts import Lift
from graphviz_svm.model.ordinary.logistic import fit_logistic
from graphviz_svm.model.ordinary.verdicts import Verdicts
from graphviz_svm.model.svm.kernels import gram
from tests.model.test_solve import moons


def sample(seed, n=24, dimension=2, apart=1.0):
    y = np.where(np.arange(n) % 3 == 0, 1.0, -1.0)
    return np.random.default_rng(seed).normal(size=(n, dimension)) + apart * y[:, None], y


def fit(X, y, C, kernel=None, weights=None):
    return gs.solve(X, y, kernel or gs.Linear(), 1 / (2 * C * len(y)), sample_weight=weights)


def area(polygon):
    x, y = np.moveaxis(polygon[..., :2], -1, 0)
    return (x * np.roll(y, -1, -1) - y * np.roll(x, -1, -1)).sum(axis=-1) / 2


@pytest.mark.parametrize("k", [1, 2, 3, 9])
def test_a_hull_reduced_to_one_in_k_is_that_of_all_means_of_k_points(k):
    places = sample(k, 10)[0].round(1) * (1, 1e4)
    means = np.array([places[list(rows)].mean(axis=0) for rows in combinations(range(10), k)])
    assert area(reduced_hull(places, 1 / k)) == pytest.approx(ConvexHull(means).volume, rel=1e-9)


@pytest.mark.parametrize(("n", "share", "error"), [(30, 0.37, 1e-9), (30, 0.045, 1e-9), (900, 0.013, 5e-3)])
def test_a_reduced_hull_reaches_as_far_as_a_linear_program_does(n, share, error):
    places = sample(n, n)[0]
    hull = reduced_hull(places, share)
    for angle in np.linspace(0, 6, 9):
        way = np.array([np.cos(angle), np.sin(angle)])
        furthest = -linprog(-places @ way, A_eq=np.ones((1, n)), b_eq=[1], bounds=(0, share)).fun
        assert (hull @ way).max() == pytest.approx(furthest, abs=error)


def test_the_hulls_of_points_in_a_row_or_in_one_place():
    assert {tuple(each) for each in reduced_hull(np.array([[0.0, 0], [2, 0], [6, 0]]), 0.5)} == {(1, 0), (4, 0)}
    assert (reduced_hull(np.ones((3, 2)), 1.0) == 1).all()


@pytest.mark.parametrize("seed", range(12))
def test_the_nearest_points_are_those_of_a_direct_minimisation(seed):
    X, y = sample(seed, 18, 1 + seed % 2)
    kernel = (gs.Linear(), gs.RBF(0.5), gs.Polynomial(2))[seed % 3]
    svm = fit(X, y, (0.05, 0.4, 30)[seed // 4], kernel, np.where(y > 0, 1 + seed % 4, 1.0))
    hulls, Q = Hulls.of(svm), gram(kernel, X, X) * np.outer(y, y)
    sides = np.array([y < 0, y > 0], dtype=float)
    direct = minimize(
        lambda shares: (shares @ Q @ shares, 2 * Q @ shares),
        (1 / sides.sum(axis=1)) @ sides,
        jac=True,
        method="SLSQP",
        bounds=[(0, share) for share in hulls.shares @ sides],
        constraints={"type": "eq", "fun": lambda shares: sides @ shares - 1},
        options={"ftol": 1e-15, "maxiter": 500},
    )
    assert hulls.distance == pytest.approx(np.sqrt(abs(direct.fun)), abs=2e-5)
    assert hulls.distance * svm.alpha.sum() / 2 == pytest.approx(svm.norm)
    way = hulls.nearest[1] - hulls.nearest[0]
    assert (hulls.reduced[0] @ way).max() == pytest.approx(hulls.nearest[0] @ way)
    assert (hulls.reduced[1] @ way).min() == pytest.approx(hulls.nearest[1] @ way)


def test_a_kernels_plane_is_a_true_shadow_and_keeps_all_of_a_flat_feature_space():
    X, y = sample(3)
    for kernel in (gs.RBF(0.7), gs.Polynomial(1, 1.0, 0.0)):
        places, K = Hulls.of(fit(X, y, 1, kernel)).places, gram(kernel, X, X)
        true, seen = np.diag(K) + np.diag(K)[:, None] - 2 * K, ((places - places[:, None]) ** 2).sum(axis=2)
        assert (seen <= true + 1e-9).all()
    assert seen == pytest.approx(true)


@pytest.mark.parametrize(("degree", "shift"), [(4, 2000), (3, 1e6), (2, 1e5)])
def test_the_hulls_of_far_off_points_keep_their_distance_and_their_shape(degree, shift):
    X, y = moons(40)
    X = X + np.array([shift, 0])
    svm = fit(X, y, 1, gs.Polynomial(degree))
    hulls, exact = Hulls.of(svm), np.vectorize(Fraction)(X)
    assert hulls.distance == pytest.approx(2 * svm.norm / svm.alpha.sum())
    assert np.hypot(*(hulls.nearest[1] - hulls.nearest[0])) == pytest.approx(hulls.distance)
    # The second direction follows the first axis. So far off, h has next to no part in it.
    parts = exact[:, 0] - exact[:, 0].mean()
    products = (exact @ exact.T + 1) ** degree @ parts
    across = (products - products.mean()).astype(float) / float(parts @ products) ** 0.5
    assert hulls.places[:, 1] == pytest.approx(across, abs=1e-6 * np.ptp(across))


def test_the_hard_margin_bisects_the_way_between_the_whole_hulls():
    hulls = Hulls.of(gs.solve([[3, 3], [4, 3], [1, 1]], [1, 1, -1], lam=0))
    assert (hulls.shrunk, hulls.nearest.tolist()) == (False, [[1, 1], [3, 3]])


@pytest.mark.parametrize("seed", range(8))
def test_logistic_regression_is_scikit_learns(seed):
    X, y = sample(seed, 30, 1 + seed % 2, apart=(0.5, 4)[seed % 3 == 0])
    X, C, weights = X * (1, 30)[seed % 2] + 5 * seed, 10.0 ** (seed % 4 - 2), np.where(y > 0, 1 + seed % 3, 1.0)
    ours = fit_logistic(X, y, C * weights)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-13, max_iter=500).fit(X, y, weights)
    assert (*ours.weights, ours.offset) == pytest.approx((*theirs.coef_[0], *theirs.intercept_), rel=1e-6)
    assert ours.line.distances(X) * np.linalg.norm(ours.weights) == pytest.approx(theirs.decision_function(X), 1e-5)


@pytest.mark.parametrize("unit", [1e-90, 1, 1e90])
def test_logistic_regression_ends_on_separable_points_in_any_units(unit):
    found = fit_logistic(np.array([[-1.0], [1.0]]) * unit, np.array([-1.0, 1]), np.full(2, 1e15))
    assert found.margins[0] == pytest.approx(found.margins[1])
    assert found.weights[0] == pytest.approx(2e15 * unit / (1 + np.exp(found.margins[0])), rel=1e-6)
    assert fit_logistic(np.ones((2, 2)), np.array([-1.0, 1]), np.ones(2)).line is None


LIFTED = {
    "bowl": lambda A, B: A @ B.T + np.outer((A * A).sum(axis=1), (B * B).sum(axis=1)),
    "products": lambda A, B: (A @ B.T) ** 2,
    "svm": lambda A, B: gram(gs.RBF(0.5), A, B),
}


@pytest.mark.parametrize(("name", "dimension"), [("bowl", 1), ("bowl", 2), ("products", 2), ("svm", 1), ("svm", 2)])
def test_the_plane_of_a_lift_is_the_svm_of_its_kernel(name, dimension):
    X, new = sample(5, 40, dimension, 0)[0], sample(6, 9, dimension)[0]
    y = np.where((X**2) @ (1, 0.3)[:dimension] > 0.7, 1.0, -1.0)
    lift = Lift.of(name, fit(X, y, 2, gs.RBF(0.5)).problem, None, None)
    theirs = SVC(kernel=LIFTED[name], C=2, tol=1e-10).fit(X, y).decision_function(new)
    assert lift.scores(lift(new)) == pytest.approx(theirs, abs=1e-4)
    assert lift.flattened.function(new) == pytest.approx(theirs, abs=1e-4)


def test_clipping_a_mesh_loses_and_doubles_nothing():
    grid = np.stack(np.meshgrid(np.arange(5.0), np.arange(4.0)), axis=-1)
    mesh, rng = faces.quads(grid), np.random.default_rng(0)
    assert area(faces.clipped(mesh, 3 - mesh.sum(axis=2))).sum() == pytest.approx(4.5)
    for way in rng.normal(size=(6, 2)):
        heights = (mesh - (2, 1.5)) @ way + 0.3
        mesh = faces.joined([faces.clipped(mesh, heights), faces.clipped(mesh, -heights)])
        assert (area(mesh).min() > 0, area(mesh).sum()) == (True, pytest.approx(12))


def test_a_plane_cuts_a_cube_in_a_regular_hexagon():
    corners = np.stack(np.meshgrid(*[(-1.0, 1.0)] * 3, indexing="ij"), axis=-1)
    hexagon = faces.section(corners, corners.sum(axis=-1))
    assert np.linalg.norm(hexagon - np.roll(hexagon, 1, 0), axis=1) == pytest.approx([2**0.5] * 6)
    assert not len(faces.section(corners, corners.sum(axis=-1) + 4))


@pytest.mark.parametrize("seed", range(3))
def test_errors_confusion_and_roc_are_scikit_learns(seed):
    X, y = sample(seed, 60, 1)
    scores = X[:, 0].round() + 0.5  # with ties
    ours, called = Verdicts(X, y, scores), np.sign(scores)
    assert ours.error == pytest.approx(1 - metrics.accuracy_score(y, called))
    assert ours.confusion.tolist() == metrics.confusion_matrix(y, called).tolist()
    assert pytest.approx(np.array(metrics.roc_curve(y, scores, drop_intermediate=False)[:2])) == ours.roc.T
    assert ours.area == pytest.approx(metrics.roc_auc_score(y, scores))
    assert Verdicts(X, np.ones(60), scores).roc is None


def test_a_flat_svm_ranks_no_point_above_another():
    X, y = np.array([[-1.0], [0], [1], [-2], [2]]), np.array([-1.0, 1, -1, -1, -1])
    svm = fit(X, y, 1)
    for verdicts in (Verdicts.at_own_points(svm), Verdicts.of(svm, X, y)):
        assert (verdicts.area, verdicts.confusion.tolist()) == (0.5, [[4, 0], [1, 0]])
