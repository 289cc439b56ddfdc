"""Blue is the fixed-b SVM, as in Explore. Dashes are an SVM without a point."""

from graphviz_svm.model.stability.rules import Rule
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.theme import Stroke

FIXED = theme.YOUR_SVM._replace(width=3.2, opacity=0.75)
FIXED_WITHOUT = Stroke(theme.ACCENT, 2.0, (5, 4))
RULED = Stroke(theme.INK, 1.3)
RULED_WITHOUT = Stroke(theme.INK, 1.6, (2, 3))
FIXED_MARK = Marker("circle", 3.2, None, theme.ACCENT)
RULED_MARK = Marker("square", 3.4, theme.INK, theme.PAPER, 1.3)
INTERVAL = theme.tint(theme.OPTIMAL, 0.25)
WHISKER = Stroke(theme.OPTIMAL, 5, opacity=0.35)


def rule_word(rule: Rule) -> str:
    """Name the rule briefly enough for a legend."""
    words = {"fixed": "the rule", "least-error": "least error", "least-clipped": "least clipped"}
    return words.get(rule.name, "standard")
