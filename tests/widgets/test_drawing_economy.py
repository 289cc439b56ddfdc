"""What is left out, kept or put off for the sake of speed must never change what ends up on the screen."""

from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from graphviz_svm.model.cancel import report
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from tests.student import looks_as_if_painted_afresh

_EDITS = (
    lambda scene: edits.with_line(scene, scene.hyperplane.shifted(0.1)),
    lambda scene: edits.place_points(scene, np.arange(8), 0.9 * scene.points.places[:8, : scene.dimension]),
    lambda scene: edits.set_aside(scene, np.array([1, 2])),
    lambda scene: edits.with_origin(scene, np.full(scene.dimension, 0.4)),
    lambda scene: edits.with_model(scene, strength=0.01),
    lambda scene: edits.with_model(scene, kernel_name="rbf"),
    lambda scene: replace(scene, axis_names=("width", "height")),
    lambda scene: OFFSET_RULE.set(scene, "low-end"),
    lambda scene: edits.with_model(scene, hard=True),
    lambda scene: edits.flip_points(scene, np.array([0])),
)


@pytest.mark.parametrize("dimension", [1, 2])
def test_a_picture_with_kept_parts_equals_one_drawn_afresh(student, dimension):
    student.open(examples.generated("separable", dimension))
    for index, edit in enumerate(_EDITS):
        assert student.window.document.edit("Edit", edit)
        student.wait()
        for pane in student.panes:
            assert looks_as_if_painted_afresh(pane), (index, pane.title.text)


def test_the_readout_catches_up_with_a_drag_that_pauses(student):
    pane, summary = student.pane("line"), student.window.tabs.sidebars["explore"].readout.label
    student.press(pane, (0.2, -1))
    for x in (0.3, 0.4, 0.5):
        student.move(pane, (x, -1))
        QApplication.processEvents()
    student.wait()
    during = summary.text()
    student.release(pane, (0.5, -1))
    assert student.steps == 1
    assert summary.text() == during


def test_of_very_many_points_a_drag_shows_a_sketch_and_the_release_the_answer(student, monkeypatch):
    for name, value in (("PATIENCE", 0), ("FEWEST", 20), ("_SIZES", (10, 10))):
        monkeypatch.setattr(f"graphviz_svm.runtime.sketch.{name}", value)
    panes = student.pane("svm"), student.pane("objective")
    student.press(student.pane("line"), (0.2, -1))
    student.move(student.pane("line"), (0.5, -1))
    student.wait()
    assert {pane.caption.text for pane in panes} == {"A sketch from 10 of the points. Let go to solve for all."}
    assert student.pane("sheet").frame.scene is student.scene
    assert student.pane("sheet").frame.sheet is not None
    student.release(student.pane("line"), (0.5, -1))
    assert all(pane.frame.scene is student.scene and "sketch" not in pane.caption.text for pane in panes)


def test_the_status_bar_shows_how_far_a_long_solve_has_come(student, qtbot):
    done, status = Event(), student.window.status

    def job(cancel):
        report(cancel, 0.4)
        done.wait(30)
        yield from ()

    student.view.scheduler.lane.submit(job)
    qtbot.waitUntil(lambda: status.progress.isVisible() and status.progress.value() == 40, timeout=20_000)
    done.set()
    student.wait()
    assert not status.progress.isVisible()
