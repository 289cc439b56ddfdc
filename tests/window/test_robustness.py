"""Stopping, closing, failing, and a long run of random gestures."""

import subprocess
import sys
import textwrap
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from graphviz_svm.marks.context import Tool
from graphviz_svm.model.cancel import check
from graphviz_svm.pictures.ground import match
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples
from graphviz_svm.views.explore.job import compute
from tests.student import LEFT


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120)


def test_closing_in_the_middle_of_a_job_is_silent():
    program = """
        import sys
        from dataclasses import replace
        from PySide6.QtCore import QTimer
        from PySide6.QtWidgets import QApplication
        from graphviz_svm.scene import edits, examples
        from graphviz_svm.window.app import run

        def script(window):
            scene = edits.with_model(examples.generated("moons"), rbf_gamma=30.0, strength=100.0)
            window.document.show(examples.redrawn(scene, replace(scene.recipe, size=50_000, noise=0.4)))
            window.document.history.setClean()
            QTimer.singleShot(400, lambda: (print(window.settled), window.close()))
            return QApplication.exec()

        sys.exit(run(script=script))
    """
    run = python("-c", textwrap.dedent(program))
    assert (run.returncode, run.stdout.strip(), run.stderr) == (0, "False", "")


def test_a_script_may_end_with_the_lessons_open():
    program = """
        from graphviz_svm.window.app import run
        from graphviz_svm.window.self_test import settle

        run(script=lambda window: (window.lessons.overview.trigger(), settle(window)))
    """
    run = python("-c", textwrap.dedent(program))
    assert (run.returncode, run.stderr) == (0, "")


def test_a_second_error_waits_for_the_first_to_be_read(window, qtbot):
    errors = window.errors
    errors.report(KeyError("first"))
    errors.report(ValueError("second"))
    qtbot.waitUntil(lambda: errors.dialog is not None)
    for word in ("first", "second"):
        assert word in errors.dialog.text()
        errors.dialog.accept()
    assert (errors.count, errors.dialog) == (2, None)
    errors.count = 0


def test_long_work_shows_progress_and_can_be_stopped(student, qtbot, monkeypatch):
    def endless(scene, cancel):
        while True:
            check(cancel)
            time.sleep(0.002)

    status = student.window.status
    with monkeypatch.context() as patch:
        patch.setattr("graphviz_svm.views.explore.job.fit_lines", endless)
        student.window.show_example(examples.generated("xor"))
        qtbot.waitUntil(status.stop_button.isVisible)
        assert status.progress.isVisible()
        student.push(status.stop_button)
    assert (student.frame.scene, student.frame.lines) == (student.scene, None)
    assert "stopped" in student.pane("svm").picture.notice.text
    assert not status.stop_button.isVisible()
    student.push(status.resume_button)
    assert student.frame.curve.finished


def test_an_exception_is_shown_once_and_logged_and_no_work_is_lost(student, qtbot, monkeypatch):
    errors, first = student.window.errors, student.scene
    with monkeypatch.context() as patch:
        patch.setattr("graphviz_svm.views.explore.job.fit_svms", lambda *_: int("<b>broken"))
        student.type(student.window.tabs.sidebars["explore"].controls["line"], "x = 0.5")
        qtbot.waitUntil(lambda: errors.dialog is not None)
        assert "<b>broken" in errors.dialog.text()
        assert errors.dialog.textFormat() == Qt.TextFormat.PlainText
        errors.dialog.accept()
        student.push(student.window.status.resume_button)
    assert (errors.count, errors.dialog) == (2, None)
    assert "ValueError: invalid literal" in errors.log_path.read_text("utf-8")
    assert student.scene.hyperplane.place[0] == pytest.approx(0.5)
    student.choose(student.window.commands.undo)
    assert (student.scene, student.frame.curve.finished) == (first, True)
    errors.count = 0


@pytest.mark.parametrize("seed", range(3))
def test_random_gestures_end_on_what_a_fresh_computation_gives(student, seed):
    rng, window = np.random.default_rng(seed), student.window
    commands, document = window.commands, window.document
    for fold in window.tabs.sidebars["explore"].readout.folds.values():
        fold.button.click()
    scenes = [*examples.TEXTBOOK, *(examples.generated(name) for name in examples.FAMILIES)]
    actions = [commands.undo, commands.redo, commands.delete, commands.flip, commands.set_aside, commands.snap]
    actions += [commands.select_all, commands.fit, commands.zoom_in, commands.zoom_out, *commands.modes.values()]

    def pick(choices):
        return choices[rng.integers(len(choices))]

    def gesture():
        pane = pick(student.panes)
        box = pane.mapping.box
        start, *path = rng.uniform(box[:2], box[2:], (3, 2))
        if pane is not student.pane("objective") and len(student.scene.points) and rng.random() < 0.5:
            point = student.point(pane, rng.integers(len(student.scene.points)))
            if not np.isnan(point).any():  # it has no place while the pane still shows the other dimension
                start = point
        student.press(pane, start)
        for place in path:
            student.move(pane, place)
            QApplication.processEvents()
            if rng.random() < 0.1:
                pick(actions).trigger()
        QTest.mouseRelease(pane.plot.viewport(), LEFT, pos=student.spot(pane, path[-1]))

    def change_model():
        change = {"kernel_name": pick(["linear", "poly", "rbf"]), "hard": bool(rng.random() < 0.3), "offset": None}
        document.edit("Model", lambda scene: edits.with_model(scene, **change))

    def set_aside():
        (menu := student.pane("sheet").controls["options"].findChild(QMenu)).aboutToShow.emit()
        if action := menu.findChild(QAction, "set-aside"):
            action.trigger()

    moves = [gesture] * 5 + [
        change_model,
        lambda: window.workspace.set_tool(pick(list(Tool))),
        lambda: pick(actions).trigger(),
        lambda: pick(actions).trigger(),
        lambda: window.show_example(pick(scenes)),
        lambda: window.tabs.sidebars["explore"].readout.tabs.setCurrentIndex(int(rng.integers(2))),
        set_aside,
        student.pane("sheet").controls["rain"].click,
        student.wait,
    ]
    for _ in range(150):
        pick(moves)()
        QApplication.processEvents()
    student.wait()

    shown, (*_, fresh) = student.frame, compute(student.view.request(), JobContext())
    assert shown.scene is student.scene
    assert (shown.fixed is None, shown.sheet is None) == (fresh.fixed is None, fresh.sheet is None)
    if fresh.fixed:
        assert_allclose(shown.fixed.field.values, fresh.fixed.field.values, rtol=1e-6, atol=1e-6)


def test_a_pane_that_was_hidden_under_the_mouse_survives_a_change_of_dimension(student):
    pane = student.pane("sheet")
    student.move(pane, pane.mapping.box.centre)
    pointer, cross = pane.input.pointer, match(np.zeros(2))[0].style
    assert student.pane("line").laid_out.styled(cross)
    student.window.workspace.show(enlarged="line")
    pane.input.pointer = pointer  # as when no event says that the mouse has left
    student.open(examples.generated("separable", 1))
    assert pointer is not None
    assert (student.window.errors.count, student.pane("line").laid_out.styled(cross)) == (0, [])
