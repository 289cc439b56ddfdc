"""A plot shows a layout on its axes, and reports the mouse, the wheel and fingers in the plotting area's pixels."""

import math
import sys
from functools import cached_property
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QHelpEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTouchEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsRectItem, QGraphicsView

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.model.arrays import Floats
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.accessible_role import set_role
from graphviz_svm.widgets.canvas.plot_item import PlotItem
from graphviz_svm.widgets.canvas.renderer import Renderer

_SWIPE_PAUSE = 300  # milliseconds
_Modifier = Qt.KeyboardModifier
_INTERSECT = Qt.ClipOperation.IntersectClip


class _MarksItem(QGraphicsRectItem):
    """The one graphics item that paints all of a picture's marks."""

    def __init__(self) -> None:
        super().__init__()
        self.layout: Layout | None = None
        self.due = False
        """Its layout has yet to be painted."""
        self.renderer = Renderer()
        self.setPen(Qt.PenStyle.NoPen)

    def paint(self, painter: QPainter, *_: Any) -> None:
        # An exception must not pass through Qt's painting code, which it would leave half done.
        self.due = False
        try:
            if self.layout is not None:
                painter.setClipRect(self.rect(), _INTERSECT)
                self.renderer.paint(painter, self.layout, painter.deviceTransform().m11())
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)


