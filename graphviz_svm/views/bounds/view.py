"""The four panes of Bounds."""

from graphviz_svm.views.bounds.chance_pane import ChancePane
from graphviz_svm.views.bounds.deviation_panes import LambdaPane, SizePane
from graphviz_svm.views.bounds.job import Frame, Request, compute
from graphviz_svm.views.bounds.sidebar import BoundsSidebar
from graphviz_svm.views.bounds.terms_pane import TermsPane
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class BoundsView(PaneView[Request, Frame]):
    NAME = "bounds"
    HOLDS_LAMBDA = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.size_pane, self.lambda_pane = SizePane(workspace, self.frame), LambdaPane(workspace, self.frame)
        self.terms_pane, self.chance_pane = TermsPane(workspace, self.frame), ChancePane(workspace, self.frame)
        self.add_pane("bounds-n", self.size_pane, (0, 0, 1, 1))
        self.add_pane("bounds-lambda", self.lambda_pane, (0, 1, 1, 1))
        self.add_pane("bounds-terms", self.terms_pane, (1, 0, 1, 1))
        self.add_pane("bounds-chance", self.chance_pane, (1, 1, 1, 1))
        self.show_frame(self.frame)

    def request(self) -> Request:
        document = self.workspace.document
        return Request(document.scene, document.in_gesture)

    def make_sidebar(self) -> BoundsSidebar:
        sidebar = BoundsSidebar(self.workspace)
        self.frame_changed.connect(lambda: sidebar.show_frame(self.frame))
        sidebar.show_frame(self.frame)
        return sidebar
