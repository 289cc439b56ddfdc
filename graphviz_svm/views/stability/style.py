"""Both SVMs are blue, and the one with a free offset is lighter. A broad, pale line is an SVM with all the points."""

from graphviz_svm.marks import roles
from graphviz_svm.model.stability.rules import Rule
from graphviz_svm.scene import layers
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.theme import Stroke

FREE_INK = roles.role("free-offset", "#046bb5", "#a9d8ff")
FIXED = Stroke(roles.ACCENT, 8, opacity=0.16).on(layers.OTHER_SVMS)
FIXED_WITHOUT = Stroke(roles.ACCENT, 2.0).on(layers.BOUNDARY)
RULED = Stroke(FREE_INK, 8, opacity=0.16).on(layers.OTHER_SVMS)
RULED_WITHOUT = Stroke(FREE_INK, 2.6, (4, 2.5)).on(layers.BOUNDARY)
FIXED_MARK = Marker("circle", 3.6, None, roles.ACCENT)
RULED_MARK = Marker("circle", 4.6, FREE_INK, roles.PAPER, 1.8)
INTERVAL = theme.tint(FREE_INK, 0.12)
WHISKER = Stroke(FREE_INK, 5, opacity=0.25)
LEFT_OUT = Stroke(roles.MUTED, 16, opacity=0.14)


def rule_word(rule: Rule) -> str:
    """Name the offset that the rule gives, briefly enough for a legend."""
    return "rule's offset" if rule.name == "fixed" else "free offset"
