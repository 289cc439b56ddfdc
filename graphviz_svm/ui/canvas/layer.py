"""A rectangle of a plot that functions paint: a picture that is kept, and over it what follows the mouse."""

import math
import sys
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from graphviz_svm.model.box import Box
from graphviz_svm.ui import theme
from graphviz_svm.ui.canvas.easel import Easel, Kept
from graphviz_svm.ui.canvas.mapping import Mapping

Draw = Callable[[Easel], None]


class Layer(QWidget):
    """An opaque widget, not an item of pyqtgraph's scene: a new frame then repaints neither the axes nor the pane."""

    def __init__(self, parent: QWidget, draw: Draw, draw_over: Draw | None = None) -> None:
        super().__init__(parent)
        self.draw, self._draw_over = draw, draw_over
        self.mapping = Mapping(Box(0, 0, 1, 1), 1, 1)
        self._picture, self._kept, self._stale = QPixmap(), Kept(), True
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def place(self, corner: QPoint, mapping: Mapping) -> None:
        if mapping != self.mapping or corner != self.pos():
            self.mapping = mapping
            self.setGeometry(corner.x(), corner.y(), math.ceil(mapping.width), math.ceil(mapping.height))
            self.forget()

    def redraw(self) -> None:
        """The picture has changed. `update` repaints only what lies over it."""
        self._stale = True
        self.update()

    def forget(self) -> None:
        """Draw every part afresh."""
        self._kept.clear()
        self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        # An exception must not pass through Qt's painting code, which it would leave half done.
        try:
            self._paint()
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    def _paint(self) -> None:
        ratio = self.devicePixelRatioF()
        size = math.ceil(self.width() * ratio), math.ceil(self.height() * ratio)
        if self._picture.size().toTuple() != size or self._picture.devicePixelRatio() != ratio:
            self._picture, self._stale = QPixmap(*size), True
            self._picture.setDevicePixelRatio(ratio)
            self._kept.clear()
        if self._stale:
            self._stale = False
            self._picture.fill(theme.colour(theme.PAPER))
            with QPainter(self._picture) as painter:
                self.draw(Easel(painter, self.mapping, ratio, self._kept))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self._draw_over is not None:
                self._draw_over(Easel(painter, self.mapping, ratio))
