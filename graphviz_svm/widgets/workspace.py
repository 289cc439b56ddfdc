"""The panes share the view, the tool and the selection, besides the scene. None of these is undone."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from graphviz_svm.marks.context import Tool
from graphviz_svm.model.arrays import Indices
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.camera import camera_for, resolvable
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import MAX_COORDINATE, Scene


class Workspace(QObject):
    camera_changed = Signal()
    tool_changed = Signal()
    morph_changed = Signal()
    offsets_changed = Signal()
    details_changed = Signal()
    layers_changed = Signal()
    view_wanted = Signal(str)
    """A link asks for the view of this name."""
    table_offered = Signal(str, object)
    """A view asks to export a CSV table. It gives a word for the file's name, and a function that makes the bytes."""
    test_file_wanted = Signal()
    """A view asks the window to have the user choose a file of test points."""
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
        self.camera = camera_for(document.scene)
        """This is the part of the plane that every pane shows at least. In 1-D only its left and right count."""
        self.tool = Tool.SELECT
        self.snap = False
        self.details = True
        """While Details is on, and in a figure, the panes may add symbols and rarer buttons to their plain words."""
        self.hidden: frozenset[str] = frozenset()
        """These layers are off. Their names are those of `scene.layers`."""
        self.teaching = False
        """A lesson is being played, so the view's own question is not above the panes."""
        self.fractions = True
        """Results are written as fractions where they are exact."""
        self.question_open = False
        """A lesson's question waits for its answer, so no pane states a result in its title or in a point's card."""
        self.morph = 1.0
        """This runs from 0, the flat ground, to 1, the fully deformed one."""
        self.offsets: tuple[float, float] | None = None
        """The user has chosen this range of b for the chart of the objective. With None it stays near the optimum."""
        self.selection: Indices = np.zeros(0, dtype=np.intp)
        self.hovered: int | None = None
        self._count = len(document.scene.points)
        document.changed.connect(self._forget_lost_points)
        document.replaced.connect(self._start_anew)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def display(self) -> Display:
        return Display(self.camera, self.morph, self.snap, self.offsets, details=self.details, hidden=self.hidden)

    def show(self, **changes: Any) -> None:
        """Change these fields of the display."""
        setters: dict[str, Any] = {"camera": self.move_camera, "morph": self.set_morph, "offsets": self.set_offsets}
        for name, value in changes.items():
            setters[name](value)

    def look_at(self, box: Box) -> None:
        if max(map(abs, box)) <= 10 * MAX_COORDINATE:
            self.camera = resolvable(box)
            self.camera_changed.emit()

    def fit(self) -> None:
        self.look_at(camera_for(self.scene))

    def zoom(self, factor: float) -> None:
        """Magnify by `factor`, about the middle."""
        centre = self.camera.centre
        self.move_camera(Box.around(centre + (self.camera.corners - centre) / factor))

    def move_camera(self, box: Box) -> None:
        """Pan or zoom to this box. A zoom stops where doubles could no longer tell the pixels apart."""
        if box.width > 0.999 * self.camera.width or resolvable(box) == box:
            self.look_at(box)

    def set_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.tool_changed.emit()

    def set_snap(self, snap: bool) -> None:
        self.snap = snap
        self.tool_changed.emit()

    def set_details(self, details: bool) -> None:
        if details != self.details:
            self.details = details
            self.details_changed.emit()

    def set_hidden(self, names: Iterable[str]) -> None:
        if (hidden := frozenset(names)) != self.hidden:
            self.hidden = hidden
            self.layers_changed.emit()

    def set_morph(self, share: float) -> None:
        if share != self.morph:
            self.morph = share
            self.morph_changed.emit()

    def set_offsets(self, offsets: tuple[float, float] | None) -> None:
        if offsets is not None:
            size = max(1.0, *map(abs, offsets))
            if not size * 1e-9 < offsets[1] - offsets[0] or not size < MAX_COORDINATE:
                return
        self.offsets = offsets
        self.offsets_changed.emit()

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

    def _forget_lost_points(self) -> None:
        # Row numbers mean something else once points have come or gone.
        if len(self.scene.points) != self._count:
            self._count = len(self.scene.points)
            self.hovered = None
            self.select([])

    def _start_anew(self) -> None:
        self.hover(None)
        self.select([])
        self.set_morph(1.0)
        self.set_offsets(None)
        self.fit()
