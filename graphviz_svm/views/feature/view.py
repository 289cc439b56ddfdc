"""The five panes of the Feature space view."""

from PySide6.QtWidgets import QWidget

from graphviz_svm.model.box import Box
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.views.feature.gram_pane import GramPane
from graphviz_svm.views.feature.input_pane import InputPane
from graphviz_svm.views.feature.job import Frame, Request, compute
from graphviz_svm.views.feature.plane_panes import PlanePane, SheetPane
from graphviz_svm.views.feature.sidebar import Sidebar
from graphviz_svm.views.feature.trained_pane import TrainedPane
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class FeatureView(PaneView[Request, Frame]):
    NAME = "feature"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.input_pane, self.plane_pane = InputPane(workspace, self.frame), PlanePane(workspace, self.frame)
        self.trained_pane, self.sheet_pane = TrainedPane(workspace, self.frame), SheetPane(workspace, self.frame)
        self.gram_pane = GramPane(workspace, self.frame)
        self.add_pane("feature-input", self.input_pane, (0, 0, 1, 2))
        self.add_pane("feature-plane", self.plane_pane, (0, 2, 1, 2))
        self.add_pane("feature-trained", self.trained_pane, (1, 0, 1, 2))
        self.add_pane("feature-sheet", self.sheet_pane, (1, 2, 1, 2))
        self.add_pane("feature-gram", self.gram_pane, (0, 4, 2, 1))
        self.input_pane.pointed.connect(self._match)
        self.frame_changed.connect(self._match)
        self.show_frame(self.frame)

    def request(self) -> Request:
        scene, sheet = self.workspace.scene, self.sheet_pane.mapping
        views = [view for pane in (self.input_pane, self.trained_pane) if (view := viewport(pane))]
        view = max(views, key=lambda view: view.width, default=None)
        if scene.dimension == 1:
            # The planes show the number line's image even when no pane shows the line itself.
            view = (view or Viewport(self.workspace.camera, 600, 1, 1.0))._replace(box=self._interval())
        elif view:
            view = view._replace(box=views[0].box.union(views[-1].box))
        size = (sheet.width, sheet.height) if self.sheet_pane.isVisible() else None
        return Request(scene, view, size, self.workspace.morph, self.workspace.document.in_gesture)

    def _interval(self) -> Box:
        return self.workspace.camera._replace(bottom=0.0, top=1.0)

    def make_sidebar(self) -> QWidget:
        self.sidebar = Sidebar(self.workspace.document)
        self.frame_changed.connect(lambda: self.sidebar.show_frame(self.frame))
        self.sidebar.show_frame(self.frame)
        return self.sidebar

    def _match(self) -> None:
        match = self.input_pane.feature_under_mouse()
        for pane in (self.plane_pane, self.sheet_pane):
            pane.show_match(match)
