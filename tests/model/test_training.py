"""The teaching algorithms, against calculations by hand and the exact solver."""

from fractions import Fraction as F
from threading import Event

import numpy as np
import pytest

import graphviz_svm as gs
from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.training.run import MOST_STEPS
from graphviz_svm.model.training.sgd import sgd
from graphviz_svm.model.training.smo import smo

SEVEN = np.array([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]], float), np.repeat([1.0, -1.0], [4, 3])


def seven(C=np.inf):
    return Problem(*SEVEN, gs.Linear(), 1 / (14 * C), None)


def drawn(seed, kernel, dimension=2, apart=1.0, lam=0.03, weighted=False):
    y = np.repeat([1.0, -1.0], [6, 10])
    X = np.random.default_rng(seed).normal(size=(16, dimension)) * 0.7 + apart * y[:, None] / 2
    return Problem(X, y, kernel, lam, None, np.where(y > 0, 3.0, 0.5) if weighted else None)


def exact(problem):
    return gs.solve(*problem[:4], sample_weight=problem.sample_weight)


def test_the_first_steps_of_smo_on_the_seven_points_are_those_worked_by_hand():
    run = smo(seven(), {})
    by_hand = [  # the pair, its u, ‖xᵢ − xⱼ‖², t, and then w, b and W
        ((0, 4), (1, -1), 10, F(1, 5), (F(1, 5), F(3, 5)), F(-21, 10), F(1, 5)),
        ((1, 5), (F(-3, 5), F(-18, 5)), 5, F(3, 5), (-1, 0), 3, F(11, 10)),
        ((2, 4), (5, 1), 13, F(4, 13), (F(-5, 13), F(12, 13)), F(-15, 13), F(223, 130)),
    ]
    for number, (pair, u, curvature, t, w, b, dual) in enumerate(by_hand, 1):
        step = run.steps[number - 1]
        found = *run.u(number), step.curvature, step.t, *run.function(number).gradient(), run.offset(number)
        assert step.pair == pair
        assert (*found, run.dual[number]) == pytest.approx(tuple(map(float, (*u, curvature, t, *w, b, dual))))
    assert run.alpha(3) == pytest.approx([1 / 5, 3 / 5, 4 / 13, 0, 1 / 5 + 4 / 13, 3 / 5, 0])
    assert (*run.function(run.length).gradient(), run.offset(run.length)) == pytest.approx((-2, 2, 1), abs=0.005)


def test_the_box_clips_a_step_to_exactly_its_edge():
    step = smo(seven(C=0.5), {}).steps[1]
    assert (step.wanted, step.clipped, step.after) == (pytest.approx(0.6), True, (0.5, 0.5))


@pytest.mark.parametrize("kernel", [gs.Linear(), gs.Polynomial(2, 0.5), gs.RBF(0.7)], ids=repr)
@pytest.mark.parametrize("settings", [{}, {"dimension": 1}, {"weighted": True}, {"apart": 4, "lam": 0}], ids=str)
def test_smo_ends_at_the_exact_answer_with_the_optimum_between_its_objectives(kernel, settings):
    for seed in range(4):
        problem = drawn(seed, kernel, **settings)
        run, svm = smo(problem, {}), exact(problem)
        least = svm.objective / (2 * problem.lam or 1)
        assert run.ending == "converged"
        assert run.function(run.length)(problem.X) == pytest.approx(svm.values, abs=0.03)
        assert (np.diff(run.dual) > 0).all()
        assert run.dual.max() - 1e-9 <= least <= run.objective.min() + 1e-9
        assert run.objective[-1] == pytest.approx(run.dual[-1], rel=0.01)
        assert run.alpha(run.length) @ problem.y == pytest.approx(0, abs=1e-9)


def test_smo_takes_the_same_steps_far_from_the_origin():
    near, far = smo(seven(), {}), smo(seven()._replace(X=SEVEN[0] + 1e9), {})
    assert near.steps == far.steps


def test_a_picked_pair_is_taken_in_either_order_and_the_end_is_the_same():
    run = smo(seven(), {1: (6, 3), 2: (0, 1)})
    assert (run.steps[0].pair, run.steps[0].t) == ((3, 6), pytest.approx(2 / 18))
    assert (run.steps[1].picked, run.steps[1].t, run.steps[2].picked) == (True, 0, False)
    assert run.dual[-1] == pytest.approx(4, rel=1e-4)


def test_two_points_in_one_place_move_by_their_room():
    run = smo(Problem(np.ones((2, 2)), np.array([1.0, -1.0]), gs.Linear(), 0.25, None), {})
    assert (run.length, run.steps[0].after, run.ending) == (1, (1, 1), "converged")


def test_runs_are_capped_end_before_they_overflow_and_can_be_stopped():
    slow = smo(drawn(0, gs.Linear(), apart=0, lam=1e-9), {})
    assert (slow.ending, slow.length) == ("capped", MOST_STEPS)
    huge = drawn(0, gs.Polynomial(10))._replace(X=drawn(0, None).X * 1e50)
    for run in (smo(huge, {}), sgd(seven(1), 1000, False)):
        assert run.ending == "overflow"
        assert np.isfinite(run.objective).all()
    (stop := Event()).set()
    with pytest.raises(Cancelled):
        smo(seven(), {}, stop)
    with pytest.raises(Cancelled):
        sgd(seven(1), 0.1, False, stop)


@pytest.mark.parametrize("dimension", [1, 2])
def test_gradient_descent_follows_the_textbooks_rule(dimension):
    problem = drawn(1, gs.Linear(), dimension, weighted=True)
    X, y, _, lam, _, weights = problem
    run, w, b = sgd(problem, 0.5, True), np.zeros(dimension), 0.0
    for step, i in enumerate(run.drawn[:40], 1):
        eta, short = 0.5 / step**0.5, y[i] * (w @ X[i] + b) < 1
        w = (1 - 2 * lam * eta) * w
        if short:
            w, b = w + eta * weights[i] * y[i] * X[i], b + eta * weights[i] * y[i]
        assert run.function(step)(X) == pytest.approx(X @ w + b)
        assert run.objective[step] == pytest.approx(lam * w @ w + (weights * (1 - y * (X @ w + b)).clip(0)).mean())
    assert run.objective[-1] == pytest.approx(exact(problem).objective, rel=0.05)
    assert np.array_equal(run.lines, sgd(problem, 0.5, True).lines)
