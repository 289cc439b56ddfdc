from dataclasses import replace

import pytest

from graphviz_svm.model.cancel import Cancelled, check, report
from graphviz_svm.runtime import sketch
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import BaseFrame, Quality, ViewJob
from graphviz_svm.runtime.request import Request
from graphviz_svm.scene import edits, examples
from graphviz_svm.views import VIEWS
from graphviz_svm.views.explore import job as explore

CURVE = {"objective": None}


def explored(request, context):
    """Return the interim frames and the job's own, in the order in which they are shown."""
    frames = []
    context.show = frames.append
    for frame in sketch.live_frames(ViewJob(explore.compute, explore.Frame), request, context):
        context.show(frame)
    return frames


def overlapping(size):
    scene = examples.generated("overlapping")
    return edits.with_model(examples.redrawn(scene, replace(scene.recipe, size=size)), strength=0.01)


@pytest.fixture
def slow(monkeypatch):
    """Every job counts as slow."""
    monkeypatch.setattr(sketch, "PATIENCE", 0)


def test_a_sketch_has_the_same_lambda_and_nearly_the_same_solution_and_loses_no_warm_start(slow, monkeypatch):
    monkeypatch.setattr(sketch, "_SHARE", 0.25)
    scene = overlapping(4000)
    lines, first, *_, exact = explored(explore.ExploreRequest(scene, CURVE), context := JobContext())
    rough, standard = first.sketch.svms.standard, exact.svms.standard
    assert (lines.lines is not None, lines.sketch, first.svms) == (True, None, None)
    assert (len(rough.alpha), len(standard.alpha), rough.problem.lam) == (1000, 4000, scene.lam)
    assert rough.weights == pytest.approx(standard.weights, abs=0.1)
    assert rough.objective == pytest.approx(standard.objective, rel=0.15)

    dragged = exact
    for step in (0.05, 0.1):
        before, moved = dragged.sketch, edits.with_line(scene, scene.hyperplane.shifted(step))
        (dragged,) = explored(explore.ExploreRequest(moved, CURVE, quick=True), context)
    assert dragged.svms is None
    assert dragged.sketch.svms.standard is before.svms.standard
    waiting, *released = explored(explore.ExploreRequest(moved, CURVE), context)
    assert (waiting.sketch.svms.fixed, waiting.sketch.request.quick) == (dragged.sketch.svms.fixed, False)
    assert {frame.quality for frame in released} <= {Quality.PROVISIONAL, Quality.FULL}
    assert released[-1].svms.standard is standard
    assert released[-1].svms.fixed.offset != exact.svms.fixed.offset


def test_the_panes_that_use_no_kernel_do_not_wait_for_it_even_with_few_points(slow):
    first, second = explored(explore.ExploreRequest(examples.generated("separable"), quick=True), JobContext())
    assert (first.sheet is not None, first.svms, first.sketch, second.svms is not None) == (True, None, None, True)
    assert (first.quality, second.quality) == (Quality.PENDING, Quality.DRAFT)


def test_a_quick_job_has_no_sketch_and_a_slow_one_still_reports_and_stops():
    def compute(request, context):
        report(context, 0.5)
        check(context)
        yield BaseFrame(request)

    context, shown = JobContext(), []
    context.show, job, request = shown.append, ViewJob(compute, BaseFrame), Request(overlapping(400))
    assert [frame.quality for frame in sketch.live_frames(job, request, context)] == [Quality.FULL]
    assert (shown, context.progress) == ([], 0.5)
    context.set()
    with pytest.raises(Cancelled):
        next(sketch.live_frames(job, Request(overlapping(400)), context))


@pytest.mark.parametrize(("name", "pane"), [("explore", "svm"), ("plain", "plain-svm")])
def test_a_long_solve_shows_its_iterates_as_provisional(student, monkeypatch, name, pane):
    view, pane, seen = student.visit(name), student.pane(pane), []
    monkeypatch.setattr(sketch, "PATIENCE", 0)
    monkeypatch.setattr("graphviz_svm.model.svm.iterates._INTERVAL", 0)

    def provisional():
        return pane.frame.provisional.get(pane.name)

    view.scheduler.updated.connect(lambda: seen.append((provisional(), pane.caption.text, view.grab())))
    scene = edits.with_model(examples.generated("moons"), kernel_name="poly", degree=6)
    student.open(replace(scene, origin=(0.5, 0.25)))
    pictures = [picture for picture, caption, _ in seen if picture and "provisional" in caption]
    assert len(pictures) > 1
    assert pictures[-1].origin == ((0.5, 0.25) if name == "explore" else (0, 0))
    assert (provisional(), "provisional" in pane.caption.text) == (None, False)


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_sketches_its_points_in_a_slow_drag(student, monkeypatch, name):
    view, document = student.visit(name), student.window.document
    for constant, value in (("PATIENCE", 0), ("FEWEST", 20), ("_SIZES", (10, 10))):
        monkeypatch.setattr(sketch, constant, value)
    document.begin("Drag")
    document.preview(lambda scene: edits.place_points(scene, [23], scene.points.places[23] + 0.1))
    student.window.workspace.hover(23)
    student.wait()
    view.grab()
    sketched = [view.panes[entry.name] for entry in view.declaration.panes if entry.interim]
    assert {pane.caption.text[:16] for pane in sketched} == {"A sketch from 10"}
    assert {points.scene.count for pane in sketched if (points := pane.picture.scatter)} == {10}
    assert view.frame.sketch.quality is Quality.SKETCH
    assert (view.frame.quality, view.frame.scene) == (Quality.PENDING, student.scene)
    document.end()
    student.wait()
    assert (view.frame.scene is student.scene, view.frame.quality) == (True, Quality.FULL)
    assert all(points.scene.count == student.scene.count for pane in sketched if (points := pane.picture.scatter))
