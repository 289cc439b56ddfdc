import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from sklearn.svm import SVC

from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.pictures.separator_chart import place_of
from graphviz_svm.scene import examples
from graphviz_svm.views.map.settings import AXIS, DISTORTION_PENALTY, FACTOR, example
from tests.student import LEFT, scene_of


def visit(student, scene):
    student.open(scene)
    return student.visit("map"), student.window.tabs.sidebars["map"]


@pytest.mark.parametrize("dimension", [1, 2])
def test_with_no_penalty_all_tie_and_a_penalty_pulls_towards_the_widest(student, dimension):
    view, sidebar = visit(student, examples.generated("separable", dimension))
    X, y = student.scene.sample
    assert np.ptp(view.frame.scores.contours.values) == 0
    assert view.frame.chosen.line.distances(X) == pytest.approx(view.frame.separating.lines.yours.distances(X))
    assert "our own illustration" in sidebar.readout.label.text()
    margins, costs = [], []
    for penalty in ("0", "1", "30", "1e6"):
        student.type(sidebar.controls[DISTORTION_PENALTY.key], penalty)
        chosen, widest = view.frame.chosen, view.frame.separating.family.widest
        margins.append((y * chosen.line.distances(X)).min())
        costs.append(chosen.choice.distortion)
        assert widest.distances(chosen.sheet.forward(chosen.line.place[None])) == pytest.approx(0, abs=1e-9)
        assert chosen.sheet.forward(X) == pytest.approx(X)
    assert np.diff(margins).min() > 0 > np.diff(costs).max()
    assert margins[-1] == pytest.approx(view.frame.separating.family.margin, rel=1e-4)
    scores = view.frame.scores.contours.values
    assert scores.argmin() == scores.size // 2
    assert "not the paper's" in view.panes["map-score"].caption.text


def test_a_drag_of_the_penalty_slider_is_one_step_and_its_left_end_is_zero(student):
    view, sidebar = visit(student, examples.generated("separable"))
    slider, steps = sidebar.controls.widgets[DISTORTION_PENALTY.key][1], student.steps
    middle = slider.height() // 2
    QTest.mousePress(slider, LEFT, pos=QPoint(6, middle))
    for x in (30, slider.width() // 2):
        QTest.mouseMove(slider, QPoint(x, middle))
        student.wait()
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width() // 2, middle))
    student.wait()
    assert 10 < DISTORTION_PENALTY.of(student.scene) < 100
    assert view.frame.chosen.choice.share < 0.5
    assert student.steps == steps + 1
    student.key(slider, Qt.Key.Key_Home)
    assert DISTORTION_PENALTY.of(student.scene) == 0
    student.window.document.undo()
    assert 10 < DISTORTION_PENALTY.of(student.scene) < 100


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_marker_moves_the_line_and_one_that_misclassifies_has_no_sheet(student, dimension):
    view, _ = visit(student, examples.generated("separable", dimension))
    pane, family = view.panes["map-score"], view.frame.separating.family
    spot = family.spot(student.scene.hyperplane)
    student.drag(pane, place_of(family, spot), place_of(family, spot._replace(angle=0, offset=-0.5)))
    assert family.spot(view.frame.chosen.line) == pytest.approx((0, -0.5), abs=0.03)
    student.click(pane, place_of(family, spot._replace(angle=0, offset=1.1 * family.margin)))
    assert view.frame.chosen is None
    assert "mistake" in view.panes["map-choice"].caption.text
    assert view.panes["map-choice"].laid_out.keys[-1].text == "mistake"
    assert "pinned point" in view.panes["map-sheet"].caption.text


def test_overlapping_classes_are_explained_without_hiding_a_point_and_can_be_set_aside_and_brought_back(student):
    view, _ = visit(student, examples.generated("overlapping"))
    assert [pane for pane in view.panes.values() if pane.picture.notice] == [
        view.panes["map-score"],
        view.panes["map-rescaled"],
    ]
    assert view.panes["map-choice"].laid_out.keys[-1].text == "would be set aside"
    assert view.panes["map-original"].laid_out.keys[-1].text == "would be set aside"
    student.push(view.panes["map-rescaled"].notice.button)
    assert view.frame.chosen is not None
    student.push(view.panes["map-original"].controls["bring back"])
    assert not student.scene.points.aside.any()


@pytest.mark.parametrize(("axis", "factor"), [(0, 4.0), (1, 0.2), (1, 7.0)])
def test_the_rescaled_widest_line_is_that_of_scikit_learn(student, axis, factor):
    view, sidebar = visit(student, AXIS.set(examples.generated("separable"), "xy"[axis]))
    student.type(sidebar.controls[FACTOR.key], str(factor))
    (X, y), rescaled = student.scene.sample, view.frame.rescaled
    factors = np.where(np.arange(2) == axis, factor, 1)
    machine = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X * factors, y)
    values = machine.decision_function(X * factors)
    assert rescaled.there.distances(X * factors) == pytest.approx(values / np.linalg.norm(machine.coef_), abs=1e-3)
    assert rescaled.back.distances(X) == pytest.approx(values / np.linalg.norm(machine.coef_ * factors), abs=1e-3)
    assert (y * rescaled.old_there.distances(X * factors)).min() == pytest.approx(rescaled.old_margin_there)


