from dataclasses import replace

import pytest

from graphviz_svm.scene import edits, examples
from graphviz_svm.views.explore import job as explore

CURVE = {"objective": None}


def test_a_fruitless_search_for_a_curve_is_made_once_for_the_same_points(monkeypatch):
    searches, frame = [], None
    monkeypatch.setattr(explore, "separating_model", lambda scene, cancel: searches.append(scene))
    scene = examples.generated("overlapping")
    line_moved, flipped = edits.with_line(scene, scene.hyperplane.shifted(0.1)), edits.flip_points(scene, [0])
    for each in (scene, line_moved, flipped):
        *_, frame = explore.compute(explore.ExploreRequest(each), frame, None)
    assert searches == [scene, flipped]


def test_a_sketch_has_the_same_lambda_and_nearly_the_same_solution_and_loses_no_warm_start(monkeypatch):
    monkeypatch.setattr(explore, "_TOO_MANY", 2000)
    monkeypatch.setattr(explore, "_SKETCH_SIZE", 1000)
    scene = examples.generated("overlapping")
    scene = edits.with_model(examples.redrawn(scene, replace(scene.recipe, size=4000)), strength=0.01)
    first, *_, exact = explore.compute(explore.ExploreRequest(scene, CURVE), None, None)
    rough, standard = first.sketch.svms.standard, exact.svms.standard
    assert first.svms is None
    assert (len(rough.alpha), len(standard.alpha), rough.problem.lam) == (1000, 4000, scene.lam)
    assert rough.weights == pytest.approx(standard.weights, abs=0.1)
    assert rough.objective == pytest.approx(standard.objective, rel=0.15)

    moved = edits.with_line(scene, scene.hyperplane.shifted(0.1))
    (dragged,) = explore.compute(explore.ExploreRequest(moved, CURVE, quick=True), exact, None)
    assert dragged.svms is None
    assert dragged.sketch.svms.standard is rough
    *_, released = explore.compute(explore.ExploreRequest(moved, CURVE), dragged, None)
    assert released.svms.standard is standard
    assert released.svms.fixed.offset != exact.svms.fixed.offset
