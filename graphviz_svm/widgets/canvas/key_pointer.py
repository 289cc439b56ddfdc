"""The keys move a crosshair. It presses, drags and releases through the same gestures as the mouse."""

import cmath
import math
import re
from collections.abc import Iterator
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Tool
from graphviz_svm.marks.gestures import Handle, Pointer
from graphviz_svm.marks.layout import Grip
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Mark, Segments
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.widgets.canvas.keys import ARROWS, SHIFT, command_for, native, pace
from graphviz_svm.widgets.canvas.pointer_input import Canvas, PointerInput, as_allowed, lock_on

_STEP, _FREE_STEP, _PAN_STEP, _TURN_STEP = 2.0, 8.0, 24.0, 15.0  # pixels
_TURN, _TURN_ON_GRID = 1.0, 15.0  # degrees
_ZOOM = 1.2
_INVITATION = re.compile(r"(?:Click or d|D)rag to (.*?\.)(?: |$)")
_ARMS = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])


class KeyedPane(Canvas, Protocol):
    """As much of a pane as the keys need."""

    input: PointerInput

    @property
    def frame(self) -> BaseFrame: ...

    def pan(self, across: float, down: float) -> None: ...

    def zoom(self, factor: float, pointer: Pointer) -> None: ...


class KeyPointer(QObject):
    """The keyboard's crosshair is free, or has the selected points or one handle. A run of keys is one drag."""

    def __init__(self, pane: KeyedPane) -> None:
        super().__init__(pane.plot)
        self._pane, self._input = pane, pane.input
        self._workspace, self._document = pane.workspace, pane.workspace.document
        self.shown = self._following = self._placed = False
        self.pixel = np.zeros(2)
        self.taken: Handle | None = None
        self._index = 0
        """This dot or segment of what is taken is under the crosshair."""
        self._running: set[int] = set()
        """Releasing these keys ends the drag. A drag that Space began has none."""
        self._command = ""
        self._pivot = self.pixel
        self._left: object = None
        """The crosshair is known to be in place for this scene and mapping."""

    @property
    def dragging(self) -> bool:
        return self.shown and self._input.gesture is not None

    # Events

    def press(self, event: QKeyEvent) -> bool:
        command = command_for(event)
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.taken and self.taken.delete:
            command = "menu"  # which deletes it
        if command is None or (self._document.in_gesture and not self.dragging):
            return False
        if (
            command == "move"
            and self._pane.laid_out.picture.turn
            and not (self.shown or len(self._workspace.selection))
        ):
            self._pane.pan(*(_TURN_STEP * part for part in ARROWS[Qt.Key(event.key())]))
            return True
        if event.isAutoRepeat() and command in ("click", "hold", "menu", "escape"):
            return True
        if not self.dragging:
            self._running.clear()
        elif command != self._command or command == "hold":
            if command == "escape":
                self._document.abort()
            was_grabbed = not self._running
            self._let_go(click=command == "hold")
            if command == "escape" or (was_grabbed and command in ("hold", "click")):
                self._rest()
                return True
        if not self.shown:
            self._appear()
        getattr(self, f"_{command}")(event)
        if self.shown:
            self._rest()
        return True

    def release(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and event.key() in self._running:
            self._running.remove(event.key())
            if not self._running and self.dragging:
                self._let_go()
                self._rest()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
        elif event.type() == QEvent.Type.ShortcutOverride and self.shown and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() == Qt.Key.Key_Escape)  # before it can end a presentation
            return event.isAccepted()
        return False

    def hide(self) -> None:
        if self.shown:
            self._let_go()
            self.shown, self.taken = False, None
            self._pane.plot.removeEventFilter(self)
            self._input.point(None)

    def follow(self) -> None:
        # In some views a hover makes a new picture, which leads back here.
        if self.shown and not self._document.in_gesture and not self._following:
            self._following = True
            try:
                self._find_taken()
                self._rest()
            finally:
                self._following = False

    def marks(self) -> Iterator[Mark]:
        if self.shown:
            gap = 4 if self.dragging else 9
            for stroke in (Stroke(roles.PAPER, 4), Stroke(roles.INK, 2)):
                yield Segments(self.pixel + gap * _ARMS, self.pixel + (gap + 10) * _ARMS, stroke, in_pixels=True)

    # Commands

    def _point(self, event: QKeyEvent) -> None:
        if (scatter := self._scatter) is None:
            return
        pixels = self._mapping.pixels(scatter.newest)
        order = np.lexsort(pixels.T[::-1])[: np.count_nonzero(~np.isnan(pixels[:, 0]))]
        if not len(order):
            return
        step, here = -1 if event.modifiers() & SHIFT else 1, np.flatnonzero(np.isin(order, self._workspace.selection))
        self.taken = None
        self._workspace.select([order[(here[0] + step) % len(order) if len(here) else min(step, 0)]])
        self._bring_into_view()

    def _handle(self, event: QKeyEvent) -> None:
        if stops := self._stops():
            step, here = -1 if event.modifiers() & SHIFT else 1, self._nearest(stops)
            self._take(stops[min(step, 0) if here is None else (here + step) % len(stops)])

    def _move(self, event: QKeyEvent) -> None:
        mapping, way = self._mapping, np.array(ARROWS[Qt.Key(event.key())], dtype=float)
        if not self.dragging:
            if not self._find_taken():
                return
            if grip := self._grip():
                self._start(grip, "move", event)
        elif self._running:
            self._running.add(event.key())
        size = (_STEP if self._running else _FREE_STEP) * pace(event)
        if self._workspace.display.snap and self._running:
            size = float(np.abs(way) @ (mapping.grid[:2] / mapping.pixel_size)) * (
                5 if event.modifiers() & SHIFT else 1
            )
        self.pixel = self.pixel + size * way
        if not (self._running and self.taken is None):  # a selection may lie, and go, anywhere
            self.pixel = self.pixel.clip(0, mapping.size)
        if self.dragging:
            self._input.drag(self._pointer())

    def _turn(self, event: QKeyEvent) -> None:
        if not self.dragging:
            knob = next((stop for stop in self._stops() if stop.handle.pivot is not None), None)
            if knob is None or knob.handle.pivot is None:
                return
            self._pivot = self._mapping.pixels(knob.handle.pivot)
            self._take(knob)
            self._start(knob, "turn", event)
        self._running.add(event.key())
        degrees = _TURN_ON_GRID if self._workspace.display.snap else _TURN * pace(event)
        sense = -1 if event.key() == Qt.Key.Key_PageUp else 1
        arm = complex(*(self.pixel - self._pivot)) * cmath.rect(1, sense * math.radians(degrees))
        self.pixel = self._pivot + np.array([arm.real, arm.imag])
        self._input.drag(self._pointer())

    def _click(self, event: QKeyEvent) -> None:
        self._hold(event)
        self._let_go(click=True)

    def _hold(self, event: QKeyEvent) -> None:
        self.taken = self.taken if self._workspace.tool is Tool.SELECT else None
        if self._find_taken():
            self._command = "move"
            pointer = self._pointer(bool(event.modifiers() & SHIFT))
            self._input.press(pointer, self.taken and Grip(self.taken, pointer._replace(index=self._index)))

    def _menu(self, _: QKeyEvent) -> None:
        self.taken = None
        self._input.open_menu(self._pointer())

    def _pan(self, event: QKeyEvent) -> None:
        size = _PAN_STEP * (5 if event.modifiers() & SHIFT else 1)
        self._pane.pan(*(-size * part for part in ARROWS[Qt.Key(event.key())]))

    def _zoom(self, event: QKeyEvent) -> None:
        self._pane.zoom(1 / _ZOOM if event.key() == Qt.Key.Key_Minus else _ZOOM, self._pointer())

    def _escape(self, _: QKeyEvent) -> None:
        if self.taken is None and not len(self._workspace.selection):
            self.hide()
        self.taken = None
        self._workspace.select([])

    # What is taken

    @property
    def _mapping(self) -> Mapping:
        return self._pane.plot.mapping

    @property
    def _scatter(self) -> Scatter | None:
        """Return the pane's points, unless they are still those of the other dimension."""
        scatter = self._pane.laid_out.scatter
        return scatter if scatter and scatter.scene.dimension == self._workspace.scene.dimension else None

    def _stops(self) -> list[Grip]:
        return self._pane.laid_out.stops(self._pointer())

    @property
    def row(self) -> int | None:
        """Return the first of the selected points, if the arrows would move those."""
        selection, scatter = self._workspace.selection, self._scatter
        if self.taken is not None or not len(selection) or scatter is None or np.isnan(scatter.newest[selection[0], 0]):
            return None
        return int(selection[0])

    def _grip(self) -> Grip | None:
        """Return what the arrows would move: what is taken, or else the selected points."""
        if self.taken is not None:
            return Grip(self.taken, self._pointer()._replace(index=self._index))
        if (row := self.row) is not None and (scatter := self._scatter) and (handle := scatter.point_handle):
            return Grip(handle, self._pointer()._replace(index=row))
        return None

    def _pointer(self, shift: bool = False) -> Pointer:
        return Pointer(self.pixel, self._mapping, shift)

    def _appear(self) -> None:
        if not self._placed:  # the pane had no size yet when this was made
            self.pixel = self._mapping.size / 2
        self.shown = self._placed = True
        self._pane.plot.installEventFilter(self)
        self.pixel = (self._input.pointer.pixel if self._input.pointer else self.pixel).clip(0, self._mapping.size)
        self._workspace.keyed.emit()

    def _take(self, stop: Grip) -> None:
        self.taken, self.pixel, self._index = stop.handle, stop.pointer.pixel, stop.pointer.index
        self._left = self._state()
        self._workspace.select([])

    def _state(self) -> object:
        # Among the points, a boundary that has been solved again is not where it was put.
        scatter = self._pane.laid_out.scatter
        return self._workspace.scene, self._mapping, scatter and id(self._pane.frame)

    def _nearest(self, stops: list[Grip]) -> int | None:
        alike = [index for index, stop in enumerate(stops) if self.taken and stop.handle.name == self.taken.name]
        return min(alike, key=lambda index: math.dist(stops[index].pointer.pixel, self.pixel), default=None)

    def _find_taken(self) -> bool:
        """Move to what is taken. Return False if its picture is still to come, so that it cannot be pressed."""
        if len(self._workspace.selection):
            self.taken = None
        layout = self._pane.laid_out
        if (row := self.row) is not None and layout.scatter:
            self.pixel = self._mapping.pixels(layout.scatter.newest[row])
        elif self.taken is not None:
            # Straight after a step the crosshair stays, or a value that sticks to round numbers could never leave one.
            grips = layout.grips_at(self._pointer(), tools=False) if self._left == self._state() else []
            if here := next((grip for grip in grips if grip.handle.name == self.taken.name), None):
                self.taken, self._index = here.handle, here.pointer.index
            elif (index := self._nearest(stops := self._stops())) is not None:
                self._take(stops[index])
            elif self._pane.frame.scene is self._workspace.scene:
                self.taken = None
            else:
                return False
        return True

    def _bring_into_view(self) -> None:
        self._find_taken()
        size = self._mapping.size
        if (self.pixel != self.pixel.clip(0, size)).any():
            self._pane.pan(*(size / 2 - self.pixel).tolist())
            self._find_taken()

    def _start(self, grip: Grip, command: str, event: QKeyEvent) -> None:
        self._running, self._command = {event.key()}, command
        self._input.press(grip.pointer, grip)

    def _let_go(self, click: bool = False) -> None:
        self._running.clear()
        self._input.let_go(click)
        self._left = self._state()

    # Words

    def _rest(self) -> None:
        """Hover at the crosshair, and say what is there and which keys work now."""
        if self.dragging:
            hint = "Arrow keys drag. Space or Enter ends the drag, and Esc abandons it."
            self._workspace.hinted.emit("Esc abandons this move." if self._running else hint)
            return
        grip, picture = self._grip(), self._pane.laid_out.picture
        self._input.point(self._pointer(), grip)
        more = ("P takes a point, L a handle" if picture.scatter else "L takes a handle") + ", Esc lets go."
        if grip is None:
            subject = f"Crosshair at {self._place_text()}."
            keys = f"Arrow keys move it, Enter clicks, Space starts a drag. {more.replace('lets go', 'hides it')}"
        else:
            subject, keys = self._subject(grip.handle), native(f"Shift is coarse, Alt fine. {more}")
        self._workspace.hinted.emit(f"{subject} {keys}")
        self._workspace.announced.emit(f"{subject} {picture.sentence}")

    def _place_text(self) -> str:
        return self._pane.laid_out.picture.axes.place_text(self._mapping, self.pixel)

    def _subject(self, handle: Handle) -> str:
        allowed, count = as_allowed(handle, self._document), len(self._workspace.selection)
        locked = lock_on(handle, self._document)
        if (row := self.row) is not None and (scatter := self._scatter):
            title = scatter.title(row, self._mapping) if count == 1 else f"{count:,} points"
            them = "it" if count == 1 else "them"
            return f"{title}. " + (allowed.hint if locked else f"Arrow keys move {them}, Shift+F flips, Del deletes.")
        invitation = _INVITATION.search(allowed.hint)
        doing = f"Arrow keys {invitation[1]}" if invitation else allowed.hint.replace("Click", "Press Enter", 1)
        if handle.name in ("line", "knob") and self._workspace.scene.dimension == 2 and not locked:
            doing += " Page Up and Page Down turn it."
        return f"At {self._place_text()}. {doing}"