class Plot(pg.GraphicsView):
    """A plot can be magnified. Its mapping and its pointers are then still in unmagnified pixels."""

    resized = Signal()
    pressed = Signal(object, object)
    """This carries a `Pointer` and the button."""
    moved = Signal(object)
    released = Signal(object, object)
    left = Signal()
    interrupted = Signal()
    """A second finger has come down, so what the first began was not meant."""
    zoomed = Signal(object, float)
    scrolled = Signal(float, float)
    """Two fingers have moved this many pixels across and down."""

    def __init__(self) -> None:
        self.magnification = 1.0
        super().__init__()
        self._marks = _MarksItem()
        self.scene().addItem(self._marks)
        self._swiped = -math.inf
        self._pinching = False
        self._fingers: dict[int, Floats] = {}
        """Where each finger was at the last event. Qt's `lastPosition` is older for a finger that has not moved."""
        self.setMinimumSize(150, 112)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setOptimizationFlag(self.OptimizationFlag.DontAdjustForAntialiasing)  # or each frame would touch the axes
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # a new frame does not repaint the pane
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        theme.signals.changed.connect(self._follow_theme)
        self._follow_theme()
        set_role(self, QAccessible.Role.Graphic)

    @cached_property
    def item(self) -> PlotItem:
        """Return the axes. They take long to make, and many a pane is never shown."""
        self.scene().addItem(item := PlotItem())
        return item

    @property
    def mapping(self) -> Mapping:
        return self.item.mapping

    @property
    def area(self) -> QRectF:
        """Return the plotting area, in the pixels of an unmagnified plot."""
        return self.item.area

    def spot(self, pixel: Floats) -> QPoint:
        """Return where in this widget a pixel of the mapping is."""
        return ((self.area.topLeft() + QPointF(*pixel.tolist())) * self.magnification).toPoint()

    def pixel(self, spot: QPointF) -> Floats:
        """Return the pixel of the mapping that is at a spot of this widget."""
        return np.array((spot / self.magnification - self.area.topLeft()).toTuple())

    def fit(self, axes: Axes, headroom: float = 0) -> Mapping:
        """Show these axes, and return what is then in view."""
        zoom = self.magnification
        return self.item.fit(axes, self.width() // zoom, self.height() // zoom, headroom // zoom)

    def forget(self) -> None:
        """Let go of the layout, and of the images of its marks."""
        self._marks.layout, self._marks.renderer = None, Renderer()

    def show_layout(self, layout: Layout) -> None:
        before, self._marks.layout = self._marks.layout, layout
        if before is None or layout.mapping is not before.mapping:
            self._marks.setPos(self.area.topLeft())
            self._marks.setRect(0, 0, layout.mapping.width, layout.mapping.height)
        if before is None or not layout.looks_like(before):
            self._marks.due = True
            # Through the scene, each plot would have the window painted and flushed for itself alone.
            self.viewport().update(self.transform().mapRect(self.area).toAlignedRect())

    @property
    def painted(self) -> bool:
        """Say whether the layout that it was last given is on the screen."""
        return not self._marks.due

    def magnify(self, zoom: float) -> None:
        if zoom != self.magnification:
            self.magnification = zoom
            self.resizeEvent(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        """pyqtgraph would first bring the `ViewBox`'s own items up to date, and it has none."""
        QGraphicsView.paintEvent(self, event)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        zoom = self.magnification
        self.setSceneRect(0, 0, self.width() // zoom, self.height() // zoom)
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.resized.emit()

    def _follow_theme(self) -> None:
        self.setBackground(theme.colour(roles.PAPER))

    # Input. None of it goes to the graphics scene: the picture's handles say what it does.

    def _pointer(self, spot: QPointF, keys: Qt.KeyboardModifier) -> Pointer:
        control = keys & (_Modifier.ControlModifier | _Modifier.MetaModifier)
        return Pointer(self.pixel(spot), self.mapping, bool(keys & _Modifier.ShiftModifier), bool(control))

    def _press(self, pointer: Pointer, button: Qt.MouseButton) -> None:
        if self.mapping.holds(pointer.pixel):
            self.pressed.emit(pointer, button)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press(self._pointer(event.position(), event.modifiers()), event.button())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event.position(), event.modifiers())
        if event.buttons() or self.mapping.holds(pointer.pixel):
            self.moved.emit(pointer)
        else:
            self.left.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit(self._pointer(event.position(), event.modifiers()), event.button())

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Windows passes a pinch on as the wheel with Ctrl held.
        pinched = event.modifiers() & _Modifier.ControlModifier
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
            factor = 1.2 ** (max(-600, min(event.angleDelta().y(), 600)) / 120)
            self.zoomed.emit(self._pointer(event.position(), event.modifiers()), factor)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoomed.emit(self._pointer(event.position(), event.modifiers()), math.exp(event.value()))
            return True
        if isinstance(event, QTouchEvent):
            on_screen = event.deviceType() == QInputDevice.DeviceType.TouchScreen
            event.setAccepted(on_screen)
            if on_screen:
                self._touch(event)
            return on_screen
        if isinstance(event, QHelpEvent):  # the graphics scene has none, and would keep it from the window
            event.ignore()
            return False
        return super().viewportEvent(event)

    def _touch(self, event: QTouchEvent) -> None:
        """One finger is the mouse. Two pinch and pan, until all have been lifted."""
        fingers, kind = event.points(), event.type()
        last, self._fingers = self._fingers, {finger.id(): self.pixel(finger.position()) for finger in fingers}
        if kind == QEvent.Type.TouchBegin:
            self._pinching = False
        if kind == QEvent.Type.TouchCancel or (len(fingers) > 1 and not self._pinching):
            self._pinching = True
            self.interrupted.emit()
        elif len(fingers) > 1:
            now = np.array([self._fingers[finger.id()] for finger in fingers[:2]])
            before = np.array([(self._fingers | last)[finger.id()] for finger in fingers[:2]])
            self.scrolled.emit(*(now - before).mean(axis=0).tolist())
            self.zoomed.emit(
                Pointer(now.mean(axis=0), self.mapping), max(math.dist(*now), 1) / max(math.dist(*before), 1)
            )
        elif not self._pinching:
            pointer = self._pointer(fingers[0].position(), event.modifiers())
            if kind == QEvent.Type.TouchBegin:
                self._press(pointer, Qt.MouseButton.LeftButton)
            elif kind == QEvent.Type.TouchUpdate:
                self.moved.emit(pointer)
            else:
                self.released.emit(pointer, Qt.MouseButton.LeftButton)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # keys belong to the pane

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()
