import numpy as np
import pytest
from PySide6.QtTest import QTest
from scipy.stats import norm

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.marks import roles
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.pictures.separator_chart import place_of
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples, truth_edits
from graphviz_svm.scene.scene import Scene, UserLine
from graphviz_svm.views.map.settings import DISTORTION_PENALTY
from graphviz_svm.views.margin.settings import CONTESTS, example
from tests.student import LEFT, labels, scene_of


def telling(dimension, trials=12):
    return CONTESTS.count.set(CONTESTS.stop(example(dimension), 0), trials)


def place(view, spot):
    return place_of(view.frame.separating.family, spot)


def pins(pane):
    return pane.picture.marks[0].pins


def mistakes(pane):
    """How many of each line's hundred points are ringed."""
    dots = [shape for shape in pane.laid_out.shapes if isinstance(shape, Dots)]
    return [len(each.places) for each in dots if each.style.edge == roles.WARNING]


def test_the_numbers_of_a_set_that_can_be_checked_by_hand(student):
    student.open(scene_of([[-3, 0], [-1, 0], [1, 0], [3, 0]], [-1, -1, 1, 1], line=UserLine((0.5, 0.0), (1.0, 0.0))))
    view = student.visit("margin")
    assert pins(view.panes["margin-quantity"])[0].text == "least: 2.25"  # 3² / (1² · 4)
    assert view.panes["margin-quantity"].caption.text.endswith("Yours has 9.")
    assert "true distribution" in view.panes["margin-error"].picture.notice.text
    assert not view.panes["margin-trials"].controls["run"].isEnabled()


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_two_minima_differ_in_the_example_that_the_button_opens(student, dimension):
    student.open(examples.generated("separable", dimension))
    view = student.visit("margin")
    assert pins(view.panes["margin-error"])[0].text == "best: 0 %"
    student.push(student.window.tabs.heading.example_button)
    errors = view.frame.errors
    assert errors.best.error == pytest.approx(norm.sf(1.5 / 0.88), abs=1e-4)
    assert errors.widest.value > errors.best.error + 0.02
    assert [mark.text.split(":")[0] for mark in pins(view.panes["margin-error"])] == ["widest", "best"]


@pytest.mark.parametrize("dimension", [1, 2])
def test_dragging_the_marker_to_each_minimum_lays_the_line_there(student, dimension):
    student.open(telling(dimension))
    view = student.visit("margin")
    before, steps, errors = student.scene, student.steps, view.frame.errors
    student.drag(
        view.panes["margin-error"],
        place(view, view.frame.separating.family.spot(student.scene.hyperplane)),
        place(view, errors.best.spot),
    )
    assert view.frame.yours.value == pytest.approx(errors.best.error)
    assert view.frame.errors is errors
    assert student.steps == steps + 1
    student.click(
        view.panes["margin-quantity"],
        place(view, pins(view.panes["margin-quantity"])[0].spot),
    )
    assert view.frame.separating.lines.kept == pytest.approx(1)
    student.window.document.undo()
    student.window.document.undo()
    assert student.scene == before


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_marker_follows_the_line_and_the_charts_follow_a_point(student, dimension):
    student.open(telling(dimension))
    view = student.visit("margin")
    line, family = student.scene.hyperplane, view.frame.separating.family
    start = line.place + (0.5 * line.direction if dimension == 2 else 0)
    student.drag(view.panes["margin-data"], start, start - 0.3 * line.normal)
    assert family.spot(student.scene.hyperplane).offset == pytest.approx(family.spot(line).offset - 0.3, abs=0.05)
    X, y = student.scene.sample
    row = int(np.where(y > 0, family.widest.distances(X), np.inf).argmin())
    place = student.point(view.panes["margin-data"], row)
    student.drag(view.panes["margin-data"], place, place - 0.4 * np.append(family.widest.normal, 0)[:2])
    assert view.frame.separating.family.margin == pytest.approx(family.margin - 0.2, abs=0.04)
    assert not view.frame.errors.rough


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_experiment_is_run_repeated_and_undone(student, dimension):
    student.open(telling(dimension))
    view = student.visit("margin")
    pane = view.panes["margin-trials"]
    assert pane.frame.tally is None
    student.push(pane.notice.button)
    first = pane.frame.tally
    assert first.left_out + len(first.errors) == 12
    assert pane.caption.text.startswith("12 new samples of 12 points")
    assert "Mean true error" in student.window.tabs.sidebars["margin"].readout.label.text()
    student.push(pane.controls["run"])
    assert CONTESTS.seed.of(student.scene) == 2
    assert not np.array_equal(pane.frame.tally.errors, first.errors)
    student.window.document.undo()
    student.wait()
    assert np.array_equal(pane.frame.tally.errors, first.errors)
    student.window.document.undo()
    student.wait()
    assert pane.frame.tally is None


def test_stop_keeps_the_samples_that_are_done(student, qtbot):
    student.open(telling(2, 10_000))
    pane = student.visit("margin").panes["margin-trials"]
    _, progress = pane.controls.widgets["run"]
    QTest.mouseClick(pane.controls["run"], LEFT)
    qtbot.waitUntil(lambda: progress.value() > 0)
    assert (pane.controls["run"].text(), progress.isVisible()) == ("Stop", True)
    student.push(pane.controls["run"])
    assert 0 < CONTESTS.asked.of(student.scene) == pane.frame.tally.left_out + len(pane.frame.tally.errors) < 10_000
    assert (pane.controls["run"].text(), progress.isVisible()) == ("Continue", False)


