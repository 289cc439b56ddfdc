import numpy as np
import pytest
from PySide6.QtCore import Qt

from graphviz_svm.marks.shapes import Dots
from graphviz_svm.model.feature.lift import LIFT_KERNEL
from graphviz_svm.pictures.line_handles import LineHandles
from graphviz_svm.scene.examples import generated
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.views.feature.ground import crossings
from graphviz_svm.views.feature.settings import LINE_SHIFT, LINE_TILT, PLANE_PLACE, PLANE_SEED, lopsided
from tests.sections import section_of
from tests.student import scene_of, stops
from tests.windowless import layout_of

AGREES = "It agrees with yours at 100 % of 10,000 places."
BAND = [-3, -2.5, -1, 0, 1, 3], [-1, -1, 1, 1, 1, -1]


@pytest.fixture
def view(student):
    return student.visit("feature")


def knob_of(pane):
    return next(stop for stop in stops(pane) if stop.handle.name == "knob")


def overlay(pane, shape):
    """The places of the markers of this shape that serve the mouse."""
    return [mark.places for mark in pane.laid_out.over if isinstance(mark, Dots) and mark.style.shape == shape]


def undo(student):
    student.window.document.undo()
    student.wait()


@pytest.mark.calm
@pytest.mark.parametrize("dimension", [1, 2])
def test_the_example_is_not_the_ordinary_svm_but_is_the_new_one(student, view, dimension):
    student.open(lopsided(dimension))
    assert view.frame.retraining.widest_agreeing < 9_000
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)


@pytest.mark.calm
def test_the_first_panes_have_a_knob_and_the_remedies(student, view):
    pane, trained = view.panes["feature-input"], view.panes["feature-trained"]
    ((knob,),) = overlay(pane, "circle")
    student.drag(pane, knob, (0.3, 0.6))
    assert "no mistakes" in pane.caption.text
    assert trained.caption.text.endswith(AGREES)
    student.open(LINE_SHIFT.set(student.scene, 1.5))
    assert "mistake" in pane.caption.text
    student.push(trained.notice.button)
    assert trained.caption.text.endswith(AGREES)
    student.open(scene_of(*student.scene.sample))
    student.push(trained.notice.button)
    assert trained.caption.text.endswith(AGREES)


def test_a_linear_kernel_works_at_once_and_one_click_bends_it(student, view):
    assert [pane.picture.notice for pane in view.panes.values()] == [None] * 5
    assert "linear kernel" in view.panes["feature-input"].caption.text
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)
    student.push(view.panes["feature-input"].controls["kernel"])
    assert student.scene.model.kernel_name == "rbf"
    assert not view.panes["feature-input"].controls["kernel"].isVisible()
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)
    assert view.panes["feature-gram"].caption.text == "Largest difference: 0"
    assert view.frame.retraining.widest_agreeing < 9_900
    assert view.frame.risks.yours.text in student.window.tabs.sidebars["feature"].readout.label.text()


def test_shifting_and_turning_the_hyperplane_moves_its_curve_and_is_undone(student, view):
    student.open(generated("circles"))
    pane, margin, steps = view.panes["feature-plane"], view.frame.plane.margin, student.steps
    before, start = view.frame.drawn.yours.values > 0, view.frame.line.place
    student.drag(pane, start, start - (0, 0.4 * margin))
    assert (LINE_SHIFT.of(student.scene), LINE_TILT.of(student.scene)) == pytest.approx((-0.2, 0.7), abs=0.05)
    assert (view.frame.drawn.yours.values > 0).sum() > before.sum() + 50
    knob = knob_of(pane).pointer.place
    student.drag(pane, knob, (knob[0], view.frame.line.place[1]))
    assert (LINE_SHIFT.of(student.scene), LINE_TILT.of(student.scene)) == pytest.approx((-0.2, 0), abs=0.07)
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)
    assert student.steps == steps + 2
    undo(student)
    undo(student)
    assert np.array_equal(view.frame.drawn.yours.values > 0, before)


def test_the_curve_itself_can_be_dragged(student, view):
    student.open(scene_of([[0, 0], [2, 0], [-2, 0], [0, 2], [0, -2]], [1, -1, -1, -1, -1], model=Model("poly")))
    path = view.frame.drawn.yours.boundary[0]
    student.drag(view.panes["feature-input"], path[path.sum(axis=1).argmax()], (0.6, 0.6))
    assert np.linalg.norm(view.frame.drawn.yours.boundary[0] - 0.6, axis=1).min() < 0.08


def test_a_hyperplane_that_does_not_separate_is_explained_and_put_back(student, view):
    student.open(generated("xor"))
    start = view.frame.line.place
    student.drag(view.panes["feature-plane"], start, start + np.array([0, 1.5 * view.frame.plane.margin]))
    assert "mistake" in view.panes["feature-plane"].caption.text
    assert view.frame.retraining is None
    student.push(view.panes["feature-sheet"].notice.button)
    assert section_of(student.scene, "feature") == section_of(Scene(), "feature")
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)


