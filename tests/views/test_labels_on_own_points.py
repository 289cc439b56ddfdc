"""On points that are not an example's, no pane of the first screen is empty, and no mark hides or misnames another."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from graphviz_svm.marks.axes import BARE
from graphviz_svm.marks.labels import PlacedLabel, along
from graphviz_svm.marks.shapes import Curves, Dots
from graphviz_svm.pictures.svm import part_way
from graphviz_svm.pictures.view import picture_of
from graphviz_svm.scene import edits
from graphviz_svm.views import view_of
from graphviz_svm.views.solutions.settings import SWEEP
from graphviz_svm.views.tune.grid import with_cost
from tests.student import scene_of
from tests.windowless import context_of, frame_of, lay_out, layout_of, mapping_of


def moons(count):
    X, y = make_moons(count, noise=0.25, random_state=0)
    return with_cost(scene_of(X, 2 * y - 1), 1.0)


def shown(pane, scene):
    context = context_of(pane, scene, details=False, on_screen=True)
    context = replace(context, display=replace(context.display, more=False))
    frame = frame_of(pane, context)
    return frame, lay_out(picture_of(view_of(pane), frame, context))


def labels(layout):
    return [shape for shape in layout.shapes if isinstance(shape, PlacedLabel)]


def keys(layout):
    return [key.text for key in layout.keys]


def touches(label, pixels):
    left, top, width, height = label.rect
    return ((pixels >= (left, top)) & (pixels <= (left + width, top + height))).all(axis=1).any()


def test_no_frame_crosses_a_number_of_the_map_wherever_the_settings_lie():
    scene = edits.with_model(moons(20), kernel_name="rbf", rbf_gamma=1.0)
    context = context_of("tune-grid", scene)
    frame = frame_of("tune-grid", context)
    for cost, gamma, name in ((1, 1, "your SVM"), (1.8, 0.55, "nearest to your SVM"), (1e5, 7, "nearest to your SVM")):
        moved = with_cost(edits.with_model(scene, rbf_gamma=gamma), cost)
        now = replace(frame, request=replace(frame.request, scene=moved))
        layout = lay_out(picture_of(view_of("tune"), now, replace(context, scene=moved)))
        frames = [shape.outlines(layout.mapping)[0] for shape in layout.shapes if isinstance(shape, Curves)]
        pixels = np.concatenate([along(each, layout.mapping) for each in frames])
        numbers = [label for label in labels(layout) if label.text[0].isdigit()]
        assert (len(frames), len(numbers)) == (2, 99)
        assert not any(touches(number, pixels) for number in numbers)
        assert name in keys(layout)


def test_in_a_crowd_the_origin_is_named_in_the_legend():
    layout = layout_of(view_of("explore").first[2], moons(300), details=False)
    assert any(key.startswith("origin") for key in keys(layout))
    assert not any(label.text.startswith("origin") for label in labels(layout))


def test_the_outer_offsets_are_named_clear_of_the_bold_line():
    frame, layout = shown("solutions-fan", moons(2000))
    bold = along(layout.mapping.pixels(frame.yours.outline[0]), layout.mapping)
    outer = [label for label in labels(layout) if label.text.startswith("b =") and not label.bold]
    assert outer
    assert not any(touches(label, bold) for label in outer)


@pytest.mark.parametrize("sweep", ["offset", "lambda"])
def test_without_a_path_the_chart_has_a_dot_for_each_svm_of_the_fan(sweep):
    scene = SWEEP.set(moons(501), sweep)
    frame, layout = shown("solutions-optimum", scene)
    (dots,) = (mark for mark in layout.picture.marks if isinstance(mark, Dots) and "thin line" in mark.name)
    assert dots.places[:, 0] == pytest.approx([member.place for member in frame.fan])
    X, y = scene.sample
    for (place, height), member in zip(dots.places, frame.fan, strict=True):
        w, b = member.solution.weights, place if sweep == "offset" else height
        cost = member.solution.problem.lam * w @ w + (1 - y * ((X - scene.origin_place) @ w + b)).clip(0).mean()
        assert cost == pytest.approx(height if sweep == "offset" else member.solution.objective)


def test_with_no_new_points_margin_counts_your_mistakes_on_your_own():
    scene = moons(50)
    X, y = scene.sample
    wrong = np.count_nonzero(y * scene.hyperplane.distances(X) >= 0)  # the line faces the other way
    assert f"Your line: {wrong} of 50 wrong" in [label.text for label in labels(layout_of("margin-mistakes", scene))]


def test_with_no_distribution_experiment_shows_your_points_their_losses_and_one_offer():
    scene = moons(50)
    X, y = scene.sample
    losses, points = (shown(pane, scene)[1].picture for pane in view_of("experiment").first)
    loss = (1 - y * SVC(kernel="linear", tol=1e-9).fit(X, y).decision_function(X)).clip(0, 1).mean()
    assert losses.caption.text.endswith(f"Mean loss: {loss:.3f}.")
    assert (losses.notice, points.notice.button, points.scatter.scene) == (None, "Fit", scene)


@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_places_along_a_line_stay_apart_at_any_slope(degrees):
    mapping = mapping_of(BARE)
    way = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    spots = [part_way(mapping, [0.5 + np.outer([-1, 1], way)], share)[0] for share in (0.1, 0.5, 0.9)]
    assert min(np.hypot(*(one - other)) for one, other in combinations(spots, 2)) > 0.37 * mapping.height