def test_leaving_the_tab_pauses_the_experiment(student):
    student.open(telling(2, 10_000))
    view = student.visit("margin")
    view.panes["margin-trials"].controls["run"].click()
    student.visit("explore")
    assert len(view.runner.results_for(student.scene).outcomes) < CONTESTS.asked.of(student.scene)


def test_a_result_is_never_shown_for_another_distribution_or_size(student):
    student.open(CONTESTS.run(telling(2)))
    view, document = student.visit("margin"), student.window.document
    for edit in (lambda s: truth_edits.with_settings(s, balance=0.3), lambda s: edits.remove_points(s, np.array([0]))):
        old = view.frame.tally
        document.begin("Drag")
        document.preview(edit)
        assert view.frame.tally is None
        student.wait()
        assert view.frame.tally is None
        document.end()
        student.wait()
        assert not np.array_equal(view.frame.tally.errors, old.errors)
    assert "of 11 points" in view.panes["margin-trials"].caption.text


def test_a_figure_has_the_same_result(student):
    student.open(CONTESTS.run(telling(2)))
    live, painter = student.visit("margin"), FigurePainter()
    snapshot = SceneSnapshot(student.scene, student.window.workspace.display)
    painter.set_up(snapshot, Figure("margin-trials", "png", Size(600, 400)))
    *_, frame = painter.job(snapshot, False)(JobContext())
    painter.clear()
    assert np.array_equal(frame.tally.errors, live.frame.tally.errors)


@pytest.mark.calm
@pytest.mark.parametrize(("dimension", "widest"), [(1, 7), (2, 11)])
def test_it_opens_on_a_widest_line_that_makes_more_mistakes_than_the_best(student, dimension, widest):
    student.window.commands.modes[dimension].trigger()
    student.window.tabs.go_to("margin")
    student.wait()
    view = student.window.tabs.current
    pane = view.panes["margin-mistakes"]
    assert pane.isVisible()
    assert pane.caption.text.startswith("The widest gets")
    assert mistakes(pane)[:2] == [widest, 4]
    assert mistakes(pane)[2] > widest
    assert view.frame.separating.lines.margin > 0
    assert len(view.frame.trials.outcomes) == 200


@pytest.mark.calm
def test_the_experiment_starts_by_itself_once_its_pane_is_shown(student):
    student.open(scene := telling(2))
    pane = student.visit("margin").panes["margin-trials"]
    assert pane.frame.tally is None
    student.window.tabs.more.setChecked(True)
    student.wait()
    assert pane.caption.text.startswith("12 new samples")
    assert (pane.controls["run"].text(), student.scene is scene) == ("Run again", True)


def test_points_can_be_held_out_where_there_is_nothing_to_test_on(student):
    student.open(truth_edits.without_truth(examples.generated("separable")))
    pane = student.visit("margin").panes["margin-mistakes"]
    assert not labels(pane)
    student.push(pane.notice.button)
    assert pane.frame.errors.widest.estimate
    assert labels(pane)[0] == f"Widest line: {pane.frame.errors.widest.text}"


def test_held_out_errors_are_called_estimates(student):
    student.open(truth_edits.hold_out(examples.generated("separable")))
    view = student.visit("margin")
    assert view.panes["margin-error"].title.text == "Every line's estimated error"
    assert "about" in pins(view.panes["margin-error"])[0].text


def test_samples_that_no_line_separates_get_a_sentence_and_a_remedy(student):
    student.open(CONTESTS.run(CONTESTS.count.set(examples.generated("xor"), 3)))
    view = student.visit("margin")
    assert view.frame.tally.left_out == 3
    assert "any of these samples" in view.panes["margin-trials"].picture.notice.text
    student.push(view.panes["margin-quantity"].notice.button)
    assert view.frame.separating.lines.margin > 0
    assert view.panes["margin-quantity"].picture.notice is None


@pytest.mark.parametrize("name", ["margin", "map"])
def test_awkward_scenes_are_drawn_or_explained(student, name):
    view = student.visit(name)
    pair, classes = np.array([[0.0, 0.0], [1.0, 2.0]]), [-1, 1]
    thin = scene_of([[0, 0], [1, 0], [0.5, 1e-7], [0.5, 1]], [-1, -1, 1, 1])
    for scene in (
        *(scene_of(X[:, :d], classes) for X in (pair + 1e12, pair * 1e99, pair * 1e-90) for d in (1, 2)),
        thin,
    ):
        student.open(DISTORTION_PENALTY.set(scene, 3))
        assert view.frame.separating.family.margin > 0
        view.grab()
    for scene, words in (
        (Scene(), "no points yet"),
        (scene_of(pair, [1, 1]), "one class"),
        (scene_of([0, 0], classes), "No threshold separates"),
    ):
        student.open(scene)
        assert (
            words in (view.panes["margin-error"] if name == "margin" else view.panes["map-score"]).picture.notice.text
        )
        view.grab()
