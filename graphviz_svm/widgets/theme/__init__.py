"""One colour and one line style for each idea, in every view.

A colour's name is its value in the light theme. `colour`, `tint`, `markup` and `Stroke.pen` give it for the theme
that is in force.
"""

from graphviz_svm.widgets.theme.current import Look, Stroke, colour, font, look, markup, on_paper, sheet, signals, tint
from graphviz_svm.widgets.theme.icons import icon
from graphviz_svm.widgets.theme.tones import (
    ACCENT,
    ACCENT_EDGE,
    ACCENT_GROUND,
    CLASS_GROUND,
    CLASS_INK,
    DESK,
    FAINT,
    INK,
    LOSS,
    MUTED,
    NO_GROUND,
    NOTE_EDGE,
    NOTE_GROUND,
    OPTIMAL,
    OPTIMAL_INK,
    PAPER,
    PENALTY,
    RULE,
    SELECTED,
    STRIPE,
    TEAL,
    WARNING,
    WARNING_GROUND,
    paired,
)  # fmt: skip
from graphviz_svm.widgets.theme.widgets import FAMILIES, INDICATOR, apply, use

__all__ = [
    "ACCENT", "ACCENT_EDGE", "ACCENT_GROUND", "CLASS_GROUND", "CLASS_INK", "DESK", "FAINT", "FAMILIES", "INDICATOR",
    "INK", "LOSS",
    "MUTED", "NOTE_EDGE", "NOTE_GROUND", "NO_GROUND", "OPTIMAL", "OPTIMAL_INK", "PAPER", "PENALTY", "RULE", "SELECTED",
    "STRIPE", "TEAL", "WARNING", "WARNING_GROUND", "Look", "Stroke", "apply", "colour", "font", "icon", "look",
    "markup", "on_paper", "paired", "sheet", "signals", "tint", "use",
]  # fmt: skip

YOUR_LINE = Stroke(TEAL, 3.2, opacity=0.85)
YOUR_MARGIN = Stroke(TEAL, 1.0, opacity=0.75)
WIDEST = Stroke(INK, 1.6, (7, 4))
OLD_WIDEST = Stroke(paired("#b0267a", "#f062ab"), 2.0, (7, 4))
WIDEST_MARGIN = Stroke(INK, 1.0, (2, 3), 0.8)
SOFT_LINE = Stroke(MUTED, 1.6, (8, 3, 2, 3))
STANDARD = SOFT_LINE
YOUR_SVM = Stroke(ACCENT, 2.4)
SVM_MARGIN = Stroke(ACCENT, 1.0, (5, 3))
FROZEN = Stroke(ACCENT, 1.6, (2, 3))
SLACK = Stroke(WARNING, 1.0, opacity=0.8)
DOMAIN = Stroke(MUTED, 1.0, (1, 3), 0.8)
GUIDE = Stroke(MUTED, 1.0, (3, 3))
HAIRLINE = Stroke(INK, 1.0, opacity=0.55)
OBJECTIVE = Stroke(INK, 2.2)
