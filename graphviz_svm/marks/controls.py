"""A pane declares its controls with these values. The window makes a widget for each name, and keeps it up to date.

A control is shown while the picture lists it, and a `rare` one only with Details.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from graphviz_svm.marks.actions import Action
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.trial_settings import TrialSettings


@dataclass(frozen=True)
class Button:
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
    rare: bool = False


@dataclass(frozen=True)
class Menu:
    name: str
    text: str
    tip: str
    sections: Sequence[Sequence[Button]]
    _: KW_ONLY
    rare: bool = False


@dataclass(frozen=True)
class DropDown:
    name: str
    label: str
    """A screen reader calls it this."""
    tip: str
    options: Mapping[Any, str]
    value: Any
    choose: Callable[[Any], Action]
    _: KW_ONLY
    rare: bool = False


@dataclass(frozen=True)
class Editor:
    """The field, slider, list or check box that suits a setting, after a `label` if one is given."""

    setting: Setting[Any]
    label: str = ""
    _: KW_ONLY
    rare: bool = False

    @property
    def name(self) -> str:
        return self.setting.key


@dataclass(frozen=True)
class Morph:
    """Play and a slider, which run the display's morph from 0 to 1."""

    enabled: bool
    milliseconds: int = 2200
    tip: str = "Watch the ground stretch, from flat to the end."
    name = "morph"
    rare = False


@dataclass(frozen=True)
class Run:
    """A button that runs and stops the view's experiment, and a bar that shows how far it has come."""

    trials: TrialSettings
    name = "run"
    rare = False


PaneControl = Button | Menu | DropDown | Editor | Morph | Run
