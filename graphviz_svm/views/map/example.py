"""The view opens on points whose widest line turns far when one axis is rescaled."""

from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.views.map.settings import DISTORTION_PENALTY


def turning(dimension: int) -> Scene:
    """The penalty pulls the chosen line about half-way from the user's to the widest."""
    scene = examples.redrawn(examples.generated("separable", dimension), Recipe("separable", 12, 0.3, 47))
    return DISTORTION_PENALTY.set(scene, 3.0 if dimension == 2 else 15.0)
