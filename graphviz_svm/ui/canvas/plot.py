"""The plotting area of a pane: pyqtgraph's axes around layers that are painted in pixels."""

import math
import sys
from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QWidget

from graphviz_svm.model.box import Box
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.ui import theme
from graphviz_svm.ui.canvas.easel import Easel, Key
from graphviz_svm.ui.canvas.mapping import Mapping, Pointer

_LEGEND_HEIGHT = 18
AXIS_HEIGHT = 18
TICK_FONT = 11


class Axis(pg.AxisItem):
    """Labels with all the digits that tell them apart, however far from zero, and never so many that they touch."""

    def __init__(self, side: str) -> None:
        super().__init__(side, pen=theme.RULE, textPen=theme.MUTED, tickPen=theme.MUTED, maxTickLength=3)
        self.setStyle(tickFont=theme.font(TICK_FONT), tickTextOffset=2, hideOverlappingLabels=12)
        self.enableAutoSIPrefix(False)
        self.labelled = True

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((low, high))
        if not self.labelled or high <= low or size < 1:
            return []
        room = 30 if self.orientation == "left" else label_width(low, high) + 22
        rough = (high - low) * room / size
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= rough)
        if self.orientation == "bottom":
            high -= (high - low) * (room - 26) / 2 / size  # a label at the very end would be cut off
        else:
            high -= (high - low) * 4 / size
        return [(step, [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [show(value, digits_for(value, spacing, 2)) for value in values]

    def marks(self, low: float, high: float, size: float) -> list[tuple[float, str]]:
        """Each tick's distance in pixels from the low end, and its label."""
        return [
            ((value - low) / (high - low) * size, text)
            for step, values in self.tickValues(low, high, size)
            for value, text in zip(values, self.tickStrings(values, 1, step), strict=True)
        ]


def label_width(low: float, high: float) -> int:
    """The pixels that a tick label in this range can need."""
    size = max(abs(low), abs(high))
    step = 10.0 ** math.floor(math.log10((high - low) / 12))
    example = (math.floor(size / step / 10) * 10 + 8) * step
    text = ("−" if low < 0 else "") + show(example, digits_for(example, step, 2))
    return math.ceil(QFontMetricsF(theme.font(TICK_FONT)).horizontalAdvance(text))


class _Layer(pg.GraphicsObject):
    """A rectangle of the plot that a function paints. It keeps its picture until `redraw` if it is `cached`."""

    def __init__(self, draw: Callable[[Easel], None], cached: bool) -> None:
        super().__init__()
        self.draw, self.cached = draw, cached
        self.mapping = Mapping(Box(0, 0, 1, 1), 1, 1)
        self._picture: QPixmap | None = None

    def place(self, corner: QPointF, mapping: Mapping) -> None:
        self.prepareGeometryChange()
        self.mapping = mapping
        self.setPos(corner)
        self.redraw()

    def redraw(self) -> None:
        self._picture = None
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self.mapping.width, self.mapping.height)

    def paint(self, painter: QPainter, option: object, widget: QWidget | None = None) -> None:
        # An exception must not pass through Qt's painting code, which it would leave half done.
        try:
            self._paint(painter, widget)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    def _paint(self, painter: QPainter, widget: QWidget | None) -> None:
        # Only a screen passes a widget. Anything else is a figure being rendered, and gets real shapes.
        ratio = widget.devicePixelRatioF() if widget else None
        if ratio is None or not self.cached:
            painter.setClipRect(self.boundingRect(), Qt.ClipOperation.IntersectClip)
            self.draw(Easel(painter, self.mapping, ratio))
            return
        if self._picture is None or self._picture.devicePixelRatio() != ratio:
            self._picture = QPixmap(math.ceil(self.mapping.width * ratio), math.ceil(self.mapping.height * ratio))
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(theme.colour(theme.PAPER))
            with QPainter(self._picture) as own:
                self.draw(Easel(own, self.mapping, ratio))
        painter.drawPixmap(0, 0, self._picture)


class Plot(pg.PlotWidget):
    """It reports the mouse and paints what it is told. What is in view is its owner's decision."""

    resized = Signal()
    pressed = Signal(object, object)
    """A `Pointer` and the button."""
    moved = Signal(object)
    released = Signal(object, object)
    left = Signal()
    zoomed = Signal(object, float)

    def __init__(self, draw: Callable[[Easel], None], draw_over: Callable[[Easel], None]) -> None:
        super().__init__(
            background=theme.PAPER, axisItems={side: Axis(side) for side in ("left", "bottom")}, enableMenu=False
        )
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(0, 2, 4, _LEGEND_HEIGHT)
        self.plotItem.getAxis("bottom").setHeight(AXIS_HEIGHT)
        self.plotItem.vb.disableAutoRange()
        self.plotItem.vb.sigResized.connect(self._area_resized)
        self.setAcceptDrops(False)
        self.setMinimumSize(200, 130)
        self._keys: Sequence[Key] = ()
        self.picture, self.overlay = _Layer(draw, cached=True), _Layer(draw_over, cached=False)
        self._legend = _Layer(lambda easel: easel.legend(self._keys), cached=True)
        for depth, layer in enumerate((self._legend, self.picture, self.overlay)):
            layer.setZValue(depth - 10)
            layer.setFlag(QGraphicsItem.GraphicsItemFlag.ItemSendsGeometryChanges, False)
            self.scene().addItem(layer)

    @property
    def mapping(self) -> Mapping:
        return self.picture.mapping

    @property
    def area(self) -> QRectF:
        """The plotting area, on whole pixels of this widget."""
        box = self.plotItem.vb.mapRectToScene(self.plotItem.vb.rect())
        return QRectF(round(box.left()), round(box.top()), max(1, round(box.width())), max(1, round(box.height())))

    @property
    def keys(self) -> Sequence[Key]:
        return self._keys

    @property
    def legend_area(self) -> QRectF:
        return self._legend.boundingRect().translated(self._legend.pos())

    def settle(self) -> None:
        """Lay the axes out now, instead of at the next turn of the event loop."""
        self.plotItem.layout.activate()

    def paint_axes(self, painter: QPainter) -> None:
        """For a figure. pyqtgraph's own axes have hairlines, and type, that do not scale with it."""
        area, box = self.area, self.mapping.box
        painter.setPen(theme.Stroke(theme.RULE).pen())
        painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
        painter.setPen(theme.Stroke(theme.MUTED).pen())
        painter.setFont(font := theme.font(TICK_FONT))
        metrics = QFontMetricsF(font)
        for along, text in self.plotItem.getAxis("bottom").marks(box.left, box.right, area.width()):
            tick, half = area.bottomLeft() + QPointF(along, 0), metrics.horizontalAdvance(text) / 2
            painter.drawLine(tick, tick + QPointF(0, 3))
            if half <= tick.x() <= self.width() + 4 - half:
                painter.drawText(tick + QPointF(-half, 6 + metrics.capHeight()), text)
        for along, text in self.plotItem.getAxis("left").marks(box.bottom, box.top, area.height()):
            tick = area.bottomLeft() - QPointF(0, along)
            painter.drawLine(tick, tick - QPointF(3, 0))
            painter.drawText(tick + QPointF(-5 - metrics.horizontalAdvance(text), metrics.capHeight() / 2), text)

    def set_left_axis(self, width: int, labelled: bool) -> None:
        axis = self.plotItem.getAxis("left")
        if (axis.fixedWidth, axis.labelled) != (width + 9, labelled):
            axis.labelled, axis.picture = labelled, None
            axis.update()
            axis.setWidth(width + 9)
            self.plotItem.layout.activate()

    def label_bottom_axis(self, labelled: bool) -> None:
        axis = self.plotItem.getAxis("bottom")
        if axis.labelled != labelled:
            axis.labelled, axis.picture = labelled, None
            axis.update()

    def show_mapping(self, mapping: Mapping) -> None:
        corner, box = self.area.topLeft(), mapping.box
        self._place_legend()
        if mapping != self.mapping or corner != self.picture.pos():
            self.plotItem.vb.setRange(xRange=(box.left, box.right), yRange=(box.bottom, box.top), padding=0)
            # The view box rounds a very narrow range off; the axes must have the true one.
            self.plotItem.getAxis("bottom").setRange(box.left, box.right)
            self.plotItem.getAxis("left").setRange(box.bottom, box.top)
            self.picture.place(corner, mapping)
            self.overlay.place(corner, mapping)

    def set_legend(self, keys: Sequence[Key]) -> None:
        if keys != self._keys:
            self._keys = keys
            self._legend.redraw()

    def _place_legend(self) -> None:
        area = self.area
        corner, mapping = (
            QPointF(4, area.bottom() + AXIS_HEIGHT),
            Mapping(Box(0, 0, 1, 1), area.right(), _LEGEND_HEIGHT),
        )
        if mapping != self._legend.mapping or corner != self._legend.pos():
            self._legend.place(corner, mapping)

    def _area_resized(self) -> None:
        self.resized.emit()

    def _pointer(self, event: QMouseEvent | QWheelEvent | QNativeGestureEvent) -> Pointer:
        spot = event.position() - self.picture.pos()
        pixel = np.array([spot.x(), spot.y()])
        return Pointer(pixel, self.mapping.place(pixel), event.modifiers())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.area.contains(event.position()):
            self.pressed.emit(self._pointer(event), event.button())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() or self.area.contains(event.position()):
            self.moved.emit(self._pointer(event))
        else:
            self.left.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit(self._pointer(event), event.button())

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoomed.emit(self._pointer(event), 1.2 ** (max(-600, min(event.angleDelta().y(), 600)) / 120))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoomed.emit(self._pointer(event), math.exp(event.value()))
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # keys belong to the pane
