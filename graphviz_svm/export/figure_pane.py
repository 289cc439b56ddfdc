"""A figure's pane has a picture's words, axes, marks and legend, but nothing that serves the mouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from graphviz_svm.export.own_axes import OwnAxes
from graphviz_svm.export.phrases import SetPhrase
from graphviz_svm.export.surfaces import Surface
from graphviz_svm.export.vector_images import without_images
from graphviz_svm.export.wording import spoken
from graphviz_svm.marks import roles
from graphviz_svm.marks.description import describe
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Picture
from graphviz_svm.runtime.request import Viewport
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import legend
from graphviz_svm.widgets.canvas.painting import label_width, paint_shapes
from graphviz_svm.widgets.canvas.plot_item import PlotItem
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.typesetting import CAPTION, TITLE

_NAME_TYPE = 13
_STAMPED = 1500  # with more points than this, pixels get them from a cached picture, as a screen does
_PADDING = QMarginsF(8, 4, 5, 3)
_NOTICE_TYPE, _NOTICE_WIDTH = 13, 420
_NOTICE_PADDING = QMarginsF(10, 4, 10, 4)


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


class LineCounts(NamedTuple):
    """The numbers of lines that a pane has for its words. What has none is left out."""

    title: int = 0
    caption: int = 0
    legend: int = 0


class FigurePane:
    """A picture that is laid out in a rectangle of the page."""

    def __init__(
        self,
        picture: Picture,
        rect: QRectF,
        rows: LineCounts,
        hidden: frozenset[str],
        item: PlotItem,
        earlier: "FigurePane | None" = None,
        own: OwnAxes = OwnAxes(),  # noqa: B008
    ) -> None:
        """`item` gives the ranges and ticks. The room that the `earlier` pane of a series had for a notice is kept."""
        names, picture = own.names(picture.axes), replace(picture, axes=own.applied_to(picture.axes))
        self.picture, self.rect, self._rows, self._hidden, self._item = picture, rect, rows, hidden, item
        inside = rect.marginsRemoved(_PADDING)
        self._title, self._caption = TITLE._replace(rows=rows.title), CAPTION._replace(rows=rows.caption)
        self._body = inside.adjusted(0, self._title.height + self._caption.height, 0, -legend.height(rows.legend))
        self._own, self._names = own, names
        across, up = self._set_names(self._body.width(), self._body.height())
        self._room = self._body.adjusted(up.height, 0, 0, -across.height)
        """The plot with its ticks can have this much."""
        self._headroom: float = earlier._headroom if earlier else 0
        self.laid_out: Layout = self._lay_out(earlier.laid_out if earlier else None)
        if picture.notice and (picture.notice.above or self._headroom or self._notice_hides_a_label()):
            self._headroom = max(self._headroom, round(self._notice(above=True)[0].height()) + 12)
            self.laid_out = self._lay_out(self.laid_out)

    @property
    def mapping(self) -> Mapping:
        return self.laid_out.mapping

    @property
    def viewport(self) -> Viewport | None:
        """Return what the job needs to know of what is in view."""
        return self.mapping.viewport if self.picture.axes.sampled else None

    def description(self) -> str:
        """Describe it to someone who cannot see it."""
        names = f"Across: {spoken(self._names[0])}. Up: {spoken(self._names[1])}." if self._own.named else ""
        title = self.picture.title
        return " ".join(filter(None, (title if title[-1:] in ".?" else f"{title}.", describe(self.laid_out), names)))

    def rows_needed(self) -> LineCounts:
        """Return the rows in which none of its words is cut short."""
        width = self._body.width()
        return LineCounts(
            TITLE.rows_for(self.picture.title, width),
            CAPTION.rows_for(self.picture.caption.text, width),
            legend.rows_for(self.laid_out.keys, width - 4),
        )

    def paint(self, surface: Surface, framed: bool) -> None:
        painter, picture, body = surface.painter, self.picture, self._body
        if framed:
            painter.setPen(QPen(theme.colour(roles.RULE), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.rect, 6, 6)
        corner = self.rect.marginsRemoved(_PADDING).topLeft()
        self._title.paint(painter, corner, body.width(), picture.title, roles.INK)
        self._caption.paint(painter, corner + QPointF(0, self._title.height), body.width(), *picture.caption)
        with within(painter, self.area, clip=True):
            self._paint_marks(surface)
        with within(painter, self._plot):
            self._fit()  # the item may have served another pane since
            self._item.paint_axes(painter)
        self._paint_names(painter)
        if self._rows.legend:
            below = QRectF(body.left() + 4, body.bottom(), body.width() - 4, legend.height(self._rows.legend))
            legend.paint_legend(painter, below, self.laid_out.keys, whole=True)
        if picture.notice:
            self._paint_notice(painter)

    def _fit(self) -> Mapping:
        return self._item.fit(self.picture.axes, self._plot.width(), max(self._plot.height(), 1), self._headroom)

    def _lay_out(self, earlier: Layout | None) -> Layout:
        self._plot = self._room
        mapping = self._fit()
        if self._own.x.limits or self._own.y.limits:
            self._plot = self._trimmed(mapping)
            mapping = self._fit()
        self.area = self._item.area.translated(self._plot.topLeft())
        """The plotting area, on the page."""
        return Layout(self.picture, mapping, label_width, self._hidden, on_screen=False, earlier=earlier)

    def _trimmed(self, mapping: Mapping) -> QRectF:
        """Return the plot's place without what equal aspect would show beyond the user's limits."""
        box = self.picture.axes.box_for(mapping.width, mapping.height)
        across = mapping.width * (1 - box.width / mapping.box.width) / 2 if self._own.x.limits else 0
        up = mapping.height * (1 - box.height / mapping.box.height) / 2 if self._own.y.limits else 0
        return self._room.adjusted(across, up, -across, -up)

    def _set_names(self, width: float, height: float) -> tuple[SetPhrase, SetPhrase]:
        return SetPhrase(self._names[0], width, _NAME_TYPE), SetPhrase(self._names[1], height, _NAME_TYPE)

    def _paint_names(self, painter: QPainter) -> None:
        """Write the axes' names outside the ticks, each centred on its axis."""
        width, height, middle = self._body.width(), self._body.height(), self.area.center()
        across, up = self._set_names(width, height)
        across.paint(painter, QPointF(middle.x() - width / 2, self._plot.bottom()), roles.INK, centred=True)
        with within(painter, QRectF(self._plot.left() - up.height, middle.y() + height / 2, 0, 0)):
            painter.rotate(-90)
            up.paint(painter, QPointF(), roles.INK, centred=True)

    def _paint_marks(self, surface: Surface) -> None:
        painter, shapes = surface.painter, self.laid_out.under
        if surface.vector:
            paint_shapes(painter, self.mapping, without_images(shapes, self.mapping))
        else:
            crowded = self.laid_out.scatter is not None and len(self.laid_out.scatter.scene.points) > _STAMPED
            paint_shapes(painter, self.mapping, shapes, painter.transform().m11() if crowded else None)

    def _notice(self, above: bool) -> tuple[QRectF, list[str]]:
        """Return the rectangle of the notice's text, above the plotting area or on it, and its lines."""
        assert self.picture.notice is not None
        area, font = self.area, theme.font(_NOTICE_TYPE)
        width = (area.width() if above else min(_NOTICE_WIDTH, area.width() - 12)) - 20
        top = self._plot.top() + 6 if above else area.top() + 12
        lines = symbols.wrapped(self.picture.notice.text, font, width)
        return QRectF(area.center().x() - width / 2, top, width, len(lines) * QFontMetricsF(font).height()), lines

    def _notice_hides_a_label(self) -> bool:
        plate = self._notice(above=False)[0].marginsAdded(_NOTICE_PADDING).translated(-self.area.topLeft())
        return any(plate.intersects(QRectF(*label.rect)) for label in self.laid_out.labels)

    def _paint_notice(self, painter: QPainter) -> None:
        words, lines = self._notice(above=self._headroom > 0)
        painter.setPen(QPen(theme.colour(roles.RULE), 1))
        painter.setBrush(theme.colour(roles.PAPER, 0.94))
        painter.drawRoundedRect(words.marginsAdded(_NOTICE_PADDING), 6, 6)
        painter.setPen(theme.colour(roles.INK))
        painter.setFont(font := theme.font(_NOTICE_TYPE))
        metrics = QFontMetricsF(font)
        for row, line in enumerate(lines):
            left = words.center().x() - symbols.width(line, font) / 2
            symbols.write(painter, left, words.top() + metrics.ascent() + row * metrics.height(), line)
