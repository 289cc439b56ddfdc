"""A figure gets a view of its own, which is laid out at the figure's size and never put on a screen."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtWidgets import QLayout, QWidget

from graphviz_svm.export.order import Figure, Subject
from graphviz_svm.export.page import Page, Surround
from graphviz_svm.export.painting import keys_of, paint_pane, rows_for, within
from graphviz_svm.export.statement import statement
from graphviz_svm.export.surfaces import Pdf, Surface, surface_for
from graphviz_svm.marks import roles
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.names import as_name
from graphviz_svm.views import view_of
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.drawn_layers import drawn_layers
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.view import PaneView, make_view
from graphviz_svm.widgets.workspace import Workspace

_MOST_ROWS = 5  # of a caption


class Stage:
    """Every method belongs on the interface thread. One stage serves one figure after another.

    A figure has the light look, whatever the window has.
    """

    _view: PaneView[Any]

    def __init__(self) -> None:
        self._holder: QWidget | None = None
        self._surface: Surface | None = None

    @property
    def panes(self) -> dict[str, Pane[Any]]:
        """Return the panes that the figure shows."""
        return {name: pane for name, pane in self._view.panes.items() if pane.isVisible()} if self._holder else {}

    @theme.on_paper()
    def set_up(self, subject: Subject, figure: Figure, cells: int = 1, surround: Surround | None = None) -> None:
        """The same pane will be painted in so many `cells`."""
        self._drop_view()
        self._figure, self._title, self._surround = figure, figure.title or subject.scene.title, surround
        self._holder = holder = QWidget()
        holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        holder.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        holder.setUpdatesEnabled(False)
        workspace = Workspace(Document(subject.scene, holder), holder)
        workspace.details, workspace.hidden = subject.details, subject.hidden
        workspace.teaching = True  # the view's question is not above a figure
        if subject.camera is not None:
            workspace.look_at(subject.camera)
        view = self._view = make_view(workspace, view_of(figure.view))
        view.live, view.magnified = False, True  # the words get the rows that they need here, not those of a screen
        view.setParent(holder)
        view.show_more(subject.more)
        view.show_only(figure.panes or None)
        view.enlarge(figure.lone_pane)
        self._page = Page(figure.size, len(view.shown), cells, surround)
        view.setFixedSize(self._page.rect.size().toSize())
        holder.show()  # only a visible widget is laid out
        self._alone, self._compares, self._frozen = len(self.panes) == 1, cells > 1, False
        self._rows: dict[int, tuple[int, int]] = {}
        """The captions and the legends in each row of the grid have so many rows."""
        for pane in self.panes.values():
            pane.arrange(1, below=False)
            pane.conceal(subject.concealed)
            pane.controls.hide()
            pane.enlarge.hide()
            pane.title.setVisible(self._compares or (not self._alone and figure.title != ""))
            pane.caption.setVisible(figure.caption)
            pane.plot.setMinimumSize(1, 1)
            pane.plot.magnify(1, int(not self._alone))
        self._page.legend_rows = int(self._alone and "legend" not in subject.hidden)
        self._write(subject)
        self._lay_out()

    def _lay_out(self) -> None:
        cell, page = self._page.cell(0), self._page.rect
        margins = cell.left(), cell.top(), page.right() - cell.right(), page.bottom() - cell.bottom()
        self._view.grid.setContentsMargins(*map(round, margins))
        self._view.grid.activate()
        for pane in self.panes.values():
            cast(QLayout, pane.layout()).activate()
            pane.lay_out()

    @theme.on_paper()
    def job(self, subject: Subject, sweeps: bool) -> Callable[[JobContext], Iterator[Any]]:
        """Return a function that computes the subject's frames."""
        view = self._view
        view.workspace.document.show(subject.scene)
        view.workspace.set_morph(subject.morph)
        view.workspace.set_offsets(subject.offsets)
        request = view.request()
        if sweeps:  # a sweep is planned from the objective's curve, whether or not that is in the figure
            request = replace(request, viewports={"objective": None, **request.viewports})
        return partial(view.compute, request)

    @theme.on_paper()
    def show(self, subject: Subject, frame: Any) -> bool:
        """Show the frame. Return False if a pane now has another range, and so needs new results."""
        before = [pane.mapping for pane in self.panes.values()]
        self._view.show_frame(frame)
        self._write(subject)
        if not self._frozen:
            self._make_room()
        # In an animation another row must not come half-way.
        self._frozen = self._figure.format == "gif"
        self._lay_out()
        return before == [pane.mapping for pane in self.panes.values()]

    def _write(self, subject: Subject) -> None:
        """Give the page its words. A comparison's legend gathers the entries of all its cells."""
        figure, page, first = self._figure, self._page, next(iter(self.panes.values()))
        title = as_name(
            first.title.text * (self._alone and not self._compares) if figure.title is None else figure.title
        )
        if self._compares:
            first.title.say(subject.label)
        stated = statement(subject.scene, self._view.declaration, self.panes, subject.varied) * figure.settings
        page.say(title if self._compares else ": ".join(filter(None, (title, subject.label))), stated)
        if self._alone:
            keys = [*page.keys * self._compares, *keys_of(first, True)]
            page.keys = list({key.text: key for key in keys}.values())

    def _make_room(self) -> None:
        """Give the captions and the legends the rows that they need, alike for the panes that stand side by side."""
        spare, page = int(self._figure.format == "gif"), self._page
        page.legend_rows = max(page.legend_rows, rows_for(page.keys, page.text_width - 160 * spare))
        for name, pane in self.panes.items():
            row = self._view.cells[name][0]
            caption, legend = self._rows.get(row, (1, 0))
            pane.caption.magnify(1, caption)
            while pane.caption.clipped and caption < _MOST_ROWS:
                pane.caption.magnify(1, caption := caption + 1)
            keys = [] if self._alone else keys_of(pane, False)
            self._rows[row] = caption, max(legend, rows_for(keys, pane.plot.area.right()))
        for name, pane in self.panes.items():
            caption, legend = self._rows[self._view.cells[name][0]]
            pane.caption.magnify(1, caption + spare)
            pane.plot.magnify(1, legend)

    @theme.on_paper()
    def layers(self) -> list[str]:
        """Return the layers that the panes have, whether or not they are hidden."""
        return drawn_layers(self.panes.values())

    def pictures(self) -> list[QRect]:
        """Return where the plotting areas are, in the file's pixels."""
        areas = (pane.plot.area.translated(pane.pos() + pane.plot.pos()) for pane in self.panes.values())
        return [QRectF(area.topLeft() * self._page.scale, area.size() * self._page.scale).toRect() for area in areas]

    @theme.on_paper()
    def begin(self, document: str | None = None, first: bool = True) -> Surface:
        """Start on an empty surface, or on the next page of a PDF. `document` is the title of one with many pages."""
        if not first and isinstance(self._surface, Pdf):
            self._surface.new_page()
        else:
            self.end()
            self._surface = surface_for(self._figure.format, self._figure.size, document or self._title)
        painter = self._surface.painter
        painter.fillRect(QRectF(0, 0, *self._figure.size), theme.colour(roles.PAPER))
        painter.scale(self._page.scale, self._page.scale)
        self._page.paint(painter)
        if self._surround:
            self._surround.paint(painter, self._page.rect, self._view.declaration.measure(self._view.frame))
        return self._surface

    @theme.on_paper()
    def paint(self, name: str, cell: int = 0) -> None:
        assert self._surface is not None
        shifted = self._page.rect.translated(self._page.cell(cell).topLeft() - self._page.cell(0).topLeft())
        with within(self._surface.painter, shifted):
            paint_pane(self._surface, self.panes[name], self._alone)

    def end(self) -> None:
        if self._surface is not None:
            self._surface.end()
        self._surface = None

    def clear(self) -> None:
        self.end()
        self._drop_view()

    def _drop_view(self) -> None:
        if self._holder is not None:
            self._view.shut_down()
            self._holder.hide()
            self._holder.deleteLater()
        self._holder = None
