"""Icons are drawn in the theme's colours, at whatever size and density they are asked for."""

from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from graphviz_svm.marks.roles import CLASS_INK, INK, PALETTE, PAPER, YOURS
from graphviz_svm.paths import resource
from graphviz_svm.widgets.theme.current import look

_DISABLED = 0.35
_INKS = INK, PAPER, YOURS, *CLASS_INK.values()
"""The icons' files have the light values of these roles, so that any editor shows them."""


@lru_cache(maxsize=256)
def _picture(name: str, side: int, disabled: bool, dark: bool) -> QPixmap:
    drawing = resource("icons", f"{name}.svg").read_text("utf-8")
    for ink in _INKS:
        drawing = drawing.replace(PALETTE[ink][False], PALETTE[ink][dark])
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setOpacity(_DISABLED if disabled else 1)
        renderer = QSvgRenderer(QByteArray(drawing.encode()))
        renderer.render(painter, QRectF(picture.rect()))
    return picture


class _Engine(QIconEngine):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def clone(self) -> QIconEngine:
        return _Engine(self._name)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        side = max(1, min(size.width(), size.height()))
        return _picture(self._name, side, mode == QIcon.Mode.Disabled, look().dark)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))


@cache
def icon(name: str) -> QIcon:
    """The program's own icon is the same in both themes."""
    return QIcon(str(resource("icons", "app.svg"))) if name == "app" else QIcon(_Engine(name))
