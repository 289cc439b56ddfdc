"""The solver against scikit-learn's `SVC` and `LinearSVC`, on the same points, with their settings as they come.

Our calls go through the public functions, so checking and copying the arguments is timed, as it is for `fit`. The two
sides take turns, so that a busy machine slows both alike. Every answer of ours that is timed is then checked: it must
be certified to a gap of 1e-9, and either agree with the peer's as far as the peer's tolerance allows, or have an
objective that is no worse.
"""

import itertools
import statistics
import warnings

import numpy as np
from numpy.testing import assert_allclose
from sklearn.datasets import make_circles, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC

import graphviz_svm as gs
from graphviz_svm.model.distributions.component import Component
from graphviz_svm.model.distributions.mixture import Distribution, box_around
from graphviz_svm.model.distributions.quadrature import Quadrature
from graphviz_svm.model.stability.deviations import Learner
from graphviz_svm.model.stability.rules import Rule
from graphviz_svm.model.stability.true_risk import TrueRisk
from tests.benchmarks.rows import GAMMA, LAM, Row, moons, timed

KERNELS = {"linear": gs.Linear(), "RBF": gs.RBF(GAMMA)}
_COLD_KERNELS = KERNELS | {"cubic": gs.Polynomial(3, GAMMA)}
_COLD_TARGETS, _MOST_FOR_LINEAR = {30: 0.5, 200: 1, 2000: 2, 10_000: 4}, 2
_PEER_ERROR = 5e-3  # in f
_CLIP = 1.0


def fit(X, y, name, C=None):
    return SVC(C=C or 1 / (2 * LAM * len(y)), kernel=name.lower(), gamma=GAMMA).fit(X, y)


def certified(solution):
    assert solution.status == "optimal", solution
    assert solution.gap <= 1e-9, solution
    return solution


def assert_agree(solution, peer, X):
    """On h, because any b of an interval may be optimal."""
    some = X[:500]
    theirs = peer.decision_function(some) - peer.intercept_
    assert_allclose(solution.decision_function(some) - solution.offset, theirs, rtol=0, atol=_PEER_ERROR)
    low, high = solution.offset_interval
    assert low - _PEER_ERROR <= peer.intercept_[0] <= high + _PEER_ERROR


def _row(work, ours, theirs, target, against="SVC.fit"):
    return Row(work, against, statistics.median(ours), statistics.median(theirs), target)


def warm_offset(name, count, target):
    """One `solve` from the solution before it, as b goes in steps of 0.01 from 0.5 below the best b to 0.5 above.

    `SVC` cannot fix b, so its time is that of the one fit it has. Our answers are checked against cold solves.
    """
    (X, y), kernel, ours, theirs = moons(count), KERNELS[name], [], []
    standard = certified(gs.solve(X, y, kernel, LAM))
    found = gs.solve(X, y, kernel, LAM, standard.offset - 0.5)
    for step in range(-49, 51):
        seconds, found = timed(gs.solve, X, y, kernel, LAM, standard.offset + step / 100, found)
        ours.append(seconds)
        certified(found)
        if step % 5 == 0:
            seconds, peer = timed(fit, X, y, name)
            theirs.append(seconds)
            assert_allclose(found.values, gs.solve(X, y, kernel, LAM, found.offset).values, rtol=0, atol=1e-7)
        if step == 0:
            assert_agree(found, peer, X)
    return _row(f"Warm re-solve, b moved by 0.01, {name}, n = {count:,}", ours, theirs, target)


def warm_point(count=2000):
    """One `solve` from the solution before it, after a support vector, another each time, has moved by 0.05."""
    (X, y), kernel, rng, ours, theirs = moons(count), KERNELS["RBF"], np.random.default_rng(0), [], []
    found = gs.solve(X, y, kernel, LAM)
    for step in range(100):
        angle = rng.uniform(0, 2 * np.pi)
        X[rng.choice(np.flatnonzero(found.alpha))] += 0.05 * np.array([np.cos(angle), np.sin(angle)])
        seconds, found = timed(gs.solve, X, y, kernel, LAM, None, found)
        ours.append(seconds)
        certified(found)
        if step % 5 == 0:
            seconds, peer = timed(fit, X, y, "RBF")
            theirs.append(seconds)
            assert_agree(found, peer, X)
    return _row(f"Warm re-solve, one point moved, free b, RBF, n = {count:,}", ours, theirs, 10)


def _peers(name, count, C):
    """LIBSVM, and for the linear kernel LIBLINEAR, which from 2,000 points is always the quicker."""
    if name != "linear":
        return [SVC(C=C, kernel={"RBF": "rbf", "cubic": "poly"}[name], gamma=GAMMA, degree=3, coef0=1)]
    liblinear = LinearSVC(C=C, loss="hinge")
    return [liblinear] if count >= 2000 else [liblinear, SVC(C=C, kernel="linear")]


def _objective(peer, X, y):
    """J of the peer's own f."""
    if isinstance(peer, LinearSVC):
        square = np.sum(peer.coef_**2)
    else:
        square = peer.dual_coef_[0] @ (peer.decision_function(peer.support_vectors_) - peer.intercept_)
    return square / (2 * peer.C * len(y)) + np.maximum(0, 1 - y * peer.decision_function(X)).mean()


