import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from graphviz_svm.scene import edits, examples, truth_edits
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE
from graphviz_svm.views.experiment.findings import Findings
from graphviz_svm.views.experiment.job import trials_csv
from graphviz_svm.views.experiment.settings import DEVIATIONS, example
from tests.student import scene_of


def visit(student, scene):
    student.open(scene)
    return student.visit("experiment"), student.window.tabs.sidebars["experiment"]


def click(button):
    """Without waiting for the work that it starts."""
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def samples_done(view):
    results = view.runner.results_for(view.workspace.scene)
    return len(results.outcomes) if results else 0


def save(student, sidebar, path):
    student.push(sidebar.controls["csv"])
    chooser = next(each for each in student.window.findChildren(QFileDialog) if each.isVisible())
    chooser.fileSelected.emit(str(path))
    chooser.reject()
    student.wait()


@pytest.mark.parametrize("dimension", [1, 2])
def test_run_drag_undo_and_export(student, dimension, tmp_path):
    scene = truth_edits.with_sample(examples.generated("separable", dimension), 6, 1)
    view, sidebar = visit(student, DEVIATIONS.count.set(scene, 2))
    assert "No promise below " in view.panes["experiment-tail"].caption.text
    assert not sidebar.controls["csv"].isEnabled()
    student.push(view.panes["experiment-histogram"].notice.button)
    findings, before = Findings.of(view.frame), view.frame.measured
    assert view.panes["experiment-histogram"].caption.text.startswith("Largest in 2 training sets: ")
    (bars,) = view.panes["experiment-histogram"].laid_out.named("measured")
    assert bars.polygons[:, 2, 1].sum() == 1
    assert view.panes["experiment-union"].caption.text.endswith("estimated from 21.")

    start = student.point(view.panes["experiment-data"], 0)
    student.drag(view.panes["experiment-data"], start, start * (-0.9, 1) if dimension == 1 else -0.9 * start)
    assert view.frame.measured.empirical > before.empirical + 0.1
    assert Findings.of(view.frame) == findings  # whose results are compared by identity
    student.window.document.undo()
    student.wait()
    assert view.frame.measured == pytest.approx(before)

    save(student, sidebar, tmp_path / "run.csv")
    assert (tmp_path / "run.csv").read_bytes() == trials_csv(findings.plan, findings.trials)
    save(student, sidebar, tmp_path / "missing" / "run.csv")
    assert "could not be written" in student.window.findChild(QMessageBox).text()


def test_the_example_runs_pauses_for_a_drag_and_stops(student, qtbot):
    view, sidebar = visit(student, examples.generated("separable", 1))
    runner, pane = view.runner, view.panes["experiment-data"]
    click(student.window.tabs.heading.example_button)
    qtbot.waitUntil(lambda: samples_done(view) > 0 and view.frame.scene is student.scene, timeout=30_000)
    place = student.point(pane, int(np.argmax(student.scene.points.places[:, 0])))
    student.press(pane, place)
    student.move(pane, place - (0.5, 0))
    qtbot.waitUntil(lambda: not runner.lane.busy, timeout=30_000)
    done = samples_done(view)
    QTest.mouseRelease(pane.plot.viewport(), Qt.MouseButton.LeftButton, pos=student.spot(pane, place - (0.5, 0)))
    assert runner.lane.busy
    assert sidebar.controls["run"].text() == "Stop"
    student.push(sidebar.controls["run"])
    assert (DEVIATIONS.asked.of(student.scene), sidebar.controls.widgets["run"][1].value()) == (done, done)
    assert sidebar.controls["run"].text() == "Continue"
    assert view.panes["experiment-tail"].caption.text == f"The sharper form allows 5 % beyond 0.784. Seen: 0 of {done}."


