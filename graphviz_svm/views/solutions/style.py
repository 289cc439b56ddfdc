"""This module holds the colours of the Solutions view."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON
from graphviz_svm.scene import layers
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.markers import Marker

OPTIMAL = theme.tint(roles.SECOND, 0.25)
FAN = Stroke(roles.ACCENT, 1.1, opacity=0.4).on(layers.OTHER_SVMS)
RULE_STROKE = Stroke(roles.ACCENT, 2.0, (8, 3, 2, 3)).on(layers.OTHER_SVMS)
RULE_MARKER = Marker("square", 4.5, roles.PAPER, roles.SECOND)
YOURS = Marker("circle", 4.5, roles.ACCENT, roles.PAPER, 2.2)
BREAKPOINT = Marker("circle", 1.8, None, roles.INK)
WEIGHTS = Stroke(roles.INK, 1.6), Stroke(roles.SECOND, 1.8, (6, 3))
STANDINGS = {
    INSIDE: (theme.tint(roles.PENALTY), "inside the margin"),
    ON: (theme.tint(roles.ACCENT), "on it"),
    CLEAR: (theme.tint(roles.DESK), "clear of it"),
}