def cold(name, count, C):
    """One `solve` with nothing to start from, against the quicker peer. Of the samples, the middle ratio is reported.

    They are moons, and for a curved boundary every other one is circles.
    """
    target = min(_COLD_TARGETS[count], _MOST_FOR_LINEAR) if name == "linear" else _COLD_TARGETS[count]
    work, samples = f"Cold solve, {name}, n = {count:,}, C = {C}", []
    for seed in range(9 if count <= 2000 else 1):
        X, labels = (make_circles if seed % 2 and name != "linear" else make_moons)(
            count, noise=0.25, random_state=seed
        )
        y, peers = 2 * labels - 1, _peers(name, count, C)
        ours, found = timed(gs.solve, X, y, _COLD_KERNELS[name], 1 / (2 * C * count))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # LIBLINEAR often stops short
            theirs = min(timed(peer.fit, X, y)[0] for peer in peers)
        assert certified(found).objective <= min(_objective(peer, X, y) for peer in peers) * (1 + 1e-9)
        samples.append(Row(work, "the quicker of SVC and LinearSVC", ours, theirs, target))
    return sorted(samples, key=lambda row: row.ratio)[len(samples) // 2]


def narrow(count=2000, gamma=400, C=250, samples=5):
    """A cold `solve` that overfits, with two thirds of the points on the margin. The peer's tolerance is 1e-6 here."""
    ours, theirs = [], []
    for seed in range(samples):
        X, y = moons(count, 0.15, seed)
        seconds, peer = timed(SVC(C=C, gamma=gamma, tol=1e-6).fit, X, y)
        theirs.append(seconds)
        seconds, found = timed(gs.solve, X, y, gs.RBF(gamma), 1 / (2 * C * count))
        ours.append(seconds)
        assert_agree(certified(found), peer, X)
    return _row(f"Cold solve, RBF, gamma {gamma}, C = {C}, n = {count:,}", ours, theirs, 1, "SVC.fit, tol = 1e-6")


def leave_one_out(count=500, turns=10):
    """One `leave_one_out`: the SVM on all the points, those without each point, and the distance to each of those.

    The peer's time is the sum of its 500 fits, and nothing else. Ours fixes b, here at the best one, which `SVC` cannot
    do. So every tenth distance is checked against a cold solve, and only the whole sample's SVM against the peer.
    """
    (X, y), kernel, C, ours, theirs = moons(count), KERNELS["RBF"], 1 / (2 * LAM * count), [], 0.0
    whole, K = certified(gs.solve(X, y, kernel, LAM)), rbf_kernel(X, gamma=GAMMA)
    assert_agree(whole, fit(X, y, "RBF"), X)
    for rows in np.array_split(np.arange(count), turns):
        seconds, moves = timed(gs.leave_one_out, X, y, kernel, LAM, whole.offset)
        ours.append(seconds)
        theirs += sum(timed(fit, np.delete(X, row, 0), np.delete(y, row), "RBF", C)[0] for row in rows)
    for row in range(0, count, 10):
        part = gs.solve(np.delete(X, row, 0), np.delete(y, row), kernel, LAM * count / (count - 1), whole.offset)
        change = (whole.alpha - np.insert(certified(part).alpha, row, 0)) * y
        assert_allclose(moves[row] ** 2, change @ K @ change, rtol=1e-6, atol=1e-12)
    return _row(f"Leave-one-out, RBF, n = {count}", ours, [theirs], 20, f"{count} × SVC.fit")


def experiment(trials=1000, count=100):
    """All the trials, each of which draws a sample, fits it, and finds its empirical and its true clipped risk.

    Ours is what the Experiment view does for one sample. The peer gets the same samples, and takes its true risk from
    `decision_function` at the same quadrature nodes, so the precision is the same. Both are charged for those nodes.
    """
    clouds = tuple(Component("moon", y, (0.5 + y / 2, 0.25 + y / 4), ((y, 0.0), (0.0, -y)), blur=0.3) for y in (-1, 1))
    distribution = Distribution(clouds, box_around(clouds))
    Quadrature.of(distribution)  # loads SciPy
    theirs, quadrature = timed(Quadrature.of, distribution)
    ours, truth = timed(TrueRisk, quadrature, gs.Linear(), np.zeros(2))
    ours += theirs
    learner = Learner(gs.Linear(), LAM, float(np.hypot(*distribution.box.corners.T).max()), (0, 0), Rule(), _CLIP)

    def our_trial(seed):
        solution = learner.train(*distribution.sample(count, np.random.default_rng(seed)), None, None).solution
        return solution, learner.measure(solution, truth)

    def their_trial(seed):
        X, y = distribution.sample(count, np.random.default_rng(seed))
        peer, (negative, positive) = fit(X, y, "linear"), quadrature.weights
        f = peer.decision_function(quadrature.nodes) / _CLIP
        true = negative @ (1 - (-f).clip(0, 1)) + positive @ (1 - f.clip(0, 1))
        return true, 1 - (y * peer.decision_function(X) / _CLIP).clip(0, 1).mean()

    for seed in range(trials):
        (seconds, (solution, measured)), (peer_seconds, risks) = timed(our_trial, seed), timed(their_trial, seed)
        ours, theirs = ours + seconds, theirs + peer_seconds
        low, high = certified(solution).offset_interval
        assert_allclose((measured.true, measured.empirical), risks, rtol=0, atol=_PEER_ERROR + high - low)
    work = f"{trials:,} experiment trials, n = {count}, linear, with true risk"
    return Row(work, "SVC.fit and decision_function", ours, theirs, 3)


def rows():
    for count, target in ((200, 3), (2000, 25)):
        for name in KERNELS:
            yield warm_offset(name, count, target)
    yield warm_point()
    for count, C, name in itertools.product(_COLD_TARGETS, (1, 100), _COLD_KERNELS):
        yield cold(name, count, C)
    yield narrow()
    yield leave_one_out()
    yield experiment()
