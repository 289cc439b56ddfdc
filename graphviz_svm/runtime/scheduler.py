"""A scheduler runs a view's job for its newest request, and keeps the frame that is to be shown."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Generic

from PySide6.QtCore import QObject, QTimer, Signal

from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import F, ViewJob
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.sketch import live_frames, redrawn

_STALE_MS = 200  # how long the picture of a scene that has been replaced may stay up
_REDRAW_MS = 30  # how long a zoom or a new layout waits for the running job, before it is drawn from the cache


class Scheduler(QObject, Generic[F]):
    """`frame` always has the scene that its results are of.

    A request with another `subject` cancels the running job. Any other request, as from a zoom or a new layout, lets it
    finish its step, and meanwhile a second lane draws what the cache has.
    """

    updated = Signal()

    def __init__(
        self, job: ViewJob[F], first: Request, parent: QObject | None = None, thread: ThreadPoolExecutor | None = None
    ) -> None:
        super().__init__(parent)
        self._job, self._request = job, first
        self.cache = Cache()
        self.frame = job.pending(first)
        self.lane = Lane("solver", self, thread)
        self.lane.produced.connect(self._accept)
        self.lane.failed.connect(self._fail)
        self._redraws = Lane("redraw", self)
        self._redraws.produced.connect(self._show)
        self._redraws.failed.connect(self.lane.failed)
        self.lane.started.connect(self._redraws.stop)
        self._stale = QTimer(self, singleShot=True, interval=_STALE_MS)
        self._stale.timeout.connect(self._show_newest_scene)
        self._waited = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._waited.timeout.connect(self._redraw)

    @property
    def busy(self) -> bool:
        return self.lane.busy or self._redraws.busy

    def submit(self, request: Request) -> None:
        changed, self._request = request.scene is not self._request.scene or self._request.quick, request
        if self.frame.stopped and not changed:
            return
        self.frame = _marked(self.frame, stopped=False)
        if changed:
            self._redraws.stop()
        outdated = changed and not request.quick and self.frame.scene is not request.scene
        self.lane.submit(partial(self._frames, request), interrupt=outdated, subject=request.subject)
        if outdated and not self._stale.isActive():
            self._stale.start()
        self._redraw_soon()

    def catch_up(self, request: Request) -> None:
        """Put the request's scene up at once, without results, unless it is up already."""
        self._request = request
        self._show_newest_scene()

    def suspend(self) -> None:
        """Drop all work, as for a view that is hidden."""
        self.lane.stop()
        self._redraws.stop()
        self._stale.stop()

    def forget(self) -> None:
        """Drop all work and all results, which frees their memory."""
        self.suspend()
        self.cache = Cache()
        self._show(_marked(self._job.pending(self._request), self.frame.stopped))

    def stop(self) -> None:
        """Drop all work, and mark the frame as `stopped`. Only a changed scene, or `resume`, starts it again."""
        self.suspend()
        self._show_newest_scene(stopped=True)

    def resume(self) -> None:
        self._show_newest_scene()
        self.submit(self._request)

    def close(self) -> None:
        self.suspend()
        self.lane.close()
        self._redraws.close()

    def _frames(self, request: Request, context: JobContext) -> Iterator[F]:
        return live_frames(self._job, request, JobContext(context, self.cache))

    def _accept(self, frame: F) -> None:
        newest, shown = self._request, self.frame
        if frame.request is not newest and shown.request is newest:
            self._redraw_soon()  # it is sampled for a layout that is gone, but its results are in the cache
        elif frame.scene is newest.scene or shown.scene is not newest.scene:  # old points must not come back
            self._show(frame)

    def _show(self, frame: F) -> None:
        if frame.scene is self._request.scene:
            self._stale.stop()
        self.frame = frame
        self.updated.emit()

    def _show_newest_scene(self, stopped: bool = False) -> None:
        frame = self.frame if self.frame.scene is self._request.scene else self._job.pending(self._request)
        self._show(_marked(frame, stopped))

    def _redraw_soon(self) -> None:
        if self.lane.finishing_step and not self._waited.isActive():
            self._waited.start()

    def _redraw(self) -> None:
        if self.lane.finishing_step:
            request = self._request
            self._redraws.submit(lambda _: redrawn(self._job, request, self.cache.copy()))

    def _fail(self) -> None:
        self.cache = Cache()
        if not self.lane.busy:
            self.stop()


def _marked(frame: F, stopped: bool) -> F:
    if frame.stopped == stopped:
        return frame
    return replace(frame, stopped=stopped, sketch=frame.sketch and _marked(frame.sketch, stopped))
