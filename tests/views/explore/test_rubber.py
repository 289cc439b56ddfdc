"""The sheet can be pulled and rained on, and is there whether or not a line separates."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.scene import edits, examples, truth_edits
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.truth import Truth
from graphviz_svm.views.explore import rain, rubber
from graphviz_svm.views.explore.settings import RAIN, SWAPPED, opening_example
from tests.student import scene_of

pytestmark = pytest.mark.calm


def on_line(student, t):
    """A place of the sheet's pane, on the line with this t."""
    sheet = student.frame.sheet
    if student.scene.dimension == 1:
        return np.array([sheet.line(t).place[0], 0.15])
    return sheet.arc(sheet.line(0).nearest_to(np.array([0, -1.5])).place, np.array([float(t)]))[0]


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_line_is_pulled_back_and_onto_the_widest_with_no_edit(student, dimension):
    student.open(opening_example(dimension))
    pane, workspace, scene, steps = student.pane("sheet"), student.window.workspace, student.scene, student.steps
    student.drag(pane, on_line(student, 0), on_line(student, 0.6))
    assert workspace.display.morph == pytest.approx(0.4, abs=0.03)
    assert "Pull your" in pane.caption.text
    student.drag(pane, on_line(student, 0.6), on_line(student, 0.01))
    assert workspace.display.morph == 1
    student.drag(pane, on_line(student, 1), on_line(student, 0.75))  # the ghost starts it afresh
    assert workspace.display.morph == pytest.approx(0.25, abs=0.03)
    assert (student.scene, student.steps) == (scene, steps)


def test_a_lock_on_the_buttons_holds_the_sheet(student):
    student.open(replace(opening_example(2), handout=Handout(locked=frozenset({"pane-buttons"}))))
    student.drag(student.pane("sheet"), on_line(student, 0), on_line(student, 0.6))
    assert student.window.workspace.display.morph == 1


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_nails_that_take_the_strain_are_on_the_points_that_would_move_first(student, dimension):
    student.open(opening_example(dimension))
    sheet, X = student.frame.sheet, student.scene.sample[0]
    wider = replace(sheet, low=sheet.low - 1e-4, high=sheet.high + 1e-4)
    moved = (wider.forward(X) != X).any(axis=1)
    assert moved.sum() == 2
    assert (rubber.holding(sheet, X) == moved).all()


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_same_new_points_are_wrong_in_both_pictures(student, dimension):
    student.open(opening_example(dimension))
    student.push(student.pane("sheet").controls["rain"])
    (flat, carried), (X, y) = student.frame.rain, student.scene.sample
    widest = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
    wrong = widest.predict(carried.places) != carried.labels
    rival, word = (widest.predict(flat.places) != flat.labels).sum(), ["threshold", "line"][dimension - 1]
    assert wrong.sum() >= 3
    assert (wrong == flat.wrong).all()
    assert (wrong == carried.wrong).all()
    assert student.pane("line").caption.text.endswith(
        f"your line gets {wrong.sum()} wrong, and the widest line {rival}.".replace("line", word)
    )
    assert student.pane("sheet").caption.text.endswith(f"still gets {wrong.sum()} wrong, and the old widest {rival}.")
    student.push(student.pane("sheet").controls["rain"])
    assert student.frame.rain is None
    student.push(student.pane("sheet").controls["rain"])
    assert not np.array_equal(student.frame.rain[0].places, flat.places)


def test_the_rain_follows_a_swap_of_the_spaces(student):
    student.open(RAIN.set(SWAPPED.set(opening_example(2), True), 1))
    new, old = student.frame.rain
    np.testing.assert_allclose(old.places, rain.new_points(student.scene, 1)[0], atol=1e-9)
    assert new.wrong.any()
    assert (new.wrong == old.wrong).all()


def test_without_a_distribution_the_rain_is_held_out_or_near_the_points():
    scene = examples.generated("overlapping")
    held = truth_edits.hold_out(scene)
    assert sorted(rain.new_points(held, 1)[0].tolist()) == sorted(held.truth.held_out.places.tolist())
    (X, y), (new, labels) = scene.sample, rain.new_points(replace(scene, truth=Truth()), 1)
    for label in (1, -1):
        assert new[labels == label].mean(axis=0) == pytest.approx(X[y == label].mean(axis=0), abs=0.5)


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("name", ["overlapping", "moons", "circles", "xor"])
def test_where_no_line_separates_the_sheet_is_for_the_points_that_are_right(student, name, dimension):
    student.open(scene := examples.generated(name, dimension))
    frame, (X, y) = student.frame, scene.sample
    right, sheet = ~frame.lines.wrong, frame.sheet
    assert student.scene is scene
    assert not right.all()
    assert (student.pane("sheet").picture.scatter.hollow == ~right).all()
    np.testing.assert_array_equal(sheet.forward(X[right]), X[right])
    sides = y * gs.solve(X[right], y[right], lam=0).decision_function(sheet.forward(X))
    assert ((sides > 0) == right).all()


def test_a_line_that_gets_a_whole_class_wrong_says_what_to_do(student):
    student.open(replace(scene := opening_example(1), line=replace(scene.line, threshold=30)))
    assert student.pane("sheet").caption.text.endswith("Drag it between the classes.")


def test_the_best_offset_lasts_and_gives_the_intercept_of_scikit_learn(student):
    (X, y), far = examples.generated("overlapping").sample, np.array([30.0, 10.0])
    student.open(edits.with_origin(scene_of(X + far, y), far))
    pane = student.pane("svm")
    student.choose(student.window.tabs.more)
    student.select(pane.controls["offset"], "best")
    for C in (1, 0.01):
        student.window.document.edit("C", lambda scene, C=C: edits.with_strength(scene, "C", C))
        student.wait()
        shown = float(pane.caption.text.split()[-1].rstrip(".").replace("−", "-"))
        assert student.frame.svms.optimal
        assert shown == pytest.approx(SVC(kernel="linear", C=C, tol=1e-9).fit(X + far, y).intercept_[0], rel=1e-3)
    student.window.document.edit("b", lambda scene: edits.with_model(scene, offset=0.5))
    student.wait()
    assert (pane.controls["offset"].currentData(), student.scene.model.best_offset) == ("fixed", False)
