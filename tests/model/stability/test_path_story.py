import numpy as np
import pytest

from graphviz_svm.model.stability.path import cost_path, offset_path
from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON, PathCurves, PathEvents, standings_of
from graphviz_svm.model.svm.kernels import RBF, Linear
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.solve import solve

Y = np.resize([1.0, -1.0], 14)
X = np.random.default_rng(3).normal(size=(14, 2)) + 0.7 * Y[:, None] + 2


def test_one_point_comes_out_onto_the_margin_and_leaves_it():
    story = PathEvents.of(offset_path(Problem(np.ones((1, 1)), np.ones(1), Linear(), 0.25, None), -3, 3))
    assert story.breakpoints == pytest.approx([-1, 1])
    assert [story.changes_at(b) for b in story.breakpoints] == [[(0, INSIDE, ON)], [(0, ON, CLEAR)]]
    assert story.neighbours(0) == pytest.approx((-1, None, 1))
    assert story.neighbours(1) == pytest.approx((-1, 1, None))


@pytest.mark.parametrize("by_lambda", [False, True])
@pytest.mark.parametrize("kernel", [Linear(), RBF(0.5)])
def test_the_charts_show_what_plain_solves_give(kernel, by_lambda):
    problem, window = Problem(X, Y, kernel, 0.05, None), (1e-3, 30) if by_lambda else (-6, 6)
    path = (cost_path if by_lambda else offset_path)(problem, *window)
    (point, start, end, standing), curves = PathEvents.of(path).stretches, PathCurves.of(path, window)
    assert (np.diff(curves.places) >= 0).all()
    assert curves.places[[0, -1]] == pytest.approx(window)
    for row in curves.regular[7::16]:
        at = curves.places[row]
        solution = solve(X, Y, kernel, at) if by_lambda else solve(X, Y, kernel, 0.05, at)
        now = (start < at) & (at < end)
        assert point[now].tolist() == list(range(14))
        assert standing[now].tolist() == standings_of(solution).tolist()
        assert curves.objective[row] == pytest.approx(solution.objective)
        assert curves.offsets[row] == pytest.approx(solution.offset_interval, abs=1e-8)
        assert curves.shares[row] == pytest.approx(solution.alpha / solution.problem.C, abs=1e-6)
        drawn = [np.interp(at, *curves.share_line(index).T) for index in range(14)]
        assert drawn == pytest.approx(curves.shares[row], abs=1e-6)
        if solution.weights is not None:
            assert curves.weights[row] == pytest.approx(solution.weights, abs=1e-8)


def test_a_huge_range_of_offsets_does_not_hide_the_points_on_the_margin():
    path = offset_path(Problem(X + 1e4, Y, Linear(), 1e-6, None), -1e7, 1e7)
    _, start, end, standing = PathEvents.of(path).stretches
    now = (start < 5e3) & (end > 5e3)
    assert standing[now].tolist() == standings_of(solve(X + 1e4, Y, lam=1e-6, offset=5e3)).tolist()
