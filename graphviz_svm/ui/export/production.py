"""Making a figure: solving and encoding on the caller's thread, and painting on the interface's."""

from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar

from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.explore import Frame, explore
from graphviz_svm.runtime.export import animation
from graphviz_svm.runtime.export.order import Figure, Subject
from graphviz_svm.runtime.export.pixels import Film, Pixels
from graphviz_svm.ui.export.stage import Stage
from graphviz_svm.ui.export.surfaces import Raster, Surface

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
        """Raises `ExportError` for an animation that the scene does not allow."""
        return self._gif(subject, figure) if figure.format == "gif" else self._still(subject, figure).data()

    def pixels(self, subject: Subject, figure: Figure) -> Pixels:
        return _pixels(self._still(subject, figure))

    def _still(self, subject: Subject, figure: Figure) -> Surface:
        self.on_interface(partial(self._stage.set_up, subject, figure))
        return self._paint(self._solve(subject, subject.known))

    def _gif(self, subject: Subject, figure: Figure) -> bytes:
        self.on_interface(partial(self._stage.set_up, subject, figure))
        # What is known has no trail: a sweep could neither start from it nor choose among its multipliers.
        sweeps = "sweep" in figure.motions
        frame = self._solve(subject, None if sweeps else subject.known, wants_curve=sweeps)
        subjects, playlist = animation.plan(figure.motions, subject, frame)
        film = Film()
        for number, step in enumerate(subjects, 1):
            self.report(f"picture {number} of {len(subjects)}")
            frame = self._solve(step, frame)
            film.add(_pixels(self._paint(frame)))
        self.report("encoding")
        return film.gif(playlist, self.cancel)

    def _solve(self, subject: Subject, earlier: Frame | None, wants_curve: bool = False) -> Frame:
        request = self.on_interface(partial(self._stage.request, subject, wants_curve))
        return deque(explore(request, earlier, self.cancel), maxlen=1)[0]

    def _paint(self, frame: Frame) -> Surface:
        surface = self.on_interface(partial(self._stage.begin, frame))
        for name in list(self._stage.panes):
            self.on_interface(partial(self._stage.paint, name))
        self.on_interface(self._stage.end)
        check(self.cancel)
        return surface


def _pixels(surface: Surface) -> Pixels:
    assert isinstance(surface, Raster)
    return surface.pixels
