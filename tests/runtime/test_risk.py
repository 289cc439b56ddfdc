from dataclasses import replace

import numpy as np
import pytest
from scipy import special, stats

from graphviz_svm.model.box import Box
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Viewport
from graphviz_svm.runtime.risk import Risk, risk_estimator
from graphviz_svm.runtime.truth_picture import truth_picture
from graphviz_svm.scene import edits, examples, truth_edits

VIEW = Viewport(Box(-4.0, -3.0, 4.0, 3.0), 400, 300, 0.5)


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_overlapping_example_has_the_error_of_two_gaussians(dimension):
    scene = examples.generated("overlapping", dimension)
    context = JobContext()
    estimator, best = risk_estimator(scene, context), special.ndtr(-1.5 / 1.2)
    normal = np.array([0.96, 0.28] if dimension == 2 else [1.0])
    assert estimator.bayes == pytest.approx(best, abs=1e-4)
    assert estimator.line_risks(normal[None], np.zeros((1, 1)))[0, 0] == pytest.approx(best)
    assert estimator.risk(lambda X: X @ normal).text == "10.6 %"
    assert estimator.line_risk(scene.hyperplane).value > best
    assert risk_estimator(edits.flip_points(scene, np.array([0])), context) is estimator
    assert risk_estimator(truth_edits.with_settings(scene, label_noise=0.5), context).bayes == pytest.approx(0.5)
    assert risk_estimator(truth_edits.without_truth(scene), context) is None


def test_a_curved_boundary_has_its_closed_form():
    risk = risk_estimator(examples.generated("circles"), JobContext()).risk(lambda X: 1.1 - np.hypot(*X.T))
    exact = (stats.rice(0.8 / 0.2, scale=0.2).sf(1.1) + stats.rice(2.2 / 0.2, scale=0.2).cdf(1.1)) / 2
    assert abs(risk.value - exact) <= risk.error < 0.002


@pytest.mark.parametrize("dimension", [1, 2])
def test_held_out_points_give_an_estimate(dimension):
    scene = truth_edits.hold_out(examples.generated("overlapping", dimension), 0.5)
    estimator, held = risk_estimator(scene, JobContext()), scene.truth.held_out
    X, rng = held.places[:, :dimension], np.random.default_rng(0)
    normals, offsets = rng.normal(size=(4, dimension)), rng.normal(size=(4, 6))
    wrong = ((X @ normals.T)[:, :, None] > offsets) != (held.labels > 0)[:, None, None]
    assert estimator.line_risks(normals, offsets) == pytest.approx(wrong.mean(axis=0))
    risk = estimator.risk(lambda X: X @ normals[0] - offsets[0, 0])
    wilson = stats.binomtest(int(wrong[:, 0, 0].sum()), 30).proportion_ci(method="wilson")
    assert risk.error == pytest.approx(max(wilson.high - risk.value, risk.value - wilson.low), abs=1e-4)
    assert (estimator.estimate, risk.estimate, estimator.bayes) == (True, True, None)
    assert estimator.stated(0).text == "about 0 %, up to 11 %"


def test_a_risk_says_no_more_than_is_known():
    texts = [Risk(value, error, False).text for value, error in ((0, 0), (1e-4, 0), (0.1234, 1e-4), (0.1234, 0.002))]
    assert texts == ["0 %", "under 0.1 %", "12.3 %", "12.3 % ± 0.2 %"]


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_bayes_boundary_of_two_gaussians_is_their_discriminant(dimension):
    scene = truth_edits.with_settings(examples.generated("overlapping", dimension), balance=0.2, label_noise=0.1)
    picture = truth_picture(scene, VIEW, cache := Cache())
    found = picture.thresholds if dimension == 1 else np.concatenate(picture.boundary) @ [0.96, 0.28]
    assert len(found)
    assert found == pytest.approx(1.2**2 * np.log(4) / 3, abs=1e-3)
    assert truth_picture(scene, VIEW, cache) is picture


@pytest.mark.parametrize("dimension", [1, 2])
def test_no_boundary_is_drawn_where_any_would_do(dimension):
    gaussians = examples.generated("overlapping", dimension)
    same = truth_edits.with_component(
        gaussians, 0, lambda _: replace(gaussians.truth.distribution.components[1], label=1)
    )
    for scene in (
        examples.generated("separable", dimension),
        truth_edits.with_settings(gaussians, label_noise=0.5),
        same,
    ):
        picture = truth_picture(scene, VIEW, Cache())
        assert (picture.boundary, len(picture.thresholds)) == ([], 0)
    assert truth_picture(gaussians, VIEW._replace(box=Box(50, 50, 58, 56)), Cache()).box is None
