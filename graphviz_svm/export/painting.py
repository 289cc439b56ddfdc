"""This module paints a pane for a figure: its words, axes, picture and legend, but nothing that serves the mouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen

from graphviz_svm.export.surfaces import Surface
from graphviz_svm.export.vector_easel import VectorEasel
from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import symbols
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.legend import lay_out
from graphviz_svm.widgets.canvas.mapping import Mapping
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.canvas.plot import Plot
from graphviz_svm.widgets.canvas.point_pane import PointPane

_STAMPED = 1500  # with more points than this, pixels get them from a cached picture, as a screen does
_NOTICE_WIDTH = 420
LEADING = 1.3
"""Lines of text are this many times the size of their type apart."""


class _LabelEasel(Easel):
    """This easel leaves out the handles, and draws only what is written beside them."""

    def markers(self, pixels: Floats, marker: Marker) -> None:
        pass


@contextmanager
def within(painter: QPainter, rect: QRectF, clip: bool = False) -> Iterator[None]:
    """Paint from the rectangle's top left corner."""
    painter.save()
    try:
        if clip:
            painter.setClipRect(rect)
        painter.translate(rect.topLeft())
        yield
    finally:
        painter.restore()


def paint_pane(surface: Surface, pane: Pane[Any], alone: bool) -> None:
    """Paint it where its geometry says. One that is `alone` has no frame, and the figure has its legend."""
    painter, plot, hidden = surface.painter, pane.plot, pane.workspace.hidden
    with within(painter, QRectF(pane.geometry())):
        if not alone:
            painter.setPen(QPen(theme.colour(roles.RULE), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(pane.rect()), 6, 6)
        for words in (pane.title, pane.caption):
            if words.isVisible():
                words.paint(painter, words.geometry())
        with within(painter, QRectF(plot.geometry())):
            with within(painter, plot.area, clip=True):
                if surface.vector:
                    pane.draw(VectorEasel(painter, pane.mapping, None, hidden=hidden))
                else:
                    ratio = painter.transform().m11() if len(pane.workspace.scene.points) > _STAMPED else None
                    pane.draw(Easel(painter, pane.mapping, ratio, hidden=hidden))
                _paint_threshold(painter, pane)
            plot.paint_axes(painter)
            if not alone:
                paint_keys(painter, plot.legend_area, keys_of(pane, alone))
            if pane.notice.message is not None:
                _paint_notice(painter, plot, pane.notice.message.text)


def keys_of(pane: Pane[Any], alone: bool) -> list[Key]:
    """Return its legend, without the handles. Alone, it cannot rely on a neighbour to name the classes."""
    classes = pane.class_keys() if alone and isinstance(pane, PointPane) else []
    shown = [key for key in (*classes, *pane.plot.keys) if key.shown(pane.workspace.hidden)]
    worded = [key if key.in_figure is None else key._replace(text=key.in_figure) for key in shown]
    return list({key.text: key for key in worded if key.text}.values())


def rows_for(keys: list[Key], width: float) -> int:
    """Return the number of rows that a legend needs, in type that is nearly full size."""
    texts, samples = tuple(key.text for key in keys), (14,) * len(keys)
    return next((rows for rows in (1, 2, 3) if lay_out(texts, samples, width, rows)[0] > 10), 4) if keys else 0


def paint_lines(painter: QPainter, corner: QPointF, lines: list[str], font: QFont, colour: str) -> None:
    """Write lines of plain text downwards from their top left corner."""
    painter.setFont(font)
    painter.setPen(theme.colour(colour))
    for row, line in enumerate(lines):
        symbols.write(painter, corner.x(), corner.y() + font.pixelSize() * (1 + LEADING * row), line)


def _paint_threshold(painter: QPainter, pane: Pane[Any]) -> None:
    """Paint the 1-D threshold's value. On a screen that is drawn with its handle, so that it follows the mouse."""
    scene = pane.document.scene
    if pane.drags_line and scene.dimension == 1 and pane.mapping.segment(scene.hyperplane) is not None:
        pane.draw_over(_LabelEasel(painter, pane.mapping, None))


def paint_keys(painter: QPainter, rect: QRectF, keys: list[Key]) -> None:
    with within(painter, rect):
        Easel(painter, Mapping(Box(0, 0, 1, 1), rect.width(), rect.height()), None).legend(keys)


def _paint_notice(painter: QPainter, plot: Plot, text: str) -> None:
    painter.setFont(font := theme.font(13))
    area, metrics = plot.area, QFontMetricsF(font)
    width, top = (area.width(), 6.0) if plot.headroom else (min(_NOTICE_WIDTH, area.width() - 12), area.top() + 12)
    width -= 20
    lines = symbols.wrapped(text, font, width)
    words = QRectF(area.center().x() - width / 2, top, width, len(lines) * metrics.height())
    painter.setPen(QPen(theme.colour(roles.RULE), 1))
    painter.setBrush(theme.colour(roles.PAPER, 0.94))
    painter.drawRoundedRect(words.adjusted(-10, -4, 10, 4), 6, 6)
    painter.setPen(theme.colour(roles.INK))
    for row, line in enumerate(lines):
        left = words.center().x() - symbols.width(line, font) / 2
        symbols.write(painter, left, words.top() + metrics.ascent() + row * metrics.height(), line)
