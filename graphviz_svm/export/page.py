"""A page has a heading, a cell for each value that is compared, and under those a legend and the model's settings."""

import math
from typing import Protocol

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from graphviz_svm.export.order import Size
from graphviz_svm.export.painting import LEADING, paint_keys, paint_lines
from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import symbols
from graphviz_svm.widgets.canvas.easel import Key
from graphviz_svm.widgets.canvas.legend import ROW

# A figure is laid out in screen pixels, over about this area, and then magnified. So it looks alike at every size.
_AREA_OF_ONE, _AREA_OF_TWO, _AREA_OF_ALL = 720 * 405, 928 * 522, 1152 * 648
# These leave room for a caption and a legend.
_LEAST_PANE, _LEAST_PAIR, _LEAST_CELL = Size(540, 280), Size(840, 320), Size(280, 260)
_CELL_SHAPE = 1.15  # the best ratio of a cell's width to its height
_MARGIN, _INDENT = 6, 7
_HEADING, _STATEMENT = 15, 12  # the sizes of their type


class Surround(Protocol):
    """It paints around a figure, as a slide's title and text do."""

    def room(self, page: QRectF) -> QRectF:
        """Return the part of the page that is left to the figure."""

    def paint(self, painter: QPainter, page: QRectF, values: dict[str, float]) -> None:
        """`values` has the quantities of the figure's view."""


def _columns(size: Size, cells: int) -> int:
    """Return the number of columns that gives the largest pictures."""
    return max(
        range(1, cells + 1),
        key=lambda columns: min(size.width / columns / _CELL_SHAPE, size.height / math.ceil(cells / columns)),
    )


class Page:
    def __init__(self, size: Size, panes: int, cells: int, surround: Surround | None = None) -> None:
        self._columns = _columns(size, cells)
        self._rows = math.ceil(cells / self._columns)
        area: float = {1: _AREA_OF_ONE, 2: _AREA_OF_TWO}.get(panes, _AREA_OF_ALL)
        least = _LEAST_PAIR if panes == 2 else Size(*(side * (1 + (panes > 1)) for side in _LEAST_PANE))
        if cells > 1:
            area, least = 0.6 * cells * area, Size(_LEAST_CELL.width * self._columns, _LEAST_CELL.height * self._rows)
        self.scale = min(math.sqrt(size.width * size.height / area), size.width / least[0], size.height / least[1])
        self.rect = QRectF(0, 0, round(size.width / self.scale), round(size.height / self.scale))
        self._room = (surround.room(self.rect) if surround else self.rect).marginsRemoved(QMarginsF(*[_MARGIN] * 4))
        self.text_width = self._room.width() - 2 * _INDENT
        self.keys: list[Key] = []
        self.legend_rows = 0
        self._heading: list[str] = []
        self._statement: list[str] = []
        self._lines = 0, 0
        """The heading and the statement have room for so many lines. It never shrinks, so a series has one layout."""

    def say(self, heading: str, statement: str) -> None:
        self._heading, self._statement = (
            [symbols.elided(line, font, self.text_width) for line in symbols.wrapped(text, font, self.text_width)]
            * bool(text)
            for text, font in ((heading, theme.font(_HEADING, True)), (statement, theme.font(_STATEMENT)))
        )
        self._lines = max(self._lines[0], len(self._heading)), max(self._lines[1], len(self._statement))

    @property
    def _body(self) -> QRectF:
        above, below = self._lines[0] * _HEADING * LEADING, self._lines[1] * _STATEMENT * LEADING
        return self._room.adjusted(
            0, round(above + 3 * bool(above)), 0, -round(below + 3 * bool(below) + self.legend_rows * ROW)
        )

    def cell(self, index: int) -> QRectF:
        """Return the place of the panes. All cells have one size, and lie on whole pixels."""
        body, (row, column) = self._body, divmod(index, self._columns)
        width, height = body.width() // self._columns, body.height() // self._rows
        return QRectF(body.left() + column * width, body.top() + row * height, width, height)

    def paint(self, painter: QPainter) -> None:
        """Paint all but the cells."""
        left = self._room.left() + _INDENT
        legend = QRectF(left, self._body.bottom(), self.text_width, self.legend_rows * ROW)
        paint_lines(painter, QPointF(left, self._room.top()), self._heading, theme.font(_HEADING, True), roles.INK)
        if self.keys:
            paint_keys(painter, legend, self.keys)
        paint_lines(painter, QPointF(left, legend.bottom() + 3), self._statement, theme.font(_STATEMENT), roles.MUTED)
