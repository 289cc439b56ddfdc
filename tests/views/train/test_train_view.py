"""What the view of training shows and says, and what its controls do."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.files.scenes import Saved, decode, encode, load_scene
from graphviz_svm.marks.timeline import Timeline
from graphviz_svm.model.training.run import MOST_STEPS
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.views import VIEWS
from graphviz_svm.views.train.job import compute
from graphviz_svm.views.train.settings import DECAY, METHOD, PICKS, RATE
from tests.student import scene_of
from tests.windowless import context_of, frame_of, lay_out, readout_text

LONGEST = Timeline(MOST_STEPS, MOST_STEPS)
VIEW = VIEWS["train"]
SEVEN = next(scene for scene in examples.TEXTBOOK if scene.title == "Seven points")
OVERLAPPING = examples.generated("overlapping")
SALARIES = scene_of(OVERLAPPING.sample[0] * (10, 30_000) + (40, 70_000), OVERLAPPING.sample[1])


def descent(scene, rate=0.1, decay=False):
    return DECAY.set(RATE.set(METHOD.set(scene, "sgd"), rate), decay)


def shown(scene, step=MOST_STEPS):
    """The frame at this step, and the pictures of the points, the chart and the inside of the step."""
    context = context_of("train", scene)
    context = replace(context, display=replace(context.display, morph=LONGEST.morph_at(step)))
    frame = frame_of("train", context)
    return frame, *(picture_of(VIEW, frame, replace(context, pane=pane)) for pane in VIEW.pane_names)


def named(picture, name):
    (mark,) = (mark for mark in picture.marks if getattr(mark, "name", "") == name)
    return mark


def test_each_step_has_a_morph_of_its_own():
    assert [LONGEST.step_at(LONGEST.morph_at(step)) for step in range(MOST_STEPS + 1)] == list(range(MOST_STEPS + 1))


@pytest.mark.parametrize("dimension", [1, 2])
def test_with_many_points_a_drag_shows_the_exact_answer_and_its_end_the_whole_run(dimension):
    scene = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 400, 1.0, 1))
    whole, job, context = shown(scene)[0], JobContext(), context_of("train", scene)
    dragging = replace(whole.request, quick=True)
    (draft,) = compute(dragging, job)
    points, chart, _ = (picture_of(VIEW, draft, replace(context, pane=pane)) for pane in VIEW.pane_names)
    assert draft.run is None
    assert named(points, "exact answer").paths
    assert "waits" in points.sentence
    assert "let go" in chart.sentence
    (released,) = compute(whole.request, job)
    assert released.run.steps == whole.run.steps
    (scrubbed,) = compute(replace(dragging, morph=0.5), job)
    assert scrubbed.run is released.run


def test_the_second_step_on_the_seven_points_is_drawn_and_written_as_by_hand():
    frame, points, chart, box = shown(edits.with_model(SEVEN, hard=False, strength=0.5, strength_name="C"), 2)
    assert named(points, "the pair").places.tolist() == [[2, 2], [4, 3]]
    assert points.sentence.endswith("Both push 1/2 harder.")
    assert np.diff(named(points, "exact answer").paths[0], axis=0).any()
    assert named(chart, "a floor (dual)").paths[0][1:, 1] == pytest.approx([0.2, 1.075])
    assert named(box, "best, if there were no box").places == pytest.approx([0.6, 0.6])
    assert named(box, "the step").ends.tolist() == [[0.5, 0.5]]
    assert "clips" in box.sentence
    text = readout_text("train", frame.scene, frame)
    assert "i is point 2, j is point 6" in text
    assert "u = y − h(x) = <b>−3/5, −18/5</b>" in text


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (SEVEN, "Done"),
        (SALARIES, "Try standardising"),
        (edits.with_model(OVERLAPPING, strength_name="C", strength=1e6), "capped at 2,000 steps"),
        (descent(OVERLAPPING, 0.0001), "Try a larger rate"),
        (descent(OVERLAPPING, 1), "Try a smaller rate, or Decay"),
        (descent(OVERLAPPING, 0.3, decay=True), "has settled"),
        (descent(OVERLAPPING, 1e6), "grow too large"),
        (descent(SALARIES), "Try standardising"),
    ],
)
def test_the_chart_says_how_the_run_ended(scene, words):
    assert words in shown(scene)[2].sentence


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (Scene(), "no points"),
        (scene_of([[1, 1], [2, 3]], [1, 1]), "one class"),
        (edits.with_model(OVERLAPPING, hard=True), "No hard margin exists"),
        (descent(SEVEN), "hard margin allows none"),
        (scene_of([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]), "w = 0"),
    ],
)
def test_what_cannot_be_trained_is_explained(scene, words):
    assert words in shown(scene)[1].sentence


@pytest.mark.parametrize("method", ["smo", "sgd"])
@pytest.mark.parametrize(
    "scene",
    [
        examples.generated("overlapping", 1),
        edits.with_model(examples.rare_class(), class_weight="balanced", kernel_name="poly"),
        edits.set_aside(edits.with_model(OVERLAPPING, kernel_name="rbf"), np.arange(5)),
        scene_of([[1, 1], [1, 1]], [1, -1]),
        scene_of([[-1e90, 1], [1e90, 2]], [1, -1]),
    ],
)
def test_every_pane_can_be_laid_out_and_no_cost_is_below_the_exact_one(scene, method):
    for step in (0, 1, MOST_STEPS):
        frame, *pictures = shown(METHOD.set(scene, method), step)
        assert all(lay_out(picture).picture.sentence for picture in pictures[:2])
        assert "nan" not in readout_text("train", frame.scene, frame).split()
    assert frame.run.objective.min() >= frame.least * (1 - 1e-9)


def test_picks_are_saved_follow_the_points_numbers_and_go_with_the_example():
    scene = PICKS.set(edits.set_aside(SEVEN, np.array([0])), ((1, 4, 7), (2, 1, 5), (3, 2, 99)))
    assert decode(encode(Saved(scene))).scene.settings == scene.settings
    frame, points, *_ = shown(scene, 1)
    assert named(points, "your pair").places.tolist() == [[1, 4], [4, 1]]
    assert [step.picked for step in frame.run.steps[:3]] == [True, False, False]
    assert not PICKS.of(examples.with_family(scene, "moons"))


def test_the_sample_of_version_4_opens_whole():
    scene, view = load_scene(Path(__file__).parents[2] / "files" / "scenes" / "version-4-train.svmscene")
    assert [each.of(scene) for each in VIEW.settings] == ["sgd", 0.5, True, ((1, 4, 7),)]
    assert (view.tab, view.morph) == ("train", 0.18)


def test_the_animation_has_a_picture_for_each_step_of_a_short_run(app):
    scene, painter = scene_of([[0, 0], [3, 1], [1, 0], [2, 2]], [-1, 1, -1, 1]), FigurePainter()
    figure = Figure("train", "gif", Size(480, 270), "training")
    film = Image.open(io.BytesIO(FigureMaker(painter).file(SceneSnapshot(scene), figure)))
    assert film.n_frames == shown(scene)[0].run.length + 1 > 2
    with pytest.raises(ExportError, match="no training"):
        FigureMaker(painter).file(SceneSnapshot(descent(SEVEN)), figure)
    painter.clear()


def test_a_student_steps_scrubs_picks_and_moves_a_point(student):
    view = student.visit("train")
    student.open(SEVEN)
    pane, chart = view.panes["train-svm"], view.panes["train-objective"]
    for button, step in (("step", 0), ("step", 1), ("step", 2), ("back", 1)):
        student.push(pane.controls[button])
        assert view.frame.step == step
    student.click(chart, (10, 10))
    assert (view.frame.step, student.steps) == (10, 1)

    student.drag(pane, student.point(pane, 3), (1, 3))
    assert (view.frame.step, view.frame.run.problem.X[3, 1]) == (10, pytest.approx(3, abs=0.05))

    student.key(pane.controls["morph"].slider, Qt.Key.Key_Home)
    student.push(pane.controls["pick"])
    for row in (6, 1):
        student.click(pane, student.point(pane, row))
    assert (view.frame.step, view.frame.run.steps[0].pair, PICKS.of(student.scene)) == (1, (1, 6), ((1, 7, 2),))
    student.push(pane.controls["forget"])
    assert not view.frame.run.steps[0].picked

    pane.controls["morph"].button.click()
    assert view.morph.playing
    view.morph.setCurrentTime(view.morph.duration())
    student.wait()
    assert (view.frame.step, student.window.workspace.display.morph) == (view.frame.run.length, 1)
