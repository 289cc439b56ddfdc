"""The sidebar of Experiment has Run and Stop, the settings, and the numbers."""

from PySide6.QtWidgets import QPushButton

from graphviz_svm.scene import controls
from graphviz_svm.scene.shared_settings import CLIP, DELTA, EPSILON
from graphviz_svm.views.experiment.findings import Findings
from graphviz_svm.views.experiment.job import Frame, Obstacle, obstacle, trials_csv
from graphviz_svm.views.experiment.readout import readout
from graphviz_svm.views.experiment.settings import DEVIATIONS, RUN
from graphviz_svm.widgets.canvas.words import plain_label, plain_tip
from graphviz_svm.widgets.controls.fields import Fold, row
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.run_button import RunButton
from graphviz_svm.widgets.sidebar import Sidebar
from graphviz_svm.widgets.truth import TruthControls


class ExperimentSidebar(Sidebar[Frame]):
    def set_up(self) -> None:
        document = self.document
        self._shown: object = ()
        self._obstacle: Obstacle | None = None
        self.run = RunButton(document, DEVIATIONS, QPushButton())
        self.csv_button = QPushButton("CSV…")
        self.csv_button.setToolTip(plain_tip("Save every measured risk and deviation as a table."))
        self.csv_button.setFixedWidth(self.csv_button.fontMetrics().horizontalAdvance("CSV…") + 20)
        self.csv_button.clicked.connect(self._export)
        self.body.addWidget(running := row(self.run.button, self.run.progress, self.csv_button))
        trials = row(self.make(DEVIATIONS.count), plain_label("Seed"), self.make(DEVIATIONS.seed))
        self.form.addRow("Samples", trials)
        self.rule = RuleControls(document, self.form)
        self.add_model()
        self.add(CLIP, DELTA, EPSILON)
        self.truth = TruthControls(self.workspace)
        self.fold = Fold("The true distribution, and n", self.truth)
        self.body.addWidget(self.fold)
        Gate(document, RUN, running)
        Gate(document, controls.EXPORTING, self.csv_button)
        Gate(document, controls.TRIALS, trials)
        Gate(document, [controls.TRUTH], self.fold)

    def show_frame(self, frame: Frame) -> None:
        findings, why = Findings.of(frame), obstacle(frame.scene)
        self.run.show_frame(frame)
        self.csv_button.setEnabled(bool(findings and findings.trials))
        if why == "no truth" != self._obstacle:
            self.fold.button.setChecked(True)
        self._obstacle = why
        if findings != self._shown:
            self._shown = findings
            self.readout.setText(readout(findings))

    def _export(self) -> None:
        def table() -> bytes:
            latest = Findings.of(self.view.frame) or findings  # the run goes on while the file is being chosen
            assert latest is not None
            return trials_csv(latest.plan, latest.trials)

        if findings := Findings.of(self.view.frame):
            self.workspace.table_offered.emit("experiment", table)
