"""The view opens on a curved boundary that is plainly not the ordinary SVM's."""

from graphviz_svm.runtime.separating_kernel import lift_model
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Recipe, Scene
from graphviz_svm.views.feature.settings import PLANE_SEED, with_hyperplane


def lopsided(dimension: int) -> Scene:
    """One class surrounds the other. In 1-D the kernel is the lift, whose feature space can be drawn whole."""
    recipe = Recipe("circles", 24, 0.1, 2) if dimension == 2 else Recipe("circles", 12, 0.1, 1)
    scene = examples.redrawn(examples.generated("circles", dimension), recipe)
    if dimension == 1:
        return with_hyperplane(edits.with_kernel_of(scene, lift_model(scene.model)), -0.7, 0.1)
    return with_hyperplane(PLANE_SEED.set(scene, 3), 0.0, 0.8)
