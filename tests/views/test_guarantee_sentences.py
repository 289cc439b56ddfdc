"""Lemmas, Bounds and Experiment agree with each other and with the formulas, and their sentences fit any points."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import brentq
from sklearn.svm import SVC

from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.runtime.context import JobContext, Steps
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.trials import Order, run_trials
from graphviz_svm.scene import edits, examples, truth_edits, units
from graphviz_svm.scene.numbers import short_size
from graphviz_svm.scene.scene import Model
from graphviz_svm.scene.shared_settings import EPSILON
from graphviz_svm.views import VIEWS
from graphviz_svm.views.bounds.settings import ACROSS
from graphviz_svm.views.experiment.job import SCORE_EDGES, plan_of
from graphviz_svm.views.lemmas import job as lemmas
from graphviz_svm.views.lemmas.settings import PAIR, two_offsets
from tests.student import scene_of
from tests.windowless import context_of, frame_of, lay_out, layout_of

SYMMETRIC = scene_of([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])
MIXED = scene_of([[20, 2e4], [25, 6e4], [31, 3e4], [45, 9e4], [52, 4e4], [38, 1.4e5]], [-1, -1, -1, 1, 1, 1])
SCENES = {
    "separable": examples.generated("separable"),
    "symmetric": truth_edits.fit_gaussians(SYMMETRIC),
    "overlapping": truth_edits.with_sample(examples.generated("overlapping"), 12, 1),
    "1-D": truth_edits.with_sample(examples.generated("overlapping", 1), 12, 1),
    "mixed units": truth_edits.fit_gaussians(MIXED),
}


def shown(view, scene, trials=0):
    """The last frame, and each pane's picture as a newcomer sees it."""
    context = context_of(view, scene, details=False, asked=True)
    frame = frame_of(view, context)
    if trials:
        *_, results = run_trials(Order(plan_of(scene), trials), None, None)
        frame = replace(frame, trials=results)
    return frame, {pane: picture_of(VIEWS[view], frame, replace(context, pane=pane)) for pane in VIEWS[view].pane_names}


def seven(n, lam, K):
    """Equation (7) as the paper prints it, with γ = 1 and δ = 0.05."""
    net = math.log(32 * n * (K / math.sqrt(lam) + math.sqrt(2)) ** 3 / (2 * K * K / lam + 1) ** 2 + 1)
    return K * K / (lam * n) + (2 * K * K / lam + 1) * math.sqrt(2 / n * (net + math.log(20)))


@pytest.mark.parametrize("name", SCENES)
def test_bounds_and_experiment_need_the_points_that_equation_7_needs(name):
    scene = SCENES[name]
    needed = math.exp(brentq(lambda log_n: seven(math.exp(log_n), scene.lam, scene.K) - 1, 0, 99, xtol=1e-14))
    sentence = f"No promise below {short_size(math.ceil(needed))} points."
    experiment = shown("experiment", scene, trials=1)[1]
    assert shown("bounds", scene)[1]["bounds-n"].caption.text.startswith(sentence)
    assert experiment["experiment-histogram"].caption.text.endswith(sentence)
    assert experiment["experiment-tail"].caption.text == sentence
    assert experiment["experiment-histogram"].notice.action == "show example"


@pytest.mark.parametrize("across", ["n", "lambda", "epsilon"])
def test_no_chance_is_said_or_drawn_to_be_above_1(across):
    scene = ACROSS.set(SCENES["1-D"], across)
    chance = shown("bounds", scene)[1]["bounds-chance"]
    assert "chance of at most" not in chance.caption.text
    for picture in (chance, shown("experiment", scene, trials=1)[1]["experiment-tail"]):
        (curve,) = (layout := lay_out(picture)).named("sharper form")
        assert curve.paths[0][:, 1].max() == 1
        assert layout.mapping.box.top < 1


def test_the_lemma_in_percent_has_the_slopes_of_a_worked_case():
    # The points ±1 with their own labels, at λ = 1/8, have the slope 1 + b. Lemma 3.1 allows √(0.5 · 8) = 2.
    scene = scene_of([[-1], [1]], [-1, 1], model=Model(strength_name="lambda", strength=0.125))
    pictures = shown("lemmas", PAIR.set(scene, (0, 0.5)))[1]
    assert pictures["lemmas-norm"].caption.text.startswith("Yes. Its weights change by 50 %. Theory allows 200 %")
    assert "offsets are the same" in shown("lemmas", PAIR.set(scene, (0.2, 0.2)))[1]["lemmas-norm"].caption.text


