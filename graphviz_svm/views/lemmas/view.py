"""The Lemmas view's four panes."""

from PySide6.QtWidgets import QWidget

from graphviz_svm.views.lemmas.envelope_panes import LossPane, NormPane
from graphviz_svm.views.lemmas.job import Frame, Request, lemmas
from graphviz_svm.views.lemmas.net_pane import NetPane
from graphviz_svm.views.lemmas.points_pane import PairPane
from graphviz_svm.views.lemmas.sidebar import LemmasSidebar
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class LemmasView(PaneView[Request, Frame]):
    NAME = "lemmas"
    HOLDS_LAMBDA = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, lemmas, Frame, Request(workspace.scene))
        self.points_pane, self.norm_pane = PairPane(workspace, self.frame), NormPane(workspace, self.frame)
        self.net_pane, self.loss_pane = NetPane(workspace, self.frame), LossPane(workspace, self.frame)
        self.add_pane("lemmas-points", self.points_pane, (0, 0, 1, 1))
        self.add_pane("lemmas-norm", self.norm_pane, (0, 1, 1, 1))
        self.add_pane("lemmas-loss", self.loss_pane, (1, 1, 1, 1))
        self.add_pane("lemmas-net", self.net_pane, (1, 0, 1, 1))

    def request(self) -> Request:
        document = self.workspace.document
        return Request(document.scene, document.in_gesture)

    def make_sidebar(self) -> QWidget:
        sidebar = self.sidebar = LemmasSidebar(self.workspace)
        self.frame_changed.connect(lambda: sidebar.show_results(self.frame))
        sidebar.show_results(self.frame)
        return sidebar
