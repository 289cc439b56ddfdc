"""A legend is a row of keys, or a few rows, under a plot."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from graphviz_svm.marks import roles
from graphviz_svm.marks.shapes import Key
from graphviz_svm.marks.styles import Marker, Stroke, Style
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.accessible_role import set_role
from graphviz_svm.widgets.canvas.painting import paint_markers, paint_path, paint_text
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.words import ReadingPace

ROW = 15
"""This is the least height of a row, in pixels."""
_LONGEST_NAME, _SHORTEST_NAME = 170, 40
_LEAST_GAP, _GAP = 7, 14


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[Key] = ()
        self._zoom = 1.0
        self._pace = ReadingPace(self)
        self.magnify(1, 1)
        set_role(self, QAccessible.Role.StaticText)

    def show_keys(self, keys: Sequence[Key]) -> None:
        if keys != self.keys:
            self.keys = keys
            self.setAccessibleName(f"Legend: {'; '.join(key.text for key in keys)}" if keys else "")
            self._pace.ask()

    def magnify(self, zoom: float, rows: int) -> None:
        self._zoom = zoom
        self.setFixedHeight(round(height(rows) * zoom))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.scale(self._zoom, self._zoom)
            paint_legend(painter, QRectF(4, 0, self.width() / self._zoom - 4, self.height() / self._zoom), self.keys)


def height(rows: int) -> int:
    return ROW * rows + 3 if rows else 0


def rows_for(keys: Sequence[Key], width: float) -> int:
    """Return the rows that a `whole` legend needs. Up to three, a row is added before the type is made small."""
    texts = tuple(key.text for key in keys)
    for rows in range(1, len(keys)):
        size, entries = lay_out(texts, _samples(keys), width, rows, whole=True)
        if tuple(entry.text for entry in entries) == texts and (size > 10 or rows > 3):
            return rows
    return len(keys)


def _samples(keys: Sequence[Key]) -> tuple[int, ...]:
    return tuple(14 if isinstance(key.style, Stroke) else 11 for key in keys)


def paint_legend(painter: QPainter, rect: QRectF, keys: Sequence[Key], whole: bool = False) -> None:
    """Paint a legend across a rectangle, in as many rows as that has room for. If `whole`, a name may fill a row."""
    samples, rows = _samples(keys), max(1, int(rect.height() // ROW))
    size, entries = lay_out(tuple(key.text for key in keys), samples, rect.width(), rows, whole)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.setFont(theme.font(size))
    for key, room, (left, row, text) in zip(keys, samples, entries, strict=True):
        middle = rect.top() + (row + 0.5) * rect.height() / rows
        _paint_sample(painter, key.style, QRectF(rect.left() + left, middle - 5, room, 10))
        paint_text(painter, rect.left() + left + room + 4, middle, text, roles.INK)


def _paint_sample(painter: QPainter, style: Style, rect: QRectF) -> None:
    x, y = rect.center().x(), rect.center().y()
    if isinstance(style, Stroke):
        short = style._replace(dashes=tuple(max(1.5, 0.6 * dash) for dash in style.dashes))
        paint_path(painter, np.array([[rect.left(), y], [rect.right(), y]]), short)
    elif isinstance(style, Marker):
        paint_markers(
            painter, np.array([[x, y]]), style._replace(radius=min(style.radius, 5), width=min(style.width, 2))
        )
    else:
        painter.fillRect(rect, theme.colour(style.colour, style.opacity))
        painter.setPen(theme.colour(roles.MUTED, 0.35))  # a faint wash would not show
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect.adjusted(0.5, 0.5, -0.5, -0.5))


class LegendEntry(NamedTuple):
    left: float
    row: int
    text: str


@lru_cache(maxsize=64)
def lay_out(
    texts: tuple[str, ...], samples: tuple[int, ...], width: float, rows: int, whole: bool = False
) -> tuple[int, list[LegendEntry]]:
    """Return the size of the type, and the entries, given the widths of their samples.

    Where room is short the type gets smaller, and then the longest names shorter.
    """
    cuts = [(10, longest) for longest in range(_LONGEST_NAME - 8, _SHORTEST_NAME, -8)]
    uncut = math.inf if whole else _LONGEST_NAME
    for size, longest in [(12, uncut), (11, uncut), (10, uncut), *cuts]:
        font = theme.font(size)
        shown = [symbols.elided(text, font, longest) for text in texts]
        widths = [sample + 4 + symbols.width(text, font) for sample, text in zip(samples, shown, strict=True)]
        lines = _lines(widths, width, rows)
        if all(sum(line) + _LEAST_GAP * len(line) <= width for line in lines):
            break
    entries: list[LegendEntry] = []
    for row, line in enumerate(lines):
        left = 2.0
        for each in line:
            entries.append(LegendEntry(left, row, shown[len(entries)]))
            left += each + min(_GAP, (width - sum(line)) / len(line))
    return size, entries


def _lines(widths: list[float], room: float, rows: int) -> list[list[float]]:
    """Break the widths into rows. The last row takes all that is left."""
    lines: list[list[float]] = [[]]
    for each in widths:
        if len(lines) < rows and lines[-1] and sum(lines[-1]) + each + _LEAST_GAP * (len(lines[-1]) + 1) > room:
            lines.append([])
        lines[-1].append(each)
    return lines
