"""A view's sidebar is declared by two functions of its frame and a context: one for its rows, one for its read-out.

The rows must be the same in every frame, in the same order. Only what they hold changes, and whether they are shown.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from graphviz_svm.marks.actions import Action
from graphviz_svm.marks.controls import Editor, TextBox, Widget
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.scene.numbers import parse_number, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Setting


@dataclass(frozen=True)
class Row:
    """Controls side by side, after a label. Without a label they have the whole width."""

    label: str | None
    controls: Sequence[Widget]
    gate: str | Collection[str] = ()
    """A lesson or a handout hides and locks the row by this control. With several it goes when they all have."""
    _: KW_ONLY
    needs: Collection[str] = ()
    """A lock on any of these controls greys the row, as one on its own control does."""
    shown: bool = True
    enabled: bool = True


Panel = Literal[
    "kernel",
    "strength",
    "strength in full",
    "rule",
    "rule without b",
    "truth",
    "truth without grips",
    "domain",
    "sample",
]
"""The rows that several views share. "strength in full" has the hard margin, and the choice of holding λ or C."""
MODEL: tuple[Panel, ...] = "kernel", "strength"


@dataclass(frozen=True)
class Fold:
    """A heading that opens to show a panel."""

    title: str
    panel: Panel
    gate: Collection[str]
    """It goes when all these controls are hidden."""
    _: KW_ONLY
    shown: bool = True
    urgent: bool = False
    """It opens by itself when this is set."""


Rows = Sequence[Row | Panel | Fold]


def setting_rows(*settings: Setting[Any], shown: bool = True) -> list[Row]:
    """Give each setting a row, which its control hides and locks."""
    return [
        Row("" if isinstance(each.default, bool) else each.label, [Editor(each)], each.control or (), shown=shown)
        for each in settings
    ]


def number_box(
    name: str, tip: str, value: float | None, sets: Callable[[Scene, float], Scene], digits: int = 4, **more: Any
) -> TextBox:
    """Declare a field for a number that is no setting, such as an offset that comes from the results."""
    text = "" if value is None else show(value, digits, 1)
    return TextBox(name, tip, text, lambda scene, typed: sets(scene, parse_number(typed)), **more)


class PointRows(NamedTuple):
    """The table of points lists this scene's, with the α and the slack of these SVMs."""

    scene: Scene
    svms: SceneSvms | None


@dataclass(frozen=True)
class Readout:
    """A read-out that has more than text. All its text is markup, so no user's text may go into it."""

    text: str
    _: KW_ONLY
    tip: str = ""
    sections: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """These folds follow the text, by title. Each is written only while it is open."""
    links: Mapping[str, Action] = field(default_factory=dict)
    """A link in the text does the action of its address."""
    points: PointRows | None = None
    """With this, the table of points has a tab beside the read-out."""
