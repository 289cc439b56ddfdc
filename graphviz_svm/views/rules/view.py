"""The five panes of Offset rules."""

from graphviz_svm.views.rules.charts import ClippedChart, ErrorChart, ObjectiveChart
from graphviz_svm.views.rules.job import Frame, Request, compute
from graphviz_svm.views.rules.loss_pane import LossPane
from graphviz_svm.views.rules.sidebar import RulesSidebar
from graphviz_svm.views.rules.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class RulesView(PaneView[Request, Frame]):
    NAME = "rules"
    HOLDS_LAMBDA = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.svm_pane, self.loss_pane = SvmPane(workspace, self.frame), LossPane(workspace, self.frame)
        self.objective_chart = ObjectiveChart(workspace, self.frame)
        self.error_chart, self.clipped_chart = ErrorChart(workspace, self.frame), ClippedChart(workspace, self.frame)
        self.add_pane("rules-svm", self.svm_pane, (0, 0, 1, 3))
        self.add_pane("rules-losses", self.loss_pane, (0, 3, 1, 3))
        self.add_pane("rules-objective", self.objective_chart, (1, 0, 1, 2))
        self.add_pane("rules-error", self.error_chart, (1, 2, 1, 2))
        self.add_pane("rules-clipped", self.clipped_chart, (1, 4, 1, 2))
        self.show_frame(self.frame)

    def request(self) -> Request:
        document = self.workspace.document
        return Request(document.scene, viewport(self.svm_pane), document.in_gesture)

    def make_sidebar(self) -> RulesSidebar:
        sidebar = RulesSidebar(self.workspace)
        self.frame_changed.connect(lambda: sidebar.show_results(self.frame))
        sidebar.show_results(self.frame)
        return sidebar
