"""This job solves the SVM exactly, runs the teaching algorithm to its end, and pictures the step that is asked for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks.timeline import Timeline
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.ordinary.pushes import pushes
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.training.run import MOST_STEPS, Run
from graphviz_svm.model.training.sgd import sgd
from graphviz_svm.model.training.smo import SmoRun, smo
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.ordinary import OrdinaryFrame, ordinary_svm
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.scene import edits
from graphviz_svm.scene.ordinary import ordinary
from graphviz_svm.views.train.settings import DECAY, METHOD, PICKS, RATE

_FEW_PUSHES = 24  # more arrows would hide the pair's
_LIVE = 300  # within a gesture, SMO keeps up with this many points


class Iterate(NamedTuple):
    function: Function


@dataclass(frozen=True, eq=False)
class Frame(OrdinaryFrame):
    """Its `svm` and `picture` are the exact answer's."""

    run: Run | None = None
    least: float = math.nan
    """This is the exact answer's objective."""
    so_far: SvmPicture[Iterate] | None = None
    alpha: Floats | None = None
    pushes: Floats | None = None
    """SMO's points push the boundary by these (n, 2) vectors, of which only the pair's are kept if they are many."""
    waiting: bool = False
    """There is only the exact answer, because the run waits for the end of a gesture."""

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.run.length if self.run else 0, MOST_STEPS)

    @property
    def step(self) -> int:
        """Return the number of steps that have been taken."""
        return self.timeline.step_at(self.request.morph)

    @property
    def excess(self) -> float:
        """Return the share of the least objective by which this step's is above it."""
        return max(float(self.run.objective[self.step]) / self.least - 1, 0.0) if self.run else math.nan


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, cache = ordinary(request.scene), context.cache
    if METHOD.of(scene) == "sgd":
        scene = edits.with_model(scene, kernel_name="linear")
        if scene.model.hard:
            yield Frame(request)
            return
    frame = Frame(request, ordinary_svm(scene, context))
    if (svm := frame.solved) is None:
        yield frame
        return
    seen = replace(request, scene=scene)
    run = _run(seen, svm, context)
    frame = replace(frame, picture=svm_picture(svm, seen, "train-svm", cache))
    if run is None:
        yield replace(frame, waiting=True)
        return
    frame = replace(frame, run=run, least=run.least(svm))
    step = frame.step
    iterate = cache.get("iterate", (run, step), lambda: Iterate(run.function(step)))
    so_far = svm_picture(iterate, seen, "train-svm", cache, "so far", margins=True)
    frame = replace(frame, so_far=so_far)
    if isinstance(run, SmoRun):
        frame = replace(frame, alpha=(alpha := run.alpha(step)))
        if so_far and not so_far.too_narrow and step:
            drawn = alpha * run.problem.y
            if np.count_nonzero(alpha) > _FEW_PUSHES:
                drawn *= np.isin(np.arange(len(alpha)), run.steps[step - 1].pair)
            pixel = min(so_far.view.pixel_size)
            frame = replace(frame, pushes=pushes(iterate.function, run.problem.X, drawn, pixel))
    yield frame


def _run(request: Request, svm: Solution, context: JobContext) -> Run | None:
    """Return None if a new run would hold up a gesture."""
    scene = request.scene
    if METHOD.of(scene) == "sgd":
        rate, decay = RATE.of(scene), DECAY.of(scene)
        return context.cache.get("sgd", (svm.problem, rate, decay), lambda: sgd(svm.problem, rate, decay, context))
    rows, picks = scene.points.rows, {}
    for step, *numbers in PICKS.of(scene):
        if all(number - 1 in rows for number in numbers):  # one may have been erased or set aside since
            first, second = rows.searchsorted(np.array(numbers) - 1).tolist()
            picks[step] = first, second
    if request.quick and scene.count > _LIVE:
        kept: Run | None = context.cache.find("smo", (svm.problem, picks))
        return kept
    return context.cache.get("smo", (svm.problem, picks), lambda: smo(svm.problem, picks, context))
