"""Each rule has one colour, which is also the colour of the loss that it minimises."""

from graphviz_svm.model.stability.rules import RuleName
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.theme import Stroke

STANDARD_INK = theme.OPTIMAL_INK
ERROR_INK = theme.role("zero-one-loss", "#c2277d", "#fc79b7")
CLIPPED_INK = theme.role("clipped-loss", "#00707f", "#6dc3d3")

INK: dict[RuleName, str] = {
    "midpoint": STANDARD_INK,
    "low-end": STANDARD_INK,
    "high-end": STANDARD_INK,
    "fixed": theme.ACCENT,
    "least-error": ERROR_INK,
    "least-clipped": CLIPPED_INK,
}
SHORT: dict[RuleName, str] = {
    "midpoint": "standard",
    "low-end": "low end",
    "high-end": "high end",
    "fixed": "fixed",
    "least-error": "least error",
    "least-clipped": "least clipped",
}

HINGE = Stroke(STANDARD_INK, 1.8)
ZERO_ONE = Stroke(ERROR_INK, 1.8)
CLIPPED = Stroke(CLIPPED_INK, 5, opacity=0.55)
"""This stroke is broad, because the other two run along it."""
RULE_CLIPPED = Stroke(CLIPPED_INK, 1.5, (5, 3))

_DASHES: dict[RuleName, tuple[float, ...]] = {"fixed": (2, 3), "least-error": (6, 4), "least-clipped": (9, 3, 2, 3)}


def mark(name: RuleName) -> Stroke:
    """Return the stroke of the upright at a rule's b. The dashes differ, so that rules which agree all show."""
    return Stroke(INK[name], 1.3, _DASHES.get(name, ()), 0.9)
