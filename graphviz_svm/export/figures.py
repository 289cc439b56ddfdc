"""A `Figure` says what to export, and a `SceneSnapshot` from which scene."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.marks.picture import Picture
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.solve import solve_problem
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.declaration import PaneEntry, View
from graphviz_svm.runtime.fits import SceneSvms, fit_lines, fit_svms
from graphviz_svm.scene import controls
from graphviz_svm.scene.ordinary import is_weighted, ordinary, weighted_problem
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views import DEFAULT_VIEW, VIEWS

STILL_FORMATS = "png", "svg", "pdf"
TEXT_FORMATS = "csv", "py"
FORMATS = *STILL_FORMATS, "gif", "html", *TEXT_FORMATS

MORPHS = {view.morph.name: view.morph for view in VIEWS.values()}
MOTIONS = tuple(dict.fromkeys(("morph", "sweep", "C", "gamma", *MORPHS)))
"""Any view's morph can be asked for as "morph", and some have a name of their own too."""

Value = float | str

FULL_DISPLAY = Display(more=True, details=True)
"""A figure that is not made from the window has all its view's panes and marks."""

SMALLEST_SIDE = 200
POINT_SCALES, FONT_SCALES = (0.2, 4.0), (0.5, 2.0)
PIXELS_PER_INCH = 144
"""At this resolution, 1920 × 1080 pixels are a widescreen slide."""


class ExportError(ValueError):
    """The export is not possible. The message is for the user."""


class Size(NamedTuple):
    width: int
    height: int


class OwnAxis(NamedTuple):
    """What the user has chosen for an axis, in place of the picture's own."""

    name: str = ""
    limits: tuple[float, float] | None = None
    """They are in the units of its ticks."""


def view_names() -> list[str]:
    """Return the names of all that can be exported: each view's panes, and the view itself."""
    return [name for view in VIEWS.values() for name in (*view.pane_names, view.name)]


def changed_by(name: str) -> list[str]:
    """Return the names of the panes, and then of the views, in which a motion or a variable changes something."""

    def changes(pane: PaneEntry, view: View) -> bool:
        if name in ("C", "lambda"):
            return view.follows(pane, controls.STRENGTH)
        if name in ("kernel", "gamma", "degree"):
            return view.follows(pane, controls.KERNEL)
        if name in MORPHS:
            return pane.motion == "morph" and name in ("morph", view.morph.name)
        if name in ("sweep", "b"):
            return pane.motion == "sweep"
        return name == "standardise" or (name == "weight" and view.ordinary)

    moved = [(pane.name, view.name) for view in VIEWS.values() for pane in view.panes if changes(pane, view)]
    return list(dict.fromkeys(name for names in zip(*moved, strict=True) for name in names))


def motions_of(view: View) -> list[str]:
    """Return what can move in a view. Its morph comes first, and only under its own name."""
    return [name for name in (view.morph.name, "sweep", "C", "gamma") if view.name in changed_by(name)]


def view_for(motion: str | None) -> str:
    """Return the view to export if none is named: the default one, unless only another has this motion."""
    views = [name for name in changed_by(motion) if name in VIEWS] if motion else []
    return views[0] if views else DEFAULT_VIEW


def usual_size(format_: str, side_by_side: int = 1) -> Size:
    if format_ == "html":
        return Size(1600, 600 if side_by_side in (2, 3) else 900)
    return Size(960, 540) if format_ == "gif" else Size(1920, 720 if side_by_side in (2, 3) else 1080)


def largest_side(format_: str) -> int:
    return 2000 if format_ in ("gif", "html") else 8000


def format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


