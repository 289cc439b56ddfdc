"""Every rule gives a trained SVM, so all are blue and told apart by labels. Each loss has a colour of its own."""

from graphviz_svm.marks import roles
from graphviz_svm.model.stability.rules import RuleName
from graphviz_svm.scene import layers
from graphviz_svm.widgets.canvas.loss_chart import ZERO_ONE
from graphviz_svm.widgets.theme import Stroke

ERROR_INK = ZERO_ONE.colour
CLIPPED_INK = roles.SECOND

SHORT: dict[RuleName, str] = {
    "midpoint": "standard",
    "low-end": "lowest b",
    "high-end": "highest b",
    "fixed": "b held fixed",
    "least-error": "fewest mistakes",
    "least-clipped": "fewest near misses",
}

CHOSEN = roles.YOUR_SVM._replace(width=3.2)
OTHER = Stroke(roles.ACCENT, 1.3, opacity=0.65).on(layers.OTHER_SVMS)
CLIPPED = Stroke(CLIPPED_INK, 5, opacity=0.45)
"""This stroke is broad, because the other two run along it."""
RULE_CLIPPED = Stroke(CLIPPED_INK, 1.5, (5, 3))
