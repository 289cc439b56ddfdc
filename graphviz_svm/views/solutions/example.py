"""The view opens on this example."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Model, Recipe, Scene
from graphviz_svm.views.solutions.settings import NEAR_OPTIMUM


def open_fan(dimension: int) -> Scene:
    """The boundary both shifts and turns as b moves, and b starts away from its best value."""
    drawn = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 16, 0.2, 121))
    scene = replace(drawn, title="A fan of boundaries", model=Model(held="lambda", strength=0.1, offset=0.9))
    return NEAR_OPTIMUM.set(scene, True)
