"""This module measures a scene's quantities with no window, by running its view's own job."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from threading import Event
from typing import Any

from graphviz_svm.files.scenes import Saved
from graphviz_svm.lessons.goals import Values
from graphviz_svm.marks.context import Context
from graphviz_svm.pictures.view import first_state, request_of
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.trials import Experiment, run_trials
from graphviz_svm.scene.camera import camera_for


def measure(view: View, saved: Saved, wanted: Collection[str], cancel: Event | None = None) -> Values:
    """Do only as much of the job as the wanted quantities need. One that has no value is left out."""
    values: Values = {}
    for frame in _frames(view, saved, cancel):
        values = view.measure(frame)
        if values.keys() >= {*wanted}:
            break
    return values


def _frames(view: View, saved: Saved, cancel: Event | None) -> Iterator[Any]:
    job, trials, context = view.load("job"), None, JobContext(cancel)
    display = replace(saved.view, camera=saved.view.camera or camera_for(saved.scene), offsets=None, details=True)
    looked_at = Context(saved.scene, display, state=first_state(view))
    if view.trials and (order := Experiment(view.trials, job.plan_of).order_for(saved.scene)):
        *_, trials = run_trials(order, None, cancel)
    # A job leaves out what only a hidden pane would show, so the panes come in only if something is still missing.
    for panes in ((), view.pane_names):
        request = request_of(view, looked_at, dict.fromkeys(panes))
        for frame in job.compute(request, context):
            yield replace(frame, trials=trials)
