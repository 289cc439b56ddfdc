"""Both offsets give trained SVMs, so both are blue. The second is dashed."""

from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.theme import Stroke

NAMES = "b₁", "b₂"
OFFSETS = roles.YOUR_SVM, Stroke(roles.ACCENT, 2.4, (4, 2.5))
MEASURED = roles.OBJECTIVE._replace(width=1.8)
TOLERANCE = Stroke(roles.SECOND, 2.2, (4, 2))
ALLOWED = theme.tint(roles.WARNING, 0.07)
BALL = theme.tint(roles.PENALTY, 0.45)
