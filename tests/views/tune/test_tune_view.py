import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from graphviz_svm.files.scenes import Saved, decode, encode, load_scene
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Viewport
from graphviz_svm.scene import edits, examples, truth_edits, units
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Model, Recipe
from graphviz_svm.views.tune.grid import COSTS, kernels_of
from graphviz_svm.views.tune.job import TuneRequest, compute, new_points
from graphviz_svm.views.tune.settings import ALONG, FOLDS, SCORE, SHOWN_FOLD, overfitted
from tests.model.oracles import heavy_tails
from tests.student import legend, scene_of

ALL = dict.fromkeys(("tune-grid", "tune-curve"))


def small(**model):
    drawn = examples.redrawn(examples.generated("moons"), Recipe("moons", 30, 0.3, 2))
    return FOLDS.set(replace(drawn, model=Model("rbf", **model)), 3)


def last(scene, context=None, **request):
    return list(compute(TuneRequest(scene, ALL, **request), context or JobContext()))[-1]


def test_the_map_fills_from_coarse_to_fine_with_scikit_learns_errors():
    scene = small(class_weight=1.7)
    frames = list(compute(TuneRequest(scene, {"tune-grid": None}), JobContext()))
    grid, done = frames[-1].grid, [frame.grid.done for frame in frames]
    assert (frames[0].test is not None, done[0].any(), done[-1].all()) == (True, False, True)
    early = next(each for each in done if each.sum() >= 9)
    assert (early.any(axis=1).sum() >= 3, early.any(axis=0).sum() >= 3) == (True, True)
    gammas, split = [kernel.gamma for kernel in grid.kernels], PredefinedSplit(frames[-1].scores.folds)
    assert (gammas[::4], COSTS[::5]) == ([0.01, 1, 100], (0.01, 3.2, 1000))
    search = GridSearchCV(SVC(tol=1e-9, class_weight={1: 1.7}), {"C": COSTS[::2], "gamma": gammas[::2]}, cv=split)
    theirs = 1 - search.fit(*scene.sample).cv_results_["mean_test_score"].reshape(6, 5).T
    assert grid.errors[::2, ::2] == pytest.approx(theirs)


def test_the_curves_and_the_folds_agree_with_scikit_learn_and_with_the_map():
    scene = small(strength=10.0)
    frame, (X, y), tested = last(scene, context := JobContext()), scene.sample, new_points(scene)
    many = scene.truth.distribution.sample(40_000, np.random.default_rng(0))
    for gamma, (training, _, test, true) in list(zip(frame.curves.settings, frame.curves.errors.T, strict=True))[::4]:
        theirs = SVC(C=10, gamma=gamma, tol=1e-9).fit(X, y)
        assert (training, test) == pytest.approx((1 - theirs.score(X, y), 1 - theirs.score(*tested)))
        assert true == pytest.approx(1 - theirs.score(*many), abs=0.012)
    assert frame.curves.errors[1].tolist() == frame.grid.errors[:, COSTS.index(10)].tolist()
    wrong = [last(SHOWN_FOLD.set(scene, fold), context).fold.verdicts.wrong.sum() for fold in (1, 2, 3)]
    assert sum(wrong) / 30 == pytest.approx(frame.validated)
    assert not set(map(tuple, X)) & set(map(tuple, tested[0]))


@pytest.mark.parametrize(("dimension", "folds"), [(2, 3), (1, 3), (2, 18)])
def test_the_map_and_a_shown_fold_are_those_of_a_pipeline(dimension, folds):
    X, y = (each[:18] for each in heavy_tails(0))
    scene = units.standardise(replace(scene_of(X, y), dimension=dimension))
    scene = SHOWN_FOLD.set(FOLDS.set(replace(scene, model=Model("rbf", class_weight="balanced")), folds), 2)
    scene = SCORE.set(scene, "error")
    views = {"tune-grid": None, "tune-data": Viewport(scene.domain.box, 900, 900, 1.0)}
    frame, X = list(compute(TuneRequest(scene, views), JobContext()))[-1], X[:, :dimension]

    def pipeline(C, gamma):
        return make_pipeline(StandardScaler(), SVC(C=C, gamma=gamma, class_weight="balanced", tol=1e-9))

    for row, column in ((2, 8), (4, 4), (4, 6), (6, 5)):
        peer = pipeline(COSTS[column], frame.grid.kernels[row].gamma)
        wrong = cross_val_predict(peer, X, y, cv=PredefinedSplit(frame.scores.folds)) != y
        assert frame.grid.errors[row, column] == pytest.approx(wrong.mean())
    out = frame.scores.folds == 1
    peer = pipeline(scene.C, scene.model.rbf_gamma).fit(X[~out], y[~out])
    assert frame.fold.verdicts.scores == pytest.approx(peer.decision_function(X[out]), abs=1e-5)
    drawn = np.concatenate(frame.picture.outline) if dimension == 2 else np.c_[frame.picture.thresholds]
    assert np.abs(peer.decision_function(drawn * X.std(axis=0) + X.mean(axis=0))).max() < 0.01


def test_a_fold_whose_own_scale_makes_the_kernel_a_sliver_is_not_sampled():
    X = np.array([[0, 1e9], [1, 0], [2, 1], [3, 0], [4, 1]])
    scene = replace(units.standardise(scene_of(X, [1, 1, 1, -1, -1])), model=Model("rbf"))
    views = {"tune-data": Viewport(scene.domain.box, 600, 600, 1.0)}
    assert next(compute(TuneRequest(SHOWN_FOLD.set(scene, 1), views), JobContext())).picture.too_narrow


