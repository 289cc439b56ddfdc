"""Each bound has one name, one colour and one line."""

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
STROKES: dict[Form, theme.Stroke] = {
    "closed": theme.Stroke(theme.INK, 2.0),
    "inverted": theme.Stroke(theme.role("inverted-bound", "#b5368c", "#fa77cb"), 1.6, (7, 3)),
    "exact": theme.Stroke(theme.role("exact-bound", "#8f5a00", "#dfa55f"), 1.6, (2, 2)),
    "fixed": theme.Stroke(theme.SECOND, 1.8),
}

SAYS_NOTHING = theme.tint(theme.WARNING, 0.07)
ONE = theme.Stroke(theme.WARNING, 1.0, opacity=0.7)
CHOSEN = theme.Stroke(theme.ACCENT, 2.0, opacity=0.85)
KNOB = Marker("circle", 6.0, theme.ACCENT, theme.PAPER, 2.2)
CROSSING = Marker("square", 4.5, theme.PAPER, theme.INK)
DELTA_LINE = theme.Stroke(theme.ACCENT, 1.4, (5, 3))
FIXED_PART = theme.PENALTY
PRICE = theme.role("paid-for-offset", "#f0a860", "#d9914a")
