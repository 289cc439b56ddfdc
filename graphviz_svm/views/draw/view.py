"""The view's three panes, and what they ask of the job."""

import numpy as np
from PySide6.QtWidgets import QWidget

from graphviz_svm.views.draw.curve_pane import CurvePane
from graphviz_svm.views.draw.job import Frame, Request, compute
from graphviz_svm.views.draw.moved_pane import MovedPane
from graphviz_svm.views.draw.score_pane import ScorePane
from graphviz_svm.views.draw.sidebar import Sidebar
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class DrawView(PaneView[Request, Frame]):
    NAME = "draw"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.curve_pane = CurvePane(workspace, self.frame)
        self.moved_pane = MovedPane(workspace, self.frame)
        self.score_pane = ScorePane(workspace, self.frame)
        self.add_pane("draw-curve", self.curve_pane, (0, 0, 3, 1))
        self.add_pane("draw-straightened", self.moved_pane, (0, 1, 3, 1))
        self.add_pane("draw-scores", self.score_pane, (3, 0, 1, 2))
        for signal in (self.curve_pane.pointed, self.moved_pane.pointed, self.frame_changed):
            signal.connect(self._match)

    def request(self) -> Request:
        workspace = self.workspace
        views = viewport(self.curve_pane), self.moved_pane.viewport
        return Request(workspace.scene, *views, workspace.morph, workspace.document.in_gesture)

    def make_sidebar(self) -> QWidget:
        sidebar = Sidebar(self.workspace)
        self.frame_changed.connect(lambda: sidebar.show_frame(self.frame))
        sidebar.show_frame(self.frame)
        return sidebar

    def _match(self) -> None:
        """Mark in each picture of the plane the place that is under the mouse in the other."""
        stage, flat, moved = self.frame.stage, self.curve_pane, self.moved_pane
        here, there = (
            pane.pointer.place[None] if pane.pointer and not pane.gesture else None for pane in (flat, moved)
        )
        moved.show_match(np.vstack([here, stage.forward(here)]) if stage and here is not None else None)
        flat.show_match(np.vstack([stage.inverse(there), there]) if stage and there is not None else None)
