"""A picture's axes on pyqtgraph: the `ViewBox` has the ranges, the aspect and the zoom, and two `AxisItem`s the ticks.

These work in the data's own units. The item needs no widget, so a figure uses it too.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis, decade_text
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.widgets import theme

_TICK_FONT = 11
_AXIS_HEIGHT, _LEAST_LEFT, _TICK_ROOM = 18, 20, 9  # pixels
_BELOW_TOP = 2  # pixels: the top of the plot would cut the label of a higher tick
_CHART_REACH = 20  # times a chart's size: what lies further out is drawn as if it lay here


class _Ticks(pg.AxisItem):
    """An axis whose labels have the digits to tell them apart, however far from zero, and never touch."""

    axis = Axis()
    _outline: QRectF | None = None

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=3)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickTextOffset=2 if side == "left" else 0, tickAlpha=255, autoExpandTextSpace=False)
        self.setStyle(autoReduceTextSpace=False, hideOverlappingLabels=6 if side == "left" else 4)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def restyle(self, ruled: bool) -> None:
        self.setTickFont(theme.font(_TICK_FONT))
        self.setPen(theme.pen(Stroke(roles.RULE)) if ruled else None)
        self.setTickPen(theme.pen(Stroke(roles.MUTED)))
        self.setTextPen(theme.colour(roles.MUTED))

    def set_axis(self, axis: Axis) -> None:
        """Tick and write the numbers as this axis says."""
        before, self.axis = self.axis, axis
        if (axis.log, axis.whole, axis.ticked) != (before.log, before.whole, before.ticked):
            super().setRange(*self.range)

    def resizeEvent(self, event: Any = None) -> None:
        super().resizeEvent(event)
        self._outline = None

    def boundingRect(self) -> QRectF:
        """Qt asks three times in every frame."""
        if self._outline is None:
            self._outline = super().boundingRect()
        return self._outline

    def setRange(self, low: float, high: float) -> None:
        if self.axis.ticked:
            super().setRange(low, high)
        else:  # it looks the same, and need not be painted again
            self.range = [low, high]

    def pixels(self) -> tuple[float, ...]:
        """Return where the ticks are, in the pixels of the plotting area."""
        (low, high), upright = self.range, self.orientation == "left"
        size = self.size().height() if upright else self.size().width()
        shares = [(value - low) / (high - low) for _, values in self.tickValues(low, high, size) for value in values]
        return tuple(size * (1 - share if upright else share) for share in shares)

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        room = 30 if self.orientation == "left" else _label_width(low, high) + 22
        step = _round_up((high - low) * room / size, (1, 2, 5, 10, 20))
        return [(max(step, 1.0) if self.axis.whole else step, 0)]

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        if not self.axis.ticked or high <= low or size < 1:
            return []
        upright = self.orientation == "left"
        if self.axis.log:
            levels = [(1.0, _decades(low, high, size, 22 if upright else 40))]
        else:
            ((step, _),) = self.tickSpacing(low, high, size)
            levels = [(step, [step * index for index in range(math.ceil(low / step), math.floor(high / step) + 1)])]
        highest = high - (high - low) * _BELOW_TOP / size if upright else math.inf
        return [(step, [value for value in values if value <= highest]) for step, values in levels]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [self.axis.text(value, spacing) for value in values]

    def mapToDevice(self, place: QPointF) -> QPointF:
        """Ticks are spaced in the plot's own pixels, however it is magnified, and also where there is no screen."""
        return place

    def paint(self, painter: QPainter, *_: Any) -> None:
        """The item's cache keeps the pixels, so it needs no recording of them besides."""
        if specs := self.generateDrawSpecs(painter):
            self.drawPicture(painter, *specs)

    def drawPicture(self, painter: QPainter, rule: Any, ticks: Any, texts: Any) -> None:
        """Each label is written from its left end, since a vector file's text cannot be aligned."""
        super().drawPicture(painter, rule, ticks, [])
        painter.setClipping(False)
        lift = QFontMetricsF(painter.font()).capHeight() / 2
        for rect, _, text in texts:
            painter.drawText(
                QPointF(rect.left(), rect.center().y() + lift + (1 if self.orientation == "bottom" else 0)), text
            )


