"""Explore's four panes."""

import numpy as np
from PySide6.QtWidgets import QWidget

from graphviz_svm.views.explore.job import Frame, Request, explore
from graphviz_svm.views.explore.line_pane import LinePane
from graphviz_svm.views.explore.objective_pane import ObjectivePane
from graphviz_svm.views.explore.sheet_pane import SheetPane
from graphviz_svm.views.explore.sidebar import Sidebar
from graphviz_svm.views.explore.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class ExploreView(PaneView[Request, Frame]):
    NAME = "explore"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, explore, Frame, Request(workspace.scene))
        self.line_pane, self.sheet_pane = LinePane(workspace), SheetPane(workspace)
        self.svm_pane, self.objective_pane = SvmPane(workspace), ObjectivePane(workspace)
        self.add_pane("line", self.line_pane, (0, 0, 1, 1))
        self.add_pane("sheet", self.sheet_pane, (0, 1, 1, 1))
        self.add_pane("svm", self.svm_pane, (1, 0, 1, 1))
        self.add_pane("objective", self.objective_pane, (1, 1, 1, 1))
        for signal in (self.line_pane.pointed, self.sheet_pane.pointed, self.frame_changed):
            signal.connect(self._show_match)

    def request(self) -> Request:
        document = self.workspace.document
        return Request(
            document.scene,
            viewport(self.sheet_pane),
            viewport(self.svm_pane),
            self.objective_pane.isVisible(),
            self.objective_pane.offsets,
            self.workspace.morph,
            self.svm_pane.frozen,
            document.in_gesture,
        )

    def frame_for(self, pane: Pane) -> Frame:
        frame = self.frame
        waits = (pane is self.svm_pane and not frame.machines) or (pane is self.objective_pane and not frame.curve)
        return frame.sketch if waits and frame.sketch else frame

    def make_sidebar(self) -> QWidget:
        return Sidebar(self)

    def _show_match(self) -> None:
        """Mark the hovered place of the ground in both panes."""
        sheet, source = self.frame.sheet, self.line_pane.source()
        source = self.sheet_pane.source() if source is None else source
        match = None if sheet is None or source is None else np.array([source, sheet.forward(source[None])[0]])
        self.line_pane.show_match(None if self.line_pane.pointer else match)
        self.sheet_pane.show_match(match)
