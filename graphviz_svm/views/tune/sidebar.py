"""The sidebar of Tuning has the SVM's settings, the folds, the truth, and each kind of error with its meaning."""

from graphviz_svm.pictures.readout import note, table
from graphviz_svm.runtime.risk import estimated
from graphviz_svm.scene import controls
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.grid import COSTS
from graphviz_svm.views.tune.job import Frame
from graphviz_svm.views.tune.settings import FOLDS, SEED, TEST_SIZE
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.widgets.controls.fields import row
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.sidebar import Sidebar
from graphviz_svm.widgets.truth import TruthControls

_WHY = (
    "Each cell's error is an estimate, and some come out low by chance. To pick the least is to pick that luck too. "
    "Only points that had no part in the choice can test it, so do not choose by the test error."
)


class TuneSidebar(Sidebar[Frame]):
    def set_up(self) -> None:
        self.add_model()
        self.form.addRow(FOLDS.label, folds := row(self.make(FOLDS), plain_label("Seed"), self.make(SEED)))
        self.form.addRow(TEST_SIZE.label, size := self.make(TEST_SIZE))
        self._size, self._gate = size, Gate(self.document, controls.TRIALS, folds, size)
        self.truth = TruthControls(self.workspace)
        self.truth.fold.button.setText("Clouds")  # they are not drawn here, so there are no diamonds to drag
        self.body.addWidget(self.truth)

    def write(self, frame: Frame) -> str:
        self._gate.show(self._size, frame.scene.truth.distribution is not None)
        training, test, grid = frame.training, frame.test, None if frame.old_grid else frame.grid
        least = grid.least if grid else None
        bayes = frame.estimator.bayes if frame.estimator else None
        rows = {
            "Training": training and words.percent(training.error),
            "Cross-validated": frame.validated is not None and words.percent(frame.validated),
            "Least on the map": least is not None and words.percent(least),
            "at": grid and grid.best and words.cell_name(grid.kernels[grid.best[0]], COSTS[grid.best[1]]),
            "Test": test and estimated(test.error, len(test.y)).text,
            "True": frame.risk and frame.risk.text,
            "Ideal (Bayes)": bayes is not None and words.percent(bayes),
        }
        return table(*((name, f"<b>{text}</b>") for name, text in rows.items() if text)) + note(_WHY)
