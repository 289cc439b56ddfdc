from itertools import combinations

import numpy as np
import pytest

from graphviz_svm.model.radius_margin import enclosing_ball, radius_margin


def brute_radius(X):
    """The best centre is the middle of two points or the circumcentre of three."""
    centres = [(a + b) / 2 for a, b in combinations(X, 2)]
    for a, b, c in combinations(X, 3):
        edges = np.array([b - a, c - a])
        if abs(np.linalg.det(edges)) > 1e-12:
            centres.append(np.linalg.solve(2 * edges, [b @ b - a @ a, c @ c - a @ a]))
    return min(np.linalg.norm(X - centre, axis=1).max() for centre in centres)


@pytest.mark.parametrize("kind", ["cloud", "grid", "circle", "line"])
def test_the_ball_is_the_smallest(kind):
    rng = np.random.default_rng(0)
    for _ in range(40):
        X = rng.normal(size=(rng.integers(2, 10), 2))
        X = {
            "cloud": X,
            "grid": X.round(),
            "circle": X / np.linalg.norm(X, axis=1, keepdims=True),
            "line": X[:, :1] * (1, 2),
        }[kind]
        centre, radius = enclosing_ball(X)
        assert radius == pytest.approx(brute_radius(X), abs=1e-10)
        assert np.linalg.norm(X - centre, axis=1).max() == pytest.approx(radius, abs=1e-12)


def test_the_ball_of_a_number_line_and_of_one_place():
    centre, radius = enclosing_ball(np.array([[3.0], [-1.0], [0.0]]))
    assert (*centre, radius) == pytest.approx((1, 2))
    centre, radius = enclosing_ball(np.full((3, 2), 7.0))
    assert (*centre, radius) == (7, 7, 0)


@pytest.mark.parametrize(("shift", "size"), [(0, 1), (1e9, 1), (0, 1e99), (0, 1e-200)])
def test_many_points_on_a_circle_at_any_place_and_size(shift, size):
    angles = np.random.default_rng(1).uniform(0, 2 * np.pi, 100_000)
    centre, radius = enclosing_ball(shift + size * np.c_[np.cos(angles), np.sin(angles)])
    assert radius / size == pytest.approx(1, abs=1e-6)
    assert (centre - shift) / size == pytest.approx([0, 0], abs=1e-6)


def test_the_quantity_is_infinite_for_a_line_that_does_not_separate():
    assert radius_margin(6, np.array([2.0, 0.0, -1.0]), 18).tolist() == [0.5, np.inf, np.inf]
