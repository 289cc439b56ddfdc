"""These marks light up the few points that a sentence is about, and let the user pick two."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, SetState
from graphviz_svm.marks.gestures import Click, Gesture, Handle, Pointer, Priority
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Dots, Label, Mark
from graphviz_svm.marks.state import State
from graphviz_svm.marks.styles import Marker
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene


def point_name(scene: Scene, index: int) -> str:
    """Name one of the points that take part by its number in the scene."""
    return f"point {scene.points.rows[index] + 1}"


def lit(points: Scatter, texts: Mapping[int, str], colour: str, name: str) -> Iterator[Mark]:
    """Light up these of the points that take part, each with its name and its text."""
    yield Dots(points.active[list(texts)], _halo(points, colour), name=name)
    for index, text in texts.items():
        label = f"{point_name(points.scene, index)}: {text}"
        yield Label(points.active[index], label, colour, anchor=(0, 0.5), offset=(16, -16), bold=True)


def _halo(points: Scatter, colour: str) -> Marker:
    if colour == roles.YOURS:
        return Marker("circle", points.radius + 8, colour, colour, 2.0, 0.3)
    return Marker("circle", points.radius + 8, colour, roles.SELECTED, 1.0, 0.7)


@dataclass(frozen=True)
class Picking(State):
    """The state of a view in which two clicks pick a pair of points."""

    picking: bool = False
    first: int | None = None
    """This is the row of the point that waits for its partner."""

    def interrupted(self) -> Self:
        return type(self)()

    @property
    def toggle(self) -> Action:
        return SetState(picking=not self.picking, first=None)

    @property
    def prompt(self) -> str:
        return "Click two points." if self.first is None else f"Now click a partner for point {self.first + 1}."

    def marks(self, points: Scatter, picked: Callable[[int, int], Action], lock: Control) -> Iterator[Mark]:
        """Make the points that take part clickable. `picked` is given the two rows."""
        rows, first = points.context.scene.points.rows, self.first

        def start(pointer: Pointer) -> Gesture:
            row = int(rows[pointer.index])
            if first is None or first == row:
                return Click(SetState(first=row if first is None else None))
            return Click((picked(first, row), self.toggle))

        handle = Handle("pick", "Click to put this point in the pair.", "finger", start, (lock,), Priority.MODE)
        handle = handle._replace(takes_clicks=True, stops="none" if points.crowded else "each")
        yield Dots(points.newest[rows], roles.NO_MARKER, handle=handle, screen_only=True)
        if first is not None and first < len(points.newest):
            yield Dots(points.newest[first], _halo(points, roles.YOURS), screen_only=True)
