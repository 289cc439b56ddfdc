"""A view's panes stand in a grid: the first few, all of them, those that a lesson picks, or one that is enlarged."""

import math

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from graphviz_svm.runtime.declaration import View
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.workspace import Workspace

_TALL = 420  # pixels. A pane this high has room for more rows of words, and for its controls in a row of their own
_CAPTION, _LONG_CAPTION = 560, 660  # the widths that a caption is allowed
_HEADER = 500  # the least width of a header with controls in it


class PaneGrid(QWidget):
    arranged = Signal()
    """Other panes are shown."""
    controls_added = Signal()
    """A pane has a control that it did not have before."""

    def __init__(self, workspace: Workspace, declaration: View) -> None:
        super().__init__()
        self.workspace, self.declaration = workspace, declaration
        self.panes: dict[str, Pane] = {}
        self.cells = declaration.cells(declaration.pane_names)
        self.magnified = False
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(5, 2, 4, 0)
        self.grid.setSpacing(5)
        self.controls_added.connect(self.fit_words)

    def add_pane(self, pane: Pane) -> None:
        self.panes[pane.name] = pane
        self.grid.addWidget(pane, *self.cells[pane.name])
        pane.enlarge.toggled.connect(lambda enlarged: self._toggled(pane.name, enlarged))
        pane.controls.added.connect(self.controls_added)

    @property
    def enlarged(self) -> str | None:
        return self.declaration.enlarged(self.workspace.display)

    @property
    def shown(self) -> tuple[str, ...]:
        """Return the names of the panes that are shown, in their order."""
        return self.declaration.panes_shown(self.workspace.display)

    def arrange(self) -> None:
        """Show the panes that the workspace's display asks for, each in its cell."""
        self.cells = self.declaration.cells(self.declaration.panes_of(self.workspace.display))
        enlarged, names = self.enlarged, self.shown
        for name, pane in self.panes.items():
            self.grid.removeWidget(pane)
            self.grid.addWidget(pane, *self.cells[name])
            pane.enlarge.setChecked(name == enlarged)
            pane.setVisible(name in names)
        shown = [self.cells[name] for name in names]
        for row in range(self.grid.rowCount()):
            self.grid.setRowStretch(row, any(top <= row < top + rows for top, _, rows, _ in shown))
        for column in range(self.grid.columnCount()):
            self.grid.setColumnStretch(column, any(left <= column < left + span for _, left, _, span in shown))
        self.fit_words()
        self.arranged.emit()

    def room_of(self, name: str) -> tuple[float, float]:
        """Return a pane's fair part of the view. Its present size depends on its words, so it cannot decide theirs."""
        grid, (_, _, down, across) = self.grid, self.cells[name]
        rows = sum(map(grid.rowStretch, range(grid.rowCount())))
        columns = sum(map(grid.columnStretch, range(grid.columnCount())))
        return self.width() * across / columns - 5, self.height() * down / rows - 5

    def fit_words(self) -> None:
        """Give each pane's words the rows that they need. That depends on sizes alone, so nothing jumps in a drag."""
        if self.magnified:
            return
        rooms = {name: self.room_of(name) for name, pane in self.panes.items() if not pane.isHidden()}
        any_controls = any(self.panes[name].controls.widgets for name in rooms)
        narrowest = min((width for width, height in rooms.values() if height > _TALL), default=math.inf)
        for name, (width, height) in rooms.items():
            pane = self.panes[name]
            if height > _TALL:  # tall panes stand side by side, so they have the same rows for words and for controls
                pane.arrange(rows_of_words(narrowest, tall=True), any_controls)
            else:
                crowded = width < max(_HEADER, pane.header_width)
                pane.arrange(rows_of_words(width, tall=False), crowded and bool(pane.controls.widgets))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_words()

    def _toggled(self, name: str, enlarged: bool) -> None:
        if enlarged != (name == self.enlarged):  # or else the button has only followed the display
            self.workspace.show(enlarged=name if enlarged else None)


def rows_of_words(width: float, tall: bool) -> int:
    """Return the rows that a caption or a legend gets in a pane of this unmagnified width."""
    return min(3, math.ceil((_LONG_CAPTION if tall else _CAPTION) / max(width, 1)))
