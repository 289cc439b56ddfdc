import numpy as np
import pytest
from scipy import special

from graphviz_svm.model.box import Box
from graphviz_svm.runtime.risk import risk_estimator
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene import examples

VIEW = Viewport(Box(-4.0, -3.0, 4.0, 3.0), 400, 300, 0.5)


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_overlapping_example_has_the_error_of_two_gaussians(dimension):
    scene = examples.generated("overlapping", dimension)
    estimator, best = risk_estimator(scene, None, None), special.ndtr(-1.5 / 1.2)
    normal = np.array([0.96, 0.28] if dimension == 2 else [1.0])
    assert estimator.bayes == pytest.approx(best, abs=1e-4)
    assert estimator.line_risks(normal[None], np.zeros((1, 1)))[0, 0] == pytest.approx(best)
    assert estimator.risk(lambda X: X @ normal).text == "10.6 %"
