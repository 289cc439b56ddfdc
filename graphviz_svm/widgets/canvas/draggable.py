"""A value that is dragged in a chart is declared once. That gives its drag, cursor, hint, lock and keyboard stop."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Qt

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Number
from graphviz_svm.widgets.canvas.gestures import Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer

MAGNET = 3.0
"""Within so many pixels of one of its magnets, a dragged value is exactly that."""


class Draggable(NamedTuple):
    name: str
    word: str
    """Its hint and Undo call it this."""
    value: float | Floats
    """This is its present value, which has two numbers if there are two `axes`."""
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

    @staticmethod
    def of(setting: Number[Any], scene: Scene, word: str, /, **more: Any) -> "Draggable":
        """Declare the handle that sets this setting."""
        locks = (setting.control,) if setting.control else ()
        return Draggable(setting.key, word, setting.of(scene), setting.set_nearest, locks)._replace(**more)

    def handle(self, start: Callable[[Pointer], Gesture]) -> Handle:
        shapes = Qt.CursorShape
        along = shapes.SizeHorCursor, shapes.SizeVerCursor
        cursor = along[self.axes[0]] if len(self.axes) == 1 else shapes.SizeAllCursor
        return Handle(self.name, self.hint or f"Click or drag to set {self.word}.", cursor, start, self.locks)
