"""A handle makes a mark something to grab, and a gesture is what happens between a press on it and the release."""

from collections.abc import Callable
from enum import IntEnum
from typing import Literal, NamedTuple

from graphviz_svm.marks.actions import Action, Edit, Pan
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene

REACH = 8.0
"""The mouse must be within this many pixels of something to grab it."""

Cursor = Literal["arrow", "cross", "hand", "finger", "move", "across", "up", "copy", "help", "forbidden"]


class Pointer(NamedTuple):
    """Where the mouse, or the keyboard's crosshair, is in a pane."""

    pixel: Floats
    mapping: Mapping
    shift: bool = False
    control: bool = False
    snap: bool = False
    """Snapping to the grid is on."""
    index: int = 0  # type: ignore[assignment]
    """Of the mark that it is over, this dot or this segment is the nearest."""

    @property
    def place(self) -> Floats:
        return self.mapping.place(self.pixel)

    def coordinates(self, places: Floats, dimension: int) -> Floats:
        """Return the scene's coordinates for (..., 2) places of the pane, on the grid if snapping is on."""
        kept = places[..., :dimension]
        return self.mapping.snapped(kept) if self.snap else kept


class Gesture:
    """A gesture is made at the press, and answers each event with an action. Its edits are one step of the history.

    This base class does nothing.
    """

    interval: int = 0
    """If set, `tick` is called every so many milliseconds."""
    holds: tuple[int, ...] = ()
    """The ranges of these axes stay while it lasts, so that a chart does not move under the mouse."""

    def press(self) -> Action:
        return None

    def move(self, pointer: Pointer) -> Action:
        """Follow the mouse, once it has really moved."""
        return None

    def tick(self) -> Action:
        return None

    def finish(self, abandoned: bool) -> Action:
        """Clean up, however the gesture ends. If it was `abandoned`, as by Esc, an edit has no effect."""
        return None

    def click(self) -> Action:
        """Act after `finish`, if the mouse never moved."""
        return None


class Click(Gesture):
    """A gesture that acts at the release, if the mouse has not moved."""

    def __init__(self, action: Action) -> None:
        self._action = action

    def click(self) -> Action:
        return self._action


class Drag(Gesture):
    """A gesture in which each position of the pointer is an edit of the scene as it was at the press."""

    def __init__(self, text: str, edit: Callable[[Scene, Pointer], Scene]) -> None:
        self._text, self._edit = text, edit

    def move(self, pointer: Pointer) -> Action:
        return Edit(self._text, lambda scene: self._edit(scene, pointer))


class Put(Drag):
    """A drag whose press is already an edit, so that a click does it too."""

    def __init__(self, text: str, edit: Callable[[Scene, Pointer], Scene], start: Pointer) -> None:
        super().__init__(text, edit)
        self._start = start

    def press(self) -> Action:
        return self.move(self._start)


class Panning(Click):
    """A gesture that moves the picture with the mouse. `on_click` is for a press that goes nowhere."""

    def __init__(self, start: Pointer, on_click: Action = None) -> None:
        super().__init__(on_click)
        self._last = start.pixel

    def move(self, pointer: Pointer) -> Action:
        step, self._last = pointer.pixel - self._last, pointer.pixel
        return Pan(*step.tolist())


class Priority(IntEnum):
    """Of the handles in reach, the one with the highest priority is taken, and of equals the nearest."""

    GROUND = 0
    CROWD = 1
    """In a dense cloud there is a point everywhere, and a line must still be within reach."""
    LINE = 2
    POINT = 3
    KNOB = 4
    TOOL = 5
    MODE = 6
    """A mode that the user has switched on in one pane, such as drawing a curve, wins over the tool."""


class Handle(NamedTuple):
    """What a mark does under the pointer. That gives its drag, its cursor, its hint, its lock and its keyboard stop."""

    name: str
    hint: str
    cursor: Cursor
    start: Callable[[Pointer], Gesture]
    locks: tuple[Control, ...] = ()
    """A lock on any of these holds it."""
    priority: Priority = Priority.LINE
    reach: float = REACH
    stops: Literal["one", "each", "none"] = "one"
    """The keys stop once at the handles that have its name, at each of their dots, or not at all."""
    delete: Callable[[int], Action] | None = None
    """A right click or the Delete key does this, given the index of the dot."""
    pivot: Floats | None = None
    """The handle turns a line about this place, which the keys can do too."""
    takes_clicks: bool = False
    """A press that goes nowhere is its own, even where another handle would take a drag."""


def explanation(name: str, hint: str, cursor: Cursor = "arrow") -> Handle:
    """Make a handle that only tells what is there."""
    return Handle(name, hint, cursor, lambda _: Gesture(), priority=Priority.GROUND, stops="none")
