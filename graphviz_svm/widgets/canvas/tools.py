"""These tools add, move, select, erase and relabel points."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from PySide6.QtCore import Qt, QTimer

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer, distance_to_path
from graphviz_svm.widgets.workspace import Workspace

SPRAY_RADIUS = 26.0
BRUSH_RADIUS = 11.0
_SPRAY_INTERVAL_MS = 45
_EXTEND = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class Canvas(Protocol):
    """A tool needs this much of its pane."""

    workspace: Workspace

    @property
    def mapping(self) -> Mapping: ...
    def point_pixels(self, scene: Scene) -> Floats: ...
    def coordinates(self, places: Floats) -> Floats: ...


class Add(Drag):
    """The point appears at the press, and can be carried to its place before the release."""

    def __init__(self, canvas: Canvas, pointer: Pointer, label: int) -> None:
        super().__init__(
            canvas.workspace.document,
            "Add point",
            lambda scene, at: edits.add_points(scene, canvas.coordinates(at.place[None]), label),
        )
        self.move(pointer)


class ClickInstead(Gesture):
    """A drag goes to one gesture, and a plain click to another."""

    def __init__(self, drag: Gesture, click: Callable[[], Gesture | None]) -> None:
        self._gesture, self._click = drag, click

    def move(self, pointer: Pointer) -> None:
        self._gesture.move(pointer)

    def click(self) -> None:
        self._gesture.finish()
        self._gesture = self._click() or Gesture()

    def finish(self) -> None:
        self._gesture.finish()


class MovePoints(Drag):
    """This drag moves the grabbed point, and with it the rest of the selection."""

    def __init__(self, canvas: Canvas, pointer: Pointer, row: int) -> None:
        workspace = self._workspace = canvas.workspace
        self._row, self._extend, self._before = row, bool(pointer.modifiers & _EXTEND), workspace.selection
        if row not in workspace.selection:
            workspace.select(np.append(workspace.selection, row) if self._extend else [row])
        rows = workspace.selection

        def moved(scene: Scene, at: Pointer) -> Scene:
            places = scene.points.places
            target = canvas.coordinates(places[row] + (at.place - pointer.place))
            return edits.place_points(scene, rows, target + (places[rows] - places[row])[:, : scene.dimension])

        super().__init__(workspace.document, "Move points" if len(rows) > 1 else "Move point", moved)

    def click(self) -> None:
        self._workspace.select(np.setxor1d(self._before, [self._row]) if self._extend else [self._row])


class RubberBand(Gesture):
    def __init__(self, canvas: Canvas, pointer: Pointer) -> None:
        self._workspace = canvas.workspace
        self._pixels = canvas.point_pixels(canvas.workspace.scene)
        self._kept = self._workspace.selection[: None if pointer.modifiers & _EXTEND else 0]
        self._corners = np.array([pointer.pixel, pointer.pixel])
        self._workspace.select(self._kept)

    def move(self, pointer: Pointer) -> None:
        self._corners[1] = pointer.pixel
        if len(self._pixels) == len(self._workspace.scene.points):
            low, high = self._corners.min(axis=0), self._corners.max(axis=0)
            inside = ((self._pixels >= low) & (self._pixels <= high)).all(axis=1)
            self._workspace.select(np.append(self._kept, np.flatnonzero(inside)))

    def draw(self, easel: Easel) -> None:
        (x0, y0), (x1, y1) = self._corners
        outline = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]])
        easel.fill([outline], theme.colour(theme.ACCENT, 0.12))
        easel.path(outline, theme.Stroke(theme.ACCENT))


class Spray(Gesture):
    """Points keep coming while the button is down, like paint from a can."""

    def __init__(self, canvas: Canvas, pointer: Pointer, label: int) -> None:
        self._canvas, self._label, self._document = canvas, label, canvas.workspace.document
        self._pixel = self._last = pointer.pixel
        self._rng = np.random.default_rng()
        self._sprayed: list[Floats] = []
        self._document.begin("Spray points")
        self._timer = QTimer(interval=_SPRAY_INTERVAL_MS)
        self._timer.timeout.connect(self._puff)
        self._timer.start()
        self._puff()

    def move(self, pointer: Pointer) -> None:
        self._pixel = pointer.pixel
        if np.linalg.norm(self._pixel - self._last) > SPRAY_RADIUS / 2:
            self._puff()

    def _puff(self) -> None:
        scatter = self._rng.normal(size=2) * SPRAY_RADIUS / 2
        scatter *= min(1, SPRAY_RADIUS / np.linalg.norm(scatter))
        self._last = self._pixel
        self._sprayed.append(self._canvas.mapping.place(self._pixel + scatter))
        coordinates = self._canvas.coordinates(np.array(self._sprayed))
        self._document.preview(lambda scene: edits.add_points(scene, coordinates, self._label))

    def finish(self) -> None:
        self._timer.stop()
        self._timer.timeout.disconnect()
        self._document.end()


class Brush(Drag):
    """A brush applies an edit, once, to each point that the mouse passes over."""

    def __init__(self, canvas: Canvas, pointer: Pointer, text: str, edit: Callable[[Scene, Mask], Scene]) -> None:
        self._pixels, self._last = canvas.point_pixels(canvas.workspace.scene), pointer.pixel
        self._touched = np.zeros(len(self._pixels), dtype=bool)
        super().__init__(canvas.workspace.document, text, lambda scene, _: edit(scene, self._touched))
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        swept = distance_to_path(self._pixels, np.array([self._last, pointer.pixel])) <= BRUSH_RADIUS
        self._last = pointer.pixel
        if (swept & ~self._touched).any():
            self._touched |= swept
            super().move(pointer)
