"""The gestures of the tools that add, move, select, erase and relabel points."""

from collections.abc import Callable, Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, Select
from graphviz_svm.marks.gestures import Drag, Gesture, Pointer
from graphviz_svm.marks.mapping import distance_to_path
from graphviz_svm.marks.shapes import Area, Curves, Mark, Shown
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Scene

SPRAY_RADIUS = 26.0
BRUSH_RADIUS = 11.0


class Add(Drag):
    """The point appears at the press, and can be carried to its place before the release."""

    def __init__(self, start: Pointer, label: int) -> None:
        def added(scene: Scene, at: Pointer) -> Scene:
            return edits.add_points(scene, at.coordinates(at.place[None], scene.dimension), label)

        super().__init__("Add point", added)
        self._start = start

    def press(self) -> Action:
        return self.move(self._start)


class MovePoints(Drag):
    """A drag that moves the grabbed point with the rest of the selection. Shift or Ctrl adds to the selection."""

    def __init__(self, start: Pointer, selection: Indices) -> None:
        row, extend = start.index, start.shift or start.control
        self._clicked = np.setxor1d(selection, [row]) if extend else [row]
        if row not in selection:
            selection = np.union1d(selection, [row]) if extend else np.array([row])
        rows = self._rows = selection

        def moved(scene: Scene, at: Pointer) -> Scene:
            places = scene.points.places
            target = at.coordinates(places[row] + (at.place - start.place), scene.dimension)
            return edits.place_points(scene, rows, target + (places[rows] - places[row])[:, : scene.dimension])

        super().__init__("Move points" if len(rows) > 1 else "Move point", moved)

    def press(self) -> Action:
        return Select(self._rows)

    def click(self) -> Action:
        return Select(self._clicked)


class RubberBand(Shown):
    """A drag that selects those of the (n, 2) places that lie in a rectangle. Shift or Ctrl adds to the selection."""

    def __init__(self, start: Pointer, places: Floats, selection: Indices) -> None:
        self._pixels = start.mapping.pixels(places)
        self._kept = selection if start.shift or start.control else selection[:0]
        self._corners = np.array([start.pixel, start.pixel])

    def press(self) -> Action:
        return Select(self._kept)

    def move(self, pointer: Pointer) -> Action:
        self._corners[1] = pointer.pixel
        low, high = self._corners.min(axis=0), self._corners.max(axis=0)
        inside = ((self._pixels >= low) & (self._pixels <= high)).all(axis=1)
        return Select(np.append(self._kept, np.flatnonzero(inside)))

    def marks(self) -> Iterator[Mark]:
        (x0, y0), (x1, y1) = self._corners
        outline = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]])
        yield Area([outline], Fill(roles.ACCENT, 0.12), in_pixels=True)
        yield Curves([outline], Stroke(roles.ACCENT), in_pixels=True)


class Spray(Gesture):
    """Points keep coming while the button is down, like paint from a can."""

    interval = 45

    def __init__(self, start: Pointer, label: int) -> None:
        self._pointer, self._last, self._label = start, start.pixel, label
        self._rng = np.random.default_rng()
        self._sprayed: list[Floats] = []

    def press(self) -> Action:
        return self.tick()

    def move(self, pointer: Pointer) -> Action:
        self._pointer = pointer
        return self.tick() if np.linalg.norm(pointer.pixel - self._last) > SPRAY_RADIUS / 2 else None

    def tick(self) -> Action:
        at, scatter = self._pointer, self._rng.normal(size=2) * SPRAY_RADIUS / 2
        scatter *= min(1, SPRAY_RADIUS / np.linalg.norm(scatter))
        self._last = at.pixel
        self._sprayed.append(at.mapping.place(at.pixel + scatter))
        places = np.array(self._sprayed)
        return Edit(
            "Spray points", lambda scene: edits.add_points(scene, at.coordinates(places, scene.dimension), self._label)
        )


class Brush(Gesture):
    """A brush applies an edit, once, to each of the (n, 2) places that the mouse passes over."""

    def __init__(self, start: Pointer, places: Floats, text: str, edit: Callable[[Scene, Mask], Scene]) -> None:
        self._pixels, self._last, self._text, self._edit = start.mapping.pixels(places), start, text, edit
        self._touched = np.zeros(len(places), dtype=bool)

    def press(self) -> Action:
        return self.move(self._last)

    def move(self, pointer: Pointer) -> Action:
        swept = distance_to_path(self._pixels, np.array([self._last.pixel, pointer.pixel])) <= BRUSH_RADIUS
        self._last = pointer
        if not (swept & ~self._touched).any():
            return None
        self._touched |= swept
        return Edit(self._text, lambda scene: self._edit(scene, self._touched))
