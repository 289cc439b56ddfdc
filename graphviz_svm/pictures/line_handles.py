"""A line is shifted by its body and turned by two round knobs. A threshold can only be shifted."""

import math
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import REACH, Drag, Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.shapes import Dots, Group, Label, Line, Mark
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.scene import controls, edits, layers
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.numbers import coordinate_text
from graphviz_svm.scene.scene import Scene

_KNOB = Marker("circle", 6, roles.YOURS, roles.PAPER, 2.2)
_PIVOT = Marker("circle", 3, None, roles.YOURS)
_INSET = 16  # pixels between a knob and the edge of the plot


def pivot_of(line: Hyperplane, mapping: Mapping) -> Floats:
    """Return a line's turning point: its own place if that is well in view, or else the middle of what is."""
    if len(line.place) == 1 or mapping.holds(mapping.pixels(line.place), -3 * _INSET):
        return line.place
    ends = mapping.segment(line)
    return mapping.foot(line, mapping.box.centre if ends is None else mapping.place(ends.mean(axis=0)))


@dataclass(frozen=True, eq=False)
class LineHandles(Group):
    """The handles of a line, which should be that of the context's scene. The line itself is a mark of its own."""

    line: Hyperplane
    context: Context
    _: KW_ONLY
    write: Callable[[Scene, Hyperplane], Scene] = edits.with_line
    """It puts the moved line into the scene."""
    lock: Control = controls.LINE
    snaps: bool = True
    """The pane's grid is the ground's, so the line can snap to it."""
    layers: tuple[str, ...] = (layers.YOUR_LINE,)

    def parts(self, mapping: Mapping) -> Iterator[Mark]:
        line, grabbed, flat = self.line, self.context.handle, len(self.line.place) == 1
        if (ends := mapping.segment(line)) is None:
            yield Label(
                (mapping.width / 2, 0),
                f"Your {self._word} is out of view: zoom out",
                roles.YOURS,
                in_pixels=True,
                screen_only=True,
            )
            return
        hint = "Drag to move your threshold." if flat else "Drag to shift your line. Its round handles turn it."
        body = Handle("line", hint, "across" if flat else "move", self._shift, (self.lock,))
        yield Line(
            line, roles.YOUR_GLOW if grabbed in ("line", "knob") else roles.NO_STROKE, handle=body, screen_only=True
        )
        if flat:
            knob, x, extent = np.array([ends[0, 0], 0.2 * mapping.height]), float(line.place[0]), mapping.box.width
            text = f"x = {coordinate_text(x, extent, mapping.units.x)}"
            yield Dots(knob, _KNOB, in_pixels=True, screen_only=True)
            yield Label(knob, text, roles.YOURS, (0.5, 1), (0, -10), bold=True, in_pixels=True)
            return
        pivot = pivot_of(line, mapping)
        turn = Handle(
            "knob",
            "Drag to turn your line.",
            "hand",
            self._turn,
            (self.lock,),
            Priority.KNOB,
            REACH + 2,
            "each",
            pivot=pivot,
        )
        style = _KNOB._replace(fill=roles.YOURS) if grabbed == "knob" else _KNOB
        centre = mapping.pixels(pivot)
        yield Dots(_knobs(centre, ends, mapping.height), style, handle=turn, in_pixels=True, screen_only=True)
        yield Dots(centre, _PIVOT, in_pixels=True, screen_only=True)

    @property
    def _word(self) -> str:
        return "line" if len(self.line.place) == 2 else "threshold"

    def _on_grid(self, place: Floats, pointer: Pointer) -> Floats:
        return pointer.coordinates(place, 2) if self.snaps else place

    def _shift(self, start: Pointer) -> Gesture:
        pivot, normal, grabbed = pivot_of(self.line, start.mapping), self.line.normal, start.place

        def shifted(scene: Scene, at: Pointer) -> Scene:
            return self.write(scene, Hyperplane(self._on_grid(pivot + (at.place - grabbed)[: len(pivot)], at), normal))

        return Drag(f"Move {self._word}", shifted)

    def _turn(self, start: Pointer) -> Gesture:
        pivot, line = pivot_of(self.line, start.mapping), self.line
        # The mouse is seldom exactly on the knob. Keeping that difference avoids a jump at the first move.
        grabbed = start.mapping.foot(line, start.place)
        miss, sense = start.place - grabbed, math.copysign(1, (grabbed - pivot) @ line.direction)

        def turned(scene: Scene, at: Pointer) -> Scene:
            across, up = sense * (self._on_grid(at.place - miss, at) - pivot)
            length = math.hypot(across, up)
            return self.write(scene, Hyperplane(pivot, np.array([-up, across]) / length)) if length else scene

        return Drag("Turn line", turned)


def _knobs(centre: Floats, ends: Floats, height: float) -> Floats:
    """Return the pixels of the two knobs, between the pivot's pixel and the ends of what is in view."""
    (x, y), knobs = centre.tolist(), []
    for end_x, end_y in ends.tolist():
        length = max(math.hypot(end_x - x, end_y - y), 1e-9)
        share = min(max(length - _INSET, length / 2), 0.38 * height) / length
        knobs.append((x + share * (end_x - x), y + share * (end_y - y)))
    return np.array(knobs)
