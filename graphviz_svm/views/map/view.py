"""The panes of Choose the map: a penalty on the sheet's distortion above, and a rescaled axis below."""

from graphviz_svm.views.map.job import Frame, Request, compute
from graphviz_svm.views.map.penalty_panes import ChoicePane, ChosenSheetPane, ScorePane
from graphviz_svm.views.map.rescale_panes import OriginalPane, RescaledPane
from graphviz_svm.views.map.sidebar import MapSidebar
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class MapView(PaneView[Request, Frame]):
    NAME = "map"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.choice_pane, self.sheet_pane = ChoicePane(workspace, self.frame), ChosenSheetPane(workspace, self.frame)
        self.score_pane = ScorePane(workspace, self.frame)
        self.original_pane = OriginalPane(workspace, self.frame)
        self.rescaled_pane = RescaledPane(workspace, self.frame)
        self.add_pane("map-choice", self.choice_pane, (0, 0, 1, 2))
        self.add_pane("map-sheet", self.sheet_pane, (0, 2, 1, 2))
        self.add_pane("map-score", self.score_pane, (0, 4, 1, 2))
        self.add_pane("map-original", self.original_pane, (1, 0, 1, 3))
        self.add_pane("map-rescaled", self.rescaled_pane, (1, 3, 1, 3))
        self.show_frame(self.frame)

    def request(self) -> Request:
        document = self.workspace.document
        return Request(document.scene, viewport(self.sheet_pane), self.workspace.morph, document.in_gesture)

    def make_sidebar(self) -> MapSidebar:
        sidebar = MapSidebar(self.workspace.document)
        self.frame_changed.connect(lambda: sidebar.show_results(self.frame))
        sidebar.show_results(self.frame)
        return sidebar
