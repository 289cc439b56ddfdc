"""A phrase of words and formulas is broken into lines and painted."""

import re

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from graphviz_svm.export.wording import Phrase, joined
from graphviz_svm.files.formulas import Formula
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.formulas import FORMULA_SCALE, paint_formula

LEADING = 1.3
"""Lines of text are this many times the size of their type apart."""


class SetPhrase:
    """A phrase in lines of a given width. A line with a tall formula is taller."""

    def __init__(self, words: Phrase, room: float, pixels: int, bold: bool = False) -> None:
        self._room, self._pixels, self._bold = max(room, 1), pixels, bold
        self._lines: list[Phrase] = []
        for word in _words(words):
            if self._lines and self._width(longer := joined(*self._lines[-1], " ", *word)) <= room:
                self._lines[-1] = longer
            else:
                self._lines.append(word)

    @property
    def height(self) -> int:
        return round(sum(sum(self._reach(line)) for line in self._lines) + 3) if self._lines else 0

    def paint(self, painter: QPainter, corner: QPointF, colour: str, centred: bool = False) -> None:
        """Write it from its top left corner. Only a word that is longer than a line is cut short."""
        top = corner.y()
        for line in self._lines:
            above, below = self._reach(line)
            left = corner.x() + (max(0, self._room - self._width(line)) / 2 if centred else 0)
            for piece in line:
                if isinstance(piece, str):
                    painter.setFont(font := theme.font(self._pixels, self._bold))
                    painter.setPen(theme.colour(colour))
                    shown = symbols.elided(piece, font, corner.x() + self._room - left + 1)
                    symbols.write(painter, left, top + above, shown)
                else:
                    em = self._em(piece)
                    box = QRectF(0, -piece.ascent * em, piece.width * em, (piece.ascent + piece.descent) * em)
                    paint_formula(painter, piece, box.translated(left, top + above), theme.colour(colour))
                left += self._width((piece,))
            top += above + below

    def _em(self, formula: Formula) -> float:
        return min(self._pixels * FORMULA_SCALE, self._room / formula.width)

    def _width(self, line: Phrase) -> float:
        font = theme.font(self._pixels, self._bold)
        return sum(symbols.width(each, font) if isinstance(each, str) else each.width * self._em(each) for each in line)

    def _reach(self, line: Phrase) -> tuple[float, float]:
        """Return how far a line goes above its baseline, and below it."""
        formulas = [piece for piece in line if isinstance(piece, Formula)]
        return (
            max([self._pixels, *(each.ascent * self._em(each) for each in formulas)]),
            max([(LEADING - 1) * self._pixels, *(each.descent * self._em(each) for each in formulas)]),
        )


def _words(phrase: Phrase) -> list[Phrase]:
    """Split a phrase at its spaces. A formula stays with what touches it."""
    words: list[Phrase] = [()]
    for piece in phrase:
        first, *others = re.split(" +", piece) if isinstance(piece, str) else [piece]
        words[-1] = joined(*words[-1], first)
        words += [joined(other) for other in others]
    return [word for word in words if word]
