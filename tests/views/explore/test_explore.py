"""The four panes under real mouse gestures, in both modes."""

import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import graphviz_svm as gs
from graphviz_svm.files.from_data import scene_from_data
from graphviz_svm.files.tables import extract, guess, read_text
from graphviz_svm.marks.labels import PlacedCard
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.model.hyperplane import boundary
from graphviz_svm.runtime import fits
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views.explore import common
from tests.student import looks_as_if_painted_afresh, menu_entry, point_pixels, scene_of, stops

both_modes = pytest.mark.parametrize("dimension", [1, 2])
ACROSS = np.array([1.0, 0.0])


def on_line(student):
    """A place on the user's line, clear of its handles."""
    pane = student.pane("line")
    ends = pane.mapping.segment(student.scene.hyperplane)
    return pane.mapping.place(0.62 * ends[0] + 0.38 * ends[1])


def on_boundary(student):
    pane, drawn = student.pane("svm"), student.frame.fixed
    if student.scene.dimension == 1:
        return np.array([drawn.field.crossings(0)[0], 2.2])
    places = np.concatenate([np.linspace(path[:-1], path[1:], 20).reshape(-1, 2) for path in drawn.outline])
    places = places[pane.mapping.box.padded(*[-30 * pane.mapping.unit] * 2).holds(places)]
    others = np.r_[student.scene.points.places, [student.scene.origin]]
    return places[np.linalg.norm(places[:, None] - others, axis=2).min(axis=1).argmax()]


def matched(student, name):
    """The place that the mouse is over and its image, as a pane is given them."""
    return common.hovered_ground(student.frame, student.view.context(name))


def imported(rows):
    table = read_text("\n".join(",".join(map(str, row)) for row in [("length", "width", "kind"), *rows]))
    return scene_from_data(extract(table, guess(table).choice), "measurements")


def test_it_opens_on_a_working_example(student):
    assert 0.5 < student.frame.lines.kept < 0.8
    assert (
        student.pane("line").caption.text
        == f"Your line keeps {student.frame.lines.kept * 100:.0f} % of the widest margin."
    )
    assert student.frame.curve.finished
    assert all(pane.notice.isHidden() and pane.caption.text for pane in student.panes)


