"""Titles and captions are set in a given number of rows, on the screen and in figures alike."""

from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainter

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols

_SHRINK = 2  # pixels by which the type may get smaller, so that a text fits


class Typesetting(NamedTuple):
    pixels: int
    """The size of the type, before it is magnified by `zoom`."""
    bold: bool = False
    rows: int = 1
    zoom: float = 1.0

    @property
    def height(self) -> int:
        return round(((self.pixels + 2) * self.rows + 4) * self.zoom) if self.rows else 0

    def rows_for(self, text: str, room: float) -> int:
        """Return the fewest rows of this width that hold the whole text."""
        return len(symbols.wrapped(text, theme.font(self._sizes[-1], self.bold), room))

    def lines(self, text: str, room: float) -> tuple[QFont, list[str]]:
        """Return the type, a little smaller if that makes the text fit, and the lines."""
        for pixels in self._sizes:
            font = theme.font(pixels, self.bold)
            if symbols.width(text, font) <= room:
                return font, [text]
            lines = symbols.wrapped(text, font, room) if self.rows > 1 else [text]
            if 1 < len(lines) <= self.rows:
                break
        whole, rest = lines[: self.rows - 1], " ".join(lines[self.rows - 1 :])
        return font, [symbols.elided(line, font, room) for line in (*whole, rest) if line]

    def paint(self, painter: QPainter, corner: QPointF, room: float, text: str, colour: str) -> None:
        """Write the text from its top left corner. With no rows, nothing is written."""
        if not self.rows:
            return
        font, lines = self.lines(text, room)
        painter.setFont(font)
        painter.setPen(theme.colour(colour))
        metrics, step = painter.fontMetrics(), (self.pixels + 2) * self.zoom
        baseline = corner.y() + (self.height - step * (self.rows - 1) + metrics.ascent() - metrics.descent()) / 2
        for row, line in enumerate(lines):
            symbols.write(painter, corner.x(), round(baseline + row * step), line)

    @property
    def _sizes(self) -> range:
        return range(round(self.pixels * self.zoom), round((self.pixels - _SHRINK) * self.zoom) - 1, -1)


TITLE, CAPTION = Typesetting(14, bold=True), Typesetting(13)
