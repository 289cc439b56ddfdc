"""Each idea of the experiment has one colour."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.markers import Marker

MEASURED = Stroke(roles.ACCENT, 2.2)
INTERVAL = theme.tint(roles.ACCENT, 0.3)
WHISKER = Stroke(roles.INK, 1.0, opacity=0.7)
DOT = Marker("circle", 4.0, roles.PAPER, roles.ACCENT, 1.0)
BOUNDS: dict[str, Stroke] = {
    "(6)": Stroke(roles.WARNING, 2.0),
    "(7)": Stroke(roles.WARNING, 1.4, (6, 3)),
    "(8)": Stroke(roles.role("fixed-offset-bound", "#8a5a00", "#dda861"), 1.8, (2, 2)),
}
NAMES = {"(6)": "sharper form", "(7)": "free offset", "(8)": "fixed offset"}
"""Bounds has the same names. The first bound that covers the rule is simply the guarantee."""
BARS = theme.tint(roles.ACCENT, 0.55)
SAYS_NOTHING = theme.tint(roles.MUTED, 0.13)
NET_DOT = Marker("circle", 2.8, None, roles.SECOND)
NET_BAND = theme.tint(roles.SECOND, 0.12)
WORST = Stroke(roles.SECOND, 2.2)
SUMMED = Stroke(roles.SECOND, 1.3, (4, 2))
FIXED_TAIL = Stroke(roles.MUTED, 1.0, opacity=0.35)
