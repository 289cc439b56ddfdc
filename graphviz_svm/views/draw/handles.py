"""These gestures and handles draw the curve and edit its vertices with the mouse."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.draw import edits
from graphviz_svm.views.draw.settings import CURVE, VERTICES
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer, distance_to_path
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.point_pane import PointPane

_Cursor = Qt.CursorShape
_SLIP = 12.0  # pixels: a stroke no larger than this was meant as a click


class Stroke(Gesture):
    """This is a freehand stroke, or a click that adds a vertex. The scene changes only at the release."""

    def __init__(
        self,
        pane: PointPane[Any],
        start: Pointer,
        onward: bool,
        changed: Callable[[], None],
        done: Callable[[bool], None],
        adds: bool = False,
    ) -> None:
        """With `onward` it continues the curve, and with `adds` a mere click does.

        If it draws anything, `done` is told whether that was freehand.
        """
        self._adds = adds
        self._pane, self._places, self._changed, self._done = pane, [start.place], changed, done
        self._onward = onward or bool(start.modifiers & Qt.KeyboardModifier.ShiftModifier)
        self._clicked = False
        self.freehand = False
        pane.document.begin("Draw on the boundary")

    @property
    def replaces(self) -> bool:
        return self.freehand and not self._onward

    def move(self, pointer: Pointer) -> None:
        self._places.append(pointer.place)
        if not self.freehand and np.abs(pointer.place - self._places[0]).max() > _SLIP * self._pane.mapping.unit:
            self.freehand = True
            self._changed()

    def click(self) -> None:
        self._clicked = True

    def finish(self) -> None:
        # After Escape the document has left the gesture.
        if self._pane.document.in_gesture and (self._clicked or len(self._places) > 1):
            self._pane.document.preview(self._edit)
            self._done(self.freehand)
        self._pane.document.end()
        self._changed()

    def draw(self, easel: Easel) -> None:
        if self.freehand:
            lead = VERTICES.array(self._pane.document.scene)[-1:] if self._onward else np.zeros((0, 2))
            easel.curves([np.array([*lead, *self._places])], roles.YOUR_LINE)

    def _edit(self, scene: Scene) -> Scene:
        if self.freehand:
            return edits.sketch(scene, np.array(self._places), self._pane.mapping.unit, self._onward)
        scene = scene if self._onward or self._adds else edits.clear(scene)
        return edits.insert_vertex(scene, len(VERTICES.of(scene)), self._pane.coordinates(self._places[0]))


class _Erase(Gesture):
    def __init__(self, erase: Callable[[], None]) -> None:
        self._erase = erase

    def finish(self) -> None:
        self._erase()


class CurveHandles:
    """They follow the document, so they never wait for a solve."""

    def __init__(self, pane: PointPane[Any]) -> None:
        self._pane = pane
        pane.document.changed.connect(pane.redraw_over)

    @property
    def pixels(self) -> Floats:
        return self._pane.mapping.pixels(VERTICES.array(self._pane.document.scene))

    def draw(self, easel: Easel) -> None:
        pixels, pane = self.pixels, self._pane
        knob = Marker(
            "circle", 5.5 if len(pixels) <= 15 else 4 if len(pixels) <= 40 else 2.5, roles.YOURS, roles.PAPER, 1.6
        )
        easel.markers(pixels, knob)
        easel.markers(pixels[-1:], knob._replace(fill=roles.YOURS))
        if pane.pointer is None or pane.handle is None or pane.gesture is not None:
            return
        if pane.handle.name == "vertex" and (index := self.vertex_near(pane.pointer)) is not None:
            easel.markers(pixels[index], Marker("circle", 7, roles.PAPER, roles.YOURS, 1.6))
        elif pane.handle.name == "segment":
            easel.markers(pane.pointer.pixel, knob._replace(radius=5))

    def vertex_near(self, pointer: Pointer, reach: float = REACH) -> int | None:
        """Find the vertex in reach. Of several in one place take the last, so that a loop opens by its end."""
        distances = np.hypot(*(self.pixels - pointer.pixel).T)[::-1]
        return len(distances) - 1 - int(distances.argmin()) if distances.min(initial=np.inf) <= reach else None

    def vertex_at(self, pointer: Pointer, reach: float) -> Handle | None:
        if (index := self.vertex_near(pointer, reach)) is None:
            return None
        hint = "Drag to move this vertex. Right-click to delete it."
        return Handle(
            "vertex", hint, _Cursor.SizeAllCursor, lambda at: self._move(index, at), (CURVE,), "each", deletable=True
        )

    def eraser_at(self, pointer: Pointer) -> Handle | None:
        if (index := self.vertex_near(pointer, REACH / 2 + 1)) is None:
            return None
        hint = "Click to delete this vertex."
        return Handle(
            "vertex", hint, _Cursor.PointingHandCursor, lambda at: _Erase(lambda: self.delete(index)), (CURVE,)
        )

    def segment_at(self, pointer: Pointer) -> Handle | None:
        pixels = self.pixels
        if len(pixels) < 2 or (distances := distance_to_path(pointer.pixel, pixels)).min() > REACH - 2:
            return None
        index, hint = int(distances.argmin()) + 1, "Click or drag to put a new vertex here."
        return Handle("segment", hint, _Cursor.DragCopyCursor, lambda at: self._insert(index, at), (CURVE,))

    def delete(self, index: int) -> None:
        if index < len(self.pixels):
            self._pane.document.edit("Delete vertex", lambda scene: edits.delete_vertex(scene, index))

    def _move(self, index: int, start: Pointer) -> Gesture:
        def moved(scene: Scene, at: Pointer) -> Scene:
            place = self._pane.coordinates(VERTICES.array(scene)[index] + (at.place - start.place))
            return edits.move_vertex(scene, index, place)

        return Drag(self._pane.document, "Move vertex", moved)

    def _insert(self, index: int, start: Pointer) -> Gesture:
        drag = Drag(
            self._pane.document,
            "Insert vertex",
            lambda scene, at: edits.insert_vertex(scene, index, self._pane.coordinates(at.place)),
        )
        drag.move(start)
        return drag
