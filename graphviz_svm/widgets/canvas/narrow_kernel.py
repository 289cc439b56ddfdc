"""Every pane gives the same message where its RBF kernel is too narrow to draw."""

from graphviz_svm.model.svm.narrowness import too_narrow_for
from graphviz_svm.scene import units
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.canvas.words import Message


def narrow_kernel(scene: Scene) -> Message:
    """Say that the RBF kernel is too narrow for its boundary to be drawn, and offer what helps."""
    if not too_narrow_for(scene.model.kernel, scene.sample[0]):
        return Message("The kernel is too narrow for its boundary to be drawn here. Use a smaller gamma, or zoom in.")
    if any(scene.scales):
        text = "The kernel is too narrow for these points, so its boundary cannot be drawn. Use a smaller gamma."
        return Message(text, "Widen the kernel", units.with_usual_gamma)
    text = "The kernel is too narrow for these units, so its boundary cannot be drawn. Standardise the axes."
    return Message(text, "Standardise", units.standardise, anew=True)
