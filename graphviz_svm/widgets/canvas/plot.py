"""The plotting area of a pane has axes around layers that are painted in pixels."""

import math
import sys
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.axis import Axis
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.layer import Layer
from graphviz_svm.widgets.canvas.legend import ROW
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.markers import Marker

_LEGEND_HEIGHT = 18
AXIS_HEIGHT = 18
_SWIPE_PAUSE = 300  # milliseconds


class Plot(QAbstractScrollArea):
    """It reports the mouse and paints what it is told. What is in view is its owner's decision.

    It can be magnified. Its `area`, mapping and pointers are then still in the pixels of an unmagnified plot.
    """

    resized = Signal()
    pressed = Signal(object, object)
    """This carries a `Pointer` and the button."""
    moved = Signal(object)
    released = Signal(object, object)
    left = Signal()
    zoomed = Signal(object, float)
    scrolled = Signal(float, float)
    """Two fingers on a trackpad have moved this many pixels across and down."""

    def __init__(self, draw: Callable[[Easel], None], draw_over: Callable[[Easel], None]) -> None:
        super().__init__()
        self._axes = {side: Axis(side) for side in ("left", "bottom")}
        self.magnification, self._legend_height, self._left_width = 1.0, _LEGEND_HEIGHT, 0
        self.headroom = 0
        self._swiped = -math.inf
        self.setFrameShape(self.Shape.NoFrame)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 130)
        self._keys: Sequence[Key] = ()
        self._veil: Sequence[Key] | None = None
        self._hidden: frozenset[str] = frozenset()
        self.picture = Layer(self.viewport(), self._hiding(draw), self._hiding(draw_over))
        self._legend = Layer(self.viewport(), lambda easel: easel.legend(self.keys))
        theme.signals.changed.connect(self.viewport().update)

    @property
    def mapping(self) -> Mapping:
        return self.picture.mapping

    @property
    def area(self) -> QRectF:
        """Return the plotting area, in the pixels of an unmagnified plot."""
        area, zoom = self.room, self.magnification
        return area if zoom == 1 else QRectF(area.topLeft() / zoom, area.size() / zoom)

    @property
    def room(self) -> QRectF:
        """Return the plotting area, on whole pixels of this widget."""
        sides = self._left_width, 4, AXIS_HEIGHT, self._legend_height
        (left, right, axis, legend), top = (round(side * self.magnification) for side in sides), 2 + self.headroom
        return QRectF(left, top, max(1, self.width() - left - right), max(1, self.height() - top - axis - legend))

    @property
    def all_keys(self) -> Sequence[Key]:
        return self._keys if self._veil is None else self._veil

    @property
    def keys(self) -> Sequence[Key]:
        """Return the legend, without the entries of hidden layers."""
        return [key for key in self.all_keys if key.shown(self._hidden)]

    @property
    def legend_area(self) -> QRectF:
        return QRectF(self._legend.geometry())

    def spot(self, pixel: Floats) -> QPoint:
        """Return where in this widget a pixel of the mapping is."""
        return (self.room.topLeft() + QPointF(*pixel.tolist()) * self.magnification).toPoint()

    def magnify(self, zoom: float, legend_rows: int = 1) -> None:
        height = _LEGEND_HEIGHT + ROW * (legend_rows - 1)
        if (zoom, height) != (self.magnification, self._legend_height):
            self.magnification, self._legend_height = zoom, height
            self.resized.emit()

    def set_headroom(self, pixels: int) -> None:
        """Leave this many of the widget's pixels free above the plotting area."""
        if pixels != self.headroom:
            self.headroom = pixels
            self.resized.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour(theme.PAPER))
            self._draw_axes(painter, self.room.bottomLeft(), self.magnification, 1)

    def paint_axes(self, painter: QPainter) -> None:
        """Paint the axes for a figure."""
        self._draw_axes(painter, self.area.bottomLeft(), 1, 0)

    def _draw_axes(self, painter: QPainter, corner: QPointF, zoom: float, gap: int) -> None:
        box, width, height = self.mapping
        self.axis("bottom").draw(painter, corner + QPointF(0, gap), zoom, box.left, box.right, width)
        self.axis("left").draw(painter, corner - QPointF(gap, 0), zoom, box.bottom, box.top, height)

    def axis(self, side: str) -> Axis:
        return self._axes[side]

    def set_left_axis(self, width: int, labelled: bool) -> None:
        self._left_width = width + 9
        self.label_axis("left", labelled)

    def show_axes(self, shown: bool) -> None:
        """A picture that has no axes has no rules either."""
        for axis in self._axes.values():
            if axis.rule != (rule := theme.RULE if shown else theme.PAPER):
                axis.rule = rule
                self.viewport().update()
        self.label_axis("bottom", shown)

    def label_axis(self, side: str, labelled: bool) -> None:
        if self.axis(side).labelled != labelled:
            self.axis(side).labelled = labelled
            self.viewport().update()

    def show_mapping(self, mapping: Mapping) -> None:
        area, zoom = self.room.toRect(), self.magnification
        legend = Mapping(Box(0, 0, 1, 1), (area.right() + 1) / zoom, self._legend_height)
        self._legend.place(QPoint(4, area.bottom() + 1 + round(AXIS_HEIGHT * zoom)), legend, zoom)
        if mapping != self.mapping or area.topLeft() != self.picture.pos():
            self.picture.place(area.topLeft(), mapping, zoom)
            self.viewport().update()

    def set_legend(self, keys: Sequence[Key]) -> None:
        if keys != self._keys:
            self._keys = keys
            self._legend.redraw()

    def _hiding(self, draw: Callable[[Easel], None]) -> Callable[[Easel], None]:
        def without_hidden_layers(easel: Easel) -> None:
            easel.hidden = self._hidden
            draw(easel)

        return without_hidden_layers

    def hide_layers(self, hidden: frozenset[str]) -> None:
        self._hidden = hidden
        self.picture.forget()
        self._legend.redraw()

    def marker_keys(self) -> list[Key]:
        """Return the keys of the legend that stand for points and their rings."""
        return [key for key in self._keys if isinstance(key.sample, Marker)]

    def veil_legend(self, keys: Sequence[Key] | None) -> None:
        """Show these in place of whatever is set, until they are None."""
        if keys != self._veil:
            self._veil = keys
            self._legend.redraw()

    def _pointer(self, event: QMouseEvent | QWheelEvent | QNativeGestureEvent) -> Pointer:
        spot = (event.position() - QPointF(self.picture.pos())) / self.magnification
        pixel = np.array([spot.x(), spot.y()])
        return Pointer(pixel, self.mapping.place(pixel), event.modifiers())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.room.contains(event.position()):
            self.pressed.emit(self._pointer(event), event.button())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() or self.room.contains(event.position()):
            self.moved.emit(self._pointer(event))
        else:
            self.left.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit(self._pointer(event), event.button())

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Windows passes a pinch on as the wheel with Ctrl held.
        pinched = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        # Qt calls many mice touchpads, so it is the phases of a scroll, or a sideways one, that tell fingers.
        fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x()
        # Windows gives no phases. Fingers move by parts of a notch, and now and then by a whole one in mid-swipe.
        if sys.platform == "win32" and (
            event.angleDelta().y() % 120 or event.timestamp() < self._swiped + _SWIPE_PAUSE
        ):
            fingers, self._swiped = True, -math.inf if pinched else event.timestamp()
        if fingers and not pinched:
            step = QPointF(event.pixelDelta()) if not event.pixelDelta().isNull() else QPointF(event.angleDelta()) / 3
            self.scrolled.emit(step.x() / self.magnification, step.y() / self.magnification)
        else:
            self.zoomed.emit(self._pointer(event), 1.2 ** (max(-600, min(event.angleDelta().y(), 600)) / 120))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoomed.emit(self._pointer(event), math.exp(event.value()))
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # keys belong to the pane
