"""A gesture is what happens between a press of the mouse and its release."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from graphviz_svm.model.arrays import Floats
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.mapping import Pointer


class Gesture:
    """A gesture is made when the button is pressed. This base class does nothing."""

    def move(self, pointer: Pointer) -> None:
        """Follow the mouse, once it has really moved."""

    def click(self) -> None:
        """Act on the release, if the mouse never moved."""

    def finish(self) -> None:
        """Clean up. This is called last, however the gesture ends."""

    def draw(self, easel: Easel) -> None:
        """Draw whatever the gesture shows while it lasts."""


class Keys:
    """A pane asks this of the keyboard. Its view gives it a `KeyPointer`; this one does nothing."""

    shown = False

    @property
    def dragging(self) -> bool:
        return False

    @property
    def row(self) -> int | None:
        """The arrows would move this point."""
        return None

    def press(self, event: QKeyEvent) -> bool:
        """Say whether the key was one of the pane's."""
        return False

    def release(self, event: QKeyEvent) -> None: ...

    def hide(self) -> None: ...

    def follow(self) -> None:
        """Find what was taken again, since the picture has changed."""

    def draw(self, easel: Easel) -> None: ...


class Handle(NamedTuple):
    """A handle is something under the mouse that can be pressed."""

    name: str
    hint: str
    cursor: Qt.CursorShape
    start: Callable[[Pointer], Gesture]
    locks: tuple[Control, ...] = ()
    """A lock on any of these holds it."""
    stops: Literal["one", "each", "none"] = "one"
    """The keys stop at one of the handles that have its name, at each of them, or at none."""
    deletable: bool = False
    """A right click deletes it, and so does the Delete key."""
    pivot: Floats | None = None
    """It turns a line about this place, which the keys can do too."""


class Click(Gesture):
    """It does something at the release, if the mouse has not moved."""

    def __init__(self, action: Callable[[], object]) -> None:
        self._action = action

    def click(self) -> None:
        self._action()


def explanation(name: str, hint: str, cursor: Qt.CursorShape) -> Handle:
    """Make a handle that only tells what is there."""
    return Handle(name, hint, cursor, lambda _: Gesture(), stops="none")


class Drag(Gesture):
    """Each position is an edit of the scene as it was at the press, and the whole drag is one undo step."""

    def __init__(
        self,
        document: Document,
        text: str,
        edit: Callable[[Scene, Pointer], Scene],
        at_finish: Callable[[], None] | None = None,
    ) -> None:
        self._document, self._edit, self._at_finish = document, edit, at_finish
        document.begin(text)

    def move(self, pointer: Pointer) -> None:
        self._document.preview(lambda scene: self._edit(scene, pointer))

    def finish(self) -> None:
        if self._at_finish:
            self._at_finish()
        self._document.end()


class Pan(Gesture):
    """A pan reports each step of the mouse in pixels. `on_click` is for a press that goes nowhere."""

    def __init__(
        self, start: Pointer, shift: Callable[[float, float], None], on_click: Callable[[], None] | None = None
    ) -> None:
        self._last, self._shift, self._on_click = start.pixel, shift, on_click

    def move(self, pointer: Pointer) -> None:
        step, self._last = pointer.pixel - self._last, pointer.pixel
        self._shift(*step.tolist())

    def click(self) -> None:
        if self._on_click:
            self._on_click()
