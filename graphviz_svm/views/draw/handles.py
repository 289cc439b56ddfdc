"""These gestures and handles draw the curve and edit its vertices."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, SetState
from graphviz_svm.marks.context import Context, Tool
from graphviz_svm.marks.gestures import REACH, Drag, Gesture, Handle, Pointer, Priority, Put
from graphviz_svm.marks.shapes import Curves, Dots, Mark, Shown, anywhere
from graphviz_svm.marks.state import State
from graphviz_svm.marks.styles import Marker
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene import controls
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.draw import edits
from graphviz_svm.views.draw.job import Frame
from graphviz_svm.views.draw.settings import CURVE, VERTICES

DRAWING_HINT = "Drag to draw a new curve, or click vertex by vertex. With Shift you continue the old one. Esc stops."

_SLIP = 12.0  # pixels: a stroke no larger than this was meant as a click
_CLOSE = REACH / 2 + 1  # so near to a vertex, it wins over a point
_LOCKS = (CURVE,)


@dataclass(frozen=True)
class DrawState(State):
    drawing: bool = False
    """Draw your own is switched on, so any press draws."""
    clicking: bool = False
    """A curve has been begun with clicks, so whatever is drawn next continues it."""
    redrawing: bool = False
    """A stroke is under way that will take the curve's place."""

    def after(self, frame: Frame) -> Self:
        return self.interrupted() if frame.scene.dimension == 1 else self

    def interrupted(self) -> Self:
        return type(self)()


def is_buttonless(context: Context) -> bool:
    """Say whether a lesson or a handout offers no button to draw with. Empty ground then draws."""
    return controls.PANE_BUTTONS in context.restriction.locked


def curve_handles(context: Context) -> Iterator[Mark]:
    """Yield the handles of the newest scene's curve. They go after the points, whose empty ground they may take."""
    stroke = Handle("stroke", DRAWING_HINT, "cross", partial(_Freehand, context), _LOCKS, Priority.MODE, stops="none")
    if context.state.drawing:
        yield anywhere(stroke)
    elif is_buttonless(context) and context.tool is Tool.SELECT:
        yield anywhere(stroke._replace(priority=Priority.GROUND))
    if not context.state.redrawing:
        yield from _vertices(VERTICES.array(context.scene), context)


def _vertices(places: Floats, context: Context) -> Iterator[Mark]:
    radius = 5.5 if len(places) <= 15 else 4 if len(places) <= 40 else 2.5
    knob = Marker("circle", radius, roles.YOURS, roles.PAPER, 1.6)
    segment = Handle("segment", "Click or drag to put a new vertex here.", "copy", _insert, _LOCKS, reach=REACH - 2)
    hint = "Drag to move this vertex. Right-click to delete it."
    vertex = Handle("vertex", hint, "move", _move, _LOCKS, Priority.KNOB, _CLOSE, "each", _delete)
    segment, vertex = _or_continue(segment, context), _or_continue(vertex, context)
    nearby = vertex._replace(priority=Priority.POINT, reach=REACH, stops="none")
    yield Curves([places], roles.NO_STROKE, handle=segment, screen_only=True)
    yield Dots(places, roles.NO_MARKER, handle=nearby, screen_only=True)
    yield Dots(places, knob, handle=vertex, screen_only=True)
    yield Dots(places[-1:], knob._replace(fill=roles.YOURS), screen_only=True)
    if context.tool is Tool.ERASE:
        eraser = Handle(
            "vertex", "Click to delete this vertex.", "finger", _erase, _LOCKS, Priority.MODE, _CLOSE, "none"
        )
        yield Dots(places, roles.NO_MARKER, handle=eraser, screen_only=True)
    if (pointer := context.hovering()) is None:
        return
    if context.handle == "vertex":
        lit = Marker("circle", 7, roles.PAPER, roles.YOURS, 1.6)
        yield Dots(places[pointer.index : pointer.index + 1], lit, screen_only=True)
    elif context.handle == "segment":
        yield Dots(pointer.place, knob._replace(radius=5), screen_only=True)


def _or_continue(handle: Handle, context: Context) -> Handle:
    """Make a press with Shift continue the curve."""
    either = handle._replace(start=lambda at: _Freehand(context, at) if at.shift else handle.start(at))
    return either._replace(hint=DRAWING_HINT, cursor="cross") if context.pointer and context.pointer.shift else either


def _move(start: Pointer) -> Gesture:
    def moved(scene: Scene, at: Pointer) -> Scene:
        place = VERTICES.array(scene)[start.index] + (at.place - start.place)
        return edits.move_vertex(scene, start.index, at.coordinates(place, 2))

    return Drag("Move vertex", moved)


def _insert(start: Pointer) -> Gesture:
    def inserted(scene: Scene, at: Pointer) -> Scene:
        return edits.insert_vertex(scene, start.index + 1, at.coordinates(at.place, 2))

    return Put("Insert vertex", inserted, start)


def _delete(index: int) -> Action:
    return Edit("Delete vertex", lambda scene: edits.delete_vertex(scene, index))


def _erase(start: Pointer) -> Gesture:
    return Put("Delete vertex", lambda scene, _: edits.delete_vertex(scene, start.index), start)


class _Freehand(Shown):
    """This is a freehand stroke, or a click that adds a vertex. The scene changes only at the release."""

    def __init__(self, context: Context, start: Pointer) -> None:
        self._context, self._start, self._places = context, start, [start.place]
        self._onward = context.state.clicking or start.shift
        self._is_stroke = False

    def move(self, pointer: Pointer) -> Action:
        self._places.append(pointer.place)
        self._is_stroke |= bool(np.abs(pointer.pixel - self._start.pixel).max() > _SLIP)
        return SetState(redrawing=self._is_stroke and not self._onward)

    def finish(self, abandoned: bool) -> Action:
        moved = len(self._places) > 1
        return self._drawn() if moved and not abandoned else None, SetState(redrawing=False)

    def click(self) -> Action:
        return self._drawn()

    def marks(self) -> Iterator[Mark]:
        if self._is_stroke:
            lead = VERTICES.array(self._context.scene)[-1:] if self._onward else np.zeros((0, 2))
            yield Curves([np.vstack([lead, self._places])], roles.YOUR_LINE, name="your curve")

    def _drawn(self) -> Action:
        """One drag finishes the curve, and clicks go on until Done."""
        goes_on = self._context.state.drawing and not self._is_stroke
        return Edit("Draw on the boundary", self._edit), SetState(drawing=goes_on, clicking=goes_on)

    def _edit(self, scene: Scene) -> Scene:
        start = self._start
        if self._is_stroke:
            return edits.sketch(scene, np.array(self._places), start.mapping.pixel_size, self._onward)
        if not (self._onward or is_buttonless(self._context)):
            scene = edits.clear(scene)
        return edits.insert_vertex(scene, len(VERTICES.of(scene)), start.coordinates(start.place, 2))
