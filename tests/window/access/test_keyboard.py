"""The panes without a mouse."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.views import VIEWS, all_controls
from graphviz_svm.views.draw import edits as drawn_edits
from graphviz_svm.views.draw.settings import VERTICES
from graphviz_svm.widgets.access.ring import Ring
from graphviz_svm.widgets.canvas.keys import ALT, CTRL, PLAIN, SHIFT
from tests.student import scene_of, stops

Key = Qt.Key
FOUR = scene_of([[2, 1], [-3, 0], [3, -1], [-2, 2]], [1, -1, 1, -1])


def tap(student, *keys, held=PLAIN):
    """On whatever has the focus."""
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key, held)
        student.wait()


def hold(student, key, repeats, release=True):
    plot = QApplication.focusWidget()
    QTest.keyPress(plot, key)
    for _ in range(repeats):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            QApplication.sendEvent(plot, QKeyEvent(kind, key, PLAIN, autorep=True))
    if release:
        QTest.keyRelease(plot, key)
    student.wait()


def status(student):
    return student.window.status.text.text


def angle(scene):
    across, up = scene.line.normal
    return math.degrees(math.atan2(up, across))


def test_the_line_shifts_in_three_paces_and_a_held_key_is_one_step(student):
    pixel, start = student.pane("line").mapping.unit, student.scene.line.place[0]
    tap(student, Key.Key_L)
    assert "Arrow keys shift your line." in status(student)
    for held, pixels in ((PLAIN, 2), (SHIFT, 22), (ALT, 22.2)):
        tap(student, Key.Key_Right, held=held)
        assert student.scene.line.place[0] == pytest.approx(start + pixels * pixel)
    hold(student, Key.Key_Left, 9)
    assert (student.steps, student.scene.line.place[0]) == (4, pytest.approx(start + 2.2 * pixel))
    assert student.pane("line").caption.text in student.window.access.spoken

    before = student.scene
    hold(student, Key.Key_Left, 3, release=False)
    tap(student, Key.Key_Escape)
    assert (student.scene, student.steps, student.window.document.in_gesture) == (before, 4, False)


def test_the_line_turns_by_degrees_about_its_pivot(student):
    start, place = angle(student.scene), student.scene.line.place
    tap(student, Key.Key_PageUp, held=SHIFT)
    tap(student, Key.Key_PageDown)
    hold(student, Key.Key_PageUp, 4)
    assert (angle(student.scene), student.steps) == (pytest.approx(start + 14), 3)
    assert student.scene.line.place == pytest.approx(place)


def test_points_are_taken_from_left_to_right_then_moved_flipped_and_deleted(student):
    student.open(FOUR)
    taken = []
    for held in (PLAIN,) * 5 + (SHIFT,):
        tap(student, Key.Key_P, held=held)
        taken += student.window.workspace.selection.tolist()
    assert taken == [1, 3, 0, 2, 1, 2]
    assert status(student).startswith("Point 3 at (3, −1), class +1. Arrow keys move it")
    tap(student, Key.Key_Up, held=SHIFT)
    assert student.scene.points.places[2] == pytest.approx([3, -1 + 20 * student.pane("line").mapping.unit])
    tap(student, Key.Key_F, held=SHIFT)
    assert student.scene.points.labels.tolist() == [1, -1, -1, -1]
    tap(student, Key.Key_Delete)
    assert student.scene.points.places[:, 0].tolist() == [2, -3, -2]


def test_a_point_out_of_view_is_brought_into_it(student):
    student.open(FOUR)
    student.window.workspace.zoom(20)
    tap(student, Key.Key_P)
    assert student.pane("line").mapping.box.holds(np.array([[-3.0, 0.0]]))[0]


def test_the_crosshair_adds_spans_pans_and_zooms(student):
    student.open(FOUR)
    pane, workspace = student.pane("line"), student.window.workspace
    centre, pixel = pane.mapping.box.centre, pane.mapping.unit
    tap(student, Key.Key_Escape, Key.Key_S)
    tap(student, Key.Key_Up, Key.Key_Down)
    tap(student, Key.Key_Left, held=SHIFT)
    tap(student, Key.Key_Return, Key.Key_V)
    assert student.scene.points.places[4] == pytest.approx(centre - (80 * pixel, 0), abs=pixel)
    assert student.scene.points.labels[4] == -1

    tap(student, Key.Key_Up, Key.Key_Up, Key.Key_Left, Key.Key_Space)
    assert "Space or Enter ends the drag" in status(student)
    tap(student, *[Key.Key_Down, Key.Key_Right] * 3, Key.Key_Space)
    assert workspace.selection.tolist() == [4]

    tap(student, Key.Key_Right, held=CTRL)
    assert pane.mapping.box.centre == pytest.approx(centre + np.array([24 * pixel, 0]))
    tap(student, Key.Key_Plus)
    assert pane.mapping.unit == pytest.approx(pixel / 1.2)
    tap(student, Key.Key_Escape, Key.Key_Escape)
    assert (pane.key_pointer.shown, len(workspace.selection)) == (False, 0)


def test_b_is_set_from_where_it_is(student):
    before = student.frame.svms.fixed.offset
    tap(student, Key.Key_F6, held=SHIFT)
    pane = student.pane("objective")
    assert pane.plot.hasFocus()
    assert pane.findChild(Ring).isVisible()
    pixel = pane.mapping.unit
    tap(student, Key.Key_L, Key.Key_Right)
    assert student.scene.model.offset == pytest.approx(before + 2 * pixel)
    tap(student, Key.Key_F6)
    assert not pane.findChild(Ring).isVisible()
    assert not pane.key_pointer.shown


def test_a_boundary_is_drawn_and_edited(student):
    button = student.visit("draw").panes["draw-curve"].controls["draw"]
    student.key(button, Key.Key_Space)
    tap(student, Key.Key_Up, held=SHIFT)
    tap(student, Key.Key_Return)
    tap(student, Key.Key_Down, Key.Key_Down, held=SHIFT)
    tap(student, Key.Key_Return)
    _, bottom = VERTICES.of(student.scene)
    tap(student, Key.Key_Escape)
    assert not button.isChecked()
    for _ in range(12):
        tap(student, Key.Key_L)
        if "vertex" in status(student):
            break
    tap(student, Key.Key_Delete)
    assert VERTICES.of(student.scene) == (bottom,)


# These have keys or a slider of their own, or only explain.
NO_STOP = {"point", "band", "pan", "term", "column", "scale", "scrub"}


def only_for_the_mouse(pane):
    """The handles that the mouse can reach and that have no stop."""
    layout, mapping = pane.laid_out, pane.mapping
    names = {shape.handle.name for shape in layout.shapes if shape.handle} - NO_STOP
    if not (names := names - {stop.handle.name for stop in stops(pane)}):
        return names
    xs, ys = (np.arange(2, side, 13.0) for side in mapping.size)
    pixels = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return names & {grip.handle.name for pixel in pixels for grip in layout.grips_at(Pointer(pixel, mapping))[:1]}


def retake(pane, name):
    stop = next(each for each in stops(pane) if each.handle.name == name)
    pane.key_pointer._take(stop)


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_keys_reach_and_move_all_that_the_mouse_can_drag(student, dimension):
    """And when all is locked, each of those says so."""
    scene, document = examples.generated("separable", dimension), student.window.document
    scene = edits.with_model(examples.redrawn(scene, replace(scene.recipe, size=8)), offset=0.3)
    for index, vertex in enumerate([(0, -2), (0.3, 0), (0, 2)] * (dimension == 2)):
        scene = drawn_edits.insert_vertex(scene, index, np.array(vertex, dtype=float))
    student.open(scene)
    moved = set()
    for name in VIEWS:
        for pane in student.visit(name).panes.values():
            assert not only_for_the_mouse(pane), pane.title.text
            pane.plot.setFocus()
            for wanted in [stop.handle.name for stop in stops(pane)]:
                tap(student, Key.Key_L)
                assert pane.key_pointer.taken.name == wanted
                if wanted == "pull":  # it is no edit
                    tap(student, Key.Key_Right, held=SHIFT)
                    assert student.window.workspace.display.morph < 1
                    student.window.workspace.show(morph=1.0)
                    student.wait()
                elif pane is student.window.tabs.current.panes.get("rules-svm"):  # its lines are clicked
                    tap(student, Key.Key_Return)
                    assert OFFSET_RULE.of(student.scene) == wanted
                    document.undo()
                    student.wait()
                    retake(pane, wanted)
                elif not wanted.startswith("size") and (name, wanted) not in moved:  # a size is clicked
                    moved.add((name, wanted))
                    tap(student, Key.Key_Up if wanted == "delta" else Key.Key_Right, held=SHIFT)
                    assert student.scene != scene, (pane.title.text, wanted)
                    document.undo()
                    student.wait()
                    retake(pane, wanted)
                    document.restrict(Restriction(locked=frozenset(all_controls())))
                    pane.key_pointer.follow()
                    assert pane.input.handle.hint.startswith("Locked in this step"), (pane.title.text, wanted)
                    document.restrict(Restriction())
    assert len(moved) > 30


def test_what_is_locked_does_not_invite_a_drag(student):
    pane, document = student.pane("line"), student.window.document
    document.restrict(Restriction(locked=frozenset({"points"})))
    assert "locked" in status(student)
    student.move(pane, student.point(pane, 0))
    assert status(student) == "Locked in this step of the lesson: the points."
    assert pane.plot.viewport().cursor().shape() == Qt.CursorShape.ForbiddenCursor
    student.move(pane, student.scene.line.place)
    assert status(student).startswith("Drag to shift")


def test_the_taken_point_is_the_hovered_one_even_under_another(student):
    student.open(scene_of([[-2, 0], [-2, 0], [2, 1], [3, 0]], [-1, -1, 1, 1]))
    student.visit("stability")
    tap(student, Key.Key_P, Key.Key_P)
    assert student.window.workspace.hovered == 1


def test_a_command_in_mid_drag_ends_the_drag(student):
    student.open(FOUR)
    pane = student.pane("line")
    student.press(pane, (-2, 2))
    student.move(pane, (-2, 1))
    student.window.commands.delete.trigger()
    student.move(pane, (-2, 0))
    student.release(pane, (-2, 0))
    assert student.scene.points.places.tolist() == [[2, 1], [-3, 0], [3, -1]]
