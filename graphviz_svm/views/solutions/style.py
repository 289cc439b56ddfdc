"""This module holds the colours of the Solutions view."""

from functools import cache

from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.markers import Marker

OPTIMAL = theme.tint(theme.OPTIMAL, 0.35)
RULE_STROKE = theme.Stroke(theme.OPTIMAL, 2.2, (8, 3, 2, 3))
RULE_MARKER = Marker("square", 4.5, theme.PAPER, theme.OPTIMAL)
YOURS = Marker("circle", 4.5, theme.ACCENT, theme.PAPER, 2.2)
BREAKPOINT = Marker("circle", 1.8, None, theme.INK)
WEIGHTS = theme.Stroke(theme.INK, 1.6), theme.Stroke(theme.SECOND, 1.8, (6, 3))
STANDINGS = {
    INSIDE: (theme.tint(theme.LOSS), "inside: α = C"),
    ON: (theme.tint(theme.ACCENT), "on the margin"),
    CLEAR: (theme.tint(theme.DESK), "clear: α = 0"),
}

_SCALE = (
    theme.role("fan-low", "#00897b", "#55bfb0"),
    theme.role("fan-middle", "#8a93a6", "#9099ad"),
    theme.role("fan-high", "#d9482b", "#fc785c"),
)


@cache
def fan_colour(share: float) -> str:
    """The colours run from the low end of the sweep (0) to the high end (1)."""
    return theme.blend(_SCALE, share)
