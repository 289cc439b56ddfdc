"""Any view that measures error gets the true distribution's controls here, and its picture under the points."""

from graphviz_svm.widgets.truth.controls import TruthControls
from graphviz_svm.widgets.truth.layer import BAYES, TruthLayer

__all__ = ["BAYES", "TruthControls", "TruthLayer"]
