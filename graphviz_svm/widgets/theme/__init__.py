"""Each idea has one colour and one line style, in every view.

A colour is named by its role. `colour`, `tint`, `markup` and `Stroke.pen` give its value in the present theme.
"""

from graphviz_svm.widgets.theme.current import Look, Stroke, colour, font, look, markup, on_paper, sheet, signals, tint
from graphviz_svm.widgets.theme.icons import icon
from graphviz_svm.widgets.theme.roles import (
    ACCENT, ACCENT_EDGE, ACCENT_GROUND, CLASS_GROUND, CLASS_INK, DESK, FAINT, FORMER, INK, LOSS, MUTED, NO_GROUND,
    NOTE_EDGE, NOTE_GROUND, OPTIMAL, OPTIMAL_INK, PAPER, PENALTY, RULE, SECOND, SELECTED, STRIPE, WARNING,
    WARNING_GROUND, YOURS, role,
)  # fmt: skip
from graphviz_svm.widgets.theme.style_sheet import FAMILIES, INDICATOR, apply, use

YOUR_LINE = Stroke(YOURS, 3.2, opacity=0.85)
YOUR_GHOST = Stroke(YOURS, 2.4, (2, 2), 0.6)
YOUR_MARGIN = Stroke(YOURS, 1.0, opacity=0.75)
WIDEST = Stroke(INK, 1.6, (7, 4))
OLD_WIDEST = Stroke(FORMER, 2.0, (7, 4))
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
BOUND = Stroke(WARNING, 1.8)
OTHER_BOUND = Stroke(WARNING, 1.3, (6, 4))
