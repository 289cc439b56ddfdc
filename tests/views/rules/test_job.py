from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.model.svm.solve import solve
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE
from graphviz_svm.views.rules.job import compute
from graphviz_svm.views.rules.settings import disagreement, interval, one_class


def last(scene, context=None, quick=False):
    return list(compute(Request(scene, {"rules-objective": None}, quick=quick), context or JobContext()))[-1]


def after_a_slow_path(scene):
    frame = last(scene, context := JobContext())
    context.cache.put("seconds of the last path", scene.identity, 1.0)
    return frame, context


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_objective_is_that_of_a_solve_at_each_offset(kernel):
    scene = edits.with_model(disagreement(Scene()), kernel_name=kernel)
    frame = last(scene)
    for offset, objective in frame.objective[::20]:
        assert objective == pytest.approx(solve(*scene.sample, scene.model.kernel, scene.lam, offset).objective)
    assert frame.objective[:, 1].min() == pytest.approx(frame.standard.objective)


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_samples_show_what_they_promise(dimension):
    blank = Scene(dimension=dimension)
    frame = last(disagreement(blank))
    offsets = [frame.result(name).offset for name in ("least-clipped", "midpoint", "least-error")]
    assert np.diff([frame.window[0], *offsets, frame.window[1]]).min() > 0.4
    frame = last(interval(blank))
    assert frame.result("high-end").offset - frame.result("low-end").offset > 0.3
    assert last(one_class(blank)).result().status == "one_class"


def test_another_clip_width_keeps_the_path_and_another_domain_does_not():
    scene = disagreement(Scene())
    first = last(scene, context := JobContext())
    (second,) = compute(Request(CLIP.set(scene, 0.2), quick=True), context)
    assert second.path is first.path
    assert second.result().offset == pytest.approx(last(CLIP.set(scene, 0.2)).result().offset)
    wider = replace(scene, domain=replace(scene.domain, box=scene.domain.box.padded(5, 5)))
    assert last(wider, context).path.offsets[-1] == wider.offset_limit


def test_a_slow_path_does_not_hold_up_the_other_rules():
    scene = OFFSET_RULE.set(disagreement(Scene()), "least-error")
    moved = edits.place_points(scene, np.array([0]), np.array([[0.0, 0.0]]))
    early, final = compute(Request(moved), after_a_slow_path(scene)[1])
    assert (early.pending, early.result("least-clipped"), final.pending) == (True, None, False)
    assert early.result("least-error").offset == pytest.approx(last(moved).result("least-error").offset)
    assert final.result().offset == pytest.approx(last(moved).result().offset)


def test_in_a_drag_a_slow_search_waits_and_the_chosen_rule_keeps_its_last_offset():
    scene = OFFSET_RULE.set(disagreement(Scene()), "least-clipped")
    moved = edits.place_points(scene, np.array([0]), np.array([[0.0, 0.0]]))
    before, context = after_a_slow_path(scene)
    (dragged,) = compute(Request(moved, quick=True), context)
    assert (dragged.pending, dragged.result().offset) == (True, before.result().offset)
    *_, released = compute(Request(moved), context)
    assert (released.pending, released.result().offset) == (False, pytest.approx(last(moved).result().offset))


def test_a_path_that_would_fill_the_memory_is_not_begun_but_that_of_a_few_piles_is(monkeypatch):
    def scene_of(X):
        return edits.with_points(Scene(), Points.of(X, labels))

    random = np.random.default_rng(0)
    labels = np.repeat([-1, 1], 2500)
    piles = np.c_[labels + random.choice([-1.5, 0.0, 1.5], 5000), np.zeros(5000)]
    assert last(scene_of(piles)).risks is not None
    monkeypatch.setattr("graphviz_svm.model.stability.rules.offset_path", lambda *_: pytest.fail("the path was begun"))
    frame = last(scene_of(piles + random.normal(size=piles.shape)))
    assert "too many breakpoints" in frame.path
    assert frame.objective[:, 1].min() == pytest.approx(frame.standard.objective)


def test_with_no_path_the_objective_is_right_to_a_pixel_and_is_solved_only_for_its_pane(monkeypatch):
    monkeypatch.setattr("graphviz_svm.views.rules.job.whole_path", lambda *_: "too long")
    scene = edits.with_model(disagreement(Scene()), kernel_name="rbf")
    offsets, objectives = last(scene).objective[::5].T
    exact = [solve(*scene.sample, scene.model.kernel, scene.lam, offset).objective for offset in offsets]
    assert objectives == pytest.approx(exact, abs=0.004 * max(exact))
    *_, hidden = compute(Request(scene, {"rules-error": None}), JobContext())
    assert hidden.objective is None
