"""A figure is solved and encoded on the caller's thread, and painted on the interface thread."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QRect

from graphviz_svm.export import animation, variables
from graphviz_svm.export.figure_layers import with_layers
from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot
from graphviz_svm.export.page import PageTemplate
from graphviz_svm.export.pixels import GifFrames, Pixels
from graphviz_svm.export.surfaces import Raster, Surface
from graphviz_svm.export.wording import set_formulas
from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.views import DEFAULT_VIEW, view_of

T = TypeVar("T")


class FigureMaker:
    """As it stands, this does everything on the interface thread. A subclass can run on another."""

    def __init__(self, painter: FigurePainter, cancel: Event | None = None) -> None:
        self._painter, self.cancel = painter, cancel

    def on_interface(self, step: Callable[[], T]) -> T:
        """Have the interface thread take a short step, and return its result."""
        return step()

    def report(self, stage: str) -> None:
        """Say how far the work has come."""

    def file(self, snapshot: SceneSnapshot, figure: Figure) -> bytes:
        """Return the figure's file. Raise `ExportError` if the scene does not allow the figure."""
        return self._gif(snapshot, figure) if figure.format == "gif" else self._still(snapshot, figure).data()

    def pixels(self, snapshot: SceneSnapshot, figure: Figure) -> Pixels:
        return _pixels(self._still(snapshot, figure))

    def layers(self) -> list[str]:
        """Return the layers that the last figure has, whether or not they are hidden."""
        return self.on_interface(self._painter.layers)

    def document(
        self, title: str, pages: Sequence[tuple[SceneSnapshot, Figure, PageTemplate]], cache: Cache | None = None
    ) -> Surface:
        """Paint a page for each figure. They all have one size, and only a PDF can have several.

        A caller that paints one figure again and again can keep its results in `cache`.
        """
        for index, (snapshot, figure, template) in enumerate(pages):
            self.report(f"page {index + 1} of {len(pages)}")
            begin = partial(self._painter.begin, title, not index)
            surface = self._page(snapshot, figure, Cache() if cache is None else cache, begin, template)
        self._end()
        return surface

    def _still(self, snapshot: SceneSnapshot, figure: Figure) -> Surface:
        surface = self._page(snapshot, figure, _known(snapshot, figure), self._painter.begin)
        self._end()
        return surface

    def _page(
        self,
        snapshot: SceneSnapshot,
        figure: Figure,
        cache: Cache,
        begin: Callable[[], Surface],
        template: PageTemplate | None = None,
    ) -> Surface:
        """Solve the figure, and paint it on the surface that `begin` gives."""
        snapshots = variables.compared(figure, with_layers(snapshot, figure))
        self._set_up(snapshots[0], figure, len(snapshots), template)
        caches = []
        for number, each in enumerate(snapshots, 1):
            if figure.compared:
                self.report(f"picture {number} of {len(snapshots)}")
            self._solve(each, cache)
            caches.append(cache.copy())
        surface = self.on_interface(begin)
        if template is None or template.pictured:
            for cell, (each, cache) in enumerate(zip(snapshots, caches, strict=True)):
                if figure.compared:  # only now is the room known that the longest caption and the whole legend leave
                    self._solve(each, cache)
                self._paint_panes(cell)
        return surface

    def _gif(self, snapshot: SceneSnapshot, figure: Figure) -> bytes:
        snapshot, cache, plan = with_layers(snapshot, figure), _known(snapshot, figure), None
        if figure.motions[0] in ("C", "gamma"):
            plan = animation.over_values(figure, snapshot)
        self._set_up(plan.snapshots[0] if plan else snapshot, figure)
        if plan is None:
            frame = self._solve(snapshot, cache, sweeps="sweep" in figure.motions)
            plan = animation.plan(figure, snapshot, frame)
        film, steady = self._film(plan.snapshots, figure, cache)
        if not steady:  # now the words have all the room that they need, from the first picture on
            film, _ = self._film(plan.snapshots, figure, cache)
        self.report("encoding")
        return film.gif(plan.playlist, self.cancel)

    def _film(self, snapshots: Sequence[SceneSnapshot], figure: Figure, cache: Cache) -> tuple[GifFrames, bool]:
        """Paint an animation's pictures, and say whether the words took the same room in all of them."""
        film, seen, heights = GifFrames(), set[int](), set[tuple[int, ...]]()
        for number, step in enumerate(snapshots, 1):
            self.report(f"picture {number} of {len(snapshots)}")
            self._solve(step, cache)
            surface = self.on_interface(self._painter.begin)
            self._paint_panes()
            self._end()
            film.add(pixels := _pixels(surface))
            areas = self.on_interface(self._painter.areas)
            heights.add(tuple(area.height() for area in areas))
            if not step.varied:  # or else a label changes even if nothing else does
                areas = [QRect(0, 0, *figure.size)]
            seen.add(hash(tuple(pixels[a.top() : a.bottom(), a.left() : a.right()].tobytes() for a in areas)))
        if len(seen) == 1:
            advice = "Try a wider range." if step.varied else "The pane says what it needs first."
            raise ExportError(f"Nothing moves in this picture. {advice}")
        return film, len(heights) == 1

    def _set_up(
        self, snapshot: SceneSnapshot, figure: Figure, cells: int = 1, template: PageTemplate | None = None
    ) -> None:
        for text in (figure.title or "", figure.x.name, figure.y.name):
            set_formulas(text, self.cancel)
        self.on_interface(partial(self._painter.set_up, snapshot, figure, cells, template))

    def _solve(self, snapshot: SceneSnapshot, cache: Cache, sweeps: bool = False) -> Any:
        """Put the snapshot's last frame in the figure, and return it."""
        for _ in range(3):
            job = self.on_interface(partial(self._painter.job, snapshot, sweeps))
            frame = deque(job(JobContext(self.cancel, cache)), maxlen=1)[0]
            if self.on_interface(partial(self._painter.show, snapshot, frame)):
                break
        return frame

    def _paint_panes(self, cell: int = 0) -> None:
        for name in self.on_interface(lambda: list(self._painter.panes)):
            self.on_interface(partial(self._painter.paint, name, cell))

    def _end(self) -> None:
        self.on_interface(self._painter.end)
        check(self.cancel)


def _known(snapshot: SceneSnapshot, figure: Figure) -> Cache:
    return snapshot.known.copy() if snapshot.known and view_of(figure.view).name == DEFAULT_VIEW else Cache()


def _pixels(surface: Surface) -> Pixels:
    assert isinstance(surface, Raster)
    return surface.pixels
