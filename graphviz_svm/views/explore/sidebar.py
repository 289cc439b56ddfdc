"""The sidebar of Explore has controls above, and the read-out and the table below."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from graphviz_svm.scene import controls
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.model_controls import ModelControls
from graphviz_svm.views.explore.points_table import PointsTable
from graphviz_svm.views.explore.readout import Formulas
from graphviz_svm.widgets.controls.fields import Fold, form
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.scene_controls import DomainControls, SampleControls
from graphviz_svm.widgets.sidebar import Sidebar, scrolling


class ExploreSidebar(Sidebar[Frame]):
    def set_up(self) -> None:
        document = self.document
        self.model, self.sample, self.domain = (
            ModelControls(self.workspace),
            SampleControls(document),
            DomainControls(document),
        )
        self.sample_fold = Fold("Example: size, noise and seed", self.sample)
        self.domain_fold = Fold("Origin and domain", self.domain)
        self.rule = RuleControls(document, form(rule_body := QWidget()), with_offset=False)
        self.rule_fold = Fold("Compare with another offset rule", rule_body)
        self.body.setSpacing(2)
        for widget in (self.model, self.sample_fold, self.domain_fold, self.rule_fold):
            self.body.addWidget(widget)
        self._sample_gate = Gate(document, [controls.SAMPLE], self.sample_fold)
        Gate(document, [controls.ORIGIN, controls.DOMAIN], self.domain_fold)
        Gate(document, [controls.RULE], self.rule_fold)

    def make_answers(self) -> QWidget:
        self.formulas, self.table, self.tabs = Formulas(), PointsTable(self.workspace), QTabWidget(self)
        self.tabs.addTab(scrolling(self.formulas), "Read-out")
        self.tabs.addTab(self.table, "Points")
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        Gate(self.document, [controls.READOUT, controls.TABLE], self.tabs)
        self.document.restricted.connect(self._show_tabs)
        self._show_tabs()
        return self.tabs

    def _show_tabs(self) -> None:
        hidden, current = self.document.restriction.hidden, self.tabs.currentIndex()
        # With none to show, the gate hides the tabs altogether.
        if shown := [index for index, name in enumerate(("readout", "table")) if name not in hidden]:
            for index in range(self.tabs.count()):
                self.tabs.setTabVisible(index, index in shown)
            self.tabs.setCurrentIndex(current if current in shown else shown[0])

    def show_frame(self, frame: Frame) -> None:
        fixed = frame.svms.fixed if frame.svms else None
        self.model.show_offset(fixed.offset if fixed else frame.scene.model.offset)
        self._sample_gate.show(self.sample_fold, frame.scene.recipe is not None)
        self.formulas.show_results(frame.svms)
        self.table.show_scene(frame.scene, frame.svms)
