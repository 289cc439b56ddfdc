"""Panes of a figure's own, laid out at its size and never put on a screen."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.explore import Frame, Request
from graphviz_svm.runtime.export.order import WHOLE_VIEW, Figure, Size, Subject
from graphviz_svm.scene.file import PANES
from graphviz_svm.ui import theme
from graphviz_svm.ui.explore.line_pane import LinePane
from graphviz_svm.ui.explore.objective_pane import ObjectivePane
from graphviz_svm.ui.explore.sheet_pane import SheetPane
from graphviz_svm.ui.explore.svm_pane import SvmPane
from graphviz_svm.ui.export.painting import paint_pane
from graphviz_svm.ui.export.surfaces import Surface, surface_for
from graphviz_svm.ui.workspace import Workspace

_AnyPane = LinePane | SheetPane | SvmPane | ObjectivePane
_KINDS: dict[str, type[_AnyPane]] = dict(zip(PANES, (LinePane, SheetPane, SvmPane, ObjectivePane), strict=True))

# A figure is laid out in screen pixels, over about this area, and then magnified. So it looks alike at every size.
_AREA_OF_ONE, _AREA_OF_FOUR = 720 * 405, 1152 * 648
_LEAST_PANE = Size(540, 280)  # room for a caption and a legend
_MARGIN = 6


def _magnification(size: Size, across: int) -> float:
    """For `across` × `across` panes."""
    by_area = math.sqrt(size.width * size.height / (_AREA_OF_ONE if across == 1 else _AREA_OF_FOUR))
    return min(by_area, size.width / (across * _LEAST_PANE.width), size.height / (across * _LEAST_PANE.height))


class Stage:
    """Every method belongs on the interface thread. One stage serves one figure after another."""

    def __init__(self) -> None:
        self.panes: dict[str, _AnyPane] = {}
        self._holder: QWidget | None = None
        self._surface: Surface | None = None

    def set_up(self, subject: Subject, figure: Figure) -> None:
        self.clear()
        self._figure, self._title = figure, subject.scene.title
        self._holder = holder = QWidget()
        holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        holder.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        holder.setUpdatesEnabled(False)
        workspace = Workspace(Document(subject.scene, holder), holder)
        if subject.camera is not None:
            workspace.look_at(subject.camera)
        names, across = (PANES, 2) if figure.view == WHOLE_VIEW else ((figure.view,), 1)
        self._scale = _magnification(figure.size, across)
        width, height = (round(side / self._scale - _MARGIN) // across for side in figure.size)
        for index, name in enumerate(names):
            row, column = divmod(index, across)
            pane = self.panes[name] = _KINDS[name](workspace)
            pane.setParent(holder)
            pane.setGeometry(_MARGIN + column * width, _MARGIN + row * height, width - _MARGIN, height - _MARGIN)
        holder.show()  # only a visible widget is laid out
        for pane in self.panes.values():
            pane.plot.settle()
            pane.lay_out()

    def request(self, subject: Subject, wants_curve: bool = False) -> Request:
        """What the panes need in order to show this."""
        sheet, svm = (self.panes.get(name) for name in ("sheet", "svm"))
        return Request(
            subject.scene,
            sheet_view=sheet.viewport if isinstance(sheet, SheetPane) else None,
            svm_view=svm.viewport if isinstance(svm, SvmPane) else None,
            wants_curve=wants_curve or "objective" in self.panes,
            offsets=subject.offsets,
            morph=subject.morph,
        )

    def begin(self, frame: Frame) -> Surface:
        """Give the panes a frame, and start on an empty surface."""
        for pane in self.panes.values():
            if isinstance(pane, ObjectivePane):
                pane.offsets = frame.request.offsets
            pane.show_frame(frame, False)
        self._surface = surface = surface_for(self._figure.format, self._figure.size, self._title)
        surface.painter.fillRect(QRectF(0, 0, *self._figure.size), theme.colour(theme.PAPER))
        surface.painter.scale(self._scale, self._scale)
        return surface

    def paint(self, name: str) -> None:
        assert self._surface is not None
        pane = self.panes[name]
        paint_pane(self._surface, pane, pane.frame.fixed.field if pane.frame.fixed else None, len(self.panes) == 1)

    def end(self) -> None:
        if self._surface is not None:
            self._surface.end()
        self._surface = None

    def clear(self) -> None:
        self.end()
        if self._holder is not None:
            self._holder.hide()
            self._holder.deleteLater()
        self._holder, self.panes = None, {}
