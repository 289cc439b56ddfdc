"""Each bound has one name, one colour and one line."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.stability.bounds import Form
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.markers import Marker

NAMES: dict[Form, str] = {
    "closed": "free offset",
    "inverted": "sharper form",
    "exact": "exact net",
    "fixed": "offset fixed at 0",
}
LEADING = "the bound with a free offset"
"""A chart calls its first curve this, whichever form that is."""
STROKES: dict[Form, Stroke] = {
    "closed": Stroke(roles.INK, 2.0),
    "inverted": Stroke(roles.role("inverted-bound", "#b5368c", "#fa77cb"), 1.6, (7, 3)),
    "exact": Stroke(roles.role("exact-bound", "#8f5a00", "#dfa55f"), 1.6, (2, 2)),
    "fixed": Stroke(roles.SECOND, 1.8),
}

SAYS_NOTHING = theme.tint(roles.WARNING, 0.07)
ONE = Stroke(roles.WARNING, 1.0, opacity=0.7)
CHOSEN = Stroke(roles.ACCENT, 2.0, opacity=0.85)
KNOB = Marker("circle", 6.0, roles.ACCENT, roles.PAPER, 2.2)
CROSSING = Marker("square", 4.5, roles.PAPER, roles.INK)
DELTA_LINE = Stroke(roles.ACCENT, 1.4, (5, 3))
FIXED_PART = roles.PENALTY
PRICE = roles.role("paid-for-offset", "#f0a860", "#d9914a")
