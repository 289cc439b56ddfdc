"""This module says how the view's own ideas look, and how it writes errors."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.widgets.canvas.markers import Marker

BEST_INK = roles.SECOND
BEST_LINE = Stroke(BEST_INK, 2.2, (9, 2, 2, 2), layers=(layers.TRUTH,))
BEST = Marker("circle", 4.5, roles.PAPER, BEST_INK)
RANDOM_INK = roles.MUTED
BALL = Stroke(roles.MUTED, 1.0, opacity=0.7)


def percent(error: float) -> str:
    """Write a true error, finely enough to tell the widest line from one that beats it."""
    return "0 %" if error < 1e-9 else "under 0.01 %" if error < 5e-5 else f"{100 * error:.2f} %"


def points(difference: float) -> str:
    """Write the size of a difference of errors, in percentage points."""
    return show(abs(100 * difference), 2, 1e5)