@pytest.mark.calm
def test_it_opens_on_a_line_that_turns_far_and_a_penalty_that_pulls_part_of_the_way(student):
    view = student.visit("map")
    assert view.frame.rescaled.turn > 30
    assert view.panes["map-original"].caption.text.startswith("Yes")
    for dimension in (1, 2):
        student.open(example(dimension))
        assert 0.2 < view.frame.chosen.choice.share < 0.8
        assert np.ptp(view.frame.scores.contours.values) > 1


def test_a_drag_in_the_new_units_selects_and_moves_nothing(student):
    view, _ = visit(student, scene_of([[0, 0], [1, 1]], [-1, 1]))
    points = student.scene.points
    student.drag(view.panes["map-rescaled"], (2.8, 0.8), (3.1, 1.1))
    assert view.workspace.selection.tolist() == [1]
    student.drag(view.panes["map-rescaled"], (3, 1), (2, 1))
    assert student.scene.points is points


def test_two_points_rescaled_by_hand(student):
    view, sidebar = visit(student, scene_of([[0, 0], [1, 1]], [-1, 1]))
    # (3, 1) is the normal there, so (9, 1) is the normal here.
    assert view.frame.rescaled.turn == pytest.approx(45 - np.degrees(np.arctan(1 / 9)))
    assert (
        view.panes["map-rescaled"].caption.text
        == "Here the blue line has the widest gap, or margin. The dashed one has 60 % of that."
    )
    student.key(sidebar.controls[AXIS.key], Qt.Key.Key_Down)
    assert view.frame.rescaled.back.normal == pytest.approx(np.array([1, 9]) / 82**0.5)
    student.type(sidebar.controls[FACTOR.key], "1")
    assert view.frame.rescaled.same


def test_in_one_dimension_rescaling_changes_nothing(student):
    view, sidebar = visit(student, scene_of([1, 2, 6], [-1, -1, 1]))
    student.key(sidebar.controls.widgets[FACTOR.key][1], Qt.Key.Key_End)
    assert (*view.frame.rescaled.there.place, *view.frame.rescaled.back.place) == pytest.approx((40, 4))
    assert "Not in 1-D" in view.panes["map-original"].caption.text


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("factor", [0.2, 3])
def test_the_new_units_pan_and_zoom_under_the_mouse(student, dimension, factor):
    view, _ = visit(student, FACTOR.set(example(dimension), factor))
    pane, pixel = view.panes["map-rescaled"], np.array([90.0, 60.0])
    place, unit = pane.mapping.place(pixel), pane.mapping.unit
    pane.zoom(2, Pointer(pixel, pane.mapping))
    student.wait()
    assert pane.mapping.unit == pytest.approx(unit / 2, rel=0.03)
    assert pane.mapping.pixels(place) == pytest.approx(pixel, abs=8)  # the ticks may need another width
    pixel = pane.mapping.pixels(place)
    pane.pan(30, 20)
    student.wait()
    assert pane.mapping.pixels(place) - pixel == pytest.approx((30, 20 if dimension == 2 else 0), abs=8)
