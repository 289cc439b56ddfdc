"""The read-out of a sidebar: its text, its folds, and perhaps the table of points."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from graphviz_svm.marks.actions import Action
from graphviz_svm.marks.sidebar import Readout
from graphviz_svm.scene import controls
from graphviz_svm.widgets.controls.fields import Collapsible, stack
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.points_table import PointsTable
from graphviz_svm.widgets.text.words import RichLabel, set_tip
from graphviz_svm.widgets.workspace import Workspace


class ReadoutPanel(QWidget):
    """The panel has the parts of the `first` read-out. `outer` is the widget to place, which scrolls or has tabs."""

    def __init__(self, workspace: Workspace, first: Readout, perform: Callable[[Action], None]) -> None:
        super().__init__()
        self._document, self._readout = workspace.document, first
        self.label = RichLabel()
        set_tip(self.label, first.tip)
        if first.links:
            self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
            self.label.linkActivated.connect(lambda address: perform(self._readout.links[address]))
        self.sections = {title: RichLabel() for title in first.sections}
        self.folds = {title: Collapsible(title, label) for title, label in self.sections.items()}
        layout = stack(self, (6, 6, 5, 4), 0, self.label)
        layout.addSpacing(4)
        for fold in self.folds.values():
            fold.unfolded.connect(self._write_sections)
            layout.addWidget(fold)
        layout.addStretch()

        area = QScrollArea(widgetResizable=True)
        area.setWidget(self)
        area.setBackgroundRole(QPalette.ColorRole.Base)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table = PointsTable(workspace) if first.points else None
        self.outer: QWidget = area
        if self.table is not None:
            self.outer = self.tabs = QTabWidget()
            self.tabs.addTab(area, "Read-out")
            self.tabs.addTab(self.table, "Points")
            self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
            self._document.restricted.connect(self._show_tabs)
            self._show_tabs()

    def add_gate(self) -> None:
        """Let a lesson or a handout hide it. It must have its parent by now."""
        Gate(self._document, [controls.READOUT, controls.TABLE] if self.table else controls.READOUT, self.outer)

    def show_readout(self, readout: Readout) -> None:
        self._readout = readout
        self.label.setText(readout.text)
        self._write_sections()
        if self.table is not None and readout.points:
            self.table.show_scene(*readout.points)

    def _write_sections(self) -> None:
        for title, write in self._readout.sections.items():
            if self.folds[title].button.isChecked():
                self.sections[title].setText(write())

    def _show_tabs(self) -> None:
        hidden, current = self._document.restriction.hidden, self.tabs.currentIndex()
        # With none to show, the gate hides the tabs altogether.
        if shown := [index for index, name in enumerate((controls.READOUT, controls.TABLE)) if name not in hidden]:
            for index in range(self.tabs.count()):
                self.tabs.setTabVisible(index, index in shown)
            self.tabs.setCurrentIndex(current if current in shown else shown[0])
