"""These classes are what a scene file holds, as the rest of the program sees it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from graphviz_svm.model.box import Box
from graphviz_svm.scene.scene import Scene

FORMAT = "graphviz-svm scene"

Aspect = Literal["auto", "equal", "fit"]
"""With "equal" the SVM's geometry is true, and with "fit" each axis fits its points. "auto" draws the data's own units
equally long, unless that would squash the points, and then fits."""


class SceneFileError(ValueError):
    """The file cannot be opened as a scene. The message is for the user."""


@dataclass(frozen=True)
class Display:
    """How a scene is displayed: in the window, in a figure, on a slide or in a lesson's step.

    None of it is undone, and a change to it alone is not unsaved work.
    """

    camera: Box | None = None
    """With None, the camera fits the points."""
    morph: float = 1.0
    snap: bool = False
    offsets: tuple[float, float] | None = None
    """The chart of the objective shows this range of b. With None it stays near the optimum."""
    enlarged: str | None = None
    """This names the pane that fills its view."""
    tab: str = "explore"
    more: bool = False
    details: bool = False
    """The first shows all panes, and the second adds symbols and rarer marks to their plain words.

    Each is turned on when the scene is opened, and never off.
    """
    hidden: frozenset[str] = frozenset()
    """These layers are off."""
    aspect: Aspect = "auto"
    panes: tuple[str, ...] = ()
    """If any are named, their view shows only these."""
    concealed: bool = False
    """The panes put their question, and show nothing that answers it. A scene file holds neither this nor `panes`."""


class Saved(NamedTuple):
    scene: Scene
    view: Display = Display()
