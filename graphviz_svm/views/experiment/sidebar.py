"""Beside the Experiment view: Run and Stop, the settings, and the numbers."""

from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QProgressBar, QPushButton, QWidget

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.scene import deviations_edits
from graphviz_svm.scene.parts.study import MAX_SEED, MAX_TRIALS
from graphviz_svm.views.experiment.job import Obstacle, obstacle, trials_csv
from graphviz_svm.views.experiment.readout import readout
from graphviz_svm.views.experiment.run import Findings, Run
from graphviz_svm.views.experiment.sentences import show_example
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import plain_label, plain_tip
from graphviz_svm.widgets.controls.bound_controls import BoundControls
from graphviz_svm.widgets.controls.column import Column
from graphviz_svm.widgets.controls.fields import Fold, NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.strength_controls import StrengthControls
from graphviz_svm.widgets.truth import TruthControls
from graphviz_svm.widgets.workspace import Workspace
from graphviz_svm.window.files import dialogs


def _button(text: str, tip: str) -> QPushButton:
    button = QPushButton(text)
    button.setToolTip(plain_tip(tip))
    return button


class ExperimentSidebar(Column):
    def __init__(self, workspace: Workspace, run: Run) -> None:
        self._document = document = workspace.document
        self._run, self._folder = run, Path.home()
        self._shown: object = ()
        self.example_button = _button(
            "Show a case where the bound is below 1",
            "Open 400 points with an RBF kernel and λ = 1, and run the experiment. Undo comes back.",
        )
        self.run_button = _button("Run", "Draw many samples from the true distribution, or stop.")
        self.csv_button = _button("CSV…", "Save every measured risk and deviation as a table.")
        self.csv_button.setFixedWidth(self.csv_button.fontMetrics().horizontalAdvance("CSV…") + 20)
        self.progress = QProgressBar()
        self.progress.setFormat("%v of %m")
        self.progress.setAccessibleName("Samples done")
        self.trials = NumberField(
            document, "number of samples", "How many a run draws.", deviations_edits.with_trials, (1, MAX_TRIALS)
        )
        tip = "The same seed gives the same result."
        self.seed = NumberField(document, "experiment's seed", tip, deviations_edits.with_seed, (0, MAX_SEED))
        settings = QWidget()
        rows = form(settings)
        rows.addRow("Samples", trials := row(self.trials, plain_label("Seed"), self.seed))
        self.rule = RuleControls(document, rows)
        self.kernel = KernelControls(document, rows)
        self.strength = StrengthControls(document, rows, brief=True)
        self.bounds = BoundControls(document, rows)
        self.truth = TruthControls(workspace)
        self.fold = Fold("The true distribution, and n", self.truth)
        running = row(self.run_button, self.progress, self.csv_button)
        super().__init__(document, self.example_button, running, settings, self.fold)
        Gate(document, "examples", self.example_button)
        Gate(document, "run", running)
        Gate(document, "trials", trials)
        Gate(document, ["truth"], self.fold)
        self.example_button.clicked.connect(lambda: show_example(document))
        self.run_button.clicked.connect(lambda: run.stop() if run.experiment.unfinished else run.start())
        self.csv_button.clicked.connect(self._ask_path)
        self._obstacle: Obstacle | None = None
        inputs = attrgetter("deviations", "points", "dimension", "truth", "model", "bounds", "domain", "origin", "rule")
        on_change(self, document, inputs, self.show_run)

    def show_run(self) -> None:
        scene, experiment, findings = self._document.scene, self._run.experiment, self._run.findings
        setup, running, why = scene.deviations, experiment.unfinished, obstacle(scene)
        self.trials.display_number(setup.trials)
        self.seed.display_number(setup.seed)
        self.progress.setMaximum(setup.asked if running else setup.trials)
        self.progress.setValue(experiment.done)
        self.run_button.setEnabled(why is None)
        self.run_button.setIcon(theme.icon("pause" if running else "play"))
        again = "Run" if why or not setup.asked else "Run again" if setup.asked == setup.trials else "Continue"
        self.run_button.setText("Stop" if running else again)
        self.csv_button.setEnabled(bool(findings and findings.trials))
        if why == "no truth" != self._obstacle:
            self.fold.button.setChecked(True)
        self._obstacle = why
        if findings is not self._shown:
            self._shown = findings
            self.readout.setText(readout(findings))

    def _ask_path(self) -> None:
        if (findings := self._run.findings) is None:
            return
        chooser = QFileDialog(self, "Export", str(self._folder / "experiment.csv"), "CSV tables (*.csv)")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix("csv")
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # The run goes on while the chooser is open.
        chooser.fileSelected.connect(lambda name: self._save(self._run.findings or findings, Path(name)))
        chooser.open()

    def _save(self, findings: Findings, path: Path) -> None:
        self._folder = path.parent
        try:
            write_atomically(path, trials_csv(findings.plan, findings.trials))
        except OSError as error:
            text = f"“{path.name}” could not be written: {error.strerror or error}. Choose another place."
            dialogs.ask(self, text, [dialogs.Answer("OK", dialogs.Role.RejectRole)])
