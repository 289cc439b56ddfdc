from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.fits import fit_lines, fit_svms
from graphviz_svm.scene import edits, examples


def fitted(scene, context=None):
    context = context or JobContext()
    return fit_svms(fit_lines(scene, context), context)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_line_gives_the_offset_by_the_scale_of_the_linear_svm(kernel):
    scene = edits.with_origin(
        edits.with_model(examples.generated("overlapping"), kernel_name=kernel), np.array([1, -0.5])
    )
    X, y = scene.sample
    linear, own = (
        SVC(kernel=name, gamma=1, degree=2, coef0=1, tol=1e-8).fit(X - scene.origin, y) for name in ("linear", kernel)
    )
    distance = scene.hyperplane.distances(scene.origin_place)
    expected = own.intercept_[0] + np.linalg.norm(linear.coef_) * distance - linear.intercept_[0]
    assert fitted(scene).fixed.offset == pytest.approx(expected, abs=1e-4)

    backwards = edits.with_line(scene, scene.hyperplane._replace(normal=-scene.hyperplane.normal))
    assert fitted(backwards).fixed.offset == pytest.approx(expected, abs=1e-4)
    on_the_boundary = fitted(edits.with_line(scene, fit_lines(scene, JobContext()).soft_line))
    assert on_the_boundary.fixed.offset == pytest.approx(on_the_boundary.standard.offset)


def test_the_share_of_the_margin_is_the_worked_value():
    # The widest line of the three points is x + y = 4 with margin √2; x = 2 has margin 1.
    scene = examples.TEXTBOOK[0]
    lines = fit_lines(replace(scene, line=replace(scene.line, place=(2, 0), normal=(1, 0))), JobContext())
    assert lines.kept == pytest.approx(2**-0.5)
    assert lines.widest.on_margin.tolist() == [True, False, True]


def test_a_drag_of_the_line_solves_only_the_fixed_offset_again():
    scene = examples.generated("moons")
    before = fitted(scene, context := JobContext())
    lines = fit_lines(edits.with_line(scene, scene.hyperplane.shifted(0.1)), context)
    after = fit_svms(lines, context)
    assert after.standard is before.standard
    assert lines.widest is before.lines.widest
    assert after.fixed.offset != before.fixed.offset
