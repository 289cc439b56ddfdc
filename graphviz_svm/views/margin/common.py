"""The panes and the sidebar share these styles, and these ways to write of errors."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.picture import Notice
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.empty_states import offer
from graphviz_svm.scene import layers, truth_edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.margin.job import Frame

BEST_INK = roles.SECOND
BEST_LINE = Stroke(BEST_INK, 2.2, (9, 2, 2, 2)).on(layers.TRUTH)
RANDOM_INK = roles.MUTED


def percent(error: float) -> str:
    """Write a true error, finely enough to tell the widest line from one that beats it."""
    return "0 %" if error < 1e-9 else "under 0.01 %" if error < 5e-5 else f"{100 * error:.2f} %"


def percentage_points(difference: float) -> str:
    """Write the size of a difference of errors."""
    return show(abs(100 * difference), 2, 1e5)


def unmeasured(frame: Frame) -> Notice | None:
    """Say that there is nothing to measure the error against, if that is so."""
    if frame.estimator is not None:
        return None
    text = "There are no new points to test on. Hold some of yours out, or choose a true distribution under Details."
    return offer(text, "Hold some out", truth_edits.hold_out)
