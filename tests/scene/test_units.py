from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.model.box import Box
from graphviz_svm.model.scale import Scale
from graphviz_svm.scene import edits, examples, units
from graphviz_svm.scene.scene import Model, Points, Scene, UserLine

X = np.array([[20.0, 10_000], [40, 10_000], [20, 50_000], [40, 50_000]])


def scene_of(X, **fields):
    return edits.with_points(Scene(**fields), Points.of(X, np.resize([-1, 1], len(X))))


def test_everything_comes_along():
    line = UserLine((35.0, 40_000.0), (0.6, 0.8), 25.0)
    before = scene_of(X, line=line, origin=(20.0, 0.0), model=Model(rbf_gamma=1 / (4e8 + 100)))
    before = edits.with_domain(before, Box(0, 10_000, 50, 90_000))
    after = units.standardise(before)
    assert after.points.places.tolist() == [[-1, -1], [1, -1], [-1, 1], [1, 1]]
    assert after.scales == (Scale(30, 10), Scale(30_000, 20_000))
    assert after.units.as_written(after.points.places).tolist() == before.points.places.tolist()
    assert (after.line.place, after.line.threshold, after.origin) == ((0.5, 0.5), -0.5, (-1, -1.5))
    assert (after.domain.box, after.domain.locked, after.model.rbf_gamma) == ((-3, -1, 2, 3), True, 0.5)
    ratios = before.hyperplane.distances(X) / after.hyperplane.distances(after.points.places)
    assert ratios == pytest.approx([np.hypot(6, 16_000)] * 4)


def test_the_units_come_back_after_standardising_twice():
    once = units.standardise(scene_of(X))
    with pytest.raises(edits.EditError, match="already"):
        units.standardise(once)
    twice = units.standardise(edits.add_points(once, np.array([[3.0, 2.0]]), 1))
    back = units.restore_units(twice)
    assert back.points.places == pytest.approx(np.r_[X, [[60, 70_000]]])
    assert back.scales == (None, None)


def test_hidden_and_constant_axes_and_points_set_aside_are_not_measured():
    assert units.standardise(scene_of(X, dimension=1)).scales == (Scale(30, 10), None)
    flat = units.standardise(edits.set_aside(scene_of(X), np.array([2, 3])))
    assert flat.points.places.tolist() == [[-1, 10_000], [1, 10_000], [-1, 50_000], [1, 50_000]]
    with pytest.raises(edits.EditError, match="two points"):
        units.standardise(scene_of(np.ones((3, 2))))


def test_extreme_units():
    tiny = scene_of(X * 1e-200)
    assert np.abs(units.standardise(tiny).points.places) == pytest.approx(1)
    with pytest.raises(edits.EditError, match="beyond 1e100"):
        units.standardise(replace(tiny, origin=(1.0, 1.0)))
    with pytest.raises(edits.EditError, match="beyond 1e100"):
        units.restore_units(scene_of(X, scales=(Scale(1e308, 5e-324), None)))


def test_a_standardised_example_is_not_drawn_again_in_the_old_units():
    scene = units.standardise(examples.generated("moons"))
    assert scene.recipe is None