class PlotItem(pg.PlotItem):
    def __init__(self) -> None:
        self._ticks = {side: _Ticks(side) for side in ("left", "bottom")}
        super().__init__(axisItems=self._ticks, enableMenu=False)
        self.hideButtons()
        for side in ("top", "right"):  # though hidden, they would set a label at every change of range
            self.getAxis(side).unlinkFromView()
        self.view_box: pg.ViewBox = self.getViewBox()
        self.view_box.disableAutoRange()
        # Neither paints, so Qt need not ask Python for their outlines in every frame.
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.view_box.setFlags(self.GraphicsItemFlag.ItemHasNoContents)
        self.mapping = Mapping(Box(0, 0, 1, 1), 1, 1)
        self.area = QRectF()
        """The plotting area, in this item's pixels."""
        self._styled: object = None
        self._fitted: object = None
        self._shown: object = None

    def fit(self, axes: Axes, width: float, height: float, headroom: float = 0) -> Mapping:
        """Show these axes at this size, with `headroom` pixels free above the plotting area. Return what is in view."""
        if (styled := (axes.ruled, theme.look())) != self._styled:
            self._styled = styled
            for ticks in self._ticks.values():
                ticks.restyle(axes.ruled)
        if (fitted := (axes, width, height, headroom)) != self._fitted:
            self._fitted = fitted
            self._ticks["bottom"].set_axis(axes.x)
            self._ticks["left"].set_axis(axes.y)
            self._lay_out(axes, width, height, headroom)
        width, height = max(1, self.area.width()), max(1, self.area.height())
        box = axes.box_for(width, height)
        if (fitted, box) != self._shown:
            self._shown = fitted, box
            self.mapping = self._show(axes, box, width, height)
        return self.mapping

    def zoomed(self, factor: float, about: Floats) -> Box:
        """Return the box that magnifying about a place would ask for."""
        self.view_box.scaleBy((1 / factor, 1 / factor), center=QPointF(*self.mapping.units.own(about)))
        return self._take_target()

    def panned(self, across: float, down: float) -> Box:
        """Return the box that moving the picture by so many pixels would ask for."""
        width, height = (self.mapping.pixel_size * self.mapping.units.deviations).tolist()
        self.view_box.translateBy((-across * width, down * height))
        return self._take_target()

    def paint_axes(self, painter: QPainter) -> None:
        """Paint the axes for a figure, from this item's top left corner."""
        for ticks in self._ticks.values():
            painter.save()
            painter.translate(ticks.pos())
            ticks.paint(painter)
            painter.restore()

    def _take_target(self) -> Box:
        """The picture decides what is shown, so the range goes back until its axes have the new one."""
        (left, right), (bottom, top) = self.view_box.targetRange()
        self.view_box.setRange(**self._range, padding=0)
        return self.mapping.units.box(Box(left, bottom, right, top))

    def _lay_out(self, axes: Axes, width: float, height: float, headroom: float) -> None:
        self._ticks["left"].setWidth(_left_width(axes) + _TICK_ROOM)
        self._ticks["bottom"].setHeight(_AXIS_HEIGHT)
        self.layout.setContentsMargins(0, 2 + headroom, 4, 0)
        self.layout.activate()  # or the last layout's least size would hold
        self.resize(width, height)
        self.layout.activate()
        self.area = self.view_box.geometry()

    def _show(self, axes: Axes, box: Box, width: float, height: float) -> Mapping:
        (across, up), units = axes.spare, axes.units
        box = units.own_box(box)
        right = box.right + box.width * across / max(width - across, across, 1)
        top = box.top + box.height * up / max(height - up, up, 1)
        self._range = {"xRange": (box.left, right), "yRange": (box.bottom, top)}
        lengths = units.deviations * (axes.equal or 1)
        self.view_box.setAspectLocked(axes.equal is not None, float(lengths[1] / lengths[0]))
        self.view_box.setRange(**self._range, padding=0)
        (left, right), (bottom, top) = self.view_box.viewRange()
        ticks = self._ticks["bottom"].pixels(), self._ticks["left"].pixels()
        seen = units.box(Box(left, bottom, right, top))
        mapping = Mapping(seen, width, height, (axes.x.log, axes.y.log), ticks=ticks, units=units)
        return mapping if axes.equal or axes.plane else mapping._replace(far=_CHART_REACH * max(width, height))


def _left_width(axes: Axes) -> int:
    """Return the pixels that the left axis's labels need. It depends on the axes alone, so that panes line up."""
    box = axes.box
    if not axes.ruled:
        return 0
    if not axes.y.ticked:
        return _LEAST_LEFT
    if axes.y.log:
        metrics = QFontMetricsF(theme.font(_TICK_FONT))
        texts = map(decade_text, _decades(box.bottom, box.top, 600, 22))
        return math.ceil(max([30.0, *map(metrics.horizontalAdvance, texts)]))
    if axes.equal:  # more is in view than was asked for
        box = box.padded(0, max(0, box.width / 2 * axes.equal[1] / axes.equal[0] - box.height) / 2)
    box = axes.units.own_box(box)
    return max(_LEAST_LEFT if axes.sampled else 26, _label_width(box.bottom, box.top))


@lru_cache(maxsize=64)
def _label_width(low: float, high: float) -> int:
    """Return the pixels that a tick label in this range can need."""
    size = max(abs(low), abs(high))
    step = 10.0 ** math.floor(math.log10((high - low) / 12))
    example = (math.floor(size / step / 10) * 10 + 8) * step
    text = Axis().text(-example if low < 0 else example, step)
    return math.ceil(QFontMetricsF(theme.font(_TICK_FONT)).horizontalAdvance(text))


def _round_up(rough: float, factors: tuple[int, ...]) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(factor * power for factor in factors if factor * power >= rough)


def _decades(low: float, high: float, size: float, room: float) -> list[float]:
    """Return the exponents to mark from `low` to `high` on `size` pixels, at least `room` pixels apart."""
    rough = (high - low) * room / size
    if rough <= math.log10(2) and high - low < 2.5:
        wholes = range(math.floor(low), math.floor(high) + 1)
        return [at for whole in wholes for part in (1, 2, 5) if low <= (at := whole + math.log10(part)) <= high]
    step = _round_up(max(rough, 1), (1, 2, 3, 5, 10))
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
