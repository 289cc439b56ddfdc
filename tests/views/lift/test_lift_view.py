from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import examples
from graphviz_svm.views.lift.job import LiftRequest, compute
from graphviz_svm.views.lift.settings import LIFT, TILT, TURN
from graphviz_svm.views.lift.solid import LEVELS
from tests.student import LEFT, RIGHT, labels, scene_of
from tests.windowless import layout_of


def lifted(name, turn=28.0, tilt=22.0, morph=1.0):
    scene = TILT.set(
        TURN.set(LIFT.set(examples.generated("xor" if name == "products" else "circles"), name), turn), tilt
    )
    (frame,) = compute(LiftRequest(scene, {"lift-space": None}, morph, True, Box(-3, -3, 3, 3)), JobContext())
    return frame


def hits(polygon, rays):
    """Return the depth at which each ray meets a convex polygon that is given as the eye sees it, or NaN."""
    edges = np.roll(polygon, -1, axis=0) - polygon
    to_rays = rays[:, None] - polygon[:, :2]
    turns = edges[:, 0] * to_rays[..., 1] - edges[:, 1] * to_rays[..., 0]
    inside = ((turns >= 0).all(axis=1) | (turns <= 0).all(axis=1)) & turns.any(axis=1)
    plane = np.linalg.lstsq(np.c_[polygon[:, :2], np.ones(len(polygon))], polygon[:, 2])[0]
    return np.where(inside, rays @ plane[:2] + plane[2], np.nan)


@pytest.mark.parametrize(("name", "turn", "tilt"), [("bowl", 28, 22), ("products", -110, 50), ("svm", 160, 8)])
def test_along_every_ray_what_is_painted_later_is_nearer(name, turn, tilt):
    projection = lifted(name, turn, tilt).projection
    solid, rays = projection.solid, np.random.default_rng(0).uniform((-1, 0), (1, 2), (300, 2))
    whole = {face[:, :2].tobytes(): face for face in solid.mesh @ projection.eye}
    painted = []
    for layer in projection.layers:
        painted += [whole[outline.tobytes()] for outline in projection.outlines[layer.faces]]
        painted += [solid.planes[LEVELS.index(layer.level)] @ projection.eye] if layer.level is not None else []
    depths = np.array([hits(polygon, rays) for polygon in painted])
    assert (len(painted), np.isfinite(depths).sum() > 200) == (len(solid.mesh) + 3, True)
    assert np.nanmax(np.fmax.accumulate(depths) - depths) < 0.03


@pytest.mark.parametrize("name", LIFT.options)
def test_the_cut_lies_in_the_plane_and_drops_on_to_the_boundary_and_each_point_is_painted_once(name):
    frame = lifted(name)
    solid, space = frame.projection.solid, frame.space
    normal = solid.uphill / np.linalg.norm(solid.uphill)
    assert np.abs((np.concatenate(solid.cut) - solid.planes[1][0]) @ normal).max() < 2e-3
    assert space.lift.flattened.function(np.concatenate(space.boundary)) == pytest.approx(0, abs=0.01)
    sides = np.sign((solid.points - solid.planes[1][0]) @ normal)
    assert sides.tolist() == np.sign(frame.svm.values).tolist()
    rows = np.concatenate([layer.points for layer in frame.projection.layers])
    assert sorted(rows) == np.flatnonzero(space.on_ground).tolist()
    flat = lifted(name, morph=0).projection.solid
    assert (flat.mesh[..., 2].any(), flat.points[:, 2].any(), flat.planes) == (False, False, [])


def test_a_point_behind_the_bowl_is_painted_before_its_near_wall():
    projection = lifted("bowl", 0, 0).projection
    points, mesh = projection.solid.points @ projection.eye, projection.solid.mesh @ projection.eye
    whole, hidden = {face[:, :2].tobytes(): face for face in mesh}, 0
    when = {row: number for number, layer in enumerate(projection.layers) for row in layer.points}
    for number, layer in enumerate(projection.layers):
        for outline in projection.outlines[layer.faces]:
            gaps = hits(whole[outline.tobytes()], points[:, :2]) - points[:, 2]
            hidden += np.sum(gaps > 0.6)
            assert all(when[row] < number for row in np.flatnonzero(gaps > 0.6))
            assert all(when[row] >= number for row in np.flatnonzero(gaps < 0.02))
    assert hidden > 5


