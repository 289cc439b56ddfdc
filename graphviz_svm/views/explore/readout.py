"""The formulas stand beside the panes. Only those that are unfolded are kept up to date."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.views.explore import derivation
from graphviz_svm.views.explore.summary import summary
from graphviz_svm.widgets.canvas.words import RichLabel, plain_tip
from graphviz_svm.widgets.controls.fields import Fold
from graphviz_svm.widgets.fractions import using_fractions

_SECTIONS = {
    "Canonical form": derivation.canonical_form,
    "Primal problem": derivation.primal,
    "Lagrangian": derivation.lagrangian,
    "Dual problem": derivation.dual,
    "KKT conditions": derivation.kkt,
}
_SYMBOLS = (
    "f = h + b is the SVM's function; with the linear kernel h(x) = w·x. ξ is a point's slack and α its multiplier. "
    "A 0 marks the widest line, and a star the standard SVM, whose b is free. "
    " d is the origin's signed distance from your line. "
    "K is the largest √k(x, x) in the domain."
)


class Formulas(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._svms: SceneSvms | None = None
        self._fractions = using_fractions()
        self.summary = RichLabel()
        self.summary.setToolTip(plain_tip(_SYMBOLS))
        self.labels = {title: RichLabel() for title in _SECTIONS}
        self.folds = {title: Fold(title, label) for title, label in self.labels.items()}
        layout = QVBoxLayout(self)
        layout.setContentsMargins(7, 5, 3, 4)
        layout.setSpacing(0)
        layout.addWidget(self.summary)
        layout.addSpacing(4)
        for fold in self.folds.values():
            fold.unfolded.connect(self._refresh)
            layout.addWidget(fold)
        layout.addStretch()

    def show_results(self, svms: SceneSvms | None) -> None:
        if (svms, using_fractions()) != (self._svms, self._fractions):
            self._svms, self._fractions = svms, using_fractions()
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        svms = self._svms
        self.summary.setText(summary(svms) if svms else "The formulas appear here once there is a solution.")
        for title, write in _SECTIONS.items():
            if self.folds[title].button.isChecked():
                self.labels[title].setText(write(svms) if svms else "")
