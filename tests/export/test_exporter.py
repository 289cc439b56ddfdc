import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from graphviz_svm.export import animation, figures, maker
from graphviz_svm.export.figure_pane import FigurePane
from graphviz_svm.export.figures import Figure, Size
from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Scene, UserLine
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore import job as explore

SMALL = Size(480, 270)
SWEEP = Figure("svm", "gif", SMALL, "sweep")


@pytest.fixture
def exporter(student, monkeypatch):
    monkeypatch.setattr(animation, "_PICTURES", 5)
    made = student.window.exporter
    yield made
    made.shut_down()


@pytest.fixture
def finish(exporter, qtbot):
    return lambda: qtbot.waitUntil(lambda: not exporter.busy, timeout=60_000)


def trigger(exporter, text):
    next(action for action in (*exporter.menu.actions(), *exporter.copy_actions) if action.text() == text).trigger()


def showing(window, kind):
    (found,) = [widget for widget in window.findChildren(kind) if widget.isVisible()]
    return found


def name_file(window, path):
    chooser = showing(window, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def test_from_the_menu_to_a_file(exporter, window, finish, tmp_path):
    trigger(exporter, "Figure…")
    dialog = exporter.dialog
    dialog.view_box.setCurrentIndex(dialog.view_box.findData("sheet"))
    dialog.size_box.setCurrentText("Square")
    finish()
    assert dialog.preview.picture.width() == dialog.preview.picture.height() > 300
    dialog.width_box.selectAll()
    QTest.keyClicks(dialog.width_box, "640")
    dialog.save_button.click()
    assert showing(window, QFileDialog).selectedFiles()[0].endswith("separable-sheet.png")
    name_file(window, tmp_path / "week 1.5")
    finish()
    with Image.open(tmp_path / "week 1.5.png") as image:
        assert image.size == (640, 1200)
    assert exporter.dialog is None
    assert window.status.text.text == "Exported “week 1.5.png”."
    trigger(exporter, "Figure…")
    assert exporter.dialog.figure == Figure("sheet", "png", Size(640, 1200))


def test_the_dialog_sets_the_title_the_layers_and_the_values(exporter, student, window, finish, tmp_path):
    student.visit("plain")
    window.workspace.show(hidden=frozenset({"margins"}))
    trigger(exporter, "Figure…")
    dialog = exporter.dialog
    dialog.compare_box.setCurrentText("C")
    finish()
    boxes = dialog.layers.boxes
    assert (dialog.figure.view, dialog.figure.values) == ("plain-svm", (0.001, 0.1, 10))
    assert [boxes[name].isChecked() for name in ("shading", "margins", "pushes")] == [True, False, False]
    assert not boxes["nails"].isVisible()
    for box in (boxes["pushes"], boxes["support-vectors"], dialog.captioned):
        box.click()
    QTest.keyClicks(dialog.title_field, "<b>Mine")
    dialog.values_field.selectAll()
    QTest.keyClicks(dialog.values_field, "0,5 x")
    dialog.save_button.click()
    assert "“x” is not a number" in dialog.preview.text
    QTest.keyClicks(dialog.values_field, "\b7")
    dialog.format_box.setCurrentText("SVG drawing")
    dialog.save_button.click()
    name_file(window, tmp_path / "a.svg")
    finish()
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert all(f">{text}<" in svg for text in ("&lt;b&gt;Mine", "C = 0.5", "C = 7", "push α"))
    assert not any(text in svg for text in ("support vector", ">margin<"))
    assert window.document.scene.settings == {SMOOTH: True}  # as the example has them


def test_the_dialog_offers_only_what_can_be_made(exporter, student, finish):
    student.open(replace(examples.generated("xor"), line=UserLine((50.0, 0.0), (1.0, 0.0))))
    trigger(exporter, "Figure…")
    dialog = exporter.dialog
    dialog.view_box.setCurrentIndex(dialog.view_box.findData("line"))
    dialog.size_box.setCurrentText("Large, 16:9")
    dialog.format_box.setCurrentText("GIF of the morph")
    assert dialog.figure == Figure("sheet", "gif", Size(2000, 1125), "morph")
    finish()
    assert "no morph" in dialog.preview.text
    assert not dialog.save_button.isEnabled()
    dialog.format_box.setCurrentText("GIF of a sweep of b")
    finish()
    assert dialog.preview.movie.frameCount() == 8
    assert dialog.save_button.isEnabled()
    assert not dialog.copy_button.isEnabled()


def test_a_figure_is_of_the_moment_and_the_view_it_was_asked_for(exporter, student, finish, tmp_path):
    student.window.workspace.show(morph=0.4)
    student.window.workspace.show(camera=Box(70, 70, 90, 90))
    exporter.save_figure(Figure("sheet", "svg", SMALL), tmp_path / "a.svg")
    student.window.show_example(Scene())
    finish()
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert "40 % stretched" in svg
    assert ">80<" in svg


def test_copy_figure_takes_what_is_showing(exporter, student, finish):
    images = []
    for enlarged in (False, True):
        student.pane("objective").enlarge.setChecked(enlarged)
        trigger(exporter, "Copy Figure")
        finish()
        images.append(QApplication.clipboard().image())
    assert [image.size().toTuple() for image in images] == [(1920, 1080)] * 2
    assert images[0] != images[1]


def test_the_script_and_the_table_agree_with_the_window(exporter, student, window, finish, tmp_path):
    trigger(exporter, "Copy as Python")
    finish()
    exec(QApplication.clipboard().text(), names := {})
    np.testing.assert_allclose(names["f"](names["X"]), student.frame.svms.solved.values, atol=1e-9)
    for command, name in (("Python Script…", "a.py"), ("Points as CSV…", "a.csv")):
        trigger(exporter, command)
        name_file(window, tmp_path / name)
        finish()
    assert (tmp_path / "a.py").read_text("utf-8") == QApplication.clipboard().text()
    alpha = np.loadtxt(tmp_path / "a.csv", delimiter=",", skiprows=1, usecols=4, encoding="utf-8")
    np.testing.assert_array_equal(alpha, student.frame.svms.alpha)


@pytest.mark.parametrize(("view", "most"), [("plain", 3), ("explore", 1)])
def test_a_script_has_the_class_weights_only_where_the_view_does(exporter, student, finish, view, most):
    student.open(edits.with_model(examples.generated("overlapping"), class_weight=3.0))
    student.visit(view)
    trigger(exporter, "Copy as Python")
    finish()
    exec(QApplication.clipboard().text(), names := {})
    assert (names["alpha"].max(), "gs" in names) == (pytest.approx(most), view == "explore")


def test_only_painting_is_on_the_interface_thread_and_the_loop_turns_between(exporter, finish, monkeypatch, tmp_path):
    threads, events = {}, []

    def spy(module, name):
        real = getattr(module, name)

        def watched(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread() is threading.main_thread())
            if name == "paint":
                events.append("paint")
                QTimer.singleShot(0, lambda: events.append("turn"))
            return real(*arguments)

        monkeypatch.setattr(module, name, watched)

    for module, name in (
        (explore, "fit_lines"),
        (maker.GifFrames, "gif"),
        (figures, "write"),
        (FigurePane, "paint"),
    ):
        spy(module, name)
    exporter.save_figure(SWEEP, tmp_path / "a.gif")
    finish()
    assert threads == {"fit_lines": {False}, "gif": {False}, "write": {False}, "paint": {True}}
    assert events == ["paint", "turn"] * 5


@pytest.mark.parametrize("figure", [SWEEP, Figure("explore", "pdf", SMALL), Figure("explore", "svg", SMALL)])
@pytest.mark.parametrize("ending", ["stop", "close"])
def test_ending_in_the_middle_leaves_the_old_file(exporter, window, finish, monkeypatch, tmp_path, figure, ending):
    (path := tmp_path / "old").write_text("old")
    end = window.status.stop_button.click if ending == "stop" else exporter.shut_down
    paint = FigurePane.paint

    def paint_then_end(pane, surface, framed):
        paint(pane, surface, framed)
        if pane.picture.title != "Your line":  # which the next export has
            QTimer.singleShot(0, end)

    monkeypatch.setattr(FigurePane, "paint", paint_then_end)
    exporter.save_figure(figure, path)
    assert not any(action.isEnabled() for action in exporter.menu.actions())
    finish()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old", "old")]
    if ending == "stop":
        assert all(action.isEnabled() for action in exporter.menu.actions())
        exporter.save_figure(Figure("line", "png", SMALL), path)
        finish()
        assert path.read_bytes().startswith(b"\x89PNG")


def test_closing_the_dialog_ends_its_preview(exporter):
    trigger(exporter, "Animation…")
    assert exporter.busy
    QTest.keyClick(exporter.dialog, Qt.Key.Key_Escape)
    assert not exporter.busy


def test_a_failure_says_why_in_plain_text(exporter, window, finish, tmp_path):
    exporter.save_points(tmp_path / "gone" / "a.csv")
    finish()
    box = showing(window, QMessageBox)
    assert "a.csv” could not be written" in box.text()
    assert box.textFormat() == Qt.TextFormat.PlainText


def test_a_table_without_results_says_so(exporter, student, finish, tmp_path):
    student.open(edits.with_model(examples.generated("overlapping"), hard=True))
    exporter.save_points(tmp_path / "a.csv")
    finish()
    assert "are empty" in student.window.status.text.text


def test_the_dialog_unfolds_the_axes_and_the_sizes(exporter, finish):
    trigger(exporter, "Figure…")
    dialog, fields = exporter.dialog, exporter.dialog.style_fields
    assert not fields.points.isVisible()
    fields.click()
    QTest.keyClicks(fields.names["y"], "height")
    QTest.keyClicks(fields.limits["x"], "-2")
    dialog.save_button.click()
    assert "two numbers" in dialog.preview.text
    QTest.keyClicks(fields.limits["x"], ", 4")
    fields.points.setValue(150)
    finish()
    assert dialog.save_button.isEnabled()
    assert (dialog.figure.x, dialog.figure.y, dialog.figure.point_scale) == (("", (-2, 4)), ("height", None), 1.5)


def test_the_dialog_saves_a_web_page(exporter, window, finish, tmp_path):
    trigger(exporter, "Figure…")
    dialog = exporter.dialog
    dialog.format_box.setCurrentText("Web page over b")
    dialog.width_box.setValue(SMALL.width)
    dialog.height_box.setValue(SMALL.height)
    dialog.save_button.click()
    name_file(window, tmp_path / "b")
    finish()
    assert (tmp_path / "b.html").read_text("utf-8").count('data-label="b = ') == 1 + 5
