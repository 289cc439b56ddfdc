"""The tools, the view, the table and the controls."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QPointingDevice, QTextDocumentFragment, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from graphviz_svm.marks.context import Tool
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import UserLine
from tests.student import LEFT, PLAIN, RIGHT, SHIFT, scene_of

PLACES = np.array([[-3.0, 1], [-2, -1], [2, 1], [3, -1]])


@pytest.fixture(params=[1, 2], ids=["1-D", "2-D"])
def four(request, student):
    """A student in front of four points."""
    student.open(scene_of(PLACES[:, : request.param], [-1, -1, 1, 1], line=UserLine((0.2, 0), (1, 0), 0.2)))
    student.use = lambda tool: student.choose(student.window.commands.tools[tool])
    return student


def xs(student):
    return student.scene.points.places[:, 0]


def test_a_click_adds_a_point_in_any_pane(four):
    for pane, tool, x in zip(four.panes[:3], [Tool.ADD_POSITIVE, Tool.ADD_NEGATIVE] * 2, (1, -1, 3.6), strict=False):
        steps = four.steps
        four.use(tool)
        four.click(pane, x)
        assert (xs(four)[-1], four.steps) == (pytest.approx(x, abs=0.03), steps + 1)
    assert four.scene.points.labels[4:].tolist() == [1, -1, 1]
    assert four.scene.domain.box.right > 3.6


def test_while_adding_the_line_can_still_be_dragged_and_a_click_on_it_adds(four):
    four.use(Tool.ADD_POSITIVE)
    four.drag(four.pane("line"), (0.2, -0.4), (1.0, -0.4))
    assert (four.scene.count, four.scene.hyperplane.place[0]) == (4, pytest.approx(1, abs=0.03))
    four.click(four.pane("line"), (1.0, -0.4))
    assert four.scene.count == 5


def test_dragging_a_point_with_and_without_the_grid(four):
    pane = four.pane("line")
    four.drag(pane, four.point(pane, 2), four.point(pane, 2) - (0.83, 0))
    assert xs(four)[2] == pytest.approx(1.17, abs=0.03)
    assert four.frame.lines.widest_line.distances(np.zeros(four.scene.dimension)) > 0
    four.choose(four.window.commands.snap)
    four.drag(pane, four.point(pane, 2), four.point(pane, 2) + np.array([0.36, 0]))
    assert xs(four)[2] == 1.5


def test_a_rubber_band_selects_and_the_selection_moves_flips_and_goes_together(four):
    pane, workspace = four.pane("line"), four.window.workspace
    top = 0.95 * pane.mapping.box.top
    four.drag(pane, (1.2, top), (3.6, -top))
    assert workspace.selection.tolist() == [2, 3]
    four.click(pane, four.point(pane, 0), keys=SHIFT)
    assert workspace.selection.tolist() == [0, 2, 3]
    four.drag(pane, four.point(pane, 3), four.point(pane, 3) - (0.5, 0))
    assert_allclose(xs(four), [-3.5, -2, 1.5, 2.5], atol=0.03)
    before = xs(four)
    four.key(pane.plot, Qt.Key.Key_Right)
    assert (xs(four) > before).tolist() == [True, False, True, True]
    four.key(pane.plot, Qt.Key.Key_F, SHIFT)
    assert four.scene.points.labels.tolist() == [1, -1, -1, -1]
    four.key(pane.plot, Qt.Key.Key_Delete)
    assert (xs(four).tolist(), len(workspace.selection)) == ([-2], 0)


def test_spraying_is_one_step(four, qtbot):
    steps = four.steps
    four.use(Tool.SPRAY_NEGATIVE)
    four.press(four.pane("line"), -1.0)
    qtbot.waitUntil(lambda: four.scene.count >= 8)
    four.release(four.pane("line"), -1.0)
    assert (four.scene.points.labels[4:] == -1).all()
    assert 0 < np.ptp(xs(four)[4:]) < 53 * four.pane("line").mapping.unit
    assert four.steps == steps + 1


@pytest.mark.parametrize(("tool", "labels"), [(Tool.ERASE, [-1, -1]), (Tool.FLIP, [-1, -1, -1, -1])])
def test_a_sweep_touches_each_point_once(four, tool, labels):
    pane, steps = four.pane("line"), four.steps
    first, second = four.point(pane, 2), four.point(pane, 3)
    four.use(tool)
    four.press(pane, 2 * first - second / 1.01 if four.scene.dimension == 1 else first)
    four.move(pane, second)
    four.release(pane, first)
    assert (four.scene.points.labels.tolist(), four.steps) == (labels, steps + 1)


def test_pan_zoom_and_fit_move_the_three_panes_together_and_are_not_undone(four):
    pane, steps = four.pane("line"), four.steps
    fitted = pane.mapping
    four.drag(pane, (1, 0), (2, 0), RIGHT)
    assert pane.mapping.box.left < fitted.box.left - 0.5
    spot, box = QPointF(four.spot(pane, (1, 0))), pane.mapping.box
    wheel = QWheelEvent(
        spot, spot, QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(pane.plot.viewport(), wheel)
    four.wait()
    assert pane.mapping.box.width == pytest.approx(box.width / 1.44)
    assert (QPointF(four.spot(pane, (1, 0))) - spot).manhattanLength() <= 1
    assert four.frame.fixed.view.box.left == pytest.approx(pane.mapping.box.left, abs=0.02)
    if four.scene.dimension == 2:
        assert pane.mapping.box.height / pane.mapping.height == pytest.approx(pane.mapping.unit)
    four.choose(four.window.commands.fit)
    assert (pane.mapping, four.steps) == (fitted, steps)


def test_a_right_click_offers_what_can_be_done_with_a_point(four):
    menu = four.window.commands.point_menu
    four.click(four.pane("line"), four.point(four.pane("line"), 1), RIGHT)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(four.window.commands.set_aside).center())
    assert four.scene.points.aside.tolist() == [False, True, False, False]


def test_the_table_edits_points_and_shares_the_selection(four):
    table = four.window.tabs.sidebars["explore"].readout.table
    four.window.tabs.sidebars["explore"].readout.tabs.setCurrentWidget(table)

    def enter(row, column, text):
        index = table.model.index(row, column)
        QTest.mouseClick(table.view.viewport(), LEFT, pos=table.view.visualRect(index).center())
        four.key(table.view, Qt.Key.Key_F2)
        four.type(table.view.indexWidget(index), text)
        four.wait()

    enter(2, 0, "1,25")
    assert (xs(four)[2], four.window.workspace.selection.tolist()) == (1.25, [2])
    assert float(table.model.index(2, 3).data()) == pytest.approx(four.frame.svms.alpha[2], rel=0.05)
    enter(0, 2, "+")
    assert four.scene.points.labels[0] == 1
    before = four.scene
    enter(1, 0, "one")
    assert four.scene is before
    assert "“one” is not a number" in four.window.status.text.text
    four.push(table.delete_button)
    assert xs(four).tolist() == [-3, 1.25, 3]
    four.push(table.add_button)
    assert table.model.rowCount() == 4


def test_the_mode_switch_is_one_undo_step(student):
    plane = student.scene
    student.choose(student.window.commands.modes[1])
    assert student.frame.lines.widest.problem.X.shape == (24, 1)
    assert student.pane("line").title.text == "Your threshold"
    student.choose(student.window.commands.undo)
    assert student.scene is plane
    assert student.window.commands.modes[2].isChecked()


def test_lambda_and_C_are_shown_together(student):
    controls = student.window.tabs.sidebars["explore"].panels["strength"]
    student.type(controls.lam, "0,125")
    assert controls.C.text() == "0.167"
    student.push(controls.hold["lambda"])
    student.type(controls.C, "1/48")
    assert student.frame.fixed.solution.problem.lam == pytest.approx(1)

    slider, steps = controls.lam_slider, student.steps
    handle = QPoint(round(7 + (slider.width() - 14) * 0.75), slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=handle)
    for step in (10, 20, 30):
        QTest.mouseMove(slider, handle - QPoint(step, 0))
    QTest.mouseRelease(slider, LEFT, pos=handle - QPoint(30, 0))
    assert (student.scene.lam < 0.1, student.steps) == (True, steps + 1)


def test_a_bad_entry_names_the_cause_and_keeps_the_text_and_the_scene(student):
    controls, before = student.window.tabs.sidebars["explore"].panels["strength"], student.scene
    student.type(controls.lam, "-1")
    assert (student.scene, controls.lam.text()) == (before, "-1")
    assert "λ must be between" in student.window.status.text.text
    student.key(controls.lam, Qt.Key.Key_Escape)
    assert controls.lam.text() == "0.0208"
    student.key(student.window.tabs.sidebars["explore"].controls["line"], Qt.Key.Key_Return)
    assert student.scene is before


def test_the_kernel_and_its_parameters(student):
    controls = student.window.tabs.sidebars["explore"].panels["kernel"]
    student.key(controls.choice, Qt.Key.Key_Down)
    student.type(controls.degree, "3")
    assert student.frame.fixed.solution.problem.kernel.degree == 3
    student.key(controls.choice, Qt.Key.Key_Down)
    student.type(controls.rbf_gamma, "0.25")
    assert student.frame.fixed.solution.problem.kernel.gamma == 0.25
    assert not controls.degree.isVisible()


def test_an_example_has_a_size_and_a_seed_and_the_domain_can_be_locked(student):
    sidebar = student.window.tabs.sidebars["explore"]
    student.push(sidebar.folds["sample"].button)
    student.type(sidebar.panels["sample"].count, "1,000")
    first = student.scene.points
    student.push(sidebar.panels["sample"].again)
    assert (len(first), student.scene.points == first) == (1000, False)
    student.push(sidebar.folds["domain"].button)
    student.type(sidebar.panels["domain"].edges["right"], "1")
    assert sidebar.panels["domain"].lock.isChecked()
    assert xs(student).max() <= student.scene.truth.distribution.box.right == 1
    student.open(examples.TEXTBOOK[3])
    student.type(sidebar.panels["domain"].edges["right"], "0.5")
    assert "The locked domain leaves out 1 point" in sidebar.readout.label.text()


def test_on_a_trackpad_two_fingers_pan_and_a_pinch_zooms(student):
    pane, none = student.pane("line"), Qt.MouseButton.NoButton
    kinds = QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Finger, QInputDevice.Capability.Scroll
    pad, spot, before = QPointingDevice("pad", 7, *kinds, 2, 0), QPointF(student.spot(pane, (1, 0))), pane.mapping

    def scroll(pixels, keys):
        phase, source = Qt.ScrollPhase.ScrollUpdate, Qt.MouseEventSource.MouseEventSynthesizedBySystem
        wheel = QWheelEvent(spot, spot, pixels, pixels * 2, none, keys, phase, False, source, pad)
        QApplication.sendEvent(pane.plot.viewport(), wheel)

    scroll(QPoint(30, -10), PLAIN)
    assert pane.mapping.pixel(1, 0) - before.pixel(1, 0) == pytest.approx((30, -10), abs=0.5)
    scroll(QPoint(0, 60), Qt.KeyboardModifier.ControlModifier)
    assert pane.mapping.unit == pytest.approx(before.unit / 1.2, rel=0.02)
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, pad, 2, spot, spot, spot, 0.5, QPointF())
    QApplication.sendEvent(pane.plot.viewport(), pinch)
    assert pane.mapping.unit == pytest.approx(before.unit / 1.2 / np.exp(0.5), rel=0.02)


def test_the_read_out_unfolds_to_the_worked_numbers(student):
    student.window.commands.fractions.trigger()
    student.open(edits.with_model(examples.TEXTBOOK[0], offset=-2.0))
    readout = student.window.tabs.sidebars["explore"].readout

    def text(label):
        return " ".join(QTextDocumentFragment.fromHtml(label.text()).toPlainText().split())

    assert "f = w·x + b = 0.5 x₁ + 0.5 x₂ − 2" in text(readout.label)
    for title, expected in {
        "Canonical form": "Widest: 0.5 x₁ + 0.5 x₂ − 2 = 0, margin = 1.41",
        "Primal problem": "P = 0.25",
        "Lagrangian": "= 0.25 + 0 = 0.25",
        "Dual problem": "W = 0.5 − 0.25 = 0.25",
        "KKT conditions": "y f = 1: 2 points",
    }.items():
        student.push(readout.folds[title].button)
        assert expected in text(readout.sections[title])
    student.open(edits.with_model(examples.TEXTBOOK[4], offset=0.0))
    assert "The least-norm one is shown" in text(readout.label)
    assert_allclose(student.frame.svms.alpha, 0.25)


def test_what_is_being_typed_counts_before_a_command_and_undo_works_from_a_field(student):
    field, first = student.window.tabs.sidebars["explore"].panels["strength"].C, student.scene
    student.type(field, "7")
    student.key(field, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert student.scene is first
    field.selectAll()
    QTest.keyClicks(field, "50")
    student.window.commands.modes[1].trigger()
    assert (student.scene.C, student.scene.dimension) == (50, 1)
