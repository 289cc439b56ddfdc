"""A lesson or a handout can hide or lock these controls. A view declares its own beside its settings.

To hide one takes its widgets away. To lock one greys them, and `locks.py` refuses edits of what it sets. A lock holds
a setting, and not what is worked out from it: a b that follows the line goes on doing so.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Self

from graphviz_svm.scene.scene import Scene

Changed = Callable[[Scene, Scene], bool]
DRAGGED, WINDOW, SVM, EXPLORE, OTHER = "Dragged in the panes", "The window", "The SVM", "Explore", "The other views"
GROUPS = DRAGGED, WINDOW, SVM, EXPLORE, OTHER


class Control(str):
    """A control is its name, which is in files and so is permanent, together with the words that describe it."""

    def __new__(cls, name: str, *_: object, **__: object) -> Self:
        return super().__new__(cls, name)

    def __init__(
        self,
        name: str,
        label: str,
        subject: str = "",
        changed: Changed | None = None,
        *,
        group: str = OTHER,
        tip: str = "",
        can_hide: bool = True,
        can_lock: bool = True,
    ) -> None:
        """A refusal starts with `subject`, as in "The points are". `changed` tells whether an edit breaks the lock.

        Without it, any change of a setting that names this control does.
        """
        self.label, self.subject, self.changed, self.group, self.tip = label, subject, changed, group, tip
        self.can_hide, self.can_lock = can_hide, can_lock

    @property
    def in_sentence(self) -> str:
        return self.label[0].lower() + self.label[1:]


def _any_of(*parts: str) -> Changed:
    read = attrgetter(*parts)
    return lambda before, after: read(before) != read(after)


def _domain(before: Scene, after: Scene) -> bool:
    if before.domain == after.domain:
        return False
    same_data = before.points == after.points and before.truth == after.truth
    return before.domain.locked or after.domain.locked or same_data


def _points(before: Scene, after: Scene) -> bool:
    repaired = replace(before.points, pairing=after.points.pairing)
    return repaired != after.points or before.truth.every_held != after.truth.every_held


def _sample(before: Scene, after: Scene) -> bool:
    # An edit of the distribution drops the recipe. That is for the lock on the truth to allow or not.
    return after.recipe is not None and before.recipe != after.recipe


def _truth(before: Scene, after: Scene) -> bool:
    if before.truth == after.truth or before.dimension != after.dimension:
        return False
    if before.recipe and after.recipe and before.recipe != after.recipe:
        return before.recipe.name != after.recipe.name  # size, noise and seed have a lock of their own
    old, new = before.truth.distribution, after.truth.distribution
    if old is None and new is None and before.points.pairing != after.points.pairing:
        return False  # the same points are held out, and others of them are tested on
    if old is None or new is None or before.truth.seed != after.truth.seed:
        return True
    # Its box is the domain's.
    return (old.components, old.balance, old.label_noise) != (new.components, new.balance, new.label_noise)


_window, _svm = partial(Control, group=WINDOW), partial(Control, group=SVM)
_dragged, _explore = partial(Control, group=DRAGGED), partial(Control, group=EXPLORE)

TOOLS = _window("tools", "Tools that edit points", tip="Points can still be dragged, unless they are locked.")
DIMENSION = _window("dimension", "1-D and 2-D", "The choice of 1-D or 2-D is", _any_of("dimension"))
PAIR = _window("classes", "The pair, among more classes", "The pair of classes is", _any_of("points.pairing"))
EXAMPLES = _window("examples", "Examples", tip="File ▸ New and File ▸ Open always work.")
UNITS = _window("units", "Standardise axes", "The units of the axes are", _any_of("scales"))
TABS = _window("views", "The tabs of the views", tip="Students stay in the view that is open now.")
PANE_BUTTONS = _window("pane-buttons", "The panes' buttons", "The panes' buttons, and the turning of the lift, are")
READOUT = _window("readout", "The read-out", can_lock=False)
POINTS = _dragged("points", "The points", "The points are", _points, can_hide=False)
LINE = _dragged("line", "Your line", "The line is", _any_of("line"), can_hide=False)
ORIGIN = _dragged("origin", "The origin", "The origin is", _any_of("origin"))
KERNEL = _svm("kernel", "The kernel", "The kernel is", _any_of("model.kernel"))
STRENGTH = _svm(
    "strength",
    "λ and C",
    "λ and C are",
    _any_of("model.strength_name", "model.strength", "model.class_weight"),
    tip="With the class weights. The one that is held stays, and the other follows the points, as C = 1/(2λn).",
)
HARD_MARGIN = _svm("hard-margin", "The hard margin", "The choice of a hard or soft margin is", _any_of("model.hard"))
OFFSET = _svm(
    "offset",
    "The offset b",
    "The offset b is",
    _any_of("model.offset", "model.best_offset"),
    tip="If b follows your line now, it goes on doing so. Give it a value first to hold it still.",
)
RULE = _svm("rule", "The offset rule", "The offset rule is")
DOMAIN = _svm(
    "domain",
    "The domain",
    "The domain is",
    _domain,
    tip="A domain that grows with the points goes on doing so. Tick its own “Locked” first to hold it still.",
)
EQUATION = _explore("equation", "The equation of your line", tip="The line can still be dragged, unless it is locked.")
TABLE = _explore("table", "The table of points", can_lock=False)
SAMPLE = _explore("sample", "The example's size, noise and seed", "The example's size, noise and seed are", _sample)
SHEET = _explore("sheet", "The sheet's options", "The sheet's options are", can_hide=False)
TRUTH = Control("truth", "The true distribution", "The true distribution is", _truth)
TRIALS = Control("trials", "An experiment's size and seed", "The experiment's size and seed are")
BOUNDS = Control("bounds", "γ, δ and ε", "γ, δ and ε are")

ANSWER, WEIGHTS = "answer", "weights"
"""A restriction can hide these too, though they are in no handout's list: all that answers a view's question, and the
row of class weights, which a lesson shows only when it asks for it."""
EXPORTING, SAVING = "exporting", "saving"
"""Hiding these takes away the commands that would carry an answer out of the window: figures, tables, scripts and
slides, and Save."""

SHARED_CONTROLS = tuple(each for each in list(globals().values()) if isinstance(each, Control))
"""These are all the controls above. A refusal names the first whose lock is broken."""
