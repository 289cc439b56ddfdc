"""A view declares itself with these classes. Navigation, the file format, export, locks, lessons and Help read them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from itertools import accumulate
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from graphviz_svm.runtime.animations import MorphAnimation
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.landmarks import Landmark
from graphviz_svm.runtime.quantities import SCENE_QUANTITIES, Quantity
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.trial_settings import TrialSettings

SVM_CHAPTER, SHEET_CHAPTER, STABILITY_CHAPTER = "The SVM", "The rubber sheet", "Stability"

_resolved = cache(resolve_name)

Motion = Literal["morph", "sweep"]
Cell = tuple[int, int, int, int]
"""A cell of the grid has a row, a column, and the numbers of rows and columns that it spans."""


class NamedExample(NamedTuple):
    """A scene that a lesson can ask for by its name, which is permanent."""

    name: str
    make: Callable[..., Scene]
    """It may be given a number of points."""
    sizes: range
    sizes_text: str
    """It says which numbers those can be."""


@dataclass(frozen=True)
class PaneEntry:
    name: str
    """It is unique in the program, and permanent."""
    title: str
    code: str
    """Its function, from a frame and a context to a picture, is at this "module:name" in the view's folder."""
    cell: Cell
    _: KW_ONLY
    asks: bool = False
    """It puts the question. While the answer is hidden it stays, without results, and the others are covered."""
    motion: Motion | None = None
    """This animation moves something in it."""
    trials: bool = False
    """It shows the view's experiment."""
    interim: Literal["", "sketch", "iterate"] = ""
    """While the job is slow it shows a sketch from some of the points, and with "iterate" then the best SVM so far."""
    optional_layers: Mapping[str, Setting[bool]] = field(default_factory=dict)
    """It draws each of these only while its setting is on. A figure switches them by name, like any layer."""
    width: int = 2
    """Panes that stand in one row share it in these proportions."""


@dataclass(frozen=True, eq=False, kw_only=True)
class View:
    """The folder's `job.py` has `compute` and `Frame`, with `trials` also `plan_of`, and perhaps `request_for`.

    Code is named here and not imported, so that a declaration loads no Qt and costs the launch next to nothing.
    """

    name: str
    """The name is permanent."""
    package: str
    title: str
    chapter: str = ""
    """A view that is in no chapter has a button of its own."""
    question: str
    hint: str
    """It stands beside the question, and says in a few words what to try."""
    hint_1d: str = ""
    """If the hint cannot be followed in 1-D, this takes its place there."""
    lesson: str = ""
    """This is the name of its lesson's file, without the number."""
    example: str = ""
    """The function at this "module:name" takes the dimension, and makes a scene that shows the view's point."""
    named_examples: tuple[NamedExample, ...] = ()
    manual: tuple[str, ...]
    """Help opens the first of these pages, which may name a heading after a #."""
    panes: tuple[PaneEntry, ...]
    first: tuple[str, ...] = ()
    """It opens on these panes, side by side. More shows them all, each in its cell."""
    key_controls: tuple[Setting[Any] | TrialSettings | Control, ...] = ()
    """These stand under the panes until Details shows the sidebar. The controls can be KERNEL, STRENGTH or RULE.

    For the ordinary SVM, STRENGTH has the class weights too.
    """
    key_controls_wait: bool = False
    """The key controls come only with More."""
    uses_kernel: Callable[[Scene], bool] = bool
    """The kernel's controls are shown only while this holds."""
    kernel_advice: str = ""
    """It says how to make `uses_kernel` hold."""
    all_classes: bool = False
    """It shows all of a scene's classes alike, where other views show two sides."""
    uses_origin: bool = False
    """Its pictures depend on the origin with any kernel, so its figures mark that."""
    uses_key_settings: Callable[[Any], bool] = bool
    """The settings among the key controls are grey unless this holds of the frame."""
    settings: tuple[Setting[Any], ...] = ()
    quantities: tuple[Quantity, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    trials: TrialSettings | None = None
    sidebar: str = ""
    readout: str = ""
    """These name the functions that give the sidebar's rows and its read-out: see `marks/sidebar.py`."""
    state: str = ""
    """This names its subclass of `State`, if it keeps anything besides the scene."""
    entrance: Setting[Any] | None = None
    """When this setting gets a new value, other than its default, the contexts' `entrance` runs from 0 to 1."""
    morph: MorphAnimation = MorphAnimation()  # noqa: RUF009
    sweep: str = ""
    """If b is the user's to choose here, this names the function that gives a frame's `Sweep`, or why it has none."""
    work: str = "Solving…"
    """The status bar calls its job this."""
    holds_lambda: bool = False
    """Adding or removing points here keeps λ as it is, whichever of λ and C the user was holding."""

    @property
    def pane_names(self) -> tuple[str, ...]:
        return tuple(pane.name for pane in self.panes)

    @property
    def ordinary(self) -> bool:
        """Say whether it shows the ordinary SVM, with the class weights, and not one of the papers'."""
        return self.chapter == SVM_CHAPTER

    @property
    def uses_domain(self) -> bool:
        """Say whether its results depend on the scene's domain, so that its figures mark that."""
        return self.chapter == STABILITY_CHAPTER

    def follows(self, pane: PaneEntry, control: Control) -> bool:
        """Say whether the pane shows an SVM that has the scene's KERNEL, or its STRENGTH."""
        if self.sweep:
            return pane.motion == "sweep"
        return self.chapter != SHEET_CHAPTER or control in self.key_controls

    def pane(self, name: str) -> PaneEntry:
        return next(pane for pane in self.panes if pane.name == name)

    def panes_of(self, display: Display) -> tuple[str, ...]:
        """Return the names of its panes that the display picks, or else of all with More, or else of the first."""
        picked = tuple(name for name in display.panes if name in self.pane_names)
        return picked or (self.first if self.first and not display.more else self.pane_names)

    def enlarged(self, display: Display) -> str | None:
        """Return the name of the display's enlarged pane, if that is one of its own."""
        return display.enlarged if display.enlarged in self.pane_names else None

    def panes_shown(self, display: Display) -> tuple[str, ...]:
        """Return the names of the panes that the window shows of it."""
        return (enlarged,) if (enlarged := self.enlarged(display)) else self.panes_of(display)

    def cells(self, shown: Sequence[str]) -> dict[str, Cell]:
        """Return each pane's cell while these are shown. The first ones, or any two, stand side by side."""
        if len(shown) != 2 and tuple(shown) != self.first:
            return {pane.name: pane.cell for pane in self.panes}
        columns = dict(zip(shown, accumulate((self.pane(name).width for name in shown), initial=0), strict=False))
        return {pane.name: (0, columns.get(pane.name, 0), 1, pane.width) for pane in self.panes}

    def load(self, code: str) -> Any:
        return _resolved(f"{self.package}.{code}")

    def measure(self, frame: BaseFrame) -> dict[str, float]:
        """Return, by name, each quantity that has a value in this frame of the view."""
        values = {each.name: each.value(frame) for each in (*SCENE_QUANTITIES, *self.quantities)}
        return {name: value for name, value in values.items() if value is not None}
