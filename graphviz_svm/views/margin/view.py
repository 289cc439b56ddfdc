"""The four panes of Margin and error, and the experiment that runs beside them."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.trials import Experiment
from graphviz_svm.views.margin.data_pane import DataPane
from graphviz_svm.views.margin.job import Frame, Request, compute, order_of
from graphviz_svm.views.margin.landscapes import ErrorPane, QuantityPane
from graphviz_svm.views.margin.sidebar import MarginSidebar
from graphviz_svm.views.margin.trials_pane import TrialsPane
from graphviz_svm.widgets.canvas.frame_panes import viewport
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.workspace import Workspace


class MarginView(PaneView[Request, Frame]):
    NAME = "margin"

    trials_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, compute, Frame, Request(workspace.scene))
        self.experiment = Experiment(workspace.document, order_of, self)
        self.data_pane = DataPane(workspace, self.frame)
        self.trials_pane = TrialsPane(workspace, self.frame, self.experiment)
        self.quantity_pane, self.error_pane = QuantityPane(workspace, self.frame), ErrorPane(workspace, self.frame)
        self.add_pane("margin-data", self.data_pane, (0, 0, 1, 1))
        self.add_pane("margin-trials", self.trials_pane, (0, 1, 1, 1))
        self.add_pane("margin-quantity", self.quantity_pane, (1, 0, 1, 1))
        self.add_pane("margin-error", self.error_pane, (1, 1, 1, 1))
        self.experiment.updated.connect(self._show_trials)
        self.show_frame(self.frame)

    def request(self) -> Request:
        document = self.workspace.document
        with_trials = not self.live and not self.trials_pane.isHidden()
        return Request(document.scene, viewport(self.data_pane), with_trials, document.in_gesture)

    def make_sidebar(self) -> MarginSidebar:
        sidebar = MarginSidebar(self.workspace)
        for signal in (self.frame_changed, self.trials_changed):
            signal.connect(lambda: sidebar.show_results(self.frame, self.trials_pane.tally))
        sidebar.show_results(self.frame, self.trials_pane.tally)
        return sidebar

    def lanes(self) -> list[tuple[Lane, str, Callable[[], None]]]:
        return [*super().lanes(), (self.experiment.lane, "Drawing samples…", self.trials_pane.stop)]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.experiment.set_active(self.live)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.experiment.set_active(False)

    def _show_trials(self) -> None:
        before = self.trials_pane.tally
        self.trials_pane.show_frame(self.frame, self.follower.stopped)
        if self.trials_pane.tally is not before:
            self.trials_changed.emit()
