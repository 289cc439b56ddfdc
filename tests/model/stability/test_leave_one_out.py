from threading import Event

import numpy as np
import pytest
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.box import Box
from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.model.stability import leave_one_out as module
from graphviz_svm.model.stability.distance import distance
from graphviz_svm.model.stability.leave_one_out import leave_one_out, refits, reweighted, without
from graphviz_svm.model.stability.moves import fixed_moves, rule_moves
from graphviz_svm.model.stability.probes import Probes
from graphviz_svm.model.stability.rules import RULES, Rule, train
from graphviz_svm.model.stability.unlearning import unlearn
from graphviz_svm.model.stability.unstable import jump, unstable_problem
from graphviz_svm.model.svm.kernels import feature_radius
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.solve import solve_problem
from tests.model.oracles import gram, sample

KERNELS = [gs.Linear(), gs.Polynomial(3, 0.5, 1.0), gs.RBF(0.7)]
each_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: type(kernel).__name__)


def solved(problem):
    return solve_problem(problem, None, None)


def by_cold_solves(X, y, kernel, lam, offset):
    n, whole = len(y), gs.solve(X, y, kernel, lam, offset).alpha * y
    parts = [gs.solve(np.delete(X, i, 0), np.delete(y, i), kernel, lam * n / (n - 1), offset) for i in range(n)]
    changes = np.array([whole - np.insert(part.alpha * part.problem.y, i, 0) for i, part in enumerate(parts)])
    return np.sqrt(np.abs(((changes @ gram(kernel, X, X)) * changes).sum(axis=1)))


@each_kernel
@pytest.mark.parametrize(("dimension", "grid", "lam"), [(2, False, 0.01), (1, True, 0.05), (2, True, 0.003)])
def test_the_moves_are_those_of_solving_afresh(kernel, dimension, grid, lam):
    X, y = sample(np.random.default_rng(dimension), 22, dimension, grid=grid)
    assert leave_one_out(X, y, kernel, lam, 0.3) == pytest.approx(by_cold_solves(X, y, kernel, lam, 0.3), abs=2e-6)


@each_kernel
def test_all_paths_are_followed_together_and_agree_with_single_refits(kernel, monkeypatch):
    X, y = sample(np.random.default_rng(5), 60)
    whole = gs.solve(X, y, kernel, 0.01, -0.2)
    assert unlearn(whole, gram(kernel, X, X), np.flatnonzero(whole.alpha), None)[1].all()
    together = leave_one_out(X, y, kernel, 0.01, -0.2)
    assert not together[whole.alpha == 0].any()
    monkeypatch.setattr(module, "_MAX_GRAM_POINTS", 0)
    assert together == pytest.approx(leave_one_out(X, y, kernel, 0.01, -0.2), abs=1e-7)


@each_kernel
@pytest.mark.parametrize("seed", range(8))
def test_equation_13_holds_in_both_norms_and_doubled_at_the_papers_weight(kernel, seed):
    rng = np.random.default_rng(seed)
    n, lam = int(rng.integers(2, 40)), 10 ** rng.uniform(-2, 1)
    problem = Problem(*sample(rng, n, 1 + seed % 2), kernel, lam, rng.normal())
    reach = np.abs(problem.X).max()
    K = feature_radius(kernel, reach * np.sqrt(problem.X.shape[1]))
    probes, whole = Probes.of(problem, Box(-reach, -reach, reach, reach), (0, 0)), solved(problem)
    for factor, base in ((1, whole), (2, solved(reweighted(problem)))):
        for _, move in fixed_moves(whole, base, np.arange(n), probes, None):
            assert move.norm <= factor * K / (2 * lam * n) * (1 + 1e-9)
            assert move.sup <= K * move.norm + 1e-7


def test_the_two_conventions():
    y = np.r_[np.ones(99), -1]
    problem = Problem(np.zeros((100, 1)), y, gs.RBF(), 1.0, 0.0)
    whole, here = solved(problem), np.zeros((1, 1))
    assert whole.decision_function(here) == pytest.approx(0.49)
    for base, value, move in ((whole, 0.495, 0.005), (solved(reweighted(problem)), 0.5, 0.01)):
        (refit,) = refits(whole, base, np.array([99]), None)
        assert (refit.function(here)[0], refit.move) == pytest.approx((value, move))


@pytest.mark.parametrize(("n", "beta"), [(11, 0.0227), (101, 0.00248), (1001, 0.00025)])
def test_the_unstable_offset(n, beta):
    problem, offset = unstable_problem(n), 1 - (n // 2) / (2 * n)
    assert solved(problem).offset_interval == pytest.approx((offset, offset))
    assert solved(without(problem, 0)).offset_interval == pytest.approx((-offset, offset))
    assert solved(without(reweighted(problem), 0)).offset_interval == pytest.approx((-0.75, 0.75))
    assert jump(n) == pytest.approx((n, offset, 1 / (4 * n)))
    assert jump(n).fixed == pytest.approx(beta, rel=2e-3)


@each_kernel
@pytest.mark.parametrize("weight", ["1/n", "1/(n-1)"])
def test_the_standard_svms_moves_are_libsvms(kernel, weight):
    X, y = sample(np.random.default_rng(3), 16)
    X = X.clip(-3, 3)
    problem, box = Problem(X, y, kernel, 0.1, None), Box(-3, -3, 3, 3)
    rest = problem if weight == "1/n" else reweighted(problem)
    side = np.linspace(-3, 3, 49)
    places = np.r_[np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2), X]
    matrix, across = gram(kernel, X, X), gram(kernel, places, X)

    def libsvm(keep, count):
        machine = SVC(C=1 / (0.2 * count), kernel="precomputed", tol=1e-9).fit(matrix[np.ix_(keep, keep)], y[keep])
        beta = np.zeros(16)
        beta[keep[machine.support_]] = machine.dual_coef_[0]
        return beta, machine.intercept_[0]

    before = libsvm(np.arange(16), 16)
    whole, base = train(problem, Rule(), 99), train(rest, Rule(), 99)
    for row, move in rule_moves(rest, whole, base, 99, np.arange(16), Probes.of(problem, box, (0, 0)), None):
        beta, offset = libsvm(np.delete(np.arange(16), row), 16 if weight == "1/n" else 15)
        change = beta - before[0]
        expected = np.sqrt(abs(change @ matrix @ change)), np.abs(across @ change + offset - before[1]).max(), offset
        assert (move.norm, move.sup, move.offset) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", RULES)
