"""This module draws real subscripts for the few symbols of ours that Unicode cannot write. All else stays as it is."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QPainter

SYMBOLS = "U_λ", "U_T", "h_b", "θ_a", "θ_b", "u_a", "u_b"
_TAILS = "|".join(rf"(?<=(?<!\w){symbol[0]}){symbol[1:]}(?!\w)" for symbol in SYMBOLS)
_SUBSCRIPT = re.compile(f"({_TAILS})")
_SIZE, _DROP = 0.78, 0.22  # of the type's size


class WholeLines:
    """This marks a painter that lowers the subscripts itself."""


@lru_cache(maxsize=256)
def _runs(text: str) -> tuple[tuple[str, bool], ...]:
    """Split the text into pieces, and say of each whether it is a subscript."""
    pieces = enumerate(_SUBSCRIPT.split(text))
    return tuple((piece[1:], True) if index % 2 else (piece, False) for index, piece in pieces if piece)


def _smaller(font: QFont) -> QFont:
    small = QFont(font)
    small.setPixelSize(round(_SIZE * QFontInfo(font).pixelSize()))
    return small


def subscripted(markup: str) -> str:
    """Turn the subscripts into tags, for rich text."""
    return _SUBSCRIPT.sub(lambda low: f"<sub>{low[0][1:]}</sub>", markup) if "_" in markup else markup


def width(text: str, font: QFont) -> float:
    return _width(text, QFont(font))  # a copy, because the cache keeps it


@lru_cache(maxsize=1024)
def _width(text: str, font: QFont) -> float:
    return sum(QFontMetricsF(_smaller(font) if low else font).horizontalAdvance(piece) for piece, low in _runs(text))


def elided(text: str, font: QFont, room: float) -> str:
    return (
        text if width(text, font) <= room else QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room)
    )


def wrapped(text: str, font: QFont, room: float) -> list[str]:
    lines, font = [""], QFont(font)
    for word in text.split(" "):
        longer = f"{lines[-1]} {word}" if lines[-1] else word
        if lines[-1] and _width(longer, font) > room:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def write(painter: QPainter, left: float, baseline: float, text: str) -> None:
    """Write one line, in the painter's font and pen."""
    if "_" not in text or isinstance(painter, WholeLines):
        painter.drawText(QPointF(left, baseline), text)
        return
    font = QFont(painter.font())
    for piece, low in _runs(text):
        painter.setFont(used := _smaller(font) if low else font)
        drop = _DROP * QFontInfo(font).pixelSize() if low else 0
        painter.drawText(QPointF(left, baseline + drop), piece)
        left += QFontMetricsF(used).horizontalAdvance(piece)
    painter.setFont(font)
