"""The panes share the display, the tool and the selection, besides the scene. None of these is undone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from graphviz_svm.marks.context import Tool
from graphviz_svm.model.arrays import Indices
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.camera import camera_for, carried, resolvable
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import MAX_COORDINATE, Scene


class Workspace(QObject):
    display_changed = Signal(object)
    """This carries the set of the names of the fields that have changed."""
    moved_changed = Signal()
    tool_changed = Signal()
    view_wanted = Signal(str)
    """A link asks for the view of this name."""
    table_offered = Signal(str, object)
    """A view asks to export a CSV table. It gives a word for the file's name, and a function that makes the bytes."""
    test_file_wanted = Signal()
    """A view asks the window to have the user choose a file of test points."""
    example_wanted = Signal()
    """A notice asks for the present view's example."""
    marks_changed = Signal()
    """The selection or the hovered point has changed."""
    selection_changed = Signal()
    hinted = Signal(str)
    """This says what a drag would do here. It is empty for nothing special."""
    keyed = Signal()
    """The keys have been used in a pane."""
    announced = Signal(str)
    """This is what a screen reader should say of a move by the keys."""

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.display = Display(camera_for(document.scene))
        """Change it with `show`."""
        self.moved: frozenset[str] = frozenset()
        """The user has zoomed or panned these fields of the display, and nothing has set them since."""
        self.tool = Tool.SELECT
        self.teaching = False
        """A lesson is being played, so the view's own question is not above the panes."""
        self.fractions = True
        """Results are written as fractions where they are exact."""
        self.question_open = False
        """A lesson's question waits for its answer, so no pane states a result in its title or in a point's card."""
        self.selection: Indices = np.zeros(0, dtype=np.intp)
        self.hovered: int | None = None
        self._first_morph = self.display.morph
        self._count = len(document.scene.points)
        self._framed = document.scene
        """The camera is in this scene's coordinates."""
        document.changed.connect(self._follow_units)
        document.changed.connect(self._forget_lost_points)
        document.replaced.connect(self._start_anew)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def camera(self) -> Box:
        """Return the part of the plane that every pane shows at least. In 1-D only its left and right count."""
        assert self.display.camera is not None
        return self.display.camera

    def show(self, **changes: Any) -> None:
        """Change these fields of the display. A range that doubles could not draw is passed over."""
        self._change(changes)
        self._set_moved(self.moved - changes.keys())

    def navigate(self, **changes: Any) -> None:
        """Change these ranges of the display, as a zoom or a pan does."""
        self._set_moved(self.moved | self._change(changes))

    def _set_moved(self, moved: frozenset[str]) -> None:
        if moved != self.moved:
            self.moved = moved
            self.moved_changed.emit()

    def _change(self, changes: dict[str, Any]) -> set[str]:
        """Return the names of the fields that have changed."""
        before = self.display
        if "camera" in changes:
            changes["camera"] = _camera(changes["camera"] or camera_for(self.scene), self.camera)
        if any(changes.get(name, getattr(before, name)) != getattr(before, name) for name in ("more", "panes")):
            changes.setdefault("enlarged", None)  # or the other panes would not be seen
        if (offsets := changes.get("offsets")) and not _is_drawable(*offsets):
            del changes["offsets"]
        if changed := {name for name, value in changes.items() if value != getattr(before, name)}:
            self.display = replace(before, **changes)
            self.display_changed.emit(changed)
        if "snap" in changed:
            self.tool_changed.emit()
        return changed

    def start_morph_at(self, share: float) -> None:
        """Let new pictures start at this stage of the morph, and go there now if they did not before."""
        if share != self._first_morph:
            self._first_morph = share
            self.show(morph=share)

    def fit(self) -> None:
        self.show(camera=None)

    def zoom(self, factor: float) -> None:
        """Magnify by `factor`, about the middle."""
        centre = self.camera.centre
        self.navigate(camera=Box.around(centre + (self.camera.corners - centre) / factor))

    def set_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.tool_changed.emit()

    def select(self, rows: Indices | Sequence[int]) -> None:
        chosen = np.unique(np.asarray(rows, dtype=np.intp))
        if not np.array_equal(chosen, self.selection):
            self.selection = chosen
            self.selection_changed.emit()
            self.marks_changed.emit()

    def hover(self, row: int | None) -> None:
        if row != self.hovered:
            self.hovered = row
            self.marks_changed.emit()

    def _follow_units(self) -> None:
        """Keep every point on its pixel when the axes are standardised or restored."""
        before, self._framed = self._framed, self.scene
        if before.scales != self.scene.scales and before.identity is self.scene.identity:
            self._change({"camera": carried(self.camera, before, self.scene), "offsets": None})
            self._set_moved(self.moved - {"offsets"})

    def _forget_lost_points(self) -> None:
        # Row numbers mean something else once points have come or gone.
        if len(self.scene.points) != self._count:
            self._count = len(self.scene.points)
            self.hovered = None
            self.select([])

    def _start_anew(self) -> None:
        self.hover(None)
        self.select([])
        self.show(camera=None, morph=self._first_morph, offsets=None)


def _camera(wanted: Box, present: Box) -> Box:
    """Return the camera that is granted. A zoom stops where doubles could no longer tell the pixels apart."""
    if not max(map(abs, wanted)) <= 10 * MAX_COORDINATE:
        return present
    granted = resolvable(wanted)
    at_the_limit = wanted.width < 0.999 * present.width <= granted.width
    return present if at_the_limit else granted


def _is_drawable(low: float, high: float) -> bool:
    size = max(1.0, abs(low), abs(high))
    return size * 1e-9 < high - low and size < MAX_COORDINATE
