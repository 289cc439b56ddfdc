"""The six panes of the Experiment view, and the trials that run beside them."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from graphviz_svm.runtime.lane import Lane
from graphviz_svm.views.experiment.data_pane import DataPane
from graphviz_svm.views.experiment.job import Frame, Request, compute
from graphviz_svm.views.experiment.net_panes import ProfilePane, UnionPane
from graphviz_svm.views.experiment.run import Run
from graphviz_svm.views.experiment.sidebar import ExperimentSidebar
from graphviz_svm.views.experiment.spread_panes import HistogramPane, QuantilePane, TailPane
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class ExperimentView(PaneView[Request, Frame]):
    NAME = "experiment"
    HOLDS_LAMBDA = True

    trials_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.run = run = Run(workspace.document, self)
        self.data_pane, self.profile_pane = DataPane(workspace, self.frame), ProfilePane(workspace, self.frame)
        self.histogram_pane = HistogramPane(workspace, self.frame, run)
        self.tail_pane = TailPane(workspace, self.frame, run)
        self.union_pane = UnionPane(workspace, self.frame, run)
        self.quantile_pane = QuantilePane(workspace, self.frame, run)
        self._charts = self.histogram_pane, self.tail_pane, self.union_pane, self.quantile_pane
        self.add_pane("experiment-data", self.data_pane, (0, 0, 1, 1))
        self.add_pane("experiment-histogram", self.histogram_pane, (0, 1, 1, 1))
        self.add_pane("experiment-tail", self.tail_pane, (0, 2, 1, 1))
        self.add_pane("experiment-offsets", self.profile_pane, (1, 0, 1, 1))
        self.add_pane("experiment-union", self.union_pane, (1, 1, 1, 1))
        self.add_pane("experiment-quantile", self.quantile_pane, (1, 2, 1, 1))
        run.experiment.updated.connect(self._show_trials)
        self.show_frame(self.frame)

    def request(self) -> Request:
        document = self.workspace.document
        with_trials = not self.live and not all(chart.isHidden() for chart in self._charts)
        return Request(document.scene, viewport(self.data_pane), with_trials, document.in_gesture)

    def make_sidebar(self) -> ExperimentSidebar:
        sidebar = ExperimentSidebar(self.workspace, self.run)
        self.frame_changed.connect(sidebar.show_run)
        self.trials_changed.connect(sidebar.show_run)
        return sidebar

    def lanes(self) -> list[tuple[Lane, str, Callable[[], None]]]:
        return [*super().lanes(), (self.run.experiment.lane, "Drawing samples…", self.run.stop)]

    def show_frame(self, frame: Frame) -> None:
        self.run.follow(frame)
        super().show_frame(frame)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.run.experiment.set_active(self.live)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.run.experiment.set_active(False)

    def _show_trials(self) -> None:
        self.run.follow(self.frame)
        for chart in self._charts:
            chart.show_frame(self.frame, self.follower.stopped)
        self.describe_panes()
        self.trials_changed.emit()
