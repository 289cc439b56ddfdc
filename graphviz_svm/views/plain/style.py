"""These strokes are the plain picture's own."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke

LOGISTIC = Stroke(roles.SECOND, 2.2, (9, 3, 2, 3))