def test_the_trials_pause_for_a_pan_too_which_leaves_no_undo_step(student, qtbot):
    view, _ = visit(student, examples.generated("separable", 1))
    runner, pane, right = view.runner, view.panes["experiment-data"], Qt.MouseButton.RightButton
    click(student.window.tabs.heading.example_button)
    qtbot.waitUntil(lambda: runner.lane.busy and view.frame.scene is student.scene, timeout=30_000)
    steps = student.steps
    student.press(pane, 0.0, right)
    student.move(pane, 1.0)
    qtbot.waitUntil(lambda: not runner.lane.busy, timeout=30_000)
    assert samples_done(view) < DEVIATIONS.asked.of(student.scene)
    QTest.mouseRelease(pane.plot.viewport(), right, pos=student.spot(pane, 0.0))
    assert runner.lane.busy
    assert student.steps == steps


def test_a_rule_gets_no_bound_that_does_not_cover_it_and_each_obstacle_a_way_out(student):
    scene = OFFSET_RULE.set(examples.generated("separable", 1), "least-error")
    view, sidebar = visit(student, DEVIATIONS.run(DEVIATIONS.count.set(scene, 1)))
    assert "does not cover" in view.panes["experiment-tail"].caption.text
    assert "Theorem 2.4 covers it" in sidebar.readout.label.text()
    charts = view.panes["experiment-histogram"], view.panes["experiment-tail"], view.panes["experiment-quantile"]
    assert not [key for chart in charts for key in chart.laid_out.keys if key.text == "guarantee"]
    for broken, words in (
        (edits.with_model(scene, hard=True), "λ = 0"),
        (CLIP.set(scene, 0.0), "γ = 0"),
        (truth_edits.without_truth(scene), "need a distribution"),
    ):
        student.open(broken)
        assert words in view.panes["experiment-histogram"].picture.notice.text
        assert not sidebar.controls["run"].isEnabled()
        student.push(view.panes["experiment-histogram"].notice.button)
        assert view.frame.measured is not None
    student.open(Scene())
    assert "Add at least two" in view.panes["experiment-histogram"].picture.notice.text


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_gaps_of_the_example_lie_far_inside_a_guarantee_below_one(student, dimension):
    view, _ = visit(student, DEVIATIONS.count.set(example(dimension), 5))
    findings = Findings.of(view.frame)
    assert 0 < 5 * findings.tally.chosen.max() < findings.limits[0].value < 1
    assert view.panes["experiment-histogram"].caption.text.endswith("Guarantee: 0.863.")


@pytest.mark.calm
def test_a_small_scene_of_your_own_needs_no_run_and_is_not_edited(student):
    scene = DEVIATIONS.count.set(examples.generated("separable", 1), 2)
    view, _ = visit(student, scene)
    assert view.panes["experiment-histogram"].caption.text.startswith("Largest in 2 training sets")
    assert student.scene is scene
    student.push(student.window.tabs.key_controls["experiment"].run.button)
    assert DEVIATIONS.seed.of(student.scene) == 2


def test_fitting_is_offered_as_soon_as_there_are_two_classes(student):
    places = [[1, 1], [2, 0], [-1, 0], [-2, 1]]
    view, _ = visit(student, scene_of(places, [1, 1, 1, 1]))
    assert view.panes["experiment-histogram"].picture.notice.button == "Show an example"
    student.open(scene_of(places, [1, 1, -1, -1]))
    assert view.panes["experiment-histogram"].picture.notice.button == "Fit"


def test_a_lesson_reads_no_bound_for_a_rule_that_it_does_not_cover(student):
    view, _ = visit(student, scene := examples.generated("separable", 1))
    assert "bound" in view.declaration.measure(view.frame)
    student.open(OFFSET_RULE.set(scene, "least-error"))
    assert "bound" not in view.declaration.measure(view.frame)


def test_the_fold_of_the_truth_opens_when_there_is_none(student):
    scene = examples.generated("separable", 1)
    _, sidebar = visit(student, scene)
    assert not sidebar.folds["truth"].button.isChecked()
    student.open(truth_edits.without_truth(scene))
    assert sidebar.folds["truth"].button.isChecked()
