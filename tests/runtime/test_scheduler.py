"""No change of layout or zoom restarts a solve, and none has to wait for one."""

import gc
import threading
import weakref
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import pytest

from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm import solve
from graphviz_svm.runtime import sketch
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import BaseFrame, Quality, ViewJob
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.scheduler import Scheduler
from graphviz_svm.scene import edits, examples
from graphviz_svm.views import VIEWS
from graphviz_svm.views.tune.grid import Scores

MOONS = edits.with_model(examples.generated("moons"), kernel_name="poly", degree=6)


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    solved: bool = False


def test_a_slow_solve_shows_the_new_scene_pending_and_never_with_the_old_result(qtbot):
    gate, shown, old = threading.Event(), [], examples.generated("separable")

    def compute(request, context):
        assert request.scene is old or gate.wait(10)
        yield Frame(request, solved=True)

    scheduler = Scheduler(ViewJob(compute, Frame), Request(old))
    scheduler.updated.connect(lambda: shown.append((scheduler.frame.scene, scheduler.frame.solved)))
    scheduler.submit(Request(old))
    qtbot.waitUntil(lambda: not scheduler.busy)
    scheduler.submit(Request(MOONS))
    qtbot.waitUntil(lambda: scheduler.frame.scene is MOONS)
    assert scheduler.frame.quality is Quality.PENDING
    gate.set()
    qtbot.waitUntil(lambda: not scheduler.busy)
    scheduler.close()
    assert shown == [(old, True), (MOONS, False), (MOONS, True)]


class Gate:
    """It keeps long work waiting until it is opened, and notes whether that work is cancelled."""

    def __init__(self):
        self.reached, self.opened, self.cancelled = threading.Event(), threading.Event(), False

    def wait(self, cancel):
        self.reached.set()
        assert self.opened.wait(60)
        self.cancelled |= cancel.is_set()
        check(cancel)


def rearrange(student, qtbot, pane, picture):
    """Zoom, resize and enlarge, and each time wait until the pane's picture is of what it has in view."""
    window = student.window

    def follows(before):  # `waitUntil` would take None for success
        return picture() is not None and before != pane.viewport == picture().view

    for change in (window.commands.zoom_out.trigger, lambda: window.resize(1200, 700), pane.enlarge.click):
        before = pane.viewport
        change()
        qtbot.waitUntil(partial(follows, before), timeout=30_000)


@pytest.mark.parametrize(("name", "pane"), [("explore", "svm"), ("plain", "plain-svm")])
def test_a_provisional_picture_follows_the_layout_while_its_solve_goes_on(student, qtbot, monkeypatch, name, pane):
    view, pane, gate, showing = student.visit(name), student.pane(pane), Gate(), sketch._showing

    def show_and_wait(frame, attempt):
        show = showing(frame, attempt)
        return lambda iterate: (show(iterate), iterate.problem.kernel == MOONS.model.kernel and gate.wait(attempt))

    monkeypatch.setattr(sketch, "_showing", show_and_wait)
    monkeypatch.setattr("graphviz_svm.model.svm.iterates._INTERVAL", 0)
    try:
        student.window.show_example(MOONS)
        qtbot.waitUntil(gate.reached.is_set, timeout=30_000)
        rearrange(student, qtbot, pane, lambda: pane.frame.provisional.get(pane.name))
        assert view.frame.quality is Quality.PROVISIONAL
    finally:
        gate.opened.set()
    student.wait()
    assert (gate.cancelled, view.frame.quality) == (False, Quality.FULL)


def test_the_picture_follows_the_layout_while_cross_validation_goes_on(student, qtbot, monkeypatch):
    view, pane, gate = student.visit("tune"), student.pane("tune-data"), Gate()
    monkeypatch.setattr(Scores, "work_out", lambda scores, kernel, costs, cancel: gate.wait(cancel))
    monkeypatch.setattr("graphviz_svm.views.tune.job._curves", lambda *_: ())
    monkeypatch.setattr("graphviz_svm.views.tune.job._true_risk", lambda *_: None)
    try:
        student.window.show_example(MOONS)
        qtbot.waitUntil(gate.reached.is_set, timeout=30_000)
        rearrange(student, qtbot, pane, lambda: pane.frame.picture)
    finally:
        gate.opened.set()
    student.wait()
    assert (gate.cancelled, view.frame.quality) == (False, Quality.FULL)


def test_trials_go_on_through_a_change_of_layout(student, qtbot, monkeypatch):
    view, gate, window = student.visit("margin"), Gate(), student.window
    monkeypatch.setattr("graphviz_svm.views.margin.job.contest", lambda family, risks, rng, cancel: gate.wait(cancel))
    try:
        view.runner.run()
        qtbot.waitUntil(gate.reached.is_set, timeout=30_000)
        rearrange(student, qtbot, pane := student.pane("margin-data"), lambda: pane.frame.picture)
    finally:
        gate.opened.set()
    student.wait()
    assert (gate.cancelled, view.frame.trials.running, window.errors.count) == (False, False, 0)


def zoomed(request, step):
    margin = 0.01 * step
    views = {
        name: view and view._replace(box=view.box.padded(margin, margin)) for name, view in request.viewports.items()
    }
    return replace(request, viewports=views)


@pytest.mark.parametrize("name", VIEWS)
def test_a_job_that_is_zoomed_after_every_step_solves_no_more_than_one_left_alone(student, monkeypatch, name):
    request, compute, solves = student.visit(name).request(), VIEWS[name].load("job").compute, []
    solve_in = solve.solve_in
    list(compute(request, JobContext()))  # some results are kept for the whole process
    monkeypatch.setattr(solve, "solve_in", lambda *arguments: solves.append(True) or solve_in(*arguments))
    list(compute(request, JobContext()))
    left_alone, context = len(solves), JobContext()
    for steps in count(1):
        if len(list(zip(range(steps), compute(zoomed(request, steps), context), strict=False))) < steps:
            break
    assert len(solves) == 2 * left_alone
    context.set()  # any slow work would now raise `Cancelled`
    assert list(compute(zoomed(request, -1), context))


@pytest.mark.parametrize(("most", "kept"), [(MOONS.count, True), (MOONS.count - 1, False)])
def test_a_hidden_view_lets_go_of_the_results_of_many_points(student, monkeypatch, most, kept):
    monkeypatch.setattr("graphviz_svm.widgets.view.MOST_KEPT", most)
    view = student.visit("plain")
    student.window.show_example(MOONS)
    student.wait()
    svm, objective = weakref.ref(view.frame.svm), view.frame.svm.objective
    student.visit("margin")
    gc.collect()
    assert (svm() is not None) == kept
    student.visit("plain")
    assert view.frame.svm.objective == pytest.approx(objective)


def test_tuning_has_one_progress_for_all_its_solves(student, monkeypatch):
    request, context, shares = student.visit("tune").request(), JobContext(), []
    monkeypatch.setattr(context, "report", shares.append)
    frames = VIEWS["tune"].load("job").compute(request, context)
    while next(frames).validated is None:
        shares.clear()
    list(frames)
    *rising, last = shares[shares.index(0) :]
    assert rising == sorted(rising)
    assert (rising[-1], last) == (1, None)
