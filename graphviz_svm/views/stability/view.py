"""Stability's four panes."""

from PySide6.QtWidgets import QWidget

from graphviz_svm.views.stability.example_pane import ExamplePane
from graphviz_svm.views.stability.job import Frame, Request, stability
from graphviz_svm.views.stability.moves_pane import MovesPane
from graphviz_svm.views.stability.points_pane import PointsPane
from graphviz_svm.views.stability.records import Records
from graphviz_svm.views.stability.sidebar import StabilitySidebar
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class StabilityView(PaneView[Request, Frame]):
    NAME = "stability"
    HOLDS_LAMBDA = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, stability, Frame, Request(workspace.scene))
        self.records = Records()
        self.points_pane, self.example_pane = PointsPane(workspace, self.frame), ExamplePane(workspace, self.frame)
        self.sup_pane, self.norm_pane = (MovesPane(workspace, self.frame, norm) for norm in ("sup", "norm"))
        self.add_pane("stability-points", self.points_pane, (0, 0, 1, 1))
        self.add_pane("stability-sup", self.sup_pane, (0, 1, 1, 1))
        self.add_pane("stability-example", self.example_pane, (1, 0, 1, 1))
        self.add_pane("stability-norm", self.norm_pane, (1, 1, 1, 1))
        workspace.marks_changed.connect(self._show_hovered)
        workspace.document.replaced.connect(self.records.clear)

    def request(self) -> Request:
        document, frame = self.workspace.document, self.frame
        # Once every refit is known, a hover needs no job.
        done = frame.scene is document.scene and not frame.missing
        return Request(document.scene, document.in_gesture, frame.request.watched if done else self.workspace.hovered)

    def show_frame(self, frame: Frame) -> None:
        if frame.scene.identity is self.workspace.scene.identity:
            self.records.note(frame)
        super().show_frame(frame)

    def make_sidebar(self) -> QWidget:
        sidebar = self.sidebar = StabilitySidebar(self.workspace, self.records)
        self.frame_changed.connect(lambda: sidebar.show_results(self.frame))
        sidebar.readout.linkActivated.connect(self._start_again)
        sidebar.show_results(self.frame)
        return sidebar

    def _start_again(self) -> None:
        self.records.clear()
        self.show_frame(self.frame)

    def _show_hovered(self) -> None:
        if self.isVisible():
            self.show_frame(self.frame)
            self.refresh()
