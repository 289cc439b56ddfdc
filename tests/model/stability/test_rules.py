import numpy as np
import pytest
from sklearn.svm import SVC

from graphviz_svm.model.stability import rules
from graphviz_svm.model.stability.losses import clipped, hinge, zero_one
from graphviz_svm.model.stability.path_walk import PathTooLong
from graphviz_svm.model.stability.risk_curve import error_curve, path_curve
from graphviz_svm.model.stability.rules import RULES, Rule, train
from graphviz_svm.model.svm.kernels import RBF, Linear, Polynomial, feature_radius
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.solve import solve_problem

KERNELS = [Linear(), Polynomial(2, 0.5, 1.0), RBF(0.8)]


def noisy(seed, kernel, count=18, lam=0.15):
    rng = np.random.default_rng(seed)
    y = np.resize([1.0, -1.0], count)
    X = rng.normal(size=(count, 1 + seed % 2)) + 0.45 * y[:, None]
    return Problem(X, y, kernel, lam, None), 1 + feature_radius(kernel, np.linalg.norm(X, axis=1).max()) / lam**0.5


def on_a_line(xs, y, lam):
    return Problem(np.array(xs, dtype=float)[:, None], np.array(y, dtype=float), Linear(), lam, None)


def test_the_losses_at_known_margins():
    margins = np.array([-2, 0, 0.25, 0.5, 1, 3])
    assert hinge(margins).tolist() == [3, 1, 0.75, 0.5, 0, 0]
    assert clipped(margins, 0.5).tolist() == [1, 1, 0.5, 0, 0, 0]
    assert zero_one(margins).tolist() == clipped(margins, 0).tolist() == [1, 1, 0, 0, 0, 0]


@pytest.mark.parametrize(("name", "offset"), [("midpoint", 0), ("low-end", -0.75), ("high-end", 0.75)])
def test_the_standard_rules_span_the_optimal_offsets(name, offset):
    trained = train(on_a_line([1, -1], [1, -1], 2), Rule(name), 2)
    assert (trained.status, trained.offset) == ("optimal", pytest.approx(offset))
    assert trained.decision_function([[0], [4]]) == pytest.approx([offset, 1 + offset])
    assert trained.values == pytest.approx([offset + 0.25, offset - 0.25])


def test_a_fixed_offset_solves_h_again():
    # With b = 1/2 only the negative point pulls: it needs w = 3/2.
    trained = train(on_a_line([1, -1], [1, -1], 0.01), Rule("fixed", offset=0.5), 11)
    assert (trained.offset, *trained.solution.weights) == pytest.approx((0.5, 1.5))


@pytest.mark.parametrize("label", [1, -1])
@pytest.mark.parametrize("name", [name for name in RULES if name != "fixed"])
def test_one_class_is_the_stipulated_constant(name, label):
    trained = train(on_a_line([1, 2, 4], [label] * 3, 0.5), Rule(name), 7)
    assert (trained.status, trained.offset, trained.solution.norm) == ("one_class", label, 0)
    assert trained.decision_function([[-9]]).tolist() == [label]


def test_a_wide_clip_pushes_one_class_further():
    trained = train(on_a_line([1, 2, 4], [1] * 3, 0.5), Rule("least-clipped", clip=2), 7)
    assert (trained.status, trained.offset) == ("optimal", pytest.approx(2))


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_the_least_error_keeps_the_standard_h_and_no_offset_beats_it(kernel):
    gains = []
    for seed in range(8):
        problem, limit = noisy(seed, kernel, 30)
        settings = {"kernel": {Linear: "linear", Polynomial: "poly", RBF: "rbf"}[type(kernel)], **vars(kernel)}
        other = SVC(C=problem.C, tol=1e-9, **settings).fit(problem.X, problem.y)
        trained = train(problem, Rule("least-error"), limit)
        h = trained.decision_function(problem.X) - trained.offset
        assert h == pytest.approx(other.decision_function(problem.X) - other.intercept_, abs=1e-4)
        turns = np.sort(np.r_[-limit, -h, limit])
        tried = np.r_[np.linspace(-limit, limit, 2001), (turns[1:] + turns[:-1])[np.diff(turns) > 1e-7] / 2]
        wrong = zero_one(trained.margins).sum()
        assert wrong == zero_one(problem.y * (h + tried[:, None])).sum(axis=1).min()
        gains.append(zero_one(problem.y * trained.standard.values).sum() - wrong)
        assert (trained.solution is trained.standard) == (gains[-1] == 0)
    assert max(gains) > 0