def test_a_net_is_never_called_few_and_a_useless_tolerance_is_named():
    net = shown("lemmas", two_offsets(2))[1]["lemmas-net"]
    assert net.caption.text.startswith("Exactly 228,474 offsets cover the range. That is many")
    assert "few" not in net.title
    assert "says nothing" in shown("lemmas", EPSILON.set(two_offsets(1), 5))[1]["lemmas-net"].caption.text


def test_symmetric_points_are_said_to_give_a_flat_svm():
    scene = SCENES["symmetric"]
    pictures = shown("lemmas", scene)[1] | shown("bounds", scene)[1] | shown("experiment", scene)[1]
    assert pictures["lemmas-points"].caption.text.startswith("At b₁ and b₂ the SVM has no boundary")
    assert "flat" in pictures["lemmas-norm"].notice.text
    assert pictures["lemmas-norm"].notice.action == "show example"
    for pane in ("bounds-data", "experiment-data"):
        assert pictures[pane].caption.text.startswith("It is flat at 0, which counts as wrong.")


def test_large_coordinates_are_named_as_the_cause_of_a_large_bound():
    (before, pictures), (after, mended) = shown("bounds", MIXED), shown("bounds", units.standardise(MIXED))
    assert (pictures["bounds-n"].notice.button, mended["bounds-n"].notice) == ("Standardise", None)
    assert before.results.first_useful["closed"] > 1e9 * after.results.first_useful["closed"]


def test_bounds_shows_the_loss_of_scikit_learns_svm():
    X, y = (scene := edits.with_model(SCENES["overlapping"], strength_name="C", strength=0.1)).sample
    margins = y * SVC(kernel="linear", C=0.1, tol=1e-9).fit(X, y).decision_function(X)
    assert (
        f"answers, is {(1 - margins.clip(0, 1)).mean():.2g}." in shown("bounds", scene)[1]["bounds-data"].caption.text
    )


def test_the_drawn_losses_of_the_example_agree_with_each_other_and_with_new_samples():
    scene = examples.guaranteed(1)
    frame, pictures = shown("experiment", scene, trials=3)
    X, y = plan_of(scene).distribution.sample(20_000, np.random.default_rng(0))
    margins = (y * frame.trained.decision_function(X - scene.origin_place)).clip(*SCORE_EDGES[[0, -1]])
    assert frame.new_scores == pytest.approx(np.histogram(margins, SCORE_EDGES)[0] / len(y), abs=0.015)
    true = (1 - margins.clip(0, 1)).mean()
    assert (frame.measured.empirical, frame.measured.true, frame.trials.tally.risk) == pytest.approx(
        [true] * 3, abs=0.03
    )
    assert lay_out(pictures["experiment-loss"]).named("mean on new")
    assert pictures["experiment-histogram"].caption.text.startswith("Not close.")


def test_new_points_are_kept_from_a_student_who_has_yet_to_answer():
    keys = layout_of("experiment-loss", SCENES["1-D"], withheld=True).keys
    assert [key.text for key in keys] == ["mean here"]


def test_the_progress_of_the_lemmas_rises_over_all_the_offsets():
    context, seen = JobContext(), []
    context.report = seen.append
    list(lemmas.compute(Request(two_offsets(1)), context))
    shares = [share for share in seen if share is not None]
    assert shares == sorted(shares)
    assert shares[0] < 0.05 < 0.95 < shares[-1] < 1


def test_a_steps_own_progress_is_a_share_of_the_whole_and_never_falls():
    steps = Steps(whole := JobContext(), 4, "Counting…")
    steps.begin(1)
    for progress in (0.5, 0.2, None):
        steps.report(progress)
        assert (whole.progress, whole.doing) == (0.375, "Counting…")


def test_the_lemmas_stop_midway_and_go_on_from_there():
    request, context, seen = Request(two_offsets(1)), JobContext(), []
    context.report = lambda share: share > 0.5 and context.set()
    with pytest.raises(Cancelled):
        list(lemmas.compute(request, context))
    resumed = JobContext(cache=context.cache)
    resumed.report = seen.append
    *_, frame = lemmas.compute(request, resumed)
    assert (len(frame.family), len([share for share in seen if share > 0.05])) == (97, 49)
