"""A figure's pictures are laid out on its page and painted, with no widget."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, QRectF

from graphviz_svm.export.figure_pane import FigurePane, LineCounts, within
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot
from graphviz_svm.export.own_axes import OwnAxes, check_axes, limited_camera, own_axes
from graphviz_svm.export.page import Page, PageTemplate, grid
from graphviz_svm.export.statement import statement
from graphviz_svm.export.surfaces import Pdf, Surface, surface_for
from graphviz_svm.export.wording import Phrase, joined, phrase, spoken
from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.picture import Picture
from graphviz_svm.pictures.view import first_state, picture_of, request_of
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.request import Request, Viewport
from graphviz_svm.runtime.trials import Experiment, run_trials
from graphviz_svm.scene import layers
from graphviz_svm.scene.camera import camera_for, carried, resolvable
from graphviz_svm.scene.names import as_name
from graphviz_svm.views import view_of
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import legend
from graphviz_svm.widgets.canvas.plot_item import PlotItem

_SPARE_WIDTH = 160  # pixels of an animation's legend, for the entries that come later
_LEAST_PLOT = 30  # pixels


class FigurePainter:
    """Every method belongs on the interface thread. It serves one figure after another.

    A figure has the light look, whatever the window has.
    """

    def __init__(self) -> None:
        self.panes: dict[str, FigurePane] = {}
        self.frame: Any = None
        self._item: PlotItem | None = None
        self._surface: Surface | None = None
        self._painted: list[FigurePane] = []

    @theme.on_paper()
    def set_up(
        self, snapshot: SceneSnapshot, figure: Figure, cells: int = 1, template: PageTemplate | None = None
    ) -> None:
        """Lay the figure out without results. The same pane will be painted in so many `cells`."""
        self._figure, self._template = figure, template
        self._title = spoken(phrase(figure.title or "")) or snapshot.scene.title
        view = self._view = view_of(figure.view)
        shown = figure.panes(snapshot.display)
        self._cells = {name: cell for name, cell in view.cells(shown).items() if name in shown}
        self._camera, self._framed = resolvable(snapshot.display.camera or camera_for(snapshot.scene)), snapshot.scene
        self._page = Page(figure, len(shown), cells, template)
        self._alone, self._compares = len(shown) == 1, cells > 1
        if template and self._alone and layers.LEGEND not in snapshot.display.hidden:
            self._page.legend_rows = 1  # nearly every picture has one, and making room later means solving it again
        self._spare = figure.format == "gif"
        """An animation's first picture leaves room for longer words, which mostly saves making it twice."""
        titled = self._compares or (not self._alone and figure.title != "")
        self._rows = {row: LineCounts(int(titled), int(figure.caption)) for row, *_ in self._cells.values()}
        """The panes that begin in one row of the grid have the same rows for their words."""
        self.panes = {}
        self.frame = self._bare_frame(snapshot)
        self._checked = False
        self._camera = limited_camera(self._camera, snapshot.scene, figure, self._pictures(snapshot))
        self._lay_out_bare(snapshot)

    @theme.on_paper()
    def job(self, snapshot: SceneSnapshot, sweeps: bool) -> Callable[[JobContext], Iterator[Any]]:
        """Return a function that computes the snapshot's frames. With `sweeps` they have all that a sweep moves."""
        if snapshot.scene.scales != self.frame.scene.scales:  # the panes' ranges are in the last picture's units
            self.frame = self._bare_frame(snapshot)
            self._lay_out_bare(snapshot)
        viewports = self._viewports
        if sweeps:
            viewports = {entry.name: None for entry in self._view.panes if entry.motion == "sweep"} | viewports
        return partial(all_frames, self._view, request_of(self._view, self._context(snapshot), viewports))

    @theme.on_paper()
    def show(self, snapshot: SceneSnapshot, frame: Any) -> bool:
        """Lay the frame out. Return False if a pane now has another range, and so needs new results."""
        before, self.frame = self._viewports, frame
        pictures = self._pictures(snapshot)
        if not self._checked:
            check_axes(self._figure, pictures)
        self._lay_out(snapshot, pictures)
        if self._make_room():
            self._lay_out(snapshot, pictures)
        self._spare, self._checked = False, True
        if self._figure.font_scale > 1 and any(pane.area.height() < _LEAST_PLOT for pane in self.panes.values()):
            raise ExportError("Type of this size leaves the picture no room. Make it smaller, or leave out some words.")
        return before == self._viewports

    def layers(self) -> list[str]:
        """Return the layers that the panes have, whether or not they are hidden."""
        return layers.in_order(name for pane in self.panes.values() for name in pane.laid_out.layers)

    def description(self) -> str:
        """Describe what has been painted since `begin` to someone who cannot see it."""
        if self._template:
            head = self._template.spoken(self._view.measure(self.frame))
        else:
            head = spoken(phrase(self._figure.title or ""))
        return "\n".join(filter(None, (head, *(pane.description() for pane in self._painted))))

    def areas(self) -> list[QRect]:
        """Return where the plotting areas are, in the file's pixels."""
        scale, areas = self._page.scale, (pane.area for pane in self.panes.values())
        return [QRectF(area.topLeft() * scale, area.size() * scale).toRect() for area in areas]

    @theme.on_paper()
    def begin(self, document: str | None = None, first: bool = True) -> Surface:
        """Start on an empty surface, or on the next page of a PDF. `document` is the title of one with many pages."""
        if not first and isinstance(self._surface, Pdf):
            self._surface.new_page()
        else:
            self.end()
            self._surface = surface_for(self._figure.format, self._figure.size, document or self._title)
        painter, self._painted = self._surface.painter, []
        painter.fillRect(QRectF(0, 0, *self._figure.size), theme.colour(roles.PAPER))
        painter.scale(self._page.scale, self._page.scale)
        if self._template is None or self._template.pictured:
            self._page.paint(painter)
        if self._template:
            self._template.paint(painter, self._page.rect, self._view.measure(self.frame))
        return self._surface

    @theme.on_paper()
    def paint(self, name: str, cell: int = 0) -> None:
        assert self._surface is not None
        self._painted.append(self.panes[name])
        shifted = self._page.rect.translated(self._page.cell(cell).topLeft() - self._page.cell(0).topLeft())
        with within(self._surface.painter, shifted):
            self.panes[name].paint(self._surface, not self._alone)

    def end(self) -> None:
        if self._surface is not None:
            self._surface.end()
        self._surface = None

    def clear(self) -> None:
        self.end()
        if self._item is not None:
            self._item.deleteLater()  # here, since the garbage collector might do it on another thread
        self.panes, self._painted, self._item, self.frame = {}, [], None, None

    @property
    def _viewports(self) -> dict[str, Viewport | None]:
        return {name: pane.viewport for name, pane in self.panes.items()}

    def _context(self, snapshot: SceneSnapshot) -> Context:
        return Context(
            snapshot.scene,
            replace(snapshot.display, camera=carried(self._camera, self._framed, snapshot.scene)),
            state=first_state(self._view),
            notation=Notation.of(snapshot.scene),
            concealed=snapshot.display.concealed,
            withheld=snapshot.withheld,
            alone=self._alone,
            point_scale=self._figure.point_scale / self._figure.font_scale,
        )

    def _pictures(self, snapshot: SceneSnapshot) -> dict[str, Picture]:
        context = self._context(snapshot)
        context = replace(context, state=context.state.after(self.frame))
        pictures = {name: picture_of(self._view, self.frame, replace(context, pane=name)) for name in self._cells}
        if annotate := snapshot.annotate:
            return {name: annotate(name, picture, self.frame) for name, picture in pictures.items()}
        return pictures

    def _bare_frame(self, snapshot: SceneSnapshot) -> Any:
        """Return a frame with no results."""
        return self._view.load("job").Frame(request_of(self._view, self._context(snapshot), {}))

    def _lay_out_bare(self, snapshot: SceneSnapshot) -> None:
        """Place the panes without results, which gives the ranges that a job needs."""
        pictures = self._pictures(snapshot)
        self._lay_out(snapshot, {name: replace(each, marks=(), notice=None) for name, each in pictures.items()})

    def _lay_out(self, snapshot: SceneSnapshot, pictures: Mapping[str, Picture]) -> None:
        """Write the page's words and place the panes. A lone pane's title and legend are the page's."""
        figure, page, hidden = self._figure, self._page, snapshot.display.hidden
        stated = statement(snapshot.scene, self._view, pictures, snapshot.varied) if figure.settings else ""
        page.say(self._heading(snapshot, next(iter(pictures.values()))), stated)
        item = self._item = self._item or PlotItem()
        own = own_axes(figure, pictures)
        for name, rect in grid(page.cell(0), self._cells).items():
            picture = replace(pictures[name], title=snapshot.label) if self._compares else pictures[name]
            rows = self._rows[self._cells[name][0]]
            pane = FigurePane(picture, rect, rows, hidden, item, self.panes.get(name), own.get(name, OwnAxes()))
            self.panes[name] = pane
        if self._alone:
            gathered = page.keys if self._compares else []  # a comparison's legend serves all its cells
            page.keys = list({key.text: key for key in (*gathered, *pane.laid_out.keys)}.values())

    def _heading(self, snapshot: SceneSnapshot, first: Picture) -> Phrase:
        """Only the user's own title has formulas: a pane's may quote a file."""
        title = phrase(self._figure.title or "")
        if self._compares:
            return title
        if self._figure.title is None and self._alone:
            title = joined(as_name(first.title))
        return joined(*title, ": " if title and snapshot.label else "", snapshot.label)

    def _make_room(self) -> bool:
        """Give the words the rows that they need, and say whether they have more. Rows are never taken away."""
        page = self._page
        before = dict(self._rows), page.legend_rows
        width = page.text_width - _SPARE_WIDTH if self._spare else page.text_width
        page.legend_rows = max(page.legend_rows, legend.rows_for(page.keys, width))
        for name, pane in self.panes.items():
            row = self._cells[name][0]
            has, needs = self._rows[row], pane.rows_needed()
            self._rows[row] = LineCounts(
                has.title and max(has.title, needs.title),
                has.caption and max(has.caption, needs.caption + 1 if self._spare else needs.caption),
                0 if self._alone else max(has.legend, needs.legend),
            )
        return before != (self._rows, page.legend_rows)


def all_frames(view: View, request: Request, context: JobContext) -> Iterator[Any]:
    """Do all a view's work on one thread: its job, and then any trials that the requested panes show."""
    job = view.load("job")
    for frame in job.compute(request, context):
        yield frame
    shown = any(entry.trials and entry.name in request.viewports for entry in view.panes)
    if shown and view.trials and (order := Experiment(view.trials, job.plan_of).order_for(request.scene)):
        for trials in run_trials(order, context.cache.last("trials"), context):
            yield replace(frame, trials=context.cache.put("trials", None, trials))
