"""The view opens on this example."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Model, Recipe, Scene
from graphviz_svm.views.lemmas.settings import PAIR


def two_offsets(dimension: int) -> Scene:
    """The two boundaries are near but easy to tell apart, and the change of slope plainly shrinks with the gap."""
    drawn = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 16, 0.2, 145))
    scene = replace(drawn, title="Two nearby offsets", model=Model(held="lambda", strength=0.25))
    return PAIR.set(scene, (0.0, 0.5))
