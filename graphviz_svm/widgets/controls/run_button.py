"""A button runs and stops a view's experiment, and a bar shows how far it has come."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractButton, QProgressBar

from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.trial_runner import TrialRunner
from graphviz_svm.scene.trial_settings import TrialSettings
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.words import set_tip


class RunButton(QObject):
    def __init__(self, document: Document, settings: TrialSettings, button: QAbstractButton) -> None:
        super().__init__(button)
        self._document, self._settings, self.button, self.running = document, settings, button, False
        self.progress = QProgressBar()
        self.progress.setFormat("%v of %m")
        self.progress.setAccessibleName("Samples done")
        button.setText("Run")
        set_tip(button, "Draw many samples from the true distribution, or stop.")
        button.clicked.connect(self._toggle)

    def show_frame(self, frame: BaseFrame) -> None:
        count = self._settings.count.of(frame.scene)
        asked, done = (frame.trials.wanted, len(frame.trials.outcomes)) if frame.trials else (0, 0)
        self.running = done < asked
        self.progress.setMaximum(asked if self.running else count)
        self.progress.setValue(done)
        self.button.setEnabled(frame.trials is not None)
        self.button.setIcon(theme.icon("pause" if self.running else "play"))
        again = "Run" if not asked else "Run again" if asked == count else "Continue"
        self.button.setText("Stop" if self.running else again)

    def _toggle(self) -> None:
        runner = TrialRunner.of(self._document, self._settings)
        if self.running:
            runner.stop()
        else:
            runner.run()
