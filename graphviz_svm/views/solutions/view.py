"""The four panes of Solutions."""

from graphviz_svm.views.solutions.fan_pane import FanPane
from graphviz_svm.views.solutions.graph_panes import GraphPane, OptimumPane
from graphviz_svm.views.solutions.job import Frame, Request, compute
from graphviz_svm.views.solutions.margin_pane import MarginPane
from graphviz_svm.views.solutions.sidebar import SolutionsSidebar
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class SolutionsView(PaneView[Request, Frame]):
    NAME = "solutions"
    HOLDS_LAMBDA = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.fan_pane, self.graph_pane = FanPane(workspace, self.frame), GraphPane(workspace, self.frame)
        self.margin_pane, self.optimum_pane = MarginPane(workspace, self.frame), OptimumPane(workspace, self.frame)
        self.add_pane("solutions-fan", self.fan_pane, (0, 0, 1, 1))
        self.add_pane("solutions-graph", self.graph_pane, (0, 1, 1, 1))
        self.add_pane("solutions-margin", self.margin_pane, (1, 0, 1, 1))
        self.add_pane("solutions-optimum", self.optimum_pane, (1, 1, 1, 1))
        self.show_frame(self.frame)

    def request(self) -> Request:
        document = self.workspace.document
        return Request(document.scene, viewport(self.fan_pane), document.in_gesture)

    def make_sidebar(self) -> SolutionsSidebar:
        sidebar = SolutionsSidebar(self.workspace)
        self.frame_changed.connect(lambda: sidebar.show_results(self.frame))
        sidebar.show_results(self.frame)
        return sidebar
