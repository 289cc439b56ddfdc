"""A context is all that a picture depends on besides its frame: how it is displayed, and what the user is doing."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.palette import Palette
from graphviz_svm.model.arrays import Indices
from graphviz_svm.model.box import Box
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Scene


class Tool(Enum):
    SELECT = "select"
    PAN = "pan"
    ADD_POSITIVE = "add-positive"
    ADD_NEGATIVE = "add-negative"
    SPRAY_POSITIVE = "spray-positive"
    SPRAY_NEGATIVE = "spray-negative"
    ERASE = "erase"
    FLIP = "flip"


class Mouse(NamedTuple):
    """The mouse, or the keyboard's crosshair, while it is in one of a view's panes."""

    pane: str
    pointer: Pointer
    handle: str = ""
    """The name of the handle that it is over or is dragging, unless that is locked."""
    pressed: bool = False


@dataclass(frozen=True, eq=False)
class Context:
    """The defaults are those of a figure."""

    scene: Scene
    """The newest scene. A frame's can be a moment older, so handles are drawn from this one and never wait."""
    display: Display
    pane: str = ""
    state: Any = None
    """The view's own `State`."""
    notation: Notation = Notation()  # noqa: RUF009
    restriction: Restriction = Restriction()  # noqa: RUF009
    concealed: bool = False
    """The pane must put its question, and show nothing that answers it."""
    withheld: bool = False
    """A lesson's question waits for its answer, so no title and no card may state a result."""
    asked: bool = False
    """The view's question stands above the panes. In a lesson and in a figure it does not."""
    alone: bool = False
    """No other pane is beside this one in a figure, so it must name the classes itself."""
    point_scale: float = 1.0
    """The points are so many times their usual size."""
    on_screen: bool = False
    dark: bool = False
    entrance: float = 1.0
    """It runs from 0 to 1 after the view's `entrance` setting has changed."""
    tool: Tool = Tool.SELECT
    selection: Indices = field(default_factory=lambda: np.zeros(0, dtype=np.intp))
    hovered: int | None = None
    """The row of the point that the mouse is over, in any pane."""
    mouse: Mouse | None = None

    @property
    def details(self) -> bool:
        """Say whether symbols and rarer marks may join the plain words."""
        return self.display.details

    @property
    def plain(self) -> bool:
        """Say whether to draw only what the caption speaks of. A lesson gets it all, and hides layers to suit it."""
        in_lesson = self.on_screen and not self.asked
        return not (self.details or in_lesson)

    @property
    def palette(self) -> Palette:
        return Palette(self.dark, self.scene.points.pairing)

    @property
    def camera(self) -> Box:
        """Return the part of the plane that every pane of the points shows. In 1-D only its left and right count."""
        assert self.display.camera is not None
        return self.display.camera

    @property
    def pointer(self) -> Pointer | None:
        """Return where the mouse is, if that is in this pane."""
        return self.mouse.pointer if self.mouse and self.mouse.pane == self.pane else None

    @property
    def handle(self) -> str:
        """Return the name of this pane's handle that the mouse is over or is dragging."""
        return self.mouse.handle if self.mouse and self.mouse.pane == self.pane else ""

    @property
    def pressed(self) -> bool:
        """Say whether a gesture is under way, in any of the view's panes."""
        return self.mouse is not None and self.mouse.pressed

    def hovering(self, pane: str = "") -> Pointer | None:
        """Return the pointer while it is in the named pane, by default this one, with no button down."""
        mouse = self.mouse
        return mouse.pointer if mouse and mouse.pane == (pane or self.pane) and not mouse.pressed else None

    @property
    def answers(self) -> bool:
        """Say whether a caption should read as the answer to the view's question, in the plainest words."""
        return self.asked and not self.details

    def answer(self, word: str, sentence: str) -> str:
        """Put a word such as "Yes" first, if the sentence `answers` a question that is in sight."""
        return f"{word}. {sentence}" if self.answers else sentence