def test_every_rule_is_applied_again_without_the_point(name):
    problem, rule = Problem(*sample(np.random.default_rng(4), 9), gs.Linear(), 0.2, None), Rule(name, 0.2)
    whole, probes = train(problem, rule, 9.0), Probes.of(problem, Box(-3, -3, 3, 3), (0, 0))
    for row, move in rule_moves(problem, whole, whole, 9.0, np.arange(9), probes, None):
        part = train(without(problem, row), rule, 9.0)
        change = part.solution.weights - whole.solution.weights
        expected = np.linalg.norm(change), 3 * np.abs(change).sum() + abs(part.offset - whole.offset)
        assert (move.norm, move.sup) == pytest.approx(expected, abs=1e-7)


def test_a_point_with_no_alpha_can_still_end_the_interval_of_offsets():
    X, y = np.array([[1.0], [-1], [3]]), np.array([1.0, -1, 1])
    problem = Problem(X, y, gs.Linear(), 2.0, None)
    whole, probes = train(problem, Rule(), 9), Probes.of(problem, Box(-3, -3, 3, 3), (0, 0))
    ((_, move),) = rule_moves(problem, whole, whole, 9, np.array([2]), probes, None)
    assert whole.solution.alpha[2] == 0
    assert (*whole.solution.offset_interval, *move.interval) == pytest.approx((1 / 2, 5 / 6, -5 / 6, 5 / 6))
    assert (move.norm, move.sup, *move.sups) == pytest.approx((0, 2 / 3, 0, 3 / 2))


@pytest.mark.parametrize("kernel", [gs.Linear(), gs.RBF()])
@pytest.mark.parametrize("lam", [1e9, 1e200])
def test_tiny_moves_keep_their_digits(kernel, lam):
    X, y = sample(np.random.default_rng(0), 12)
    expected = np.sqrt(gram(kernel, X, X).diagonal()) / (24 * lam)
    assert leave_one_out(X, y, kernel, lam) == pytest.approx(expected, rel=1e-9, abs=0)


@each_kernel
def test_a_twin_on_the_margin_takes_over(kernel):
    X, y = np.array([[1.0], [1], [-1], [-1]]), [1, 1, -1, -1]
    assert leave_one_out(X, y, kernel, 1e-6) == pytest.approx(np.zeros(4), abs=1e-12)


def test_huge_multipliers_that_cancel_at_one_place_cost_no_digits():
    # Without a positive the two others tie, and h = 0. With all three h = 1 there, as without the negative.
    assert leave_one_out(np.zeros((3, 1)), [1, 1, -1], gs.RBF(), 1e-6) == pytest.approx([1, 1, 0], abs=1e-7)


def test_a_distance_far_from_the_origin_is_that_of_exact_weights():
    X, y = sample(np.random.default_rng(2), 12, 1)
    kernel = gs.Polynomial(2, 1.0, 1.0)
    first, second = (gs.solve(X + 1e4, y, kernel, 0.01, offset) for offset in (0.0, 1.0))
    nothing = gs.solve(X + 1e4, np.ones(12), kernel, 0.01, 1.0)
    assert (first.status, second.status, nothing.norm) == ("optimal", "optimal", 0)
    for solution in (first, second):
        assert distance(solution, nothing).value == pytest.approx(solution.norm, rel=1e-6)


def test_one_point_and_the_hard_margin():
    assert leave_one_out([[2.0]], [1], lam=10) == pytest.approx([0.1])
    assert leave_one_out([[1.0], [2], [-4]], [1, 1, -1], lam=0) == pytest.approx([0.5, 0, 0])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [1.0, 2.0]}, "X must have shape"),
        ({"y": [1, 0]}, "y must hold only"),
        ({"kernel": "rbf"}, "kernel must be"),
        ({"lam": -1}, "lam must be"),
        ({"offset": None}, "offset must be a number"),
        ({"lam": 0}, "no hard margin"),
        ({"X": [[0.0], [1e-9]], "kernel": gs.RBF(), "lam": 1e-30}, "cannot be certified"),
    ],
)
def test_what_has_no_answer_is_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        leave_one_out(**{"X": [[1.0], [2.0]], "y": [1, -1], **change})


def test_refits_can_be_cancelled():
    whole, cancel = gs.solve(*sample(np.random.default_rng(0), 10), offset=0), Event()
    cancel.set()
    with pytest.raises(Cancelled):
        list(refits(whole, whole, np.arange(10), cancel))
