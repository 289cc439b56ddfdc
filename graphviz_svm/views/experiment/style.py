"""Each idea of the experiment has one colour."""

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.markers import Marker

MEASURED = theme.Stroke(theme.ACCENT, 2.2)
INTERVAL = theme.tint(theme.ACCENT, 0.3)
WHISKER = theme.Stroke(theme.INK, 1.0, opacity=0.7)
DOT = Marker("circle", 4.0, theme.PAPER, theme.ACCENT, 1.0)
BOUNDS: dict[str, theme.Stroke] = {
    "(6)": theme.Stroke(theme.WARNING, 2.0),
    "(7)": theme.Stroke(theme.WARNING, 1.4, (6, 3)),
    "(8)": theme.Stroke(theme.role("fixed-offset-bound", "#8a5a00", "#dda861"), 1.8, (2, 2)),
}
NAMES = {"(6)": "sharper form", "(7)": "free offset", "(8)": "fixed offset"}
"""Bounds has the same names. The first bound that covers the rule is simply the guarantee."""
BARS = theme.tint(theme.ACCENT, 0.55)
SAYS_NOTHING = theme.tint(theme.MUTED, 0.13)
NET_DOT = Marker("circle", 2.8, None, theme.SECOND)
NET_BAND = theme.tint(theme.SECOND, 0.12)
WORST = theme.Stroke(theme.SECOND, 2.2)
SUMMED = theme.Stroke(theme.SECOND, 1.3, (4, 2))
FIXED_TAIL = theme.Stroke(theme.MUTED, 1.0, opacity=0.35)
