"""Each of the two offsets has one colour and one line."""

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.theme import Stroke

NAMES = "b₁", "b₂"
OFFSETS = theme.YOUR_SVM, Stroke(theme.SECOND, 2.4, (9, 3))
MEASURED = theme.OBJECTIVE._replace(width=1.8)
ALLOWED = theme.tint(theme.WARNING, 0.07)
BALL = theme.tint(theme.PENALTY, 0.45)
