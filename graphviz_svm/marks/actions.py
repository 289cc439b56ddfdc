"""An action is what a button or a gesture asks for. It is a value, which the window then carries out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.model.arrays import Indices
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Setting


@dataclass(frozen=True)
class Edit:
    """Change the scene, as one step of the history. In a drag, each edit starts from the scene at the press."""

    text: str
    """Undo calls it this."""
    change: Callable[[Scene], Scene]
    anew: bool = False
    """It gives another picture altogether, which the panes then fit."""
    repeats: bool = False
    """It builds on the edit before it, in a drag too, and a run of them is one step."""

    @staticmethod
    def of(setting: Setting[Any], value: object) -> "Edit":
        """Return the edit that gives a setting this value."""
        return Edit(f"Change {setting.name}", lambda scene: setting.set(scene, value))


class Show:
    """Change how the scene is displayed. The keywords are fields of `Display`, such as `camera` or `morph`."""

    def __init__(self, **changes: Any) -> None:
        self.changes = changes


class SetState:
    """Change the view's own state. The keywords are fields of its `State`."""

    def __init__(self, **changes: Any) -> None:
        self.changes = changes


@dataclass(frozen=True)
class Select:
    """Select the points in these rows, and no others."""

    rows: Indices | Sequence[int]


@dataclass(frozen=True)
class Pan:
    """Move the pane's picture by so many pixels."""

    across: float
    down: float


@dataclass(frozen=True)
class GoTo:
    """Open the view that has this name."""

    view: str


@dataclass(frozen=True)
class ExportTable:
    """Let the user save a CSV table. `word` goes into the file's name."""

    word: str
    content: Callable[[Any], bytes]
    """It is given the newest frame, once the file has been chosen."""


@dataclass(frozen=True)
class WithMapping:
    """Do something that depends on what the pane has in view at that moment."""

    action: "Callable[[Mapping], Action]"


@dataclass(frozen=True)
class Option:
    """One line of an `Offer`. Its text is plain."""

    text: str
    action: "Action"
    checked: bool = False


@dataclass(frozen=True)
class Offer:
    """Open a menu at the pointer."""

    sections: Callable[[], Sequence[Sequence[Option]]]


Command = Literal["play morph", "choose test file", "focus plot", "add positive", "add negative", "show example"]

Action = (
    Edit
    | Show
    | SetState
    | Select
    | Pan
    | GoTo
    | ExportTable
    | WithMapping
    | Offer
    | Command
    | tuple["Action", ...]
    | None
)
"""A tuple is carried out in order, and None does nothing."""
