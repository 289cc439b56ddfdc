"""A figure is solved and encoded on the caller's thread, and painted on the interface thread."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QRect

from graphviz_svm.export import animation, variables
from graphviz_svm.export.figure_layers import with_layers
from graphviz_svm.export.order import WHOLE_VIEW, ExportError, Figure, Subject
from graphviz_svm.export.page import Surround
from graphviz_svm.export.pixels import GifFrames, Pixels
from graphviz_svm.export.stage import Stage
from graphviz_svm.export.surfaces import Raster, Surface
from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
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
        """Return the figure's file. Raise `ExportError` if the scene does not allow the figure."""
        return self._gif(subject, figure) if figure.format == "gif" else self._still(subject, figure).data()

    def pixels(self, subject: Subject, figure: Figure) -> Pixels:
        return _pixels(self._still(subject, figure))

    def layers(self) -> list[str]:
        """Return the layers that the last figure has, whether or not they are hidden."""
        return self.on_interface(self._stage.layers)

    def document(self, title: str, pages: Sequence[tuple[Subject, Figure, Surround]]) -> bytes:
        """Return a PDF with a page for each figure. They all have one size."""
        for index, (subject, figure, surround) in enumerate(pages):
            self.report(f"page {index + 1} of {len(pages)}")
            subject = with_layers(subject, figure)
            self.on_interface(partial(self._stage.set_up, subject, figure, 1, surround))
            self._solve(subject, Cache())
            surface = self.on_interface(partial(self._stage.begin, title, not index))
            self._paint_panes()
        self._end()
        return surface.data()

    def _still(self, subject: Subject, figure: Figure) -> Surface:
        subjects = variables.compared(figure, with_layers(subject, figure))
        self.on_interface(partial(self._stage.set_up, subjects[0], figure, len(subjects)))
        cache, caches = _known(subject, figure), []
        for number, each in enumerate(subjects, 1):
            if figure.compared:
                self.report(f"picture {number} of {len(subjects)}")
            self._solve(each, cache)
            caches.append(cache.copy())
        surface = self.on_interface(self._stage.begin)
        for cell, (each, cache) in enumerate(zip(subjects, caches, strict=True)):
            if figure.compared:  # only now is the room known that the longest caption and the whole legend leave
                self._solve(each, cache)
            self._paint_panes(cell)
        self._end()
        return surface

    def _gif(self, subject: Subject, figure: Figure) -> bytes:
        subject, cache, plan = with_layers(subject, figure), _known(subject, figure), None
        if figure.motions[0] in ("C", "gamma"):
            plan = animation.over_values(figure, subject)
        self.on_interface(partial(self._stage.set_up, plan.subjects[0] if plan else subject, figure))
        if plan is None:
            frame = self._solve(subject, cache, sweeps="sweep" in figure.motions)
            plan = animation.plan(figure, subject, frame if isinstance(frame, Frame) else None)
        film, seen = GifFrames(), set[int]()
        for number, step in enumerate(plan.subjects, 1):
            self.report(f"picture {number} of {len(plan.subjects)}")
            self._solve(step, cache)
            surface = self.on_interface(self._stage.begin)
            self._paint_panes()
            self._end()
            film.add(pixels := _pixels(surface))
            # A label changes even if nothing else does.
            areas = self.on_interface(self._stage.pictures) if step.varied else [QRect(0, 0, *figure.size)]
            seen.add(hash(tuple(pixels[a.top() : a.bottom(), a.left() : a.right()].tobytes() for a in areas)))
        if len(seen) == 1:
            advice = "Try a wider range." if step.varied else "The pane says what it needs first."
            raise ExportError(f"Nothing moves in this picture. {advice}")
        self.report("encoding")
        return film.gif(plan.playlist, self.cancel)

    def _solve(self, subject: Subject, cache: Cache, sweeps: bool = False) -> Any:
        """Put the subject's last frame on the stage, and return it."""
        for _ in range(3):
            job = self.on_interface(partial(self._stage.job, subject, sweeps))
            frame = deque(job(JobContext(self.cancel, cache)), maxlen=1)[0]
            if self.on_interface(partial(self._stage.show, subject, frame)):
                break
        return frame

    def _paint_panes(self, cell: int = 0) -> None:
        for name in self.on_interface(lambda: list(self._stage.panes)):
            self.on_interface(partial(self._stage.paint, name, cell))

    def _end(self) -> None:
        self.on_interface(self._stage.end)
        check(self.cancel)


def _known(subject: Subject, figure: Figure) -> Cache:
    return subject.known.copy() if subject.known and view_of(figure.view).name == WHOLE_VIEW else Cache()


def _pixels(surface: Surface) -> Pixels:
    assert isinstance(surface, Raster)
    return surface.pixels
