"""The true distribution, for any view that measures error: its controls, and its picture under the points."""

from graphviz_svm.widgets.truth.controls import TruthControls
from graphviz_svm.widgets.truth.layer import BAYES, TruthLayer

__all__ = ["BAYES", "TruthControls", "TruthLayer"]