@both_modes
def test_one_drag_moves_all_four_panes_and_is_one_undo_step(student, dimension):
    student.open(examples.generated("separable", dimension))
    before, steps = student.frame, student.steps
    pictures = [pane.plot.grab().toImage() for pane in student.panes]
    start = on_line(student)
    student.drag(student.pane("line"), start, start - 0.4 * ACROSS)

    scene, frame = student.scene, student.frame
    X, y = scene.sample
    line, widest = scene.hyperplane, gs.solve(X, y, lam=0)
    assert line.place[0] == pytest.approx(before.scene.hyperplane.place[0] - 0.4, abs=0.03)
    assert frame.scene is scene
    assert frame.lines.kept == pytest.approx((y * line.distances(X)).min() * widest.norm)
    assert widest.decision_function(frame.sheet.forward([line.place])) == pytest.approx([0], abs=1e-9)
    b = gs.solve(X, y, lam=scene.lam).norm * line.distances(np.zeros(dimension))
    assert_allclose(frame.fixed.solution.values, gs.solve(X, y, lam=scene.lam, offset=b).values, atol=1e-9)
    assert all(pane.plot.grab().toImage() != old for pane, old in zip(student.panes, pictures, strict=True))

    assert student.steps == steps + 1
    student.key(student.pane("line").plot, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert student.frame.scene is before.scene
    student.choose(student.window.commands.redo)
    assert student.frame.scene is scene


@both_modes
def test_escape_abandons_a_drag(student, dimension):
    student.open(examples.generated("separable", dimension))
    before, steps, start = student.scene, student.steps, on_line(student)
    student.press(student.pane("line"), start)
    student.move(student.pane("line"), start + ACROSS)
    assert student.scene != before
    student.key(student.pane("line").plot, Qt.Key.Key_Escape)
    student.release(student.pane("line"), start + 2 * ACROSS)
    assert (student.scene, student.steps) == (before, steps)


def test_a_handle_turns_the_line_about_its_pivot(student):
    pane, pivot = student.pane("line"), student.scene.hyperplane.place
    target = pivot + np.array([-0.6, 1.8])
    knob = next(stop for stop in stops(pane) if stop.handle.name == "knob")
    student.drag(pane, knob.pointer.place, target)
    assert student.scene.hyperplane.distances(np.array([pivot, target])) == pytest.approx([0, 0], abs=0.03)


def test_typing_and_snapping_the_line(student):
    student.type(student.window.tabs.sidebars["explore"].controls["line"], "10x + y = 3")
    assert student.scene.hyperplane.distances(np.array([[0, 3], [0.3, 0]])) == pytest.approx([0, 0], abs=1e-12)
    student.push(student.pane("line").controls["parallel"])
    assert student.frame.sheet.angle == pytest.approx(0, abs=1e-12)
    assert student.frame.lines.kept < 0.95
    student.push(student.pane("line").controls["snap"])
    assert "is the widest one" in student.pane("line").caption.text
    assert "Your b is optimal" in student.pane("objective").caption.text


@both_modes
def test_the_morph_runs_from_your_line_to_the_widest(student, qtbot, dimension):
    student.open(examples.generated("separable", dimension))
    pane, lines = student.pane("sheet"), student.frame.lines
    student.key(pane.controls["morph"].slider, Qt.Key.Key_Home)
    X = student.scene.sample[0]
    assert_allclose(student.frame.sheet.image(1).distances(X), lines.yours.distances(X), atol=1e-12)
    for _ in range(4):
        student.key(pane.controls["morph"].slider, Qt.Key.Key_PageUp)
    assert "80 % stretched" in pane.caption.text
    QTest.mouseClick(pane.controls["morph"].button, Qt.MouseButton.LeftButton)
    assert pane.controls["morph"].button.text() == "Pause"
    qtbot.waitUntil(lambda: not student.view.morph.playing)
    student.wait()
    assert_allclose(student.frame.sheet.image(1).distances(X), lines.widest_line.distances(X), atol=1e-12)


@both_modes
def test_hovering_marks_the_matching_place_in_the_other_pane(student, dimension):
    student.open(SMOOTH.set(examples.generated("separable", dimension), False))
    sheet, place = student.frame.sheet, np.array([-0.3, -2.0 if dimension == 2 else 0.1])
    student.move(student.pane("line"), place)
    image = sheet.forward([place[:dimension]])[0]
    assert np.abs(image - place[:dimension]).max() > 0.1
    assert_allclose(matched(student, "sheet")[1], image, atol=0.05)
    student.pane("line").plot.left.emit()
    student.move(student.pane("sheet"), place)
    assert_allclose(matched(student, "line")[0], sheet.inverse([place[:dimension]])[0], atol=0.05)


@both_modes
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_dragging_the_boundary_sets_b_and_the_switch_links_it_again(student, dimension, kernel):
    student.open(edits.with_model(examples.generated("overlapping", dimension), kernel_name=kernel))
    pane, before, start = student.pane("svm"), student.frame.fixed.solution, on_boundary(student)
    end = start + 0.3 * ACROSS
    student.press(pane, start)
    student.move(pane, end)
    student.wait()
    assert student.view.state.frozen is not None
    cursor = pane.input.pointer.place[:dimension]
    student.release(pane, end)
    assert student.scene.model.offset == pytest.approx(before.offset - before.decision_function([cursor])[0])
    assert student.view.state.frozen is None
    assert pane.controls["offset"].currentData() == "fixed"

    chosen = student.frame.fixed.solution.offset
    student.drag(student.pane("line"), on_line(student), on_line(student) + 0.3 * ACROSS)
    assert student.frame.fixed.solution.offset == chosen
    student.select(pane.controls["offset"], "line")
    assert student.scene.model.offset is None
    assert student.frame.fixed.solution.offset != chosen


@pytest.mark.parametrize("far", [60, 1e6])
@pytest.mark.parametrize("shift", [-0.5, 0.5])
def test_far_from_zero_the_boundary_moves_the_same_way_as_the_line(student, far, shift):
    X, y = examples.generated("overlapping").sample
    student.open(imported([(*(place + far), "ab"[int(label > 0)]) for place, label in zip(X, y, strict=True)]))
    assert student.scene.origin == pytest.approx(X.mean(axis=0) + far)

    def reach():
        """How far the SVM's boundary is from the centroid, towards class +1."""
        return -boundary(student.frame.fixed.solution).distances(np.zeros(2))

    before, pane = reach(), student.pane("line")
    start = on_line(student)
    student.press(pane, start)
    assert pane.input.handle.name == "line"
    student.release(pane, start + shift * student.frame.lines.yours.normal)
    assert 0.3 < (reach() - before) / shift < 1.5


@both_modes
def test_dragging_in_the_objective_pane_sets_b(student, dimension):
    student.open(examples.generated("separable", dimension))
    pane, steps = student.pane("objective"), student.steps
    student.drag(pane, (0.5, 0.02), (1.5, 0.02))
    assert student.frame.fixed.solution.offset == pytest.approx(1.5, abs=0.02)
    assert (student.steps, student.window.workspace.display.offsets) == (steps + 1, None)
    assert student.view.state.offsets is None
    student.select(student.pane("svm").controls["offset"], "best")
    assert "Your b is optimal" in pane.caption.text
    student.push(pane.controls["range"])
    assert student.frame.curve.window[1] > student.scene.offset_limit > 20


@both_modes
def test_the_origin_can_be_dragged(student, dimension):
    student.open(examples.generated("separable", dimension))
    student.drag(student.pane("svm"), (0, 0), (-0.8, 0))
    assert student.scene.origin == pytest.approx((-0.8, 0), abs=0.03)
    assert student.frame.fixed.solution.problem.X[0, 0] == student.scene.points.places[0, 0] - student.scene.origin[0]


def test_hovering_a_point_shows_its_numbers(student):
    student.open(edits.with_model(examples.TEXTBOOK[0], offset=-2.0))
    student.move(student.pane("svm"), (3, 3))
    assert student.window.workspace.hovered == 0
    (card,) = (shape for shape in student.pane("svm").laid_out.shapes if isinstance(shape, PlacedCard))
    assert [value for _, value in card.rows][:4] == ["1/4", "0", "1", "√2"]


def test_the_picture_follows_a_drag_with_a_slow_solver_and_never_mixes_scenes(student, qtbot, monkeypatch):
    permits, solve, threads, frames = threading.Semaphore(0), fits.fit_lines, set(), []

    def slow(*arguments):
        threads.add(threading.current_thread())
        assert permits.acquire(timeout=10)
        return solve(*arguments)

    monkeypatch.setattr("graphviz_svm.views.explore.job.fit_lines", slow)
    student.view.frame_changed.connect(lambda: frames.append(student.frame))
    pane, start = student.pane("line"), student.point(student.pane("line"), 0)
    student.press(pane, start)
    for step in range(1, 10):
        student.move(pane, start + step * 0.1)
        qtbot.wait(1)
        if step % 3 == 0:
            shown = student.frame.scene
            permits.release()
            qtbot.waitUntil(lambda shown=shown: student.frame.scene is not shown)
    permits.release(100)
    student.release(pane, start + 1)
    assert threading.main_thread() not in threads
    assert student.frame.scene is student.scene
    assert student.scene.points.places[0] == pytest.approx(start + 1, abs=0.03)
    for frame in frames:
        assert frame.lines is None or np.array_equal(frame.svms.fixed.problem.X, frame.scene.sample[0])


def test_a_hidden_pane_is_not_computed(student):
    student.push(student.pane("line").enlarge)
    student.drag(student.pane("line"), on_line(student), on_line(student) - 0.2 * ACROSS)
    assert (student.frame.fixed, student.frame.curve) == (None, None)
    student.push(student.pane("line").enlarge)
    assert student.frame.fixed.view == student.pane("svm").viewport


def told(pane):
    return pane.picture.notice.text if pane.notice.isVisible() else pane.caption.text


@both_modes
def test_no_points_and_one_class_get_sentences(student, dimension):
    student.open(examples.generated("separable", dimension))
    student.window.start_blank()
    student.wait()
    assert all("no points yet" in told(pane) for pane in student.panes)
    student.click(student.pane("line"), (2, 0))
    assert all("Add some with Add −" in told(pane) for pane in student.panes[:3])
    assert "[1, ∞)" in told(student.pane("objective"))


@both_modes
def test_a_line_that_misclassifies_is_told_so_and_the_svm_keeps_working(student, dimension):
    student.open(examples.generated("separable", dimension))
    student.type(student.window.tabs.sidebars["explore"].controls["line"], "x = 2")
    X, y = student.scene.sample
    wrong = (X[:, 0] > 2) != (y > 0)
    assert student.frame.lines.wrong.tolist() == wrong.tolist()
    assert f"makes {wrong.sum()} mistakes" in told(student.pane("line"))
    assert "for the points that it gets right" in told(student.pane("sheet"))
    assert student.frame.fixed is not None


@both_modes
def test_one_undoable_click_sets_the_conflicting_points_aside(student, dimension):
    student.open(examples.generated("overlapping", dimension))
    before, steps = student.scene, student.steps
    assert "the linear SVM" in told(student.pane("line"))
    menu_entry(student.pane("sheet"), "set-aside").trigger()
    student.wait()
    assert student.frame.lines.sheet is not None
    assert 30 < student.scene.count < len(student.scene.points) == 60
    assert student.steps == steps + 1
    student.choose(student.window.commands.bring_back)
    assert student.scene.points == before.points
    for _ in range(2):
        student.choose(student.window.commands.undo)
    assert student.scene is before


def test_w_zero_unlinks_b_with_a_sentence(student):
    student.open(scene_of([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]))
    assert "w = 0" in told(student.pane("line"))
    assert "w = 0" in told(student.pane("svm"))
    assert "cannot follow your line" in student.pane("svm").caption.text
    assert "for all b in [−1, 1]" in told(student.pane("objective"))


def test_a_hard_margin_that_does_not_exist(student):
    student.open(examples.generated("overlapping"))
    student.push(student.window.tabs.sidebars["explore"].panels["strength"].hard)
    assert "No hard margin exists" in told(student.pane("svm"))
    assert "No hard margin exists" in told(student.pane("objective"))
    student.push(student.pane("svm").notice.button)
    assert student.frame.fixed is not None

    student.open(examples.TEXTBOOK[0])
    student.type(student.window.tabs.sidebars["explore"].controls["offset"], "0")
    assert "No hard margin exists at b = 0" in told(student.pane("svm"))
    assert student.frame.curve.feasible[1] == pytest.approx(-2, abs=1e-3)


@pytest.mark.parametrize(("scale", "far"), [(1e-9, 0), (1e12, 0), (1e-3, 1e6), (1e90, 0)])
def test_any_coordinate_range_can_be_dragged(student, scale, far):
    X, y = examples.generated("separable").sample
    student.open(imported([(*(place * scale + far), "ab"[int(label > 0)]) for place, label in zip(X, y, strict=True)]))
    before = student.frame.lines.kept
    student.drag(student.pane("line"), on_line(student), on_line(student) + 0.3 * scale * ACROSS)
    assert student.frame.sheet is not None
    assert student.frame.fixed is not None
    assert abs(student.frame.lines.kept - before) > 0.05


def test_with_many_points_the_svm_is_drawn_when_it_arrives(student, monkeypatch):
    monkeypatch.setattr("graphviz_svm.runtime.sketch.PATIENCE", 0)
    student.view.frame_changed.connect(student.pane("svm").plot.grab)
    student.open(examples.generated("moons"))
    assert looks_as_if_painted_afresh(student.pane("svm"))


def test_an_offset_rule_chooses_the_ghost(student):
    student.open(examples.TEXTBOOK[3])
    sidebar = student.window.tabs.sidebars["explore"]
    student.push(sidebar.folds["rule"].button)
    student.key(sidebar.panels["rule"].choice, Qt.Key.Key_Down)
    assert student.frame.standard.solution.offset == pytest.approx(-0.5)
    assert "Theorem 2.8 covers it" in sidebar.readout.label.text()


def test_a_dragged_point_is_drawn_apart_from_the_kept_picture_of_the_others(student):
    student.open(examples.generated("separable"))
    pane, start = student.pane("line"), student.point(student.pane("line"), 0)
    student.press(pane, start)
    sheets = []
    for step in (0.2, 0.4):
        student.move(pane, start + step * ACROSS)
        student.wait()
        pane.plot.grab()
        others = [shape for shape in pane.laid_out.under if isinstance(shape, Dots) and len(shape.places) > 10]
        sheets.append([shape.fingerprint for shape in others])
    during = pane.plot.grab().toImage()
    student.release(pane, start + 0.4 * ACROSS)
    x, y = pane.plot.spot(point_pixels(pane)[0]).toTuple()
    assert len(sheets[0]) == 2
    assert sheets[0] == sheets[1]
    assert during.pixelColor(x, y) == pane.plot.grab().toImage().pixelColor(x, y)


@pytest.mark.calm
def test_the_ghost_and_the_slack_come_with_the_details(student):
    student.open(examples.generated("moons"))
    assert (student.frame.standard, student.frame.slack) == (None, None)
    student.choose(student.window.tabs.details)
    assert student.frame.standard.outline
    assert len(student.frame.slack) == np.count_nonzero(student.frame.svms.solved.slack)


def test_a_hover_is_not_matched_between_frames_of_different_dimensions(student):
    student.open(examples.generated("separable", 2))
    pane, plane = student.pane("line"), student.frame
    student.open(examples.generated("separable", 1))
    student.move(pane, pane.mapping.place(np.array([12.0, 12.0])))
    assert matched(student, "sheet").shape == (2, 1)
    assert common.hovered_ground(plane, student.view.context("sheet")) is None
