"""The theme gives the roles of `marks/roles.py` their colours, pens and fonts in the look that is in force."""

from graphviz_svm.widgets.theme.current import Look, colour, font, look, markup, on_paper, pen, sheet, signals
from graphviz_svm.widgets.theme.icons import icon
from graphviz_svm.widgets.theme.style_sheet import FAMILIES, INDICATOR, apply, use
