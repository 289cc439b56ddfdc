"""Icons are drawn in the theme's colours, at whatever size and density they are asked for."""

import re
from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.roles import CLASS_INK, INK, PALETTE, PAPER, YOURS
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.paths import resource
from graphviz_svm.scene.scene import BOTH_CLASSES
from graphviz_svm.widgets.theme.current import look

_DISABLED = 0.35
_INKS = INK, PAPER, YOURS, *CLASS_INK.values()
"""The icons' files have the light values of these roles, so that any editor shows them."""


@lru_cache(maxsize=256)
def _picture(name: str, side: int, disabled: bool, palette: Palette) -> QPixmap:
    drawing = resource("icons", f"{name}.svg").read_text("utf-8")
    painted = {PALETTE[ink][False]: PALETTE[palette.role(ink)][palette.dark] for ink in _INKS}
    drawing = re.sub("|".join(painted), lambda found: painted[found[0]], drawing)
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setOpacity(_DISABLED if disabled else 1)
        renderer = QSvgRenderer(QByteArray(drawing.encode()))
        renderer.render(painter, QRectF(picture.rect()))
    return picture


class _Engine(QIconEngine):
    def __init__(self, name: str, sides: Pairing) -> None:
        super().__init__()
        self._name, self._sides = name, sides

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._sides)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        side = max(1, min(size.width(), size.height()))
        return _picture(self._name, side, mode == QIcon.Mode.Disabled, Palette(look().dark, self._sides))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))


@cache
def icon(name: str, sides: Pairing = BOTH_CLASSES) -> QIcon:
    """An icon of points has the colours of these sides. The program's own icon is the same in both themes."""
    return QIcon(str(resource("icons", "app.svg"))) if name == "app" else QIcon(_Engine(name, sides))
