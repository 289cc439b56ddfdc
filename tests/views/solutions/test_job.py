import numpy as np
import pytest

from graphviz_svm.files.scenes.storage import decode, encode
from graphviz_svm.model.stability.rules import train
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.scene import edits
from graphviz_svm.scene.saved import Saved, SceneFileError
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.scene.shared_settings import OFFSET_RULE, rule_of
from graphviz_svm.views.solutions.job import MAX_LIVE_POINTS, MAX_PATH_POINTS, compute
from graphviz_svm.views.solutions.settings import CURVES, NEAR_OPTIMUM, SWEEP, with_swept
from tests.sections import having, written


def clouds(count):
    y = np.resize([1.0, -1.0], count)
    X = np.random.default_rng(0).normal(size=(count, 2)) + 0.5 * y[:, None]
    return edits.with_points(Scene(), Points.of(X, y))


def last(scene, context=None, quick=False):
    return list(compute(Request(scene, quick=quick), context or JobContext()))[-1]


@pytest.mark.parametrize("sweep", ["offset", "lambda"])
def test_moving_along_the_sweep_keeps_the_path_and_the_fan(sweep):
    first = last(SWEEP.set(clouds(20), sweep), context := JobContext())
    second = last(with_swept(first.scene, 0.3), context, quick=True)
    assert (second.charts, second.fan) == (first.charts, first.fan)
    assert second.yours.place == pytest.approx(0.3)
    whole = (-first.scene.offset_limit, first.scene.offset_limit) if sweep == "offset" else (1e-6, 100)
    assert (first.fan[0].place, first.fan[-1].place) == pytest.approx(whole)


def test_a_long_path_waits_for_the_end_of_a_drag():
    first = last(clouds(MAX_LIVE_POINTS + 2), context := JobContext())
    moved = edits.place_points(first.scene, np.array([0]), np.array([[-1.0, 0.0]]))
    during = last(moved, context, quick=True)
    assert (during.behind, during.charts) == (True, first.charts)
    assert during.yours.solution.problem.X[0].tolist() == [-1, 0]
    after = last(moved, context)
    assert not after.behind
    assert after.charts.story.path.problem.X[0].tolist() == [-1, 0]


def test_too_many_points_get_a_fan_and_a_sentence():
    frame = last(clouds(MAX_PATH_POINTS + 1))
    assert (frame.charts, len(frame.fan)) == (None, 9)
    assert "up to 500 points, and there are 501" in frame.refusal


def test_the_rule_uses_the_path_on_show():
    scene = OFFSET_RULE.set(clouds(20), "least-clipped")
    frame = last(scene)
    assert frame.trained.path is frame.charts.story.path
    assert frame.chosen.place == pytest.approx(train(frame.standard.problem, rule_of(scene), scene.offset_limit).offset)


def test_the_settings_survive_a_file():
    scene = having(clouds(4), {SWEEP: "lambda", CURVES: "alpha", NEAR_OPTIMUM: True})
    data = encode(Saved(scene))
    assert decode(data).scene.settings == scene.settings
    assert "path" not in written(Scene())
    with pytest.raises(SceneFileError):
        decode(data.replace(b'"alpha"', b'"beta"'))


def test_offsets_too_large_for_the_margin_are_not_swept():
    scene = edits.with_points(Scene(), Points.of(np.array([[1e13, 0], [-1e13, 0]]), np.array([1, -1])))
    frame = last(scene)
    assert (frame.standard.status, frame.window, frame.fan) == ("optimal", None, ())


def test_the_fan_of_many_points_grows_from_the_middle_with_rising_progress_and_is_solved_once():
    request, context = Request(clouds(MAX_PATH_POINTS + 1)), JobContext()
    frames, shares = zip(*((frame, context.progress) for frame in compute(request, context)), strict=True)
    assert [len(frame.fan) for frame in frames] == list(range(10))
    assert frames[3].fan == frames[-1].fan[3:6]
    assert np.diff(shares[1:-1]).min() > 0
    assert [len(frame.fan) for frame in compute(request, context)] == [9]
