"""The course's solutions meet their goals, and the numbers that its texts state are true by independent means."""

import math
from functools import cache, partial

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.lessons.course import course
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.lessons.staging import changed, staged
from graphviz_svm.runtime.frame import Request
from graphviz_svm.runtime.quantities import SCENE_QUANTITIES
from graphviz_svm.scene.edits import with_model
from graphviz_svm.views import VIEWS
from graphviz_svm.views.bounds import job as bounds
from graphviz_svm.views.draw import job as drawn
from graphviz_svm.views.experiment import job as deviations
from graphviz_svm.views.explore import job as explore
from graphviz_svm.views.feature import job as feature
from graphviz_svm.views.lemmas import job as lemmas
from graphviz_svm.views.margin import job as margin
from graphviz_svm.views.stability import job as stability

JOBS = {
    "explore": (explore.compute, explore.ExploreRequest),
    "feature": (feature.compute, feature.FeatureRequest),
    "draw": (drawn.compute, Request),
    "margin": (margin.compute, Request),
    "stability": (stability.compute, stability.StabilityRequest),
    "lemmas": (lemmas.compute, Request),
    "bounds": (bounds.compute, Request),
    "experiment": (deviations.compute, Request),
}
OF_TRIALS = {"mean_widest_error", "mean_best_error", "mean_random_error", "largest_deviation"}


@cache
def steps():
    return {step.title: step for entry in course() for step in load_lesson(entry.path).steps}


def measured(view, saved, best_offset=False):
    compute, request_type = JOBS[view]
    request = partial(request_type, morph=saved.view.morph)
    *_, frame = compute(request(saved.scene), None, None)
    if best_offset:
        *_, frame = compute(request(with_model(saved.scene, offset=frame.svms.standard.offset)), frame, None)
    return VIEWS[view].measure(frame)


def at(title, **settings):
    step = steps()[title]
    return measured(step.view, changed(step.start, settings), step.best_offset)


@pytest.mark.parametrize("entry", course(), ids=lambda entry: entry.path.stem)
def test_each_goal_is_unmet_after_a_skip_and_met_by_its_solution(entry):
    for step in (steps()[title] for title in entry.steps):
        assert all(choice.feedback for choice in step.choices if not choice.correct), step.title
        assert step.explanation
        if step.goal:
            assert step.hints, step.title
            assert not step.reached(measured(step.view, step.start, step.best_offset)), step.title
            if step.goal[0].quantity != "samples":  # the window's test runs the experiments
                assert step.reached(measured(step.view, step.solution, step.best_offset)), step.title


def test_every_view_measures_what_the_table_says():
    saved = staged({"example": "separable", "size": 8, "model": {"kernel": "rbf"}}, None)
    for view in JOBS:
        listed = {quantity.name for quantity in (*SCENE_QUANTITIES, *VIEWS[view].quantities)}
        assert set(measured(view, saved)) == listed - OF_TRIALS - {"degree", "threshold"}, view


@pytest.mark.parametrize("lam", [0.0001, 0.01, 0.1, 1])
def test_the_svm_of_lessons_2_and_3_is_scikit_learns(lam):
    found, (X, y) = at("Two wishes, one sum", model={"lambda": lam}), steps()["Two wishes, one sum"].start.scene.sample
    other = SVC(kernel="linear", C=1 / (2 * lam * len(y)), tol=1e-9).fit(X, y)
    slack = np.maximum(1 - y * other.decision_function(X), 0)
    assert (found["norm"], found["mean_slack"]) == pytest.approx((np.linalg.norm(other.coef_), slack.mean()), rel=1e-3)
    assert (found["support_vectors"], found["misclassified"]) == (len(other.support_), (slack > 1).sum())


def test_the_numbers_of_lessons_1_to_4():
    assert at("Two margins")["margin"] == pytest.approx(2 / math.sqrt(2))
    start = at("Two wishes, one sum")
    assert (round(start["mean_slack"], 3), start["support_vectors"], start["points"]) == (0.166, 11, 50)
    small, tiny = (at("Almost no penalty", model={"lambda": lam}) for lam in (1e-4, 1e-6))
    assert small["norm"] == pytest.approx(tiny["norm"])
    assert small["misclassified"] == at("Almost no penalty")["misclassified"] > 1
    assert at("Where no line will do", model={"kernel": "rbf"})["misclassified"] == 0
    assert at("A kernel that can fit anything", model={"rbf": {"gamma": 20}})["support_vectors"] >= 54


def test_the_sheet_of_lessons_5_and_6():
    sheet = gs.rubber_sheet(*steps()["Classify a new point"].start.scene.sample, [1], -1)
    assert sheet.forward([[0.5], [1], [1.5], [3]]).ravel() == pytest.approx([-1 / 3, 0, 1, 3])
    found = at("Classify a new point")
    assert (found["squeeze"], found["stretch"]) == pytest.approx((2 / 3, 2))
    assert at("How far can this go?", line={"threshold": 1.8})["stretch"] == pytest.approx(10)
    assert at("Only a wedge moves")["angle"] == pytest.approx(30, abs=0.01)


def test_the_errors_of_lesson_8():
    assert at("Fit every point")["wrong_side"] == 1
    # The clouds are 1.5 from the line, with a standard deviation of 1.2 across it.
    assert round(100 * at("Fit every point")["true_error"], 1) == round(100 * norm.cdf(-1.5 / 1.2), 1) == 10.6
    narrow, wide = (at("Open the margin", drawn={"opening": opening}) for opening in (0.2, 0.85))
    assert wide["curve_margin"] >= 3.3 >= 4 * narrow["curve_margin"]
    assert wide["true_error"] == narrow["true_error"] > 2 * wide["plain_error"]


def test_the_offsets_of_lessons_10_and_11():
    flat = at("A flat bottom")
    assert [flat[name] for name in ("norm", "largest_slack", "best_offset_high")] == pytest.approx([0.5] * 3)
    widths = [at("What pins b down?", model={"lambda": lam})["best_offset_width"] for lam in (0.5, 0.51)]
    assert widths == pytest.approx([0, 2 - 1 / 0.51])
    before = at("Take one point away")
    assert (round(before["offset"], 2), before["misclassified"]) == (0.88, 3)
    piles = at("Does more data help?")
    assert (piles["free_move"], piles["fixed_move"]) == pytest.approx((1 - 5 / 22, 1 / 44))


def test_the_bounds_of_lesson_12():
    def seven(n, lam):
        net = math.log(32 * n * (lam**-0.5 + math.sqrt(2)) ** 3 / (2 / lam + 1) ** 2 + 1)
        return 1 / (lam * n) + (2 / lam + 1) * math.sqrt(2 / n * (net + math.log(20)))

    start = at("The bound, and when it says nothing")
    assert (round(start["bound"], 2), start["first_useful_n"]) == (round(seven(100, 1), 2), 224) == (1.45, 224)
    assert seven(223, 1) > 1 > seven(224, 1)
    first = at("A realistic λ", model={"lambda": 0.01})["first_useful_n"]
    assert seven(first - 1, 0.01) > 1 > seven(first, 0.01)
    assert first > 224 * 67**2 > 1e6
    near = at("Near offsets behave alike", stability={"lemma_offsets": [0, 0.13]})
    assert near["loss_change"] < near["loss_change_bound"] == pytest.approx(math.sqrt(0.13) + 0.13)
