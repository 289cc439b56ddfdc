"""A figure is solved and encoded on the caller's thread, and painted on the interface thread."""

from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any, TypeVar

import numpy as np

from graphviz_svm.export import animation
from graphviz_svm.export.order import WHOLE_VIEW, ExportError, Figure, Subject
from graphviz_svm.export.pixels import GifFrames, Pixels
from graphviz_svm.export.stage import Stage
from graphviz_svm.export.surfaces import Raster, Surface
from graphviz_svm.model.cancel import check
from graphviz_svm.views import view_of
from graphviz_svm.views.explore.job import Frame

T = TypeVar("T")


class Production:
    """As it stands, this does everything on the interface thread. A subclass can run on another."""

    def __init__(self, stage: Stage, cancel: Event | None = None) -> None:
        self._stage, self.cancel = stage, cancel

    def on_interface(self, step: Callable[[], T]) -> T:
        """Have the interface thread take a short step, and return its result."""
        return step()

    def report(self, progress: str) -> None:
        """Say how far the work has come."""

    def file(self, subject: Subject, figure: Figure) -> bytes:
        """Return the figure's file. Raise `ExportError` for an animation that the scene does not allow."""
        return self._gif(subject, figure) if figure.format == "gif" else self._still(subject, figure).data()

    def pixels(self, subject: Subject, figure: Figure) -> Pixels:
        return _pixels(self._still(subject, figure))

    def _still(self, subject: Subject, figure: Figure) -> Surface:
        self.on_interface(partial(self._stage.set_up, subject, figure))
        self._solve(subject, _known(subject, figure))
        return self._paint()

    def _gif(self, subject: Subject, figure: Figure) -> bytes:
        self.on_interface(partial(self._stage.set_up, subject, figure))
        frame = self._solve(subject, _known(subject, figure), sweeps="sweep" in figure.motions)
        subjects, playlist = animation.plan(figure.motions, subject, frame if isinstance(frame, Frame) else None)
        film, first, moved = GifFrames(), None, False
        for number, step in enumerate(subjects, 1):
            self.report(f"picture {number} of {len(subjects)}")
            frame = self._solve(step, frame)
            film.add(pixels := _pixels(self._paint()))
            first = pixels.copy() if first is None else first
            moved = moved or not np.array_equal(first, pixels)
        if not moved:
            raise ExportError("Nothing moves in this picture. The pane says what it needs first.")
        self.report("encoding")
        return film.gif(playlist, self.cancel)

    def _solve(self, subject: Subject, frame: Any, sweeps: bool = False) -> Any:
        """Put the subject's last frame on the stage, starting from an earlier one."""
        for _ in range(2):
            job = self.on_interface(partial(self._stage.job, subject, sweeps))
            frame = deque(job(frame, self.cancel), maxlen=1)[0]
            if self.on_interface(partial(self._stage.show, frame)):
                break
        return frame

    def _paint(self) -> Surface:
        surface = self.on_interface(self._stage.begin)
        for name in self.on_interface(lambda: list(self._stage.panes)):
            self.on_interface(partial(self._stage.paint, name))
        self.on_interface(self._stage.end)
        check(self.cancel)
        return surface


def _known(subject: Subject, figure: Figure) -> Frame | None:
    return subject.known if view_of(figure.view).name == WHOLE_VIEW else None


def _pixels(surface: Surface) -> Pixels:
    assert isinstance(surface, Raster)
    return surface.pixels