def test_opposite_points_at_one_place_are_never_both_right():
    curve = error_curve(np.array([0.3, 0.3 - 1e-13]), np.array([1.0, -1.0]), 2, rounding=1e-13)
    assert (curve.least, curve.nearest_minimiser(-0.3)) == (0.5, pytest.approx(-1.15))


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("seed", [2, 3])
def test_the_least_clipped_loss_against_a_fine_grid_of_solves(kernel, seed):
    problem, limit = noisy(seed, kernel)
    grid, margins, solution = np.linspace(-limit, limit, 501), [], None
    for offset in grid:
        solution = solve_problem(problem._replace(offset=offset), solution, None)
        margins.append(problem.y * solution.values)
    for clip in (0, 0.2, 1, 3):
        trained = train(problem, Rule("least-clipped", clip=clip), limit)
        risks = clipped(np.array(margins), clip).mean(axis=1)
        truth = solve_problem(problem._replace(offset=trained.offset), None, None)
        assert trained.status == "optimal"
        assert abs(trained.offset) <= limit
        assert trained.values == pytest.approx(truth.values, abs=1e-7)
        assert clipped(trained.margins, clip).mean() <= risks.min() + 1e-8
        if clip:
            assert np.interp(grid, *trained.risks.outline().T) == pytest.approx(risks, abs=1e-7)


def test_the_global_minimum_is_found_past_a_local_one():
    # One piece with h fixed. Three positives and a negative make a shallow dip at b = -1 and a deep one at b = 3.
    h, y = np.array([2.0, 0.0, -2.0, -2.0]), np.array([1.0, -1.0, 1.0, 1.0])
    curve = path_curve(np.array([-4.0, 4.0]), np.array([h, h]), y, 1)
    assert np.interp([-4, -1, 1, 3], *curve.outline().T).tolist() == [0.75, 0.5, 0.75, 0.25]
    assert (curve.minimisers().tolist(), curve.nearest_minimiser(-1)) == ([[3, 4]], 3)


def test_a_warm_start_changes_nothing_and_keeps_the_path():
    (problem, limit), (other, other_limit) = noisy(2, RBF()), noisy(4, RBF())
    for name in RULES:
        for before in RULES:
            warm = train(problem, Rule(before, 0.3), limit)
            for target, reach in ((problem, limit), (other, other_limit)):
                cold = train(target, Rule(name), reach)
                assert train(target, Rule(name), reach, warm).values == pytest.approx(cold.values, abs=1e-7)
    first = train(problem, Rule("least-clipped"), limit)
    assert train(problem, Rule("least-clipped", clip=0.4), limit, first).path is first.path
    assert train(problem, Rule("least-clipped"), 2 * limit, first).path.offsets[-1] == 2 * limit


def test_a_shifted_solution_is_not_taken_for_the_standard_one():
    problem = on_a_line([1, -1], [1, -1], 2)
    assert train(problem, Rule(), 2, train(problem, Rule("low-end"), 2).solution).offset == pytest.approx(0)


def test_the_hard_margin():
    problem = on_a_line([0, 2], [-1, 1], 0)
    for name in ("low-end", "least-error", "least-clipped"):
        assert train(problem, Rule(name), np.inf).offset == pytest.approx(-1)
        assert train(on_a_line([0, 1, 2], [1, -1, 1], 0), Rule(name), np.inf).status == "not_separable"
    with pytest.raises(ValueError, match="no U_λ"):
        train(problem, Rule("least-clipped", clip=2), np.inf)


def test_a_path_that_cannot_be_followed_is_not_called_optimal(monkeypatch):
    def refuse(*_):
        raise PathTooLong("Too long.")

    problem, limit = noisy(2, Linear())
    assert "too wide" in train(problem, Rule("least-clipped"), np.inf).trouble
    monkeypatch.setattr(rules, "offset_path", refuse)
    trained = train(problem, Rule("least-clipped"), limit)
    assert (trained.status, trained.trouble) == ("inaccurate", "Too long.")
