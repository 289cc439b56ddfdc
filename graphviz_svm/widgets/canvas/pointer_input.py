"""A pane's input turns presses, moves and releases into gestures, for the mouse and the keys alike."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from graphviz_svm.marks.actions import Action, Select
from graphviz_svm.marks.gestures import Cursor, Gesture, Handle, Panning, Pointer
from graphviz_svm.marks.layout import Grip, Layout
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.locks import restriction_of
from graphviz_svm.widgets.canvas.plot import Plot
from graphviz_svm.widgets.workspace import Workspace

_DRAG_THRESHOLD = 2.0  # pixels
_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_Shape = Qt.CursorShape
_CURSORS: dict[Cursor, Qt.CursorShape] = {
    "arrow": _Shape.ArrowCursor,
    "cross": _Shape.CrossCursor,
    "hand": _Shape.OpenHandCursor,
    "finger": _Shape.PointingHandCursor,
    "move": _Shape.SizeAllCursor,
    "across": _Shape.SizeHorCursor,
    "up": _Shape.SizeVerCursor,
    "copy": _Shape.DragCopyCursor,
    "help": _Shape.WhatsThisCursor,
    "forbidden": _Shape.ForbiddenCursor,
}


class Canvas(Protocol):
    """As much of a pane as its input needs."""

    workspace: Workspace
    plot: Plot

    @property
    def laid_out(self) -> Layout: ...

    def perform(self, action: Action) -> None: ...


def lock_on(handle: Handle, document: Document) -> Control | None:
    return next((lock for lock in handle.locks if lock in document.restriction.locked), None)


def as_allowed(handle: Handle, document: Document) -> Handle:
    """Make a locked handle say so. A click still selects, and a drag is refused with the way to unlock."""
    if (lock := lock_on(handle, document)) is None:
        return handle
    where = "this handout" if lock in restriction_of(document.scene.handout).locked else "this step of the lesson"
    return handle._replace(hint=f"Locked in {where}: {lock.in_sentence}.", cursor="forbidden")


class PointerInput(QObject):
    changed = Signal()
    """The pointer, the handle under it or the gesture is another."""
    menu_requested = Signal(object)
    """The menu of the points is wanted, at this spot of the screen."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.plot)
        self._canvas, self._workspace, self._document = canvas, canvas.workspace, canvas.workspace.document
        self.pointer: Pointer | None = None
        """This is where the mouse is, while it is over the plot."""
        self.handle: Handle | None = None
        self.gesture: Gesture | None = None
        self._start: Pointer | None = None
        """This is where the gesture began, for as long as it has not moved."""
        self._on_click: Callable[[], None] | None = None
        """A click does this in place of the gesture's own."""
        self._button = Qt.MouseButton.NoButton
        self._ticks = QTimer(self)
        self._ticks.timeout.connect(self._tick)

    def point(self, pointer: Pointer | None, grip: Grip | None = None) -> None:
        """Hover here, over `grip` if that is given, and else over whatever is on top."""
        row = None
        if pointer is not None:
            layout = self._canvas.laid_out
            grip = grip or next(iter(layout.grips_at(pointer)), None)
            pointer = (grip.pointer if grip else pointer)._replace(snap=self._workspace.display.snap)
            row = pointer.index if grip and grip.handle.name == "point" else layout.row_at(pointer)
        self.pointer, self.handle = pointer, as_allowed(grip.handle, self._document) if grip else None
        self._canvas.plot.viewport().setCursor(_CURSORS[self.handle.cursor if self.handle else "arrow"])
        self._workspace.hinted.emit(self.handle.hint if self.handle else "")
        self._workspace.hover(row)
        self.changed.emit()

    def press(self, pointer: Pointer, grip: Grip | None = None, button: Qt.MouseButton = _LEFT) -> None:
        self.finish()
        self.point(pointer, grip)
        assert self.pointer is not None
        start, self._button, self._on_click = self.pointer, button, None
        if button != _LEFT:
            self._on_click = (lambda: self.open_menu(start)) if button == _RIGHT else None
            self._begin(Panning(start), start)
        elif self.handle is not None:
            grips = self._canvas.laid_out.grips_at(start)
            other = next((each.handle for each in grips if each.handle.takes_clicks), None)
            if other is not None and other.name != self.handle.name:
                self._on_click = lambda: self._click_with(other, start)
            self._begin(self.handle.start(start), start)

    def drag(self, pointer: Pointer) -> None:
        if self.gesture is None or not self._document.in_gesture:
            self.finish()  # a command, such as Undo or Delete, has ended the gesture. What was grabbed may be gone
            return
        assert self.pointer is not None
        self.pointer = pointer._replace(snap=self._workspace.display.snap, index=self.pointer.index)
        if self._start is not None:
            self._start = None
            self._document.show(self._document.scene)  # slow work hears of a gesture that edits nothing only so
        self.changed.emit()
        self._canvas.perform(self.gesture.move(self.pointer))

    def let_go(self, click: bool = True) -> None:
        """End the gesture. With `click`, a press that has not moved counts as a click."""
        gesture, clicked = self.gesture, click and self._start is not None and self._document.in_gesture
        self.finish()
        if gesture is not None and clicked:
            if self._on_click:
                self._on_click()
            else:
                self._canvas.perform(gesture.click())

    def abandon(self) -> None:
        """End the gesture, and take back what it has edited."""
        if self.gesture is not None:
            self._document.abort()
            self.finish()

    def finish(self) -> None:
        """End the gesture, if there is one, without a click."""
        if self.gesture is not None:
            self._ticks.stop()
            self._canvas.perform(self.gesture.finish(abandoned=not self._document.in_gesture))
            self.gesture = None
            self.changed.emit()
            self._document.end()

    def open_menu(self, pointer: Pointer) -> None:
        """Do what a right click does: delete what is there if that can be deleted, or else offer the points' menu."""
        layout = self._canvas.laid_out
        grip = next(iter(layout.grips_at(pointer, tools=False)), None)
        # On a Mac, a click with Control held comes as a right click. It asks for a menu, never a deletion.
        if grip and grip.handle.delete and not pointer.control:
            self._canvas.perform(grip.handle.delete(grip.pointer.index))
        elif layout.scatter:
            if grip and grip.handle.name == "point":
                row: int | None = grip.pointer.index
            else:
                row = layout.scatter.row_at(pointer)
            if row is not None and row not in self._workspace.selection:
                self._canvas.perform(Select([row]))
            plot = self._canvas.plot
            self.menu_requested.emit(plot.mapToGlobal(plot.spot(pointer.pixel)))

    # The mouse

    def mouse_pressed(self, pointer: Pointer, button: Qt.MouseButton) -> None:
        if self.gesture is None or button == self._button:
            self.press(pointer, None, button)

    def mouse_moved(self, pointer: Pointer) -> None:
        if self.gesture is None:
            self.point(pointer)
        elif self._start is None or np.abs(pointer.pixel - self._start.pixel).max() > _DRAG_THRESHOLD:
            self.drag(pointer)

    def mouse_released(self, pointer: Pointer, button: Qt.MouseButton) -> None:
        if self.gesture is None or button != self._button:
            return
        if self.pointer is not None and (pointer.pixel != self.pointer.pixel).any():
            self.mouse_moved(pointer)
        self.let_go()
        mapping = self._canvas.plot.mapping
        self.point(pointer._replace(mapping=mapping) if mapping.holds(pointer.pixel) else None)

    def _begin(self, gesture: Gesture, start: Pointer) -> None:
        self._document.begin("")  # also for one that edits nothing, as a pan: slow work must make way for it too
        self.gesture, self._start = gesture, start
        if gesture.interval:
            self._ticks.start(gesture.interval)
        self.changed.emit()
        self._canvas.perform(gesture.press())

    def _click_with(self, handle: Handle, start: Pointer) -> None:
        self._on_click = None
        self._begin(handle.start(start), start)
        self.let_go()

    def _tick(self) -> None:
        if self.gesture is not None:
            self._canvas.perform(self.gesture.tick())
