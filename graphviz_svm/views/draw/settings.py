"""These settings are the drawn curve, and how wide a margin is opened beside it."""

from typing import Any

from graphviz_svm.scene.controls import DRAGGED, Control
from graphviz_svm.scene.settings import Number, Pairs

CURVE = Control("curve", "The drawn curve", "The curve is", group=DRAGGED, can_hide=False)
OPENING_CONTROL = Control("opening", "The opening of the margin", "The opening of the margin is")

VERTICES: Pairs[Any] = Pairs("drawn.vertices", (), "vertices", most=2000, control=CURVE)
"""They are kept as drawn, even if they cross or separate nothing. The data decides which side is class +1."""
OPENING = Number(
    "drawn.opening",
    0.6,
    "opening",
    (0.05, 0.95),
    decades=(-1, 0),
    tip="How wide a margin the stretch opens. No prediction changes, so the true error stays.",
    label="Open the margin",
    control=OPENING_CONTROL,
)
"""This share of the room beside the straightened curve is emptied of points."""