def test_a_new_c_keeps_the_map_and_moved_points_do_not():
    last(scene := small(), context := JobContext())
    assert next(compute(TuneRequest(edits.with_strength(scene, "C", 7), ALL), context)).grid.done.all()
    moved = edits.flip_points(scene, np.array([0]))
    dragged, dropped = last(moved, context, quick=True), last(moved, context, paused=True)
    assert (dragged.old_grid, dragged.old_curves, dragged.validated) == (True, True, None)
    assert (dropped.grid.done.any(), dropped.curves) == (False, None)


def test_gamma_follows_the_units_of_the_data():
    scene = scene_of(small().sample[0] * 1e4, small().sample[1], model=Model("rbf"))
    assert kernels_of(scene)[4].gamma == 1e-8


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_example_overfits(dimension):
    frame = next(compute(TuneRequest(overfitted(dimension)), JobContext()))
    assert frame.test.error > frame.training.error + 0.1


def test_points_that_are_held_out_have_no_part_in_the_scale():
    scene = units.standardise(truth_edits.without_truth(small()))
    held = truth_edits.hold_out(scene)
    assert (*held.sample[0].mean(axis=0), *held.sample[0].std(axis=0)) == pytest.approx((0, 0, 1, 1))
    others = truth_edits.hold_out_others(held, 7)
    assert (*others.sample[0].mean(axis=0), *others.sample[0].std(axis=0)) == pytest.approx((0, 0, 1, 1))
    assert (held.model, len(held.truth.held_out) + held.count) == (scene.model, 30)


def test_a_files_test_points_take_the_scenes_scale_are_saved_and_never_join_the_training_points():
    scene = units.standardise(scene_of([[0, 0], [2, 4]], [1, -1]))
    tested = truth_edits.with_test_classes(scene, np.array([[3.0, 2]]), np.array([1]), "test.csv")
    assert new_points(tested)[0].tolist() == [[2, 0]]
    stored = encode(Saved(tested, Display(more=False, details=False)))
    assert (decode(stored).scene, json.loads(stored)["version"]) == (tested, 4)
    assert truth_edits.without_truth(tested).points == scene.points


def test_the_saved_sample_of_the_chapter_opens_whole():
    scene, view = load_scene(Path(__file__).parents[2] / "files" / "scenes" / "version-3-svm.svmscene")
    assert (view.tab, scene.model.class_weight, scene.truth.held_out.file) == ("tune", "balanced", "test.csv")
    assert {setting.key: value for setting, value in scene.settings.items()} == {
        "plain.pushes": True,
        "lift.name": "svm",
        "lift.tilt": 40.0,
        "tune.folds": 2,
        "tune.along": "C",
    }


@pytest.mark.calm
def test_a_click_a_drag_the_keys_and_the_button_choose_a_cell(student):
    student.open(small())
    view, pane, steps = student.visit("tune"), student.pane("tune-grid"), student.steps

    def chosen():
        return student.scene.C, student.scene.model.rbf_gamma

    student.click(pane, (11.2, 0.126))
    assert chosen() == (10, 0.1)
    student.drag(pane, (10, 0.1), (316, 31.6))
    assert (chosen(), student.steps) == ((320, 32), steps + 2)
    assert view.frame.validated == view.frame.grid.errors[7, 9]
    student.key(pane.plot, Qt.Key.Key_L)
    for _ in range(3):
        student.key(pane.plot, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    assert chosen() == (100, 32)
    student.push(pane.controls["use-best"])
    assert view.frame.validated == np.min(view.frame.grid.errors)
    assert "optimistic" in pane.caption.text


def test_a_click_on_the_curves_sets_what_they_run_along(student):
    student.open(small())
    student.visit("tune")
    pane = student.pane("tune-curve")
    assert set(legend(pane)) == {"training", "validation", "test", "true", "ideal (Bayes)"}
    student.click(pane, (10, 20))
    student.select(pane.controls[ALONG.key], "C")
    student.click(pane, (100, 20))
    assert (student.scene.model.rbf_gamma, student.scene.C) == pytest.approx((10, 100), rel=0.11)


@pytest.mark.calm
def test_a_map_that_was_stopped_stays_so_while_the_svm_follows(student):
    student.open(small())
    view, pane = student.visit("tune"), student.pane("tune-grid")
    view.lanes()[0][2]()
    student.window.document.edit("Flip", lambda scene: edits.flip_points(scene, np.array([0])))
    student.wait()
    assert (view.frame.scene, pane.caption.text) == (student.scene, "Stopped at 0 of 99 cells.")
    assert ", test " in student.pane("tune-data").title.text
    student.push(pane.controls["pause"])
    assert (view.frame.grid.done.all(), pane.controls["pause"].isVisible()) == (True, False)


def test_test_points_are_offered_a_fold_is_shown_and_too_many_folds_are_explained(student):
    student.open(FOLDS.set(scene_of([1, 2, 3, 4, 5, 6, 7, 8], [-1, -1, 1, -1, -1, 1, 1, 1]), 5))
    view, data, grid = student.visit("tune"), student.pane("tune-data"), student.pane("tune-grid")
    assert grid.picture.notice.text.startswith("5 folds need 5 points of each class, but class −1 has 4 points.")
    assert data.title.text.endswith("test unknown")
    student.select(data.controls["source"], "held")
    student.push(grid.notice.button)
    assert (len(view.frame.test.y), FOLDS.of(student.scene), view.frame.grid.errors.shape) == (2, 3, (1, 11))
    student.select(fold := data.controls[SHOWN_FOLD.key], 2)
    assert (data.picture.scatter.hollow.sum(), data.caption.text[:11], fold.count()) == (2, "Fold 2 of 3", 4)
    view.grab()
    student.select(data.controls["source"], "none")
    assert (student.scene.count, view.frame.test) == (8, None)