@dataclass(frozen=True)
class Figure:
    """A figure describes a picture that is to be made."""

    view: str
    format: str
    size: Size
    motion: str | None = None
    """This is what moves in a GIF or on a web page. None takes the first that the view and the scene allow."""
    _: KW_ONLY
    title: str | None = None
    """None leaves the panes their own titles, and "" leaves none."""
    caption: bool = True
    settings: bool = True
    """A line under the picture states the model's settings."""
    hide: frozenset[str] = frozenset()
    show: frozenset[str] = frozenset()
    """These layers are left out, and these put in, whatever the snapshot has."""
    compared: str = ""
    """One pane is drawn for each of the `values` of this variable."""
    values: tuple[Value, ...] = ()
    """For an animation over C or gamma these are its two ends. Without any, the scene suggests them."""
    x: OwnAxis = OwnAxis()  # noqa: RUF009
    y: OwnAxis = OwnAxis()  # noqa: RUF009
    point_scale: float = 1.0
    font_scale: float = 1.0
    """The points, and the type with the lines, are so many times their usual size."""

    def check(self) -> None:
        """Raise `ExportError` unless these choices go together."""
        most = largest_side(self.format)
        if not all(SMALLEST_SIDE <= side <= most for side in self.size):
            raise ExportError(f"Each side of the {self.format.upper()} must be from {SMALLEST_SIDE} to {most} pixels.")
        for what, scale, (low, high) in (
            ("points", self.point_scale, POINT_SCALES),
            ("type", self.font_scale, FONT_SCALES),
        ):
            if not low <= scale <= high:
                raise ExportError(f"The size of the {what} can be from {low:g} to {high:g} times the usual.")
        if self.animated and self.compared:
            raise ExportError("An animation cannot also show values side by side.")
        if self.animated and not self.motions:
            names = [self.motion] if self.motion else ["morph", "sweep"]
            choices = ". ".join(f"“{name}” shows in these: {', '.join(changed_by(name))}" for name in names)
            raise ExportError(f"Nothing would move in the view “{self.view}”. {choices}.")
        if self.compared and self.view not in changed_by(self.compared):
            views = ", ".join(name for name in changed_by(self.compared) if name in VIEWS)
            raise ExportError(f"“{self.view}” does not depend on {self.compared}. Choose from these views: {views}.")

    @property
    def animated(self) -> bool:
        """Say whether something must move. A web page with no `motion` moves only if it can."""
        return self.format == "gif" or self.motion is not None

    @property
    def motions(self) -> list[str]:
        return [name for name in MOTIONS if self.view in changed_by(name) and self.motion in (None, name)]

    def panes(self, display: Display) -> tuple[str, ...]:
        """Return the names of the panes that are drawn. A comparison has the view's first pane that it changes."""
        if self.view not in VIEWS:
            return (self.view,)
        view = VIEWS[self.view]
        if self.compared:
            return (next(name for name in changed_by(self.compared) if name in view.pane_names),)
        return view.panes_of(display)


@dataclass(frozen=True, eq=False)
class SceneSnapshot:
    """A scene and its display, as they were when a figure or a slide was asked for."""

    scene: Scene
    display: Display = FULL_DISPLAY
    known: Cache | None = None
    """These results of the default view's job need not be computed again."""
    weighted: bool = False
    """The scene's class weights count in `svms`."""
    varied: str = ""
    label: str = ""
    """In a series of snapshots, this variable differs between them, and the label gives its value here."""
    withheld: bool = False
    """A question is open, so no title may state a result."""
    annotate: Callable[[str, Picture, Any], Picture] | None = None
    """This takes a pane's name, its picture and the frame, and returns the picture with more marks."""

    def displayed(self, **changes: Any) -> "SceneSnapshot":
        """Return the snapshot with these fields of its display changed."""
        return replace(self, display=replace(self.display, **changes))

    def as_ordinary(self) -> "SceneSnapshot":
        """Return the snapshot as the chapter "The SVM" shows it."""
        return replace(self, scene=ordinary(self.scene), weighted=True)

    def svms(self, cancel: Event | None = None) -> SceneSvms | None:
        """Return the scene's SVMs, or None if no point takes part."""
        if not self.scene.count:
            return None
        context = JobContext(cancel, self.known and self.known.copy())
        lines = fit_lines(self.scene, context)
        if not (self.weighted and is_weighted(self.scene)):
            return fit_svms(lines, context)
        fixed = standard = solve_problem(weighted_problem(self.scene), None, cancel)
        if (offset := self.scene.model.offset) is not None:
            fixed = solve_problem(standard.problem._replace(offset=offset), standard, cancel)
        alpha, chosen = least_norm_alpha(standard if standard.is_optimal_offset(fixed.offset) else fixed, cancel)
        return SceneSvms(lines, standard, fixed if fixed.function else None, False, alpha, chosen)


def write(path: Path, data: bytes) -> None:
    """Write all of the data or none of it. Raise `ExportError` with the reason for a failure."""
    try:
        write_atomically(path, data)
    except OSError as error:
        raise ExportError(f"“{path}” could not be written: {error.strerror or error}.") from None
