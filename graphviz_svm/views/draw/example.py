"""The view opens on two moons, with a curve that winds between them."""

import numpy as np

from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.views.draw.settings import VERTICES

_HALF = np.array([[-2.5, -1.7], [-2.05, -0.3], [-1.7, 0.6], [-1.05, 1.0], [-0.35, 0.6]])


def winding(dimension: int) -> Scene:
    """In 1-D the curve is kept, for the switch to 2-D that the view offers."""
    moons = examples.redrawn(examples.generated("moons", dimension), Recipe("moons", 40, 0.08, 2))
    return VERTICES.set(moons, np.vstack([_HALF, -_HALF[::-1]]))
