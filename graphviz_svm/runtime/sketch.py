"""A job that is slow to give its first frame is interrupted for a sketch: its frame for a sample of the points.

The loss is a mean, so a fair sample at the same λ has nearly the same solution. A drag that has needed a sketch goes on
with sketches, and its release solves for all. While a solve goes on for long, its best iterate so far is shown.

The sample is an even fifth of the points, from 100 to 2,000 of them. A sketch that takes over 0.3 s is given up. The
iterate shows where there is no sketch, or it has stood for a second.
"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from graphviz_svm.model.cancel import Cancelled, check
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import BaseFrame, F, Quality, ViewJob
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import sample_svm
from graphviz_svm.scene.ordinary import ordinary
from graphviz_svm.scene.scene import Scene

PATIENCE = 0.08
"""A first frame may take so many seconds."""
SKETCH_PATIENCE = 0.3
"""A sketch that takes longer is given up."""
FEWEST = 300
"""A scene with fewer points has no sketch."""
_SIZES, _SHARE = (100, 2000), 0.2  # of the sample
_OUTSTAYED = 1.0  # seconds, after which iterates take a sketch's place

T = TypeVar("T")


class _Attempt(JobContext):
    """This context is also cancelled when its time is up, provided that there is something else to show."""

    def __init__(self, parent: JobContext, seconds: float, can_give_up: bool) -> None:
        super().__init__(parent, parent.cache)
        self._due, self._can_give_up = time.perf_counter() + seconds, can_give_up
        self.early_frame: Any = None

    def is_set(self) -> bool:
        return super().is_set() or (self._can_give_up and time.perf_counter() >= self._due)

    def early(self, make: Callable[[], T]) -> T:
        self._can_give_up = False
        frame = self.early_frame = make()
        self._can_give_up = True
        return frame

    def run(self, job: ViewJob[F], request: Request, interim: F | None = None) -> Iterator[F] | None:
        """Return all the job's frames, or None if it is cancelled before its first.

        Until then, `interim` is shown again with each better iterate of the solver.
        """
        frames = job.compute(request, self)
        self.on_iterate = _showing(interim, self) if interim and self.show else None
        try:
            first = next(frames)
        except Cancelled:
            return None
        finally:
            self.on_iterate = None
        self._can_give_up = False
        return chain([first], frames)

    def pending(self, job: ViewJob[F], request: Request) -> F:
        """Return a frame with what the job had before it was given up."""
        frame: F = self.early_frame or job.frame(request)
        return replace(frame, quality=Quality.PENDING)


def live_frames(job: ViewJob[F], request: Request, context: JobContext) -> Iterator[F]:
    """Yield the job's frames. While the first is slow to come, show interim frames through the context."""
    last: F | None = context.cache.last("shown")
    solved = last is not None and last.scene is request.scene and last.quality >= Quality.DRAFT
    for frame in job.compute(request, context) if solved else _after_interim_frames(job, request, last, context):
        yield context.cache.put("shown", None, _graded(frame))


def redrawn(job: ViewJob[F], request: Request, cache: Cache) -> Iterator[F]:
    """Yield the best frame that can be made from the cache with no solving, if there is one."""
    context, last = JobContext(cache=cache), cache.last("shown")
    context.set()
    attempt = _Attempt(context, 0, can_give_up=True)
    if frames := attempt.run(job, request):
        yield _graded(next(frames))
    elif last and last.scene is request.scene and last.quality < Quality.DRAFT:
        pending = attempt.pending(job, request)
        if last.sketch:
            yield replace(pending, sketch=_sketch(job, request, context) or last.sketch)
        elif last.provisional:
            yield _with_iterate(pending, next(iter(last.provisional.values())).solution)
        else:
            yield pending


def _graded(frame: F) -> F:
    return replace(frame, quality=Quality.DRAFT) if frame.request.quick else frame


def _after_interim_frames(job: ViewJob[F], request: Request, last: F | None, context: JobContext) -> Iterator[F]:
    """Return the job's frames once it has its first. There are none if a sketch will do."""
    many, slow = request.scene.count >= FEWEST, last is not None and last.quality < Quality.DRAFT
    sketched = last is not None and last.sketch is not None and last.scene is request.scene
    attempt = _Attempt(context, 0 if sketched or (slow and request.quick) else PATIENCE, can_give_up=many)
    if frames := attempt.run(job, request, None if many else job.pending(request)):
        return frames
    check(context)
    frame = attempt.pending(job, request)
    if many:
        if attempt.early_frame and not (request.quick or sketched):
            _show(frame, context)
        frame = replace(frame, sketch=_sketch(job, request, context))
    _show(frame, context)
    if frame.sketch and request.quick:
        return iter(())
    return _Attempt(context, math.inf, can_give_up=False).run(job, request, frame) or iter(())


def _show(frame: BaseFrame, context: JobContext) -> None:
    check(context)
    context.cache.put("shown", None, frame)
    if context.show:
        context.show(frame)


def _sketch(job: ViewJob[F], request: Request, context: JobContext) -> F | None:
    """Return the job's first draft for a sample of the points, unless that is slow too."""
    part, scene = context.part("sketch", None), thinned(request.scene)
    scene = replace(scene, points=part.cache.get("sample", scene.points, lambda: scene.points))
    frames = _Attempt(part, SKETCH_PATIENCE, can_give_up=True).run(job, replace(request, scene=scene, quick=True))
    return replace(next(frames), request=replace(request, scene=scene), quality=Quality.SKETCH) if frames else None


def thinned(scene: Scene) -> Scene:
    """Keep an even sample of each class, and λ."""
    points, size = scene.points, int(np.clip(_SHARE * scene.count, *_SIZES))
    used = np.flatnonzero(~points.set_aside)
    by_class = used[points.classes[used].argsort(kind="stable")]
    rows = by_class[np.linspace(0, len(used) - 1, min(size, len(used))).astype(np.intp)]
    model = replace(scene.model, strength_name="lambda", strength=scene.lam)
    return replace(scene, points=points.take(rows), model=model)


def _showing(frame: BaseFrame, attempt: _Attempt) -> Callable[[Solution], None]:
    """Return a function that shows an iterate in this frame. An early one is no match for a sketch."""
    due = time.perf_counter() + (_OUTSTAYED if frame.sketch else PATIENCE if frame.request.quick else 0)

    def show(iterate: Solution) -> None:
        if time.perf_counter() >= due:
            provisional = _with_iterate(attempt.early_frame or frame, iterate)
            if provisional.provisional:
                _show(provisional, attempt)

    return show


def _with_iterate(frame: F, iterate: Solution) -> F:
    """Add the iterate's pictures, if it is an SVM of the scene's points and kernel, measured from its origin or 0."""
    problem, pictures = iterate.problem, {}
    for scene in (frame.scene, ordinary(frame.scene)):
        if problem.kernel == scene.model.kernel and np.array_equal(problem.X, scene.training.problem().X):
            views = frame.request.viewports.items()
            pictures = {pane: picture for pane, view in views if (picture := sample_svm(iterate, scene, view))}
            break
    return replace(frame, quality=Quality.PROVISIONAL, sketch=None, provisional=pictures)
