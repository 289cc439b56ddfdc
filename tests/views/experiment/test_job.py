import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.export.figure_painter import all_frames
from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.trials import Experiment, Order, run_trials
from graphviz_svm.scene import edits, examples, truth_edits
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, EPSILON
from graphviz_svm.views import VIEWS
from graphviz_svm.views.experiment.job import compute, obstacle, plan_of, trials_csv
from graphviz_svm.views.experiment.settings import DEVIATIONS
from graphviz_svm.views.experiment.settings import example as own_example
from tests.sections import having, section_of

order_of = Experiment(DEVIATIONS, plan_of).order_for


@pytest.fixture(scope="module")
def scene():
    return having(examples.generated("overlapping", 1), {DEVIATIONS.count: 3, DEVIATIONS.seed: 7, DEVIATIONS.asked: 3})


def table(plan, results):
    return list(csv.DictReader(io.StringIO(trials_csv(plan, results).decode())))


def test_a_seed_fixes_the_table_wherever_the_run_was_stopped(scene):
    order = order_of(scene)
    *_, whole = run_trials(order, None, None)
    *_, part = run_trials(Order(order.plan, 1), None, None)
    *_, continued = run_trials(order, part, None)
    *_, other = run_trials(Order(replace(order.plan, seed=8), 1), None, None)
    rows = table(order.plan, (*whole.outcomes, None))
    assert rows[:-1] == table(order.plan, continued.outcomes)
    assert rows[0]["deviation"] != table(order.plan, other.outcomes)[0]["deviation"]
    assert [row["n"] for row in rows[:6]] == ["15", "30", "60", "120", "240", "60"]
    assert [row["rule"] for row in rows] == (["midpoint"] * 5 + ["net"] * 21) * 3 + ["midpoint"]
    assert float(rows[2]["deviation"]) == float(rows[2]["true_risk"]) - float(rows[2]["empirical_risk"])
    assert (rows[-1]["trial"], rows[-1]["deviation"]) == ("4", "")


def test_a_figure_gets_the_whole_net_and_the_trials(scene):
    example = edits.with_model(truth_edits.with_sample(own_example(scene.dimension), 9, 1), strength=1.0)
    example = EPSILON.set(DEVIATIONS.count.set(example, 1), 0.3)
    request = Request(example, {"experiment-histogram": None})
    first, second, *_, last = all_frames(VIEWS["experiment"], request, JobContext())
    assert first.measured
    assert not first.profile
    assert second.profile.rough
    assert len(last.profile.on_net) == 35
    assert len(last.trials.outcomes) == 1
    # At the ends of U_λ the SVM says one class, and 5 of the 9 points have the other or 4 do.
    assert sorted(last.profile.deviations[[0, -1]]) == pytest.approx([0.5 - 5 / 9, 0.5 - 4 / 9], abs=1e-4)


def test_a_drag_gets_the_svm_before_the_profile_even_for_one_class(scene):
    one = edits.flip_points(scene, scene.points.labels < 0)
    *_, before = compute(Request(scene), context := JobContext())
    (early,) = compute(Request(one, quick=True), context)
    *_, frame = compute(Request(one), context)
    assert (early.profile, frame.ghost) == (None, None)
    assert early.ghost is before.profile
    assert frame.measured[:3] == pytest.approx((1, 0.5, 0), abs=1e-4)


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_example_has_a_bound_below_one(dimension):
    order = order_of(own_example(dimension))
    assert (order.count, order.plan.distribution.dimension) == (75, dimension)
    assert order.plan.learner.bounds.deviation("closed", order.plan.size, 0.05) == pytest.approx(0.863, abs=1e-3)


def test_what_stands_in_the_way(scene):
    scenes = {
        "too few": Scene(),
        "no truth": truth_edits.without_truth(scene),
        "hard margin": edits.with_model(scene, hard=True),
        "no clip": CLIP.set(scene, 0.0),
        "outside": edits.with_domain(scene, Box(-2, -9, 2, 9)),
        "too large": edits.with_origin(scene, np.array([1e90])),
    }
    assert [obstacle(each) for each in scenes.values()] == list(scenes)
    assert not any(map(plan_of, scenes.values()))
    assert obstacle(truth_edits.in_domain(scenes["outside"])) is None


def test_the_settings_are_saved_and_checked(scene):
    text = encode(Saved(DEVIATIONS.stop(scene, 2)))
    assert section_of(decode(text).scene, "deviations") == {"samples": 3, "seed": 7, "samples_shown": 2}
    assert decode(encode(Saved(Scene()))).scene.settings == {}
    with pytest.raises(SceneFileError, match="cannot show 4"):
        decode(text.replace(b'"samples_shown": 2', b'"samples_shown": 4'))
