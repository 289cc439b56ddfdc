"""The column beside the panes: controls above, and the read-out and the table below."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from graphviz_svm.views.explore.job import Frame, Request
from graphviz_svm.views.explore.model_controls import ModelControls
from graphviz_svm.views.explore.points_table import PointsTable
from graphviz_svm.views.explore.readout import Readout
from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.controls.column import Side
from graphviz_svm.widgets.controls.fields import Fold, form
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.scene_controls import DomainControls, SampleControls
from graphviz_svm.widgets.fractions import using_fractions


class Sidebar(Side):
    def __init__(self, view: PaneView[Request, Frame]) -> None:
        super().__init__(2)
        self._view, workspace = view, view.workspace
        self.model, self.sample = ModelControls(workspace), SampleControls(workspace.document)
        self.domain = DomainControls(workspace.document)
        self.sample_fold = Fold("Example: size, noise and seed", self.sample)
        self.domain_fold = Fold("Origin and domain", self.domain)
        self.rule = RuleControls(workspace.document, form(rule_body := QWidget()), with_offset=False)
        self.rule_fold = Fold("Compare with another offset rule", rule_body)
        self.readout, self.table = Readout(), PointsTable(workspace)
        self._fractions = using_fractions()
        self.answers = self.tabs = QTabWidget()
        self.tabs.addTab(self.readout, "Read-out")
        self.tabs.addTab(self.table, "Points")
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        for widget in (self.model, self.sample_fold, self.domain_fold, self.rule_fold):
            self.body.addWidget(widget)
        self.body.addWidget(self.tabs, 1)
        self.body.addStretch()  # for when the tabs are hidden
        document = workspace.document
        self._sample_gate = Gate(document, ["sample"], self.sample_fold)
        Gate(document, ["origin", "domain"], self.domain_fold)
        Gate(document, ["rule"], self.rule_fold)
        Gate(document, ["readout", "table"], self.tabs)
        document.restricted.connect(self._show_tabs)
        self._show_tabs()
        view.frame_changed.connect(self._show_frame)
        self._show_frame()

    def _show_tabs(self) -> None:
        hidden = self._view.workspace.document.restriction.hidden
        pages = {"readout": self.readout, "table": self.table}
        if shown := [page for name, page in pages.items() if name not in hidden]:  # or else the gate hides them both
            current = self.tabs.currentWidget()
            for page in pages.values():
                self.tabs.setTabVisible(self.tabs.indexOf(page), page in shown)
            self.tabs.setCurrentWidget(current if current in shown else shown[0])

    def _show_frame(self) -> None:
        frame = self._view.frame
        fixed = frame.machines.fixed if frame.machines else None
        self.model.show_offset(fixed.offset if fixed else frame.scene.model.offset)
        self._sample_gate.show(self.sample_fold, frame.scene.recipe is not None)
        if self._fractions != using_fractions():
            self._fractions = using_fractions()
            self.readout.show_results(None)  # it does not write the same results twice
        self.readout.show_results(frame.machines)
        self.table.show_scene(frame.scene, frame.machines)
