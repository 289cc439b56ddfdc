"""A value that is dragged in a chart is declared as one unseen mark, beside the marks that show it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, SetState
from graphviz_svm.marks.gestures import REACH, Cursor, Drag, Handle, Pointer, Priority
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Curves, Dots, Group, Mark
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Number

MAGNET = 3.0
"""Within so many pixels of one of its magnets, a dragged value is exactly that."""

_CURSORS: dict[tuple[int, ...], Cursor] = {(0,): "across", (1,): "up", (0, 1): "move"}


@dataclass(frozen=True, eq=False)
class Draggable(Group):
    name: str
    word: str
    """Its hint and Undo call it this."""
    value: float | Floats
    """Its present value, which has two numbers if there are two `axes`."""
    sets: Callable[[Scene, Any], Scene]
    locks: tuple[Control, ...] = ()
    hint: str = ""
    axes: tuple[int, ...] = (0,)
    limits: tuple[float, float] = -math.inf, math.inf
    """It stays within these, as well as on the chart."""
    magnets: Sequence[float | Floats] = ()
    digits: int = 17
    reach: float = math.inf
    """It is taken from within so many pixels. By default a press anywhere brings it there."""
    keeps_range_in: str = ""
    """During the drag, this field of the view's state has the chart's range across, for a job that needs to know."""
    cursor: Cursor | None = None
    """By default it is the arrow along its axes."""
    on_click: Action = None
    """A press that goes nowhere does this."""

    @staticmethod
    def of(setting: Number[Any], scene: Scene, word: str, /, **more: Any) -> "Draggable":
        """Declare the drag that sets this setting. Keywords replace any of the fields."""
        locks = (setting.control,) if setting.control else ()
        usual = {"name": setting.key, "value": setting.of(scene), "sets": setting.set_nearest, "locks": locks}
        return Draggable(word=word, **usual | more)

    @property
    def handle(self) -> Handle:
        """Return its handle, which another mark can take where only a part of the line may be grabbed."""
        hint = self.hint or f"Click or drag to set {self.word}."
        priority = Priority.GROUND if self.reach == math.inf else Priority.LINE
        cursor = self.cursor or _CURSORS[self.axes]
        return Handle(self.name, hint, cursor, self._start, self.locks, priority, self.reach)

    def parts(self, mapping: Mapping) -> Iterator[Mark]:
        ends = self.pixel_of(self.value, mapping, np.array([(0, 0), mapping.size]))
        if len(self.axes) == 2:
            yield Dots(ends[0], roles.NO_MARKER, handle=self.handle, in_pixels=True, screen_only=True)
        else:
            yield Curves([ends], roles.NO_STROKE, handle=self.handle, in_pixels=True, screen_only=True)

    def pixel_of(self, value: float | Floats, mapping: Mapping, beside: Floats) -> Floats:
        """Return where it is at this value. Along an axis on which it does not move, it is level with `beside`."""
        place, pixel, axes = np.ones(2), beside.astype(float), list(self.axes)
        place[axes] = value
        pixel[..., axes] = mapping.pixels(place)[axes]
        return pixel

    def value_at(self, pointer: Pointer) -> float | Floats:
        mapping, pixel = pointer.mapping, pointer.pixel
        for magnet in self.magnets:
            if math.dist(self.pixel_of(magnet, mapping, pixel), pixel) <= MAGNET:
                return magnet
        place = mapping.place(pixel.clip(0, mapping.size))
        if len(self.axes) == 2:
            return place
        (axis,) = self.axes
        if axis == 0 and not mapping.logs[0]:
            place = pointer.coordinates(place, 1)
        value = float(f"{place[axis]:.{self.digits}g}")
        return min(max(value, self.limits[0]), self.limits[1])

    def _start(self, pointer: Pointer) -> "_Slide":
        return _Slide(self, pointer)


class _Slide(Drag):
    """A press near the value takes it without a jump. One further off brings it to the pointer at once."""

    def __init__(self, draggable: Draggable, start: Pointer) -> None:
        super().__init__(f"Change {draggable.word}", self._moved)
        miss = start.pixel - draggable.pixel_of(draggable.value, start.mapping, start.pixel)
        self._taken = math.hypot(*miss) <= REACH
        self._draggable, self._start, self._miss = draggable, start, miss if self._taken else np.zeros(2)
        self.holds = draggable.axes

    def press(self) -> Action:
        box = self._start.mapping.box
        jumps = not self._taken and self._draggable.reach == math.inf
        return self._keep((box.left, box.right)), self.move(self._start) if jumps else None

    def finish(self, abandoned: bool) -> Action:
        return self._keep(None)

    def click(self) -> Action:
        """A click just beside a line nudges it."""
        draggable = self._draggable
        if len(draggable.axes) == 1 and draggable.reach == math.inf and math.hypot(*self._miss) > MAGNET:
            return self.move(self._start._replace(pixel=self._start.pixel + self._miss))
        return draggable.on_click

    def _keep(self, ends: tuple[float, float] | None) -> Action:
        field = self._draggable.keeps_range_in
        return SetState(**{field: ends}) if field else None

    def _moved(self, scene: Scene, at: Pointer) -> Scene:
        return self._draggable.sets(scene, self._draggable.value_at(at._replace(pixel=at.pixel - self._miss)))
