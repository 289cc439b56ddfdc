"""A ring shows the keyboard's focus on the widgets that draw none of their own."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.widgets import theme

_WIDTH = 2


class Ring(QWidget):
    """The focus ring is cut to its own outline, so that what it surrounds is repainted without it."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self._around = around
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def set_shown(self, shown: bool) -> None:
        if shown:
            self._around.installEventFilter(self)
            self._fit()
            self.raise_()
        else:
            self._around.removeEventFilter(self)
        self.setVisible(shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(Stroke(roles.ACCENT, _WIDTH)))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)

    def _fit(self) -> None:
        whole, edge = self._around.rect(), _WIDTH + 1
        self.setGeometry(whole)
        self.setMask(QRegion(whole) - QRegion(whole.adjusted(edge, edge, -edge, -edge)))
