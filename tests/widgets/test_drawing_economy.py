"""What is left out, kept or put off for the sake of speed must never change what ends up on the screen."""

from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Curves, Segments
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.cancel import report
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.widgets.canvas.painting import label_width
from graphviz_svm.widgets.canvas.renderer import Renderer
from graphviz_svm.widgets.controls.following import on_change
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


def test_thin_dashes_that_leave_the_plot_stay_still_in_a_kept_image(qapp):
    along = np.linspace(-0.13, 1.17, 90)
    wave, thin = np.c_[along, 0.5 + 0.7 * np.sin(9 * along)], Stroke("#000000", 1, (5, 3))
    marks = [Curves([wave, wave[::9, ::-1]], thin), Segments(wave[:9], wave[-9:], thin)]
    layout, renderer = Layout(Picture(marks=marks), Mapping(Box(0, 0, 1, 1), 200, 150), label_width), Renderer()
    painted = []
    for _ in range(2):  # the second time, the marks have not changed
        painted.append(image := QImage(400, 300, QImage.Format.Format_RGB32))
        image.fill("white")
        with QPainter(image) as painter:
            painter.translate(70, 50)
            painter.setClipRect(0, 0, 200, 150)
            renderer.paint(painter, layout, 1.0)
    afresh, kept = (np.frombuffer(image.constBits(), np.uint8).astype(int) for image in painted)
    assert afresh.min() < 100
    assert np.abs(afresh - kept).max() <= 8


def test_a_panel_that_is_out_of_sight_catches_up_at_the_end_of_a_drag(qtbot):
    document, seen = Document(examples.generated("separable", 2)), []
    qtbot.addWidget(holder := QWidget())
    on_change(QWidget(holder), document, lambda scene: scene.model, lambda: seen.append(document.scene.model.strength))
    document.begin("Drag")
    for strength in (2.0, 3.0):
        document.preview(lambda scene, strength=strength: edits.with_model(scene, strength=strength))
    document.end()
    assert seen[1:] == [3.0]
