"""Stability, Offset rules and Solutions say what is true of the points that they show."""

from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.marks.shapes import Dots
from graphviz_svm.model.stability.rules import RULES
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Model
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.views.rules.settings import opening
from graphviz_svm.views.solutions.settings import NEAR_OPTIMUM, open_fan
from graphviz_svm.views.stability.settings import FIXED_OFFSET, tipped_vote
from tests.student import scene_of
from tests.windowless import layout_of

MIRRORED = scene_of([[1, 1], [1, -1], [2, 0], [-1, 1], [-1, -1], [-2, 0]], [1, 1, 1, -1, -1, -1])
CROSSED = scene_of([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])


def first_seen(pane, scene):
    return layout_of(pane, scene, details=False, asked=True, on_screen=True)


@pytest.mark.parametrize(
    ("pane", "scene", "words"),
    [
        ("stability-points", tipped_vote(2), "A lot. Without the hollow point"),
        ("stability-points", tipped_vote(1), "A lot. Without the hollow point"),
        ("stability-points", MIRRORED, "Not at all."),
        ("stability-points", examples.generated("overlapping", 1), "Without the hollow point, the SVM's output"),
        ("stability-sup", MIRRORED, "No one point makes any difference"),
        ("rules-error", opening(2), "It depends. The standard SVM seeks a wide margin, and makes 4 mistakes."),
        ("rules-error", MIRRORED, "The standard SVM makes no mistakes, and no shift does better."),
        ("rules-error", CROSSED, "The standard SVM has no boundary here"),
        ("rules-error", OFFSET_RULE.set(opening(2), "least-clipped"), "This curve only shifts the standard SVM."),
    ],
)
def test_the_caption_fits_the_points(pane, scene, words):
    assert first_seen(pane, scene).picture.caption.text.startswith(words)


@pytest.mark.parametrize(
    ("pane", "telling", "dull"),
    [
        ("stability-example", tipped_vote(2), examples.generated("overlapping", 2)),
        ("rules-error", opening(1), examples.generated("separable", 2)),
        ("solutions-optimum", open_fan(2), CROSSED),
    ],
)
def test_only_points_that_cannot_make_the_point_get_the_offer_of_the_example(pane, telling, dull):
    assert first_seen(pane, telling).picture.notice is None
    assert first_seen(pane, dull).picture.notice.action == "show example"


def test_in_mixed_units_the_range_near_the_best_offset_is_offered():
    X, y = open_fan(2).sample
    scene = scene_of(X * (10, 30_000), y)
    assert first_seen("solutions-optimum", scene).picture.notice.button == "Near best"
    assert first_seen("solutions-optimum", NEAR_OPTIMUM.set(scene, True)).picture.notice is None


def test_the_three_lines_of_stability_have_three_colours():
    keys = {key.text: key.style.colour for key in first_seen("stability-points", tipped_vote(2)).keys}
    assert keys.keys() == {"with all points", "fixed offset", "free offset"}
    assert len(set(keys.values())) == 3


def test_a_boundary_that_is_thrown_out_of_view_leaves_the_legend_and_the_caption_says_so():
    scene = FIXED_OFFSET.set(replace(MIRRORED, model=Model(strength_name="lambda", strength=20.0)), 0.0)
    layout = first_seen("stability-points", scene)
    assert "free offset" not in [key.text for key in layout.keys]
    assert layout.picture.caption.text.endswith("The free one's boundary is out of view.")


@pytest.mark.parametrize("rule", ["midpoint", "fixed", "least-clipped"])
def test_every_dot_lies_on_the_curve_of_mistakes_and_every_rule_has_one_name(rule):
    scene = OFFSET_RULE.set(edits.with_model(opening(2), offset=-0.8), rule)
    chart = first_seen("rules-error", scene)
    dots = np.array([shape.places for shape in chart.shapes if isinstance(shape, Dots)])
    assert np.interp(dots[:, 0], *chart.named("the standard SVM, shifted")[0].paths[0].T) == pytest.approx(dots[:, 1])
    names = {RULES[name].title for name in ("midpoint", "fixed", "least-error", "least-clipped")}
    assert names <= {label.text for label in first_seen("rules-svm", scene).labels}


def test_the_slopes_are_listed_in_the_order_of_the_axes():
    assert [key.text for key in first_seen("solutions-graph", open_fan(2)).keys][:2] == ["along x₁", "along x₂"]
