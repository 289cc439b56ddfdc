"""On a touch screen one finger is the mouse, and two pinch."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from graphviz_svm.marks.context import Tool


@pytest.fixture(scope="module")
def screen(app):
    return QTest.createTouchDevice()


@pytest.fixture
def touch(student, screen):
    """A function that sends one event to the first pane. It takes each finger's action and its spot."""
    viewport = student.pane("line").plot.viewport()
    sequence = QTest.touchEvent(viewport, screen, False)

    def send(*fingers):
        for number, (action, spot) in enumerate(fingers):
            if action == "stationary":
                sequence.stationary(number)
            elif action:
                getattr(sequence, action)(number, spot, viewport)
        sequence.commit()
        student.wait()

    student.window.workspace.set_tool(Tool.ADD_POSITIVE)
    return send


def test_a_pinch_zooms_about_the_fingers_and_adds_no_point(student, touch):
    pane, scene, steps = student.pane("line"), student.scene, student.steps
    unit, middle, arm = pane.mapping.unit, student.spot(pane, (1.5, -1.5)), QPoint(20, 0)
    touch(("press", middle - arm))
    touch(("stationary", None), ("press", middle + arm))
    touch(("move", middle - 2 * arm), ("move", middle + 2 * arm))
    touch(("move", middle - 3 * arm), ("stationary", None))
    touch(("stationary", None), ("move", middle + 3 * arm))
    touch(("stationary", None), ("release", middle + 3 * arm))
    touch(("move", middle))  # the finger that is left does nothing
    touch(("release", middle))
    assert pane.mapping.unit == pytest.approx(unit / 3, rel=0.02)
    assert (student.spot(pane, (1.5, -1.5)) - middle).manhattanLength() <= 4
    assert (student.scene, student.steps, student.window.document.in_gesture) == (scene, steps, False)


def test_one_finger_adds_one_point_and_drags_another(student, touch):
    pane, count, steps = student.pane("line"), student.scene.count, student.steps
    touch(("press", spot := student.spot(pane, (1.5, -1.5))))
    touch(("release", spot))
    assert student.scene.count == count + 1
    assert student.scene.points.places[-1] == pytest.approx((1.5, -1.5), abs=0.03)
    start = student.point(pane, 0)
    touch(("press", student.spot(pane, start)))
    touch(("move", spot := student.spot(pane, end := start + np.array([0.3, 0.2]))))
    touch(("release", spot))
    assert student.scene.points.places[0] == pytest.approx(end, abs=0.03)
    assert (student.scene.count, student.steps) == (count + 1, steps + 2)
