"""These settings are the drawn curve, and how wide a margin is opened beside it. The view's example is here too."""

from typing import Any

import numpy as np

from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import DRAGGED, Control
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.scene.settings import Number, Pairs

CURVE = Control("curve", "The drawn curve", "The curve is", group=DRAGGED, can_hide=False)
OPENING_CONTROL = Control("opening", "The opening of the margin", "The opening of the margin is")

VERTICES: Pairs[Any] = Pairs("drawn.vertices", (), "vertices", most=2000, handiwork=True, control=CURVE)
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

_HALF = np.array([[-2.5, -1.7], [-2.05, -0.3], [-1.7, 0.6], [-1.05, 1.0], [-0.35, 0.6]])


def winding(dimension: int) -> Scene:
    """A curve winds between two moons. In 1-D it is kept, for the switch to 2-D that the view offers."""
    moons = examples.redrawn(examples.generated("moons", dimension), Recipe("moons", 40, 0.08, 2))
    return VERTICES.set(moons, np.vstack([_HALF, -_HALF[::-1]]))