def test_other_planes_keep_u_and_change_s(student, view):
    student.open(generated("moons"))
    pane, first = view.panes["feature-input"], view.frame.plane.points
    student.push(view.panes["feature-plane"].controls["another"])
    second = view.frame.plane.points
    student.push(pane.controls["pick"])
    student.click(pane, (1, 1))
    assert PLANE_PLACE.of(student.scene) == pytest.approx((1, 1), abs=0.03)
    assert not pane.controls["pick"].isChecked()
    for other in (second, view.frame.plane.points):
        assert other[:, 1] == pytest.approx(first[:, 1])
        assert np.abs(other[:, 0] - first[:, 0]).max() > 0.1
    student.drag(pane, PLANE_PLACE.of(student.scene), (-2, 0))
    assert PLANE_PLACE.of(student.scene) == pytest.approx((-2, 0), abs=0.03)
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)
    assert overlay(view.panes["feature-plane"], "cross")[0] == pytest.approx(
        view.frame.plane.coordinates(np.array([[-2, 0]]))[0], abs=0.03
    )
    student.type(student.window.tabs.sidebars["feature"].controls[PLANE_SEED.key], "1")
    assert view.frame.plane.points == pytest.approx(first)
    student.push(pane.controls["pick"])
    student.key(pane, Qt.Key.Key_Escape)
    assert not pane.controls["pick"].isChecked()


def test_the_hyperplane_still_separates_after_a_point_is_moved(student, view):
    student.open(generated("circles"))
    margin, start = view.frame.plane.margin, student.point(view.panes["feature-input"], 0)
    student.drag(view.panes["feature-input"], start, 1.7 * start / np.linalg.norm(start))
    assert view.frame.plane.margin < 0.9 * margin
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)


def test_the_lift_separates_a_band_and_its_line_can_be_dragged(student, view):
    student.open(scene_of(*BAND))
    assert "cannot separate" in view.panes["feature-plane"].picture.notice.text
    student.push(view.panes["feature-plane"].notice.button)
    assert student.scene.model.kernel == LIFT_KERNEL
    for setting in (LINE_SHIFT, LINE_TILT):
        student.type(student.window.tabs.sidebars["feature"].controls[setting.key], "0")
    assert "already the widest" in view.panes["feature-sheet"].caption.text
    pane = view.panes["feature-input"]
    line = next(mark.line for mark in pane.picture.marks if isinstance(mark, LineHandles))
    slope = -line.normal[0] / line.normal[1]
    student.drag(pane, (0, line.place[1] - slope * line.place[0]), (0, 3))
    roots = np.sort(np.roots([1, -slope, -3]))
    for outline in (view.frame.drawn.yours, view.frame.drawn.trained):
        assert np.sort(crossings(outline)) == pytest.approx(roots, abs=0.04)
    knob = knob_of(pane).pointer.place
    student.drag(pane, knob, (knob[0], knob_of(pane).handle.pivot[1]))
    assert crossings(view.frame.drawn.yours).sum() == pytest.approx(0, abs=0.06)
    assert view.panes["feature-trained"].caption.text.endswith(AGREES)
    threshold = crossings(view.frame.drawn.yours).max()
    student.drag(pane, (threshold, -1), (2.2, -1))
    assert crossings(view.frame.drawn.trained).max() == pytest.approx(2.2, abs=0.04)


def test_the_morph_is_followed_by_the_trained_svm(student, view):
    student.open(generated("circles"))
    student.key(view.panes["feature-sheet"].controls["morph"].slider, Qt.Key.Key_Home)
    found = view.frame.retraining
    assert found.agreeing == found.widest_agreeing < 10_000
    assert view.panes["feature-trained"].caption.text.startswith("At 0 % stretch")


def test_every_state_without_a_picture_has_a_sentence_and_every_remedy_works(student, view):
    X, y = generated("circles").sample
    for scene, pane, words, remedy in (
        (Scene(), view.panes["feature-input"], "no points yet", False),
        (scene_of([0, 1], [1, 1]), view.panes["feature-input"], "one class", False),
        (
            scene_of([0, 1, 1], [1, 1, -1], model=Model("rbf")),
            view.panes["feature-plane"],
            "The place 1 has points of both",
            False,
        ),
        (scene_of([0, 1, 1, 2], [1, 1, -1, -1]), view.panes["feature-plane"], "so no kernel separates", True),
        (scene_of(X, y), view.panes["feature-plane"], "cannot separate", True),
        (
            scene_of(X, y, model=Model("rbf", rbf_gamma=1e-12)),
            view.panes["feature-plane"],
            "cannot be computed reliably",
            True,
        ),
        (scene_of(X + 1e6, y, model=Model("poly")), view.panes["feature-trained"], "too few digits", True),
    ):
        student.open(scene)
        view.grab()
        assert words in pane.picture.notice.text
        assert pane.notice.button.isVisible() == remedy
        if remedy:
            student.push(pane.notice.button)
            assert view.panes["feature-trained"].caption.text.endswith(AGREES)


def test_a_thin_margin_is_magnified_to_suit_the_size_of_the_plot():
    scene = scene_of([[-50, 0.01], [50, 0.01], [-50, -0.01], [50, -0.01]], [1, 1, -1, -1])
    layout = layout_of("feature-plane", scene)
    upper, lower = layout.named("margin")
    assert abs(upper.outlines(layout.mapping)[0][0, 1] - lower.outlines(layout.mapping)[0][0, 1]) > 36
    assert any(label.text.startswith("distance, u (×") for label in layout.labels)


@pytest.mark.parametrize("dimension", [1, 2])
def test_each_pane_can_fill_the_view(student, view, dimension):
    student.open(generated("separable", dimension))
    for pane in view.panes.values():
        student.push(pane.enlarge)
        view.grab()
        assert view.frame.retraining.agreeing == 10_000
        student.push(pane.enlarge)
