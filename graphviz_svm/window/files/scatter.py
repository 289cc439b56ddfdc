"""The import dialog shows the chosen points in this picture. Each axis fills the frame, whatever its units."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from graphviz_svm.files.tables import Dataset, MulticlassDataset
from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Dots, Key
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.accessible_role import set_role
from graphviz_svm.widgets.canvas.legend import paint_legend
from graphviz_svm.widgets.canvas.painting import paint_shapes

_ROW = 20  # pixels, of each line of text above and below the points
_VIEW = Box(-0.05, -0.06, 1.05, 1.06)


def _shares(values: Floats) -> Floats:
    """Scale the values to run from 0 to 1. Halving keeps the range of the largest doubles finite."""
    halves = values / 2
    extent = np.ptp(halves)
    return (halves - halves.min()) / extent if extent else np.full(len(values), 0.5)


def _caption(arrow: str, name: str, values: Floats) -> str:
    low, high = float(values.min()), float(values.max())
    digits = digits_for(max(abs(low), abs(high)), high / 2 - low / 2)
    return f"{arrow} {as_name(name, 40)}: {show(low, digits)} to {show(high, digits)}"


class ScatterPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.data: Dataset | None = None
        self.every: MulticlassDataset | None = None
        self.setAccessibleName("Preview of the points")
        self.setMinimumSize(300, 190)
        set_role(self, QAccessible.Role.Graphic)

    def sizeHint(self) -> QSize:
        return QSize(440, 270)

    def show_data(self, data: Dataset | None, every: MulticlassDataset | None = None) -> None:
        """Show the points of `every` class if there are more than two, and otherwise the two sides of `data`."""
        self.data, self.every = data, every
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colour(roles.RULE))
            painter.setBrush(theme.colour(roles.PAPER))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            if self.data is None:
                painter.setPen(theme.colour(roles.MUTED))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "No points to show")
            else:
                self._draw(painter, self.every or self.data)

    def _draw(self, painter: QPainter, data: Dataset | MulticlassDataset) -> None:
        width, height, flat = self.width() - 12, self.height() - 3 * _ROW - 4, data.X.shape[1] == 1
        painter.translate(6, 2)
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour(roles.MUTED))
        upright = Qt.AlignmentFlag.AlignVCenter
        across = _caption("→", data.axis_names[0], data.X[:, 0])
        painter.drawText(QRectF(0, _ROW + height, width, _ROW), Qt.AlignmentFlag.AlignRight | upright, across)
        if not flat:
            painter.drawText(QRectF(0, 0, width, _ROW), upright, _caption("↑", data.axis_names[1], data.X[:, 1]))

        painter.translate(0, _ROW)
        mapping = Mapping(_VIEW, width, height)
        # On a number line each class has its own level, so that neither hides the other.
        classes = (data.y > 0).astype(np.intp) if isinstance(data, Dataset) else data.classes
        levels = 0.5 + 0.14 * (classes - (len(data.class_names) - 1) / 2)
        places = np.c_[_shares(data.X[:, 0]), levels if flat else _shares(data.X[:, 1])]
        radius, keys = min(4.0, roles.point_radius(len(places))), []
        for number, name in enumerate(data.class_names):
            members = places[classes == number]
            paint_shapes(painter, mapping, [Dots(members, roles.own_point(number, radius))], self.devicePixelRatioF())
            keys.append(Key(roles.own_point(number), f"{as_name(name, 20)} ({len(members):,})"))
        paint_legend(painter, QRectF(0, height + _ROW, width, _ROW), keys)
