"""The view opens on this example."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Model, Recipe, Scene


def tipped_vote(dimension: int) -> Scene:
    """One class has one point more. Without it the free offset jumps, and the fixed-offset SVM all but stays."""
    drawn = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 21, 0.2, 39))
    return replace(drawn, title="One point tips the offset", model=Model(held="lambda", strength=2.0))
