"""The line on the rubber sheet can be grabbed, and pulled from where it was onto the widest one."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.widgets.canvas.draggable import MAGNET
from graphviz_svm.widgets.canvas.gestures import Gesture
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.workspace import Workspace


class Pull(Gesture):
    """It sets the morph, so it is no edit and no step to undo."""

    def __init__(self, workspace: Workspace, sheet: RubberSheet, start: Pointer, taken: float, unit: float) -> None:
        """The line with this `taken` t was grabbed. `unit` is the size of a pixel."""
        self._workspace, self._sheet, self._unit = workspace, sheet, unit
        place = self._place(start)
        self._miss = place - sheet.line(taken).nearest_to(place).place

    def _place(self, pointer: Pointer) -> Floats:
        return pointer.place[: len(self._sheet.anchor)]

    def move(self, pointer: Pointer) -> None:
        sheet, place = self._sheet, self._place(pointer) - self._miss
        share = abs(float(np.clip(sheet.coordinates(place[None])[2][0], 0, 1)) - sheet.start)
        arrived = (
            share > self._workspace.morph and abs(sheet.line(1 - sheet.start).distances(place)) <= MAGNET * self._unit
        )
        self._workspace.set_morph(1.0 if arrived else share)
