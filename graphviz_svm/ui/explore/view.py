"""The four panes, and the one flow that feeds them: any change → a request → a frame → every pane."""

import numpy as np
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from graphviz_svm.runtime.explore import Frame, Request, explore
from graphviz_svm.runtime.follower import Follower
from graphviz_svm.ui.canvas.pane import Pane
from graphviz_svm.ui.explore.line_pane import LinePane
from graphviz_svm.ui.explore.objective_pane import ObjectivePane
from graphviz_svm.ui.explore.sheet_pane import SheetPane
from graphviz_svm.ui.explore.svm_pane import SvmPane
from graphviz_svm.ui.workspace import Workspace


class ExploreView(QWidget):
    frame_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.line_pane, self.sheet_pane = LinePane(workspace), SheetPane(workspace)
        self.svm_pane, self.objective_pane = SvmPane(workspace), ObjectivePane(workspace)
        self.point_panes = self.line_pane, self.sheet_pane, self.svm_pane
        self.panes = *self.point_panes, self.objective_pane
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(5, 5, 0, 0)
        self._grid.setSpacing(5)
        for index, pane in enumerate(self.panes):
            self._grid.addWidget(pane, *divmod(index, 2))
            pane.enlarge.toggled.connect(lambda enlarged, pane=pane: self.enlarge(pane if enlarged else None))
        self._stretch(None)

        self._request = Request(workspace.scene)
        self.follower: Follower[Request, Frame] = Follower(explore, Frame, self._request, self)
        self.follower.updated.connect(self._show_frame)
        # One gesture can change the scene, the camera and several panes. They make one request.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._submit)
        for signal in (
            workspace.document.changed,
            self.sheet_pane.morph_changed,
            *(p.view_changed for p in self.panes),
        ):
            signal.connect(self._soon.start)
        self.line_pane.pointed.connect(self._show_match)
        self.sheet_pane.pointed.connect(self._show_match)
        self._show_frame()

    @property
    def frame(self) -> Frame:
        return self.follower.frame

    @property
    def settled(self) -> bool:
        """Whether the panes show all there is to show."""
        return not self._soon.isActive() and not self.follower.lane.busy

    def request(self) -> Request:
        """What the panes need now."""
        document = self.workspace.document
        return Request(
            document.scene,
            self.sheet_pane.viewport,
            self.svm_pane.viewport,
            self.objective_pane.isVisible(),
            self.objective_pane.offsets,
            self.sheet_pane.morph,
            self.svm_pane.frozen,
            document.in_gesture,
        )

    def enlarge(self, chosen: Pane | None) -> None:
        """Let one pane fill the view, or with None show all four."""
        for pane in self.panes:
            pane.setVisible(chosen in (None, pane))
        self._stretch(chosen)
        self._soon.start()

    def shut_down(self) -> None:
        self._soon.stop()
        self.sheet_pane.animation.stop()
        self.follower.lane.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def _stretch(self, chosen: Pane | None) -> None:
        row, column = divmod(self.panes.index(chosen), 2) if chosen else (None, None)
        for index in (0, 1):
            self._grid.setRowStretch(index, int(row in (None, index)))
            self._grid.setColumnStretch(index, int(column in (None, index)))

    def _submit(self) -> None:
        request = self.request()
        if self.isVisible() and vars(request) != vars(self._request):
            self._request = request
            self.follower.submit(request)

    def _show_frame(self) -> None:
        for pane in self.panes:
            pane.show_frame(self.frame, self.follower.stopped)
        self._show_match()
        self.frame_changed.emit()

    def _show_match(self) -> None:
        """Mark the hovered place of the ground in both panes."""
        sheet, source = self.frame.sheet, self.line_pane.source()
        source = self.sheet_pane.source() if source is None else source
        match = None if sheet is None or source is None else np.array([source, sheet.forward(source[None])[0]])
        self.line_pane.show_match(None if self.line_pane.pointer else match)
        self.sheet_pane.show_match(match)
