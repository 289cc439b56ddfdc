"""Panes and sidebars declare their controls with these values. The window keeps one widget for each name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from graphviz_svm.marks.actions import Action
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.trial_settings import TrialSettings


@dataclass(frozen=True, kw_only=True)
class Widget:
    """What all declared controls have."""

    enabled: bool = True
    shown: bool = True
    rare: bool = False
    """In a pane, it is shown only with Details."""

    @property
    def key(self) -> str:
        """Return the name under which its widget is kept."""
        return getattr(self, "name", "") or type(self).__name__.lower()


@dataclass(frozen=True)
class Button(Widget):
    name: str
    text: str
    tip: str
    action: Action
    """Without one it is grey."""
    _: KW_ONLY
    checked: bool | None = None
    """Unless this is None, it is a switch."""
    inviting: bool = False
    """It stands out, as the thing to try first."""


@dataclass(frozen=True)
class CheckBox(Button):
    """A switch with a box to tick."""


@dataclass(frozen=True)
class Menu(Widget):
    name: str
    text: str
    tip: str
    sections: Sequence[Sequence[Button]]


@dataclass(frozen=True)
class DropDown(Widget):
    name: str
    label: str
    """A screen reader calls it this."""
    tip: str
    options: Mapping[Any, str]
    value: Any
    choose: Callable[[Any], Action]


@dataclass(frozen=True)
class Editor(Widget):
    """The field, slider, list or check box that suits a setting. It follows the scene by itself."""

    setting: Setting[Any]
    placeholder: str = ""

    @property
    def key(self) -> str:
        return self.setting.key


@dataclass(frozen=True)
class TextBox(Widget):
    """A field for a value that is no setting. Undo and a screen reader call it by its name."""

    name: str
    tip: str
    text: str
    sets: Callable[[Scene, str], Scene]
    """It takes what was typed, and raises `EditError` if that will not do."""
    _: KW_ONLY
    width: int | None = None


@dataclass(frozen=True)
class Slider(Widget):
    """A slider over whole numbers. A drag of it is one step of the history."""

    name: str
    tip: str
    ends: tuple[int, int]
    value: float
    sets: Callable[[Scene, int], Scene]


@dataclass(frozen=True)
class Text(Widget):
    """Plain words among controls. Words that change need a `name`."""

    text: str
    name: str = ""
    _: KW_ONLY
    small: bool = False
    """It is a remark in smaller type, which wraps."""

    @property
    def key(self) -> str:
        return self.name or self.text


@dataclass(frozen=True)
class Morph(Widget):
    """Play and a slider, which run the display's morph from 0 to 1."""

    milliseconds: int = 2200
    tip: str = "Watch the ground stretch, from flat to the end."
    _: KW_ONLY
    slider: str = "Morph"
    """A screen reader calls the slider this."""
    slider_tip: str = "The ground is flat at the left, and has moved all the way at the right."
    steady_until: float | None = None
    """If given, all is over at this share. Play gets there at a steady pace, and then the morph jumps to 1."""


@dataclass(frozen=True)
class Run(Widget):
    """A button that runs and stops the view's experiment, and a bar that shows how far it has come."""

    trials: TrialSettings
