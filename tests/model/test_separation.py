import numpy as np
import pytest

import graphviz_svm as gs
from graphviz_svm.model.hyperplane import boundary
from graphviz_svm.model.separation import find_conflict, off_centre
from graphviz_svm.scene.examples import generated


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("name", ["overlapping", "moons", "circles", "xor"])
def test_setting_the_conflict_aside_leaves_both_classes_and_room_to_drag(name, dimension):
    X, y = generated(name, dimension).sample
    conflict = find_conflict(X, y, boundary(gs.solve(X, y)), None)
    X, y = X[~conflict.points], y[~conflict.points]
    assert min(np.count_nonzero(y == 1), np.count_nonzero(y == -1)) >= 8
    assert (y * conflict.line.distances(X)).min() > 0
    assert 1 / gs.solve(X, y, lam=0).norm > 0.02 * np.ptp(X)


def test_one_stray_point_is_all_that_is_set_aside():
    X, y = np.array([[-4.0], [-3], [-2], [2], [3], [4], [-3.5]]), np.array([-1.0, -1, -1, 1, 1, 1, 1])
    assert np.flatnonzero(find_conflict(X, y, boundary(gs.solve(X, y)), None).points).tolist() == [6]


def test_both_classes_at_one_place_cannot_be_helped():
    assert find_conflict(np.ones((2, 2)), np.array([1.0, -1]), None, None) is None


@pytest.mark.parametrize("dimension", [1, 2])
def test_a_starting_line_keeps_part_of_the_margin(dimension):
    X, y = generated("separable", dimension).sample
    widest = gs.solve(X, y, lam=0)
    assert 0.59 < (y * off_centre(boundary(widest), X, y).distances(X)).min() * widest.norm < 0.8
