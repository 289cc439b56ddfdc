"""Draw a boundary, with the mouse."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Tool
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import examples
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.draw.job import compute
from graphviz_svm.views.draw.score_pane import full_bars, rows
from graphviz_svm.views.draw.settings import OPENING, VERTICES
from tests.student import PLAIN, RIGHT, SHIFT, scene_of

X, Y = [[0, 0.6], [1, 3.2], [-3, 1], [0, 2], [0, -1.5], [3.2, 1]], [1, 1, 1, -1, -1, -1]
OVERHANG = [[-4, -0.5], [2, -0.5], [2, 1.3], [-2, 1.3], [-2, 2.6], [4, 2.6]]


@pytest.fixture
def view(student):
    return student.visit("draw")


@pytest.fixture
def pane(student, view):
    student.open(scene_of(X, Y))
    return view.panes["draw-curve"]


def stroke(student, pane, corners, keys=PLAIN):
    corners = np.array(corners, dtype=float)
    if not pane.controls["draw"].isChecked():
        student.push(pane.controls["draw"])
    student.press(pane, corners[0], keys=keys)
    for place in np.linspace(corners[:-1], corners[1:], 12, axis=1).reshape(-1, 2):
        student.move(pane, place)
    student.release(pane, corners[-1], keys=keys)


def put(student, vertices):
    student.window.document.edit("Put", lambda scene: VERTICES.set(scene, np.array(vertices, dtype=float)))
    student.wait()


def drawn(student):
    return pytest.approx(VERTICES.array(student.scene), abs=0.05)


def test_without_a_curve_there_is_a_zigzag_and_an_invitation(student, view):
    pane, frame = view.panes["draw-curve"], view.frame
    assert not VERTICES.of(student.scene)
    assert "Press Draw your own" in pane.caption.text
    assert (pane.picture.notice, pane.controls["zigzag"].text()) == (None, "Use this zigzag")
    assert view.panes["draw-scores"].laid_out.keys[0].text == "least possible: 0 %"
    assert frame.yours.margin > frame.plain.margin
    assert frame.yours.quantity < frame.plain.quantity
    assert frame.yours.risk.value > frame.plain.risk.value + 0.05
    assert "yet a higher true error" in view.panes["draw-scores"].caption.text
    student.push(pane.controls["zigzag"])
    assert np.array_equal(VERTICES.array(student.scene), frame.boundary.vertices)
    assert (pane.controls["zigzag"].text(), student.steps) == ("Zigzag", 1)


@pytest.mark.calm
def test_it_opens_on_a_curve_that_does_what_no_line_can(student, view):
    pane, frame = view.panes["draw-curve"], view.frame
    assert (frame.yours.mistakes, frame.plain.margin, frame.boundary.example) == (0, None, False)
    assert frame.yours.risk.value < frame.plain.risk.value / 3
    assert view.panes["draw-straightened"].caption.text.startswith("Yes")
    assert [key.text for key in pane.laid_out.keys[2:]] == ["your curve", "straight SVM"]
    student.move(pane, student.scene.truth.distribution.components[0].centre)
    assert pane.input.handle.name == "band"


def test_a_drag_on_empty_ground_selects_in_both_pictures(student, view, pane):
    put(student, OVERHANG)
    student.drag(pane, (-3.5, 1.5), (-2.5, 0.5))
    assert view.workspace.selection.tolist() == [2]
    place = view.frame.places[4]
    student.drag(view.panes["draw-straightened"], place - 0.1, place + 0.1)
    assert view.workspace.selection.tolist() == [4]
    assert np.array(OVERHANG) == drawn(student)


def test_the_button_arms_any_tool_until_escape_or_another_tool(student, view, pane):
    view.workspace.set_tool(Tool.ERASE)
    stroke(student, pane, OVERHANG)
    assert np.array(OVERHANG) == drawn(student)
    assert not pane.controls["draw"].isChecked()
    for stop in (lambda: student.key(pane, Qt.Key.Key_Escape), lambda: view.workspace.set_tool(Tool.SELECT)):
        student.push(pane.controls["draw"])
        stop()
        student.wait()
        assert (pane.controls["draw"].isChecked(), pane.controls["draw"].text()) == (False, "Draw your own")


def test_the_keys_draw_a_new_curve(student, pane):
    put(student, OVERHANG)
    student.key(pane.controls["draw"], Qt.Key.Key_Space)
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Right, Qt.Key.Key_Return):
        student.key(pane.plot, key)
    assert len(VERTICES.of(student.scene)) == 2
    student.key(pane.controls["draw"], Qt.Key.Key_Space)
    student.key(pane.controls["draw"], Qt.Key.Key_Space)
    for key in (Qt.Key.Key_Space, *[Qt.Key.Key_Up] * 5, Qt.Key.Key_Space):
        student.key(pane.plot, key)
    start, end = VERTICES.array(student.scene)
    assert (end[0], pane.controls["draw"].isChecked()) == (pytest.approx(start[0]), False)
    assert end[1] > start[1]


def test_the_zigzag_separates_overlapping_classes_and_its_error_is_that_of_a_fresh_sample(student, view):
    student.open(examples.generated("overlapping"))
    student.push(view.panes["draw-curve"].controls["zigzag"])
    frame = view.frame
    assert (frame.yours.mistakes, frame.plain.margin) == (0, None)
    assert frame.plain.mistakes > 0
    fresh, labels = student.scene.truth.distribution.sample(40_000, np.random.default_rng(0))
    by_the_line = np.sign(frame.stage.line.distances(frame.stage.forward(fresh)))
    assert frame.yours.risk.value == pytest.approx(np.mean(by_the_line != labels), abs=0.012)
    assert [name for name, _, _ in rows(frame)] == [
        "Your curve, straightened",
        "Straight SVM",
    ]


def test_a_freehand_overhang_is_one_step_with_few_vertices(student, view, pane):
    before = student.steps
    stroke(student, pane, OVERHANG)
    assert np.array(OVERHANG) == drawn(student)
    assert student.steps == before + 1
    frame = view.frame
    assert (Y * frame.stage.line.distances(frame.places)).min() == pytest.approx(frame.yours.margin)
    assert frame.yours.quantity == pytest.approx(frame.yours.radius**2 / frame.yours.margin**2 / 6)
    assert "choose a distribution" in view.panes["draw-scores"].caption.text
    student.window.document.undo()
    assert not VERTICES.of(student.scene)


def test_clicks_add_vertices_and_shift_continues(student, view, pane):
    before = student.steps
    student.push(pane.controls["draw"])
    student.click(pane, OVERHANG[0])
    assert "Click again" in pane.caption.text
    for place in OVERHANG[1:4]:
        student.click(pane, place)
    student.push(pane.controls["draw"])
    stroke(student, pane, OVERHANG[4:], SHIFT)
    assert np.array(OVERHANG) == drawn(student)
    assert student.steps == before + 5
    assert view.frame.stage is not None


def test_vertices_are_moved_inserted_and_deleted_one_step_each(student, pane):
    put(student, OVERHANG)
    before = student.steps
    student.drag(pane, (2, -0.5), (2.5, -1))
    student.drag(pane, (-2, -0.69), (-2, 0))
    assert np.array([OVERHANG[0], (-2, 0), (2.5, -1), *OVERHANG[2:]]) == drawn(student)
    student.click(pane, (-2, 0), RIGHT, Qt.KeyboardModifier.MetaModifier)  # a Mac's Control-click
    assert (student.steps, student.window.commands.point_menu.isVisible()) == (before + 2, True)
    student.window.commands.point_menu.close()
    student.click(pane, (-2, 0), RIGHT)
    student.window.workspace.set_tool(Tool.ERASE)
    student.click(pane, OVERHANG[-1])
    assert np.array([OVERHANG[0], (2.5, -1), *OVERHANG[2:-1]]) == drawn(student)
    student.push(pane.controls["clear"])
    assert student.steps == before + 5
    for _ in range(5):
        student.window.document.undo()
    assert np.array(OVERHANG) == drawn(student)


def test_escape_keeps_the_curve_and_a_slip_of_the_hand_is_a_click(student, view, pane):
    put(student, OVERHANG)
    student.push(pane.controls["draw"])
    student.press(pane, (-3, -1.5))
    student.move(pane, (-1, -1))
    assert view.state.redrawing
    QTest.keyClick(pane, Qt.Key.Key_Escape)
    student.release(pane, (-1, -1))
    assert np.array(OVERHANG) == drawn(student)
    stroke(student, pane, [(4.3, 2), (4.3 + 5 * pane.mapping.unit, 2)], SHIFT)
    assert np.array([*OVERHANG, (4.3, 2)]) == drawn(student)


def test_dragging_a_point_across_marks_it(student, view, pane):
    put(student, OVERHANG)
    student.drag(pane, X[4], (-1, 0.4))
    assert "1 ringed point on the wrong side" in view.panes["draw-straightened"].picture.notice.text
    assert view.frame.boundary.wrong.tolist() == [False] * 4 + [True, False]
    assert view.frame.stage is None
    assert not view.panes["draw-straightened"].controls["morph"].button.isEnabled()


def test_a_bad_drawing_is_kept_and_explained(student, view, pane):
    for corners, words in [
        ([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -0.95)], "closed loop"),
        ([(-2, -1), (2, 1), (2, -1), (-2, 1)], "crosses itself"),
        ([(0, 0), (1, 0), (1, 1), (-1, 1), (-1, -1), (2, -1), (2, 2)], "shut in"),
        ([(-4, 0), (4, 0)], "2 ringed points on the wrong side"),
    ]:
        student.open(scene_of(X, Y))
        stroke(student, pane, corners)
        assert len(VERTICES.of(student.scene)) == len(corners)
        moved = view.panes["draw-straightened"]
        assert words in moved.picture.notice.text
        assert (pane.picture.notice, pane.caption.colour) == (None, roles.WARNING)
        if words in ("closed loop", "crosses itself"):
            student.push(moved.notice.button)
            assert view.frame.boundary.curve is not None


def test_a_curve_too_tight_to_compute_is_kept_and_explained(student, view):
    student.open(scene_of([[0, 1], [0, -1]], [1, -1]))
    put(student, [[-1, 0], [1, 0], [1, 4e-9], [-0.9, 4e-9], [-0.9, 8e-9], [1.1, 8e-9]])
    assert "No vertex has room" in view.panes["draw-straightened"].picture.notice.text
    assert len(VERTICES.of(student.scene)) == 6
    student.open(scene_of([[0, 1], [0, -1], [500, 1e-7]], [1, -1, 1]))
    put(student, [[-1, 0], [1, 0]])
    assert "squeeze 1 ringed point" in view.panes["draw-straightened"].picture.notice.text


def test_the_morph_runs_from_the_data_to_the_margin(student, view, pane):
    put(student, OVERHANG)
    slider, phases = view.panes["draw-straightened"].controls["morph"].slider, []
    student.key(slider, Qt.Key.Key_Home)
    assert view.frame.places == pytest.approx(np.array(X))
    for _ in range(5):
        student.key(slider, Qt.Key.Key_PageUp)
        phases.append(view.frame.stage.phase)
    assert list(dict.fromkeys(phases)) == ["unfold", "shear", "open", "turn"]
    assert view.frame.places == pytest.approx(view.frame.stage.moved)
    assert view.panes["draw-straightened"].mapping.box.holds(view.frame.places).all()
    student.move(pane, (-3, 2))
    flat, over = pane.input.pointer.place, view.panes["draw-straightened"].laid_out.over
    (moved,) = (mark.places for mark in over if isinstance(mark, Dots) and mark.style.shape == "cross")
    assert view.frame.stage.inverse(moved[None])[0] == pytest.approx(flat)


def test_opening_the_margin_leaves_the_true_error(student, view):
    before, slider = view.frame.yours, student.window.tabs.sidebars["draw"].controls["opening"]
    scales = full_bars(view.frame)
    student.key(slider, Qt.Key.Key_End)
    after = view.frame.yours
    assert full_bars(view.frame) == scales
    assert after.margin <= scales[0]
    assert OPENING.of(student.scene) == 0.95
    assert after.margin > 1.4 * before.margin
    assert after.risk == before.risk
    student.window.document.undo()
    assert slider.value() == 60


@pytest.mark.parametrize("details", [False, True])
def test_the_margin_can_be_opened_only_while_a_curve_is_straightened(student, view, pane, details):
    tabs = student.window.tabs
    tabs.details.setChecked(details)
    controls = [tabs.sidebars["draw"].controls["opening"]] if details else tabs.key_controls["draw"].editors
    put(student, OVERHANG)
    assert {control.isEnabled() for control in controls} == {True}
    put(student, [[-4, 0], [4, 0]])
    assert {control.isEnabled() for control in controls} == {False}
    student.window.document.undo()
    student.wait()
    assert {control.isEnabled() for control in controls} == {True}
    student.open(examples.with_dimension(student.scene, 1))
    assert {control.isEnabled() for control in controls} == {False}


def test_the_hint_asks_for_a_drawing_only_in_the_plane(student, view):
    hint = student.window.tabs.heading.hint
    for dimension, text in ((1, "Switch to 2-D."), (2, "Draw your own.")):
        student.open(examples.with_dimension(student.scene, dimension))
        assert hint.text == text


def test_a_pan_keeps_the_place_under_the_mouse_in_both_pictures(student, view):
    student.open(OPENING.set(scene_of([[-3, 0], [3, 0]], [1, -1]), 0.95))
    assert min(view.frame.zoom_out) > 1
    for pane in (view.panes["draw-curve"], view.panes["draw-straightened"]):
        before = pane.mapping.pixel(0, 0)
        pane.pan(30, -20)
        student.wait()
        assert pane.mapping.pixel(0, 0) - before == pytest.approx([30, -20], abs=0.01)


def test_one_dimension_offers_the_plane_and_keeps_the_drawing(student, view, pane):
    put(student, OVERHANG)
    student.window.document.edit("1-D", lambda scene: examples.with_dimension(scene, 1), anew=True)
    student.wait()
    student.drag(pane, -2, 2)
    assert "threshold" in pane.picture.notice.text
    student.push(pane.notice.button)
    assert student.scene.dimension == 2
    assert np.array(OVERHANG) == drawn(student)
    assert view.frame.stage is not None


def test_places_with_both_classes_are_named_and_can_be_set_aside(student, view):
    student.open(scene_of([*X, [2, -1], [2, -1], [-1, 0.5], [-1, 0.5]], [*Y, 1, -1, -1, 1]))
    notice = view.panes["draw-curve"].notice
    assert view.panes["draw-curve"].picture.notice.text.startswith(
        "2 places, such as (−1, 0.5), have points of both classes"
    )
    for pane in (view.panes["draw-curve"], view.panes["draw-straightened"]):
        assert pane.notice.geometry().bottom() < pane.plot.y() + pane.plot.area.top()
    student.push(notice.button)
    assert student.scene.points.aside.tolist() == [False] * 6 + [True] * 4
    assert view.frame.stage is not None


def test_data_without_a_boundary_gets_a_sentence(student, view):
    for scene, words in [
        (Scene(), "no points yet"),
        (scene_of([[0, 0], [1, 1]], [1, 1]), "of one class"),
        (scene_of([[0, 0], [0, 0], [1, 1]], [1, -1, 1]), "points of both classes"),
    ]:
        student.open(scene)
        assert words in view.panes["draw-curve"].picture.sentence
        student.push(view.panes["draw-curve"].controls["zigzag"])
        assert not VERTICES.of(student.scene)
        put(student, [[-1, 3], [2, 4]])
        view.grab()
        assert view.frame.stage is None


def test_one_frame_is_enough_for_a_figure(student, view):
    student.open(OPENING.set(scene_of([[-3, 0], [3, 0]], [1, -1]), 0.95))
    first = next(compute(view.request(), JobContext()))
    assert min(first.zoom_out) > 1
    assert first.request.viewports["draw-straightened"] == view.request().viewports["draw-straightened"]
    shown = view.panes["draw-straightened"].mapping.box
    assert shown.holds(first.places).all()
    assert Box.around(np.vstack(first.ground.checks)).holds(shown.corners).all()


def test_a_lesson_without_the_button_can_still_ask_for_a_curve(student, pane):
    student.window.document.restrict(Restriction.of(["pane-buttons"], ["pane-buttons", "points"]))
    student.drag(pane, np.array([0.1, -2.0]), np.array([0.1, 2.0]))
    assert VERTICES.array(student.scene) == pytest.approx(np.array([[0.1, -2], [0.1, 2]]), abs=0.05)
    student.click(pane, (1.0, 2.5))
    assert len(VERTICES.of(student.scene)) == 3
