"""A formula is painted as outlines, which stay sharp at any size."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from graphviz_svm.files.formulas import INK, Formula

FORMULA_SCALE = 1.14
"""A formula's em is this many times the size of the type around it, because its font has smaller letters."""


def paint_formula(painter: QPainter, formula: Formula, box: QRectF, ink: QColor) -> None:
    _renderer(formula.svg, ink.name()).render(painter, box)


@lru_cache(maxsize=256)
def _renderer(svg: str, ink: str) -> QSvgRenderer:
    svg = svg.replace("<svg ", '<svg stroke-width="0" ', 1)  # or Qt would outline every letter in a PDF
    return QSvgRenderer(QByteArray(svg.replace(f'"{INK}"', f'"{ink}"').encode()))
