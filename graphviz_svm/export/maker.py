"""A figure is solved and encoded on the caller's thread, and painted on the interface thread."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QRect

from graphviz_svm.export import animation, sliders, variables
from graphviz_svm.export.figure_layers import with_layers
from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot
from graphviz_svm.export.page import PageTemplate
from graphviz_svm.export.pixels import GifFrames, Pixels
from graphviz_svm.export.surfaces import Raster, Surface
from graphviz_svm.export.web_page import Recording, Shot, allowance, web_page
from graphviz_svm.export.wording import phrase, set_formulas, spoken
from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.views import DEFAULT_VIEW, view_of

T = TypeVar("T")

_FRAMES_OF_A_FIGURE, _FRAMES_OF_A_SLIDE = 51, 21  # at most


class WebFigure(NamedTuple):
    """What one page of an HTML file shows."""

    title: str
    snapshot: SceneSnapshot
    figure: Figure
    template: PageTemplate | None = None

    @property
    def motions(self) -> list[str]:
        return [] if self.template and not self.template.pictured else sliders.motions_for(self.figure, self.snapshot)


class _Film(NamedTuple):
    frames: GifFrames
    descriptions: list[str]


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
        if figure.format == "html":
            set_formulas(figure.title or "", self.cancel)
            title = spoken(phrase(figure.title or "")) or snapshot.scene.title or view_of(figure.view).title
            return self.web_page(title, [WebFigure(title, snapshot, figure)], allowance(1))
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

    def web_page(self, title: str, pages: Sequence[WebFigure], most_bytes: float) -> bytes:
        """Return an HTML file of the pages. The sliders share the bytes that the still pictures leave."""
        stages = [f"page {number} of {len(pages)}" for number in range(1, len(pages) + 1)]
        recordings, caches = [], [_known(page.snapshot, page.figure) for page in pages]
        for stage, page, cache in zip(stages, pages, caches, strict=True):
            self.report(stage)
            recordings.append(self._photograph(page, cache))
        moving, most = {}, _FRAMES_OF_A_SLIDE if len(pages) > 1 else _FRAMES_OF_A_FIGURE
        for index, page in enumerate(pages):
            if recording := self._record(page, caches[index], most, f"{stages[index]}, "):
                moving[index] = recording
            caches[index] = Cache()
        left = most_bytes - sum(each.size for index, each in enumerate(recordings) if index not in moving)
        for done, index in enumerate(sorted(moving, key=lambda index: moving[index].size)):
            recordings[index] = moving[index].thinned(left / (len(moving) - done))
            left -= recordings[index].size
        return web_page(title, recordings)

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
        film = self._film(plan.snapshots, figure, cache)
        self.report("encoding")
        return film.frames.gif(plan.playlist, self.cancel)

    def _photograph(self, page: WebFigure, cache: Cache) -> Recording:
        surface = self._page(page.snapshot, page.figure, cache, self._painter.begin, page.template)
        self._end()
        (frames := GifFrames()).add(_pixels(surface))
        description = self.on_interface(self._painter.description)
        return Recording(page.title, Shot(frames.patches(0, self.cancel)[0], description))

    def _record(self, page: WebFigure, cache: Cache, most: int, stage: str) -> Recording | None:
        """Record the first of the page's motions that the scene allows. One that was asked for must be possible."""
        snapshot = with_layers(page.snapshot, page.figure)
        for motion in page.motions:
            figure = replace(page.figure, format="gif", motion=motion)
            try:
                self._set_up(snapshot, figure, 1, page.template)
                frame = self._solve(snapshot, cache, sweeps=motion == "sweep")
                slider = sliders.slider(figure, snapshot, frame, most)
                film = self._film(slider.snapshots, figure, cache, stage)
            except ExportError:
                if page.figure.motion:
                    raise
                continue
            picture, patches = film.frames.patches(slider.start, self.cancel)
            frames = list(map(Shot, patches, film.descriptions, slider.labels))
            whole = frames[slider.start]._replace(png=picture)
            return Recording(page.title, whole, frames, slider.start, motion, slider.milliseconds)
        return None

    def _film(self, snapshots: Sequence[SceneSnapshot], figure: Figure, cache: Cache, stage: str = "") -> _Film:
        """Paint an animation's pictures: twice, if the words needed more room in some than they had in the first."""
        varies = figure.motions[0] in ("C", "gamma")
        for _ in range(2):
            film, seen, heights = _Film(GifFrames(), []), set[int](), set[tuple[int, ...]]()
            for number, step in enumerate(snapshots, 1):
                self.report(f"{stage}picture {number} of {len(snapshots)}")
                self._solve(step, cache)
                surface = self.on_interface(self._painter.begin)
                self._paint_panes()
                self._end()
                film.frames.add(pixels := _pixels(surface))
                film.descriptions.append(self.on_interface(self._painter.description))
                areas = self.on_interface(self._painter.areas)
                heights.add(tuple(area.height() for area in areas))
                if not varies:  # or else a label changes even if nothing else does
                    areas = [QRect(0, 0, *figure.size)]
                seen.add(hash(tuple(pixels[a.top() : a.bottom(), a.left() : a.right()].tobytes() for a in areas)))
            if len(seen) == 1:
                advice = "Try a wider range." if varies else "The pane says what it needs first."
                raise ExportError(f"Nothing moves in this picture. {advice}")
            if len(heights) == 1:
                break
        return film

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
