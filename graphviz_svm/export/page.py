"""A page has a heading, a cell for each value that is compared, and under those a legend and the model's settings."""

import math
from collections.abc import Mapping
from typing import Protocol

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QFont, QPainter

from graphviz_svm.export.figures import Figure, Size
from graphviz_svm.export.phrases import LEADING, SetPhrase
from graphviz_svm.export.wording import Phrase
from graphviz_svm.marks import roles
from graphviz_svm.marks.shapes import Key
from graphviz_svm.runtime.declaration import Cell
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.legend import ROW, paint_legend
from graphviz_svm.widgets.text import symbols

# A figure is laid out in screen pixels, over about this area, and then magnified. So it looks alike at every size.
_AREA_OF_ONE, _AREA_OF_TWO, _AREA_OF_ALL = 720 * 405, 928 * 522, 1152 * 648
# These leave room for a caption and a legend.
_LEAST_PANE, _LEAST_PAIR, _LEAST_GRID, _LEAST_CELL = Size(540, 280), Size(840, 320), Size(1080, 560), Size(280, 260)
_CELL_SHAPE = 1.15  # the best ratio of a cell's width to its height
_MARGIN, _INDENT, _GAP = 6, 7, 5
_HEADING, _STATEMENT = 15, 12  # the sizes of their type


class PageTemplate(Protocol):
    """A template paints around a figure, as a slide's title and text do."""

    @property
    def pictured(self) -> bool:
        """Return whether the figure is on the page. If not, it only gives the template its quantities."""

    def room(self, page: QRectF) -> QRectF:
        """Return the part of the page that is left to the figure."""

    def spoken(self, values: dict[str, float]) -> str:
        """Return its words, for someone who cannot see them."""

    def paint(self, painter: QPainter, page: QRectF, values: dict[str, float]) -> None:
        """`values` has the quantities of the figure's view."""


def lines_of(text: str, font: QFont, width: float) -> list[str]:
    """Break a text into lines. Only a word that is longer than a line is cut short."""
    return [symbols.elided(line, font, width) for line in symbols.wrapped(text, font, width) if line]


def paint_lines(painter: QPainter, corner: QPointF, lines: list[str], font: QFont, colour: str) -> None:
    """Write lines of plain text downwards from their top left corner."""
    painter.setFont(font)
    painter.setPen(theme.colour(colour))
    for row, line in enumerate(lines):
        symbols.write(painter, corner.x(), corner.y() + font.pixelSize() * (1 + LEADING * row), line)


def grid(room: QRectF, cells: Mapping[str, Cell]) -> dict[str, QRectF]:
    """Return each pane's rectangle, on whole pixels. The rows and columns that have a pane share the room equally."""
    across = _spans(room.left(), room.width(), [range(left, left + span) for _, left, _, span in cells.values()])
    down = _spans(room.top(), room.height(), [range(top, top + span) for top, _, span, _ in cells.values()])
    return {
        name: QRectF(QPointF(left, top), QPointF(right, bottom))
        for name, (left, right), (top, bottom) in zip(cells, across, down, strict=True)
    }


def _spans(start: float, length: float, tracks: list[range]) -> list[tuple[int, int]]:
    """Return the two ends of each range of rows, or of columns."""
    used = sorted(set().union(*tracks))
    step = (length + _GAP) / len(used)
    return [
        (round(start + step * used.index(each[0])), round(start + step * (used.index(each[-1]) + 1)) - _GAP)
        for each in tracks
    ]


def _columns(size: Size, cells: int) -> int:
    """Return the number of columns that gives the largest pictures."""
    return max(
        range(1, cells + 1),
        key=lambda columns: min(size.width / columns / _CELL_SHAPE, size.height / math.ceil(cells / columns)),
    )


class Page:
    def __init__(self, figure: Figure, panes: int, cells: int, template: PageTemplate | None = None) -> None:
        size = figure.size
        self._columns = _columns(size, cells)
        self._rows = math.ceil(cells / self._columns)
        area: float = {1: _AREA_OF_ONE, 2: _AREA_OF_TWO}.get(panes, _AREA_OF_ALL)
        least = {1: _LEAST_PANE, 2: _LEAST_PAIR}.get(panes, _LEAST_GRID)
        if cells > 1:
            area, least = 0.6 * cells * area, Size(_LEAST_CELL.width * self._columns, _LEAST_CELL.height * self._rows)
        self.scale = min(math.sqrt(size.width * size.height / area), size.width / least[0], size.height / least[1])
        self.scale *= figure.font_scale
        self.rect = QRectF(0, 0, round(size.width / self.scale), round(size.height / self.scale))
        self._room = (template.room(self.rect) if template else self.rect).marginsRemoved(QMarginsF(*[_MARGIN] * 4))
        self.text_width = self._room.width() - 2 * _INDENT
        self.keys: list[Key] = []
        self.legend_rows = 0
        self._heights = 0, 0
        """The heading and the statement have so much room. It never shrinks, so a series has one layout."""
        self.say((), "")

    def say(self, heading: Phrase, statement: str) -> None:
        self._heading = SetPhrase(heading, self.text_width, _HEADING, bold=True)
        self._statement = SetPhrase((statement,), self.text_width, _STATEMENT)
        self._heights = max(self._heights[0], self._heading.height), max(self._heights[1], self._statement.height)

    @property
    def _body(self) -> QRectF:
        above, below = self._heights
        return self._room.adjusted(0, above, 0, -below - self.legend_rows * ROW)

    def cell(self, index: int) -> QRectF:
        """Return the place of the panes. All cells have one size, and lie on whole pixels."""
        body, (row, column) = self._body, divmod(index, self._columns)
        width, height = body.width() // self._columns, body.height() // self._rows
        return QRectF(body.left() + column * width, body.top() + row * height, width, height)

    def paint(self, painter: QPainter) -> None:
        """Paint all but the cells."""
        left = self._room.left() + _INDENT
        legend = QRectF(left, self._body.bottom(), self.text_width, self.legend_rows * ROW)
        self._heading.paint(painter, QPointF(left, self._room.top()), roles.INK)
        if self.keys:
            paint_legend(painter, legend, self.keys, whole=True)
        self._statement.paint(painter, QPointF(left, legend.bottom() + 3), roles.MUTED)