@pytest.mark.calm
def test_it_turns_by_mouse_and_keys_without_solving_again(student):
    view = student.visit("lift")
    pane, svm, turn, tilt = student.pane("lift-space"), view.frame.svm, TURN.default, TILT.default

    def drag(button, *step):
        start, viewport = pane.plot.spot(np.array([20.0, 20])), pane.plot.viewport()
        QTest.mousePress(viewport, button, pos=start)
        QTest.mouseMove(viewport, start + QPoint(*step))
        QTest.mouseRelease(viewport, button, pos=start + QPoint(*step))
        student.wait()

    drag(LEFT, 60, 30)
    assert (TURN.of(student.scene), TILT.of(student.scene), student.steps) == (turn - 30, tilt + 10, 1)
    drag(RIGHT, 20, 0)
    assert student.window.document.history.undoText() == "Turn the lift"
    student.key(pane.plot, Qt.Key.Key_Left)
    assert (TURN.of(student.scene), view.frame.svm) == (turn - 32.5, svm)
    assert {"x₁", "x₂", "x₁² + x₂²", "−2", "0", "2"} <= set(labels(pane))


@pytest.mark.calm
@pytest.mark.parametrize("dimension", [1, 2])
def test_a_point_is_dragged_in_either_pane_and_both_follow(student, dimension):
    student.choose(student.window.commands.modes[dimension])
    view = student.visit("lift")
    ground, space = student.pane("lift-input"), student.pane("lift-space")
    row = int(student.scene.points.places[:, 0].argmax())
    before = student.point(space, row)
    student.drag(ground, student.point(ground, row), student.point(ground, row) - (0.3, 0))
    start, there = student.point(space, row), student.scene.points.places[row, :dimension]
    assert not np.allclose(start, before)
    goal = view.frame.in_pane(0.9 * there[None], 1)[0]
    student.click(space, start)
    student.drag(space, start, goal)
    assert student.scene.points.places[row, :dimension] == pytest.approx(0.9 * there, abs=0.06)


@pytest.mark.calm
def test_a_drag_that_starts_on_a_point_turns_the_picture(student):
    student.visit("lift")
    space, points = student.pane("lift-space"), student.scene.points
    start = student.point(space, 0)
    student.drag(space, start, start + np.array([0.3, 0]))
    assert student.scene.points is points
    assert TURN.of(student.scene) != TURN.default


def test_only_the_last_lift_has_a_kernel_and_play_brings_the_plane_after_the_rise(student):
    view, sidebar = student.visit("lift"), student.window.tabs.sidebars["lift"]
    assert not sidebar.panels["kernel"].choice.isVisible()
    student.select(sidebar.controls[LIFT.key], "svm")
    student.select(sidebar.panels["kernel"].choice, "rbf")
    assert view.frame.svm.problem.kernel == student.scene.model.kernel
    for morph, plane, boundary in ((0.4, False, False), (0.75, True, False), (1, True, True)):
        student.window.workspace.show(morph=morph)
        student.wait()
        view.grab()
        keys = [key.text for pane in view.panes.values() for key in pane.laid_out.keys]
        assert ("the SVM's plane" in keys, "boundary" in keys) == (plane, boundary)


@pytest.mark.parametrize("dimension", [1, 2])
def test_zooming_the_lifted_picture_lifts_less_of_the_ground(student, dimension):
    student.open(examples.generated("circles", dimension))
    view, pane = student.visit("lift"), student.pane("lift-space")
    before = view.frame.space.camera
    pane.zoom(2, Pointer(pane.mapping.size / 2, pane.mapping))
    student.wait()
    after = view.frame.space.camera
    assert (*after.centre, after.width, after.height) == pytest.approx(
        (*before.centre, before.width / 2, before.height / 2)
    )


@pytest.mark.parametrize(("turn", "tilt"), [(0, 90), (10, 5), (45, 0), (60, 22), (-120, 70)])
def test_no_label_covers_another_from_any_side(turn, tilt):
    scene = TILT.set(TURN.set(examples.generated("circles"), turn), tilt)
    rects = [label.rect for label in layout_of("lift-space", scene).labels]
    assert len(rects) > 6
    for (x, y, width, height), (u, v, across, down) in combinations(rects, 2):
        assert min(x + width, u + across) <= max(x, u) or min(y + height, v + down) <= max(y, v) + 1


def test_far_off_and_tiny_points_are_lifted_or_explained(student):
    view = student.visit("lift")
    for unit, too_far in ((1e-90, False), (1e30, False), (1e80, True)):
        scene = scene_of(np.array([[0, 0], [1, 0], [-1, 0], [0, 2]]) * unit, [1, -1, -1, -1])
        for name in LIFT.options:
            student.open(LIFT.set(scene, name))
            view.grab()
            assert view.frame.too_far == too_far


def test_the_lifted_picture_is_exported_as_shapes(app):
    scene, stage = replace(examples.generated("circles"), axis_names=("<b>age", "pay")), FigurePainter()
    drawing = FigureMaker(stage).file(SceneSnapshot(scene), Figure("lift-space", "svg", Size(900, 700))).decode()
    stage.clear()
    assert ("<image" in drawing, drawing.count("<poly") + drawing.count("<path") > 500, "&lt;b&gt;age" in drawing) == (
        False,
        True,
        True,
    )
