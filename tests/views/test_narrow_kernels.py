"""No view draws a boundary that its samples cannot vouch for, and each says why."""

from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.model.box import Box
from graphviz_svm.model.contours import lines
from graphviz_svm.model.svm.solve import solve_problem
from graphviz_svm.runtime.request import Viewport
from graphviz_svm.runtime.svm_picture import sample_svm
from graphviz_svm.scene import edits, examples, units
from graphviz_svm.views.lift.settings import LIFT
from tests.model.test_narrowness import LABELS, SALARIES
from tests.student import scene_of

PANES = {
    "plain": ["plain-svm"],
    "tune": ["tune-data"],
    "lift": ["lift-input", "lift-space"],
    "explore": ["svm"],
    "rules": ["rules-svm"],
    "stability": ["stability-points"],
    "solutions": ["solutions-fan"],
    "lemmas": ["lemmas-points"],
    "feature": ["feature-input", "feature-trained"],
}


def rbf(scene, gamma):
    return LIFT.set(edits.with_model(scene, kernel_name="rbf", rbf_gamma=gamma), "svm")


def picture_of(scene, box, offset=None, coarse=False):
    svm = solve_problem(scene.training.problem()._replace(offset=offset), None, None)
    return sample_svm(svm, scene, Viewport(box, 500, 400, 1.0), margins=True, coarse=coarse)


@pytest.mark.parametrize("X", [SALARIES, SALARIES[:, 1]], ids=["2-D", "1-D"])
@pytest.mark.parametrize("name", PANES)
def test_a_view_says_that_the_kernel_is_too_narrow_and_its_button_cures_that(student, name, X):
    student.open(rbf(scene_of(X, LABELS), 1.0))
    view = student.visit(name)
    view.grab()
    panes = [view.panes[each] for each in PANES[name]]
    for pane in panes:
        assert "too narrow for these units" in pane.picture.sentence
        assert pane.caption.text == "The kernel is too narrow."
        assert not {"boundary", "margin", "SVM"} & {key.text for key in pane.laid_out.keys}
    student.push(panes[0].notice.button)
    student.wait()
    assert any(student.scene.scales)
    assert not [pane for pane in panes if "narrow" in pane.picture.sentence + pane.caption.text]


def test_the_experiment_claims_no_side_for_a_kernel_that_it_cannot_draw(student):
    student.open(rbf(examples.generated("overlapping"), 1e8))
    pane = student.visit("experiment").panes["experiment-data"]
    assert "too narrow" in pane.picture.sentence
    assert (pane.frame.svm.outline, pane.frame.svm.field.values.any()) == ([], False)


def test_points_that_are_standardised_are_offered_a_wider_kernel(student):
    student.open(rbf(units.standardise(scene_of(SALARIES, LABELS)), 1e8))
    pane = student.visit("plain").panes["plain-svm"]
    assert pane.notice.button.text() == "Widen the kernel"
    student.push(pane.notice.button)
    student.wait()
    assert student.scene.model.rbf_gamma == 0.5
    assert pane.frame.picture.outline


def test_zooming_out_takes_the_boundary_away_and_zooming_in_brings_it_back(student):
    student.open(rbf(examples.generated("moons"), 100.0))
    view = student.visit("lift")
    assert view.frame.picture.outline
    assert view.frame.projection.solid.cut
    pane = view.panes["lift-input"]
    pane.workspace.zoom(0.01)
    student.wait()
    assert (view.frame.picture.outline, view.frame.projection) == ([], None)
    assert all("zoom in" in each.picture.sentence for each in view.panes.values())
    pane.workspace.zoom(100)
    student.wait()
    assert view.frame.picture.outline
    assert not [each for each in view.panes.values() if each.picture.notice]


@pytest.mark.parametrize("offset", [None, 0.0, 1.0])
@pytest.mark.parametrize(("gamma", "half"), [(30, 2.5), (100, 2.5), (100, 11), (500, 2.5)])
def test_f_really_passes_its_level_beside_every_vertex_that_is_drawn(gamma, half, offset):
    scene = rbf(examples.generated("moons"), gamma)
    picture = picture_of(scene, Box(-half, -0.8 * half, half, 0.8 * half), offset, coarse=True)
    assert picture.outline
    assert not picture.too_narrow
    svm, step = picture.solution, np.diff(picture.field.xs[:2]).item()
    X, weights = scene.sample[0], svm.alpha * scene.sample[1]
    around = step * np.stack(np.meshgrid(*[np.linspace(-1.5, 1.5, 7)] * 2), axis=-1).reshape(-1, 2)
    for level, paths in ((0, picture.outline), (1, picture.above)):
        for vertex in np.concatenate(paths)[::7] if paths else ():
            squares = (((vertex + around)[:, None] - X) ** 2).sum(axis=-1)
            excess = np.exp(-gamma * squares) @ weights + (svm.offset - level)
            assert excess.min() < -1e-14
            assert excess.max() > 1e-14


@pytest.mark.parametrize("X", [[[-20, -3], [20, 5]], [-20, 20]], ids=["2-D", "1-D"])
def test_no_boundary_is_drawn_where_f_has_faded_to_0(X):
    scene, box = rbf(scene_of(X, [-1, 1]), 1.0), Box(-25, -20, 25, 20)
    picture = picture_of(scene, box)
    assert picture.too_narrow
    assert not (picture.thresholds if scene.dimension == 1 else picture.outline)
    assert not picture.field.values[..., 3 * len(picture.field.xs) // 7].any()
    assert not picture_of(replace(scene, model=replace(scene.model, rbf_gamma=0.01)), box).too_narrow


def test_your_boundary_is_not_said_to_differ_from_the_ordinary_svm_where_that_has_faded(student):
    student.open(rbf(scene_of([[-0.5, 0], [0.5, 0], [-60, 40], [60, -40]], [-1, 1, -1, 1]), 3.0))
    found = student.visit("feature").frame.retraining
    assert found.widest_agreeing > 0.98 * found.compared > 0  # the kernel reaches under 2 % of the ground


def test_a_boundary_that_runs_through_the_samples_is_whole():
    values = np.subtract.outer(np.arange(9.0), np.arange(9.0))
    ((path,),) = lines(values, 0, rounding=1e-12)
    assert np.ptp(path, axis=0).min() >= 7
