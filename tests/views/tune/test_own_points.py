from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from graphviz_svm.files.scenes import load_scene
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Model
from graphviz_svm.views import VIEWS
from graphviz_svm.views.tune.job import TuneRequest, compute, new_points
from graphviz_svm.views.tune.settings import FOLDS, LEAVE_ONE_OUT, MOST_LEFT_OUT, SCORE
from tests.student import scene_of
from tests.windowless import context_of

NOISE = np.random.default_rng(0).normal(size=(24, 2))
HALVES = np.repeat([-1, 1], 12)
RING = np.c_[np.cos(np.arange(24) * np.pi / 6), np.sin(np.arange(24) * np.pi / 6)] * (2 + HALVES[:, None])


def last(scene, *panes):
    return list(compute(TuneRequest(scene, dict.fromkeys(panes)), JobContext()))[-1]


def the_map(scene):
    return picture_of(VIEWS["tune"], last(scene, "tune-grid"), context_of("tune-grid", scene, asked=True))


def test_balanced_weights_bring_the_balanced_error_unless_another_is_chosen():
    scene = edits.with_model(examples.rare_class(), class_weight="balanced")
    frame, (X, y), (new, truth) = last(scene, "tune-curve"), scene.sample, new_points(scene)
    peer = SVC(kernel="linear", C=scene.C, class_weight="balanced", tol=1e-9)
    called = cross_val_predict(peer, X, y, cv=PredefinedSplit(frame.scores.folds))
    assert frame.validated == pytest.approx(1 - balanced_accuracy_score(y, called))
    assert frame.test_error == pytest.approx(1 - balanced_accuracy_score(truth, peer.fit(X, y).predict(new)))
    along = frame.curves.errors[:3, frame.curves.settings.tolist().index(scene.C)]
    assert along == pytest.approx((frame.training_error, frame.validated, frame.test_error))
    assert last(SCORE.set(scene, "error")).validated == pytest.approx((called != y).mean())
    assert last(SCORE.set(examples.rare_class(), "balanced")).test_error == 0.5


def test_leave_one_out_follows_the_number_of_points_up_to_its_limit():
    X = NOISE + HALVES[:, None] / 2
    called = cross_val_predict(SVC(kernel="linear", tol=1e-9), X, HALVES, cv=LeaveOneOut())
    assert last(LEAVE_ONE_OUT.set(scene_of(X, HALVES), True)).validated == pytest.approx((called != HALVES).mean())
    many = np.arange(MOST_LEFT_OUT + 1)
    scene = LEAVE_ONE_OUT.set(scene_of(many, np.where(many > 9, 1, -1)), True)
    notice = the_map(scene).notice
    assert notice.text.startswith("Leave-one-out takes up to 500 points.")
    assert not LEAVE_ONE_OUT.of(notice.action.change(scene))


@pytest.mark.parametrize(
    ("X", "y", "kernel", "words", "remedy"),
    [
        (NOISE + 5 * HALVES[:, None], HALVES, "linear", "cannot choose among them", None),
        (RING, HALVES, "linear", "No straight line suits", "Use the RBF kernel"),
        (RING[:, 1] + 0.01 * NOISE[:, 0], np.tile([1, -1], 12), "linear", "No threshold suits", "Use the RBF kernel"),
        (NOISE, np.repeat([1, -1], [4, 20]), "linear", "One class is rare", "Balance the weights"),
        (NOISE * (1, 1e3) + HALVES[:, None], HALVES, "rbf", "very different units", "Standardise"),
        (NOISE + 0.8 * HALVES[:, None], HALVES, "linear", "optimistic", "Hold points out"),
    ],
)
def test_the_map_says_why_these_points_show_little_and_offers_what_would(X, y, kernel, words, remedy):
    scene = FOLDS.set(replace(scene_of(X, y), model=Model(kernel)), 3)
    picture = the_map(scene)
    assert words in picture.caption.text
    (button,) = [each for each in picture.controls if each.key == "remedy"]
    assert (button.text if button.shown else None) == remedy
    assert remedy is None or button.action.change(scene) != scene


def test_the_saved_sample_opens_whole():
    scene = load_scene(Path(__file__).parents[2] / "files" / "scenes" / "version-4-tune.svmscene").scene
    assert {setting.key: value for setting, value in scene.settings.items()} == {
        "tune.score": "balanced",
        "tune.leave_one_out": True,
        "tune.unlabelled": ((0.5, 1.0), (3.0, 2.0)),
        "tune.unlabelled_gaps": (1,),
    }
